/**
 * A card's home has two kinds of files: the agent's own, such as its conversation, which stay between rounds, and the
 * furnishing, which a setup or the warm cache puts there for one run. Call these only while no program has the home.
 */

import { chmod, lstat, readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { clearInHome } from "../agent/home.js";
import { ensureRealFolder, isRealFolder, readText, remove, removeLarge, writeWhole } from "../tools/files.js";

/** Tools share these folders, and any at the top. What lies in one belongs to a single tool, and comes and goes whole. */
const SHARED = /^([^/]*|(\.local|Library)\/[^/]+)$/;
const OWNER_MAY_ALL = 0o700;

const asideOf = (home: string): string => `${home}.own`;
const listOf = (home: string): string => `${home}.furnishing`;

/** Moves what is below `path` in `from` to the same place in `to`, over what is there. Returns the paths that it moved. */
async function moveIn(from: string, to: string, path: string): Promise<string[]> {
  const entry = await lstat(join(from, path));
  // Go leaves folders that cannot be moved as they are.
  if (entry.isDirectory()) await chmod(join(from, path), entry.mode | OWNER_MAY_ALL);
  if (!entry.isDirectory() || !SHARED.test(path)) {
    await clearInHome(to, path);
    await rename(join(from, path), join(to, path));
    return [path];
  }
  await ensureRealFolder(join(to, path));
  const moved: string[][] = [];
  for (const name of await readdir(join(from, path))) moved.push(await moveIn(from, to, join(path, name)));
  return moved.flat();
}

async function bringBackOwn(home: string): Promise<void> {
  if (!(await isRealFolder(asideOf(home)))) return;
  await removeLarge(home);
  await rename(asideOf(home), home);
}

/** Leaves only the agent's own files, wherever an earlier server was killed. */
export async function unfurnish(home: string): Promise<void> {
  await bringBackOwn(home);
  const paths: string[] = JSON.parse((await readText(listOf(home))) ?? "[]");
  if (await isRealFolder(home)) for (const path of paths) await clearInHome(home, path);
  await remove(listOf(home));
}

/** `make` creates the home anew, with the agent's files out of its sight. If it throws, nothing of it is kept. */
export async function furnish(home: string, make: () => Promise<unknown>): Promise<void> {
  await unfurnish(home);
  await ensureRealFolder(home);
  await rename(home, asideOf(home));
  try {
    await make();
    if (await isRealFolder(home)) writeWhole(listOf(home), JSON.stringify(await moveIn(home, asideOf(home), "")));
  } finally {
    await bringBackOwn(home);
  }
}
