/** Since when the board has watched a repository. Commands from before then are history. */

import type { Conversation } from "../model/facts.js";
import type { Repo } from "../model/repos.js";
import { wholeSecond } from "../model/timeline.js";
import type { Context } from "../ports/context.js";
import { rejudge } from "../rules/timeline/tenures.js";

/** A webhook that took longer may be an old one, sent again. */
const TIMELY_MS = 60_000;

export const isSinceWatched = (repo: Repo, at: number): boolean => at >= wholeSecond(repo.watchedSince);

/**
 * A timely webhook shows that the board was being told of the repository when the thing happened, even if it knew
 * nothing of it yet. Both times are GitHub's.
 */
export function noteTold(context: Context, where: Omit<Conversation, "isPull">, at: number, arrivedAt: number): void {
  const { store } = context;
  const repo = store.repos.get(where.repoId);
  const isTimely = arrivedAt - at <= TIMELY_MS;
  if (!repo || !isTimely) return;
  store.transaction(() => {
    if (!isSinceWatched(repo, at)) store.repos.put({ ...repo, watchedSince: at });
    // A list may have shown the post before its webhook came.
    for (const post of store.facts.historyIn(where.repoId, where.number)) if (post.at >= at) rejudge(context, post);
  });
}
