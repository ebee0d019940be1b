import { invalid } from "../tools/errors.js";
import { LIMITS } from "../tools/limits.js";

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Text as an editor on any system would have saved it: LF line ends, no BOM, no blank edges. */
export const tidy = (text: string): string => text.replace(/\r\n?/g, "\n").trim();

/** Like `tidy`, but a first line that is indented as code stays code. */
export function tidyMarkdown(text: string): string {
  const margin = text.slice(0, text.length - text.trimStart().length);
  const indent = margin.split(/[\r\n\uFEFF]/).at(-1) ?? "";
  const tidied = tidy(text);
  return tidied !== "" && /^(?: {4}| {0,3}\t)/.test(indent) ? indent + tidied : tidied;
}

/** Half of a surrogate pair, or NUL, has no place in UTF-8, a URL or an argument. */
export function requireWellFormed(name: string, text: string): string {
  if (!isWellFormed(text)) throw invalid(`The ${name} has NUL, or half of a surrogate pair, in it.`);
  return text;
}

/** Tidies what a caller gave, and refuses it if it is blank or too long. */
export function requireText(name: string, text: string, limit: number = LIMITS.textCharacters): string {
  const tidied = tidy(text);
  if (tidied === "") throw invalid(`The ${name} is blank.`, name);
  // A character is one or two UTF-16 units, so only the middle range needs counting.
  if (tidied.length > limit && (tidied.length > 2 * limit || [...tidied].length > limit)) {
    throw invalid(`The ${name} is longer than the limit of ${limit.toLocaleString("en-US")} characters.`, name);
  }
  return requireWellFormed(name, tidied);
}

/** At most `limit` UTF-16 units, ending in an ellipsis if something was cut. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** As `clip`, but it keeps the end too, where a question or the cause of a crash tends to be. */
export function abridge(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = clip(text, Math.ceil(limit / 3));
  return start + text.slice(start.length - limit).replace(/^[\uDC00-\uDFFF]/, "");
}

/** Joins the parts that are there. */
export const paragraphs = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join("\n\n");

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** The board's own words come first, and what a program printed follows on the next lines. */
export const firstLine = (text: string): string => text.replace(/:?\n.*/s, ".").replace(/\.\.$/, ".");

export const isoTime = (time: number): string => new Date(time).toISOString();

export const dollars = (amount: number): string =>
  amount > 0 && amount < 0.005 ? "under $0.01" : `$${amount.toFixed(2)}`;

/** A sum of costs, which is only a part of the whole if some of its runs have none. */
export function costInWords(amount: number, runs: { unpriced_runs?: number; estimated_runs?: number }): string {
  if (runs.estimated_runs) return `about $${amount.toFixed(2)}${runs.unpriced_runs ? " or more" : ""}`;
  return runs.unpriced_runs ? `at least $${(Math.floor(amount * 100 + 1e-6) / 100).toFixed(2)}` : dollars(amount);
}

export function duration(seconds: number): string {
  if (seconds < 100) return `${Math.round(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const shortSha = (sha: string): string => sha.slice(0, 7);

export const isWellFormed = (text: string): boolean => !/[\p{Cs}\0]/u.test(text);
