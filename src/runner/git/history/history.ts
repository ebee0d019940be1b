import { sanitizeCommitMessage } from "../../../core/text/sanitize.js";
import type { Git } from "../commands/command.js";
import { asAuthor, commitsIn, rewrite } from "./rewrite.js";

export async function isAncestor(git: Git, ancestor: string, commit: string): Promise<boolean> {
  return ancestor === commit || (await git.ask(["merge-base", "--is-ancestor", ancestor, commit])).yes;
}

export async function mergeBase(git: Git, one: string, ...others: string[]): Promise<string | null> {
  if (others.includes(one)) return one;
  return (await git.ask(["merge-base", one, ...others])).stdout.trim() || null;
}

/** Null if the name does not lead to a commit. */
export async function resolveCommit(git: Git, name: string): Promise<string | null> {
  const exit = await git.attempt(["rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`]);
  return exit.code === 0 ? exit.stdout.trim() : null;
}

/** The commits whose id starts with the hex digits `start`, among `heads` and their history. No ref's name counts. */
export async function commitsStarting(git: Git, start: string, heads: string[]): Promise<string[]> {
  const named = heads.filter((head) => head.startsWith(start));
  if (named.length > 0) return named;
  const found: string[] = [];
  for (const id of (await git.run(["rev-parse", `--disambiguate=${start}`])).split("\n").filter(Boolean)) {
    if ((await resolveCommit(git, id)) !== id) continue;
    const beyond = await git.run(["rev-list", "-1", "--ignore-missing", id, "--not", ...heads, "--"]);
    if (beyond === "") found.push(id);
  }
  return found;
}

export async function objectsIn(git: Git, range: string[]): Promise<string[]> {
  return (await git.run(["rev-list", "--objects", "--no-object-names", ...range, "--"])).split("\n").filter(Boolean);
}

export function treeOf(git: Git, commit: string): Promise<string> {
  return git.run(["rev-parse", "--verify", `${commit}^{tree}`]);
}

export function commitTree(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const input = `${sanitizeCommitMessage(message.replaceAll("\0", "").replaceAll("\r\n", "\n")).trim()}\n`;
  return git.run(["commit-tree", ...parents.flatMap((parent) => ["-p", parent]), tree], { input });
}

/** `fork` is where `commit` left the base, or null if they share no history. */
export async function differsFromFork(git: Git, commit: string, fork: string | null): Promise<boolean> {
  return fork === null || !(await git.ask(["diff-tree", "--quiet", fork, commit])).yes;
}

/** Rewrites those commits of `tip` that have a harmful message, and their descendants. Returns the new tip. */
export async function sanitizeHistory(git: Git, tip: string, published: string[]): Promise<string> {
  return rewrite(tip, await commitsIn(git, [tip, "--not", ...published]), async (commit, parents, moved) => {
    const { id, tree, message } = commit;
    return sanitizeCommitMessage(message) === message && !moved
      ? id
      : commitTree(asAuthor(git, commit), tree, parents, message);
  });
}

/** One line of `--raw -z` output. In a merge it is a file that differs from every parent. */
export interface Change {
  path: string;
  /** The former path differs from `path` only after a rename. */
  formerPath: string;
  mode: string;
  blob: string;
  /** What the file was in the first parent. */
  formerBlob: string;
  /** A letter for each parent. */
  status: string;
}

export function parseRaw(output: string): Change[] {
  const parts = output.split("\0");
  const changes: Change[] = [];
  for (let at = 0; at < parts.length - 1; at++) {
    const [, modes, blobs = "", status = ""] =
      /^\n*:+((?:\d{6} )+)((?:\w{40} )+)([A-Z]+)\d*$/.exec(parts[at] ?? "") ?? [];
    if (!modes) continue;
    const formerPath = parts[++at] ?? "";
    const path = status === "R" ? (parts[++at] ?? "") : formerPath;
    changes.push({
      path,
      formerPath,
      status,
      mode: modes.slice(-7, -1),
      blob: blobs.slice(-41, -1),
      formerBlob: blobs.slice(0, 40),
    });
  }
  return changes;
}

/** What each commit of `range` changes. */
export async function changesIn(git: Git, range: string[], flags = ["--no-renames"]): Promise<Change[]> {
  return parseRaw(await git.run(["log", "-z", "--raw", "--no-abbrev", "-c", ...flags, "--format=", ...range, "--"]));
}

/** The blob at `path`. Undefined if the commit has no plain file there. */
export async function blobAt(git: Git, commit: string, path: string): Promise<string | undefined> {
  return /^100\d{3} blob (\w+)/.exec(await git.run(["ls-tree", commit, "--", path]))?.[1];
}

export async function sizesOf(git: Git, blobs: string[]): Promise<Map<string, number>> {
  if (blobs.length === 0) return new Map();
  const lines = await git.run(["cat-file", "--batch-check=%(objectname) %(objectsize)"], { input: blobs.join("\n") });
  return new Map(lines.split("\n").map((line) => [line.slice(0, 40), Number(line.slice(41)) || 0]));
}

/** The published commits that `commit` stands on, with the card's branch first. */
export async function footingOf(git: Git, commit: string, published: string[]): Promise<string[]> {
  const forks: string[] = [];
  for (const each of published.toReversed()) forks.push((await mergeBase(git, commit, each)) ?? "");
  const found = [...new Set(forks.filter(Boolean))];
  const needed = found.length > 1 ? await git.run(["merge-base", "--independent", ...found]) : found.join();
  return found.filter((fork) => needed.includes(fork));
}

/** Whether the branch at `tip` has stood at `commit`. What a merge brought along is a state that nobody accepted. */
export async function isOnMainLine(git: Git, commit: string, tip: string): Promise<boolean> {
  if (commit === tip) return true;
  const since = await git.run(["rev-list", "--first-parent", "--parents", tip, `^${commit}`, "--"]);
  return since.split("\n").at(-1)?.split(" ")[1] === commit;
}
