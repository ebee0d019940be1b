import type { WriteContext } from "../context.js";
import type { Draft, Role, Run, RunOutcome } from "../model.js";
import { finishAuthorRun } from "./author-end.js";
import { clearCooldown, failRun } from "./failure.js";
import { finishReviewerRun } from "./reviewer-end.js";

const FINISH: Record<Role, (context: WriteContext, card: Draft, run: Run) => void> = {
  author: finishAuthorRun,
  reviewer: finishReviewerRun,
};

/** A run that has lost its claim changes nothing, but one that was cancelled has still been paid for. */
export function endAgentRun(context: WriteContext, card: Draft, runId: number, outcome: RunOutcome): void {
  const { runs } = context.store;
  const claimed = runs.get(runId);
  if (!claimed) return;
  const run = { ...claimed, ...outcome.usage };
  if (run.state === "cancelled" && outcome.usage) runs.save(run);
  if (run.state !== "running") return;
  if (outcome.kind !== "finished") {
    failRun(context, card, run, outcome);
    return;
  }
  clearCooldown(context, run.profile);
  FINISH[run.role](context, card, { ...run, result: outcome.result, work: outcome.work });
}
