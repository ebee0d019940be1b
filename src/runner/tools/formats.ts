/** The forms in which package managers keep their settings. */

import { parse as parseIni, stringify as stringifyIni } from "ini";
import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import { parse as parseYaml, stringify as stringifyYaml } from "yaml";

export type Table = Record<string, unknown>;

export interface Format {
  /** Parsing may throw. */
  parse(text: string): unknown;
  stringify(table: Table): string;
}

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Null if the text is broken. */
export function tableIn(text: string, { parse }: Pick<Format, "parse">): Table | null {
  try {
    const table = parse(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")) ?? {};
    return isTable(table) ? table : null;
  } catch {
    return null;
  }
}

/** Later tables win, key by key. */
export function layered(...tables: Table[]): Table {
  const all = new Map<string, unknown>();
  for (const [key, value] of tables.flatMap((table) => Object.entries(table))) {
    const under = all.get(key);
    if (value !== undefined) all.set(key, isTable(under) && isTable(value) ? layered(under, value) : value);
  }
  return Object.fromEntries(all);
}

export const INI: Format = { parse: parseIni, stringify: (table) => stringifyIni(table) };
export const TOML: Format = { parse: parseToml, stringify: stringifyToml };
export const YAML: Format = {
  parse: (text) => parseYaml(text, { logLevel: "error", uniqueKeys: false }),
  // Bundler reads only a value that is on its key's line.
  stringify: (table) => stringifyYaml(table, { lineWidth: 0 }),
};

/** The format of a file that is all ours or all someone else's. */
export const WHOLE: Format = { parse: (text) => ({ text }), stringify: ({ text }) => String(text) };
