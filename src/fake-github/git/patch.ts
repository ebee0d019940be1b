import type { Side } from "../model.js";

/** One row of a patch, with its line number on each side that has it. */
type Row = { text: string; LEFT?: number; RIGHT?: number };

function hunks(patch: string): Row[][] {
  const result: Row[][] = [];
  let left = 0;
  let right = 0;
  for (const text of patch.split("\n")) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
    if (header) {
      left = Number(header[1]);
      right = Number(header[2]);
      result.push([{ text }]);
    } else if (text.startsWith("+")) result.at(-1)?.push({ text, RIGHT: right++ });
    else if (text.startsWith("-")) result.at(-1)?.push({ text, LEFT: left++ });
    else if (text.startsWith(" ")) result.at(-1)?.push({ text, LEFT: left++, RIGHT: right++ });
  }
  return result;
}

/** A comment's `diff_hunk`: its hunk, down to its last line. Null unless one hunk holds both lines. */
export function diffHunk(patch: string, side: Side, first: number, last: number): string | null {
  const hunk = hunks(patch).find((rows) => rows.some((row) => row[side] === first)) ?? [];
  const rows = hunk.slice(0, hunk.findIndex((row) => row[side] === last) + 1);
  return rows.map((row) => row.text).join("\n") || null;
}

/** Where a line stands after a patch, or null if the patch changed it. */
export function followLine(patch: string, line: number): number | null {
  let shift = 0;
  for (const row of hunks(patch).flat()) {
    if (row.LEFT === line) return row.RIGHT ?? null;
    if (row.LEFT !== undefined && row.LEFT > line) break;
    if (row.LEFT !== undefined && row.RIGHT !== undefined) shift = row.RIGHT - row.LEFT;
  }
  return line + shift;
}

export function countLines(patch: string, sign: "+" | "-"): number {
  return patch.split("\n").filter((line) => line.startsWith(sign)).length;
}
