import { apply } from "../../core/door/apply.js";
import {
  cardToClose,
  isBoardLabel,
  isHandled,
  precedesFinish,
  precedesLabel,
  takeLabel,
} from "../../core/intake/issues.js";
import { liveCardOf } from "../../core/intake/opening.js";
import { GITHUB, person } from "../../core/model/actors.js";
import type { Post } from "../../core/model/facts.js";
import type { Labelling } from "../../core/model/records.js";
import type { IssueEventJson, IssueJson, User } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { answererFor, explainOnIssue } from "../writing/command-answers.js";
import { isWriter } from "./access.js";
import { lastEvent, mayHaveChanged } from "./issue-events.js";
import { closingPulls, readIssueOpening } from "./opening.js";
import { readPull } from "./pulls.js";
import { awaitsLabel, takeRelabelled } from "./task-edits.js";

/** A label's event can be dated this much after the issue's `updated_at`. */
const EVENT_LAG_MS = 3000;

export const hasBoardLabel = ({ context, repo }: RepoScope, { labels }: Pick<IssueJson, "labels">): boolean =>
  labels?.some((label) => isBoardLabel(context, repo, label?.name)) === true;

export const lastLabelling = (scope: RepoScope, number: number): Promise<IssueEventJson | undefined> =>
  lastEvent(
    scope,
    number,
    ({ event, label }) => event === "labeled" && isBoardLabel(scope.context, scope.repo, label?.name),
  );

/** `by` is null unless a writer put it on. `issue` is its text as they saw it, or with `isLate`, as it is now. */
async function readLabelling(
  scope: RepoScope,
  issue: IssueJson,
  labelling: Labelling,
  by: User,
  isLate: boolean,
): Promise<void> {
  const { context, repo } = scope;
  const request = {
    precedes: (post: Post) => precedesLabel(labelling, post),
    unchangedSince: isLate ? labelling.at : undefined,
  };
  const asks = by && !liveCardOf(context, repo.id, issue.number);
  const start = asks ? { by: person(by.login), issue: await readIssueOpening(scope, issue, request) } : null;
  const renews =
    by && !asks && awaitsLabel(scope, issue) && !(isLate && (await mayHaveChanged(scope, issue, labelling.at)));
  context.store.transaction(() => {
    if (renews) takeRelabelled(scope, issue, by.login);
    const { made, refusal = "" } = takeLabel(context, labelling, start, answererFor(scope));
    const { settingsError } = context.store.repos.get(repo.id) ?? repo;
    if (refusal || (made && settingsError)) explainOnIssue(scope, issue.number, refusal, settingsError);
  });
}

export async function onLabel(scope: RepoScope, issue: IssueJson, label: string | undefined, by: User): Promise<void> {
  if (!isBoardLabel(scope.context, scope.repo, label) || !(await isWriter(scope, by))) return;
  const event = await lastLabelling(scope, issue.number);
  const at = Date.parse(issue.updated_at);
  // A later labelling, by someone else, is not the one that this webhook tells of.
  const isSame =
    event !== undefined && event.actor?.login === by?.login && Date.parse(event.created_at) <= at + EVENT_LAG_MS;
  const labelling = { repoId: scope.repo.id, issue: issue.number, eventId: isSame ? event.id : null, at };
  if (isHandled(scope.context, labelling)) return;
  const isOvertaken = isSame && precedesFinish(scope.context, { ...labelling, at: Date.parse(event.created_at) });
  await readLabelling(scope, issue, labelling, isOvertaken ? null : by, false);
}

/** A label that no webhook told of. The issue's text as it stood then is gone, so it must be shown not to have changed. */
export async function readLabel(scope: RepoScope, issue: IssueJson): Promise<void> {
  const { context, repo } = scope;
  const { number } = issue;
  if (!hasBoardLabel(scope, issue)) return;
  if (
    liveCardOf(context, repo.id, number) &&
    context.store.labellings.get(repo.id, number) &&
    !awaitsLabel(scope, issue)
  )
    return;
  const event = await lastLabelling(scope, number);
  if (!event) return;
  const labelling = { repoId: repo.id, issue: number, eventId: event.id, at: Date.parse(event.created_at) };
  if (isHandled(context, labelling, EVENT_LAG_MS)) return;
  const asks = !precedesFinish(context, labelling) && (await isWriter(scope, event.actor));
  await readLabelling(scope, issue, labelling, asks ? event.actor : null, true);
}

/** `issue` is closed now. The pull requests that may have closed it are read first. */
export async function onIssueClosed(scope: RepoScope, issue: IssueJson, by: User): Promise<void> {
  const { context, repo } = scope;
  const closedAt = String(issue.closed_at);
  const card = cardToClose(context, repo.id, issue.number, closedAt);
  if (!card) return;
  const pulls = [...(await closingPulls(scope, issue.number)).map(({ number }) => number), card.pull?.number];
  for (const number of new Set(pulls)) if (number !== undefined) await readPull(scope, number);
  const writer = by && (await isWriter(scope, by)) ? by.login : null;
  apply(context, GITHUB, card.id, { name: "issue_closed", closedAt, writer });
}
