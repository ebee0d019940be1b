import type { Context } from "./context.js";
import { hasOpenPull, routeOrUnblock } from "./lanes.js";
import type { Card, Hold } from "./model.js";
import { isoTime } from "./text.js";

const RECENT_SUCCESS_MS = 3_600_000;

/** A hold, and when it ends by itself. */
export interface Wait extends Hold {
  until: number | null;
}

/** A hold as callers are shown it, without what a wait or a stop has besides. */
export const plainHold = (hold: Hold | null): Hold | null =>
  hold && { reason: hold.reason, detail: hold.detail, remedy: hold.remedy };

export function rateLimit({ store, clock }: Context, profile: string): (Hold & { until: number }) | null {
  const cooldown = store.cooldowns.get(profile);
  if (!cooldown || cooldown.until <= clock.now()) return null;
  return {
    reason: "rate_limited",
    detail: `The provider of the profile "${profile}" is limiting its rate.`,
    remedy: `Wait until ${isoTime(cooldown.until)}, or assign another profile.`,
    until: cooldown.until,
  };
}

function activePull({ store }: Context, card: Card): Wait | null {
  const hold = (detail: string, remedy: string): Wait => ({ reason: "active_pr", detail, remedy, until: null });
  if (card.pull && hasOpenPull(card)) {
    if (card.unblockedSeq > card.handoffSeq) return null;
    return hold(`The work is already handed off in ${card.pull.url}, which is open.`, routeOrUnblock(card));
  }
  const mention = store.mentions.open(card.id).findLast(({ seq }) => seq > card.unblockedSeq);
  if (!mention) return null;
  return hold(
    `${mention.url} may already do this work.`,
    `Close that pull request or adopt it. To start the author anyway: ${routeOrUnblock(card)}`,
  );
}

function recentSuccess({ clock }: Context, card: Card): Wait | null {
  if (card.successAt === null || card.unblockedSeq > card.successSeq) return null;
  const until = card.successAt + RECENT_SUCCESS_MS;
  if (until <= clock.now()) return null;
  const detail = "An author run succeeded in the last hour, and nothing has been asked of it since.";
  return { reason: "recent_success", detail, remedy: routeOrUnblock(card), until };
}

/** The holds that a route or an unblock lifts. */
export function handoffHold(context: Context, card: Card): Wait | null {
  return activePull(context, card) ?? recentSuccess(context, card);
}

/** Keeps a second author from redoing work that is already handed off. */
export function respawnGuard(context: Context, card: Card): Wait | null {
  return rateLimit(context, card.author) ?? handoffHold(context, card);
}

/** Whether the card goes nowhere until a person acts. */
export function isParked(context: Context, card: Card): boolean {
  if (card.lane === "ready") return handoffHold(context, card) !== null;
  return card.lane === "acceptance" || card.stop !== null;
}
