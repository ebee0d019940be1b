/** Stopping a card, and starting it again. */

import { type Actor, type Card, cardName, type Draft, type Lane, type Stop } from "../../model/card.js";
import { isFinished, isStoppedLane, type Move } from "../../model/lanes.js";
import { nextTurn } from "../../model/roles.js";
import { compare, type Moment } from "../../model/timeline.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, isoTime, tidy } from "../../text/plain.js";
import { refusal } from "../../tools/errors.js";
import { LIMITS } from "../../tools/limits.js";
import type { Handled, Outcome } from "../commands/command.js";
import { COMMANDS } from "../commands/table.js";
import { overtakeOpenItems, restoreOvertakenItems } from "../feedback/ledger.js";
import { answeredSince, bounce, pendingSource, sendToAuthor } from "../feedback/loops.js";
import { handoffHold } from "../holds/guard.js";
import { isOutOfMoney, renewBudget } from "../holds/money.js";
import { RESERVED_REASONS, UNNAMED_KINDS } from "../holds/table.js";
import { onGitHubsClock, whenSaid } from "../timeline/moments.js";
import { noteWord } from "../timeline/words.js";
import { amendNote, awaitsReplacement, pullOf, record, stoppedAt, takesFeedback } from "./lookups.js";
import { notify } from "./messages.js";
import { forgetFailures, forgetReturn, liftGuard, move, park } from "./move.js";
import { approve, askForReview, needsReview } from "./reviews.js";

const CHANGES_REQUESTED = "review-changes-requested";

export const STILL_CLOSED: Outcome = {
  result: "diverted",
  message: "The stop is lifted, but the pull request has been closed since.",
};

export interface Block {
  reason: string;
  kind?: string;
}

const kindOf = (given: string): string => {
  const kind = given.toLowerCase();
  return RESERVED_REASONS.includes(kind) ? `reported_${kind}` : kind;
};

/** A block that names its kind. The second of one kind since the last route is a loop, and goes to triage. */
export function blockCard(context: WriteContext, card: Draft, named: string, text: string, said?: Moment): void {
  const kind = kindOf(named);
  const repeated = card.blockKinds.includes(kind);
  card.blockKinds = [...card.blockKinds, kind];
  record(context, card, repeated ? "block_loop_detected" : "blocked", { kind, reason: text });
  park(context, card, repeated ? "escalate" : "block", { reason: repeated ? "block_loop" : "block", kind, text, said });
}

const asksForChanges = (context: Context, card: Card, text: string): boolean =>
  card.lane === "review" && takesFeedback(context, card) && text.toLowerCase() === CHANGES_REQUESTED;

/** The closing that has stopped the card, if the command under way was said before it. */
export function laterClosing(context: Context, { stop }: Card): Stop | null {
  return stop?.reason === "pr_closed" && stop.said && compare(whenSaid(context), stop.said) < 0 ? stop : null;
}

/** A stop that has no place among the posts of its second holds against them all, and so does a block that takes its place. */
function whenBlocked(context: Context, { stop }: Card): Moment {
  const said = whenSaid(context);
  return stop?.said && !stop.said.post && stop.reason !== "pr_closed" && compare(stop.said, said) === 0
    ? stop.said
    : said;
}

export function blockByCommand(context: WriteContext, card: Draft, block: Block, actor: Actor): Handled {
  const { reason: text } = block;
  if (asksForChanges(context, card, text)) {
    bounce(context, card, pendingSource(context, card));
    return { result: "diverted", message: "That reason asks for changes, so the card went back to its author." };
  }
  const named = actor.kind === "workflow" ? "workflow" : block.kind;
  const kind = kindOf(named ?? UNNAMED_KINDS[actor.kind === "person" ? "person" : "operator"]);
  const [{ stop }, said, closing] = [card, whenBlocked(context, card), laterClosing(context, card)];
  if (stop && "kind" in stop && stop.kind === kind && stop.text === text) {
    card.stop = { ...stop, said };
    return { result: "unchanged", message: `${cardName(card)} is stopped for that reason already.` };
  }
  const later = answeredSince(context, card, said);
  if (later) throw refusal(`Later feedback by ${later.author} stands. Repeat it if it still applies.`);
  if (named !== undefined) return void blockCard(context, card, named, text, said);
  const seq = record(context, card, "blocked", { kind, reason: text });
  const cause = { reason: "block", kind, text, said } as const;
  if (!closing) return void park(context, card, "block", cause);
  card.stop = { ...closing, over: { lane: "blocked", stop: { ...cause, from: closing.from, seq } } };
  return { result: "diverted", message: "The block is recorded, but the pull request has been closed since." };
}

/** An agent that has exited cannot be refused, and what it asks must not pass for a person's own block. */
export function blockForAgent(context: WriteContext, card: Draft, block: Required<Block>): void {
  const kind = clip(tidy(block.kind), COMMANDS.block.fields.kind.longest).toLowerCase();
  const text = clip(tidy(block.reason), LIMITS.textCharacters) || "The agent gave no reason.";
  const isOwn = kind !== "" && !Object.values<string>(UNNAMED_KINDS).includes(kind);
  if (asksForChanges(context, card, text)) bounce(context, card, pendingSource(context, card));
  else blockCard(context, card, isOwn ? kind : "needs_input", text);
}

/** The lane in which a stopped card with no pending feedback goes on. */
function resumeLane(context: Context, card: Card): "ready" | "review" | "acceptance" {
  const from = card.stop?.from;
  const needsPull = pullOf(context, card)?.state === "closed" && !awaitsReplacement(context, card);
  return (from === "review" || from === "acceptance") && !needsPull ? from : "ready";
}

export const laneAfterUnblock = (context: Context, card: Card): Lane =>
  card.kind === "review"
    ? "review"
    : card.stop?.reason === "review_round_cap" || context.store.feedback.hasPending(card.id)
      ? "ready"
      : resumeLane(context, card);

export function unblockCard(context: WriteContext, card: Draft): void {
  const closing = laterClosing(context, card);
  if (closing) {
    card.stop = { ...closing, over: undefined };
    liftGuard(context, card, "unblock");
    return;
  }
  const lane = laneAfterUnblock(context, card);
  if (card.stop?.reason === "review_round_cap") card.reviewRounds = 0;
  forgetFailures(card);
  forgetReturn(card);
  amendNote(context, card, { backoff: null });
  move(context, card, "go on", lane);
  liftGuard(context, card, "unblock");
}

export const isUnblockable = (context: Context, card: Card): boolean =>
  card.stop !== null || (card.lane === "ready" && handoffHold(context, card) !== null);

/** The money is the operator's, so nobody else's unblock gives a card more. */
export const renewsBudget = (context: Context, card: Card, actor: Actor): boolean =>
  actor.kind === "operator" && (card.stop !== null || nextTurn(card) !== null) && isOutOfMoney(context, card);

/** Whether the command under way is older than an agent's question, or than another block that no person gave. */
export function precedesBlock(context: Context, card: Card): boolean {
  const { stop } = card;
  if (!context.said || !stop || stop.said || !("kind" in stop)) return false;
  return context.said.at < onGitHubsClock(context, stoppedAt(context, card, stop)).at;
}

export function refuseIfBlockedSince(context: Context, card: Card): void {
  if (precedesBlock(context, card))
    throw refusal(`${cardName(card)} was blocked after you wrote that. Read why, and repeat it if it still applies.`);
}

export function unblockByCommand(context: WriteContext, card: Draft, _fields: unknown, actor: Actor): Handled {
  refuseIfBlockedSince(context, card);
  const renews = renewsBudget(context, card, actor);
  if (isUnblockable(context, card)) unblockCard(context, card);
  if (renews) return { result: "done", message: `Unblocked, with ${renewBudget(context, card)}.` };
  if (card.stop) return STILL_CLOSED;
}

/** Goes on where the card stopped, now that what stopped it is over. */
export function resumeStopped(context: WriteContext, card: Draft, cause: string): void {
  if (context.store.feedback.hasPending(card.id)) sendToAuthor(context, card, "go on", cause);
  else move(context, card, "go on", resumeLane(context, card));
}

export function scheduleCard(context: WriteContext, card: Draft, until: number): void {
  record(context, card, "scheduled", { until: isoTime(until) });
  park(context, card, "schedule", { reason: "scheduled", until, said: whenSaid(context) });
}

export function finish(context: WriteContext, card: Draft, name: Move, lane: "done" | "archived"): void {
  move(context, card, name, lane);
  forgetReturn(card);
  amendNote(context, card, { settling: null, backoff: null });
  overtakeOpenItems(context, card);
  if (context.store.events.last(card.id, "allow_requested")) notify(context, card, { kind: "unshow" });
}

/** The card's stop, apart from any closing that covers it. */
function ownStop({ lane, stop }: Card): Stop["over"] {
  return stop?.reason === "pr_closed" ? stop.over : (stop && { lane, stop }) || undefined;
}

/** A cancel that is heard late keeps a later stop in `returnTo`, since a reopening may have undone it before that. */
export function finishCard(context: WriteContext, card: Draft, lane: "done" | "archived", cause: string): void {
  const [{ said }, stopped] = [context, ownStop(card)];
  record(context, card, lane === "done" ? "completed" : "archived", {
    cause,
    ...(said && lane === "archived" && { said_at: isoTime(said.at) }),
  });
  finish(context, card, lane === "done" ? "finish" : "give up", lane);
  if (lane === "archived" && said && stopped?.stop.said && compare(stopped.stop.said, said) > 0)
    card.returnTo = { ...stopped, reviewRounds: card.reviewRounds };
}

/** A raw move. It lifts no guard and resets nothing. Whoever moves a card to acceptance has approved it. */
export function moveCard(context: WriteContext, card: Draft, lane: Lane, actor: Actor): void {
  forgetReturn(card);
  if (lane === "archived" || isFinished(card))
    noteWord(context, card, { matter: "life", stops: lane === "archived", name: "move", by: actor.name });
  if (lane === "done" || lane === "archived") {
    finish(context, card, "by hand", lane);
    return;
  }
  if (isFinished(card)) restoreOvertakenItems(context, card);
  noteWord(context, card, { matter: "stop", stops: isStoppedLane(lane), name: "move", by: actor.name });
  if (isStoppedLane(lane)) park(context, card, "by hand", { reason: "moved", said: whenSaid(context) }, lane);
  else move(context, card, "by hand", lane);
  if (lane === "review") askForReview(card);
  if (lane === "acceptance" && needsReview(context, card)) approve(context, card, actor.name, "command");
}

export function setPaused(context: WriteContext, card: Draft, paused: boolean): void {
  card.paused = paused;
  record(context, card, paused ? "paused" : "resumed");
}
