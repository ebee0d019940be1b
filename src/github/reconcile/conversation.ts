/** Reads an issue or a pull request whole, and acts on whatever a webhook would have told. */

import { openItems } from "../../core/feedback/ledger.js";
import { hasOpenPull, isFinished } from "../../core/lanes.js";
import type { Card } from "../../core/model.js";
import { unlessGone } from "../client/errors.js";
import type { IssueJson, PullJson } from "../payloads.js";
import { readChecks } from "../reading/checks.js";
import { type Conversation, cardOf, forgetPost, hearPosts } from "../reading/hearing.js";
import { lastEvent, onIssueClosed } from "../reading/issues.js";
import { isSinceWatched, listPosts, type Post } from "../reading/posts.js";
import { readPull } from "../reading/pulls.js";
import type { RepoScope } from "../scope.js";
import { readLabel } from "./label.js";

const PATHS: Record<string, string> = { comment: "issues/comments", inline: "pulls/comments" };

/** The keys of the posts in this conversation that could still reach a prompt. */
function keysInUse({ context }: RepoScope, card: Card, { number, isPull }: Conversation): string[] {
  const items = openItems(context, card).filter(({ posting }) => posting?.number === number);
  const comments = isPull === (card.issue === null) ? context.store.comments.of(card.id) : [];
  return [...items, ...comments].flatMap(({ key }) => key ?? []);
}

/** A post can slip between two pages of a list, so one that is missing is asked for by itself. */
async function forgetDeleted(scope: RepoScope, where: Conversation, posts: Post[]): Promise<void> {
  const card = cardOf(scope, where);
  const listed = new Set(posts.map(({ key }) => key));
  for (const key of card ? keysInUse(scope, card, where) : []) {
    const [kind = "", id] = key.split(":");
    if (listed.has(key) || !PATHS[kind]) continue;
    if ((await unlessGone(scope.api.get(`${scope.root}/${PATHS[kind]}/${id}`))) === null) forgetPost(scope, where, key);
  }
}

const sinceWatched = (scope: RepoScope, posts: Post[]): Post[] => posts.filter((post) => isSinceWatched(scope, post));

export async function readIssueComments(scope: RepoScope, number: number): Promise<void> {
  const where = { number, isPull: false };
  const posts = await listPosts(scope, number, false);
  await forgetDeleted(scope, where, posts);
  await hearPosts(scope, where, cardOf(scope, where) ? posts : sinceWatched(scope, posts), true);
}

export async function readWholeIssue(scope: RepoScope, number: number): Promise<void> {
  const issue = await unlessGone(scope.api.get<IssueJson>(`${scope.root}/issues/${number}`));
  if (!issue) return;
  if (issue.state === "open") await readLabel(scope, issue);
  await readIssueComments(scope, number);
  const card = cardOf(scope, { number, isPull: false });
  if (issue.state !== "closed" || !card || isFinished(card)) return;
  const closer = issue.closed_by ?? (await lastEvent(scope, number, ({ event }) => event === "closed"))?.actor;
  // With no record of who closed it, it was its author or someone with more access.
  await onIssueClosed(scope, issue, closer ?? issue.user);
}

export async function readWholePull(scope: RepoScope, number: number): Promise<void> {
  const where = { number, isPull: true };
  const pull = await unlessGone(scope.api.get<PullJson>(`${scope.root}/pulls/${number}`));
  if (!pull) return;
  // What was said while it was open is heard before its closing is, and an approval after the commit that it is for.
  const known = cardOf(scope, where);
  const isClosing = pull.state !== "open" && known !== undefined && hasOpenPull(known);
  if (!isClosing) await readPull(scope, number);
  const all = await listPosts(scope, number, true);
  const posts = cardOf(scope, where) ? all : sinceWatched(scope, all);
  await forgetDeleted(scope, where, all);
  if (isClosing) {
    const closedAt = Date.parse(pull.closed_at ?? "");
    await hearPosts(
      scope,
      where,
      posts.filter(({ createdAt }) => createdAt <= closedAt),
      true,
    );
    await readPull(scope, number);
  }
  await hearPosts(scope, where, posts, true);
  const card = cardOf(scope, where);
  if (card && hasOpenPull(card)) await readChecks(scope, card);
}
