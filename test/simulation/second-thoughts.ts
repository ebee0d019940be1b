import { SECOND } from "../support/clock.js";
import { WRITERS } from "./record.js";
import { isFinished } from "./watcher.js";

/** Words that undo each other. People say them by turns. */
const FAMILIES = {
  pause: [["pause"], ["resume"]],
  stop: [
    ["block", "block", "schedule"],
    ["unblock", "unblock", "retry", "steer", "feedback"],
  ],
  assign: [["assign spare"], ["assign writer"]],
  life: [
    ["cancel", "cancel", "close the issue"],
    ["start", "label", "label"],
  ],
  revival: [["cancel"], ["adopt", "reopen", "reopen by triager", "reopen by triager"]],
};
const WEIGHTS = { pause: 3, stop: 4, assign: 2, life: 3 };
/** What follows a cancel, for a card that has a pull request. */
const REGRETS = [
  ...Array(4).fill(["reopen by triager"]),
  ["reopen"],
  ["reopen"],
  ["start", "reopen"],
  ["adopt"],
  ["adopt"],
];
const ON_THE_BOARD = {
  pause: "pause",
  resume: "resume",
  block: "block",
  schedule: "schedule",
  unblock: "unblock",
  retry: "retry",
  steer: "steer",
  feedback: "route",
  assign: "assign",
  cancel: "archive",
};

/** People who change their minds about a card within seconds, on its issue, on its pull request and on the board. */
export class SecondThoughts {
  constructor({ world, repo, record, watcher }, people) {
    Object.assign(this, { dice: world.dice, repo, record, watcher, people });
  }

  about(cards) {
    const { dice } = this;
    const live = cards.filter((each) => !isFinished(each));
    // Only a card with a pull request has all three places.
    const withPull = live.filter(({ pull_request: pull }) => pull);
    const card = dice.pick(withPull.length > 0 && dice.chance(0.7) ? withPull : live);
    if (!card) return;
    const family = dice.weighted({ ...WEIGHTS, ...(card.kind === "change" && card.pull_request && { revival: 4 }) });
    const words = Array.from({ length: dice.pick([2, 2, 2, 3, 4]) }, (_, turn) =>
      dice.pick(FAMILIES[family][turn % 2]),
    );
    this.record.count(`second thoughts: ${family}`);
    this.#sayByTurns(card.id, words);
    return `about K${card.id}, people will say: ${words.join(", ")}`;
  }

  regret(card) {
    if (card.kind === "change" && card.pull_request && this.dice.chance(0.85))
      this.#sayByTurns(card.id, this.dice.pick(REGRETS));
  }

  #sayByTurns(id, [word, ...rest]) {
    if (!word) return;
    this.people.soon(this.dice.pick([SECOND, 3 * SECOND, 15 * SECOND]), () => {
      this.#sayByTurns(id, rest);
      return this.#say(this.watcher.card(id), word);
    });
  }

  #say(card, word) {
    const { dice, people, repo } = this;
    const by = dice.pick(WRITERS);
    const [issue, pull] = [card.issue, card.pull_request?.number];
    if (word === "close the issue") return issue && people.closeAndReopen(by, issue);
    if (word === "reopen by triager") return pull && people.closeAndReopen("triager", pull);
    if (word === "reopen") return pull && people.closeAndReopen(by, pull);
    if (word === "adopt") return pull && people.say("maintainer", pull, word);
    if (word === "start") return issue && people.say(by, issue, word);
    if (word === "label") return issue && people.putLabel(by, repo.issue(issue));
    const [name, argument] = word.split(" ");
    const number = name !== "schedule" && dice.pick([issue, pull, pull, false].filter((place) => place != null));
    if (!number) return people.operator.tell(ON_THE_BOARD[name], card, argument);
    return name === "feedback" ? people.request(by, number, true) : people.say(by, number, name, argument);
  }
}
