/** Makes a stacked branch's own commits again on its base, so that it keeps nothing of what was below it. */

import type { Replay, Stacking } from "../../../core/model/runs.js";
import type { Git } from "../commands/command.js";
import { commitTree, isAncestor, treeOf } from "../history/history.js";
import { type Commit, commitsIn, copyOf } from "../history/rewrite.js";
import { withPaths } from "../history/trees.js";
import { borrowedBy } from "../mirror/borrowed.js";
import { carryOver, mergeTrees } from "../mirror/merge.js";
import type { Mirror } from "../mirror/mirror.js";

/** What is replayed, and where. */
interface Course {
  mirror: Mirror;
  base: string;
  /** The branch's own commits, parents first. */
  own: Commit[];
  /** One commit with all that they start from, and one with all that they are to start from. */
  from: string;
  onto: string;
  /** Those of its starts that a branch still has. */
  kept: string[];
}

type Merge = Commit & { borrowed: string };

/** Merges each of `others` into `first`. One that conflicts is left out, unless `evenSo`. */
async function joined(git: Git, first: string, others: string[], evenSo: boolean): Promise<string> {
  let tip = first;
  for (const other of others) {
    if (await isAncestor(git, other, tip)) continue;
    const { tree, conflicts } = await mergeTrees(git, tip, other);
    if (evenSo || conflicts.size === 0) tip = await commitTree(git, tree, [tip, other], "Merge what it builds on");
  }
  return tip;
}

const isMerge = ({ parents }: Commit): boolean => parents.length > 1;

/** Null if one of them conflicts. One whose change is there already is left out. */
async function picked(git: Git, commits: Commit[], onto: string): Promise<string | null> {
  let tip = onto;
  for (const commit of commits.filter((each) => !isMerge(each))) {
    const [parent] = commit.parents;
    const merged = parent ? await carryOver(git, parent, commit.id, tip) : null;
    if (!parent || !merged || merged.conflicts.size > 0) return null;
    const isSpent = merged.tree === (await treeOf(git, tip)) && commit.tree !== (await treeOf(git, parent));
    if (!isSpent) tip = await copyOf(git, commit, merged.tree, [tip]);
  }
  return tip;
}

function asOneCommit({ mirror: { git, branch }, onto }: Course, commits: Commit[], tree: string): Promise<string> {
  const plain = commits.filter((commit) => !isMerge(commit));
  const messages = new Set((plain.length > 0 ? plain : commits).map(({ message }) => message.trim()));
  const people = commits.map(({ author }) => author).filter(({ name }) => name !== branch.identity.name);
  const credits = new Set(people.map(({ name, email }) => `Co-authored-by: ${name} <${email}>`));
  const input = `${[...messages, [...credits].join("\n")].join("\n\n").trim()}\n`;
  return git.run(["commit-tree", "-p", onto, tree], { input });
}

/** The paths that whoever made the merge has decided on. The App's runs are shown all that a replay would meet. */
async function isSettledBy({ mirror: { git, branch } }: Course, merge: Merge, paths: string[]): Promise<boolean> {
  const [ours = "", theirs = ""] = merge.parents;
  if (merge.author.name === branch.identity.name) return true;
  const { conflicts } = await mergeTrees(git, ours, theirs);
  return paths.every((path) => conflicts.has(path));
}

/** The files of `tip` on the new base, or the paths that conflict. A conflict that `merge` has resolved stays so. */
async function filesOf(course: Course, tip: string, merge: Merge | undefined): Promise<string | string[]> {
  const { mirror, from, onto, kept } = course;
  const { git } = mirror;
  const pathsIn = ({ conflicts }: { conflicts: Map<string, unknown> }): string[] => [...conflicts.keys()];
  const direct = await carryOver(git, from, tip, onto);
  if (direct.conflicts.size === 0) return direct.tree;
  if (!merge) return pathsIn(direct);
  const asMerged = await joined(git, merge.borrowed, kept, false);
  const first = await carryOver(git, from, tip, asMerged);
  if (!(await isSettledBy(course, merge, pathsIn(first)))) return pathsIn(direct);
  const settled = await withPaths(git, mirror.path, first.tree, tip, pathsIn(first));
  const second = await carryOver(git, asMerged, settled, onto);
  return second.conflicts.size === 0 ? second.tree : pathsIn(second);
}

/** The last of its own commits that merged a borrowed one into earlier ones. */
function lastMerge(own: Commit[]): Merge | undefined {
  const all = new Set(own.map(({ id }) => id));
  const withWork = new Set<string>();
  let last: Merge | undefined;
  for (const commit of own) {
    if (isMerge(commit) && !commit.parents.some((parent) => withWork.has(parent))) continue;
    withWork.add(commit.id);
    const borrowed = isMerge(commit) && commit.parents.find((parent) => !all.has(parent));
    if (borrowed) last = { ...commit, borrowed };
  }
  return last;
}

/** What came up to a merge that resolved conflicts becomes one commit, and what came after it follows. */
async function pickedAfter(course: Course, merge: Merge): Promise<string | null> {
  const { git } = course.mirror;
  const before = new Set((await git.run(["rev-list", merge.id, "--not", course.base, "--"])).split("\n"));
  const tree = await filesOf(course, merge.id, merge);
  if (typeof tree !== "string") return null;
  const early = course.own.filter(({ id }) => before.has(id));
  const late = course.own.filter(({ id }) => !before.has(id));
  return picked(git, late, await asOneCommit(course, early, tree));
}

/** Commit by commit where that ends in `tree`, and otherwise as one. */
async function rebuilt(course: Course, tree: string, merge: Merge | undefined): Promise<string> {
  const { mirror, own, onto } = course;
  const fits = async (tip: string | null): Promise<string | null> =>
    tip !== null && tip !== onto && (await treeOf(mirror.git, tip)) === tree ? tip : null;
  return (
    (await fits(await picked(mirror.git, own, onto))) ??
    (merge && (await fits(await pickedAfter(course, merge)))) ??
    asOneCommit(course, own, tree)
  );
}

type Change = Record<"from" | "head", string>;

async function isSameChange(git: Git, original: Change, copy: Change): Promise<boolean> {
  const back = await carryOver(git, copy.from, copy.head, original.from);
  return back.conflicts.size === 0 && back.tree === (await treeOf(git, original.head));
}

/** Nothing is signed or pushed here. */
export async function replayOnto(
  mirror: Mirror,
  { head, base }: Record<"head" | "base", string>,
  stacking: Stacking,
): Promise<Replay> {
  const { git, branch } = mirror;
  const inPlace = { kind: "in_place", head } as const;
  const { starts, beside, dropped } = await borrowedBy(mirror, head, base, stacking);
  const [first, ...others] = starts;
  const own = await commitsIn(git, [head, "--not", base, ...starts]);
  if (!first || own.length === 0 || (stacking.onlyToDrop && dropped.length === 0)) return inPlace;
  const [from, onto] = [await joined(git, first, others, true), await joined(git, base, beside, false)];
  const course = { mirror, base, own, from, onto, kept: starts.filter((start) => !dropped.includes(start)) };
  const merge = lastMerge(own);
  const hasMergedBase = merge !== undefined && (await isAncestor(git, merge.borrowed, base));
  const standsOnBase = dropped.length === 0 && (await isAncestor(git, base, head));
  const people = [...new Set(own.map(({ author }) => author.name))].filter((name) => name !== branch.identity.name);
  const cannotSign = branch.origin.signer !== undefined && people.length > 0;
  if (standsOnBase && (!hasMergedBase || cannotSign)) return inPlace;
  if (cannotSign) return { kind: "unsignable", head, people };

  const tree = await filesOf(course, head, merge);
  if (typeof tree !== "string") return { kind: "conflict", head, files: tree };
  const copy = await rebuilt(course, tree, merge);
  const isSame = await isSameChange(git, { from, head }, { from: onto, head: copy });
  return { kind: "replayed", head, copy, base, isSame, isEmpty: tree === (await treeOf(git, onto)) };
}

/** Whether `tip` has nothing at all of the change that `head` makes to what it has borrowed. */
export async function lacksChange(
  mirror: Mirror,
  { head, tip }: Record<"head" | "tip", string>,
  stacking: Stacking,
): Promise<boolean> {
  const { git } = mirror;
  // The lower branch's later heads can have copies of the branch's own commits, which must not pass for borrowed.
  const history = new Set((await git.run(["rev-list", head, "--not", tip, "--"])).split("\n"));
  const stoodOn = stacking.stoodOn.filter((commit) => history.has(commit));
  const [first, ...others] = (await borrowedBy(mirror, head, tip, { ...stacking, stoodOn })).starts;
  if (!first) return false;
  const from = await joined(git, first, others, true);
  const there = await carryOver(git, from, head, tip);
  if (there.conflicts.size > 0 || there.tree === (await treeOf(git, tip))) return false;
  return isSameChange(git, { from, head }, { from: tip, head: there.tree });
}
