/** What has changed in a repository, from three conditional requests. */

import { settingsOf } from "../../core/context.js";
import { parseComment } from "../../core/words/command-parser.js";
import { closedIssues } from "../../core/words/remarks.js";
import { unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import { branchPath, isApp, memo, type Visit } from "../hub.js";
import type { CommentJson, IssueJson } from "../payloads.js";
import { onBranchMoved } from "../reading/branches.js";
import { cardOf } from "../reading/hearing.js";
import { isBoardLabel } from "../reading/issues.js";
import { awaitsPull } from "../reading/pulls.js";
import { refreshRules, rereadObstacles } from "../reading/rules.js";
import { isOwnCheckRequired, readMergeGroups } from "../reading/vouching.js";
import { remind } from "../reminders.js";

/** GitHub's lists can lag, and its clock is not ours. */
const OVERLAP_MS = 5 * 60_000;

interface Cursor {
  /** The newest change seen, by GitHub's clock. */
  time: number;
  /** A digest of each item in the overlap before that. */
  seen: string[];
  /** Those first seen in the last pass. */
  fresh: string[];
}

/**
 * Calls `notice` for each item of a list that has changed since the last pass, and once more in the next: times are
 * whole seconds, so a second change within one leaves no trace in the list.
 */
async function readRecent<Item extends { updated_at: string }>(
  here: Visit,
  list: "issues" | "issues/comments",
  version: (item: Item) => unknown[],
  notice: (item: Item) => void,
): Promise<void> {
  const { api, root, repo, context } = here;
  const stored = memo<Cursor>(here, `recent:${repo.id}:${list}`);
  const cursor = stored.get() ?? { time: repo.watchedSince, seen: [], fresh: [] };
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
    stored.put({ time, seen: kept, fresh: kept.filter((key) => !seen.has(key)) });
  });
}

function noticeIssue(here: Visit, issue: IssueJson): void {
  const { cards, mentions } = here.context.store;
  const { id: repoId, fullName, url } = here.repo;
  const { number } = issue;
  if (!issue.pull_request) {
    const isLabelled = issue.state === "open" && issue.labels?.some((label) => isBoardLabel(here, label?.name));
    if (isLabelled || cards.byIssue(repoId, number)) remind(here, { read: "issue", repoId, number });
  } else if (cards.byPull(repoId, number)) {
    remind(here, { read: "whole pull", repoId, number });
  } else if (
    closedIssues(issue.body ?? "", fullName).some((closed) => cards.byIssue(repoId, closed)) ||
    mentions.byUrl(`${url}/pull/${number}`.toLowerCase()).length > 0 ||
    awaitsPull(here) ||
    isOwnCheckRequired(here)
  ) {
    remind(here, { read: "pull", repoId, number, tries: 0 });
  }
}

function noticeComment(here: Visit, { user, body, html_url }: CommentJson): void {
  const [, kind, digits] = /\/(issues|pull)\/(\d+)#/.exec(html_url) ?? [];
  if (!digits || isApp(here, user)) return;
  const where = { number: Number(digits), isPull: kind === "pull" };
  if (!cardOf(here, where) && parseComment(body ?? "").commands.length === 0) return;
  remind(here, { read: where.isPull ? "whole pull" : "issue", repoId: here.repo.id, number: where.number });
}

/** Issues that had the label before the App was installed, or before it was the board's label, are not recent. */
async function readLabelled(here: Visit): Promise<void> {
  const { label } = settingsOf(here.context, here.repo);
  const listed = memo<string>(here, `labelled:${here.repo.id}`);
  if (listed.get() === label) return;
  const issues = await here.api.list<IssueJson>(`${here.root}/issues`, { labels: label, state: "open" });
  here.context.store.transaction(() => {
    for (const issue of issues.reverse()) noticeIssue(here, issue);
    listed.put(label);
  });
}

export async function readRepository(visit: Visit): Promise<void> {
  const { api, root, repo, context } = visit;
  const branch = await unlessGone(
    api.get<{ commit: { sha: string } }>(`${root}/branches/${branchPath(repo.defaultBranch)}`),
  );
  const tip = memo<string>(visit, `tip:${repo.id}`);
  if (branch && branch.commit.sha !== tip.get()) {
    await onBranchMoved(visit, repo.defaultBranch);
    tip.put(branch.commit.sha);
  }
  const here = await refreshRules({ ...visit, repo: context.store.repos.get(repo.id) ?? repo });
  await rereadObstacles(here);
  await readMergeGroups(here);
  await readLabelled(here);
  const issueVersion = ({ number, state, body, labels }: IssueJson): unknown[] => [number, state, body, labels];
  await readRecent(here, "issues", issueVersion, (issue) => noticeIssue(here, issue));
  await readRecent<CommentJson>(
    here,
    "issues/comments",
    ({ id, body }) => [id, body],
    (comment) => noticeComment(here, comment),
  );
}
