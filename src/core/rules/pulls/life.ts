/** How a card gets a pull request and a head, and leaves them. */

import { type Card, cardName, type Draft } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import type { PullFacts } from "../../model/github.js";
import { isFinished } from "../../model/lanes.js";
import type { Pull, PullState } from "../../model/pulls.js";
import { compare, laterOf, type Moment } from "../../model/timeline.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { awaitsReplacement, hasOpenPull, pullOf, record } from "../cards/lookups.js";
import { notify, sayIn } from "../cards/messages.js";
import { move } from "../cards/move.js";
import { dropReviews, needsReview, restoreObjections } from "../cards/reviews.js";
import type { FieldsOf } from "../commands/command.js";
import { withdraw } from "../feedback/ledger.js";
import { asOf, whenSaid } from "../timeline/moments.js";
import { beginTenure, endTenures, rejudgeReopenings } from "../timeline/tenures.js";

/** A failed check or a conflict with the base, which says nothing about any later commit. */
export const isAboutHead = (item: Feedback): boolean =>
  (item.kind === "check" || item.kind === "conflict") && item.key !== null;

export function setHead(
  context: WriteContext,
  card: Draft,
  head: string,
  push: Pick<PullFacts, "headAt" | "pushedBy"> = {},
): void {
  if (card.head === head) return;
  Object.assign(card, { head, headAt: push.headAt ?? context.clock.now() });
  // Strangers push to the pull requests that are only reviewed, and the board keeps no name of theirs.
  const by = card.kind === "change" && push.pushedBy;
  record(context, card, "head_changed", { head, ...(by && { by }) });
  const inspection = context.store.inspections.get(card.id);
  if (inspection?.head === head) context.store.inspections.put({ ...inspection, head: null });
  for (const item of context.store.feedback.inState(card.id, "pending").filter(isAboutHead)) {
    withdraw(context, card, item);
  }
}

/**
 * Items said on a pull request can outlast it, and can still be edited or deleted there. Its reviews do not.
 * One that is replaced keeps them, and is still listened to.
 */
export function leavePull(context: WriteContext, card: Draft): void {
  if (card.pullNumber !== null) notify(context, card, { kind: "last_status", number: card.pullNumber });
  const pull = pullOf(context, card);
  if (!pull?.replacedBy) {
    // It was the card's until its closing, though the card may go back to an older one.
    const until = laterOf(whenSaid(context), pull?.closedAt ? { at: pull.closedAt } : null);
    if (card.pullNumber !== null) endTenures(asOf(context, until), card, card.pullNumber);
    if (pull?.closedAt) rejudgeReopenings(context, pull, pull.closedAt);
    dropReviews(context, card, ({ origin }) => origin === "github");
  }
  card.pullNumber = null;
}

export const stateOfPull = ({
  number,
  url,
  branch,
  state,
  draft,
  queued,
  openedAt,
  closedAt,
}: PullState): PullState => ({
  number,
  url,
  branch,
  state,
  draft,
  queued,
  openedAt,
  closedAt,
});

export function amendPull(context: WriteContext, card: Card, changes: Partial<Pull>): void {
  const pull = pullOf(context, card);
  if (pull) context.store.pulls.put({ ...stateOfPull(pull), repoId: pull.repoId, ...changes });
}

export const laneForFinishedWork = (context: Context, card: Card): "review" | "acceptance" =>
  needsReview(context, card) ? "review" : "acceptance";

/** Should the feedback that freed the card be withdrawn, it must not go back to waiting for an open pull request. */
export function forgetClosing(card: Draft): void {
  if (card.returnTo?.stop?.reason === "pr_closed")
    card.returnTo = { ...card.returnTo, ...(card.returnTo.stop.over ?? { lane: "acceptance", stop: null }) };
}

/** Brings back a stop, by default the one that a closing had covered. Returns whether there was one. */
export function stopAgain(context: WriteContext, card: Draft, over = card.stop?.over): boolean {
  if (!over) return false;
  move(context, card, "stop again", over.lane);
  card.stop = over.stop;
  return true;
}

/** Starts the card on a pull request that it is given. A stop that was ordered since stands, and ends in that lane. */
export function takeUp(context: WriteContext, card: Draft, lane: "review" | "acceptance"): void {
  const { stop } = card;
  if (stop?.said && stop.reason !== "pr_closed" && compare(stop.said, whenSaid(context)) > 0)
    card.stop = { ...stop, from: lane };
  else move(context, card, "adopt", lane);
}

/** Linking is a handoff. A card keeps the open pull request that it has, and linking that one again writes nothing. */
export function linkPull(
  context: WriteContext,
  card: Draft,
  pull: PullFacts,
  since: Moment = { at: pull.openedAt },
): void {
  if (card.repoId === null || hasOpenPull(context, card) || card.pullNumber === pull.number) return;
  if (awaitsReplacement(context, card)) amendPull(context, card, { replacedBy: pull.number });
  const former = pullOf(context, card);
  const isReplacement = former?.replacedBy === pull.number;
  const goesOn = isReplacement || !former || former.branch === pull.branch;
  for (const finding of goesOn ? context.store.findings.of(card) : [])
    context.store.findings.save({ ...finding, pullNumber: pull.number }, finding);
  leavePull(asOf(context, since), card);
  card.pullNumber = pull.number;
  restoreObjections(context, card, card.repoId, pull.number);
  const ownDraft = isReplacement && former.ownDraft && pull.draft;
  context.store.pulls.put({ ...stateOfPull(pull), repoId: card.repoId, state: "open", ownDraft });
  beginTenure(asOf(context, since), card, { number: pull.number, isPull: true, task: null });
  card.base = pull.base;
  setHead(context, card, pull.head, pull);
  const seq = record(context, card, "pr_linked", { number: pull.number, url: pull.url });
  if (isReplacement) notify(context, card, { kind: "replaced", from: former.number, to: pull.number });
  else card.handoffSeq = seq;
  forgetClosing(card);
  if (card.stop?.reason === "pr_closed" && !stopAgain(context, card))
    move(context, card, "go on", laneForFinishedWork(context, card));
}

/** The App has opened `pull` in the place of the pull request `from`, which GitHub has closed or will not move. */
export function replacePull(context: WriteContext, card: Draft, { from, pull }: FieldsOf["pull_replaced"]): void {
  const former = pullOf(context, card);
  if (former?.number === from && former.state !== "merged" && !isFinished(card)) {
    amendPull(context, card, { state: "closed", replacedBy: pull.number });
    card.branch = pull.branch;
    linkPull(context, card, pull);
    if (former.state === "open") sayIn(context, former, { kind: "close_pull", number: from });
  }
  const { repoId } = card;
  if (card.pullNumber === pull.number) amendPull(context, card, { description: pull.ownDescription });
  else if (repoId !== null)
    sayIn(context, { repoId, number: pull.number }, { kind: "close_pull", number: pull.number });
}

export function setBase(card: Draft, base: Card["base"]): void {
  card.base = base;
}

/** A merged pull request says what was merged, and into what. Nothing is left to withdraw or to review. */
export function noteMerged(card: Draft, { base, head }: PullFacts): void {
  Object.assign(card, { base, head });
}

/** What the App says on a pull request that the card no longer has. */
export const movedOnNotice = (card: Card): string =>
  `${cardName(card)} has moved on to #${card.pullNumber}, so no agent works on this pull request.`;
