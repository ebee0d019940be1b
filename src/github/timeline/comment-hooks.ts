/** What each webhook about a comment or a review leads the App to read. */

import { dependsOnSight } from "../../core/intake/asks.js";
import { hasOpenQuestion } from "../../core/intake/store-facts.js";
import type { Post } from "../../core/model/facts.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { unlessGone } from "../client/errors.js";
import type { CommentJson, InlineJson, IssueJson, ReviewJson, User } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { readPull, readPullIfBehind } from "../reading/pulls.js";
import { conversationIn, isApp, type RepoScope } from "../scope.js";
import { marksIn } from "../writing/claims.js";
import { copiesOf } from "./copies.js";
import { follow } from "./follow.js";
import { sightOf } from "./issues.js";
import { commentPost, type GitHubPost, reviewPosts } from "./posts.js";
import { noticeUnknownPull } from "./unknown-pulls.js";

/** What was done to a post, and by whom. */
export interface Act {
  action: string;
  sender: User;
}

type Topic = Pick<IssueJson, "number" | "user" | "title" | "body" | "updated_at"> & { state?: string | null };

const inState = (post: GitHubPost, { state }: Topic): GitHubPost => ({
  ...post,
  state: state === "closed" ? state : "open",
});

const isNew = ({ action }: Act): boolean => action === "created" || action === "submitted";

/** Returns the copies that are yet to be stored. */
async function copiesFrom(scope: RepoScope, act: Act, place: Topic, post: GitHubPost): Promise<Post[]> {
  if (act.action === "deleted") return copiesOf(scope, [{ ...post, ending: "deleted" }], { as: "listed" });
  const { context } = scope;
  const isFollowed = holderOf(context, post) !== undefined || hasOpenQuestion(context, post);
  if (!isNew(act)) return isFollowed ? copiesOf(scope, [post], { as: "edited", editor: act.sender }) : [];
  if (post.isPull && isApp(scope, place.user)) await noticeUnknownPull(scope, [post]);
  const saw = dependsOnSight(context, post) ? sightOf(place) : undefined;
  return copiesOf(scope, [{ ...inState(post, place), saw }], { as: "created" });
}

export async function onComment(scope: RepoScope, act: Act, issue: IssueJson, comment: CommentJson): Promise<void> {
  const where = conversationIn(scope, issue.number, Boolean(issue.pull_request));
  const post = commentPost(where, comment);
  if (marksIn(scope, post).some(({ isTakeover }) => isTakeover)) requestRead(scope, wholeOf(where));
  if (isApp(scope, post.user)) return;
  if (where.isPull) await readPullIfBehind(scope, where.number, issue.state === "open");
  await follow(scope, where, await copiesFrom(scope, act, issue, post));
}

/** Reads a review whole, so that it is one run whichever of its webhooks comes first. */
async function onReviewPart(
  scope: RepoScope,
  act: Act,
  pull: Topic,
  told: { review: ReviewJson } | { comment: InlineJson },
): Promise<void> {
  const { context, api, root, repo } = scope;
  const where = conversationIn(scope, pull.number, true);
  const [json, reviewId] =
    "review" in told ? [told.review, told.review.id] : [told.comment, told.comment.pull_request_review_id];
  const key = `${"review" in told ? "review" : "inline"}:${json.id}`;
  if (isApp(scope, json.user)) return;
  if (isNew(act) && context.store.facts.get(repo.id, key)) return follow(scope, where);
  await readPullIfBehind(scope, pull.number, pull.state === "open");
  const card = holderOf(context, where);
  const isWhole = card !== undefined && reviewId !== null;
  const path = `${root}/pulls/${pull.number}`;
  const review =
    "review" in told
      ? told.review
      : isWhole
        ? await unlessGone(api.get<ReviewJson>(`${path}/reviews/${reviewId}`))
        : null;
  const listed = isWhole && review ? await api.list<InlineJson>(`${path}/comments`) : [];
  const others = listed.filter(
    ({ id, pull_request_review_id }) => pull_request_review_id === reviewId && `inline:${id}` !== key,
  );
  if (act.action === "deleted" && reviewId !== null) context.store.commentedReviews.put({ repoId: repo.id, reviewId });
  // An approval may be of a commit that the board does not know yet.
  if (card && review?.state.toLowerCase() === "approved" && review.commit_id !== card.head)
    await readPull(scope, pull.number);
  const state = act.action === "dismissed" ? "dismissed" : review?.state;
  const posts = reviewPosts(
    where,
    review && state ? [{ ...review, state }] : [],
    "comment" in told ? [...others, told.comment] : others,
  );
  const post = posts.find((each) => each.key === key);
  const rest = posts.filter((each) => each !== post).map((each) => (isNew(act) ? inState(each, pull) : each));
  const copies = [
    ...(post ? await copiesFrom(scope, act, pull, post) : []),
    ...(await copiesOf(scope, rest, { as: "listed" })),
  ];
  await follow(scope, where, copies);
}

export const onReview = (scope: RepoScope, act: Act, pull: Topic, review: ReviewJson): Promise<void> =>
  onReviewPart(scope, act, pull, { review });

export const onInline = (scope: RepoScope, act: Act, pull: Topic, comment: InlineJson): Promise<void> =>
  onReviewPart(scope, act, pull, { comment });
