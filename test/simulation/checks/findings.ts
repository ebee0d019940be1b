/** Promises 1 and 2, for what reviewers find: it is posted once, and stands until something has ended it. */

import { WRITERS } from "../record.js";
import { pullsOf } from "./timeline.js";

/** A run has given its answers once its work waits to be allowed, however it ends after that. */
function hasFinished({ watcher }, { id, card }) {
  const { runs, events } = watcher.card(card);
  const indexOf = (name) => events.findIndex(({ kind, data }) => kind === name && data.run === id);
  const during = events.slice(indexOf("claimed"), Math.max(0, indexOf("run_ended")));
  return (
    runs.some((run) => run.id === id && run.state === "succeeded") ||
    during.some(({ kind }) => kind === "allow_requested")
  );
}

function whatEnded(scene, card, finding) {
  const { record, repo, watcher } = scene;
  const runs = record.runs.filter((run) => run.id > finding.run && hasFinished(scene, run));
  if (runs.some(({ resolved }) => resolved?.includes(finding.id))) return "a reviewer";
  const thread = Number(/\d+$/.exec(finding.url ?? "")?.[0]);
  if (WRITERS.includes(repo.resolvers.get(thread))) return "a writer";
  const isAnswered = ({ items }) => items.some(({ kind, body }) => kind === "finding" && body === finding.body);
  return runs.filter(isAnswered).some(({ id, card: author }) => {
    const { events } = watcher.card(author);
    const after = events.slice(events.findIndex(({ kind, data }) => kind === "run_ended" && data.run === id));
    const approves = ({ kind, data }) => kind === "accepted" || data.verdict === "approve";
    return after.some(approves) || watcher.history(card.id).some(({ reviewer }) => reviewer === null);
  })
    ? "its answer"
    : null;
}

/** Judges each view of a card. */
export function findingsEndForCause(scene, card) {
  for (const finding of card.findings.filter(({ state }) => state === "resolved")) {
    if (!whatEnded(scene, card, finding)) scene.record.broken(1, `${finding.body} has ended for no cause.`);
  }
}

export function findingsAreKept(end) {
  const { record, repo, cards, said, watcher } = end;
  const posts = said.filter((post) => repo.reviews.includes(post) || repo.inlineComments.includes(post));
  const views = cards.flatMap(({ id }) => watcher.history(id));
  for (const run of record.runs.filter((each) => cards.some(({ id }) => id === each.card) && hasFinished(end, each))) {
    const card = cards.find(({ id }) => id === run.card);
    for (const { body } of run.findings ?? []) {
      const rows = new Map(
        views.flatMap(({ findings }) => findings.filter((each) => each.body === body).map((each) => [each.id, each])),
      );
      const times = posts.filter((post) => post.body.split("\n").includes(body)).length;
      record.count(`findings: ${body === `[finding ${run.id}]` ? "new" : "repeated"}`);
      if (rows.size === 0) record.broken(1, `${body} is on no card.`);
      if (times === 0 && pullsOf(card).length > 0) record.broken(1, `${body} was never posted.`);
      // Only one that had ended is posted again.
      const ended = [...rows.keys()].filter((id) =>
        views.some(({ findings }) => findings.some((each) => each.id === id && each.state === "resolved")),
      );
      if (times > 1 + ended.length) record.broken(2, `${body} was posted again while it stood.`);
    }
  }
  for (const card of cards)
    for (const finding of card.findings.filter(({ state }) => state === "resolved"))
      record.count(`findings: ended by ${whatEnded(end, card, finding)}`);
}
