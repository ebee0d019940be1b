import type { CheckoutFacts } from "../../core/runs/brief.js";
import type { Job } from "../runner.js";
import { commitTree, isAncestor, resolveCommit } from "./history.js";
import { combine, mergeTrees, type OpenMerge } from "./merge.js";
import type { Mirror, Tips } from "./mirror.js";

/** What an agent finds: HEAD at `commit` and the files of `tree`, which is `commit` again if no merge is open. */
export type Start = OpenMerge;

export const startAt = (commit: string): Start => ({ commit, tree: commit, merging: [], conflicts: new Map() });

export interface Planned {
  tips: Tips;
  start: Start;
}

/** A start as plain data. */
export type SavedStart = Omit<Start, "conflicts"> & { conflicts: [string, string[]][] };

export const saveStart = (start: Start): SavedStart => ({ ...start, conflicts: [...start.conflicts] });
export const restoreStart = (saved: SavedStart): Start => ({ ...saved, conflicts: new Map(saved.conflicts) });

export function factsOf(branch: string, { tips, start }: Planned): CheckoutFacts {
  return { branch, base: tips.baseName, head: start.commit, conflicts: [...start.conflicts.keys()] };
}

export async function planStart(mirror: Mirror, tips: Tips, job: Pick<Job, "kept" | "mergeBase">): Promise<Start> {
  const { git } = mirror;
  // The mirror may have been deleted, or the board restored on another machine.
  const kept = job.kept && (await resolveCommit(git, job.kept.commit)) ? job.kept : null;
  const from = kept ? await combine(mirror, tips.head, kept) : (tips.head ?? tips.base);
  const start: Start = typeof from === "string" ? startAt(from) : from;
  if (!job.mergeBase) return start;

  const ours =
    typeof from === "string" ? from : await commitTree(git, from.tree, [from.commit, ...from.merging], "Unresolved");
  if (await isAncestor(git, tips.base, ours)) return start;
  const { tree, conflicts } = await mergeTrees(git, ours, tips.base);
  return {
    commit: start.commit,
    tree,
    merging: [...start.merging, tips.base],
    conflicts: new Map([...start.conflicts, ...conflicts]),
  };
}
