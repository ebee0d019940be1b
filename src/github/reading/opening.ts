/** Reads all that the board needs to make a card of an issue, or of a pull request. */

import type { IssueOpening, PullOpening } from "../../core/intake/opening.js";
import { appNamesOf, sourceOf } from "../../core/intake/posts.js";
import type { Post } from "../../core/model/facts.js";
import { parseComment } from "../../core/rules/commands/parser.js";
import { closedIssues } from "../../core/text/closing.js";
import { refusal } from "../../core/tools/errors.js";
import { unlessGone } from "../client/errors.js";
import type { IssueEventJson, IssueJson, PullJson, Schemas } from "../payloads.js";
import { branchPath, isApp, type RepoScope } from "../scope.js";
import { isListedBot, isMaintainer, isWriter, isWriterOrApp, standingOf } from "./access.js";
import { lastEditor } from "./editors.js";
import { mayHaveChanged } from "./issue-events.js";
import { listPosts } from "./posts.js";
import { factsOf, isQueued } from "./pulls.js";
import { readForNewCard } from "./repos.js";
import { readRules } from "./rules.js";
import { readSettings } from "./settings.js";

const COMMENT_LAG_MS = 2000;

/** Whether a post is older than the request. */
type Precedes = (post: Post) => boolean;

async function readHistory(
  scope: RepoScope,
  number: number,
  isPull: boolean,
  precedes: Precedes,
): Promise<IssueOpening["history"]> {
  const history = [];
  for (const post of (await listPosts(scope, number, isPull)).filter(precedes)) {
    const source = sourceOf(await standingOf(scope, post.user));
    const editor = source ? await lastEditor(scope, post) : "foreign";
    // It is read again as news, unless that would run an old command.
    if (editor === "unknown" && parseComment(post.body).commands.length === 0) continue;
    history.push({ post, counts: editor === "trusted" ? source : null });
  }
  return history;
}

/** The pull requests of this repository that say they close the issue. */
export async function closingPulls({ api, root, repo }: RepoScope, issue: number): Promise<IssueJson[]> {
  const timeline = await api.list<IssueEventJson>(`${root}/issues/${issue}/timeline`);
  return timeline.flatMap(({ source }) => {
    const pull = source?.issue;
    const isOurs = pull?.pull_request && (pull.repository?.id ?? repo.id) === repo.id;
    return isOurs && closedIssues(pull.body ?? "", repo.fullName).includes(issue) ? [pull] : [];
  });
}

/** With `unchangedSince`, `issue` is its text as it is now, and not as the writer who asked then saw it. */
export async function readIssueOpening(
  given: RepoScope,
  issue: IssueJson,
  { precedes, base, unchangedSince }: { precedes: Precedes; base?: string; unchangedSince?: number },
): Promise<IssueOpening> {
  const scope = await readForNewCard(given, base);
  const rivals: number[] = [];
  for (const { number, state, user } of await closingPulls(scope, issue.number)) {
    if (state === "open" && (await isWriterOrApp(scope, user))) rivals.push(number);
  }
  return {
    repo: scope.repo,
    number: issue.number,
    title: issue.title,
    body: issue.body ?? "",
    ownWords: await isWriter(scope, issue.user),
    updatedAt: Date.parse(issue.updated_at),
    closed: issue.state === "closed",
    mayHaveChanged: unchangedSince !== undefined && (await mayHaveChanged(scope, issue, unchangedSince)),
    history: await readHistory(scope, issue.number, false, precedes),
    rivals,
    appNames: appNamesOf(scope.context),
  };
}

/** `by` is the login of whoever asks, or null for the operator. */
export async function readPullOpening(
  given: RepoScope,
  number: number,
  { by, precedes, unchangedSince }: { by: string | null; precedes: Precedes; unchangedSince?: number },
): Promise<PullOpening> {
  const scope = await readSettings(given);
  const { api, root, repo } = scope;
  const json = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  if (!json) throw refusal(`${repo.fullName} has no pull request #${number}.`);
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
    listedBot: isListedBot(scope, json.user) ? json.user?.login : undefined,
    byOwner: by !== null && !openedByApp && (json.user?.login === by || (await isMaintainer(scope, by))),
  };
  const history = await readHistory(scope, number, true, precedes);
  return {
    repo,
    number,
    title: json.title,
    body: json.body ?? "",
    ownWords: await isWriterOrApp(scope, json.user),
    history,
    appNames: appNamesOf(scope.context),
    found,
    // The comment itself moves that time, and may be dated a little before it.
    mayHaveChanged: pull.fromFork && Date.parse(json.updated_at) > (unchangedSince ?? Infinity) + COMMENT_LAG_MS,
  };
}
