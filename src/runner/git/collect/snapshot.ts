/** Works out which of the things that an agent left in its checkout are its work. Its processes must be gone. */

import { shortSha } from "../../../core/text/plain.js";
import { readInHome } from "../../agent/home.js";
import { isRealFolder } from "../../tools/files.js";
import type { Checkout } from "../checkout/checkout.js";
import { sanitiseGitDir, writeRefs } from "../checkout/git-dir.js";
import { type Leftover, untouched } from "../checkout/leftovers.js";
import { stageAll } from "../checkout/staging.js";
import { type Planned, publishedIn, type Start } from "../checkout/start.js";
import { fields, type Git, RAW, readable } from "../commands/command.js";
import type { Snapshot } from "../history/draft.js";
import { commitTree, isAncestor, mergeBase, treeOf } from "../history/history.js";
import { withPathsFrom } from "../history/trees.js";
import { mergeTrees } from "../mirror/merge.js";
import { named, nestedFault } from "./faults.js";
import { type Left, rememberLeft } from "./left.js";

/** Holds the files as they were left, where those are not the work. */
const LEFT_BRANCH = "left-by-last-run";

export interface Taken {
  snapshot: Snapshot;
  /** What keeps the snapshot from being pushed, even if its run has finished. */
  faults: string[];
  notes: string[];
  /** The files on disk are exactly the snapshot's. */
  isAsLeft?: boolean;
  /** Where this run left commits or stashed edits that are not in its work. */
  strays: string[];
}

/** The commit that all new work must descend from. */
export async function floorOf(git: Git, { tips, start }: Planned): Promise<string> {
  if (tips.head || start.commit === tips.base) return tips.head ?? tips.base;
  const [former] = start.formerBases;
  return (await mergeBase(git, start.commit, tips.base, ...start.formerBases)) ?? former ?? start.commit;
}

/**
 * The edits that a half-done operation had no part in, on top of `head`. Such an operation stages or conflicts in all
 * that it touches.
 */
async function editsBeside(checkout: Checkout, left: Left, files: string, head: string): Promise<string> {
  const { git } = checkout;
  const touched = await checkout.withAgentIndex.attempt(
    ["diff-index", "--cached", "-z", "--name-only", left.head, "--"],
    RAW,
  );
  const tree = await withPathsFrom(git, files, left.head, fields(touched.stdout));
  if (head === left.head) return tree;
  const standIn = await commitTree(git, await treeOf(git, head), [left.head], "Stand-in for the branch");
  const merged = await mergeTrees(git, standIn, await commitTree(git, tree, [left.head], "Edits"));
  return merged.conflicts.size === 0 ? merged.tree : treeOf(git, head);
}

/** Redoes a merge of the board's that the agent aborted. Only naming the parent would silently undo that side's changes. */
async function withOwedMerges(git: Git, start: Start, taken: Taken): Promise<Taken> {
  const snapshot = { ...taken.snapshot };
  const faults = [...taken.faults];
  for (const side of start.merging.filter((each) => !snapshot.merging.includes(each))) {
    if (await isAncestor(git, side, snapshot.head)) continue;
    const ours = await commitTree(git, snapshot.tree, [snapshot.head, ...snapshot.merging], "Work so far");
    const { tree, conflicts } = await mergeTrees(git, ours, side);
    const paths = [...conflicts.keys()];
    Object.assign(snapshot, {
      tree,
      merging: [...snapshot.merging, side],
      unresolved: [...snapshot.unresolved, ...paths],
    });
    if (paths.length > 0)
      faults.push(`The merge was abandoned, and still conflicts in ${named(paths)}.\n\nIt is open again. Resolve it.`);
  }
  return { ...taken, snapshot, faults, isAsLeft: taken.isAsLeft && snapshot.tree === taken.snapshot.tree };
}

async function straysOf({ git, tips }: Checkout, start: Start, left: Left, head: string): Promise<string[]> {
  const known = [head, ...publishedIn({ tips, start }), ...Object.values(start.branches), ...start.stashes];
  const isNew = async (commit: string): Promise<boolean> =>
    !known.includes(commit) && (await git.run(["rev-list", "-1", commit, "--not", ...known, "--"])) !== "";
  const places = [
    ...Object.entries(left.branches ?? {}).map(([name, commit]) => ({ commit, place: `the branch ${name}` })),
    ...(left.stashes ?? []).map((commit) => ({ commit, place: "the stash" })),
  ];
  if (!places.some(({ commit }) => commit === left.head))
    places.push({ commit: left.head, place: `the branch ${LEFT_BRANCH}` });
  const strays = new Set<string>();
  for (const { commit, place } of places) if (await isNew(commit)) strays.add(place);
  return [...strays];
}

/** If HEAD descends from the card's branch, HEAD and its loose edits are the work. Otherwise the branch's tip is. */
export async function takeSnapshot(
  checkout: Checkout,
  start: Start,
  leftovers: Leftover[],
  home: string,
): Promise<Taken> {
  const { git, gitDir, mirror, tips } = checkout;
  if (!(await isRealFolder(checkout.path))) throw new Error("The agent removed or replaced its checkout.");
  await sanitiseGitDir(gitDir, mirror);
  await checkout.unlock();
  const left = await rememberLeft(checkout, start);
  await writeRefs(gitDir, mirror, tips, start.commit);
  await checkout.noteExcludes(await readInHome(home, ".config/git/ignore"));
  const { tree: files, nested, isWhole } = await stageAll(checkout, left.head, await untouched(checkout, leftovers));

  const from = left.rebasedFrom ?? left.head;
  const isOnBranch = await isAncestor(git, left.branchTip ?? (await floorOf(git, { tips, start })), from);
  const head = isOnBranch ? from : (left.branchTip ?? start.commit);
  const { halfDone, branches = {}, stashes = [] } = left;
  const snapshot: Snapshot = { head, tree: files, merging: left.merging, unresolved: [], branches, stashes, nested };
  const taken: Taken = { snapshot, faults: [], notes: [], strays: await straysOf(checkout, start, left, head) };

  if (isOnBranch && !halfDone) {
    taken.isAsLeft = isWhole;
    if (left.merging.length > 0 || head === start.commit) snapshot.unresolved = [...start.conflicts.keys()];
    if (nested.length > 0) taken.faults.push(nestedFault(nested.map(readable)));
  } else {
    const hasEdits = files !== (await treeOf(git, left.head));
    const asLeft = hasEdits ? await commitTree(git, files, [left.head], "The files as they were left") : left.head;
    const isItsOwn =
      (await git.run(["rev-list", "-1", asLeft, "--not", head, ...publishedIn({ tips, start }), "--"])) !== "";
    if (isItsOwn) snapshot.branches = { ...branches, [LEFT_BRANCH]: asLeft };
    const tree = halfDone && isOnBranch ? await editsBeside(checkout, left, files, head) : await treeOf(git, head);
    Object.assign(snapshot, { tree, merging: [], nested: [] });
    const where = `It ended at ${shortSha(left.head)}, away from its branch, so what it changed there is not in its work.`;
    if (isItsOwn && !halfDone) taken.notes.push(where);
    if (halfDone) {
      const rest = `The checkout is as it was before that, and the files as you left them are on the branch ${LEFT_BRANCH}. Do it again to its end, or go on without it.`;
      taken.faults.push(`A ${halfDone} was left half done.\n\n${rest}`);
    }
  }
  return withOwedMerges(git, start, taken);
}
