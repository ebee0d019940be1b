/** Stopping a card, and starting it again. */

import { type Actor, type Card, cardName, type Draft, type Lane } from "../../model/card.js";
import { isFinished, isStoppedLane, type Move, resumeLane, takesFeedback } from "../../model/lanes.js";
import { nextTurn } from "../../model/roles.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, isoTime, tidy } from "../../text/plain.js";
import { LIMITS } from "../../tools/limits.js";
import type { Handled } from "../commands/command.js";
import { COMMANDS } from "../commands/table.js";
import { overtakeOpenItems, restoreOvertakenItems } from "../feedback/ledger.js";
import { bounce, pendingSource, sendToAuthor } from "../feedback/loops.js";
import { handoffHold } from "../holds/guard.js";
import { isOutOfMoney, renewBudget } from "../holds/money.js";
import { RESERVED_REASONS, UNNAMED_KINDS } from "../holds/table.js";
import { record } from "./lookups.js";
import { notify } from "./messages.js";
import { liftGuard, move, park } from "./move.js";
import { approve, askForReview, needsReview } from "./reviews.js";

const CHANGES_REQUESTED = "review-changes-requested";

export interface Block {
  reason: string;
  kind?: string;
}

const kindOf = (given: string): string => {
  const kind = given.toLowerCase();
  return RESERVED_REASONS.includes(kind) ? `reported_${kind}` : kind;
};

/** A block that names its kind. The second of one kind since the last route is a loop, and goes to triage. */
export function blockCard(context: WriteContext, card: Draft, named: string, text: string): void {
  const kind = kindOf(named);
  const repeated = card.blockKinds.includes(kind);
  card.blockKinds = [...card.blockKinds, kind];
  record(context, card, repeated ? "block_loop_detected" : "blocked", { kind, reason: text });
  park(context, card, repeated ? "escalate" : "block", { reason: repeated ? "block_loop" : "block", kind, text });
}

const asksForChanges = (card: Card, text: string): boolean =>
  card.lane === "review" && takesFeedback(card) && text.toLowerCase() === CHANGES_REQUESTED;

export function blockByCommand(context: WriteContext, card: Draft, block: Block, actor: Actor): Handled {
  const { reason: text } = block;
  if (asksForChanges(card, text)) {
    bounce(context, card, pendingSource(context, card));
    return { result: "diverted", message: "That reason asks for changes, so it was a bounce." };
  }
  const named = actor.kind === "workflow" ? "workflow" : block.kind;
  const kind = kindOf(named ?? UNNAMED_KINDS[actor.kind === "person" ? "person" : "operator"]);
  const { stop } = card;
  if (stop && "kind" in stop && stop.kind === kind && stop.text === text)
    return { result: "unchanged", message: `${cardName(card)} is stopped for that reason already.` };
  if (named !== undefined) return void blockCard(context, card, named, text);
  record(context, card, "blocked", { kind, reason: text });
  park(context, card, "block", { reason: "block", kind, text });
}

/** An agent that has exited cannot be refused, and what it asks must not pass for a person's own block. */
export function blockForAgent(context: WriteContext, card: Draft, block: Required<Block>): void {
  const kind = clip(tidy(block.kind), COMMANDS.block.fields.kind.longest).toLowerCase();
  const text = clip(tidy(block.reason), LIMITS.textCharacters) || "The agent gave no reason.";
  const isOwn = kind !== "" && !Object.values<string>(UNNAMED_KINDS).includes(kind);
  if (asksForChanges(card, text)) bounce(context, card, pendingSource(context, card));
  else blockCard(context, card, isOwn ? kind : "needs_input", text);
}

export const laneAfterUnblock = ({ store }: Context, card: Card): Lane =>
  card.kind === "review"
    ? "review"
    : card.stop?.reason === "review_round_cap" || store.feedback.hasPending(card.id)
      ? "ready"
      : resumeLane(card);

export function unblockCard(context: WriteContext, card: Draft): void {
  const lane = laneAfterUnblock(context, card);
  if (card.stop?.reason === "review_round_cap") card.reviewRounds = 0;
  Object.assign(card, { failures: 0, backoff: null, returnTo: null });
  move(context, card, "go on", lane);
  liftGuard(context, card, "unblock");
}

export const isUnblockable = (context: Context, card: Card): boolean =>
  card.stop !== null || (card.lane === "ready" && handoffHold(context, card) !== null);

/** The money is the operator's, so nobody else's unblock gives a card more. */
export const renewsBudget = (context: Context, card: Card, actor: Actor): boolean =>
  actor.kind === "operator" && (card.stop !== null || nextTurn(card) !== null) && isOutOfMoney(context, card);

export function unblockByCommand(context: WriteContext, card: Draft, _fields: unknown, actor: Actor): Handled {
  const renews = renewsBudget(context, card, actor);
  if (isUnblockable(context, card)) unblockCard(context, card);
  if (renews) return { result: "done", message: `Unblocked, with ${renewBudget(context, card)}.` };
}

/** Goes on where the card stopped, now that what stopped it is over. */
export function resumeStopped(context: WriteContext, card: Draft, cause: string): void {
  if (context.store.feedback.hasPending(card.id)) sendToAuthor(context, card, "go on", cause);
  else move(context, card, "go on", resumeLane(card));
}

export function scheduleCard(context: WriteContext, card: Draft, until: number): void {
  record(context, card, "scheduled", { until: isoTime(until) });
  park(context, card, "schedule", { reason: "scheduled", until });
}

export function finish(context: WriteContext, card: Draft, name: Move, lane: "done" | "archived"): void {
  move(context, card, name, lane);
  Object.assign(card, { settling: null, backoff: null });
  overtakeOpenItems(context, card);
  if (context.store.events.last(card.id, "allow_requested")) notify(context, card, { kind: "unshow" });
}

export function finishCard(
  context: WriteContext,
  card: Draft,
  lane: "done" | "archived",
  cause: string,
  saidAt?: number,
): void {
  record(context, card, lane === "done" ? "completed" : "archived", {
    cause,
    ...(saidAt && { said_at: isoTime(saidAt) }),
  });
  finish(context, card, lane === "done" ? "finish" : "give up", lane);
}

/** A raw move. It lifts no guard and resets nothing. Whoever moves a card to acceptance has approved it. */
export function moveCard(context: WriteContext, card: Draft, lane: Lane, actor: Actor): void {
  card.returnTo = null;
  if (lane === "done" || lane === "archived") {
    finish(context, card, "by hand", lane);
    return;
  }
  if (isFinished(card)) restoreOvertakenItems(context, card);
  if (isStoppedLane(lane)) park(context, card, "by hand", { reason: "moved" }, lane);
  else move(context, card, "by hand", lane);
  if (lane === "review") askForReview(card);
  if (lane === "acceptance" && needsReview(context, card)) approve(context, card, actor.name, "command");
}

export function setPaused(context: WriteContext, card: Draft, paused: boolean): void {
  card.paused = paused;
  record(context, card, paused ? "paused" : "resumed");
}
