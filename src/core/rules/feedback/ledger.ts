import { type Card, type Draft, planOf } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { oneLine } from "../../text/plain.js";
import { onlyTicks } from "../../text/ticks.js";
import { visibleText } from "../../text/visible.js";
import { notePerson } from "../cards/attendance.js";
import { amendNote, noteOf, record, settingsFor, takesFeedback } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { forgetReturn } from "../cards/move.js";
import { isParked } from "../holds/guard.js";
import { whenSaid } from "../timeline/moments.js";
import { followsStop, routeIfParked } from "./loops.js";
import { isOpen, OPEN_STATES } from "./states.js";

/** How long `settle: auto` waits for more. After a loose comment, people may still be debating. */
const AUTO_SETTLE_MS = { called: 0, directed: 5_000, loose: 60_000 } as const;
const LONGEST_SETTLE_FACTOR = 10;

export interface NewFeedback
  extends Pick<Feedback, "kind" | "source" | "author" | "body">,
    Partial<Pick<Feedback, "key" | "place" | "posting" | "saidAt" | "directed" | "signed" | "jobId" | "findingId">> {
  /** It goes to the screener first. */
  inDoubt?: boolean;
  /** Left out, the item does not wait for others. */
  pace?: keyof typeof AUTO_SETTLE_MS;
}

export const UNANSWERED = {
  runId: null,
  outcome: null,
  answer: null,
  answeredIn: null,
  answeredSeq: null,
  answeredAt: null,
} as const;

export function openItems({ store }: Context, card: Card): Feedback[] {
  return OPEN_STATES.flatMap((state) => store.feedback.inState(card.id, state));
}

export const countOpen = ({ store }: Context, card: Card): number =>
  OPEN_STATES.reduce((sum, state) => sum + store.feedback.count(card.id, state), 0);

function waitForMore(context: WriteContext, card: Draft, { pace, source }: NewFeedback): void {
  if (pace === undefined) return;
  const { settle } = settingsFor(context, card);
  const window = settle === "auto" ? AUTO_SETTLE_MS[pace] : settle;
  const now = context.clock.now();
  // The longest delay counts only time in which the card could otherwise have run.
  const delaying = !card.paused && (card.screener !== null || (card.lane === "ready" && !isParked(context, card)));
  const { settling } = noteOf(context, card);
  const since = (delaying ? settling?.since : null) ?? now;
  const until = Math.min(now + window, since + LONGEST_SETTLE_FACTOR * window);
  // A machine does not cut short the time that people were given.
  amendNote(context, card, {
    settling: { since, until: source === "machine" ? Math.max(until, settling?.until ?? 0) : until },
  });
}

export function acknowledge(context: Context, card: Card, { id, kind, posting }: Feedback): void {
  if (posting && (kind === "comment" || kind === "inline")) notify(context, card, { kind: "taken", feedbackId: id });
}

function saysTheSame(known: Feedback, { source, body }: NewFeedback): boolean {
  if (known.body === body || known.posting === null) return known.body === body;
  const wasGiven = known.state === "delivered" || known.state === "addressed";
  // People tick off their points as they are dealt with.
  if (source === "person") return wasGiven && onlyTicks(known.body, body);
  // Bots refresh hidden notes in their comments, and add to a finding that it has been addressed.
  const [before = "", after = ""] = [known.body, body].map((text) => oneLine(visibleText(text)));
  return before === after || (wasGiven && known.kind === "inline" && after.startsWith(`${before} `));
}

/** Whether or not the card takes feedback. Returns its row if it brought anything new. */
export function enterItem(context: WriteContext, card: Draft, item: NewFeedback): Feedback | null {
  const { feedback } = context.store;
  const { kind, source, author, body, key = null, place = null, posting = null, directed = true } = item;
  const { jobId = null, findingId = null } = item;
  const known = key === null ? undefined : feedback.byKey(card.id, key);
  if (known && saysTheSame(known, item) && known.state !== "withdrawn" && known.outcome !== "ignored") return null;
  if (kind === "manual" && key === null && feedback.hasOpenText(card.id, body, place)) return null;

  const at = context.clock.now();
  const saidAt = item.saidAt ?? whenSaid(context).at;
  const isWanted = known?.state === "pending" || known?.state === "delivered";
  const state = item.inDoubt && !isWanted ? "screening" : "pending";
  const fields = {
    state,
    source,
    body,
    place,
    posting,
    saidAt,
    directed,
    jobId,
    findingId,
    lostFix: null,
    ...UNANSWERED,
  } as const;
  // Words that have had their answer keep it, and the key passes to the new ones.
  const isAnswered = known?.state === "addressed";
  if (isAnswered) feedback.save({ ...known, key: null }, known);
  const row =
    known && !isAnswered
      ? { ...known, ...fields }
      : feedback.add({ cardId: card.id, key, kind, author, signed: item.signed ?? false, at, ...fields });
  if (row.id === known?.id) feedback.save(row);
  if (state === "pending" && !isWanted && !isAnswered) acknowledge(context, card, row);
  record(context, card, known ? "feedback_edited" : "feedback_received", { feedback: row.id, kind, author });
  waitForMore(context, card, item);
  if (source === "person") notePerson(context, card);
  return row;
}

/** Enters an item in the ledger, and does not move the card. Returns its row if it brought anything new. */
export function addFeedback(context: WriteContext, card: Draft, item: NewFeedback): Feedback | null {
  return takesFeedback(context, card) ? enterItem(context, card, item) : null;
}

/** Feedback that was said before the card ceased to take any, and read after. It ends as it would have if read in time. */
export function takeLateFeedback(context: WriteContext, card: Draft, items: NewFeedback[]): void {
  if (card.kind === "review" || items.length === 0) return;
  for (const item of items) enterItem(context, card, { ...item, pace: undefined, inDoubt: false });
  if (!takesFeedback(context, card)) overtakeOpenItems(context, card);
}

/** New feedback, wherever the card is. A bounce, where one is due, follows from the standing rules. */
export function takeFeedback(context: WriteContext, card: Draft, items: NewFeedback[]): void {
  const freeing: string[] = [];
  for (const item of items) {
    const added = addFeedback(context, card, item);
    // What has no time of its own is said just now, and so after any stop.
    if (added?.source === "person" && added.state === "pending" && (!item.saidAt || followsStop(card, added)))
      freeing.push(item.body);
  }
  routeIfParked(context, card, freeing);
}

export function withdraw(context: WriteContext, card: Draft, item: Feedback, outcome: "overtaken" | null = null): void {
  // One that was only overtaken would come back with its card.
  if (!isOpen(item) && item.outcome !== "overtaken") return;
  context.store.feedback.save({ ...item, state: "withdrawn", outcome }, item);
  record(context, card, "feedback_withdrawn", { feedback: item.id, overtaken: outcome !== null });
}

export function withdrawByKey(context: WriteContext, card: Draft, key: string): void {
  const item = context.store.feedback.byKey(card.id, key);
  if (item) withdraw(context, card, item);
}

/** A card that is finished leaves nothing waiting, and says what it left undone. */
export function overtakeOpenItems(context: WriteContext, card: Draft): void {
  // With its feedback withdrawn, a card that has a `returnTo` would be sent back there.
  forgetReturn(card);
  const items = openItems(context, card);
  for (const item of items) withdraw(context, card, item, "overtaken");
  const feedbackIds = items.filter((item) => item.source === "person").map((item) => item.id);
  if (feedbackIds.length === 0) return;
  notify(
    context,
    card,
    card.kind === "question" ? { kind: "unanswered", feedbackIds, stop: null } : { kind: "overtaken", feedbackIds },
  );
}

export function restoreOvertakenItems({ store }: WriteContext, card: Draft): void {
  if (planOf(card)?.acceptedBy) return;
  for (const item of store.feedback.inState(card.id, "withdrawn")) {
    if (item.outcome === "overtaken") store.feedback.save({ ...item, state: "pending", outcome: null });
  }
}
