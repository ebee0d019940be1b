/** The limits on what a board may spend. Each holds a card before its run, and never ends one. */

import { DAY_MS } from "../clock.js";
import { type Context, repoOf } from "../context.js";
import type { Wait } from "../guard.js";
import { hasOpenPull, isFinished, livesOnGitHub } from "../lanes.js";
import type { Card, Role } from "../model.js";
import { dollars, isoTime, plural } from "../text.js";

/** Sums are rounded to this, as the store's are: in floating point, 0.7 + 0.1 is less than 0.8. */
const MICRODOLLARS = 1e6;

export const RUN_LIMIT = "run_limit";
export const OPEN_PULL_LIMIT = "open_pr_limit";

const raise = (key: string): string => `raise limits.${key} in kanbounce.yml and run \`kanbounce reload\`.`;

function runsPerDay({ store, clock, config }: Context): Wait | null {
  const limit = config.limits.runs_per_day;
  const oldest = limit === null ? null : store.runs.nthNewestStart(limit, clock.now() - DAY_MS);
  if (limit === null || oldest === null) return null;
  return {
    reason: RUN_LIMIT,
    detail: `The board has started its limit of ${plural(limit, "run")} in 24 hours.`,
    remedy: `Wait until ${isoTime(oldest + DAY_MS)}, or ${raise("runs_per_day")}`,
    until: oldest + DAY_MS,
  };
}

function dollarsPerDay({ store, clock, config }: Context): Wait | null {
  const limit = config.limits.usd_per_day;
  if (limit === null) return null;
  let spent = 0;
  for (const { startedAt, costUsd } of store.runs.costsSince(clock.now() - DAY_MS)) {
    spent += costUsd;
    if (Math.round(spent * MICRODOLLARS) / MICRODOLLARS < limit) continue;
    return {
      reason: "daily_budget",
      detail: `The board has spent its budget of ${dollars(limit)} in 24 hours.`,
      remedy: `Wait until ${isoTime(startedAt + DAY_MS)}, or ${raise("usd_per_day")}`,
      until: startedAt + DAY_MS,
    };
  }
  return null;
}

function dollarsPerCard({ store, config }: Context, card: Card): Wait | null {
  const limit = config.limits.usd_per_card;
  const spent = limit === null ? 0 : (store.runs.spending({ cardId: card.id }).cost_usd ?? 0);
  if (limit === null || spent < limit) return null;
  const detail = `The card has cost ${dollars(spent)}, and its budget is ${dollars(limit)}.`;
  return { reason: "card_budget", detail, remedy: `Finish it by hand, or ${raise("usd_per_card")}`, until: null };
}

/** An author at work counts too, since it is about to open one. */
export const takesPullSlot = (card: Card): boolean =>
  livesOnGitHub(card) && !isFinished(card) && (hasOpenPull(card) || card.lane === "running");

function openPulls(context: Context, card: Card): Wait | null {
  const limit = context.config.limits.open_prs_per_repo;
  if (limit === null || card.repoId === null || !livesOnGitHub(card) || hasOpenPull(card)) return null;
  if (context.store.cards.pullSlotsTaken(card.repoId) < limit) return null;
  return {
    reason: OPEN_PULL_LIMIT,
    detail: `${repoOf(context, card)?.fullName} has its limit of ${plural(limit, "pull request")} open or under way.`,
    remedy: `Merge or close one, or ${raise("open_prs_per_repo")}`,
    until: null,
  };
}

export function spendingHold(context: Context, card: Card, role: Role): Wait | null {
  return (
    dollarsPerCard(context, card) ??
    (role === "author" ? openPulls(context, card) : null) ??
    runsPerDay(context) ??
    dollarsPerDay(context)
  );
}
