/** What stands on GitHub, as the checks ask for it. */

import { BOT, WRITERS } from "../record.js";

export const isStatus = ({ body }) => body.endsWith("<!-- kanbounce:status -->");

export const postsByApp = (repo) =>
  [...repo.comments, ...repo.inlineComments, ...repo.reviews].filter(({ author, body }) => author === BOT && body);

export const openPullOf = (repo, card) =>
  repo.pulls.find(({ head, state }) => card.kind === "change" && head === card.branch && state === "open");

/** Whether its pull request's status comment is about it. A finished card's may have been adopted by another. */
export const ownsPull = (cards, { id, kind, pull_request: pull }) =>
  kind === "change" && pull !== null && cards.findLast((card) => card.pull_request?.number === pull.number).id === id;

export const statusOf = (repo, { pull_request: pull }) =>
  repo.comments.find((post) => post.number === pull.number && post.author === BOT && isStatus(post));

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
