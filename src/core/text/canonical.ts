import { tidy } from "./plain.js";

const byName = ([one]: [string, unknown], [other]: [string, unknown]): number => (one < other ? -1 : 1);

function canonical(_name: string, value: unknown): unknown {
  if (typeof value === "string") return tidy(value);
  const hasFields = typeof value === "object" && value !== null && !Array.isArray(value);
  return hasFields ? Object.fromEntries(Object.entries(value).sort(byName)) : value;
}

/** The same for values that differ only in line ends, stray spaces and the order of fields. */
export const canonicalJson = (value: object): string => JSON.stringify(value, canonical);
