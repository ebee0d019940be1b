/** Proposed lessons gather in one open pull request for each repository. Any step may be repeated after a crash. */

import type { Lesson, Refresh } from "../../core/model/outbox.js";
import { sayIn } from "../../core/rules/cards/messages.js";
import { LESSONS_FILE, noteProposal } from "../../core/rules/repos/lessons.js";
import { type Entry, findLesson, withLesson } from "../../core/text/lessons-file.js";
import { mergeLessons, withoutSource } from "../../core/text/lessons-merge.js";
import { code } from "../../core/text/markdown.js";
import { NotYet, retried, unlessGone } from "../client/errors.js";
import { branchIn } from "../origin/branch.js";
import type { PullJson } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";
import { marked } from "./markers.js";
import { safe } from "./wording.js";
import type { Attempt } from "./writes.js";

const BRANCH = "kanbounce-lessons-";
const TITLE = "Add lessons from review";
const BODY = `Once this is merged, each line of ${code(LESSONS_FILE)} reaches every author and reviewer. Each links to the comment that it comes from. Edit or delete any of them first, or close this to drop them all.`;

export const isLessonsPull = (scope: RepoScope, { user, head }: PullJson): boolean =>
  isApp(scope, user) && head.ref.startsWith(BRANCH);

/** A heading such as "Never" can turn the same words around. */
const underHeading = (known: Entry | undefined): string =>
  known && known.lesson !== known.own
    ? ` With its heading it reads ${safe(code(known.lesson))}. If you mean something else, edit ${code(LESSONS_FILE)}.`
    : "";

/** Returns what to tell whoever asked. */
async function propose(scope: RepoScope, { text, url }: Lesson, key: string): Promise<string> {
  const { api, root, repo } = scope;
  const open = (await api.list<PullJson>(`${root}/pulls`)).find((pull) => isLessonsPull(scope, pull));
  // Each pull request has a new branch, so that what was rejected does not come back.
  const branch = branchIn(scope, repo, open?.head.ref ?? BRANCH + key, repo.defaultBranch, null);
  let known: Entry | undefined;
  const edit = {
    path: LESSONS_FILE,
    message: "Add a lesson",
    merge: mergeLessons,
    change(file: string | null): string | null {
      known = findLesson(file, text);
      return withLesson(file, text, url);
    },
  };
  const push = await retried(scope.pusher.editFile(branch, edit));
  if (push === null) return `That is a lesson already.${underHeading(known)}`;
  if (push.kind === "conflict") throw new NotYet("Someone is editing the proposed lessons.");
  if (push.kind !== "pushed") throw new Error(`The lesson could not be pushed: ${push.reason}`);
  const fields = { title: TITLE, body: marked(BODY, key), head: branch.name, base: repo.defaultBranch };
  const pull = await (open
    ? api.get<PullJson>(`${root}/pulls/${open.number}`)
    : api.send<PullJson>("POST", `${root}/pulls`, fields));
  if (pull.state !== "open") throw new NotYet("The proposed lessons were merged or closed meanwhile.");
  scope.context.store.repoReads.put({ repoId: repo.id, lessonsPull: pull.number });
  if (open && known) return `That is a lesson already, or is proposed in #${pull.number}.${underHeading(known)}`;
  return `The lesson is proposed in #${pull.number}, and counts once that is merged.`;
}

export function noticeProposal(scope: RepoScope, pull: PullJson): void {
  if (pull.state === "open" && isLessonsPull(scope, pull))
    scope.context.store.transaction(() => noteProposal(scope.context, scope.repo.id, pull.number));
}

/** Keeps the proposed lessons mergeable, whatever people do to the file meanwhile. */
export async function refreshLessons(scope: RepoScope, { without }: Refresh): Promise<void> {
  const { context, api, root, repo } = scope;
  const { repoReads } = context.store;
  if (!repoReads.get(repo.id)?.lessonsPull) return;
  const open = (await api.list<PullJson>(`${root}/pulls`)).filter((pull) => isLessonsPull(scope, pull));
  const change = (file: string | null): string | null => (without ? withoutSource(file, without) : null);
  const edit = { path: LESSONS_FILE, message: "Drop the lesson of a deleted comment", merge: mergeLessons, change };
  for (const { head, base } of open) {
    const push = await retried(scope.pusher.editFile(branchIn(scope, repo, head.ref, base.ref, null), edit));
    if (push?.kind === "conflict") throw new NotYet("Someone is editing the proposed lessons.");
    if (push && push.kind !== "pushed")
      throw new Error(`The proposed lessons could not be brought up to date: ${push.reason}`);
  }
  if (open.length > 0) return;
  // The list may lag behind a new proposal.
  const last = await unlessGone(api.get<PullJson>(`${root}/pulls/${repoReads.get(repo.id)?.lessonsPull}`));
  if (last?.state === "open") throw new NotYet("GitHub does not list the proposed lessons yet.");
  repoReads.put({ repoId: repo.id, lessonsPull: null });
}

export function tellOfLesson(
  { context }: Pick<RepoScope, "context">,
  { tell, repoId }: Lesson & { repoId: number },
  text: string,
  key?: string,
): void {
  if (!tell) return;
  const { number, answers } = tell;
  sayIn(context, { repoId, number }, { kind: "comment", number, body: safe(text), answers: [answers] }, key);
}

export async function postLesson(
  scope: RepoScope,
  lesson: Lesson & { repoId: number },
  { key }: Attempt,
): Promise<void> {
  tellOfLesson(scope, lesson, await propose(scope, lesson, key), `lesson:${key}`);
}
