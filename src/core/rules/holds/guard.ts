/** The respawn guard, which keeps a second author from redoing work that is already handed off. */

import type { Card } from "../../model/card.js";
import type { Backoff, Hold } from "../../model/holds.js";
import type { Context } from "../../ports/context.js";
import { HOUR_MS } from "../../tools/clock.js";
import { openPullOf } from "../cards/lookups.js";

const RECENT_SUCCESS_MS = HOUR_MS;

export function rateLimit({ store, clock }: Context, profile: string): Backoff | null {
  const until = store.cooldowns.get(profile)?.until ?? 0;
  return until > clock.now() ? { reason: "rate_limited", profile, until } : null;
}

function activePull(context: Context, card: Card): Hold | null {
  const pull = openPullOf(context, card);
  if (pull) return card.unblockedSeq > card.handoffSeq ? null : { reason: "active_pr", url: pull.url, own: true };
  const mention = context.store.mentions.open(card.id).findLast(({ seq }) => seq > card.unblockedSeq);
  return mention ? { reason: "active_pr", url: mention.url, own: false } : null;
}

function recentSuccess({ clock }: Context, card: Card): Hold | null {
  if (card.successAt === null || card.unblockedSeq > card.successSeq) return null;
  const until = card.successAt + RECENT_SUCCESS_MS;
  return until > clock.now() ? { reason: "recent_success", until } : null;
}

/** The holds that a route or an unblock lifts. */
export function handoffHold(context: Context, card: Card): Hold | null {
  return activePull(context, card) ?? recentSuccess(context, card);
}

export function respawnGuard(context: Context, card: Card): Hold | null {
  return rateLimit(context, card.author) ?? handoffHold(context, card);
}

/** Whether the card goes nowhere until a person acts. */
export function isParked(context: Context, card: Card): boolean {
  if (card.lane === "ready") return handoffHold(context, card) !== null;
  return card.lane === "acceptance" || card.stop !== null;
}
