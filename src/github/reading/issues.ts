import { settingsOf } from "../../core/context.js";
import { editCard } from "../../core/edit.js";
import { BoardError } from "../../core/errors.js";
import { isFinished } from "../../core/lanes.js";
import { finishCard } from "../../core/stops.js";
import { parseComment } from "../../core/words/command-parser.js";
import type { IssueEventJson, IssueJson, User } from "../payloads.js";
import { memo, type RepoScope } from "../scope.js";
import { explainOnIssue } from "../writing/command-answers.js";
import { isWriter } from "./access.js";
import { closingPulls, prepareStart } from "./opening.js";
import type { Post } from "./posts.js";
import { readPull } from "./pulls.js";

export const isBoardLabel = ({ context, repo }: RepoScope, name: string | undefined): boolean =>
  name?.toLowerCase() === settingsOf(context, repo).label.toLowerCase();

export async function lastEvent(
  scope: RepoScope,
  number: number,
  fits: (event: IssueEventJson) => boolean,
): Promise<IssueEventJson | undefined> {
  return (await scope.api.list<IssueEventJson>(`${scope.root}/issues/${number}/events`)).findLast(fits);
}

export const lastLabelling = (scope: RepoScope, number: number): Promise<IssueEventJson | undefined> =>
  lastEvent(scope, number, ({ event, label }) => event === "labeled" && isBoardLabel(scope, label?.name));

/** One putting-on of the label. GitHub may not list its event yet. */
interface Labelling {
  eventId: number | null;
  by: User;
  at: number;
}

export const labellingMemo = (scope: RepoScope, issue: number): ReturnType<typeof memo<Omit<Labelling, "by">>> =>
  memo(scope, `label:${scope.repo.id}:${issue}`);

/** Whether this labelling has had its card, or its refusal. */
export function isHandled(scope: RepoScope, issue: number, { eventId, at }: Labelling): boolean {
  const last = labellingMemo(scope, issue).get();
  if (!last) return false;
  return eventId !== null && last.eventId !== null ? eventId <= last.eventId : at <= last.at;
}

export function isTaken({ context, repo }: RepoScope, issue: number): boolean {
  const card = context.store.cards.byIssue(repo.id, issue);
  return card !== undefined && !isFinished(card);
}

/** `issue` is its text as the writer saw it. */
export async function startLabelled(scope: RepoScope, issue: IssueJson, labelling: Labelling): Promise<void> {
  const { context, repo } = scope;
  const { eventId, by, at } = labelling;
  if (!by || isHandled(scope, issue.number, labelling)) return;
  // A command since the label is left to be run. Other words so far are context, as the first run has yet to start.
  const precedes = (post: Post): boolean => post.createdAt < at || parseComment(post.body).commands.length === 0;
  const open = isTaken(scope, issue.number) ? null : await prepareStart(scope, issue, { by: by.login, precedes });
  context.store.transaction(() => {
    if (isHandled(scope, issue.number, labelling)) return;
    labellingMemo(scope, issue.number).put({ eventId, at });
    const { settingsError } = context.store.repos.get(repo.id) ?? repo;
    try {
      if (open && !isTaken(scope, issue.number)) context.store.transaction(open);
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      explainOnIssue(
        scope,
        issue.number,
        `No card was made. ${error.message} Then put the label on again.`,
        settingsError,
      );
      return;
    }
    if (open && settingsError) explainOnIssue(scope, issue.number, "", settingsError);
  });
}

export async function onLabel(scope: RepoScope, issue: IssueJson, label: string | undefined, by: User): Promise<void> {
  if (!isBoardLabel(scope, label) || !(await isWriter(scope, by))) return;
  const event = await lastLabelling(scope, issue.number);
  const at = Date.parse(issue.updated_at);
  // A later labelling, by someone else, is not the one that this webhook tells of.
  const isSame = event !== undefined && event.actor?.login === by?.login && Date.parse(event.created_at) <= at + 1000;
  await startLabelled(scope, issue, { eventId: isSame ? event.id : null, by, at });
}

/** `issue` is closed now. If a merge closed it the card is done; if a writer did, it is archived. */
export async function onIssueClosed(scope: RepoScope, issue: IssueJson, by: User): Promise<void> {
  const { context, repo } = scope;
  const card = context.store.cards.byIssue(repo.id, issue.number);
  const handled = memo<string>(scope, `closed:${repo.id}:${issue.number}`);
  const closing = `${card?.id}:${issue.closed_at}`;
  if (!card || isFinished(card) || handled.get() === closing) return;
  const pulls = [...(await closingPulls(scope, issue.number)).map(({ number }) => number), card.pull?.number];
  for (const number of new Set(pulls)) if (number !== undefined) await readPull(scope, number);
  const counts = await isWriter(scope, by);
  editCard(context, card.id, (current) => {
    handled.put(closing);
    if (counts && !isFinished(current)) finishCard(context, current, "archived", `issue closed by ${by?.login}`);
  });
}
