/** What a runner or a publisher reports, by the id of its run. */

import { CLOCK, GITHUB, RUN } from "../model/actors.js";
import type { Actor } from "../model/card.js";
import type { PullFacts } from "../model/github.js";
import type { PushOutcome, RunOutcome, RunState } from "../model/runs.js";
import type { Context } from "../ports/context.js";
import type { Command } from "../rules/commands/command.js";
import { lapseOf } from "../rules/runs/remote.js";
import { apply } from "./apply.js";

/** Returns whether the run was still in `state`, and so held its claim. */
function report(context: Context, actor: Actor, state: RunState, command: Command & { runId: number }): boolean {
  return context.store.transaction(() => {
    const run = context.store.runs.get(command.runId);
    if (run) apply(context, actor, run.cardId, command);
    return run?.state === state;
  });
}

export const finishRun = (context: Context, runId: number, outcome: RunOutcome): boolean =>
  report(context, RUN, "running", { name: "run_ended", runId, outcome });

/** `pull` is the one that was opened for the work. */
export function finishPublishing(context: Context, runId: number, push: PushOutcome, pull?: PullFacts): boolean {
  return context.store.transaction(() => {
    const held = report(context, RUN, "publishing", { name: "push_ended", runId, push, pull });
    const cardId = context.store.runs.get(runId)?.cardId;
    // The pull request was closed or merged before the App learned that it had been opened.
    if (pull && cardId && pull.state !== "open") apply(context, GITHUB, cardId, { name: "pull_read", pull });
    return held;
  });
}

/** Shows on the card why its work is not published yet. */
export const delayPublishing = (context: Context, runId: number, error: string): boolean =>
  report(context, RUN, "publishing", { name: "push_delayed", runId, error });

/** Requeues each run whose holder has not been heard from in time. */
export function expireLeases(context: Context): void {
  for (const run of context.store.runs.inState("running")) {
    if (run.leaseUntil === null || run.leaseUntil > context.clock.now()) continue;
    const outcome = { kind: "timed_out", error: lapseOf(run) } as const;
    report(context, CLOCK, "running", { name: "run_ended", runId: run.id, outcome });
  }
}
