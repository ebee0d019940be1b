/** Finds out who has edited a card's issue since its words were stored. */

import { apply } from "../../core/door/apply.js";
import { issueKey, liveCardOf, taskOf } from "../../core/intake/opening.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import { isSameTask } from "../../core/rules/feedback/task-edits.js";
import { digest } from "../digest.js";
import type { IssueJson, User } from "../payloads.js";
import { askAbout, type RepoScope } from "../scope.js";
import { explainOnIssue } from "../writing/command-answers.js";
import { isWriter } from "./access.js";
import { askForEditor } from "./editors.js";
import { listEvents } from "./issue-events.js";

const MOST_EDITS = 100;
const EDITS = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) {
    userContentEdits(first: ${MOST_EDITS}) { nodes { editedAt editor { login type: __typename } } }
  } }
}`;

type Edits = { issue?: { userContentEdits?: { nodes: { editedAt: string; editor: User }[] } } };

/** What a webhook says: who changed which words. */
export interface KnownEdit {
  by: User;
  from: { title?: string; body?: string };
}

const wordsOf = ({ number, title, body }: IssueJson): ReturnType<typeof taskOf> =>
  taskOf({ number, title, body: body ?? "" });
const REFUSED = "refused ";

/** Where GitHub gives no history, whoever wrote the issue may have edited it before its last editor did. */
async function byLastEditor(scope: RepoScope, { node_id, user }: IssueJson): Promise<User[]> {
  const node = await askForEditor(scope, node_id);
  return !node ? [null] : node.editor ? [user, node.editor] : [];
}

/** Oldest first. An editor whom GitHub cannot name is null. */
async function editorsSince(scope: RepoScope, card: Card, issue: IssueJson): Promise<User[]> {
  const since = Math.floor((card.taskAt ?? card.createdAt) / 1000) * 1000;
  const { title, body } = wordsOf(issue);
  const edits: { at: string; by: User }[] = [];
  if (!isSameTask(card, { title: card.title, body })) {
    const nodes = (await askAbout<Edits>(scope, EDITS, issue.number))?.issue?.userContentEdits?.nodes;
    if (!nodes || nodes.length === MOST_EDITS) return byLastEditor(scope, issue);
    edits.push(...nodes.map(({ editedAt, editor }) => ({ at: editedAt, by: editor })));
  }
  if (title !== card.title) {
    const events = await listEvents(scope, issue.number);
    edits.push(
      ...events
        .filter(({ event }) => event === "renamed")
        .map(({ created_at, actor }) => ({ at: created_at, by: actor })),
    );
  }
  const later = edits.filter(({ at }) => Date.parse(at) >= since).sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return later.map(({ by }) => by);
}

/** `issue` is as it is now. */
export async function readIssueEdit(scope: RepoScope, issue: IssueJson, known?: KnownEdit): Promise<void> {
  const { context, repo } = scope;
  const card = liveCardOf(context, repo.id, issue.number);
  const words = wordsOf(issue);
  const version = digest(words);
  const seen = context.store.posts.get(repo.id, issueKey(issue))?.version;
  if (!card || card.claim === "lost" || isSameTask(card, words) || (!known && seen?.endsWith(version))) return;
  const isOnlyEdit = known && isSameTask(card, wordsOf({ ...issue, ...known.from }));
  const editors = isOnlyEdit ? [known.by] : await editorsSince(scope, card, issue);
  const writers: string[] = [];
  for (const user of editors) if (user && (await isWriter(scope, user))) writers.push(user.login);
  const by = writers.at(-1);
  const isRefused = writers.length < editors.length && (by !== undefined || editors.includes(null));
  context.store.transaction(() => {
    context.store.posts.put({ repoId: repo.id, key: issueKey(issue), version: (isRefused ? REFUSED : "") + version });
    if (isRefused && !seen?.startsWith(REFUSED)) {
      const text =
        "The issue was edited, but someone without write access may have edited it too, so the agent keeps the old words. Read it, then take the label off and put it on again.";
      explainOnIssue(scope, issue.number, text);
    } else if (by && !isRefused) {
      apply(context, GITHUB, card.id, {
        name: "task_edited",
        ...words,
        by,
        at: Date.parse(issue.updated_at),
        byStranger: false,
      });
    }
  });
}

/** Whether the issue has words that its card lacks, and that a new label would bring in. */
export const awaitsLabel = (scope: RepoScope, issue: IssueJson): boolean => {
  const card = liveCardOf(scope.context, scope.repo.id, issue.number);
  return (
    card !== undefined &&
    // A late webhook has the words of its own time.
    Date.parse(issue.updated_at) >= (card.taskAt ?? 0) &&
    !isSameTask(card, wordsOf(issue)) &&
    scope.context.store.posts.get(scope.repo.id, issueKey(issue)) !== undefined
  );
};

/** A writer has put the label on again, and so stands behind these words. */
export function takeRelabelled({ context, repo }: RepoScope, issue: IssueJson, by: string): void {
  const card = liveCardOf(context, repo.id, issue.number);
  if (!card) return;
  context.store.posts.remove(repo.id, issueKey(issue));
  apply(context, GITHUB, card.id, {
    name: "task_edited",
    ...wordsOf(issue),
    by,
    at: Date.parse(issue.updated_at),
    byStranger: true,
  });
}
