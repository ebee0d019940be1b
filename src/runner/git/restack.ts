import type { PushOutcome } from "../../core/model.js";
import type { Branch } from "../runner.js";
import { commitTree, isAncestor, mergeBase, resolveCommit, treeOf } from "./history.js";
import { mergeTrees } from "./merge.js";
import type { Mirrors } from "./mirrors.js";
import { pushWork } from "./push.js";

/**
 * Merges the base into the branch. With `mergedHead`, the base has that commit's changes though perhaps not the commit,
 * as after a squash, so only the branch's own changes are carried over. Null if there is nothing to do, or if it
 * conflicts, which GitHub then tells the author.
 */
export async function restack(
  mirrors: Mirrors,
  branch: Branch,
  mergedHead: string | null,
): Promise<PushOutcome | null> {
  const mirror = await mirrors.open(branch);
  const { git } = mirror;
  const { base, baseName, head } = await mirror.fetch();
  if (head === null || (await isAncestor(git, base, head))) return null;
  if (mergedHead && !(await resolveCommit(git, mergedHead))) await mirror.fetchObjects(mergedHead);
  const borrowed = mergedHead && (await mergeBase(git, head, mergedHead));
  const isSquashed = borrowed && !(await isAncestor(git, borrowed, base));
  if (mergedHead && !isSquashed) return null;
  const standIn = isSquashed
    ? await commitTree(git, await treeOf(git, base), [base, borrowed], "Stand-in for the base")
    : base;
  const { tree, conflicts } = await mergeTrees(git, head, standIn);
  if (conflicts.size > 0) return null;
  const commit = await commitTree(git, tree, [head, base], `Merge ${baseName}`);
  return pushWork(mirrors, branch, { commit, onto: head, changed: true });
}
