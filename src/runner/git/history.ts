import { defuseCommitMessage } from "../../core/defuse.js";
import { fields, type Git } from "./command.js";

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

export function treeOf(git: Git, commit: string): Promise<string> {
  return git.run(["rev-parse", "--verify", `${commit}^{tree}`]);
}

export function commitTree(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const input = `${defuseCommitMessage(message.replaceAll("\0", "").replaceAll("\r\n", "\n")).trim()}\n`;
  return git.run(["commit-tree", ...parents.flatMap((parent) => ["-p", parent]), tree], { input });
}

export async function differsFromBase(git: Git, commit: string, base: string): Promise<boolean> {
  const fork = await mergeBase(git, commit, base);
  return fork === null || !(await git.ask(["diff-tree", "--quiet", fork, commit])).yes;
}

/** Rewrites those commits of `tip` that have a harmful message, and their descendants. Returns the new tip. */
export async function defuseHistory(git: Git, tip: string, published: string[]): Promise<string> {
  const format = "--format=%H%n%T%n%P%n%an%n%ae%n%ad%n%B";
  const range = [tip, "--not", ...published, "--"];
  const log = await git.run(["log", "-z", "--reverse", "--topo-order", "--no-mailmap", "--date=raw", format, ...range]);
  const rewritten = new Map<string, string>();
  for (const record of fields(log)) {
    const [commit = "", tree = "", parentLine = "", name = "", email = "", date = "", ...lines] = record.split("\n");
    const message = lines.join("\n");
    const parents = parentLine.split(" ").filter(Boolean);
    if (defuseCommitMessage(message) === message && !parents.some((parent) => rewritten.has(parent))) continue;
    const asAuthor = git.with({ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` });
    const newParents = parents.map((parent) => rewritten.get(parent) ?? parent);
    rewritten.set(commit, await commitTree(asAuthor, tree, newParents, message));
  }
  return rewritten.get(tip) ?? tip;
}
