import { type Context, record } from "./context.js";
import { refusal } from "./errors.js";
import type { Card, Hold, Lane, Run, RunState } from "./model.js";
import { LANES } from "./model.js";
import { cardName } from "./text.js";

export const isFinished = (card: { lane: Lane }): boolean => card.lane === "done" || card.lane === "archived";

export const UNFINISHED_LANES = LANES.filter((lane) => !isFinished({ lane }));

export const isPerson = (reviewer: string): boolean => reviewer.startsWith("@");

export const hasOpenPull = (card: Card): boolean => card.pull?.state === "open";

/** The profile that reviews the card, if its reviewer is one. */
export const reviewingProfile = (card: Pick<Card, "reviewer">): string | null =>
  card.reviewer === null || isPerson(card.reviewer) ? null : card.reviewer;

/** Whether the card's work is pushed to GitHub, and not to a local repository or nowhere. */
export const livesOnGitHub = (card: Card): boolean =>
  card.workspace === "worktree" && card.workspacePath === null && card.repoId !== null;

export function requireUnfinished(card: Card): void {
  if (isFinished(card)) throw refusal(`${cardName(card)} is ${card.lane}. Move it to another lane first.`);
}

/** Closes a run's record. What it was given and did not answer is pending again. */
export function endRun(context: Context, card: Card, run: Run, state: RunState, error: string | null): number {
  const { store, clock } = context;
  store.runs.save({ ...run, state, error, leaseUntil: null, endedAt: clock.now() });
  for (const item of store.feedback.inState(card.id, "delivered"))
    store.feedback.save({ ...item, state: "pending" }, item);
  card.liveRunId = null;
  return record(context, card, "run_ended", { run: run.id, role: run.role, state, error });
}

export function liveRun({ store }: Context, card: Card): Run | undefined {
  return card.liveRunId === null ? undefined : store.runs.get(card.liveRunId);
}

/** The one way that a card changes lane, but for a claim. A live run ends with the lane that it worked in. */
export function enter(context: Context, card: Card, lane: Exclude<Lane, "running">): void {
  const run = liveRun(context, card);
  if (run) endRun(context, card, run, "cancelled", `The card went to ${lane}.`);
  card.lane = lane;
  card.stop = null;
}

/** Stops a card, remembering the lane that it was working in. */
export function park(
  context: Context,
  card: Card,
  lane: "blocked" | "triage" | "scheduled",
  hold: Hold,
  until: number | null = null,
): void {
  const from = card.stop?.from ?? card.lane;
  enter(context, card, lane);
  card.stop = { ...hold, from, until, seq: card.lastSeq };
}

/** The lane in which a stopped card with no pending feedback goes on. */
export function resumeLane(card: Card): "ready" | "review" | "acceptance" {
  const from = card.stop?.from;
  return (from === "review" || from === "acceptance") && card.pull?.state !== "closed" ? from : "ready";
}

/** Writes the cutoff after which earlier handoffs no longer hold the author. */
export function liftGuard(context: Context, card: Card, cause: string): void {
  card.unblockedSeq = record(context, card, "unblocked", { cause });
}

export const routeOrUnblock = (card: Card): string =>
  `Route feedback to the author (kanbounce route ${cardName(card)} "…"), or unblock the card (kanbounce unblock ${cardName(card)}).`;
