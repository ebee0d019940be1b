/** An edit of the status comment notifies nobody, so a person whose turn has come is told. */

import type { Card, Stop } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import type { Attention, CardMessage } from "../../model/outbox.js";
import type { Pull } from "../../model/pulls.js";
import { isPerson } from "../../model/roles.js";
import type { Context } from "../../ports/context.js";
import { hasOpenPull, openPullOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { approvers, objections } from "../cards/reviews.js";
import { holdOf } from "../holds/find.js";
import { questionIn, UNNAMED_KINDS } from "../holds/table.js";
import { awaitsPerson, isReadyToUndraft } from "./readiness.js";

function requestReview(context: Context, card: Card, login: string, onceFor?: string): void {
  if (!approvers(context, card).includes(login)) notify(context, card, { kind: "review_request", login }, onceFor);
}

/** Whoever requested changes has the last word, once the author has answered them. */
export function askObjectors(context: Context, card: Card): void {
  if (card.lane !== "acceptance" || !hasOpenPull(context, card)) return;
  for (const { reviewer, id } of objections(context, card)) {
    requestReview(context, card, reviewer, `objection:${id}:${card.head}`);
  }
}

/** A person's block has had its answer. If the card comes back to it, only a status comment would show that. */
function callToStop(context: Context, card: Card, stop: Stop, before: Card): void {
  const isShown = stop.seq > before.lastSeq || card.pullNumber !== null;
  const hasHadAnswer = stop.reason === "block" && stop.kind === UNNAMED_KINDS.person && isShown;
  if ((card.lane === "scheduled" && card.kind !== "question") || hasHadAnswer) return;
  const text = questionIn(stop);
  const message: CardMessage = text
    ? { kind: "question", text, stopSeq: stop.seq }
    : { kind: "attention", stopSeq: stop.seq };
  notify(context, card, message, `stop:${stop.seq}`);
}

/** A card as a command found it, with what its other rows said then. */
export type Before = Card & { pullState: Pull["state"] | undefined; awaitedPerson: boolean };

export function callPeople(context: Context, card: Card, before: Before): void {
  const { stop, reviewer, requestedBy } = card;
  // A step may be stopped before it has an issue to say so on.
  if (stop && (stop.seq !== before.stop?.seq || card.issue !== before.issue)) callToStop(context, card, stop, before);
  const pull = openPullOf(context, card);
  if (!pull || card.kind === "review") return;
  const hasMoved = card.lane !== before.lane || card.head !== before.head;
  if (card.lane === "review" && (hasMoved || reviewer !== before.reviewer) && reviewer && isPerson(reviewer))
    requestReview(context, card, reviewer.slice(1));
  if (hasMoved && isReadyToUndraft(context, card)) notify(context, card, { kind: "ready_for_review" });
  if (hasMoved) askObjectors(context, card);
  if (!requestedBy || !awaitsPerson(context, card) || (!hasMoved && before.awaitedPerson)) return;
  if (objections(context, card).every((review) => review.reviewer !== requestedBy))
    requestReview(context, card, requestedBy, `review:${pull.number}:${card.head}`);
}

/** The hold that a call to people was about, unless the card is rid of it by now. */
export function holdCalledTo(context: Context, card: Card, call: Attention): Hold | null {
  if ("stopSeq" in call) return card.stop?.seq === call.stopSeq ? card.stop : null;
  const hold = holdOf(context, card);
  return hold?.reason === call.reason ? hold : null;
}
