/** A write whose answer was lost is looked for in a list, and a list can lag. */

import { ownerOf } from "../../core/rules/repos/owners.js";
import { NotYet, unlessGone } from "../client/errors.js";
import type { CommentJson, IssueJson, PullJson, ReviewJson } from "../payloads.js";
import { askAbout, type RepoScope } from "../scope.js";
import { findMarked } from "./markers.js";

const LONGEST_LAG_MS = 2 * 60_000;
const MOST_CONFIRMED = 20;

/** Whether a list may still lack a change of that time. */
export const mayLag = ({ client }: RepoScope, changedAt: number): boolean =>
  client.timeThere() - changedAt <= LONGEST_LAG_MS;

/** A deleted comment that is still listed would make up for a missing one in GitHub's count. */
async function areAllThere(
  { api, root }: RepoScope,
  on: "issues" | "pulls",
  listed: { id: number }[],
): Promise<boolean> {
  for (const { id } of listed.slice(-MOST_CONFIRMED)) {
    if ((await unlessGone(api.get(`${root}/${on}/comments/${id}`))) === null) return false;
  }
  return true;
}

/** Judged by the issue itself, which does not lag, and was read before the list. */
async function isUpToDate(scope: RepoScope, issue: IssueJson, listed: CommentJson[]): Promise<boolean> {
  const changedAt = Date.parse(issue.updated_at);
  const newest = listed.reduce((time, { updated_at }) => Math.max(time, Date.parse(updated_at)), 0);
  if (newest > changedAt || !mayLag(scope, changedAt)) return true;
  if (listed.length < (issue.comments ?? 0)) return false;
  return newest === changedAt || areAllThere(scope, "issues", listed);
}

/**
 * A conversation's comments. After an attempt that has `begun`, they include the one marked `key` if it was posted.
 * With no key, they are all that there are.
 */
export async function listComments(
  scope: RepoScope,
  number: number,
  { key, begun }: { key?: string; begun: boolean },
): Promise<CommentJson[]> {
  const path = `${scope.root}/issues/${number}`;
  const issue = begun ? await scope.api.get<IssueJson>(path) : null;
  const listed = await scope.api.list<CommentJson>(`${path}/comments`);
  if (!issue || (key && findMarked(scope, listed, key)) || (await isUpToDate(scope, issue, listed))) return listed;
  throw new NotYet("GitHub does not list all of the conversation yet.");
}

/** Open or not, newest first. */
export const pullsFrom = ({ api, root, repo }: RepoScope, branch: string | null): Promise<PullJson[]> =>
  api.list(`${root}/pulls`, { head: `${ownerOf(repo)}:${branch}`, state: "all" });

const COUNT_REVIEWS = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviews { totalCount } } }
}`;

async function countReviews(scope: RepoScope, number: number): Promise<number | undefined> {
  type Answer = { pullRequest?: { reviews?: { totalCount: number } } };
  return (await askAbout<Answer>(scope, COUNT_REVIEWS, number))?.pullRequest?.reviews?.totalCount;
}

/** The review or inline comment marked `key`, if it was posted. GitHub's count of them tells whether the list lags. */
export async function findOnPull<Post extends CommentJson | ReviewJson>(
  scope: RepoScope,
  number: number,
  list: "reviews" | "comments",
  key: string,
): Promise<Post | undefined> {
  const path = `${scope.root}/pulls/${number}`;
  const listed = await scope.api.list<Post>(`${path}/${list}`);
  const found = findMarked(scope, listed, key);
  if (found) return found;
  const pull = await scope.api.get<PullJson>(path);
  if (!mayLag(scope, Date.parse(pull.updated_at))) return undefined;
  const isWhole =
    list === "reviews"
      ? listed.length === ((await countReviews(scope, number)) ?? listed.length)
      : listed.length >= (pull.review_comments ?? 0) && (await areAllThere(scope, "pulls", listed));
  if (isWhole) return undefined;
  throw new NotYet("GitHub does not list all of the pull request's reviews yet.");
}
