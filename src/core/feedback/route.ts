/** Feedback that a caller hands in, and the reviewer's two answers. */

import { type Context, record } from "../context.js";
import { invalid, refusal } from "../errors.js";
import { isParked } from "../guard.js";
import { enter, isFinished } from "../lanes.js";
import type { Card } from "../model.js";
import { refuseUnlessRunnable } from "../preflight.js";
import { cardName, requireText } from "../text.js";
import { addFeedback, type NewFeedback } from "./ledger.js";
import { bounce, route } from "./loops.js";

export interface FeedbackCall {
  feedback: string;
  /** Who is speaking. */
  by?: string;
}

export interface RouteCall extends FeedbackCall {
  /** The profile to send the card to. Left out, its own author. */
  author?: string;
}

export interface RouteAnswer {
  routed: boolean;
  /** The card was not parked, and the feedback waits for its next author run. */
  queued: boolean;
}

export const OPERATOR = "operator";

function manualItem({ feedback, by = OPERATOR }: FeedbackCall): NewFeedback {
  return { kind: "manual", source: "person", author: by, body: requireText("feedback", feedback), pace: "called" };
}

export function routeCard(context: Context, card: Card, call: RouteCall): RouteAnswer {
  const author = (call.author ?? card.author).trim();
  if (author === "") throw invalid("The author is blank. Name a profile, or leave it out to use the card's own.");
  const item = manualItem(call);
  if (isFinished(card)) return { routed: false, queued: false };
  const parked = isParked(context, card);
  if (parked) refuseUnlessRunnable(context, { ...card, author });
  const added = addFeedback(context, card, item) !== null;
  if (parked) route(context, card, author, item.body);
  return { routed: parked, queued: added && !parked };
}

export function requireReview(card: Card, action: string): void {
  if (card.lane !== "review") {
    throw refusal(`${cardName(card)} is in ${card.lane}, and only a card in review can be ${action}.`);
  }
}

export function bounceCard(context: Context, card: Card, call: FeedbackCall): void {
  const item = manualItem(call);
  requireReview(card, "bounced");
  addFeedback(context, card, item);
  bounce(context, card, item.source);
}

/** The review is passed. With items pending the card stays, for the standing rules to bounce it. */
export function approve(context: Context, card: Card, by: string): void {
  card.approvedHead = card.head;
  record(context, card, "accepted", { by, head: card.head });
  enter(context, card, context.store.feedback.hasPending(card.id) ? "review" : "acceptance");
}

export function acceptCard(context: Context, card: Card, by: string): void {
  if (card.lane === "acceptance") return;
  requireReview(card, "accepted");
  approve(context, card, by);
}
