/** What a runner or a publisher reports. A run that has lost its claim changes nothing. */

import type { Context } from "../context.js";
import { editCard } from "../edit.js";
import type { Card, PushOutcome, Run, RunOutcome } from "../model.js";
import { concludePush, finishAuthorRun } from "./author-end.js";
import { clearCooldown, failRun } from "./failure.js";
import { lapseOf } from "./remote.js";
import { finishReviewerRun } from "./reviewer-end.js";

function editLiveRun(
  context: Context,
  runId: number,
  state: "running" | "publishing",
  change: (card: Card, run: Run) => void,
): boolean {
  return context.store.transaction(() => {
    const run = context.store.runs.get(runId);
    if (run?.state !== state) return false;
    editCard(context, run.cardId, (card) => change(card, run));
    return true;
  });
}

/** Returns whether the run still held its claim. */
export function finishRun(context: Context, runId: number, outcome: RunOutcome): boolean {
  const { runs } = context.store;
  // A run that was cancelled has still been paid for.
  const cancelled = outcome.usage && runs.get(runId);
  if (cancelled?.state === "cancelled") context.store.transaction(() => runs.save({ ...cancelled, ...outcome.usage }));
  return editLiveRun(context, runId, "running", (card, claimed) => {
    const run = { ...claimed, ...outcome.usage };
    if (outcome.kind !== "finished") {
      failRun(context, card, run, outcome);
      return;
    }
    clearCooldown(context, run.profile);
    const finish = run.role === "author" ? finishAuthorRun : finishReviewerRun;
    finish(context, card, { ...run, result: outcome.result, work: outcome.work });
  });
}

export function finishPublishing(context: Context, runId: number, push: PushOutcome): boolean {
  return editLiveRun(context, runId, "publishing", (card, run) => concludePush(context, card, run, push));
}

/** Shows on the card why its work is not published yet. */
export function delayPublishing(context: Context, runId: number, error: string): void {
  editLiveRun(context, runId, "publishing", (_card, run) => context.store.runs.save({ ...run, error }));
}

/** Requeues each run whose holder has not been heard from in time. */
export function expireLeases(context: Context): void {
  for (const run of context.store.runs.inState("running")) {
    if (run.leaseUntil === null || run.leaseUntil > context.clock.now()) continue;
    finishRun(context, run.id, { kind: "timed_out", error: lapseOf(run) });
  }
}
