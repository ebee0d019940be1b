import parseDuration from "parse-duration";

const PART = /\d{1,10}(?:\.\d{1,10})? *[a-z]{1,12} */gi;

/** The milliseconds in a text such as `2h30m`. Null if any of it is something else. */
export function millisecondsIn(written: string): number | null {
  // parse-duration skips what it does not know, so it is given one part at a time, and nothing may be left over.
  const parts = written.match(PART) ?? [];
  const total = parts.reduce((sum, part) => sum + (parseDuration(part) ?? Number.NaN), 0);
  return written === "" || parts.join("") !== written || Number.isNaN(total) ? null : Math.round(total);
}
