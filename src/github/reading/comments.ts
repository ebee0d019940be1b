/** What each webhook about a comment or a review leads the App to read. */

import { cardOf, forgetPost } from "../../core/intake/posts.js";
import type { Conversation } from "../../core/model/facts.js";
import { claimsIn } from "../claims.js";
import { unlessGone } from "../client/errors.js";
import type { CommentJson, InlineJson, IssueJson, ReviewJson, User } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { conversationIn, isApp, type RepoScope } from "../scope.js";
import { isWriter } from "./access.js";
import { readPosts } from "./conversation.js";
import type { GitHubPost } from "./posts.js";
import { commentPost, noteCommented, reviewPosts, seenVersion, wasReadBare } from "./posts.js";
import { readPull, readPullIfBehind } from "./pulls.js";
import { noticeUnknownPull } from "./unknown-pulls.js";

/** What was done to a post, and by whom. */
export interface Act {
  action: string;
  sender: User;
}

/** An edit by someone who may not steer must not put words in a writer's mouth. */
async function isForeignEdit(
  scope: RepoScope,
  { action, sender }: Act,
  where: Conversation,
  post: GitHubPost,
): Promise<boolean> {
  if (action !== "edited" || sender?.login === post.user?.login || (await isWriter(scope, sender))) return false;
  const { context, repo } = scope;
  context.store.transaction(() => {
    // The writer's own words were never read, and a whole read tells them so.
    if (seenVersion(scope, post.key) === undefined) requestRead(scope, wholeOf(where));
    else context.store.posts.put({ repoId: repo.id, key: post.key, version: post.version });
  });
  return true;
}

export async function onComment(scope: RepoScope, act: Act, issue: IssueJson, comment: CommentJson): Promise<void> {
  const { number } = issue;
  const where = conversationIn(scope, number, Boolean(issue.pull_request));
  const post = commentPost(number, comment);
  if (claimsIn(scope, post).some(({ isTakeover }) => isTakeover)) requestRead(scope, wholeOf(where));
  if (isApp(scope, post.user)) return;
  if (where.isPull) await readPullIfBehind(scope, number, issue.state === "open");
  if (act.action === "created" && where.isPull && isApp(scope, issue.user))
    await noticeUnknownPull(scope, number, [post]);
  if (act.action === "created") return readPosts(scope, where, [post], false, issue);
  if (!cardOf(scope.context, where) || (await isForeignEdit(scope, act, where, post))) return;
  // Edits can arrive out of order and within one second, so only GitHub can say which was last.
  const path = `${scope.root}/issues/comments/${comment.id}`;
  const current = act.action === "deleted" ? null : await unlessGone(scope.api.get<CommentJson>(path));
  if (current) await readPosts(scope, where, [commentPost(number, current)], true);
  else forgetPost(scope.context, where, post.key);
}

/** Reads a review whole, so that it is one run whichever of its webhooks comes first. */
async function readReview(scope: RepoScope, number: number, reviewId: number, announced: Announced): Promise<void> {
  const path = `${scope.root}/pulls/${number}/reviews/${reviewId}`;
  const review = announced.review ?? (await unlessGone(scope.api.get<ReviewJson>(path)));
  const listed = review ? await scope.api.list<InlineJson>(`${scope.root}/pulls/${number}/comments`) : [];
  const comments = listed.filter((comment) => comment.pull_request_review_id === reviewId);
  const where = conversationIn(scope, number, true);
  const card = cardOf(scope.context, where);
  // An approval may be of a commit that the board does not know yet.
  if (card && review?.state.toLowerCase() === "approved" && review.commit_id !== card.head)
    await readPull(scope, number);
  const unlisted =
    announced.comment && !comments.some(({ id }) => id === announced.comment?.id) ? [announced.comment] : [];
  const posts = reviewPosts(number, review ? [review] : [], [...comments, ...unlisted]);
  await readPosts(scope, where, posts, announced.review === undefined && unlisted.length === 0);
}

/** The webhook's own copy, where it can be trusted to be new. */
interface Announced {
  review?: ReviewJson;
  comment?: InlineJson;
}

interface PullRef {
  number: number;
  state: string;
  user: User;
}

async function isWorthReading(scope: RepoScope, act: Act, pull: PullRef, post: GitHubPost): Promise<boolean> {
  if (isApp(scope, post.user)) return false;
  const isNew = act.action === "created" || act.action === "submitted";
  if (isNew && seenVersion(scope, post.key) !== undefined) return false;
  await readPullIfBehind(scope, pull.number, pull.state === "open");
  const where = conversationIn(scope, pull.number, true);
  const card = cardOf(scope.context, where);
  if (isNew && isApp(scope, pull.user)) await noticeUnknownPull(scope, pull.number, [post]);
  if (!card) await readPosts(scope, where, isNew ? [post] : [], false);
  return card !== undefined && !(await isForeignEdit(scope, act, where, post));
}

export async function onReview(scope: RepoScope, act: Act, pull: PullRef, review: ReviewJson): Promise<void> {
  const [post] = reviewPosts(pull.number, [review], []);
  if (!post || !(await isWorthReading(scope, act, pull, post))) return;
  if (act.action === "dismissed") forgetPost(scope.context, conversationIn(scope, pull.number, true), post.key);
  await readReview(scope, pull.number, review.id, {
    review: { submitted: review, dismissed: { ...review, state: "dismissed" } }[act.action],
  });
}

export async function onInline(scope: RepoScope, act: Act, pull: PullRef, comment: InlineJson): Promise<void> {
  const [post] = reviewPosts(pull.number, [], [comment]);
  if (!post || !(await isWorthReading(scope, act, pull, post))) return;
  const where = conversationIn(scope, pull.number, true);
  const reviewId = comment.pull_request_review_id;
  if (act.action === "deleted") {
    forgetPost(scope.context, where, post.key);
    if (reviewId === null) return;
    noteCommented(scope, reviewId);
    if (!wasReadBare(scope, reviewId)) return;
  }
  if (reviewId === null) return readPosts(scope, where, [post], act.action === "edited");
  await readReview(scope, pull.number, reviewId, act.action === "created" ? { comment } : {});
}
