/** Lessons are a team's standing corrections. They are proposed in a pull request, and count once that is merged. */

import { type Context, enqueue } from "./context.js";
import { refusal } from "./errors.js";
import type { Card, Posting, Run } from "./model.js";
import { clip, oneLine, tidy } from "./text.js";
import { visibleText } from "./words/visible.js";

export const LESSONS_FILE = ".github/kanbounce/lessons.md";
const LONGEST_LESSON = 500;
const MOST_PER_RUN = 5;
const SOURCE = /\s*\(\[source\]\(\S+\)\)$/;

/** Its lines, less headings, list marks, links to sources and whatever its readers do not see. */
export function lessonsIn(file: string): string[] {
  const lines = visibleText(tidy(file))
    .split("\n")
    .map((line) => line.trim());
  return lines
    .filter((line) => line !== "" && !/^#{1,6}(?:\s|$)/.test(line))
    .map((line) => line.replace(/^(?:[-*+]|\d+[.)])\s+/, "").replace(SOURCE, ""));
}

/** The file with the lesson added. Null if it has it already. */
export function withLesson(file: string | null, text: string, url: string | null): string | null {
  const same = (lesson: string): string => lesson.toLowerCase().replace(/[.\s]+$/, "");
  if (lessonsIn(file ?? "").some((lesson) => same(lesson) === same(lessonsIn(`- ${text}`)[0] ?? ""))) return null;
  const end = file?.includes("\r\n") ? "\r\n" : "\n";
  const start = file?.trim() ? file.trimEnd() + end : "# Lessons\n\n";
  return `${start}- ${text}${url ? ` ([source](${url}))` : ""}${end}`;
}

/** With `answers`, the proposal is announced where it was asked for, as the answer to that post. */
export function proposeLesson(
  context: Context,
  repoId: number,
  written: string,
  from: Posting | null,
  answers?: string,
): void {
  const text = oneLine(visibleText(written));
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
    const lesson = clip(oneLine(visibleText(text)), LONGEST_LESSON);
    if (item && lesson && card.repoId !== null) proposeLesson(context, card.repoId, lesson, item.posting);
  }
}
