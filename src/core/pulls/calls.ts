/** An edit of the status comment notifies nobody, so a person whose turn has come is told. */

import { type Context, notify } from "../context.js";
import { hasOpenPull, isPerson } from "../lanes.js";
import type { Card } from "../model.js";
import { awaitsPerson } from "./readiness.js";

/** The kind of a block given as a comment command, which has had its answer. */
export const COMMANDED = "commanded";

function requestReview(context: Context, card: Card, login: string, onceFor?: string): void {
  if (card.approvals.some((approval) => approval.login === login && approval.head === card.head)) return;
  notify(context, card, { kind: "review_request", login }, onceFor);
}

export function callPeople(context: Context, card: Card, before: Card): void {
  const { stop, reviewer, requestedBy } = card;
  if (stop && stop.seq !== before.stop?.seq && card.lane !== "scheduled" && stop.reason !== COMMANDED) {
    notify(context, card, { kind: "attention", hold: stop }, `stop:${stop.seq}`);
  }
  if (!hasOpenPull(card)) return;
  const hasMoved = card.lane !== before.lane || card.head !== before.head;
  if (card.lane === "review" && hasMoved && reviewer && isPerson(reviewer))
    requestReview(context, card, reviewer.slice(1));
  if (card.lane === "acceptance" && hasMoved && card.ownDraft) notify(context, card, { kind: "ready_for_review" });
  if (requestedBy && awaitsPerson(context, card) && (hasMoved || !awaitsPerson(context, before))) {
    requestReview(context, card, requestedBy, `review:${card.pull?.number}:${card.head}`);
  }
}
