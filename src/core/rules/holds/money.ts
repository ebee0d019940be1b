/** The limits in dollars: when they hold a card, and what they leave for its next run. */

import type { Card, Draft } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import type { Budget, Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { dollars } from "../../text/plain.js";
import { DAY_MS } from "../../tools/clock.js";
import { record } from "../cards/lookups.js";

/** Sums are rounded to this, as the store's are: in floating point, 0.7 + 0.1 is less than 0.8. */
const MICRODOLLARS = 1e6;
const rounded = (usd: number): number => Math.round(usd * MICRODOLLARS) / MICRODOLLARS;

/** From what cost the card's budget counts, and the last run whose stop the operator has lifted. */
function lastRenewal({ store }: Context, card: Card): { spent: number; run: number } {
  const { spent = 0, run = 0 } = store.events.last(card.id, "budget_renewed")?.data ?? {};
  return { spent: Number(spent), run: Number(run) };
}

const spentOn = ({ store }: Context, card: Card): number => store.runs.spending({ cardId: card.id }).cost_usd ?? 0;

/** The card's last run, if it stopped at what this limit left it, and the limit has not been raised since. */
function stoppedBy({ store }: Context, card: Card, setting: Budget["setting"], limit: number): Run | undefined {
  const [last] = store.runs.recent(card.id, 1);
  return last?.state === "over_budget" && last.budget?.setting === setting && limit <= last.budget.limit
    ? last
    : undefined;
}

export function dollarsPerCard(context: Context, card: Card): (Hold & { reason: "card_budget" }) | null {
  const limit = context.config.limits.usd_per_card;
  if (limit === null) return null;
  const renewal = lastRenewal(context, card);
  const spending = context.store.runs.spending({ cardId: card.id });
  const spent = rounded((spending.cost_usd ?? 0) - renewal.spent);
  // A program's own sum may be a little ahead of what it reports.
  const hasStopped = (stoppedBy(context, card, "usd_per_card", limit)?.id ?? 0) > renewal.run;
  if (spent < limit && !hasStopped) return null;
  return {
    reason: "card_budget",
    limit,
    spent,
    isEstimated: spending.estimated_runs > 0,
    isRenewed: renewal.spent > 0,
  };
}

/** Whether the operator's unblock would give the card more to spend. */
export const isOutOfMoney = (context: Context, card: Card): boolean =>
  (dollarsPerCard(context, card) ?? dayShare(context, card)) !== null;

/** Gives the card its budget anew if it has spent that, and lets it take another share of the day's. Says which. */
export function renewBudget(context: WriteContext, card: Draft): string {
  const [last] = context.store.runs.recent(card.id, 1);
  const hold = dollarsPerCard(context, card);
  const spent = hold ? spentOn(context, card) : lastRenewal(context, card).spent;
  record(context, card, "budget_renewed", { spent, run: last?.id ?? 0 });
  return hold ? `${dollars(hold.limit)} more to spend` : "another share of the day's budget";
}

export function dollarsPerDay({ store, clock, config }: Context): Hold | null {
  const limit = config.limits.usd_per_day;
  if (limit === null) return null;
  let spent = 0;
  for (const { startedAt, costUsd } of store.runs.costsSince(clock.now() - DAY_MS)) {
    spent += costUsd;
    if (rounded(spent) >= limit) return { reason: "daily_budget", limit, until: startedAt + DAY_MS };
  }
  return null;
}

/** A card that has used up its share waits until some of the day's money is free again, or it would take the others' shares. */
export function dayShare(context: Context, card: Card): Hold | null {
  const { store, clock, config } = context;
  const limit = config.limits.usd_per_day;
  const run = limit === null ? undefined : stoppedBy(context, card, "usd_per_day", limit);
  if (limit === null || !run?.budget || run.id <= lastRenewal(context, card).run) return null;
  const oldest = store.runs.costsSince((run.endedAt ?? 0) - DAY_MS).at(-1)?.startedAt ?? Infinity;
  const until = Math.min(oldest, run.startedAt) + DAY_MS;
  return until > clock.now() ? { reason: "daily_budget", limit, until, share: run.budget.usd } : null;
}

/** What is left of the day's budget, less what live runs were given. */
function unpromised({ store, clock }: Context, limit: number): number {
  const spent = store.runs.costsSince(clock.now() - DAY_MS).map(({ costUsd }) => costUsd);
  const given = store.runs.inState("running").map(({ budget }) => budget?.usd ?? 0);
  return rounded([...spent, ...given].reduce((rest, usd) => rest - usd, limit));
}

const usesActions = ({ config }: Context): boolean =>
  [...config.profiles.values()].some(({ runner }) => runner === "actions");

function freeSlots(context: Context): number {
  const { store, config } = context;
  return (
    config.concurrency + (usesActions(context) ? config.actions_concurrency : 0) - store.runs.inState("running").length
  );
}

/** While no slot is free, that is all that a card waits for. */
export function dayPromised(context: Context): Hold | null {
  const limit = context.config.limits.usd_per_day;
  return limit !== null && freeSlots(context) > 0 && unpromised(context, limit) <= 0
    ? { reason: "budget_in_use", limit }
    : null;
}

/** The day's money is shared among the runs that may start side by side, so that together they keep within the limit. */
function shareOfDay(context: Context, limit: number): number {
  const free = Math.max(1, freeSlots(context));
  // Most of the slots for Actions tend to stay empty.
  const waiting = context.store.notes.queuedIds(free).length + Number(usesActions(context));
  return unpromised(context, limit) / Math.min(free, Math.max(context.config.concurrency, waiting));
}

/** For a card that no limit holds. Null if there is none in dollars. */
export function budgetFor(context: Context, card: Card): Budget | null {
  const { usd_per_card: perCard, usd_per_day: perDay } = context.config.limits;
  const budgets: Budget[] = [];
  if (perCard !== null) {
    const usd = perCard - spentOn(context, card) + lastRenewal(context, card).spent;
    budgets.push({ usd, setting: "usd_per_card", limit: perCard });
  }
  if (perDay !== null) budgets.push({ usd: shareOfDay(context, perDay), setting: "usd_per_day", limit: perDay });
  const [least] = budgets.sort((one, other) => one.usd - other.usd);
  return least ? { ...least, usd: Math.max(rounded(least.usd), 1 / MICRODOLLARS) } : null;
}
