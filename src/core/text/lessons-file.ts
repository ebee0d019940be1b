/** The file of lessons, as people and their formatters write it. */

import { blocksOf } from "./markdown.js";
import { oneLine, tidy } from "./plain.js";
import { visibleText } from "./visible.js";

const FRONT_MATTER = /^---\n(?:\w+:.*\n(?:[ \t].*\n)*)+---(?:\n|$)/;
const MARKS = /^(?:(?:[-*+•]|\d{1,9}[.)])(?: |$)){0,5}(?:\[[ xX]\] )?/;
const ITEM = /^( {0,3})(?:[-*+]|\d{1,9}[.)])(?:\s|$)/;
const SOURCE = / ?\(\[source\]\((\S{1,2000})\)\)/g;

interface Part {
  kind: ReturnType<typeof blocksOf>[number]["kind"];
  lines: string[];
  end: number;
  /** The headings that it stands under, less the file's title. */
  section: string[];
}

function partsOf(text: string): Part[] {
  const lines = text.split("\n");
  const skipped = (FRONT_MATTER.exec(text)?.[0].match(/\n/g) ?? []).length;
  const blocks = blocksOf(text).filter(({ start }) => start >= skipped);
  const [first, ...others] = blocks.filter(({ depth }) => depth !== undefined);
  const isTitle =
    blocks.find(({ kind }) => kind !== "html") === first &&
    first?.depth === 1 &&
    others.every(({ depth }) => depth !== 1);
  let headings: string[] = [];
  return blocks.map((block) => {
    const own = lines.slice(block.start, block.end);
    if (block.depth === undefined) return { ...block, lines: own, section: headings.filter(Boolean) };
    headings = headings.slice(0, block.depth);
    const words = oneLine(own.length > 1 ? own.slice(0, -1).join(" ") : (own[0] ?? "")).replace(/^#+ ?| #+$|:$/g, "");
    if (block !== first || !isTitle) headings[block.depth] = words;
    return { ...block, lines: [], section: headings.filter(Boolean) };
  });
}

/** The lines of each lesson. An item of a list is one, however it is wrapped, and so is a line outside lists. */
function entriesOf({ kind, lines }: Part): string[][] {
  const indent = ITEM.exec(lines[0] ?? "")?.[1]?.length ?? 0;
  const isStart = (line: string): boolean =>
    kind !== "list" || (ITEM.exec(line)?.[1]?.length ?? Infinity) <= indent + 1;
  const entries: string[][] = [];
  for (const line of lines) {
    if (isStart(line) || entries.length === 0) entries.push([]);
    entries.at(-1)?.push(line);
  }
  return entries;
}

/** One line, less list marks and links to sources. Empty if it has no word. */
export function asLesson(entry: string): string {
  const lesson = oneLine(entry).replace(MARKS, "").replace(SOURCE, "");
  return /[\p{L}\p{N}]/u.test(lesson) ? lesson : "";
}

export interface Entry {
  /** With its headings, and without. */
  lesson: string;
  own: string;
  lines: number;
  /** The text of its first line. */
  start: string;
  url: string | null;
}

export function entriesIn(file: string): Entry[] {
  return partsOf(visibleText(tidy(file))).flatMap((part) =>
    entriesOf(part).flatMap((lines) => {
      const text = lines.join(" ");
      const [own, url = null] = [asLesson(text), [...text.matchAll(SOURCE)].at(-1)?.[1]];
      return own
        ? { lesson: [...part.section, own].join(": "), own, lines: lines.length, start: asLesson(lines[0] ?? ""), url }
        : [];
    }),
  );
}

/** Less whatever its readers do not see. A heading goes before its lessons, since "Never" changes what they mean. */
export const lessonsIn = (file: string): string[] => entriesIn(file).map(({ lesson }) => lesson);

/** Oldest first, by when each line of the file was written. Those of one time keep the file's order. */
export function lessonsByAge(file: string, lines: { text: string; at: number }[]): string[] {
  const times = new Map(lines.map(({ text, at }) => [asLesson(text), at]));
  const timeOf = ({ start }: Entry): number => times.get(start) ?? 0;
  return entriesIn(file)
    .toSorted((a, b) => timeOf(a) - timeOf(b))
    .map(({ lesson }) => lesson);
}

/** Letter case and a full stop make no other lesson. */
export const gistOf = (lesson: string): string => lesson.toLowerCase().replace(/[. ]{1,9}$/, "");

export const findLesson = (file: string | null, text: string): Entry | undefined =>
  entriesIn(file ?? "").find(({ lesson, own }) => [lesson, own].map(gistOf).includes(gistOf(text)));

/** The file with the lesson added above any section, whose heading it knows nothing of. Null if it has it already. */
export function withLesson(file: string | null, text: string, url: string | null): string | null {
  if (findLesson(file, text)) return null;
  const old = tidy(file ?? "") || "# Lessons";
  const lines = old.split("\n");
  // A comment or a fence that is left open would swallow it.
  const last = partsOf(old).findLast(({ kind, section }) => section.length === 0 && kind !== "html" && kind !== "code");
  const frontMatter = FRONT_MATTER.exec(old)?.[0].trimEnd().split("\n") ?? [];
  const at = last?.end ?? frontMatter.length;
  const before = lines.slice(0, at).join("\n").trimEnd();
  const after = lines.slice(at).join("\n").replace(/^\n+/, "");
  const item = `- ${text}${url ? ` ([source](${url}))` : ""}\n`;
  const changed = (before && before + (last?.kind === "list" ? "\n" : "\n\n")) + item + (after && `\n${after}\n`);
  return file?.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed;
}
