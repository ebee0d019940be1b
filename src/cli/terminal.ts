/** Cards hold text by strangers and agents, which must not steer a terminal. */
import { stripVTControlCharacters } from "node:util";

/** Control characters but tab and line feed, and the marks that reorder what is shown. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu;

export const printable = (text: string): string => stripVTControlCharacters(text).replace(UNSAFE, "");

/** Parses to the same value, so nothing is lost. */
export function printableJson(value: unknown, indent = 2): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(UNSAFE, escaped);
}

const LONGEST_ESCAPE = 256;

/** Splits off the end of a stream's text if it may be half of an escape sequence, whose rest would show as litter. */
export function splitOpenEscape(text: string): [whole: string, open: string] {
  const start = text.lastIndexOf("\u001B");
  const tail = text.slice(start);
  const open = start >= 0 && tail.length < LONGEST_ESCAPE && !tail.includes("\n");
  return open ? [text.slice(0, start), tail] : [text, ""];
}
