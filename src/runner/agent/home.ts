/** Files in an agent's home, where it may have left a link at any level. Call these only while it is not running. */

import { lstat, readFile, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Brief } from "../../core/model/brief.js";
import { MB } from "../../core/tools/limits.js";
import { ensureRealFolder, isRealFolder, removeLarge, unlessMissing } from "../tools/files.js";

const LARGEST_FILE_BYTES = MB;

function foldersDownTo(home: string, path: string): string[] {
  return path === "." ? [home] : [...foldersDownTo(home, dirname(path)), join(home, path)];
}

/** Removes what is at `path`, and leaves real folders above it. */
export async function clearInHome(home: string, path: string): Promise<void> {
  for (const folder of foldersDownTo(home, dirname(path))) await ensureRealFolder(folder);
  await removeLarge(join(home, path));
}

export async function writeInHome(home: string, path: string, content: string): Promise<void> {
  await clearInHome(home, path);
  await writeFile(join(home, path), content, { flag: "wx", mode: 0o600 });
}

/** The text at `path`. Null unless that is a small regular file. */
export async function readInHome(home: string, path: string): Promise<string | null> {
  for (const folder of foldersDownTo(home, dirname(path))) if (!(await isRealFolder(folder))) return null;
  const entry = await unlessMissing(lstat(join(home, path)));
  return entry?.isFile() && entry.size <= LARGEST_FILE_BYTES ? readFile(join(home, path), "utf8") : null;
}

/**
 * Links to the run's copies of the skills. To copy them again would read files that a setup command has had its hands
 * on.
 */
export async function offerSkills(home: string, folder: string, skills: Brief["skills"]): Promise<void> {
  await clearInHome(home, folder);
  await ensureRealFolder(join(home, folder));
  for (const { name, path } of skills) await symlink(path, join(home, folder, basename(name)));
}
