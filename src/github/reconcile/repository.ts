/** What has changed in a repository, from one conditional request where it is idle, and three where it is not. */

import { hasOpenQuestion, matters } from "../../core/intake/store-facts.js";
import { isSinceWatched } from "../../core/intake/watching.js";
import type { Cursor } from "../../core/model/records.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import { isOwnCheckRequired } from "../../core/rules/pulls/required-check.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { closedIssues } from "../../core/text/closing.js";
import { unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { CommentJson, IssueJson, Schemas } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { onBranchMoved } from "../reading/branches.js";
import { awaitsPull } from "../reading/pulls.js";
import { readMergeGroups } from "../reading/required-check.js";
import { refreshRules, rereadObstacles } from "../reading/rules.js";
import { branchPath, conversationIn, isApp, type RepoScope } from "../scope.js";
import { callsApp } from "../timeline/calls.js";
import { hasBoardLabel } from "../timeline/events.js";
import { adoptRedPulls } from "../timeline/unasked.js";

/** GitHub's lists can lag. */
const OVERLAP_MS = 5 * 60_000;
const PAGE_SIZE = 30;
/** The pass that finds something new, and one more for a list of comments that lags. */
const PASSES_PER_STIR = 2;
const LIKELY_LAG_MS = 60_000;

const CURSORS = {
  issues: "issuesCursor",
  "issues/comments": "commentsCursor",
  "pulls/comments": "inlineCursor",
} as const;

/** Passes can follow each other at once, as after a restart, and the second then gives a lagging list no time. */
const isTooSoonAfter = ({ client, context }: RepoScope, time: number): boolean =>
  Math.abs(client.timeThere() - time) < Math.min(LIKELY_LAG_MS, context.config.reconcile_every);

/**
 * Calls `notice` for each item of a list that has changed since the last pass. If that returns true it is called once
 * more in the next: times are whole seconds, so a second change within one leaves no trace in the list.
 */
async function readRecent<Item extends { updated_at: string }>(
  scope: RepoScope,
  list: keyof typeof CURSORS,
  version: (item: Item) => unknown[],
  prepare: (isStirred: boolean) => Promise<(item: Item) => boolean>,
): Promise<void> {
  const { api, root, repo, context } = scope;
  const { repoReads } = context.store;
  const field = CURSORS[list];
  const cursor: Cursor = repoReads.get(repo.id)?.[field] ?? { time: repo.watchedSince, seen: [], fresh: [] };
  const timeOf = (item: Item): number => Date.parse(item.updated_at);
  const query = { sort: "updated", direction: "desc", per_page: PAGE_SIZE, ...(list === "issues" && { state: "all" }) };
  const first = await api.getIfChanged<Item[]>(`${root}/${list}`, query, cursor.etag);
  if (!first) return void (await prepare(Boolean(cursor.owed)));
  // The cursor is never past the newest change, so it does not depend on this machine's clock.
  const time = Math.max(0, ...first.data.map(timeOf));
  const from = Math.min(cursor.time, time) - OVERLAP_MS;
  const items = new Map<string, Item>();
  for (let page = first.data, next = 2; ; next++) {
    const recent = page.filter((item) => timeOf(item) >= from);
    for (const item of recent) items.set(digest(item.updated_at, ...version(item)), item);
    if (recent.length < PAGE_SIZE) break;
    page = (await api.getIfChanged<Item[]>(`${root}/${list}`, { ...query, page: next }))?.data ?? [];
  }
  const [seen, lastFresh] = [new Set(cursor.seen), new Set(cursor.fresh)];
  const stirred = [...items].some(([key, item]) => !seen.has(key) && timeOf(item) >= cursor.time - OVERLAP_MS);
  // The cursor was ahead of GitHub's clock, and may have passed over a label.
  if (cursor.time > scope.client.timeThere() + OVERLAP_MS) repoReads.put({ repoId: repo.id, label: null });
  const owed = stirred ? PASSES_PER_STIR : (cursor.owed ?? 0);
  const notice = await prepare(owed > 0);
  context.store.transaction(() => {
    const due = [...items].reverse().filter(([key]) => !seen.has(key) || lastFresh.has(key));
    const fresh = due
      .filter(([key, item]) => notice(item) && (!seen.has(key) || isTooSoonAfter(scope, timeOf(item))))
      .map(([key]) => key);
    const kept = [...items].filter(([, item]) => timeOf(item) >= time - OVERLAP_MS).map(([key]) => key);
    const etag = fresh.length > 0 ? undefined : first.etag;
    repoReads.put({ repoId: repo.id, [field]: { time, seen: kept, fresh, etag, owed } });
  });
}

/** What to read of an issue or a pull request that has changed, if anything. */
function readFor(scope: RepoScope, issue: IssueJson): "issue" | "pull" | "whole pull" | null {
  const { cards, mentions } = scope.context.store;
  const { id: repoId, fullName, url } = scope.repo;
  const { number } = issue;
  const isLabelled = issue.state === "open" && hasBoardLabel(scope, issue);
  if (callsApp(scope, issue, Boolean(issue.pull_request)) || hasOpenQuestion(scope.context, { repoId, number }))
    return issue.pull_request ? "whole pull" : "issue";
  if (!issue.pull_request) return isLabelled || cards.byIssue(repoId, number) ? "issue" : null;
  if (
    isLabelled ||
    holderOf(scope.context, conversationIn(scope, number, true)) ||
    (issue.state === "open" && isApp(scope, issue.user))
  )
    return "whole pull";
  const concerns =
    settingsOf(scope.context, scope.repo).review_pulls ||
    closedIssues(issue.body ?? "", fullName).some((closed) => cards.byIssue(repoId, closed)) ||
    mentions.byUrl(`${url}/pull/${number}`.toLowerCase()).length > 0;
  return concerns || awaitsPull(scope) || isOwnCheckRequired(scope.repo) ? "pull" : null;
}

function noticeIssue(scope: RepoScope, issue: IssueJson): boolean {
  const read = readFor(scope, issue);
  const subject = { repoId: scope.repo.id, number: issue.number };
  if (read) requestRead(scope, read === "pull" ? { read, ...subject, tries: 0 } : { read, ...subject });
  const mayHaveReview =
    Boolean(issue.pull_request) && read !== "whole pull" && isSinceWatched(scope.repo, Date.parse(issue.updated_at));
  if (mayHaveReview) requestRead(scope, { read: "review calls", ...subject });
  return read !== null || mayHaveReview;
}

function noticeComment(scope: RepoScope, { user, body, html_url }: CommentJson): boolean {
  const [, kind, digits] = /\/(issues|pull)\/(\d+)#/.exec(html_url) ?? [];
  const where = conversationIn(scope, Number(digits), kind === "pull");
  if (!digits || isApp(scope, user) || !matters(scope.context, where, body ?? "")) return false;
  requestRead(scope, wholeOf(where));
  return true;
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

/** Reads the settings, if the default branch has moved. */
async function readTip(scope: RepoScope, withRules: boolean): Promise<void> {
  const { api, root, repo, context } = scope;
  const path = `${root}/branches/${branchPath(repo.defaultBranch)}`;
  const tip = (await unlessGone(api.get<Schemas["branch-with-protection"]>(path)))?.commit.sha ?? "";
  if (tip === context.store.repoReads.get(repo.id)?.tip) return;
  await onBranchMoved(scope, repo.defaultBranch, withRules);
  context.store.repoReads.put({ repoId: repo.id, tip });
}

/** All but the list of issues is read only where there is work, or a sign of life. */
export async function readRepository(given: RepoScope): Promise<void> {
  const { repo, context } = given;
  const { repos, repoReads, cards } = context.store;
  const current = (): RepoScope => ({ ...given, repo: repos.get(repo.id) ?? repo });
  let isActive = cards.hasUnfinishedIn(repo.id) || isOwnCheckRequired(repo);
  let isStirring = false;
  const issueVersion = ({ number, state, body, labels }: IssueJson): unknown[] => [number, state, body, labels];
  await readRecent<IssueJson>(given, "issues", issueVersion, async (isStirred) => {
    isStirring = isStirred;
    isActive ||= isStirred;
    const withRules = isActive && !given.learned.isThrifty;
    if (isActive || (repoReads.get(repo.id)?.tip ?? null) === null) await readTip(given, withRules);
    if (withRules) await refreshRules(current());
    return (issue) => noticeIssue(current(), issue);
  });
  const scope = current();
  await rereadObstacles(scope);
  await readMergeGroups(scope);
  await readLabelled(scope);
  await adoptRedPulls(scope);
  if (!isActive) return;
  const commentVersion = ({ id, body }: CommentJson): unknown[] => [id, body];
  // A pull request with a card is read whole anyway, and a comment on a line of any other stirs the list of issues.
  for (const list of ["issues/comments", ...(isStirring ? (["pulls/comments"] as const) : [])] as const)
    await readRecent(scope, list, commentVersion, async () => (comment) => noticeComment(scope, comment));
  // Only now, so that a pass that fails halfway leaves the comments owed.
  const cursor = repoReads.get(repo.id)?.issuesCursor;
  if (!cursor?.owed || (cursor.owed === 1 && isTooSoonAfter(scope, cursor.time))) return;
  repoReads.put({ repoId: repo.id, issuesCursor: { ...cursor, owed: cursor.owed - 1 } });
}
