import { sanitizeCommitMessage } from "../../core/words/sanitize.js";
import type { Git } from "./command.js";
import { asAuthor, commitsIn, rewrite } from "./rewrite.js";

export async function isAncestor(git: Git, ancestor: string, commit: string): Promise<boolean> {
  return ancestor === commit || (await git.ask(["merge-base", "--is-ancestor", ancestor, commit])).yes;
}

export async function mergeBase(git: Git, one: string, other: string): Promise<string | null> {
  return (await git.ask(["merge-base", one, other])).stdout.trim() || null;
}

/** Null if the name does not lead to a commit. */
export async function resolveCommit(git: Git, name: string): Promise<string | null> {
  const exit = await git.attempt(["rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`]);
  return exit.code === 0 ? exit.stdout.trim() : null;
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

export async function differsFromBase(git: Git, commit: string, base: string): Promise<boolean> {
  const fork = await mergeBase(git, commit, base);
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
