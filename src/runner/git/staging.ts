import { lstat, rm } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../files.js";
import type { Checkout } from "./checkout.js";
import { fields, type Git, nulSeparated, RAW } from "./command.js";
import type { Leftover } from "./leftovers.js";

const CHANGES = ["-z", "--name-status", "--no-renames", "--ignore-submodules=all"];

/**
 * Writes the working files as a tree, like `git add -A` on top of `head`. That command itself is unsafe here: it runs
 * git inside nested repositories, under their configuration. The `leftovers` stay as they were before the setup.
 */
export async function stageAll(checkout: Checkout, head: string, leftovers: Leftover[]): Promise<string> {
  const { git } = checkout;
  await git.run(["read-tree", "--reset", head]);
  const staged = await stagedByAgent(checkout, head);
  const edited = changes(await git.run(["diff-files", ...CHANGES], RAW));
  await updateIndex(git, ["--force-remove"], [...staged.deleted, ...edited.deleted]);

  const untracked = new Set(staged.deleted);
  const restored = new Set(leftovers.flatMap(({ path, original }) => (original ? [path] : [])));
  const files: string[] = [];
  const gone: string[] = [];
  for (const path of new Set([...edited.present, ...staged.present])) {
    if (!untracked.has(path) && !restored.has(path)) ((await checkout.holdsFile(path)) ? files : gone).push(path);
  }
  await updateIndex(git, ["--force-remove"], gone);
  await updateIndex(git, ["--add", "--replace"], [...files, ...(await newFiles(checkout, leftovers))]);
  const originals = leftovers.flatMap(({ path, original }) => (original ? [`${original}\t${path}`] : []));
  await updateIndex(git, ["--add", "--replace"], originals, "--index-info");
  return git.run(["write-tree"]);
}

/** Only the agent's index knows of `git add -f` and `git rm --cached`. A missing or broken one says nothing. */
async function stagedByAgent(checkout: Checkout, head: string): Promise<Changes> {
  if (!(await unlessMissing(lstat(join(checkout.gitDir, "index"))))) return changes("");
  const exit = await checkout.withAgentIndex.attempt(["diff-index", "--cached", ...CHANGES, head, "--"], RAW);
  return changes(exit.code === 0 ? exit.stdout : "");
}

/** A repository that the agent made inside the checkout loses its .git, so that its files are committed as files. */
async function newFiles(checkout: Checkout, leftovers: Leftover[]): Promise<string[]> {
  const passedOver = new Set(leftovers.map(({ path }) => path));
  for (;;) {
    const others = fields(await checkout.git.run(["ls-files", "-z", "--others", "--exclude-standard"], RAW));
    const paths = others.filter((path) => !passedOver.has(path));
    const repositories = paths.filter((path) => path.endsWith("/"));
    if (repositories.length === 0) return paths;
    for (const path of repositories) await rm(checkout.onDisk(`${path}.git`), { recursive: true });
  }
}

async function updateIndex(git: Git, flags: string[], paths: string[], form = "--stdin"): Promise<void> {
  if (paths.length === 0) return;
  await git.run(["update-index", ...flags, "-z", form], {
    input: nulSeparated(paths),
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
