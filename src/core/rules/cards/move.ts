import type { Draft, Lane, Stop } from "../../model/card.js";
import type { StopCause } from "../../model/holds.js";
import { isFinished, isLegal, MOVES, type Move, type StoppedLane } from "../../model/lanes.js";
import type { Run, RunState } from "../../model/runs.js";
import type { WriteContext } from "../../ports/context.js";
import { endTenures, resumeTenures } from "../timeline/tenures.js";
import { liveRun, record } from "./lookups.js";

/** Closes a run's record. What it was given and did not answer is pending again. */
export function endRun(context: WriteContext, card: Draft, run: Run, state: RunState, error: string | null): number {
  const { store, clock } = context;
  store.runs.save({ ...run, state, error, leaseUntil: null, endedAt: clock.now() });
  for (const item of store.feedback.inState(card.id, "delivered"))
    store.feedback.save({ ...item, state: "pending" }, item);
  card.liveRunId = null;
  return record(context, card, "run_ended", { run: run.id, role: run.role, state, error });
}

/** The one way that a card changes lane. A live run ends with the lane that it worked in, and tenures with the card. */
export function move(context: WriteContext, card: Draft, name: Move, to: Lane = MOVES[name].to[0] ?? card.lane): void {
  if (!isLegal(name, card.lane, to)) throw new Error(`The move "${name}" does not lead from ${card.lane} to ${to}.`);
  const run = liveRun(context, card);
  if (run) endRun(context, card, run, "cancelled", `The card went to ${to}.`);
  const wasFinished = isFinished(card);
  card.lane = to;
  card.stop = null;
  // Only an undo takes a card back to where Complete found it.
  if (wasFinished) forgetReturn(card);
  if (isFinished(card)) endTenures(context, card);
  else if (wasFinished) resumeTenures(context, card);
}

/** Stops a card, remembering the lane that it was working in. */
export function park(
  context: WriteContext,
  card: Draft,
  name: Move,
  cause: StopCause & Pick<Stop, "said" | "over">,
  to?: StoppedLane,
): void {
  const from = card.stop?.from ?? card.lane;
  move(context, card, name, to);
  card.stop = { ...cause, from, seq: card.lastSeq };
}

/** Writes the cutoff after which earlier handoffs no longer hold the author. */
export function liftGuard(context: WriteContext, card: Draft, cause: string): void {
  card.unblockedSeq = record(context, card, "unblocked", { cause });
}

/** The card stays where it comes to next, and does not go back to where a remark found it. */
export function forgetReturn(card: Draft): void {
  card.returnTo = null;
}

/** Only failures in a row count towards the limit. */
export function forgetFailures(card: Draft): void {
  card.failures = 0;
}
