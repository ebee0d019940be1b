/** Finds, in the end of what a failed program printed, the lines that say why. */

import { stripVTControlCharacters } from "node:util";
import { abridge } from "../core/text.js";

const LINES_SEARCHED = 15;
const MOST_LINES = 3;
const LONGEST_LINE = 400;

const NAMES_FAULT =
  /(?:Error|Exception)\b|\b(?:error|fatal|panic(?:ked)?|failed|cannot|can't|could not|unable to|not found|no such|denied|refused|invalid|ERR!)(?!\w)/i;

/** What runtimes print around a cause. */
const NOISE = [
  // Frames of a stack, and the fields of an error.
  /^\s+(?:at|from|File) |^\s+\d+: |^\s+\.{3} |^\t|^ {2,}(?:\w+: .*[,[{]|throw |raise )/,
  /^(?:Traceback \(|goroutine \d|stack backtrace:|Require stack:|- \/|Node\.js v\d|exit status \d|note: run with)/,
  /^(?:\(node:\d+\) |npm )?\w*warn|^\(Use `|^npm (?:notice|error A complete log)|^make(?:\[\d+\])?: \*\*\* \[/i,
  /^(?:npm error)?[^\p{L}\p{N}]*$/u,
];

const linesOf = (text: string): string[] =>
  stripVTControlCharacters(text)
    .replaceAll("\0", "")
    .split(/[\r\n]+/)
    .map((line) => abridge(line.trimEnd(), LONGEST_LINE))
    .filter((line) => !NOISE.some((pattern) => pattern.test(line)))
    .slice(-LINES_SEARCHED);

/** The start of the last stretch of lines that name a fault. A line that ends in a colon has its sequel. */
function faultIn(lines: string[]): string[] | null {
  const isFault = (line = ""): boolean => NAMES_FAULT.test(line);
  // What is indented tends to be quoted source, or the detail of a line above it.
  const flush = lines.findLastIndex((line) => isFault(line) && !/^\s/.test(line));
  const last = flush === -1 ? lines.findLastIndex((line) => isFault(line)) : flush;
  if (last === -1) return null;
  const first = lines.findLastIndex((line, at) => at < last && (!isFault(line) || /^\s/.test(line))) + 1;
  return lines.slice(first, last + (lines[last]?.endsWith(":") ? 2 : 1)).slice(0, MOST_LINES);
}

/** Where no line names a fault, it gives the last ones. Empty if nothing was printed. */
export function causeIn(stderr: string, stdout: string): string {
  const [errors, others] = [linesOf(stderr), linesOf(stdout)];
  const lines = faultIn(errors) ?? faultIn(others) ?? (errors.length > 0 ? errors : others).slice(-MOST_LINES);
  return lines.map((line) => line.trim()).join("\n");
}
