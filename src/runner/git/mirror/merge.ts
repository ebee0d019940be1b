import type { Work } from "../../../core/model/runs.js";
import { fields, type Git } from "../commands/command.js";
import { commitTree, isAncestor, mergeBase, treeOf } from "../history/history.js";
import type { Mirror } from "./mirror.js";

/** For each conflicted path, its index entries: `MODE OBJECT STAGE`. */
type Conflicts = Map<string, string[]>;

interface Merged {
  /** The merged tree has markers where there are conflicts. */
  tree: string;
  conflicts: Conflicts;
}

/** A merge that is yet to be committed on top of `commit`, with `merging` as the other parents. */
export interface OpenMerge extends Merged {
  commit: string;
  merging: string[];
}

export async function mergeTrees(git: Git, ours: string, theirs: string): Promise<Merged> {
  const flags = ["--write-tree", "-z", "--no-messages", "--allow-unrelated-histories"];
  const { yes: clean, stdout } = await git.ask(["merge-tree", ...flags, ours, theirs]);
  const [tree, ...entries] = fields(stdout);
  const conflicts: Conflicts = new Map();
  for (const entry of entries.filter(Boolean)) {
    const tab = entry.indexOf("\t");
    const path = entry.slice(tab + 1);
    conflicts.set(path, [...(conflicts.get(path) ?? []), entry.slice(0, tab)]);
  }
  if (!tree || (!clean && conflicts.size === 0)) throw new Error(`git could not merge ${theirs} into ${ours}.`);
  return { tree, conflicts };
}

/** Makes the change from `from` to `changed` once more, on `onto`. */
export async function carryOver(git: Git, from: string, changed: string, onto: string): Promise<Merged> {
  // Before git 2.40, the only way to choose merge-tree's base is a stand-in commit with that parent.
  const standIn = (commit: string): Promise<string> => commitTree(git, `${commit}^{tree}`, [from], "Stand-in");
  return mergeTrees(git, await standIn(changed), await standIn(onto));
}

/** Joins a run's work to the published `head`. Gives a commit that holds both, or the merge that conflicts. */
export async function combine(mirror: Mirror, head: string | null, work: Work): Promise<string | OpenMerge> {
  const { git } = mirror;
  if (head === null || head === work.onto) return work.commit;
  for (const copy of [work.commit, await mirror.replayOf(work.commit)]) {
    if (copy && (await isAncestor(git, copy, head))) return head;
  }
  if (work.onto && !(await isAncestor(git, work.onto, head))) return replay(mirror, head, work.onto, work.commit);
  if (await isAncestor(git, head, work.commit)) return work.commit;

  const merged = await mergeTrees(git, head, work.commit);
  if (merged.conflicts.size > 0) return { ...merged, commit: head, merging: [work.commit] };
  return commitTree(git, merged.tree, [head, work.commit], "Merge with the commits pushed meanwhile");
}

/** Applies `onto..tip` to a rewritten `head` as one commit, so that what was dropped from `onto` stays dropped. */
async function replay(mirror: Mirror, head: string, onto: string, tip: string): Promise<string | OpenMerge> {
  const { git } = mirror;
  const headTree = await treeOf(git, head);
  const mergedIn = await mergedFromOutside(git, head, onto, tip);
  const merging: string[] = [];
  const shared: string[] = [];
  for (const commit of mergedIn) ((await isAncestor(git, commit, head)) ? shared : merging).push(commit);
  const standIn = await commitTree(git, headTree, [onto, ...shared], "Stand-in for the rewritten head");
  const merged = await mergeTrees(git, standIn, tip);
  if (merged.conflicts.size > 0) return { ...merged, commit: head, merging };
  if (merged.tree === headTree && merging.length === 0) return head;

  const messages = await git.run(["log", "--reverse", "--format=%B", tip, "--not", onto, ...mergedIn, "--"]);
  const copy = await commitTree(git, merged.tree, [head, ...merging], messages);
  mirror.recordReplay(tip, copy);
  return copy;
}

/** What the run merged in, such as the base, that can stay a parent without bringing a dropped commit back. */
async function mergedFromOutside(git: Git, head: string, onto: string, tip: string): Promise<string[]> {
  const merges = await git.run(["rev-list", "--merges", "--parents", `${onto}..${tip}`, "--"]);
  const found: string[] = [];
  for (const parent of new Set(merges.split("\n").flatMap((line) => line.split(" ").slice(2)))) {
    const fork = await mergeBase(git, parent, onto);
    if (fork === null || (await isAncestor(git, fork, head))) found.push(parent);
  }
  return found;
}
