/** The limits on what a board may spend. Each holds a card before its run, and never ends one. */

import type { Card } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import { isFinished, livesOnGitHub } from "../../model/lanes.js";
import { ROLES } from "../../model/roles.js";
import type { Role, RunState } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { DAY_MS } from "../../tools/clock.js";
import { hasOpenPull, repoOf } from "../cards/lookups.js";
import { dayPromised, dayShare, dollarsPerCard, dollarsPerDay } from "./money.js";

/** Runs that ended so never reached a model, and do not count against the day's. */
export const UNCOUNTED_RUNS: readonly RunState[] = ["interrupted", "rate_limited"];

function runsPerDay({ store, clock, config }: Context): Hold | null {
  const limit = config.limits.runs_per_day;
  const oldest = limit === null ? null : store.runs.nthNewestStart(limit, clock.now() - DAY_MS, UNCOUNTED_RUNS);
  return limit === null || oldest === null ? null : { reason: "run_limit", limit, until: oldest + DAY_MS };
}

/** An author at work counts too, since it is about to open one. */
export const takesPullSlot = (context: Context, card: Card): boolean =>
  card.kind === "change" &&
  livesOnGitHub(card) &&
  !isFinished(card) &&
  (hasOpenPull(context, card) || card.lane === "running");

export function openPulls(context: Context, card: Card): Hold | null {
  const limit = context.config.limits.open_prs_per_repo;
  const repo = repoOf(context, card);
  if (limit === null || !repo || !livesOnGitHub(card) || hasOpenPull(context, card)) return null;
  return context.store.cards.pullSlotsTaken(repo.id) < limit
    ? null
    : { reason: "open_pr_limit", limit, repo: repo.fullName };
}

export function spendingHold(context: Context, card: Card, role: Role): Hold | null {
  return (
    dollarsPerCard(context, card) ??
    (ROLES[role].writes ? openPulls(context, card) : null) ??
    runsPerDay(context) ??
    dollarsPerDay(context) ??
    dayShare(context, card) ??
    dayPromised(context)
  );
}
