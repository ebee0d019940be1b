/** Comments, reviews and inline comments, in one shape. */

import type { Post } from "../../core/model/facts.js";
import type { Place, Verdict } from "../../core/model/feedback.js";
import { GONE } from "../../core/model/records.js";
import { tidyMarkdown } from "../../core/text/plain.js";
import { digest } from "../digest.js";
import type { CommentJson, InlineJson, ReviewJson, User } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { notesIn } from "../writing/markers.js";

export interface GitHubPost extends Post {
  nodeId: string;
  user: User;
  /** A review has no time of its last change, so it always may be. */
  mayBeEdited: boolean;
}

const VERDICTS: Record<string, Verdict> = { approved: "approve", changes_requested: "request_changes" };

const BARE_REQUEST = "Changes are requested, with no word on which.";

const isDraft = (review: ReviewJson | undefined): boolean => review?.state.toLowerCase() === "pending";

const withBody = (post: Omit<GitHubPost, "body" | "version">, body: string): GitHubPost => ({
  ...post,
  body,
  version: post.dismissed ? GONE : digest(body),
});

function postOf(kind: Post["kind"], number: number, json: CommentJson | ReviewJson, review?: ReviewJson): GitHubPost {
  const state = review?.state.toLowerCase() ?? "";
  // An inline comment is drafted early, and said when its review is submitted.
  const said = review?.submitted_at ?? ("created_at" in json ? json.created_at : "");
  const post = {
    key: `${kind}:${json.id}`,
    kind,
    nodeId: json.node_id,
    user: json.user,
    mayBeEdited: !("updated_at" in json) || json.updated_at !== json.created_at,
    author: json.user?.login ?? "ghost",
    saidAt: Date.parse(said),
    verdict: VERDICTS[state] ?? null,
    commit: review?.commit_id ?? null,
    dismissed: state === "dismissed",
    place: null,
    posting: { number, id: json.id, url: json.html_url, ...(review && { reviewId: review.id }) },
  };
  return withBody(post, tidyMarkdown(json.body ?? ""));
}

export const commentPost = (number: number, json: CommentJson): GitHubPost => postOf("comment", number, json);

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
    ...(json.side === "LEFT" && { deleted: true }),
  };
}

/** Oldest first, each review before its comments. Drafts are left out. */
export function reviewPosts(number: number, reviews: ReviewJson[], comments: InlineJson[]): GitHubPost[] {
  const byId = new Map(reviews.map((review) => [review.id, review]));
  const withComments = new Set(comments.map((comment) => comment.pull_request_review_id));
  const bodies = reviews
    .filter((review) => !isDraft(review))
    .map((review) => {
      const post = postOf("review", number, review, review);
      const isBare = post.verdict === "request_changes" && post.body === "" && !withComments.has(review.id);
      return isBare ? withBody(post, BARE_REQUEST) : post;
    });
  const inline = comments.flatMap((json) => {
    const review = byId.get(json.pull_request_review_id ?? 0);
    const post = postOf("inline", number, json, review);
    const posting = { ...post.posting, threadId: json.in_reply_to_id ?? json.id };
    return isDraft(review) ? [] : [{ ...post, place: placeOf(json), posting }];
  });
  return [...bodies, ...inline];
}

export const seenVersion = ({ context, repo }: RepoScope, key: string): string | undefined =>
  context.store.posts.get(repo.id, key)?.version;

export const noteCommented = ({ context, repo }: RepoScope, reviewId: number): void =>
  context.store.commentedReviews.put({ repoId: repo.id, reviewId });

/** A request for changes whose comments were deleted has been taken back, and is not one that never said what. */
export const unlessEmptied = ({ context, repo }: RepoScope, post: GitHubPost): GitHubPost =>
  post.kind === "review" && post.body === BARE_REQUEST && context.store.commentedReviews.get(repo.id, post.posting.id)
    ? withBody(post, "")
    : post;

export const wasReadBare = (scope: RepoScope, reviewId: number): boolean =>
  seenVersion(scope, `review:${reviewId}`) === digest(BARE_REQUEST);

/** Everything said on an issue or a pull request, in the order in which it was said. */
export async function listPosts(scope: RepoScope, number: number, isPull: boolean): Promise<GitHubPost[]> {
  const posts = await fetchPosts(scope, number, isPull);
  const answered = new Set(posts.flatMap((post) => notesIn(scope, post, "answers")));
  return posts.map((post) => ({ ...post, isAnswered: answered.has(`${post.key}@${post.version}`) }));
}

async function fetchPosts({ api, root }: RepoScope, number: number, isPull: boolean): Promise<GitHubPost[]> {
  const comments = await api.list<CommentJson>(`${root}/issues/${number}/comments`);
  const posts = comments.map((comment) => commentPost(number, comment));
  if (!isPull) return posts;
  // Reviews first: one submitted between the two calls then shows as comments alone, which wait for the next read.
  const reviews = await api.list<ReviewJson>(`${root}/pulls/${number}/reviews`);
  const inline = await api.list<InlineJson>(`${root}/pulls/${number}/comments`);
  const listed = new Set([null, ...reviews.map((review) => review.id)]);
  const whole = inline.filter((comment) => listed.has(comment.pull_request_review_id));
  return [...posts, ...reviewPosts(number, reviews, whole)].sort((a, b) => a.saidAt - b.saidAt);
}
