/** What has changed in a repository, from three conditional requests. */

import { settingsOf } from "../../core/context.js";
import { isBoardLabel } from "../../core/intake/issues.js";
import { matters } from "../../core/intake/posts.js";
import { isOwnCheckRequired } from "../../core/pulls/required-check.js";
import type { Cursor } from "../../core/records.js";
import { closedIssues } from "../../core/words/remarks.js";
import { unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { CommentJson, IssueJson, Schemas } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { onBranchMoved } from "../reading/branches.js";
import { awaitsPull } from "../reading/pulls.js";
import { readMergeGroups } from "../reading/required-check.js";
import { refreshRules, rereadObstacles } from "../reading/rules.js";
import { branchPath, conversationIn, isApp, type RepoScope } from "../scope.js";

/** GitHub's lists can lag, and its clock is not ours. */
const OVERLAP_MS = 5 * 60_000;

/**
 * Calls `notice` for each item of a list that has changed since the last pass, and once more in the next: times are
 * whole seconds, so a second change within one leaves no trace in the list.
 */
async function readRecent<Item extends { updated_at: string }>(
  scope: RepoScope,
  list: "issues" | "issues/comments",
  version: (item: Item) => unknown[],
  notice: (item: Item) => void,
): Promise<void> {
  const { api, root, repo, context } = scope;
  const { repoReads } = context.store;
  const field = list === "issues" ? "issuesCursor" : "commentsCursor";
  const cursor: Cursor = repoReads.get(repo.id)?.[field] ?? { time: repo.watchedSince, seen: [], fresh: [] };
  const timeOf = (item: Item): number => Date.parse(item.updated_at);
  const query = { sort: "updated", direction: "desc", ...(list === "issues" && { state: "all" }) };
  const items = new Map<string, Item>();
  for await (const page of api.pages<Item>(`${root}/${list}`, query)) {
    const recent = page.filter((item) => timeOf(item) >= cursor.time - OVERLAP_MS);
    for (const item of recent) items.set(digest(item.updated_at, ...version(item)), item);
    if (recent.length < page.length) break;
  }
  const [seen, lastFresh] = [new Set(cursor.seen), new Set(cursor.fresh)];
  const time = [...items.values()].reduce((newest, item) => Math.max(newest, timeOf(item)), cursor.time);
  context.store.transaction(() => {
    for (const [key, item] of [...items].reverse()) if (!seen.has(key) || lastFresh.has(key)) notice(item);
    const kept = [...items].filter(([, item]) => timeOf(item) >= time - OVERLAP_MS).map(([key]) => key);
    repoReads.put({ repoId: repo.id, [field]: { time, seen: kept, fresh: kept.filter((key) => !seen.has(key)) } });
  });
}

function noticeIssue(scope: RepoScope, issue: IssueJson): void {
  const { cards, mentions } = scope.context.store;
  const { id: repoId, fullName, url } = scope.repo;
  const { number } = issue;
  if (!issue.pull_request) {
    const isLabelled =
      issue.state === "open" && issue.labels?.some((label) => isBoardLabel(scope.context, scope.repo, label?.name));
    if (isLabelled || cards.byIssue(repoId, number)) requestRead(scope, { read: "issue", repoId, number });
  } else if (cards.byPull(repoId, number)) {
    requestRead(scope, { read: "whole pull", repoId, number });
  } else if (
    closedIssues(issue.body ?? "", fullName).some((closed) => cards.byIssue(repoId, closed)) ||
    mentions.byUrl(`${url}/pull/${number}`.toLowerCase()).length > 0 ||
    awaitsPull(scope) ||
    isOwnCheckRequired(scope.repo)
  ) {
    requestRead(scope, { read: "pull", repoId, number, tries: 0 });
  }
}

function noticeComment(scope: RepoScope, { user, body, html_url }: CommentJson): void {
  const [, kind, digits] = /\/(issues|pull)\/(\d+)#/.exec(html_url) ?? [];
  if (!digits || isApp(scope, user)) return;
  const where = conversationIn(scope, Number(digits), kind === "pull");
  if (!matters(scope.context, where, body ?? "")) return;
  requestRead(scope, { read: where.isPull ? "whole pull" : "issue", repoId: scope.repo.id, number: where.number });
}

/** Issues that had the label before the App was installed, or before it was the board's label, are not recent. */
async function readLabelled(scope: RepoScope): Promise<void> {
  const { label } = settingsOf(scope.context, scope.repo);
  const { repoReads } = scope.context.store;
  if (repoReads.get(scope.repo.id)?.label === label) return;
  const issues = await scope.api.list<IssueJson>(`${scope.root}/issues`, { labels: label, state: "open" });
  scope.context.store.transaction(() => {
    for (const issue of issues.reverse()) noticeIssue(scope, issue);
    repoReads.put({ repoId: scope.repo.id, label });
  });
}

export async function readRepository(given: RepoScope): Promise<void> {
  const { api, root, repo, context } = given;
  const branch = await unlessGone(
    api.get<Schemas["branch-with-protection"]>(`${root}/branches/${branchPath(repo.defaultBranch)}`),
  );
  if (branch && branch.commit.sha !== context.store.repoReads.get(repo.id)?.tip) {
    await onBranchMoved(given, repo.defaultBranch);
    context.store.repoReads.put({ repoId: repo.id, tip: branch.commit.sha });
  }
  const scope = await refreshRules({ ...given, repo: context.store.repos.get(repo.id) ?? repo });
  await rereadObstacles(scope);
  await readMergeGroups(scope);
  await readLabelled(scope);
  const issueVersion = ({ number, state, body, labels }: IssueJson): unknown[] => [number, state, body, labels];
  await readRecent(scope, "issues", issueVersion, (issue) => noticeIssue(scope, issue));
  await readRecent<CommentJson>(
    scope,
    "issues/comments",
    ({ id, body }) => [id, body],
    (comment) => noticeComment(scope, comment),
  );
}
