import type { InspectionOrder, InspectionReport } from "../../../core/model/inspection.js";
import { noteworthyIn } from "../../../core/text/noteworthy.js";
import { isWorthRetrying } from "../../../core/tools/errors.js";
import type { Branch } from "../../ports/runner.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { changesBetween } from "./changes.js";
import { type Source, startOfWhole, withSource } from "./compare.js";
import { followFindings } from "./lines.js";
import { followFixes } from "./lost-fixes.js";

const UNREADABLE = { noteworthy: null, removed: [], restored: [], findings: [], isForcedOut: false };

/** The run that made the head knows its fork, which saves a fetch. */
async function forkOf(source: Source, { head, fork, lastBase, stacking }: InspectionOrder): Promise<string | null> {
  if (fork && (await source.has(fork)) && (await source.has(head))) return fork;
  const start = await startOfWhole(source, { kind: "whole", commit: head, lastBase, stacking });
  return "tree" in start ? start.tree : null;
}

/** Throws only when trying again later may help. */
export async function inspect(mirrors: Mirrors, branch: Branch, order: InspectionOrder): Promise<InspectionReport> {
  const { isForcedOut, ...report } = await withSource(mirrors, branch, undefined, async (source) => {
    const fork = await forkOf(source, order);
    if (fork === null) return UNREADABLE;
    const { files } = await changesBetween(source.git, fork, order.head);
    const [findings, fixes] = [await followFindings(source, order), await followFixes(source, order)];
    return { noteworthy: noteworthyIn(files), findings, ...fixes };
  }).catch((error: unknown) => (isWorthRetrying(error) ? Promise.reject(error) : UNREADABLE));
  if (!isForcedOut) return report;
  return { ...report, rewrittenBy: await branch.origin.lastForcePusher?.(branch.name) };
}
