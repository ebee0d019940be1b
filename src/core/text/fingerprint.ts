import { tidy } from "./plain.js";

const byName = ([one]: [string, unknown], [other]: [string, unknown]): number => (one < other ? -1 : 1);

function canonical(_name: string, value: unknown): unknown {
  if (typeof value === "string") return tidy(value);
  const hasFields = typeof value === "object" && value !== null && !Array.isArray(value);
  return hasFields ? Object.fromEntries(Object.entries(value).sort(byName)) : value;
}

/** The same for values that differ only in line ends, stray spaces and the order of fields. It is no guard against forgery. */
export function fingerprint(value: object): string {
  const text = JSON.stringify(value, canonical);
  let [low, high] = [0x811c9dc5, 0x41c6ce57];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x5f356495);
  }
  return [low, high].map((half) => (half >>> 0).toString(16)).join("-");
}
