/** What no field of any call may hold, whatever its schema. */

import { clip, isWellFormed } from "../core/text/plain.js";
import { invalid } from "../core/tools/errors.js";

/** Far past what any call takes. With a fault in each item of a much longer list, zod overflows the stack. */
const MOST_ITEMS = 10_000;

function faultIn(field: unknown): string | null {
  // A body can nest deeper than a function can recurse.
  const values = [field];
  for (const value of values) {
    if (typeof value === "string" && !isWellFormed(value)) return "holds a NUL or a lone surrogate, which is not text";
    if (typeof value !== "object" || value === null) continue;
    const items = Object.values(value);
    if (items.length > MOST_ITEMS) return `has more than ${MOST_ITEMS.toLocaleString("en-US")} items`;
    values.push(...items);
  }
  return null;
}

export function checkValues(fields: unknown): void {
  if (typeof fields !== "object" || fields === null || Array.isArray(fields)) return;
  for (const [name, field] of Object.entries(fields)) {
    const fault = faultIn(field);
    if (fault) throw invalid(`${clip(name, 60)} ${fault}.`);
  }
}

/** URL decoders take a percent-encoded surrogate for other text, so it is made a NUL, which the same rule refuses. */
export const surrogatesAsNul = (encoded: string): string => encoded.replace(/%ED%[AB][\dA-F]%[89AB][\dA-F]/gi, "%00");
