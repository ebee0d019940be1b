import { resolve } from "node:path";
import { InvalidArgumentError } from "commander";
import { notACardId, parseCardId } from "../api/card-id.js";
import { expandHome } from "../config/disk.js";
import { millisecondsIn } from "../config/duration.js";

export function cardPath(written: string): string {
  const id = parseCardId(written);
  if (id === null) throw new Error(notACardId(written));
  return `/cards/${id}`;
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const commaSeparated = (written: string): string[] => written.split(",");

export function wholeNumber(written: string): number {
  if (!/^[+-]?\d+$/.test(written.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(written);
}

/** A duration becomes the time that far from now. What starts as a date is the server's to check. */
export function timeFrom(given: string): string {
  const written = given.trim();
  if (/^\d{4}-/.test(written)) return written;
  const until = new Date(Date.now() + (millisecondsIn(written) ?? Number.NaN));
  if (Number.isNaN(until.getTime())) {
    throw new Error(`${JSON.stringify(given)} is neither a duration such as 2h nor a time such as 2030-01-31T09:00Z.`);
  }
  return until.toISOString();
}

/** A relative path is taken from the caller's folder, since the server has another. */
export const absolutePath = (cwd: string, path: string | undefined): string | undefined =>
  path?.trim() && resolve(cwd, expandHome(path));
