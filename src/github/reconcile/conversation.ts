/** Reads an issue or a pull request whole, and acts on whatever a webhook would have told. */

import { apply } from "../../core/door/apply.js";
import { isSinceWatched } from "../../core/intake/opening.js";
import { cardOf, forgetPost, unknownObjections } from "../../core/intake/posts.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { Conversation, GitHubReview } from "../../core/model/facts.js";
import { hasOpenPull, isFinished } from "../../core/model/lanes.js";
import { GONE } from "../../core/model/records.js";
import { DELETED } from "../../core/rules/feedback/deleted.js";
import { catchUpWith, heedTakeover } from "../claims.js";
import { NotYet, unlessGone } from "../client/errors.js";
import type { CommentJson, IssueJson, PullJson } from "../payloads.js";
import { isWriter } from "../reading/access.js";
import { answerCall } from "../reading/calls.js";
import { readChecks } from "../reading/checks.js";
import { readPosts } from "../reading/conversation.js";
import { lastEvent } from "../reading/issue-events.js";
import { onIssueClosed, readLabel } from "../reading/issues.js";
import { readPullLabel } from "../reading/others-pulls.js";
import type { GitHubPost } from "../reading/posts.js";
import { commentPost, listPosts, seenVersion } from "../reading/posts.js";
import { readPull } from "../reading/pulls.js";
import { readIssueEdit } from "../reading/task-edits.js";
import { noticeUnknownPull } from "../reading/unknown-pulls.js";
import type { RepoScope } from "../scope.js";
import { conversationIn, isApp } from "../scope.js";
import { LONGEST_LAG_MS } from "../writing/repeats.js";

const PATHS: Record<string, string> = { comment: "issues/comments", inline: "pulls/comments" };

/** The keys of the posts in this conversation whose words the board has. */
function keysInUse({ context: { store } }: RepoScope, card: Card, { number, isPull }: Conversation): Set<string> {
  const comments = store.comments.of(card.id);
  const posted = [...store.feedback.of(card.id), ...comments].flatMap(({ key, posting, body }) => {
    if (posting?.number !== number || body === DELETED) return [];
    // A note has no key, but the link of a comment tells its kind.
    return key ?? (posting.url.includes("#issuecomment-") ? `comment:${posting.id}` : []);
  });
  const unplaced = isPull === (card.issue === null) ? comments.filter(({ posting }) => posting === null) : [];
  return new Set([...posted, ...[...unplaced, ...card.unverifiedPosts].flatMap(({ key }) => key ?? [])]);
}

/** A post can slip between two pages of a list, so one that is missing is asked for by itself. */
async function forgetDeleted(scope: RepoScope, where: Conversation, posts: GitHubPost[]): Promise<void> {
  const card = cardOf(scope.context, where);
  const listed = new Set(posts.map(({ key }) => key));
  for (const key of card ? keysInUse(scope, card, where) : []) {
    const [kind = "", id] = key.split(":");
    if (listed.has(key) || !PATHS[kind]) continue;
    if ((await unlessGone(scope.api.get(`${scope.root}/${PATHS[kind]}/${id}`))) === null)
      forgetPost(scope.context, where, key);
  }
}

/** A list that lags would undo an edit, so a comment that has changed, or seems to have, is asked for by itself. */
async function listCurrentPosts(scope: RepoScope, number: number, isPull: boolean): Promise<GitHubPost[]> {
  const posts: GitHubPost[] = [];
  const unverified = cardOf(scope.context, conversationIn(scope, number, isPull))?.unverifiedPosts ?? [];
  const seemsChanged = ({ key, version }: GitHubPost): boolean =>
    unverified.some((each) => each.key === key) || ![undefined, GONE, version].includes(seenVersion(scope, key));
  for (const post of await listPosts(scope, number, isPull)) {
    if (post.kind !== "comment" || !seemsChanged(post)) {
      posts.push(post);
      continue;
    }
    const json = await unlessGone(scope.api.get<CommentJson>(`${scope.root}/issues/comments/${post.posting.id}`));
    const current = json && commentPost(number, json);
    if (current) posts.push(current.version === post.version ? post : current);
  }
  return posts;
}

const sinceWatched = (scope: RepoScope, posts: GitHubPost[]): GitHubPost[] =>
  posts.filter((post) => isSinceWatched(scope.repo, post));

/** For the last read before the conversation moves on. The issue's own count does not lag, and its list may. */
export async function readLastComments(scope: RepoScope, number: number): Promise<void> {
  const { comments, updated_at } = await scope.api.get<IssueJson>(`${scope.root}/issues/${number}`);
  const mayLag = scope.client.timeThere() - Date.parse(updated_at) <= LONGEST_LAG_MS;
  await readIssueComments(scope, number, mayLag ? (comments ?? 0) : 0);
}

async function readIssueComments(scope: RepoScope, number: number, atLeast = 0): Promise<void> {
  const where = conversationIn(scope, number, false);
  const posts = await listCurrentPosts(scope, number, false);
  if (posts.length < atLeast) throw new NotYet("GitHub does not list all of the conversation yet.");
  heedTakeover(scope, cardOf(scope.context, where), posts);
  await forgetDeleted(scope, where, posts);
  await readPosts(scope, where, cardOf(scope.context, where) ? posts : sinceWatched(scope, posts), true);
}

export async function readWholeIssue(scope: RepoScope, number: number): Promise<void> {
  const issue = await unlessGone(scope.api.get<IssueJson>(`${scope.root}/issues/${number}`));
  const asKnown = (): Card | undefined => cardOf(scope.context, conversationIn(scope, number, false));
  if (!issue) return catchUpWith(scope, asKnown());
  if (issue.state === "open") await readLabel(scope, issue);
  await readIssueEdit(scope, issue);
  await readIssueComments(scope, number);
  await answerCall(scope, issue, false);
  const card = asKnown();
  if (issue.state !== "closed" || !card || isFinished(card)) return card?.pull ? undefined : catchUpWith(scope, card);
  const closer = issue.closed_by ?? (await lastEvent(scope, number, ({ event }) => event === "closed"))?.actor;
  // With no record of who closed it, it was its author or someone with more access.
  await onIssueClosed(scope, issue, closer ?? issue.user);
  if (!card.pull) await catchUpWith(scope, asKnown());
}

/** A request for changes stands on GitHub even if it is older than the card. */
async function readObjections(scope: RepoScope, card: Card, posts: GitHubPost[]): Promise<void> {
  const reviews: GitHubReview[] = [];
  for (const { user, author, commit, posting } of unknownObjections(scope.context, card, posts)) {
    if (commit && (await isWriter(scope, user)))
      reviews.push({ id: posting.id, reviewer: author, verdict: "request_changes", commit });
  }
  if (reviews.length > 0) apply(scope.context, GITHUB, card.id, { name: "objections_read", reviews });
}

export async function readWholePull(scope: RepoScope, number: number): Promise<void> {
  const where = conversationIn(scope, number, true);
  const pull = await unlessGone(scope.api.get<PullJson>(`${scope.root}/pulls/${number}`));
  if (!pull) return;
  // What was said while it was open is taken before its closing is, and an approval after the commit that it is for.
  const known = cardOf(scope.context, where);
  const isClosing = pull.state !== "open" && known !== undefined && hasOpenPull(known);
  if (!isClosing) await readPull(scope, number);
  await readPullLabel(scope, pull);
  const all = await listCurrentPosts(scope, number, true);
  const posts = cardOf(scope.context, where) ? all : sinceWatched(scope, all);
  heedTakeover(scope, cardOf(scope.context, where), all);
  if (isApp(scope, pull.user)) await noticeUnknownPull(scope, number, posts);
  await forgetDeleted(scope, where, all);
  if (isClosing) {
    const closedAt = Date.parse(pull.closed_at ?? "");
    await readPosts(
      scope,
      where,
      posts.filter(({ saidAt }) => saidAt <= closedAt),
      true,
    );
    await readPull(scope, number);
  }
  await readPosts(scope, where, posts, true);
  await answerCall(scope, pull, true);
  const card = cardOf(scope.context, where);
  if (card?.pull?.number === number && hasOpenPull(card)) {
    await readObjections(scope, card, all);
    await readChecks(scope, card);
  }
  // Last, so that a pull request that is red goes to its author before any reviewer starts.
  await catchUpWith(scope, cardOf(scope.context, where));
}
