/** What each webhook about a label, an edit, a closing, a removal or an arrival leads the App to read. */

import { anonymousTurning, type Conversation, type Removal, type Wording } from "../../core/model/facts.js";
import { isBoardLabel } from "../../core/rules/cards/lookups.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { unlessGone } from "../client/errors.js";
import type { IssueJson, User } from "../payloads.js";
import { conversationIn, type RepoScope } from "../scope.js";
import { listTurnings, turningOf } from "./events.js";
import { follow } from "./follow.js";
import { editOf, readIssue, removalOf, sightOf } from "./issues.js";

export async function onLabel(
  scope: RepoScope,
  where: Conversation,
  json: IssueJson,
  label: string | undefined,
  by: User,
): Promise<void> {
  if (!isBoardLabel(scope.context, scope.repo, label) || by?.type === "Bot") return;
  const saw = where.isPull ? undefined : sightOf(json);
  const told = await turningOf(scope, where, "label", { at: Date.parse(json.updated_at), by, saw });
  // The list first, since only its ids tell two labellings of one second apart.
  const listed = (await unlessGone(listTurnings(scope, where, true))) ?? [];
  await follow(scope, where, [...listed, told]);
}

/** `json` is as the closing or the reopening left it. */
export async function onTurning(
  scope: RepoScope,
  where: Conversation,
  json: Pick<IssueJson, "state" | "closed_at" | "updated_at">,
  by: User,
): Promise<void> {
  if (!holderOf(scope.context, where)) return;
  const kind = json.state === "open" ? "reopened" : "closed";
  const told = await turningOf(scope, where, kind, {
    at: Date.parse((kind === "closed" && json.closed_at) || json.updated_at),
    by,
  });
  const listed = where.isPull ? await listTurnings(scope, where, false) : [];
  await follow(scope, where, [...listed, told]);
}

export async function onIssueEdited(
  scope: RepoScope,
  told: IssueJson,
  by: User,
  from: Partial<Wording>,
): Promise<void> {
  const where = conversationIn(scope, told.number, false);
  if (!holderOf(scope.context, where)) return;
  // The issue may have been edited again since.
  const issue = await readIssue(scope, told.number);
  const isLast = issue?.title === told.title && issue.body === told.body;
  const edit = isLast ? { by, from, at: Date.parse(told.updated_at) } : undefined;
  await follow(scope, where, issue ? [await editOf(scope, issue, edit)] : []);
}

/** It counts with no card too, since the board may have the words of a question or a command. */
export const onIssueRemoved = (scope: RepoScope, number: number, kind: Removal["kind"]): Promise<void> =>
  follow(scope, conversationIn(scope, number, false), [removalOf(scope, number, kind)]);

/** For an issue from another repository, whose list of events may not say so yet. */
export function onIssueArrived(scope: RepoScope, { number, updated_at }: IssueJson): Promise<void> {
  const where = conversationIn(scope, number, false);
  return follow(scope, where, [anonymousTurning(where, "arrived", Date.parse(updated_at))]);
}
