/** Reads all that the board needs to make a card of an issue, or of a pull request. */

import type { IssueOpening, PullOpening } from "../../core/intake/opening.js";
import { adoptsFrom } from "../../core/intake/unasked.js";
import { isPost, type Post, type Turning } from "../../core/model/facts.js";
import { closedIssues } from "../../core/text/closing.js";
import { refusal } from "../../core/tools/errors.js";
import { unlessGone } from "../client/errors.js";
import type { IssueEventJson, IssueJson, PullJson, Schemas } from "../payloads.js";
import { isMaintainer, isWriter, isWriterOrApp } from "../reading/access.js";
import { factsOf, isQueued } from "../reading/pulls.js";
import { readForNewCard } from "../reading/repos.js";
import { readRules } from "../reading/rules.js";
import { readSettings } from "../reading/settings.js";
import { branchPath, isApp, noteOpener, type RepoScope } from "../scope.js";
import { isOwn } from "../writing/claims.js";
import { lastEditSince, readIssue, sightOf } from "./issues.js";
import { listPosts } from "./posts.js";

const COMMENT_LAG_MS = 2000;

/** A comment itself moves its conversation's time, and may be dated a little before it. */
export const lastChangeOf = ({ updated_at }: Pick<PullJson, "updated_at">): number =>
  Date.parse(updated_at) - COMMENT_LAG_MS - 1;

/** The pull requests of this repository that say they close the issue. */
export async function closingPulls({ api, root, repo }: RepoScope, issue: number): Promise<IssueJson[]> {
  const timeline = await api.list<IssueEventJson>(`${root}/issues/${issue}/timeline`);
  return timeline.flatMap(({ source }) => {
    const pull = source?.issue;
    const isOurs = pull?.pull_request && (pull.repository?.id ?? repo.id) === repo.id;
    return isOurs && closedIssues(pull.body ?? "", repo.fullName).includes(issue) ? [pull] : [];
  });
}

/** The open ones of those that writers or the App opened. */
export async function readRivals(scope: RepoScope, issue: number): Promise<number[]> {
  const rivals: number[] = [];
  for (const pull of await closingPulls(scope, issue))
    if (pull.state === "open" && (await isWriterOrApp(scope, pull.user))) rivals.push(pull.number);
  return rivals;
}

/** Null if the issue is gone. Without a webhook's sight of it, its words are those of now. */
export async function readIssueOpening(
  given: RepoScope,
  request: Post | Turning,
  base?: string,
): Promise<IssueOpening | null> {
  const { number, saw, at, changedAt } = request;
  const scope = await readForNewCard(given, base);
  const issue = await readIssue(scope, number);
  if (!issue) return null;
  const rivals = await readRivals(scope, number);
  const { changedAt: updatedAt, ...sight } = saw ?? sightOf(issue);
  const ownWords = await isWriter(scope, issue.user);
  // Only its author and writers can edit an issue.
  const askedAt = Math.min(at, changedAt);
  const exposedAt = saw || ownWords ? null : await lastEditSince(scope, issue, askedAt);
  const wasTakenHere = isPost(request) && request.isAnswered && isOwn(scope, await listPosts(scope, request));
  return { ...sight, repo: scope.repo, number, ownWords, updatedAt, exposedAt, askedAt, rivals, wasTakenHere };
}

/** `by` is the login of whoever asks, or null for the operator. */
export async function readPullOpening(given: RepoScope, number: number, by: string | null): Promise<PullOpening> {
  const scope = await readSettings(given);
  const { api, root, repo } = scope;
  const json = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  if (!json) throw refusal(`${repo.fullName} has no pull request #${number}.`);
  noteOpener(scope, json);
  await readRules(scope, json.base.ref);
  const pull = factsOf(scope, json, await isQueued(scope, json));
  const branch = pull.fromFork
    ? null
    : await unlessGone(api.get<Schemas["branch-with-protection"]>(`${root}/branches/${branchPath(pull.branch)}`));
  const openedByApp = isApp(scope, json.user);
  const found = {
    pull,
    repoId: repo.id,
    fromDefaultBranch: pull.branch === repo.defaultBranch,
    fromProtectedBranch: !pull.fromFork && branch?.protected !== false,
    openedByApp,
    listedBot:
      json.user?.type === "Bot" && adoptsFrom(scope.context, repo, json.user.login) ? json.user.login : undefined,
    byOwner: by !== null && !openedByApp && (json.user?.login === by || (await isMaintainer(scope, by))),
  };
  return {
    repo,
    number,
    title: json.title,
    body: json.body ?? "",
    ownWords: await isWriterOrApp(scope, json.user),
    found,
    exposedAt: pull.fromFork ? lastChangeOf(json) : null,
  };
}
