/** The limits on what a board may spend. Each holds a card before its run, and never ends one. */

import { DAY_MS } from "../clock.js";
import type { Context } from "../context.js";
import { repoOf } from "../context.js";
import { hasOpenPull, isFinished, livesOnGitHub } from "../lanes.js";
import type { Card, Hold, Role, RunState } from "../model.js";
import { ROLES } from "../roles.js";

/** Sums are rounded to this, as the store's are: in floating point, 0.7 + 0.1 is less than 0.8. */
const MICRODOLLARS = 1e6;

/** Runs that ended so never reached a model, and do not count against the day's. */
export const UNCOUNTED_RUNS: readonly RunState[] = ["interrupted", "rate_limited"];

function runsPerDay({ store, clock, config }: Context): Hold | null {
  const limit = config.limits.runs_per_day;
  const oldest = limit === null ? null : store.runs.nthNewestStart(limit, clock.now() - DAY_MS, UNCOUNTED_RUNS);
  return limit === null || oldest === null ? null : { reason: "run_limit", limit, until: oldest + DAY_MS };
}

function dollarsPerDay({ store, clock, config }: Context): Hold | null {
  const limit = config.limits.usd_per_day;
  if (limit === null) return null;
  let spent = 0;
  for (const { startedAt, costUsd } of store.runs.costsSince(clock.now() - DAY_MS)) {
    spent += costUsd;
    if (Math.round(spent * MICRODOLLARS) / MICRODOLLARS >= limit)
      return { reason: "daily_budget", limit, until: startedAt + DAY_MS };
  }
  return null;
}

function dollarsPerCard({ store, config }: Context, card: Card): Hold | null {
  const limit = config.limits.usd_per_card;
  const spent = limit === null ? 0 : (store.runs.spending({ cardId: card.id }).cost_usd ?? 0);
  return limit === null || spent < limit ? null : { reason: "card_budget", limit, spent };
}

/** An author at work counts too, since it is about to open one. */
export const takesPullSlot = (card: Card): boolean =>
  card.kind === "change" && livesOnGitHub(card) && !isFinished(card) && (hasOpenPull(card) || card.lane === "running");

export function openPulls(context: Context, card: Card): Hold | null {
  const limit = context.config.limits.open_prs_per_repo;
  const repo = repoOf(context, card);
  if (limit === null || !repo || !livesOnGitHub(card) || hasOpenPull(card)) return null;
  return context.store.cards.pullSlotsTaken(repo.id) < limit
    ? null
    : { reason: "open_pr_limit", limit, repo: repo.fullName };
}

export function spendingHold(context: Context, card: Card, role: Role): Hold | null {
  return (
    dollarsPerCard(context, card) ??
    (ROLES[role].writes ? openPulls(context, card) : null) ??
    runsPerDay(context) ??
    dollarsPerDay(context)
  );
}
