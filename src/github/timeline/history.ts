/** Puts all that has happened in a conversation on the timeline. */

import { dependsOnArrival, dependsOnEvents, mayCancel } from "../../core/intake/listed-events.js";
import { storeFacts } from "../../core/intake/store-facts.js";
import { inGitHubsOrder } from "../../core/intake/timeline.js";
import type { Conversation, Copy, Post, Turning } from "../../core/model/facts.js";
import { isBoardLabel } from "../../core/rules/cards/lookups.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { NotYet } from "../client/errors.js";
import { heedTakeover } from "../ownership.js";
import type { IssueEventJson, IssueJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { mayLag } from "../writing/repeats.js";
import { copiesOf, deletionsIn } from "./copies.js";
import { hasBoardLabel, listEvents, turningOf, turningsAmong } from "./events.js";
import { editOf, lastEditOfBody, readIssue } from "./issues.js";
import { lastChangeOf } from "./opening.js";
import { type GitHubPost, listPosts } from "./posts.js";

/** The issue's own count does not lag, and its list may. */
function requireAllComments(scope: RepoScope, where: Conversation, issue: IssueJson, listed: GitHubPost[]): void {
  const stored = scope.context.store.facts.postsIn(where.repoId, where.number);
  const gone = new Set(stored.filter(({ ending }) => ending === "deleted").map(({ key }) => key));
  const keys = [...listed, ...stored]
    .filter(({ kind, key }) => kind === "comment" && !gone.has(key))
    .map(({ key }) => key);
  if (new Set(keys).size < (issue.comments ?? 0) && mayLag(scope, Date.parse(issue.updated_at)))
    throw new NotYet("GitHub does not list all of the conversation yet.");
}

/** The conversation's own state does not lag, and its list of events may. */
export function requireReopening(scope: RepoScope, where: Conversation, issue: IssueJson): void {
  const last = inGitHubsOrder(scope.context.store.facts.turningsIn(where.repoId, where.number)).findLast(
    ({ kind }) => kind === "closed" || kind === "reopened",
  );
  const isUnlisted = last ? last.kind === "closed" : issue.state_reason === "reopened";
  if (issue.state === "open" && isUnlisted && mayLag(scope, Date.parse(issue.updated_at)))
    throw new NotYet("GitHub does not list who reopened it yet.");
}

/** A card dates from its label, so no later request makes one while the label is on and its event is not listed. */
function requireLabelling(scope: RepoScope, where: Conversation, issue: IssueJson, events: IssueEventJson[]): void {
  const { context, repo } = scope;
  const isLabelled = issue.state === "open" && hasBoardLabel(scope, issue);
  const isKnown =
    events.some(({ label }) => isBoardLabel(context, repo, label?.name)) ||
    context.store.facts.turningsIn(where.repoId, where.number).some(({ kind }) => kind === "label");
  if (isLabelled && !isKnown && !holderOf(context, where) && mayLag(scope, Date.parse(issue.updated_at)))
    throw new NotYet("GitHub does not list who labelled it yet.");
}

/** A transfer moves the issue's own time. If nothing that is listed has done that, it may have been one. */
async function requireArrival(
  scope: RepoScope,
  where: Conversation,
  issue: IssueJson,
  listed: Post[],
  events: IssueEventJson[],
): Promise<void> {
  if (!mayLag(scope, Date.parse(issue.updated_at)) || !dependsOnArrival(scope.context, where)) return;
  const explains = (at: number): boolean => at > lastChangeOf(issue);
  const posts = [...listed, ...scope.context.store.facts.postsIn(where.repoId, where.number)];
  const isExplained =
    posts.some(({ changedAt }) => explains(changedAt)) ||
    events.some(({ created_at }) => explains(Date.parse(created_at))) ||
    explains((await lastEditOfBody(scope, where.number)) ?? 0);
  if (!isExplained) throw new NotYet("GitHub does not list the issue's last change yet.");
}

/** With no record of who closed an issue, it was its author or someone with more access. */
async function turningsOf(
  scope: RepoScope,
  where: Conversation,
  issue: IssueJson,
  known?: IssueEventJson[],
): Promise<Turning[]> {
  const { context } = scope;
  const outline = {
    ...where,
    isLabelled: issue.state === "open" && hasBoardLabel(scope, issue),
    isClosed: issue.state === "closed",
    wasReopened: issue.state_reason === "reopened",
    namesCloser: Boolean(issue.closed_by),
  };
  const isCancelling = mayCancel(context, outline);
  const events = known ?? (dependsOnEvents(context, outline) ? await listEvents(scope, where.number) : null);
  const listed = events ? await turningsAmong(scope, where, outline.isLabelled, events) : [];
  const at = Date.parse(issue.closed_at ?? "");
  if (!isCancelling || Number.isNaN(at)) return listed;
  const isListed = listed.some((each) => each.kind === "closed" && each.at >= at);
  return isListed
    ? listed
    : [...listed, await turningOf(scope, where, "closed", { at, by: issue.closed_by ?? issue.user })];
}

const isLost = ({ context }: RepoScope, where: Conversation): boolean => holderOf(context, where)?.ownership === "lost";

/** With `isWhole` a card may be about to be made, so all is kept. Returns the posts that are listed. */
async function storeWords(
  scope: RepoScope,
  where: Conversation,
  issue: IssueJson,
  isWhole: boolean,
): Promise<GitHubPost[]> {
  const { context } = scope;
  const listed = await listPosts(scope, where);
  heedTakeover(scope, holderOf(context, where), listed);
  if (isLost(scope, where)) return listed;
  const copies: Copy[] = [
    ...(await copiesOf(scope, listed, { as: isWhole ? "history" : "listed" })),
    ...(await deletionsIn(scope, where, listed)),
  ];
  if (!where.isPull && (isWhole || holderOf(context, where))) copies.push(await editOf(scope, issue));
  storeFacts(context, copies);
  return listed;
}

/** `issue` is the conversation as it stands. Returns the posts that are listed. */
export async function storeHistory(scope: RepoScope, where: Conversation, issue: IssueJson): Promise<GitHubPost[]> {
  const listed = await storeWords(scope, where, issue, false);
  if (!isLost(scope, where)) storeFacts(scope.context, await turningsOf(scope, where, issue));
  return listed;
}

/** An issue's words, labels and closings, without its comments. */
export async function storeIssueState(scope: RepoScope, where: Conversation, issue: IssueJson): Promise<void> {
  if (isLost(scope, where)) return;
  storeFacts(scope.context, [await editOf(scope, issue)]);
  storeFacts(scope.context, await turningsOf(scope, where, issue));
}

/** Waits for a list that lags. Returns the posts that are listed, unless the conversation is gone. */
export async function storeWholeHistory(scope: RepoScope, where: Conversation): Promise<GitHubPost[] | undefined> {
  const issue = await readIssue(scope, where.number);
  if (!issue || Boolean(issue.pull_request) !== where.isPull) return undefined;
  const listed = await storeWords(scope, where, issue, true);
  if (isLost(scope, where)) return listed;
  const events = await listEvents(scope, where.number);
  storeFacts(scope.context, await turningsOf(scope, where, issue, events));
  requireAllComments(scope, where, issue, listed);
  requireLabelling(scope, where, issue, events);
  await requireArrival(scope, where, issue, listed, events);
  // A writer's reopening brings that card back, so no other may take its place meanwhile.
  if (where.isPull && holderOf(scope.context, where)?.lane === "archived") requireReopening(scope, where, issue);
  return listed;
}

/** For the last read of an issue before the conversation moves to a pull request. `newest` is a comment's id. */
export async function readLastComments(
  scope: RepoScope,
  where: Conversation,
): Promise<{ copies: Post[]; newest: number }> {
  const issue = await readIssue(scope, where.number);
  const listed = issue ? await listPosts(scope, where) : [];
  if (issue) requireAllComments(scope, where, issue, listed);
  const known = [...listed, ...scope.context.store.facts.postsIn(where.repoId, where.number)];
  const newest = known.reduce((most, { posting }) => Math.max(most, posting.id), 0);
  return { copies: await copiesOf(scope, listed, { as: "listed" }), newest };
}
