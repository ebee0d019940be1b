import { oneLine } from "../core/text.js";
import { printable } from "./terminal.js";

type Measure = (text: string) => number;

const GAP = "  ";
const NARROWEST_CUT = 10;

/** string-width takes about as long to load as Node takes to start, and ASCII has no need of it. */
async function measureFor(rows: string[][]): Promise<Measure> {
  const ascii = rows.every((row) => row.every((cell) => /^[ -~]*$/.test(cell)));
  return ascii ? (text) => text.length : (await import("string-width")).default;
}

function cut(cell: string, width: number, measure: Measure, segmenter: Intl.Segmenter): string {
  let kept = "";
  let used = 0;
  for (const { segment } of segmenter.segment(cell)) {
    used += measure(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Aligns the rows, and cuts the widest columns until they fit in `width`. */
export async function table(given: string[][], width: number): Promise<string> {
  const rows = given.map((row) => row.map((cell) => oneLine(printable(cell))));
  const measure = await measureFor(rows);
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.min(width, Math.max(most, measure(row[column] ?? ""))), 0),
  );
  let excess = widths.reduce((sum, each) => sum + each + GAP.length, -GAP.length) - width;
  for (; excess > 0 && Math.max(...widths) > NARROWEST_CUT; excess--) {
    const widest = Math.max(...widths);
    widths[widths.indexOf(widest)] = widest - 1;
  }
  let segmenter: Intl.Segmenter | undefined;
  function fit(cell: string, column: number): string {
    const room = widths[column] ?? 0;
    let shown = cell;
    if (measure(cell) > room) {
      segmenter ??= new Intl.Segmenter();
      shown = cut(cell, room, measure, segmenter);
    }
    return column === widths.length - 1 ? shown : shown + " ".repeat(room - measure(shown));
  }
  return rows.map((row) => row.map(fit).join(GAP).trimEnd()).join("\n");
}

/** A table under headings, without the columns that are empty in every row. */
export function filledTable(headings: string[], rows: (string | null)[][], width: number): Promise<string> {
  const used = headings.map((_, column) => rows.some((row) => row[column]));
  const cells = [headings, ...rows].map((row) => row.filter((_, column) => used[column]).map((cell) => cell ?? "-"));
  return table(cells, width);
}
