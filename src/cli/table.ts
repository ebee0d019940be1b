import stringWidth from "string-width";
import { oneLine } from "../core/text/plain.js";
import { printable } from "./terminal.js";

const GAP = "  ";
const NARROWEST_CUT = 10;

function cut(cell: string, width: number): string {
  let kept = "";
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(cell)) {
    used += stringWidth(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Aligns the rows, and cuts the widest columns until they fit in `width`. */
export function table(given: string[][], width: number): string {
  const rows = given.map((row) => row.map((cell) => oneLine(printable(cell))));
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.min(width, Math.max(most, stringWidth(row[column] ?? ""))), 0),
  );
  let excess = widths.reduce((sum, each) => sum + each + GAP.length, -GAP.length) - width;
  for (; excess > 0 && Math.max(...widths) > NARROWEST_CUT; excess--) {
    const widest = Math.max(...widths);
    widths[widths.indexOf(widest)] = widest - 1;
  }
  function fit(cell: string, column: number): string {
    const room = widths[column] ?? 0;
    const shown = stringWidth(cell) > room ? cut(cell, room) : cell;
    return column === widths.length - 1 ? shown : shown + " ".repeat(room - stringWidth(shown));
  }
  return rows.map((row) => row.map(fit).join(GAP).trimEnd()).join("\n");
}

/** A table under headings, without the columns that are empty in every row. */
export function filledTable(headings: string[], rows: (string | null)[][], width: number): string {
  const used = headings.map((_, column) => rows.some((row) => row[column]));
  const cells = [headings, ...rows].map((row) => row.filter((_, column) => used[column]).map((cell) => cell ?? "-"));
  return table(cells, width);
}
