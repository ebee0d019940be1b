import type { Draft } from "../../model/card.js";
import { ROLES } from "../../model/roles.js";
import type { Finished, Role, Run, RunOutcome } from "../../model/runs.js";
import type { WriteContext } from "../../ports/context.js";
import { notify } from "../cards/messages.js";
import { finishScreenerRun } from "../feedback/screening.js";
import { finishPlannerRun } from "../plans/life.js";
import { finishAnswererRun } from "../questions/life.js";
import { finishAuthorRun } from "./author-end.js";
import { clearCooldown, failRun } from "./failure.js";
import { finishReviewerRun } from "./reviewer-end.js";
import { forgetUnchecked, noteUnchecked, resultOfUnchecked } from "./unchecked.js";
import { keepWork } from "./unpushed.js";

const FINISH: Record<
  Exclude<Role, "screener">,
  (context: WriteContext, card: Draft, run: Run, outcome: Finished) => void
> = {
  author: finishAuthorRun,
  reviewer: finishReviewerRun,
  planner: finishPlannerRun,
  answerer: finishAnswererRun,
};

/** A run that has lost its claim moves no card. One that was cancelled has still been paid for, and its work is kept. */
export function endAgentRun(context: WriteContext, card: Draft, runId: number, outcome: RunOutcome): void {
  const { runs } = context.store;
  const claimed = runs.get(runId);
  if (!claimed) return;
  const cutShort = outcome.kind !== "finished" && claimed.intent !== "verify" && outcome.result;
  const run = {
    ...claimed,
    ...(cutShort && { result: cutShort }),
    ...outcome.usage,
    notes: outcome.notes ?? claimed.notes,
    refusedHosts: outcome.refusedHosts ?? claimed.refusedHosts,
    pictures: outcome.pictures ? { commit: outcome.work?.commit ?? claimed.startHead, names: outcome.pictures } : null,
    // However an author's run ends, what it left is its own change.
    work: (ROLES[claimed.role].writes && outcome.work) || claimed.work,
  };
  // One that only verifies leaves the work as it found it, still to be checked.
  function keep(): void {
    if (run.intent === "verify") return;
    keepWork(card, run, outcome.work);
    if (cutShort) noteUnchecked(context, card, run);
  }
  if (run.state === "cancelled") {
    runs.save(run);
    keep();
    if (outcome.usage) notify(context, card, { kind: "status" });
  }
  if (run.state !== "running") return;
  if (run.role === "screener") return void finishScreenerRun(context, card, run, outcome);
  if (outcome.kind !== "finished") {
    keep();
    if (outcome.isWorkLost) forgetUnchecked(card);
    failRun(context, card, run, outcome);
    return;
  }
  if (run.intent !== "verify") clearCooldown(context, run.profile);
  const result = run.intent === "verify" ? resultOfUnchecked(context, card) : outcome.result;
  FINISH[run.role](context, card, { ...run, result, work: outcome.work }, outcome);
}
