/** Reads an issue or a pull request whole, and acts on whatever a webhook would have told. */

import { openItems } from "../../core/feedback/ledger.js";
import { hasOpenPull, isFinished } from "../../core/lanes.js";
import type { Card } from "../../core/model.js";
import { unlessGone } from "../client/errors.js";
import type { Visit } from "../hub.js";
import type { IssueJson, PullJson } from "../payloads.js";
import { readChecks } from "../reading/checks.js";
import { type Conversation, cardOf, forgetPost, hearPosts } from "../reading/hearing.js";
import { lastEvent, onIssueClosed } from "../reading/issues.js";
import { isSinceWatched, listPosts, type Post } from "../reading/posts.js";
import { readPull } from "../reading/pulls.js";
import { readLabel } from "./label.js";

const PATHS: Record<string, string> = { comment: "issues/comments", inline: "pulls/comments" };

/** The keys of the posts in this conversation that could still reach a prompt. */
function keysInUse({ context }: Visit, card: Card, { number, isPull }: Conversation): string[] {
  const items = openItems(context, card).filter(({ posting }) => posting?.number === number);
  const comments = isPull === (card.issue === null) ? context.store.comments.of(card.id) : [];
  return [...items, ...comments].flatMap(({ key }) => key ?? []);
}

/** A post can slip between two pages of a list, so one that is missing is asked for by itself. */
async function forgetDeleted(here: Visit, where: Conversation, posts: Post[]): Promise<void> {
  const card = cardOf(here, where);
  const listed = new Set(posts.map(({ key }) => key));
  for (const key of card ? keysInUse(here, card, where) : []) {
    const [kind = "", id] = key.split(":");
    if (listed.has(key) || !PATHS[kind]) continue;
    if ((await unlessGone(here.api.get(`${here.root}/${PATHS[kind]}/${id}`))) === null) forgetPost(here, where, key);
  }
}

const sinceWatched = (here: Visit, posts: Post[]): Post[] => posts.filter((post) => isSinceWatched(here, post));

export async function readIssueComments(here: Visit, number: number): Promise<void> {
  const where = { number, isPull: false };
  const posts = await listPosts(here, number, false);
  await forgetDeleted(here, where, posts);
  await hearPosts(here, where, cardOf(here, where) ? posts : sinceWatched(here, posts), true);
}

export async function readWholeIssue(here: Visit, number: number): Promise<void> {
  const issue = await unlessGone(here.api.get<IssueJson>(`${here.root}/issues/${number}`));
  if (!issue) return;
  if (issue.state === "open") await readLabel(here, issue);
  await readIssueComments(here, number);
  const card = cardOf(here, { number, isPull: false });
  if (issue.state !== "closed" || !card || isFinished(card)) return;
  const closer = issue.closed_by ?? (await lastEvent(here, number, ({ event }) => event === "closed"))?.actor;
  // With no record of who closed it, it was its author or someone with more access.
  await onIssueClosed(here, issue, closer ?? issue.user);
}

export async function readWholePull(here: Visit, number: number): Promise<void> {
  const where = { number, isPull: true };
  const pull = await unlessGone(here.api.get<PullJson>(`${here.root}/pulls/${number}`));
  if (!pull) return;
  // What was said while it was open is heard before its closing is, and an approval after the commit that it is for.
  const known = cardOf(here, where);
  const isClosing = pull.state !== "open" && known !== undefined && hasOpenPull(known);
  if (!isClosing) await readPull(here, number);
  const all = await listPosts(here, number, true);
  const posts = cardOf(here, where) ? all : sinceWatched(here, all);
  await forgetDeleted(here, where, all);
  if (isClosing) {
    const closedAt = Date.parse(pull.closed_at ?? "");
    await hearPosts(
      here,
      where,
      posts.filter(({ createdAt }) => createdAt <= closedAt),
      true,
    );
    await readPull(here, number);
  }
  await hearPosts(here, where, posts, true);
  const card = cardOf(here, where);
  if (card && hasOpenPull(card)) await readChecks(here, card);
}
