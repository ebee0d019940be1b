/** The limits in dollars: when they hold a card, and what they leave for its next run. */

import { DAY_MS } from "../clock.js";
import { type Context, record, type WriteContext } from "../context.js";
import type { Budget, Card, Draft, Hold, Run } from "../model.js";

/** Sums are rounded to this, as the store's are: in floating point, 0.7 + 0.1 is less than 0.8. */
const MICRODOLLARS = 1e6;
const rounded = (usd: number): number => Math.round(usd * MICRODOLLARS) / MICRODOLLARS;

/** What the card had cost, and its last run, when the operator last gave it its budget anew. */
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

export function dollarsPerCard(context: Context, card: Card): Hold | null {
  const limit = context.config.limits.usd_per_card;
  if (limit === null) return null;
  const renewal = lastRenewal(context, card);
  const spending = context.store.runs.spending({ cardId: card.id });
  const spent = rounded((spending.cost_usd ?? 0) - renewal.spent);
  // A program's own sum may be a little ahead of what it reports.
  const hasStopped = (stoppedBy(context, card, "usd_per_card", limit)?.id ?? 0) > renewal.run;
  if (spent < limit && !hasStopped) return null;
  return { reason: "card_budget", limit, spent, isEstimated: spending.estimated_runs > 0, isRenewed: renewal.run > 0 };
}

/** Returns what the card may now spend. */
export function renewBudget(context: WriteContext, card: Draft): number {
  const [last] = context.store.runs.recent(card.id, 1);
  const limit = context.config.limits.usd_per_card ?? 0;
  record(context, card, "budget_renewed", { limit, spent: spentOn(context, card), run: last?.id ?? 0 });
  return limit;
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
  if (limit === null || !run?.budget) return null;
  const oldest = store.runs.costsSince((run.endedAt ?? 0) - DAY_MS).at(-1)?.startedAt ?? Infinity;
  const until = Math.min(oldest, run.startedAt) + DAY_MS;
  return until > clock.now() ? { reason: "daily_budget", limit, until, share: run.budget.usd } : null;
}

/** What live runs were not given is shared among those that may start beside them, so together they keep within the limit. */
function shareOfDay({ store, clock, config }: Context, limit: number): number {
  const left = store.runs.costsSince(clock.now() - DAY_MS).reduce((rest, { costUsd }) => rest - costUsd, limit);
  const live = store.runs.inState("running");
  const unpromised = live.reduce((rest, { budget }) => rest - (budget?.usd ?? 0), left);
  const usesActions = [...config.profiles.values()].some(({ runner }) => runner === "actions");
  const slots = config.concurrency + (usesActions ? config.actions_concurrency : 0);
  // A limit was lowered, or a program that takes no budget has spent more than its share.
  if (rounded(unpromised) <= 0) return left / (live.length + 1);
  // Most of the slots for Actions tend to stay empty.
  const expected = Math.max(config.concurrency, store.cards.queuedIds(slots).length + Number(usesActions));
  return unpromised / Math.max(1, Math.min(slots - live.length, expected));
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
