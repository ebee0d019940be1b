import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, readlink } from "node:fs/promises";
import { unlessMissing } from "../../tools/files.js";
import { fields, type Git, RAW } from "../commands/command.js";
import type { Checkout } from "./checkout.js";

const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

/** A file that a setup command made, changed or deleted, and that git does not ignore. */
export interface Leftover {
  path: string;
  /** Null for what a service has made. That is never work, however it changes, and a folder's path ends in a slash. */
  fingerprint: string | null;
  /** `MODE OBJECT` before the setup command; null for a new file. */
  original: string | null;
}

export async function findLeftovers(
  checkout: Checkout,
  git: Git = checkout.git,
  config: Record<string, string> = {},
): Promise<Leftover[]> {
  await git.ask(["update-index", "-q", "--ignore-submodules", "--refresh"]);
  const edits = await git.run(["diff-files", "-z", "--raw", "--no-renames", "--ignore-submodules=all"], RAW);
  const originals = new Map<string, string | null>();
  for (const [, mode, object, path = ""] of edits.matchAll(/:(\d+) \d+ (\w+) \w+ \w\0([^\0]+)\0/g)) {
    originals.set(path, `${mode} ${object}`);
  }
  for (const path of fields(await git.run(UNTRACKED, { ...RAW, config }))) originals.set(path, null);
  const found: Leftover[] = [];
  for (const [path, original] of originals) {
    found.push({ path, original, fingerprint: await fingerprintOf(checkout, path) });
  }
  return found;
}

/** The leftovers that the agent has not changed. */
export async function untouched(checkout: Checkout, leftovers: Leftover[]): Promise<Leftover[]> {
  const same: Leftover[] = [];
  for (const leftover of leftovers) {
    const { path, fingerprint } = leftover;
    if (fingerprint === null || (await fingerprintOf(checkout, path)) === fingerprint) same.push(leftover);
  }
  return same;
}

const untracked = async ({ git }: Checkout): Promise<string[]> =>
  fields(await git.run([...UNTRACKED, "--directory"], RAW));

/** What services have made or edited since the checkout was prepared. The agent's own git is told to pass over it too. */
export async function leftByServices(checkout: Checkout): Promise<Leftover[]> {
  const paths = await untracked(checkout);
  await checkout.excludeSetup(patternsFor(paths));
  const edited = (await findLeftovers(checkout)).filter(({ original }) => original !== null);
  return [...edited, ...paths.map((path) => ({ path, fingerprint: null, original: null }))];
}

/** An exclude file that matches what is untracked now. */
export const untrackedPatterns = async (checkout: Checkout): Promise<Buffer> => patternsFor(await untracked(checkout));

function patternsFor(paths: string[]): Buffer {
  const lines = paths.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}\n`);
  return Buffer.from(lines.join(""), RAW.encoding);
}

async function fingerprintOf(checkout: Checkout, path: string): Promise<string> {
  if (!(await checkout.holdsFile(path))) return (await unlessMissing(lstat(checkout.onDisk(path)))) ? "other" : "none";
  const file = checkout.onDisk(path);
  const entry = await lstat(file);
  const hash = createHash("sha256");
  if (entry.isSymbolicLink()) hash.update(await readlink(file, "buffer"));
  else for await (const chunk of createReadStream(file)) hash.update(chunk);
  return `${entry.mode} ${hash.digest("hex")}`;
}
