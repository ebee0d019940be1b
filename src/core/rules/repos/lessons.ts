/** Lessons are a team's standing corrections. They are proposed in a pull request, and count once that is merged. */

import type { Card } from "../../model/card.js";
import type { Posting } from "../../model/feedback.js";
import type { Run } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { asLesson } from "../../text/lessons-file.js";
import { clip } from "../../text/plain.js";
import { visibleText } from "../../text/visible.js";
import { refusal } from "../../tools/errors.js";
import { enqueue } from "../cards/messages.js";

export const LESSONS_FILE = ".github/kanbounce/lessons.md";
const LONGEST_LESSON = 500;
const MOST_PER_RUN = 5;

/** With `answers`, the proposal is announced where it was asked for, as the answer to that post. */
export function proposeLesson(
  context: Context,
  repoId: number,
  written: string,
  from: Posting | null,
  answers?: string,
): void {
  const text = asLesson(visibleText(written));
  if (text === "") throw refusal("The lesson is blank.");
  if (text.length > LONGEST_LESSON) throw refusal(`A lesson has at most ${LONGEST_LESSON} characters.`);
  const tell = from && answers ? { number: from.number, answers } : undefined;
  enqueue(context, `${repoId}:lessons`, { kind: "lesson", repoId, text, url: from?.url ?? null, tell });
}

/** Only from what a person said to this run. */
export function proposeAuthorsLessons(context: Context, card: Card, run: Run): void {
  const items = context.store.feedback.inState(card.id, "delivered").filter(({ source }) => source === "person");
  for (const { feedback, text } of run.result?.lessons?.slice(0, MOST_PER_RUN) ?? []) {
    const item = items.find(({ id }) => id === feedback);
    const lesson = clip(asLesson(visibleText(text)), LONGEST_LESSON);
    if (item && lesson && card.repoId !== null) proposeLesson(context, card.repoId, lesson, item.posting);
  }
}

/** The default branch has moved, and may have other lessons now than those that the open proposal started from. */
export function askToRefreshLessons(context: Context, repoId: number): void {
  if (context.store.repoReads.get(repoId)?.lessonsPull)
    enqueue(
      context,
      `${repoId}:lessons`,
      { kind: "refresh_lessons", repoId },
      { key: `lessons:${repoId}`, merges: true },
    );
}

/** It takes its turn behind a lesson that has yet to be proposed. */
export function withdrawLessons(context: Context, repoId: number, { url }: Posting): void {
  enqueue(context, `${repoId}:lessons`, { kind: "refresh_lessons", repoId, without: url });
}

/** The App's proposal is open, though the board may not have known, as after a restore or a reopening. */
export function noteProposal(context: Context, repoId: number, number: number): void {
  if (context.store.repoReads.get(repoId)?.lessonsPull === number) return;
  context.store.repoReads.put({ repoId, lessonsPull: number });
  askToRefreshLessons(context, repoId);
}
