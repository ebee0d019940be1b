/** Reads an issue or a pull request whole, and acts on whatever a webhook would have told. */

import { takeObjections } from "../../core/intake/pulls.js";
import { matters, storedPost } from "../../core/intake/store-facts.js";
import { isSinceWatched } from "../../core/intake/watching.js";
import type { Conversation } from "../../core/model/facts.js";
import { hasOpenPull } from "../../core/rules/cards/lookups.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { unlessGone } from "../client/errors.js";
import { catchUpWith } from "../ownership.js";
import type { ReviewJson } from "../payloads.js";
import { readChecks } from "../reading/checks.js";
import { readPullJson } from "../reading/pulls.js";
import { readFindingThreads } from "../reading/threads.js";
import { conversationIn, isApp, type RepoScope } from "../scope.js";
import { callIn } from "../timeline/calls.js";
import { deletionsIn } from "../timeline/copies.js";
import { hasBoardLabel } from "../timeline/events.js";
import { follow } from "../timeline/follow.js";
import { storeHistory, storeIssueState } from "../timeline/history.js";
import { readIssue } from "../timeline/issues.js";
import { listPosts, reviewPosts } from "../timeline/posts.js";
import { noticeUnknownPull } from "../timeline/unknown-pulls.js";
import { noticeProposal } from "../writing/lessons.js";

export async function readWholeIssue(scope: RepoScope, number: number): Promise<void> {
  const where = conversationIn(scope, number, false);
  const issue = await readIssue(scope, number);
  const listed = issue ? await storeHistory(scope, where, issue) : [];
  await follow(scope, where, issue ? await callIn(scope, issue, false, listed) : []);
  const card = holderOf(scope.context, where);
  if (card?.pullNumber === null) await catchUpWith(scope, card);
}

export async function readWholePull(scope: RepoScope, number: number): Promise<void> {
  const { context } = scope;
  const where = conversationIn(scope, number, true);
  // The pull request is read first, since an approval counts for the commit that it saw.
  const pull = await readPullJson(scope, number);
  if (!pull) return;
  noticeProposal(scope, pull);
  const isUnknown = isApp(scope, pull.user) && !holderOf(context, where) && !hasBoardLabel(scope, pull);
  if (isUnknown) await noticeUnknownPull(scope, await listPosts(scope, where));
  const listed = await storeHistory(scope, where, pull);
  await follow(scope, where, await callIn(scope, pull, true, listed));
  const card = context.store.cards.byPull(scope.repo.id, number);
  if (card && hasOpenPull(context, card)) {
    takeObjections(context, card, listed);
    // After an adoption, and before its author starts on what a writer has resolved.
    if (card.ownership === "restored") await readFindingThreads(scope, card);
    await readChecks(scope, card);
  }
  // Last, so that a pull request that is red goes to its author before any reviewer starts.
  await catchUpWith(scope, holderOf(context, where));
}

/** For a card whose conversation is elsewhere. No list tells that an issue is gone. Returns whether it is still there. */
export async function readIssueState(scope: RepoScope, number: number): Promise<boolean> {
  const where = conversationIn(scope, number, false);
  const issue = await readIssue(scope, number);
  if (issue && !issue.pull_request) await storeIssueState(scope, where, issue);
  await follow(scope, where);
  return issue !== null;
}

export async function readDeletions(scope: RepoScope, where: Conversation): Promise<void> {
  const listed = await unlessGone(listPosts(scope, where));
  // Only the issue itself tells a deletion from a transfer.
  if (!listed) await readIssue(scope, where.number);
  await follow(scope, where, listed ? await deletionsIn(scope, where, listed) : []);
}

/** GitHub has no list of a repository's reviews, as it has of its comments. */
export async function readReviewCalls(scope: RepoScope, number: number): Promise<void> {
  const { context, api, root, repo } = scope;
  const where = conversationIn(scope, number, true);
  const reviews = (await unlessGone(api.list<ReviewJson>(`${root}/pulls/${number}/reviews`))) ?? [];
  const unheard = reviewPosts(where, reviews, []).filter(
    (post) => !isApp(scope, post.user) && isSinceWatched(repo, post.at) && !storedPost(context, post),
  );
  if (unheard.some(({ body }) => matters(context, where, body))) await readWholePull(scope, number);
}
