import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "../../tools/files.js";
import { EMPTY_BLOB, fields, RAW, readable } from "../commands/command.js";
import { gitlinks, submodulePaths } from "../content/gitlinks.js";
import { updateIndex } from "../history/trees.js";
import type { Checkout } from "./checkout.js";
import type { Leftover } from "./leftovers.js";

const PLACEHOLDER = ".kanbounce-placeholder";
const CHANGES = ["-z", "--name-status", "--no-renames", "--ignore-submodules=all"];

interface Staged {
  tree: string;
  nested: string[];
  /** No worktree or sparse checkout makes the files on disk differ from the tree. */
  isWhole: boolean;
}

/**
 * Writes the working files as a tree, like `git add -A` on top of `head`. That command itself is unsafe here: it runs
 * git inside nested repositories, under their configuration. The `leftovers` stay as they were before the setup.
 */
export async function stageAll(checkout: Checkout, head: string, leftovers: Leftover[]): Promise<Staged> {
  const { git } = checkout;
  await git.run(["read-tree", "--reset", head]);
  const [edited, staged, unseen] = await Promise.all([
    git.run(["diff-files", ...CHANGES], RAW).then(changes),
    stagedByAgent(checkout, head),
    outOfSight(checkout),
  ]);
  const deleted = [...staged.deleted, ...edited.deleted.filter((path) => !unseen.has(path))];
  await updateIndex(git, ["--force-remove"], [...deleted, ...(await strayLinks(checkout))]);

  const untracked = new Set(staged.deleted);
  const restored = new Set(leftovers.flatMap(({ path, original }) => (original ? [path] : [])));
  const files: string[] = [];
  const gone: string[] = [];
  for (const path of new Set([...edited.present.filter((path) => !unseen.has(path)), ...staged.present])) {
    if (!untracked.has(path) && !restored.has(path)) ((await checkout.holdsFile(path)) ? files : gone).push(path);
  }
  await updateIndex(git, ["--force-remove"], gone);
  const { paths, nested, hasWorktrees } = await newFiles(checkout, leftovers);
  await updateIndex(git, ["--add", "--replace"], [...files, ...paths]);
  const originals = leftovers.flatMap(({ path, original }) => (original ? [`${original}\t${path}`] : []));
  await updateIndex(git, ["--add", "--replace"], originals, "--index-info");
  return { tree: await git.run(["write-tree"]), nested, isWhole: unseen.size === 0 && !hasWorktrees };
}

/** The files that the agent has told its git to pass over, as a sparse checkout does. Their absence is no deletion. */
async function outOfSight({ withAgentIndex }: Checkout): Promise<Set<string>> {
  const { stdout } = await withAgentIndex.attempt(["ls-files", "-tz"], RAW);
  return new Set(fields(stdout).flatMap((entry) => (entry.startsWith("S ") ? entry.slice(2) : [])));
}

/** The links that `git add` has made of repositories inside the checkout, and that are no submodules. */
async function strayLinks({ git, tips }: Checkout): Promise<string[]> {
  const raw = await git.run(
    ["diff-index", "--cached", "-z", "--raw", "--no-renames", tips.head ?? tips.base, "--"],
    RAW,
  );
  const added = [...raw.matchAll(/:(?!160000)\d+ 160000 \w+ \w+ \w\0([^\0]+)\0/g)].map(([, path = ""]) => path);
  if (added.length === 0) return [];
  const declared = await submodulePaths(git, await git.run(["write-tree"]));
  const inBase = await gitlinks(git, tips.base);
  return added.filter((path) => !declared.has(readable(path)) && !inBase.has(readable(path)));
}

/** Only the agent's index knows of `git add -f` and `git rm --cached`. A missing or broken one says nothing. */
async function stagedByAgent(checkout: Checkout, head: string): Promise<Changes> {
  if (!(await unlessMissing(lstat(join(checkout.gitDir, "index"))))) return changes("");
  const exit = await checkout.withAgentIndex.attempt(["diff-index", "--cached", ...CHANGES, head, "--"], RAW);
  return changes(exit.code === 0 ? exit.stdout : "");
}

async function isWorktree(checkout: Checkout, folder: string): Promise<boolean> {
  const link = checkout.onDisk(`${folder}.git`);
  const entry = await unlessMissing(lstat(link));
  if (!entry?.isFile() || entry.size > 4096) return false;
  return /^gitdir: .*\.git\/worktrees\//.test(await readFile(link, "utf8"));
}

/** With .git sanitised, git takes a second worktree for a plain folder. */
async function outsideWorktrees(checkout: Checkout, paths: string[]): Promise<string[]> {
  const foldersAbove = (path: string): string[] =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const worktrees = new Set<string>();
  for (const folder of new Set(paths.flatMap(foldersAbove)))
    if (await isWorktree(checkout, folder)) worktrees.add(folder);
  return paths.filter((path) => !foldersAbove(path).some((folder) => worktrees.has(folder)));
}

/** Git does not look into a repository inside the checkout, unless the index has a file there. Worktrees are left out. */
async function newFiles(
  checkout: Checkout,
  leftovers: Leftover[],
): Promise<{ paths: string[]; nested: string[]; hasWorktrees: boolean }> {
  const { git } = checkout;
  const passedOver = new Set(leftovers.map(({ path }) => path));
  const ofServices = leftovers.filter(({ path, fingerprint }) => fingerprint === null && path.endsWith("/"));
  const nested: string[] = [];
  const placeholders = (): string[] => nested.map((folder) => `${folder}/${PLACEHOLDER}`);
  for (;;) {
    const others = fields(await git.run(["ls-files", "-z", "--others", "--exclude-standard"], RAW));
    const found = others.filter(
      (path) => !passedOver.has(path) && !ofServices.some((folder) => path.startsWith(folder.path)),
    );
    const paths = await outsideWorktrees(checkout, found);
    const folders = paths.filter((path) => path.endsWith("/"));
    if (folders.length === 0) {
      await updateIndex(git, ["--force-remove"], placeholders());
      return { paths, nested, hasWorktrees: paths.length < found.length };
    }
    for (const folder of folders) nested.push(folder.slice(0, -1));
    const entries = placeholders().map((path) => `100644 ${EMPTY_BLOB}\t${path}`);
    await updateIndex(git, ["--add"], entries, "--index-info");
  }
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
