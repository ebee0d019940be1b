import { type Card, cardName, type Draft } from "../../model/card.js";
import { followsFailedRuns, type Hold, RUN_FAILED } from "../../model/holds.js";
import { ROLES } from "../../model/roles.js";
import type { Failure, Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip } from "../../text/plain.js";
import { LIMITS } from "../../tools/limits.js";
import { amendNote } from "../cards/lookups.js";
import { endRun, forgetFailures, move } from "../cards/move.js";
import { blockOnPrerequisite } from "../cards/preflight.js";
import { blockCard } from "../cards/stops.js";
import { pendingFromPeople, routeIfParked } from "../feedback/loops.js";
import { UNCOUNTED_RUNS } from "../holds/budget.js";
import { rateLimit } from "../holds/guard.js";

const FAILURE_LIMIT = 3;
const FIRST_BACKOFF_MS = 1000;
const MOST_BACKOFF_DOUBLINGS = 6;
const FIRST_COOLDOWN_MS = 5 * 60_000;
const MOST_COOLDOWN_DOUBLINGS = 6;

function coolDown(context: Context, profile: string): void {
  // Runs that were under way together meet the same limit, which counts once.
  if (rateLimit(context, profile)) return;
  const { cooldowns } = context.store;
  const strikes = cooldowns.get(profile)?.strikes ?? 0;
  const until = context.clock.now() + FIRST_COOLDOWN_MS * 2 ** Math.min(strikes, MOST_COOLDOWN_DOUBLINGS);
  cooldowns.put({ profile, until, strikes: strikes + 1 });
}

function backOff(context: WriteContext, card: Draft, doublings: number, text: string): void {
  const until = context.clock.now() + FIRST_BACKOFF_MS * 2 ** Math.min(doublings, MOST_BACKOFF_DOUBLINGS);
  amendNote(context, card, { backoff: { reason: "retry_backoff", text, until } });
}

function interruptionsInARow({ store }: Context, card: Card): number {
  const recent = store.runs.recent(card.id, MOST_BACKOFF_DOUBLINGS + 1);
  const other = recent.findIndex((run) => run.state !== "interrupted");
  return other === -1 ? recent.length : other;
}

export function failRun(context: WriteContext, card: Draft, run: Run, failure: Failure): void {
  // A question that waits its turn is no word on the failure.
  const said = card.kind === "question" ? [] : pendingFromPeople(context, card);
  const error = clip(failure.error, LIMITS.textCharacters / 2);
  const state = failure.kind === "refused" ? "failed" : failure.kind;
  endRun(context, card, run, state, error);
  // A place among the day's runs has come free.
  if (UNCOUNTED_RUNS.includes(state)) context.store.notes.wakeHeld(context.clock.now(), "run_limit");
  move(context, card, "run again", ROLES[run.role].waitsIn ?? card.lane);
  if (failure.renameTo && card.pullNumber === null) {
    card.branch = failure.renameTo;
  } else if (failure.kind === "rate_limited") {
    coolDown(context, run.profile);
  } else if (failure.kind === "interrupted") {
    backOff(context, card, interruptionsInARow(context, card) - 1, error);
  } else if (failure.kind === "refused") {
    blockOnPrerequisite(context, card, {
      detail: error,
      remedy: failure.remedy ?? "`kanbounce doctor --repo` tries the checkout again.",
    });
  } else if (failure.kind === "over_budget" && run.budget) {
    forgetFailures(card);
  } else if (++card.failures < FAILURE_LIMIT) {
    backOff(context, card, card.failures - 1, `The ${run.role}'s run failed: ${error}`);
  } else {
    const reason = `${card.failures} runs failed in a row. The last, by the ${run.role}: ${error}`;
    blockCard(context, card, RUN_FAILED, reason);
  }
  routeIfParked(context, card, said);
}

/** The run whose failure the hold quotes. Its log has all that the hold leaves out. */
export function failedRunOf({ store }: Context, card: Card, hold: Hold): number | null {
  const quotesRun = hold.reason === "retry_backoff" || followsFailedRuns(hold);
  const runs = quotesRun ? store.runs.recent(card.id, FAILURE_LIMIT) : [];
  const last = runs.find(({ role }) => role !== "screener");
  return last?.state === "failed" || last?.state === "timed_out" ? last.id : null;
}

export const whereTheRestIs = (card: Card, runId: number): string =>
  `\`kanbounce log ${cardName(card)} --run ${runId}\` shows all that it printed.`;

/** A provider that answers again is trusted again. */
export function clearCooldown(context: Context, profile: string): void {
  if (!rateLimit(context, profile)) context.store.cooldowns.remove(profile);
}
