/** The two ways back to the author: the outer route and the inner bounce. */

import { type Card, type Draft, type Stop, workerOf } from "../../model/card.js";
import { AUDIT, type Feedback, type Source } from "../../model/feedback.js";
import type { Move } from "../../model/lanes.js";
import { compare, type Moment, wholeSecond } from "../../model/timeline.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { setAuthor } from "../cards/assignment.js";
import { isUnattended, notePerson } from "../cards/attendance.js";
import { amendNote, pullOf, record, settingsFor } from "../cards/lookups.js";
import { liftGuard, move, park } from "../cards/move.js";
import { archivedParent } from "../cards/parents.js";
import { handoffHold, isParked } from "../holds/guard.js";
import { lastWordOn } from "../timeline/words.js";

export function sendToAuthor(context: WriteContext, card: Draft, name: Move, cause: string): void {
  move(context, card, name, "ready");
  liftGuard(context, card, cause);
}

function rememberPlace(context: WriteContext, card: Draft): void {
  const { lane, stop, reviewRounds } = card;
  const canReturn = lane !== "running" && context.store.feedback.hasPending(card.id);
  card.returnTo = canReturn ? { lane, stop, reviewRounds } : null;
}

/** The outer route. The caller has checked, in this same transaction, that the card is parked. */
export function route(context: WriteContext, card: Draft, author: string, feedback: string): void {
  rememberPlace(context, card);
  Object.assign(card, { blockKinds: [], reviewRounds: 0, failures: 0 });
  amendNote(context, card, { backoff: null });
  if (author !== card.author) setAuthor(context, card, author);
  notePerson(context, card);
  record(context, card, "assigned", { author });
  sendToAuthor(context, card, "route", "route");
  const pull = pullOf(context, card)?.url ?? context.store.mentions.open(card.id).at(-1)?.url;
  const body = `${AUDIT.mark} Routed to ${workerOf(card)}${pull ? ` for ${pull}` : ""}:\n\n${feedback}`;
  const at = context.clock.now();
  context.store.comments.add({ cardId: card.id, kind: "audit", key: null, author: AUDIT.author, body, at });
}

/** The inner bounce. It spends a round; with none left, only a person's still reaches the author. */
export function bounce(context: WriteContext, card: Draft, source: Source): void {
  const cap = settingsFor(context, card).max_review_rounds;
  rememberPlace(context, card);
  if (isUnattended(context, card)) {
    record(context, card, "left_unattended");
    park(context, card, "escalate", { reason: "unattended" });
    return;
  }
  if (source === "machine" && card.reviewRounds >= cap) {
    record(context, card, "review_cap_reached", { rounds: card.reviewRounds });
    park(context, card, "escalate", { reason: "review_round_cap", rounds: card.reviewRounds });
    return;
  }
  card.reviewRounds += 1;
  record(context, card, "review_bounced", { round: card.reviewRounds, source });
  sendToAuthor(context, card, "bounce", "bounce");
}

export function pendingSource({ store }: Context, card: Card): Source {
  return store.feedback.hasPendingFromPerson(card.id) ? "person" : "machine";
}

/** What people have said that no run has taken. At a run's end, ask before it gives back its own items. */
export function pendingFromPeople({ store }: Context, card: Card): string[] {
  const pending = store.feedback.inState(card.id, "pending");
  return pending.filter((item) => item.source === "person").map((item) => item.body);
}

/** A person's new feedback frees a parked card. Returns whether it did. */
export function routeIfParked(context: WriteContext, card: Draft, feedback: string[]): boolean {
  if (feedback.length === 0 || !isParked(context, card)) return false;
  route(context, card, card.author, feedback.join("\n\n"));
  return true;
}

const momentOfItem = ({ saidAt, kind, posting }: Feedback): Moment => ({
  at: wholeSecond(saidAt),
  ...(posting && { post: { kind, id: posting.id } }),
});

/** A person's feedback that is later than a block which is heard only now, and that the author has dealt with. */
export function answeredSince({ store, said: heardLate }: Context, card: Card, said: Moment): Feedback | undefined {
  const isLater = (item: Feedback): boolean =>
    item.source === "person" && item.outcome !== "ignored" && compare(momentOfItem(item), said) > 0;
  return heardLate && store.feedback.inState(card.id, "addressed").find(isLater);
}

/** Whether an item was said after the card was stopped. In the second of a closing, only the pull request was too early. */
export function followsStop({ stop, pullNumber }: Card, item: Feedback): boolean {
  if (!stop?.said) return true;
  const [order, { posting, saidAt }] = [compare(momentOfItem(item), stop.said), item];
  if (order !== 0 || stop.reason !== "pr_closed") return order > 0;
  return saidAt > stop.said.at || (posting !== null && posting.number !== pullNumber);
}

/** A stop that is heard late does not hold against what people have said since. */
export function freeIfAnswered(context: WriteContext, card: Draft): void {
  if (!card.stop?.said || archivedParent(context, card) !== undefined) return;
  const pending = context.store.feedback.inState(card.id, "pending");
  const later = pending.filter((item) => item.source === "person" && followsStop(card, item));
  routeIfParked(
    context,
    card,
    later.map(({ body }) => body),
  );
}

/** No card rests in review or acceptance with items pending. */
export function actOnPending(context: WriteContext, card: Draft): void {
  const { feedback } = context.store;
  if (card.lane !== "review" && card.lane !== "acceptance") return;
  if (card.liveRunId !== null || !feedback.hasPending(card.id)) return;
  if (!routeIfParked(context, card, pendingFromPeople(context, card)))
    bounce(context, card, pendingSource(context, card));
}

function isHeldByOwnHandoff(context: Context, card: Card): boolean {
  const hold = card.lane === "ready" ? handoffHold(context, card) : null;
  return hold !== null && (hold.reason !== "active_pr" || hold.own);
}

/** The guard does not close over items that are pending already, since the handoff was made without them. */
export function liftGuardIfAsked(context: WriteContext, card: Draft, before: Card): void {
  const isAsked = card.lane === "ready" && context.store.feedback.hasPending(card.id);
  if (isAsked && isHeldByOwnHandoff(context, card) && !isHeldByOwnHandoff(context, before))
    liftGuard(context, card, "new_feedback");
}

/** With all its feedback withdrawn the author has nothing to do, so the card goes back, its round refunded. */
export function returnIfWithdrawn(context: WriteContext, card: Draft): void {
  const waitsForAuthor =
    card.lane === "ready" ||
    card.lane === "todo" ||
    ["review_round_cap", "unattended"].includes(card.stop?.reason ?? "");
  if (!card.returnTo || !waitsForAuthor || context.store.feedback.hasPending(card.id)) return;
  goBack(context, card, card.returnTo);
}

/** Whether a person's stop has been overruled by a word that came while feedback had freed the card. */
function isLifted(context: Context, card: Card, { reason, said }: Stop): boolean {
  const last = lastWordOn(context, card, "stop");
  return reason !== "pr_closed" && said !== undefined && last !== undefined && compare(last.said, said) > 0;
}

export function goBack(
  context: WriteContext,
  card: Draft,
  { lane, stop, reviewRounds }: NonNullable<Card["returnTo"]>,
): void {
  card.returnTo = null;
  card.reviewRounds = reviewRounds;
  move(context, card, "take back", lane);
  card.stop = stop;
  // The guard was lifted only for the feedback that is now withdrawn.
  card.unblockedSeq = 0;
  if (!stop || !isLifted(context, card, stop)) return;
  move(context, card, "go on", stop.from === "review" || stop.from === "acceptance" ? stop.from : "ready");
  liftGuard(context, card, "unblock");
}
