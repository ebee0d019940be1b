/** A writer's command has one answer (promises 1, 2 and 4), which tells what really happened (promise 6). */

import { BOT, tagsIn, WRITERS } from "../record.js";

const STOPPED = ["blocked", "triage", "scheduled"];
const isGoing = (lane) => !STOPPED.includes(lane);
const eventsOf = (card, ...kinds) => card.events.filter(({ kind }) => kinds.includes(kind));

/** Commands that share an answer are counted together. */
const GROUPS = [
  ["unblock", "retry", "review"],
  ["start", "plan"],
  ...["block", "accept", "pause", "resume", "assign", "cancel", "adopt", "allow"].map((name) => [name]),
];

/** How an answer starts, the command that it is for, and the lanes in which it is true. */
const ANSWERS = [
  ["Accepted. Its steps", "accept", (lane) => lane === "todo"],
  [" will be reviewed.", "review"],
  ["Accepted.", "accept", (lane) => lane === "acceptance"],
  ["The approval is recorded, but", "accept", (lane) => lane !== "acceptance"],
  ["Blocked.", "block", (lane) => lane === "blocked"],
  ["Unblocked.", "unblock", isGoing],
  ["The stop is lifted, but", "unblock"],
  ["Trying again.", "retry", isGoing],
  ["Cancelled.", "cancel", (lane) => lane === "archived"],
  ["Paused.", "pause"],
  ["Resumed.", "resume"],
  ["Assigned.", "assign"],
  ["Started.", "start"],
  ["Adopted.", "adopt"],
  ["Allowed.", "allow"],
].map(([start, name, isTrueIn]) => ({ start, name, isTrueIn }));

/** How often a card shows a command's effect. Only comments have these effects, so each has exactly one answer. */
const OWN_EFFECTS = {
  pause: (card) => eventsOf(card, "paused").length,
  resume: (card) => eventsOf(card, "resumed").length,
  allow: (card) => eventsOf(card, "allowed").length,
  // A step starts with its plan's author.
  assign: (card, { watcher }) => Number(card.author !== (card.step_of ? watcher.history(card.id)[0].author : "writer")),
  block: (card, { record }) =>
    eventsOf(card, "blocked", "block_loop_detected").filter(({ data }) =>
      record.commands.some(({ tag }) => tagsIn(data.reason).includes(tag)),
    ).length,
};

/** A description names the card that last pushed, so one that an earlier card had is adopted whatever it says. */
function isOwnPull({ repo, cards }, card, { seq, data }) {
  const { author, body } = repo.pull(data.number);
  const others = cards.filter(({ id }) => id !== card.id).flatMap((other) => eventsOf(other, "pr_linked"));
  const wasAnothers = others.some((link) => link.data.number === data.number && link.seq < seq);
  return author === BOT && new RegExp(`Card K${card.id}\\b`).test(body) && !wasAnothers;
}

/** These have other causes too. */
const SHARED_EFFECTS = {
  accept: (card) => eventsOf(card, "accepted", "plan_accepted").filter(({ data }) => WRITERS.includes(data.by)).length,
  unblock: (card) => eventsOf(card, "unblocked").length,
  cancel: (card) => eventsOf(card, "archived").length,
  start: (card) => Number(card.issue !== null),
  adopt: (card, end) => eventsOf(card, "pr_linked").filter((link) => !isOwnPull(end, card, link)).length,
};

/** The answers that are no refusals, each with the card and the lane that it names. */
function answersIn(said) {
  return said.flatMap(({ number, body }) => {
    const answer = ANSWERS.find(({ start }) => body.replace(/^[\da-f]{7}\b/, "").startsWith(start));
    const [, card, lane] = /\(K(\d+), (\w+)\)/.exec(body) ?? [];
    return answer ? { ...answer, number, card: Number(card), lane } : [];
  });
}

function answeredOnce({ record, said }, answers) {
  const places = new Set([...said, ...record.commands].map(({ number }) => number));
  for (const number of places) {
    for (const names of GROUPS) {
      const isHere = (each) => each.number === number && names.includes(each.name);
      const isRefusal = (post) =>
        post.number === number && names.some((name) => post.body.includes(`/kanban ${name}\` did nothing`));
      const given = record.commands.filter(isHere);
      const answered = answers.filter(isHere).length + said.filter(isRefusal).length;
      const byWriters = given.filter(({ by }) => WRITERS.includes(by)).length;
      const counts = `${byWriters} from writers, ${given.length} in all, ${answered} answers`;
      const text = `/kanban ${names.join(" or ")} on #${number}: ${counts}.`;
      record.count("commands answered", answered);
      if (answered > byWriters) record.broken(answered > given.length ? 2 : 4, text);
      if (answered < given.filter(({ owed }) => owed).length) record.broken(1, text);
    }
  }
}

function answeredTruly(end, answers) {
  const { record, cards } = end;
  for (const { start, isTrueIn, card, lane } of answers) {
    const events = cards.find(({ id }) => id === card)?.events ?? [];
    const wasThere = events.some(({ data }) => [data.lane, data.from, data.to].includes(lane));
    if (!lane || !wasThere) record.broken(6, `"${start}" names a lane that K${card} was never in: ${lane}.`);
    else if (isTrueIn?.(lane) === false) record.broken(6, `"${start}" was the answer, and K${card} was in ${lane}.`);
  }
  for (const card of cards) {
    for (const [name, count] of Object.entries({ ...OWN_EFFECTS, ...SHARED_EFFECTS })) {
      const told = answers.filter((answer) => answer.card === card.id && answer.name === name).length;
      const happened = count(card, end);
      if (name in OWN_EFFECTS ? told === happened : told <= happened) continue;
      record.broken(6, `/kanban ${name} on K${card.id}: ${told} answered as done, ${happened} took effect.`);
    }
  }
}

export function commandsAreAnswered(end) {
  const answers = answersIn(end.said);
  answeredOnce(end, answers);
  answeredTruly(end, answers);
}
