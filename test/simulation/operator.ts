import { BoardError } from "../../src/core/tools/errors.js";
import { MINUTE } from "../support/clock.js";
import { isFinished } from "./watcher.js";

const CALLS = { route: 5, block: 2, unblock: 3, schedule: 1, accept: 2, assignReviewer: 2 };
const FAMILY_CALLS = { createChild: 2, link: 4, unlink: 1, endParent: 3, unblockChild: 1 };
/** Each costs as much to play as an issue does. */
const MOST_CREATED = 1;

/** Makes the calls behind the API's routes. A call returns what was done, or nothing if it had nothing to act on. */
export class Operator {
  #created = 0;

  constructor(world) {
    const { dice, record, watcher } = world;
    Object.assign(this, { world, dice, record, watcher });
  }

  get board() {
    return this.world.server.board;
  }

  call(onFamilies) {
    const { cards } = this.watcher;
    const card = this.dice.pick(this.dice.chance(0.9) ? cards.filter((each) => !isFinished(each)) : cards);
    return card && this.tell(this.dice.weighted(onFamilies ? FAMILY_CALLS : CALLS), card);
  }

  tell(name, card, argument) {
    if (!this.world.server.alive || !this.board) return;
    const done = this[name](card, argument);
    if (done) this.record.count(`operator: ${name}`);
    return done && `the operator ${done}`;
  }

  /** Keeps the command as a word. It is noted first, because the card is judged as the call commits. */
  #give(id, command, about = {}) {
    const { calls } = this.record;
    const before = this.watcher.card(id);
    const word = {
      name: command.name,
      surface: "board",
      id: calls.length,
      at: this.world.time.now(),
      card: id,
      ...about,
    };
    calls.push(word);
    try {
      word.result = this.board.apply(id, command).result;
      word.isSure = !isFinished(before);
      return word;
    } catch (error) {
      // That nothing blocks the card is a refusal, and the word has been said all the same.
      word.isSure = error instanceof BoardError && !isFinished(before) && ["unblock", "retry"].includes(command.name);
      if (error instanceof BoardError) this.record.note(`* the operator's ${command.name} of K${id}: ${error.message}`);
      throw error;
    } finally {
      word.changed = this.watcher.card(id).events.length > before.events.length;
    }
  }

  #giveFeedback(name, card) {
    const tag = this.record.tag("operator");
    const word = this.#give(card.id, { name, feedback: `Please change ${tag}.` }, { tag, argument: tag });
    const post = { kind: "manual", by: "operator", tag, isDirected: true, card: card.id, versions: [word] };
    if (word.result !== "unchanged") this.world.projectOf(card).posts.push(post);
    return `${name}s ${tag} to K${card.id}`;
  }

  route(card) {
    return this.#giveFeedback("route", card);
  }

  steer(card) {
    return this.#giveFeedback("steer", card);
  }

  pause({ id }) {
    return this.#give(id, { name: "pause" }) && `pauses K${id}`;
  }

  resume({ id }) {
    return this.#give(id, { name: "resume" }) && `resumes K${id}`;
  }

  retry({ id }) {
    return this.#give(id, { name: "retry" }) && `retries K${id}`;
  }

  archive({ id }) {
    return this.#give(id, { name: "archive" }) && `archives K${id}`;
  }

  assign({ id }, profile) {
    return (
      this.#give(id, { name: "assign", profile }, { argument: profile }) && `makes ${profile} the author of K${id}`
    );
  }

  block({ id }) {
    const tag = this.record.tag("operator");
    const kind = this.dice.chance(0.3) ? "dependency" : undefined;
    if (!kind) this.record.blocksOfNoKind.add(tag);
    this.#give(id, { name: "block", reason: `Wait for ${tag}.`, kind }, { tag, argument: tag });
    return `blocks K${id} for ${tag}, as ${kind ?? "no kind"}`;
  }

  unblock({ id }) {
    const { hold } = this.board.getCard(id);
    try {
      this.#give(id, { name: "unblock" });
      const after = this.watcher.card(id);
      const stays = hold && after.hold?.detail === hold.detail && after.lane === "blocked";
      if (stays) this.record.broken(6, `Unblocking K${id} was not refused, and left it blocked as ${hold.reason}.`);
    } catch (error) {
      if (this.world.server.alive && hold?.remedy.includes(`kanbounce unblock K${id}`)) {
        this.record.broken(3, `K${id} gives unblocking as its remedy, and refuses it: ${error.message}`);
      }
      throw error;
    }
    return `unblocks K${id}`;
  }

  schedule({ id }) {
    this.#give(id, { name: "schedule", until: new Date(this.world.time.now() + 2 * MINUTE) });
    return `schedules K${id}`;
  }

  accept(card) {
    const { id, head } = this.watcher.cards.find(({ lane }) => lane === "review") ?? card;
    // Noted first, because the card is judged as the call commits.
    this.record.operatorAccepts.push({ card: id, head });
    try {
      this.#give(id, { name: "accept" });
    } catch (error) {
      this.record.operatorAccepts.pop();
      throw error;
    }
    return `accepts K${id}`;
  }

  assignReviewer(card) {
    const { id } = this.watcher.cards.find(({ lane }) => lane === "acceptance") ?? card;
    const reviewer = this.dice.pick(["critic", "spare", "@teammate"]);
    this.board.assignTask(id, reviewer, "reviewer");
    return `makes ${reviewer} the reviewer of K${id}`;
  }

  createChild() {
    if (this.#created === MOST_CREATED) return;
    const parents = [this.dice.pick(this.watcher.cards).id, this.dice.pick(this.watcher.cards).id];
    const { repo } = this.dice.pick(this.watcher.cards);
    const { id } = this.board.createTask({ title: "A later step", repo, parents });
    this.#created++;
    return `creates K${id}, which waits for ${parents.map((parent) => `K${parent}`)}`;
  }

  link(card) {
    // A link holds only a card that has its author's turn ahead of it.
    const { id } = this.watcher.cards.find(({ lane }) => lane === "ready" || lane === "blocked") ?? card;
    const parent = this.dice.pick(this.watcher.cards.filter((other) => other.id !== id));
    if (!parent) return this.createChild();
    this.board.linkParent(id, parent.id);
    return `makes K${id} wait for K${parent.id}`;
  }

  unlink() {
    const child = this.#child();
    if (!child) return;
    const parent = this.dice.pick(child.parents);
    this.board.unlinkParent(child.id, parent);
    return `unlinks K${child.id} from K${parent}`;
  }

  endParent() {
    const child = this.#child();
    if (!child) return this.createChild();
    const [parent, call] = [this.dice.pick(child.parents), this.dice.pick(["complete", "archive"])];
    if (call === "complete") this.record.completed.add(parent);
    this.#give(parent, { name: call });
    return `calls ${call} on K${parent}, a parent of K${child.id}`;
  }

  unblockChild() {
    const child = this.#child();
    return child && this.unblock(child);
  }

  #child() {
    return this.dice.pick(this.watcher.cards.filter((card) => card.parents.length > 0 && !isFinished(card)));
  }
}
