/** What stands on GitHub, as the checks ask for it. */

import { BOT, WRITERS } from "../record.js";

export const isStatus = ({ body }) => body.endsWith("<!-- kanbounce:status -->");

/** With those that it made on an issue that has left since, and without those that came with one. */
export const postsByApp = ({ repo, departed, arrivals }) =>
  [repo.comments, repo.inlineComments, repo.reviews, ...[...departed.values()].map(({ comments }) => comments)]
    .flat()
    .filter(({ id, author, body }) => author === BOT && body && !arrivals.has(id));

/** An issue or pull request, as it is or as it was when it left. */
export const issueAt = ({ repo, departed }, number) => departed.get(number)?.issue ?? repo.issue(number);

/** The number of the issue that the card has, or had before that left. */
export const issueOf = ({ watcher }, { id, events = [] }) =>
  watcher.history(id).find(({ issue }) => issue !== null)?.issue ??
  // One commit can make a card, and find that its issue has gone since.
  events.find(({ kind }) => kind === "created")?.data.issue ??
  null;

export const issueClosedBy = ({ body }) => Number(/Closes #(\d+)/.exec(body)?.[1]);

export const openPullOf = (repo, card) =>
  repo.pulls.find(({ head, state }) => card.kind === "change" && head === card.branch && state === "open");

/** Whether its pull request's status comment is about it. A finished card's may have been adopted by another. */
export function ownsPull(cards, { id, pull_request: pull }) {
  const linkOf = (card) =>
    card.events.findLast(({ kind, data }) => kind === "pr_linked" && data.number === pull.number);
  const lastLinked = () => cards.filter(linkOf).toSorted((a, b) => linkOf(b).seq - linkOf(a).seq)[0];
  return pull !== null && lastLinked().id === id;
}

export const statusOf = (repo, { pull_request: pull }) =>
  repo.comments.findLast((post) => post.number === pull.number && post.author === BOT && isStatus(post));

export const ownChecks = (repo) => repo.checkRuns.filter(({ name }) => name === "kanbounce");

/** Writers' requests for changes that are not dismissed, and that no later verdict of theirs has replaced. */
export function objectionsTo(repo, number) {
  const verdicts = repo.reviews.filter((review) => review.number === number && review.state !== "commented");
  const latest = WRITERS.map((login) => verdicts.findLast(({ author }) => author === login));
  return latest.filter((review) => review?.state === "changes_requested");
}

/** The names of CI's checks whose latest report on this commit is a failure. */
export function failuresOn(repo, commit) {
  const lint = repo.statuses.findLast(({ sha }) => sha === commit);
  const test = repo.checkRuns.findLast(({ sha, name }) => sha === commit && name === "test");
  return [lint?.state === "failure" && "lint", test?.conclusion === "failure" && "test"].filter(Boolean);
}
