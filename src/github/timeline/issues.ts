/** An issue as it stands: its words, who has edited them, and whether it is still there. */

import { taskOf } from "../../core/intake/opening.js";
import type { Editor, Query } from "../../core/intake/queries.js";
import { storeFacts } from "../../core/intake/store-facts.js";
import { type Edit, editKey, type Removal, removalKey, type Sight, type Wording } from "../../core/model/facts.js";
import { wholeSecond } from "../../core/model/timeline.js";
import { nowOnGitHub } from "../../core/rules/timeline/moments.js";
import { liveCardOf } from "../../core/rules/timeline/tenures.js";
import { withoutTicks } from "../../core/text/ticks.js";
import { messageOf } from "../../core/tools/errors.js";
import { NotYet, statusOf, Transferred, unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { IssueJson, User } from "../payloads.js";
import { isWriter, standingOf } from "../reading/access.js";
import { askAbout, conversationIn, noteOpener, type RepoScope } from "../scope.js";
import { mayLag } from "../writing/repeats.js";
import { askForEditor } from "./editors.js";
import { listEvents } from "./events.js";

/** GitHub can answer 404 for what it has only just announced. */
const YOUNGEST_REMOVAL_MS = 2 * 60_000;

const MOST_EDITS = 100;
const EDITS = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) {
    userContentEdits(first: ${MOST_EDITS}) { nodes { editedAt editor { login type: __typename } } }
  } }
}`;
const LAST_EDIT = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { lastEditedAt } }
}`;

type Edits = { issue?: { userContentEdits?: { nodes: { editedAt: string; editor: User }[] } } };

type Shown = Pick<IssueJson, "title" | "body" | "updated_at"> & { state?: string | null };

export const sightOf = ({ title, body, state, updated_at }: Shown): Sight => ({
  title,
  body: body ?? "",
  closed: state === "closed",
  changedAt: Date.parse(updated_at),
});

export function removalOf(scope: RepoScope, number: number, kind: Removal["kind"]): Removal {
  const { at } = nowOnGitHub(scope.context);
  const unknown = { actor: null, standing: null, version: "" };
  return { ...conversationIn(scope, number, false), ...unknown, key: removalKey({ number }), kind, at, changedAt: at };
}

/** How the error says that the issue is gone, if it does. One that went where the App cannot follow is just not found. */
async function removalBy(scope: RepoScope, number: number, error: unknown): Promise<Removal["kind"] | null> {
  if (error instanceof Transferred) return "transferred";
  // A repository that has turned its issues off answers 410 too, and only a deletion erases.
  if (statusOf(error) === 410) return /\bdeleted\b/i.test(messageOf(error)) ? "deleted" : "hidden";
  const card = liveCardOf(scope.context, conversationIn(scope, number, false));
  const isOld = card && scope.context.clock.now() - card.createdAt > YOUNGEST_REMOVAL_MS;
  return isOld && (await unlessGone(scope.api.get(scope.root))) ? "transferred" : null;
}

/** Null if it is gone, and that is then on the timeline. */
export async function readIssue(scope: RepoScope, number: number): Promise<IssueJson | null> {
  try {
    const issue = await scope.api.get<IssueJson>(`${scope.root}/issues/${number}`);
    noteOpener(scope, issue);
    return issue;
  } catch (error) {
    if (statusOf(error) !== 404 && statusOf(error) !== 410) throw error;
    const kind = await removalBy(scope, number, error);
    if (kind) storeFacts(scope.context, [removalOf(scope, number, kind)]);
    return null;
  }
}

/** `told` is what a webhook says of the edit that led to these very words. */
export async function editOf(
  scope: RepoScope,
  issue: IssueJson,
  told?: { by: User; from: Partial<Wording>; at: number },
): Promise<Edit> {
  const { number } = issue;
  const sight = sightOf(issue);
  const words = taskOf({ ...sight, number });
  return {
    ...conversationIn(scope, number, false),
    ...words,
    key: editKey(issue),
    kind: "edit",
    actor: told?.by?.login ?? null,
    standing: told ? await standingOf(scope, told.by) : null,
    // A comment moves the issue's own time.
    at: told?.at ?? sight.changedAt,
    changedAt: sight.changedAt,
    version: digest({ ...words, body: withoutTicks(words.body) }),
    ...(told && { before: taskOf({ ...sight, ...told.from, number }) }),
  };
}

/** Zero if there was none, and null if GitHub cannot say. */
export async function lastEditOfBody(scope: RepoScope, number: number): Promise<number | null> {
  const answer = await askAbout<{ issue: { lastEditedAt: string | null } }>(scope, LAST_EDIT, number);
  return answer && (Date.parse(answer.issue?.lastEditedAt ?? "") || 0);
}

/** Where GitHub gives no history, whoever wrote the issue may have edited it before its last editor did. */
async function editsOfBody(scope: RepoScope, { number, changedAt: at }: Edit): Promise<{ at: number; by: User }[]> {
  const nodes = (await askAbout<Edits>(scope, EDITS, number))?.issue?.userContentEdits?.nodes;
  if (nodes && nodes.length < MOST_EDITS) {
    const edits = nodes.map(({ editedAt, editor }) => ({ at: Date.parse(editedAt), by: editor }));
    const last = mayLag(scope, at) ? await lastEditOfBody(scope, number) : null;
    if (last && edits.every((edit) => edit.at < last))
      throw new NotYet("GitHub does not list the issue's last edit yet.");
    return edits;
  }
  const { node_id, user } = await scope.api.get<IssueJson>(`${scope.root}/issues/${number}`);
  const node = await askForEditor(scope, node_id);
  return (!node ? [null] : node.editor ? [user, node.editor] : []).map((by) => ({ at, by }));
}

async function renamings(scope: RepoScope, number: number): Promise<{ at: number; by: User }[]> {
  const events = (await listEvents(scope, number)).filter(({ event }) => event === "renamed");
  return events.map(({ created_at, actor }) => ({ at: Date.parse(created_at), by: actor }));
}

/** Oldest first. */
export async function readEditors(scope: RepoScope, query: Query & { about: "editors" }): Promise<Editor[]> {
  const { fact, since } = query;
  const ofTitle = (query.title ? await renamings(scope, fact.number) : []).filter(({ at }) => at >= since);
  if (query.title && ofTitle.length === 0 && mayLag(scope, fact.changedAt))
    throw new NotYet("GitHub does not list the change of the title yet.");
  const edits = [...ofTitle, ...(query.body ? await editsOfBody(scope, fact) : [])].filter(({ at }) => at >= since);
  const editors: Editor[] = [];
  for (const { at, by } of edits.toSorted((a, b) => a.at - b.at))
    editors.push({ at, login: by?.login ?? null, isWriter: await isWriter(scope, by) });
  return editors;
}

/** When a stranger's issue was last edited, if that may be since `since`. A comment moves `updated_at` too. */
export async function lastEditSince(scope: RepoScope, issue: IssueJson, since: number): Promise<number | null> {
  const changedAt = Date.parse(issue.updated_at);
  if (changedAt < wholeSecond(since)) return null;
  const editedAt = await lastEditOfBody(scope, issue.number);
  if (editedAt === null) return changedAt;
  const times = (await renamings(scope, issue.number)).map(({ at }) => at);
  return Math.max(editedAt, ...times);
}
