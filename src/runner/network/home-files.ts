/** Keeps the board's settings in a home's files up to date, beside whatever a setup command has put there. */

import { isDeepStrictEqual } from "node:util";
import { clearInHome, readInHome, writeInHome } from "../agent/home.js";
import { isTable, type Table, tableIn, WHOLE } from "../tools/formats.js";
import { entriesOf, valueAt } from "../tools/json.js";
import type { PackageFile } from "./managers/source.js";

/** The settings that each file was last given. It lies in the home, since homes are copied. */
const RECORD = ".config/kanbounce/package-settings.json";
/** An agent may have written the file, and the server is not to spend long on it. */
const LONGEST_PARSED = 65_536;

const isEmpty = (table: Table): boolean => Object.keys(table).length === 0;
const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** What is still as the board left it follows the board. What someone has added, changed or removed stays so. */
function merged(current: unknown, before: unknown, wanted: unknown): unknown {
  if (isSame(current, before)) return wanted;
  if (!isTable(current) || isSame(before, wanted)) return current;
  const keys = new Set([current, wanted].flatMap(entriesOf).map(([key]) => key));
  const entries = [...keys]
    .map((key) => [key, merged(current[key], valueAt(before, key), valueAt(wanted, key))])
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The file's next text: "" for no file, and null to leave it as it is. */
function updated(text: string, { format, settings = {} }: PackageFile, before: unknown): string | null {
  const current = text.length > LONGEST_PARSED && format !== WHOLE ? null : tableIn(text, format);
  if (!current) return null;
  try {
    const next = merged(current, before, settings) ?? {};
    if (!isTable(next) || isSame(next, current)) return null;
    return isEmpty(next) ? "" : format.stringify(next);
  } catch {
    // The file is nested too deeply, or holds what cannot be written back.
    return null;
  }
}

export async function updateHomeFiles(home: string, files: PackageFile[]): Promise<void> {
  const recorded = await readInHome(home, RECORD);
  const record = tableIn(recorded ?? "{}", JSON) ?? {};
  for (const file of files) {
    const { path, format, settings = {} } = file;
    const before = record[path] ?? {};
    const text = await readInHome(home, path);
    if (text === null) {
      if (!isEmpty(settings)) await writeInHome(home, path, format.stringify(settings));
    } else if (!isDeepStrictEqual(before, settings)) {
      const next = updated(text, file, before);
      if (next !== null) await (next ? writeInHome(home, path, next) : clearInHome(home, path));
    }
  }
  const entries = files.flatMap(({ path, settings = {} }) => (isEmpty(settings) ? [] : [[path, settings]]));
  const given = JSON.stringify(Object.fromEntries(entries));
  if (given !== (recorded ?? "{}")) await writeInHome(home, RECORD, given);
}
