/** Comments, reviews and inline comments, in one shape. */

import type { Remark } from "../../core/feedback/conversation.js";
import type { Place } from "../../core/model.js";
import { tidyMarkdown } from "../../core/text.js";
import { digest } from "../digest.js";
import type { CommentJson, InlineJson, ReviewJson, User } from "../payloads.js";
import { memo, type RepoScope } from "../scope.js";

export interface Post extends Pick<Remark, "key" | "kind" | "verdict" | "commit" | "place" | "posting"> {
  nodeId: string;
  user: User;
  body: string;
  /** A review has no time of its last change, so it always may be. */
  mayBeEdited: boolean;
  createdAt: number;
  dismissed: boolean;
}

const VERDICTS: Record<string, Remark["verdict"]> = { approved: "approve", changes_requested: "request_changes" };

const BARE_REQUEST = "Changes are requested, with no word on which.";

const isDraft = (review: ReviewJson | undefined): boolean => review?.state.toLowerCase() === "pending";

function postOf(kind: Post["kind"], number: number, json: CommentJson | ReviewJson, review?: ReviewJson): Post {
  const state = review?.state.toLowerCase() ?? "";
  // An inline comment is drafted early, and said when its review is submitted.
  const said = review?.submitted_at ?? ("created_at" in json ? json.created_at : "");
  return {
    key: `${kind}:${json.id}`,
    kind,
    nodeId: json.node_id,
    user: json.user,
    mayBeEdited: !("updated_at" in json) || json.updated_at !== json.created_at,
    body: tidyMarkdown(json.body ?? ""),
    createdAt: Date.parse(said),
    verdict: VERDICTS[state] ?? null,
    commit: review?.commit_id ?? null,
    dismissed: state === "dismissed",
    place: null,
    posting: { number, id: json.id, url: json.html_url, ...(review && { reviewId: review.id }) },
  };
}

export const commentPost = (number: number, json: CommentJson): Post => postOf("comment", number, json);

function placeOf(json: InlineJson): Place {
  if (json.subject_type === "file") return { path: json.path, line: null };
  const outdated = json.line === null;
  const line = json.line ?? json.original_line ?? null;
  const startLine = outdated ? json.original_start_line : json.start_line;
  return {
    path: json.path,
    line,
    hunk: json.diff_hunk,
    ...(startLine && { startLine }),
    ...(outdated && { outdated }),
  };
}

/** Oldest first, each review before its comments. Drafts are left out. */
export function reviewPosts(number: number, reviews: ReviewJson[], comments: InlineJson[]): Post[] {
  const byId = new Map(reviews.map((review) => [review.id, review]));
  const withComments = new Set(comments.map((comment) => comment.pull_request_review_id));
  const bodies = reviews
    .filter((review) => !isDraft(review))
    .map((review) => {
      const post = postOf("review", number, review, review);
      const isBare = post.verdict === "request_changes" && post.body === "" && !withComments.has(review.id);
      return isBare ? { ...post, body: BARE_REQUEST } : post;
    });
  const inline = comments.flatMap((json) => {
    const review = byId.get(json.pull_request_review_id ?? 0);
    const post = postOf("inline", number, json, review);
    const posting = { ...post.posting, threadId: json.in_reply_to_id ?? json.id };
    return isDraft(review) ? [] : [{ ...post, place: placeOf(json), posting }];
  });
  return [...bodies, ...inline];
}

/** What the App has read of a post: a digest of it, or that it is gone. */
export const seenMemo = (scope: RepoScope, key: string): ReturnType<typeof memo<string>> =>
  memo<string>(scope, `seen:${scope.repo.id}:${key}`);

/** Commands from before the App knew the repository are history. GitHub's times are whole seconds. */
export const isSinceWatched = ({ repo }: RepoScope, { createdAt }: Post): boolean =>
  createdAt > repo.watchedSince - 1000;

export const GONE = "gone";

export const versionOf = (post: Post): string => (post.dismissed ? GONE : digest(post.body));

const commentedMemo = (scope: RepoScope, reviewId: number): ReturnType<typeof memo<true>> =>
  memo<true>(scope, `commented:${scope.repo.id}:${reviewId}`);

export const noteCommented = (scope: RepoScope, reviewId: number): void => commentedMemo(scope, reviewId).put(true);

/** A request for changes whose comments were deleted has been taken back, and is not one that never said what. */
export const unlessEmptied = (scope: RepoScope, post: Post): Post =>
  post.kind === "review" && post.body === BARE_REQUEST && commentedMemo(scope, post.posting.id).get()
    ? { ...post, body: "" }
    : post;

export const wasHeardBare = (scope: RepoScope, reviewId: number): boolean =>
  seenMemo(scope, `review:${reviewId}`).get() === digest(BARE_REQUEST);

/** Everything said on an issue or a pull request, in the order in which it was said. */
export async function listPosts({ api, root }: RepoScope, number: number, isPull: boolean): Promise<Post[]> {
  const comments = await api.list<CommentJson>(`${root}/issues/${number}/comments`);
  const posts = comments.map((comment) => commentPost(number, comment));
  if (!isPull) return posts;
  // Reviews first: one submitted between the two calls then shows as comments alone, which wait for the next read.
  const reviews = await api.list<ReviewJson>(`${root}/pulls/${number}/reviews`);
  const inline = await api.list<InlineJson>(`${root}/pulls/${number}/comments`);
  const listed = new Set([null, ...reviews.map((review) => review.id)]);
  const whole = inline.filter((comment) => listed.has(comment.pull_request_review_id));
  return [...posts, ...reviewPosts(number, reviews, whole)].sort((a, b) => a.createdAt - b.createdAt);
}
