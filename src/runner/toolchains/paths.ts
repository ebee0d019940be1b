/** Questions about the server's files. What is missing or forbidden counts as empty. */

import { type Dirent, existsSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";

function attempt<T>(path: string, read: () => T, otherwise: T): T {
  try {
    // Most paths do not exist, and an error costs ten times as much as asking.
    return existsSync(path) ? read() : otherwise;
  } catch {
    return otherwise;
  }
}

export const realPathOf = (path: string): string | null => attempt(path, () => realpathSync.native(path), null);

export const targetOf = (link: string): string => attempt(link, () => readlinkSync(link), "");

export const textOf = (file: string): string => attempt(file, () => readFileSync(file, "utf8"), "");

export const entriesOf = (folder: string): Dirent[] =>
  attempt(folder, () => readdirSync(folder, { withFileTypes: true }), []);

export const pathsIn = (folder: string): string[] => entriesOf(folder).map(({ name }) => join(folder, name));

/** The folders on PATH, without what npm adds while it runs the server: those are the server's own dependencies. */
export function foldersOn(path = ""): string[] {
  const folders = path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => resolve(folder));
  return [...new Set(folders)].filter((folder) => !folder.endsWith("/node_modules/.bin"));
}
