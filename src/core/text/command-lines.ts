/** Which lines of a comment could be commands. */

import { blocksOf } from "./markdown.js";
import { tidyMarkdown } from "./plain.js";

/** The pattern's groups are `kanban` or a near miss, and the word after that. */
export const COMMAND_LINE = /^\s*\/(kan[a-z]{0,7}|k[a-z]{4,5})(?::?\s+|$)(\S*)/i;

/** The numbers of the lines that start outside code, quotes and HTML. */
export function plainLines(text: string, lines: string[]): Set<number> {
  const plain = new Set<number>();
  for (const { kind, start, end } of blocksOf(text)) {
    if (kind !== "paragraph" && kind !== "list") continue;
    const runs = lines.slice(start, end).map((line) => line.match(/`+/g) ?? []);
    const lastLineWith = new Map(runs.flatMap((found, at) => found.map((run) => [run, at] as const)));
    let open: string | null = null;
    runs.forEach((found, at) => {
      if (open === null || (lastLineWith.get(open) ?? -1) < at) {
        open = null;
        // Markdown joins a line that is not indented to the list above it. Whoever typed it did not mean that.
        if (kind === "paragraph" || lines[start + at]?.startsWith("/")) plain.add(start + at);
      }
      for (const run of found) open = open === null ? run : open === run ? null : open;
    });
  }
  return plain;
}

export function hasCommandLine(comment: string): boolean {
  const text = tidyMarkdown(comment);
  if (!/\/kanban/i.test(text)) return false;
  const lines = text.split("\n");
  return [...plainLines(text, lines)].some((at) => COMMAND_LINE.exec(lines[at] ?? "")?.[1]?.toLowerCase() === "kanban");
}
