import { InvalidArgumentError } from "commander";
import { CARD_ID_FORM, parseCardId } from "../api/card-id.js";

const DURATION_PART = /\d{1,10}(?:\.\d{1,10})? *[a-z]{1,12} */gi;

export function cardPath(written: string): string {
  const id = parseCardId(written);
  if (id === null) throw new Error(`${JSON.stringify(written)} is not ${CARD_ID_FORM}.`);
  return `/cards/${id}`;
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(written: string): number {
  if (!/^[+-]?\d+$/.test(written.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(written);
}

/** A duration becomes the time that far from now. What starts as a date is the server's to check. */
export async function timeFrom(given: string): Promise<string> {
  const written = given.trim();
  if (/^\d{4}-/.test(written)) return written;
  const { default: parseDuration } = await import("parse-duration");
  // parse-duration skips what it does not know, so it is given one part at a time, and nothing may be left over.
  const parts = written.match(DURATION_PART) ?? [];
  const until = new Date(parts.reduce((sum, part) => sum + (parseDuration(part) ?? Number.NaN), Date.now()));
  if (!written || parts.join("") !== written || Number.isNaN(until.getTime())) {
    throw new Error(`${JSON.stringify(given)} is neither a duration such as 2h nor a time such as 2030-01-31T09:00Z.`);
  }
  return until.toISOString();
}
