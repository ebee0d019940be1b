/** The two halves of moving a published branch onto its base. The board notes the copy between them. */

import type { PushOutcome, Replay, Stacking } from "../../../core/model/runs.js";
import type { Branch, MergedInto } from "../../ports/runner.js";
import { Refusal } from "../commands/remote.js";
import { resolveCommit } from "../history/history.js";
import { unpublished } from "../mirror/mirror.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { isLastingRefusal, pushWithLease } from "./push.js";
import { lacksChange, replayOnto } from "./replay.js";
import { endorse } from "./signing.js";

export async function replayBranch(mirrors: Mirrors, branch: Branch, stacking: Stacking): Promise<Replay> {
  const mirror = await mirrors.open(branch);
  try {
    return await mirror.mended(async () => {
      const { base, head } = await mirror.fetch();
      if (head === null)
        throw new Refusal(`The branch ${branch.name} is gone. Restore it and unblock the card, or cancel the card.`);
      const replay = await replayOnto(mirror, { head, base }, stacking);
      if (replay.kind !== "replayed") return replay;
      const range = unpublished(replay.copy, { onto: null, base });
      return { ...replay, copy: await endorse(mirror, replay.copy, range, branch.identity.name) };
    });
  } catch (error) {
    if (!isLastingRefusal(error)) throw error;
    return { kind: "refused", reason: error.message };
  }
}

/** Puts `copy` in the place of `head`, or makes the branch if that is null. One that is made already stays. */
export async function replaceBranch(
  mirrors: Mirrors,
  branch: Branch,
  head: string | null,
  copy: string,
): Promise<PushOutcome> {
  const mirror = await mirrors.open(branch);
  try {
    await pushWithLease(mirror, head, copy);
    return { kind: "pushed", head: copy };
  } catch (error) {
    if (!isLastingRefusal(error)) throw error;
    const now = await mirror.fetchHead();
    if (now === head) return { kind: "refused", reason: error.message };
    return head === null && now !== null ? { kind: "pushed", head: now } : { kind: "conflict", files: [] };
  }
}

/** What the origin no longer has, or will not give, is not held to be lost. */
export async function isLostFrom(
  mirrors: Mirrors,
  branch: Branch,
  commits: MergedInto,
  stacking: Stacking,
): Promise<boolean> {
  const mirror = await mirrors.open(branch);
  try {
    return await mirror.mended(async () => {
      for (const commit of [commits.head, commits.tip])
        if (!(await resolveCommit(mirror.git, commit))) await mirror.fetchObjects(commit);
      return lacksChange(mirror, commits, stacking);
    });
  } catch (error) {
    if (!isLastingRefusal(error)) throw error;
    return false;
  }
}
