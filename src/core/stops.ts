/** Stopping a card, and starting it again. */

import { notePerson } from "./attendance.js";
import { type Context, record } from "./context.js";
import { invalid, refusal } from "./errors.js";
import { overtakeOpenItems, restoreOvertakenItems } from "./feedback/ledger.js";
import { bounce, pendingSource, ROUND_CAP, sendToAuthor } from "./feedback/loops.js";
import { handoffHold } from "./guard.js";
import { enter, isFinished, liftGuard, park, requireUnfinished, resumeLane, routeOrUnblock } from "./lanes.js";
import { type Card, LANES, type Lane } from "./model.js";
import { COMMANDED } from "./pulls/calls.js";
import { RESERVED_REASONS } from "./reasons.js";
import { cardName, clip, isoTime, requireText } from "./text.js";

const CHANGES_REQUESTED = "review-changes-requested";
const LONGEST_KIND = 64;

export interface Block {
  reason: string;
  kind?: string;
}

export function blockCard(context: Context, card: Card, block: Block, remedy = routeOrUnblock(card)): void {
  const detail = requireText("reason", block.reason);
  const given = requireText("kind", block.kind ?? "manual", LONGEST_KIND).toLowerCase();
  const kind = RESERVED_REASONS.has(given) ? `reported_${given}` : given;
  requireUnfinished(card);
  if (card.lane === "review" && detail.toLowerCase() === CHANGES_REQUESTED) {
    bounce(context, card, pendingSource(context, card));
    return;
  }
  if (card.stop?.reason === kind && card.stop.detail === detail) return;
  const repeated = card.blockKinds.includes(kind);
  card.blockKinds = [...card.blockKinds, kind];
  record(context, card, repeated ? "block_loop_detected" : "blocked", { kind, reason: detail });
  if (repeated) {
    const again = `It was blocked as ${kind} again: ${detail}`;
    park(context, card, "triage", { reason: "block_loop", detail: again, remedy });
  } else {
    park(context, card, "blocked", { reason: kind, detail, remedy });
  }
}

/** An agent that has exited cannot be refused, and what it asks must not pass for a person's own block. */
export function blockForAgent(context: Context, card: Card, { kind, reason }: Required<Block>): void {
  const own = ["manual", COMMANDED].includes(kind.trim().toLowerCase()) ? "needs_input" : clip(kind, LONGEST_KIND);
  blockCard(context, card, { kind: own, reason: reason.trim() || "The agent gave no reason." });
}

export function unblockCard(context: Context, card: Card): void {
  if (!card.stop && !(card.lane === "ready" && handoffHold(context, card))) {
    throw refusal(`${cardName(card)} is in ${card.lane}, and nothing blocks it.`);
  }
  const capped = card.stop?.reason === ROUND_CAP;
  if (capped) card.reviewRounds = 0;
  notePerson(context, card);
  Object.assign(card, { failures: 0, backoff: null, returnTo: null });
  enter(context, card, capped || context.store.feedback.hasPending(card.id) ? "ready" : resumeLane(card));
  liftGuard(context, card, "unblock");
}

/** Goes on where the card stopped, now that what stopped it is over. */
export function resumeStopped(context: Context, card: Card, cause: string): void {
  if (context.store.feedback.hasPending(card.id)) sendToAuthor(context, card, cause);
  else enter(context, card, resumeLane(card));
}

export function scheduleCard(context: Context, card: Card, until: Date): void {
  const time = until.getTime();
  if (Number.isNaN(time)) throw invalid("The time to schedule for is not a valid date.");
  requireUnfinished(card);
  record(context, card, "scheduled", { until: isoTime(time) });
  const hold = { reason: "scheduled", detail: `It waits until ${isoTime(time)}.`, remedy: routeOrUnblock(card) };
  park(context, card, "scheduled", hold, time);
}

export function finish(context: Context, card: Card, lane: "done" | "archived"): void {
  enter(context, card, lane);
  Object.assign(card, { returnTo: null, settling: null, backoff: null });
  overtakeOpenItems(context, card);
}

export function finishCard(context: Context, card: Card, lane: "done" | "archived", cause: string): void {
  if (card.lane === lane) return;
  requireUnfinished(card);
  record(context, card, lane === "done" ? "completed" : "archived", { cause });
  finish(context, card, lane);
}

/** A raw move. It lifts no guard and resets nothing. */
export function moveCard(context: Context, card: Card, lane: Lane): void {
  if (!LANES.includes(lane)) throw invalid(`"${lane}" is not a lane. The lanes are ${LANES.join(", ")}.`);
  if (lane === "running") throw refusal("Only a claim moves a card into running. Move it to ready instead.");
  if (lane === card.lane) return;
  card.returnTo = null;
  if (lane === "done" || lane === "archived") {
    finish(context, card, lane);
    return;
  }
  if (isFinished(card)) restoreOvertakenItems(context, card);
  if (lane === "blocked" || lane === "triage" || lane === "scheduled") {
    park(context, card, lane, { reason: "moved", detail: `It was moved to ${lane}.`, remedy: routeOrUnblock(card) });
    return;
  }
  if (lane === "review" || lane === "acceptance") card.approvedHead = lane === "acceptance" ? card.head : null;
  enter(context, card, lane);
}

export function setPaused(context: Context, card: Card, paused: boolean): void {
  if (card.paused === paused) return;
  requireUnfinished(card);
  card.paused = paused;
  record(context, card, paused ? "paused" : "resumed");
}
