import type { Branch, Restacked } from "../../ports/runner.js";
import { commitTree, isAncestor } from "../history/history.js";
import { mergeTrees, standInForBase } from "../mirror/merge.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { pushWork } from "./push.js";

/**
 * Merges the base into the branch. With `mergedHead`, the base has that commit's changes though perhaps not the commit,
 * as after a squash, so only the branch's own changes are carried over. Null if there is nothing to do, or if it
 * conflicts in a way that GitHub sees too, and then tells the author.
 */
export async function restack(mirrors: Mirrors, branch: Branch, mergedHead: string | null): Promise<Restacked> {
  const mirror = await mirrors.open(branch);
  const { git } = mirror;
  const { base, baseName, head } = await mirror.fetch();
  if (head === null || (await isAncestor(git, base, head))) return null;
  const standIn = await standInForBase(mirror, head, base, mergedHead);
  if (mergedHead && standIn === base) return null;
  const { tree, conflicts } = await mergeTrees(git, head, standIn);
  if (conflicts.size > 0) return mergedHead ? { kind: "conflicts_with_base" } : null;
  const commit = await commitTree(git, tree, [head, base], `Merge ${baseName}`);
  return pushWork(mirrors, branch, { commit, onto: head, changed: true });
}
