import { createHash } from "node:crypto";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";

const AT_ONCE = 64;

export interface Survey {
  /** A digest of each entry's path and kind, and each file's size and time, logs aside. A faithful copy has the same. */
  digest: string;
  bytes: number;
}

/** Surveys a folder without following a link or reading a file. */
export async function surveyFolder(root: string): Promise<Survey> {
  const hash = createHash("sha256");
  let bytes = 0;
  // Level by level, since a cache has thousands of folders with one file each.
  for (let paths = [""]; paths.length > 0; ) {
    const below: string[] = [];
    for (let from = 0; from < paths.length; from += AT_ONCE) {
      const entries = await Promise.all(paths.slice(from, from + AT_ONCE).map((path) => look(root, path)));
      for (const { line, size, inside } of entries) {
        hash.update(line);
        bytes += size;
        for (const path of inside) below.push(path);
      }
    }
    paths = below;
  }
  return { digest: hash.digest("hex"), bytes };
}

async function look(root: string, path: string): Promise<{ line: string; size: number; inside: string[] }> {
  const entry = await lstat(join(root, path));
  const inside = entry.isDirectory() ? (await readdir(join(root, path))).sort().map((name) => join(path, name)) : [];
  const state = entry.isFile() ? `${entry.size} ${Math.floor(entry.mtimeMs)}` : entry.isDirectory();
  // Each run of npm writes a log, and that is no reason to copy its cache again.
  const line = entry.isFile() && path.endsWith(".log") ? "" : `${path}\0${state}\0`;
  return { line, size: entry.isFile() ? entry.size : 0, inside };
}
