import { lstat, rm } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../files.js";
import type { Checkout } from "./checkout.js";
import { fields, type Git } from "./command.js";

// File names are bytes, and need not be UTF-8.
const RAW = { encoding: "latin1" } as const;
const CHANGES = ["-z", "--name-status", "--no-renames", "--ignore-submodules=all"];

/**
 * Writes the working files as a tree, like `git add -A` on top of `head`. That command itself is unsafe here: it runs
 * git inside nested repositories, under their configuration.
 */
export async function stageAll(checkout: Checkout, head: string): Promise<string> {
  const { git } = checkout;
  await git.run(["read-tree", "--reset", head]);
  const staged = await stagedByAgent(checkout, head);
  const edited = changes(await git.run(["diff-files", ...CHANGES], RAW));
  await updateIndex(git, ["--force-remove"], [...staged.deleted, ...edited.deleted]);

  const untracked = new Set(staged.deleted);
  const files: string[] = [];
  const gone: string[] = [];
  for (const path of new Set([...edited.present, ...staged.present])) {
    if (!untracked.has(path)) ((await isStageable(checkout, path)) ? files : gone).push(path);
  }
  await updateIndex(git, ["--force-remove"], gone);
  await updateIndex(git, ["--add", "--replace"], [...files, ...(await newFiles(checkout))]);
  return git.run(["write-tree"]);
}

/** Only the agent's index knows of `git add -f` and `git rm --cached`. A missing or broken one says nothing. */
async function stagedByAgent(checkout: Checkout, head: string): Promise<Changes> {
  if (!(await unlessMissing(lstat(join(checkout.gitDir, "index"))))) return changes("");
  const exit = await checkout.withAgentIndex.attempt(["diff-index", "--cached", ...CHANGES, head, "--"], RAW);
  return changes(exit.code === 0 ? exit.stdout : "");
}

/** A repository that the agent made inside the checkout loses its .git, so that its files are committed as files. */
async function newFiles(checkout: Checkout): Promise<string[]> {
  for (;;) {
    const paths = fields(await checkout.git.run(["ls-files", "-z", "--others", "--exclude-standard"], RAW));
    const repositories = paths.filter((path) => path.endsWith("/"));
    if (repositories.length === 0) return paths;
    for (const path of repositories) await rm(onDisk(checkout, `${path}.git`), { recursive: true });
  }
}

/** Whether it is a file or link that is reached through real folders of the checkout. */
async function isStageable(checkout: Checkout, path: string): Promise<boolean> {
  const parts = path.split("/");
  if (parts.includes("..")) return false;
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = await unlessMissing(lstat(onDisk(checkout, parts.slice(0, depth).join("/"))));
    if (!folder?.isDirectory()) return false;
  }
  const entry = await unlessMissing(lstat(onDisk(checkout, path)));
  return entry !== null && (entry.isFile() || entry.isSymbolicLink());
}

function onDisk(checkout: Checkout, path: string): Buffer {
  return Buffer.concat([Buffer.from(`${checkout.path}/`), Buffer.from(path, RAW.encoding)]);
}

async function updateIndex(git: Git, flags: string[], paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  await git.run(["update-index", ...flags, "-z", "--stdin"], {
    input: Buffer.from(`${paths.join("\0")}\0`, RAW.encoding),
    // The mirror's copy is the durable one.
    config: { "core.fsync": "none" },
  });
}

interface Changes {
  deleted: string[];
  present: string[];
}

function changes(output: string): Changes {
  const found: Changes = { deleted: [], present: [] };
  for (const [, status, path = ""] of output.matchAll(/([A-Z])\0([^\0]+)\0/g)) {
    (status === "D" ? found.deleted : found.present).push(path);
  }
  return found;
}
