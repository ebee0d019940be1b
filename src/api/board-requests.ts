/** What the calls on the whole board take. */
import { fields, nonBlank, optional, wholeNumber } from "./fields.js";

export const NO_FIELDS = fields({});
export const PAUSE = fields({ repo: optional(nonBlank) });
export const STATS_QUERY = fields({ days: optional(wholeNumber(1)) });
