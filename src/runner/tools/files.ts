import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { chmod, lstat, mkdir, readdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export async function unlessMissing<T>(operation: Promise<T>): Promise<T | null> {
  try {
    return await operation;
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return null;
    throw error;
  }
}

export function readText(path: string): Promise<string | null> {
  return unlessMissing(readFile(path, "utf8"));
}

/** The numbers that name entries of a folder. */
export async function numbersIn(folder: string): Promise<number[]> {
  const names = (await unlessMissing(readdir(folder))) ?? [];
  return names.filter((name) => /^\d+$/.test(name)).map(Number);
}

/** False for a link to a folder. */
export async function isRealFolder(path: string): Promise<boolean> {
  return (await unlessMissing(lstat(path)))?.isDirectory() ?? false;
}

/** Replaces a link or file that has taken the folder's place. */
export async function ensureRealFolder(path: string): Promise<void> {
  if (await isRealFolder(path)) return;
  await remove(path);
  await mkdir(path, { recursive: true });
}

/** Removes a path without following a link, and copes with the read-only folders that some build tools leave. */
export async function remove(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true });
  } catch (error) {
    if (!hasCode(error, "EACCES", "EPERM")) throw error;
    await makeWritable(path);
    await rm(path, { recursive: true, force: true });
  }
}

/** Node would queue every file of a checkout at once, ahead of all other work on the disk, and take five times as long. */
export async function removeLarge(path: string): Promise<void> {
  // What `rm` cannot remove is left to `remove`.
  if (await isRealFolder(path)) await execa("/bin/rm", ["-rf", "--", path], { reject: false, stdio: "ignore" });
  await remove(path);
}

async function makeWritable(path: string): Promise<void> {
  if (!(await isRealFolder(path))) return;
  await chmod(path, 0o700);
  for (const name of await readdir(path)) await makeWritable(join(path, name));
}

/** Writes a file whole or not at all. The file is on the disk once this returns. */
export function writeWhole(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.lock`, text, { flush: true, mode: 0o600 });
  renameSync(`${path}.lock`, path);
}
