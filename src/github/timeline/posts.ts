/** Comments, reviews and inline comments, in one shape. */

import { isUnheard } from "../../core/intake/post-words.js";
import { storedPost } from "../../core/intake/store-facts.js";
import type { Conversation, Post } from "../../core/model/facts.js";
import type { Place, Verdict } from "../../core/model/feedback.js";
import { parseComment } from "../../core/rules/commands/parser.js";
import { tidyMarkdown } from "../../core/text/plain.js";
import { unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { CommentJson, InlineJson, ReviewJson, User } from "../payloads.js";
import { COMMENT_PATHS, isApp, type RepoScope } from "../scope.js";
import { notesIn } from "../writing/markers.js";

/** A post whose writer's standing and editor are yet to be asked for. */
export interface GitHubPost extends Post {
  nodeId: string;
  user: User;
  /** A review has no time of its last change, so it always may be. */
  mayBeEdited: boolean;
  /** Someone has given it a thumbs-up. */
  hasThumb: boolean;
}

type Reaction = { user: User; content: string };

const VERDICTS: Record<string, Verdict> = { approved: "approve", changes_requested: "request_changes" };

const BARE_REQUEST = "Changes are requested, with no word on which.";

const isDraft = (review: ReviewJson | undefined): boolean => review?.state.toLowerCase() === "pending";

const withBody = (post: Omit<GitHubPost, "body" | "version">, body: string): GitHubPost => ({
  ...post,
  body,
  version: digest(body),
});

function postOf(
  kind: Post["kind"],
  where: Conversation,
  json: CommentJson | ReviewJson,
  review?: ReviewJson,
): GitHubPost {
  const { repoId, number, isPull } = where;
  const state = review?.state.toLowerCase() ?? "";
  // An inline comment is drafted early, and said when its review is submitted.
  const at = Date.parse(review?.submitted_at ?? ("created_at" in json ? json.created_at : ""));
  const mayBeEdited = !("updated_at" in json) || json.updated_at !== json.created_at;
  const post = {
    ...{ repoId, number, isPull, kind, at, mayBeEdited },
    key: `${kind}:${json.id}`,
    nodeId: json.node_id,
    hasThumb: "reactions" in json && (json.reactions?.["+1"] ?? 0) > 0,
    user: json.user,
    actor: json.user?.login ?? "ghost",
    standing: null,
    editor: "trusted",
    changedAt: mayBeEdited && "updated_at" in json ? Math.max(at, Date.parse(json.updated_at)) : at,
    verdict: VERDICTS[state] ?? null,
    commit: review?.commit_id ?? null,
    ending: state === "dismissed" ? "dismissed" : null,
    isAnswered: false,
    place: null,
    posting: { number, id: json.id, url: json.html_url, ...(review && { reviewId: review.id }) },
  } as const;
  return withBody(post, tidyMarkdown(json.body ?? ""));
}

export const commentPost = (where: Conversation, json: CommentJson): GitHubPost => postOf("comment", where, json);

function placeOf(json: InlineJson): Place {
  if (json.subject_type === "file") return { path: json.path, line: null, commit: json.commit_id };
  const outdated = json.line === null;
  const line = json.line ?? json.original_line ?? null;
  const startLine = outdated ? json.original_start_line : json.start_line;
  return {
    path: json.path,
    line,
    hunk: json.diff_hunk,
    commit: outdated ? json.original_commit_id : json.commit_id,
    ...(startLine && { startLine }),
    ...(outdated && { outdated }),
    ...(json.side === "LEFT" && { deleted: true }),
  };
}

/** Oldest first, each review before its comments. Drafts are left out. */
export function reviewPosts(where: Conversation, reviews: ReviewJson[], comments: InlineJson[]): GitHubPost[] {
  const byId = new Map(reviews.map((review) => [review.id, review]));
  const withComments = new Set(comments.map((comment) => comment.pull_request_review_id));
  const bodies = reviews
    .filter((review) => !isDraft(review))
    .map((review) => {
      const post = postOf("review", where, review, review);
      const isBare = post.verdict === "request_changes" && post.body === "" && !withComments.has(review.id);
      return isBare ? withBody(post, BARE_REQUEST) : post;
    });
  const inline = comments.flatMap((json) => {
    const review = byId.get(json.pull_request_review_id ?? 0);
    const post = postOf("inline", where, json, review);
    const posting = { ...post.posting, threadId: json.in_reply_to_id ?? json.id };
    return isDraft(review) ? [] : [{ ...post, place: placeOf(json), posting }];
  });
  return [...bodies, ...inline];
}

/** A request for changes whose comments were deleted has been taken back, and is not one that never said what. */
export const unlessEmptied = ({ context, repo }: RepoScope, post: GitHubPost): GitHubPost =>
  post.kind === "review" && post.body === BARE_REQUEST && context.store.commentedReviews.get(repo.id, post.posting.id)
    ? withBody(post, "")
    : post;

const isBare = ({ version }: Post): boolean => version === digest(BARE_REQUEST);

export const pathOf = (
  { root }: RepoScope,
  { kind, number, posting }: Pick<Post, "kind" | "number" | "posting">,
): string => `${root}/${kind === "review" ? `pulls/${number}/reviews` : COMMENT_PATHS[kind]}/${posting.id}`;

/** A list can lag and a webhook can be late, but a post that is asked for by itself is as it stands. */
export async function askForPost(scope: RepoScope, told: GitHubPost): Promise<GitHubPost> {
  const json = await unlessGone(scope.api.get<CommentJson | ReviewJson>(pathOf(scope, told)));
  if (!json) return { ...told, ending: "deleted" };
  const { body, changedAt, ending } = postOf(told.kind, told, json, "state" in json ? json : undefined);
  const current = withBody(
    { ...told, changedAt: Math.max(changedAt, told.at), ending: ending ?? told.ending, mayBeEdited: true },
    body,
  );
  if (body === "" && isBare(told)) return unlessEmptied(scope, told);
  return { ...current, isAnswered: told.isAnswered && current.version === told.version };
}

/** Everything said on an issue or a pull request, in the order in which it was said. */
export async function listPosts(scope: RepoScope, where: Conversation): Promise<GitHubPost[]> {
  const posts = await fetchPosts(scope, where);
  const answered = new Set(posts.flatMap((post) => notesIn(scope, post, "answers")));
  for (const post of posts)
    post.isAnswered = answered.has(`${post.key}@${post.version}`) || (await hasAppsThumb(scope, post));
  return posts;
}

/** The App's thumb answers a command that worked. Anyone can give one, so whose it is must be asked, once. */
async function hasAppsThumb(scope: RepoScope, post: GitHubPost): Promise<boolean> {
  const known = storedPost(scope.context, post);
  if (!post.hasThumb || parseComment(post.body).commands.length === 0) return false;
  if (known && (known.isAnswered || !isUnheard(known))) return known.isAnswered;
  const thumbs = await unlessGone(scope.api.list<Reaction>(`${pathOf(scope, post)}/reactions`, { content: "+1" }));
  return thumbs?.some(({ user, content }) => content === "+1" && isApp(scope, user)) === true;
}

async function fetchPosts({ api, root }: RepoScope, where: Conversation): Promise<GitHubPost[]> {
  const { number, isPull } = where;
  const comments = await api.list<CommentJson>(`${root}/issues/${number}/comments`);
  const posts = comments.map((comment) => commentPost(where, comment));
  if (!isPull) return posts;
  // Reviews first: one submitted between the two calls then shows as comments alone, which wait for the next read.
  const reviews = await api.list<ReviewJson>(`${root}/pulls/${number}/reviews`);
  const inline = await api.list<InlineJson>(`${root}/pulls/${number}/comments`);
  const listed = new Set([null, ...reviews.map((review) => review.id)]);
  const whole = inline.filter((comment) => listed.has(comment.pull_request_review_id));
  return [...posts, ...reviewPosts(where, reviews, whole)].sort((a, b) => a.at - b.at);
}
