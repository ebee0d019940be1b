/** No list of changes tells of a deleted comment, so the conversations that the board has words from take turns. */

import { requestRead } from "../read-requests.js";
import type { GitHubContext } from "../scope.js";

const CONVERSATIONS = 10;
const MOST_POSTS = 500;
const NEWEST = Number.MAX_SAFE_INTEGER;

/** Goes back from the fact with that id, and returns where to go on. Null if there is nothing older. */
function lookBefore(github: GitHubContext, before: number): number | null {
  const posts = github.context.store.facts.commentsBefore(before, MOST_POSTS);
  const seen = new Set<string>();
  let last = before;
  for (const { id, repoId, number, isPull } of posts) {
    if (seen.add(`${repoId}#${number}`).size > CONVERSATIONS) return last;
    requestRead(github, { read: "deletions", repoId, number, isPull });
    last = id;
  }
  return posts.length < MOST_POSTS ? null : last;
}

/** The newest, where a deletion is likeliest, and as many of the rest. */
export function lookForDeletions(github: GitHubContext): void {
  const { board } = github.context.store;
  const rest = lookBefore(github, NEWEST);
  board.put({ deletionsCursor: rest && lookBefore(github, board.get()?.deletionsCursor ?? rest) });
}
