/** A unified diff, as the rows that are drawn. */
import { parsePatch, type StructuredPatchHunk } from "diff";
import { reveal } from "../../core/text/invisible.js";
import { clip } from "../../core/text/plain.js";

export interface Row {
  /** A note is about the lines, as that the last has no line end. */
  kind: "added" | "deleted" | "context" | "note";
  text: string;
  /** Its number in the old and the new version, where it has one. */
  before?: number;
  after?: number;
}

export interface Hunk {
  /** Empty if the lines have no numbers. */
  header: string;
  rows: Row[];
}

interface PatchedFile {
  path: string;
  hunks: Hunk[];
}

const KINDS: Record<string, Row["kind"]> = { "+": "added", "-": "deleted", " ": "context", "": "context" };

function rowOf(line: string): Row {
  const kind = KINDS[line.charAt(0)];
  return kind ? { kind, text: line.slice(1) } : { kind: "note", text: line.replace(/^\\ /, "") };
}

function hunkOf({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): Hunk {
  let [before, after] = [oldStart, newStart];
  const rows = lines.map(rowOf);
  for (const row of rows) {
    if (row.kind === "deleted" || row.kind === "context") row.before = before++;
    if (row.kind === "added" || row.kind === "context") row.after = after++;
  }
  // The library counts an empty side from the line after, and git from the line before.
  const side = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
  return { header: `@@ -${side(oldStart, oldLines)} +${side(newStart, newLines)} @@`, rows };
}

/** Agents write diffs with wrong counts, or none. Those still get their colours. */
function loosely(patch: string): PatchedFile {
  const [names = "", path = ""] = /^--- .*\n\+\+\+ (?:b\/)?([^\t\n]*).*\n/.exec(patch) ?? [];
  return { path, hunks: [{ header: "", rows: patch.slice(names.length).replace(/\n$/, "").split("\n").map(rowOf) }] };
}

export function filesOf(patch: string): PatchedFile[] {
  try {
    const files = parsePatch(patch);
    if (!files.some(({ hunks, isGit }) => isGit || hunks.length > 0)) return [loosely(patch)];
    if (files.some(({ hunks }) => hunks.some(({ oldStart }) => Number.isNaN(oldStart)))) return [loosely(patch)];
    return files.map(({ oldFileName, newFileName, hunks }) => ({
      path: ((newFileName === "/dev/null" ? oldFileName : newFileName) ?? "").replace(/^[ab]\//, ""),
      hunks: hunks.map(hunkOf),
    }));
  } catch {
    return [loosely(patch)];
  }
}

const SIGNS = { added: "+", deleted: "-", context: " ", note: "\\ " };
const QUOTED = { rows: 4, characters: 500 };

export const quoteOf = ({ text }: Row): string => clip(reveal(text.trimEnd()), QUOTED.characters);

/** The lines that end with `row`, as GitHub quotes them with a comment. */
export function hunkUpTo({ rows }: Hunk, row: Row): string {
  const quoted = rows.slice(0, rows.indexOf(row) + 1).slice(-QUOTED.rows);
  return ["@@", ...quoted.map((each) => SIGNS[each.kind] + quoteOf(each))].join("\n");
}
