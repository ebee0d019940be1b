/** What is said on an issue counts while no pull request is open. Only GitHub can tell that of a post that is read late. */

import type { ReadPost } from "../../core/intake/posts.js";
import type { Card, Pull } from "../../core/model/card.js";
import { formerPullAt } from "../../core/rules/feedback/conversation.js";
import type { IssueEventJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { listEvents } from "./issue-events.js";
import { readPullJson } from "./pulls.js";

const listChanges = async (scope: RepoScope, number: number): Promise<IssueEventJson[]> =>
  (await listEvents(scope, number)).filter(({ event }) => event === "closed" || event === "reopened");

/** It may have been closed and reopened without the board's seeing it. */
async function readOwnPull(
  scope: RepoScope,
  { number, state, openedAt, closedAt }: Pull,
  read: ReadPost[],
): Promise<void> {
  const latest = state === "open" ? await readPullJson(scope, number) : null;
  const changedAt = latest ? Date.parse(latest.updated_at) : (closedAt ?? 0);
  if (read.every(({ post }) => post.saidAt < openedAt || post.saidAt > changedAt)) return;
  const changes = await listChanges(scope, number);
  for (const each of read) {
    // Times are whole seconds, and a tie counts as closed.
    const last = changes.findLast(({ event, created_at }) =>
      event === "closed" ? Date.parse(created_at) <= each.post.saidAt : Date.parse(created_at) < each.post.saidAt,
    );
    each.besideClosedPull = last?.event === "closed";
  }
}

/** Only a later closing proves it, so a tie or a list that lags counts as closed. */
async function wasOpenAt(scope: RepoScope, number: number, time: number): Promise<boolean> {
  const next = (await listChanges(scope, number)).find(({ created_at }) => Date.parse(created_at) >= time);
  return next?.event === "closed" && Date.parse(next.created_at) > time;
}

export async function readPullsBeside(scope: RepoScope, card: Card, read: ReadPost[]): Promise<void> {
  const heard = read.filter(({ source }) => source);
  if (card.pull && heard.length > 0) await readOwnPull(scope, card.pull, heard);
  for (const each of heard) {
    const former = formerPullAt(scope.context, card, each.post.saidAt);
    each.besideFormerPull = former !== null && (await wasOpenAt(scope, former, each.post.saidAt));
  }
}
