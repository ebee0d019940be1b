/** Joins two edits of the lessons. Git goes by lines, and can put one side's lesson under the other side's heading. */

import { asLesson, type Entry, entriesIn, gistOf, lessonsIn, withLesson } from "./lessons-file.js";

const gistsIn = (file: string): string[] => lessonsIn(file).map(gistOf);

/** The entries of `one` that `other` lacks. */
function onlyIn(one: string, other: string): Entry[] {
  const known = new Set(gistsIn(other));
  return entriesIn(one).filter(({ lesson }) => !known.has(gistOf(lesson)));
}

/** The same words may stand under another heading too, and stay there. */
function without(file: string, { lesson, start, lines: length }: Entry): string {
  const lines = file.split("\n");
  const tries = lines.flatMap((line, at) => (asLesson(line) === start ? lines.toSpliced(at, length).join("\n") : []));
  return tries.find((each) => !gistsIn(each).includes(gistOf(lesson))) ?? file;
}

/** `file`, with the lessons that came and went between `from` and `to`. */
function withChanges(file: string, from: string, to: string): string {
  const pruned = onlyIn(from, to).reduce(without, file);
  return onlyIn(to, from).reduce((each, { lesson, url }) => withLesson(each, lesson, url) ?? each, pruned);
}

/** `joined` is git's own merge, if that had no conflict. It serves if it has the right lessons. */
export function mergeLessons(texts: Record<"fork" | "branch" | "base" | "joined", string | null>): string {
  const [fork, branch, base] = [texts.fork ?? "", texts.branch ?? "", texts.base ?? ""];
  const hasHeadings = (file: string): boolean => onlyIn(file, fork).some(({ lesson, own }) => lesson !== own);
  // Only the file that is kept keeps its form.
  const merged =
    hasHeadings(branch) && !hasHeadings(base) ? withChanges(branch, fork, base) : withChanges(base, fork, branch);
  const isRight = (file: string): boolean => gistsIn(file).sort().join("\n") === gistsIn(merged).sort().join("\n");
  return texts.joined !== null && isRight(texts.joined) ? texts.joined : merged;
}

/** The file less the lessons that come from that comment. Null if it has none. */
export function withoutSource(file: string | null, url: string): string | null {
  const entries = entriesIn(file ?? "").filter((entry) => entry.url === url);
  return file && entries.length > 0 ? entries.reduce(without, file) : null;
}
