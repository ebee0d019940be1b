import { cp, lstat, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Role } from "../../core/model/runs.js";
import { ensureRealFolder, readText, remove } from "../tools/files.js";
import type { Setup } from "./setup.js";

/** Makes the folder of a card that has no repository. A reviewer gets a copy of the author's. */
export async function prepareScratch(folder: string, role: Role, setup: Setup | null): Promise<void> {
  if (role === "screener") return ensureRealFolder(join(folder, role));
  const original = join(folder, "author");
  const unfinished = join(folder, "setting-up");
  if ((await readText(unfinished)) !== null) for (const path of [original, unfinished]) await remove(path);
  await ensureRealFolder(original);
  if (role !== "author") {
    const copy = join(folder, role);
    await remove(copy);
    await cp(original, copy, { recursive: true, verbatimSymlinks: true, filter: isCopyable });
  }
  if (!setup?.once) return setup?.run(null);
  // Only an empty folder is sure to hold nothing that an agent wrote.
  if (role !== "author" || (await readdir(original)).length > 0) return;
  await writeFile(unfinished, "");
  await setup.run(null);
  await remove(unfinished);
}

async function isCopyable(path: string): Promise<boolean> {
  const entry = await lstat(path);
  return entry.isFile() || entry.isDirectory() || entry.isSymbolicLink();
}
