/** Finds, in the end of what a failed program printed, the lines that say why. */

import { stripVTControlCharacters } from "node:util";
import { abridge } from "../../core/text/plain.js";

const LINES_SEARCHED = 15;
const MOST_LINES = 3;
const LONGEST_LINE = 400;

const NAMES_FAULT =
  /(?:Error|Exception)\b|\b(?:error|fatal|panic(?:ked)?|failed|cannot|can't|could not|unable to|not found|no such|denied|refused|invalid|ERR!)(?!\w)/i;

/** What runtimes print around a cause. */
const NOISE = [
  // Frames of a stack.
  /^\s+(?:at|from|File) |^\s+\d+: |^\s+\.{3} |^\t/,
  /^(?:Traceback \(|goroutine \d|stack backtrace:|Require stack:|- \/|Node\.js v\d|exit status \d|note: run with)/,
  /^(?:\(node:\d+\) |npm )?\w*warn|^\(Use `|^npm (?:notice|error A complete log)|^make(?:\[\d+\])?: \*\*\* \[/i,
  /^(?:npm error)?[^\p{L}\p{N}]*$/u,
];
/** A caret points at the line of source above it. */
const CARET = /^\s*[\^~]+$/;
const INNER_CAUSE = /^\s+\[cause\]: /;

const isFault = (line: string): boolean => NAMES_FAULT.test(line);
/** An indented line tends to be quoted source, or a detail of one above it. */
const isIndented = (line: string): boolean => /^\s/.test(line);

/** The end of a text, from the last few lines that are not indented. */
function lastLinesOf(text: string): string[] {
  const all = stripVTControlCharacters(text)
    .replaceAll("\0", "")
    .split(/[\r\n]+/)
    .map((line) => abridge(line.trimEnd(), LONGEST_LINE));
  const lines = all.filter((line, at) => !CARET.test(all[at + 1] ?? "") && !NOISE.some((noise) => noise.test(line)));
  const starts = lines.flatMap((line, at) => (isIndented(line) ? [] : at));
  return lines.slice(starts.at(-LINES_SEARCHED) ?? 0);
}

/** The start of the last stretch of lines that name a fault, with what caused that in turn. */
function faultIn(lines: string[]): string[] | null {
  const flush = lines.findLastIndex((line) => isFault(line) && !isIndented(line));
  const last = flush === -1 ? lines.findLastIndex(isFault) : flush;
  if (last === -1) return null;
  const first = lines.findLastIndex((line, at) => at < last && (!isFault(line) || isIndented(line))) + 1;
  const end = last + (lines[last]?.endsWith(":") ? 2 : 1);
  return [...lines.slice(first, end), ...lines.slice(end).filter((line) => INNER_CAUSE.test(line))].slice(
    0,
    MOST_LINES,
  );
}

/** The lines that name a fault, or else the last ones. Empty if nothing was printed. */
export function causeIn(stderr: string, stdout: string): string {
  const [errors, others] = [lastLinesOf(stderr), lastLinesOf(stdout)];
  const lines = faultIn(errors) ?? faultIn(others) ?? (errors.length > 0 ? errors : others).slice(-MOST_LINES);
  return lines.map((line) => line.trim()).join("\n");
}
