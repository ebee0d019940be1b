/** A writer's command has one answer (promises 1, 2 and 4), which tells what really happened (promise 6). */

import { BOT, tagsIn, WRITERS } from "../record.js";
import { issueOf } from "./github.js";

const eventsOf = (card, ...kinds) => card.events.filter(({ kind }) => kinds.includes(kind));

/** Newer feedback has freed the card already, so it may never show the block. */
const BLOCK_PASSED = "The block is recorded, but";

/** Commands that share an answer are counted together. */
const GROUPS = [
  ["unblock", "retry", "review"],
  ["start", "plan"],
  ...["block", "accept", "pause", "resume", "assign", "cancel", "adopt", "allow"].map((name) => [name]),
];

/** A command that did not end as it says gets words, and so does one that stops a plan: how they start, the command, and the lanes in which they are true. */
const DIVERSIONS = [
  ["The approval is recorded, but", "accept", (lane) => lane !== "acceptance"],
  [BLOCK_PASSED, "block", (lane) => lane !== "blocked"],
  ["The stop is lifted, but", "unblock"],
  ["Blocked.", "block", (lane) => lane === "blocked"],
  ["Cancelled.", "cancel", (lane) => lane === "archived"],
  ["Paused.", "pause"],
].map(([start, name, isTrueIn]) => ({ start, name, isTrueIn }));

function changesOfAuthor(card, { watcher }) {
  // A step starts with its plan's author. One that is started again may be assigned before it is first seen.
  const [born] = watcher.history(card.id);
  const source = card.step_of && eventsOf(born, "assigned").length > 0 ? watcher.history(card.step_of).at(-1) : born;
  const first = card.step_of ? source.author : "writer";
  const authors = [first, ...eventsOf(card, "assigned").flatMap(({ data }) => data.author ?? [])];
  return authors.slice(1).filter((author, at) => author !== authors[at]).length;
}

/** How often a card shows a command's effect. Apart from the operator's, each has exactly one answer. */
const OWN_EFFECTS = {
  pause: (card) => eventsOf(card, "paused").length,
  resume: (card) => eventsOf(card, "resumed").length,
  allow: (card) => eventsOf(card, "allowed").length,
  assign: changesOfAuthor,
  block: (card, { watcher }) => {
    // A reason is erased with its issue, so it is read as the card first showed it.
    const asFirst = ({ seq }) =>
      watcher
        .history(card.id)
        .flatMap(({ events }) => events)
        .find((event) => event.seq === seq);
    const blocks = eventsOf(card, "blocked", "block_loop_detected").map((event) => asFirst(event) ?? event);
    return new Set(blocks.flatMap(({ data }) => tagsIn(data.reason))).size;
  },
};

/** A description names the card that last pushed, so one that any card had before is adopted whatever it says. */
function isOwnPull({ repo, cards }, card, { seq, data }) {
  const { author, body } = repo.pull(data.number);
  const links = cards.flatMap((each) => eventsOf(each, "pr_linked"));
  const wasLinked = links.some((link) => link.data.number === data.number && link.seq < seq);
  return author === BOT && new RegExp(`Card K${card.id}\\b`).test(body) && !wasLinked;
}

/** These have other causes too. */
const SHARED_EFFECTS = {
  accept: (card) => eventsOf(card, "accepted", "plan_accepted").filter(({ data }) => WRITERS.includes(data.by)).length,
  unblock: (card) => eventsOf(card, "unblocked").length,
  cancel: (card) => eventsOf(card, "archived").length,
  start: (card, end) => Number(issueOf(end, card) !== null),
  adopt: (card, end) => eventsOf(card, "pr_linked").filter((link) => !isOwnPull(end, card, link)).length,
};

/** Each with the card and the lane that it names. */
function diversionsIn(said) {
  return said.flatMap(({ number, body }) => {
    const answer = DIVERSIONS.find(({ start }) => body.startsWith(start));
    const [, card, lane] = /\(K(\d+), (\w+)\)/.exec(body) ?? [];
    return answer ? { ...answer, number, card: Number(card), lane: lane === "held" ? "running" : lane } : [];
  });
}

/** The commands that have the App's thumb, which says that they worked. */
function workedAmong({ record, repo, commands }) {
  const worked = commands.filter(({ id }) =>
    repo.reactions.some(({ subjectId, content }) => subjectId === id && content === "+1"),
  );
  for (const { name, by } of worked.filter((word) => !WRITERS.includes(word.by)))
    record.broken(4, `/kanban ${name} by ${by} got a thumb.`);
  return worked;
}

/** A command that met no unfinished card is run again, and answered again, if an older start is heard afterwards. */
const foundNoCard = ({ body }) => /has no card|K\d+ is (archived|done|in archived already)|\*\*Finished \(K/.test(body);

/** When the card was given up by GitHub's times, if the board heard that later. What it did since is for its successor. */
function givenUpAt(card) {
  const saidAt = card.lane === "archived" && eventsOf(card, "archived").at(-1)?.data.said_at;
  return saidAt ? Date.parse(saidAt) : Infinity;
}

/** Such a command is run again for the successor, and is answered again if it works there after all. */
const wentAstray = ({ cards, timeline }, { number, at }) =>
  cards.some(
    (card) =>
      timeline.placesOf(card).includes(number) &&
      givenUpAt(card) < at &&
      at < Date.parse(eventsOf(card, "archived").at(-1).at) &&
      cards.some((next) => next.id > card.id && timeline.placesOf(next).includes(number)),
  );

function answeredOnce(end, answers) {
  const { record, repo, said, commands, timeline } = end;
  const places = new Set([...said, ...commands].map(({ number }) => number));
  for (const number of places) {
    for (const names of GROUPS) {
      const isHere = (each) => each.number === number && names.includes(each.name);
      const isRefusal = (post) =>
        post.number === number && names.some((name) => post.body.includes(`/kanban ${name}\` did nothing`));
      const given = commands.filter(isHere);
      const refusals = said.filter(isRefusal);
      const answered = answers.filter(isHere).length + refusals.length;
      const byWriters = given.filter(({ by }) => WRITERS.includes(by));
      const astray = byWriters.filter((word) => wentAstray(end, word));
      const repeatable = Math.min(refusals.filter(foundNoCard).length + astray.length, byWriters.length);
      const counts = `${byWriters.length} from writers, ${given.length} in all, ${answered} answers`;
      const text = `/kanban ${names.join(" or ")} on ${repo.name}#${number}: ${counts}.`;
      record.count("commands answered", answered);
      if (answered > byWriters.length + repeatable) record.broken(answered > given.length ? 2 : 4, text);
      if (answered < byWriters.filter((word) => timeline.isAudible(word)).length) record.broken(1, text);
    }
  }
}

function diversionsAreTrue({ record, cards }, diversions) {
  for (const { start, isTrueIn, card, lane } of diversions) {
    const events = cards.find(({ id }) => id === card)?.events ?? [];
    const wasThere = events.some(({ data }) => [data.lane, data.from, data.to].includes(lane));
    if (!lane || !wasThere) record.broken(6, `"${start}" names a lane that K${card} was never in: ${lane}.`);
    else if (isTrueIn?.(lane) === false) record.broken(6, `"${start}" was the answer, and K${card} was in ${lane}.`);
  }
}

/** A thumb names no card, so cards that have shared a conversation are counted together. */
function circlesOf({ cards, timeline }, answers) {
  let circles = answers.map(({ number }) => ({ places: [number], members: [] }));
  for (const card of cards) {
    const places = timeline.placesOf(card);
    const met = circles.filter((circle) => circle.places.some((number) => places.includes(number)));
    const joined = {
      places: [...places, ...met.flatMap((circle) => circle.places)],
      members: [card, ...met.flatMap((circle) => circle.members)],
    };
    circles = [...circles.filter((circle) => !met.includes(circle)), joined];
  }
  return circles;
}

function answeredTruly(end, answers) {
  const { record, repo } = end;
  for (const { places, members } of circlesOf(end, answers)) {
    for (const [name, count] of Object.entries({ ...OWN_EFFECTS, ...SHARED_EFFECTS })) {
      const own = answers.filter((answer) => places.includes(answer.number) && answer.name === name);
      const told = own.filter(({ start }) => start !== BLOCK_PASSED).length;
      const effectsOn = (card, until) => {
        const events = card.events.filter(({ at }) => Date.parse(at) < until);
        const byOperator = end.timeline.called(card, name).filter(({ changed, at }) => changed && at < until);
        return count({ ...card, events }, end) - (name in OWN_EFFECTS ? byOperator.length : 0);
      };
      const happened = members.reduce((sum, card) => sum + effectsOn(card, Infinity), 0);
      const lasted = members.reduce((sum, card) => sum + effectsOn(card, givenUpAt(card)), 0);
      // An answer cannot be posted on an issue that has gone.
      const isAllTold = name in OWN_EFFECTS && !places.some((number) => end.departed.has(number));
      if (told <= happened && (!isAllTold || lasted <= own.length)) continue;
      const where = `${repo.name}#${[...new Set(places)]}`;
      record.broken(6, `/kanban ${name} on ${where}: ${told} answered as done, ${happened} took effect.`);
    }
  }
}

export function commandsAreAnswered(end) {
  const diversions = diversionsIn(end.said);
  const answers = [...workedAmong(end), ...diversions];
  answeredOnce(end, answers);
  diversionsAreTrue(end, diversions);
  answeredTruly(end, answers);
}
