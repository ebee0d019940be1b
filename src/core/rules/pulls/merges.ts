/** What a merge means for a card. */

import { type Card, cardName, type Draft } from "../../model/card.js";
import type { PullFacts } from "../../model/github.js";
import { isFinished } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { isMerged, loadCard, pullOf, record } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { forgetReturn, move } from "../cards/move.js";
import { hasParent, linkParent } from "../cards/parents.js";
import { blockCard, finish } from "../cards/stops.js";
import { overtakeOpenItems } from "../feedback/ledger.js";
import { successorOf } from "../timeline/tenures.js";
import { leavePull, noteMerged } from "./life.js";
import { cardBelow, leaveStack, leftBehindOn, unstack } from "./stacks.js";

/** A merge means done, from any lane. */
export function markMerged(context: WriteContext, card: Draft, url: string): void {
  if (card.lane === "done") return;
  record(context, card, "pr_merged", { url });
  finish(context, card, "finish", "done");
}

/** The card's work is on the other card's branch now, and is done when that is. */
function waitForBelow(context: WriteContext, card: Draft, below: Card, url: string): void {
  record(context, card, "pr_merged", { url });
  if (!hasParent(context, card, below.id)) linkParent(context, card, below.id);
  move(context, card, "merge aside", "todo");
  overtakeOpenItems(context, card);
}

/** GitHub's times are whole seconds, so within one it is the commit that tells. */
function cameTooLate(context: Context, { mergedAt, mergeCommit }: PullFacts, below: Card): boolean {
  const lower = pullOf(context, below);
  return lower?.state === "merged" && (lower.closedAt ?? 0) <= (mergedAt ?? 0) && below.head !== mergeCommit;
}

/** A person has completed it, or another pull request has done its work. Its own branch has led nowhere. */
const isDoneUnmerged = (context: Context, card: Card): boolean =>
  card.lane === "done" && card.pullNumber !== null && !isMerged(context, card);

/** The card's work went into a branch that had been merged already, was left behind, or has lost it again. */
function reportMergedAside(context: WriteContext, card: Draft, below: Card, url: string, isLost = false): void {
  const isLeft = leftBehindOn(context, card) !== undefined || isDoneUnmerged(context, below);
  const how = isLost ? "and taken out of it again" : "after that was merged";
  const branch =
    below.branch !== card.base || isDoneUnmerged(context, below)
      ? `a branch that ${cardName(below)} has left`
      : `the branch of ${cardName(below)} ${how}`;
  const text = `${url} was merged into ${branch}, so its work has gone no further. If the card goes on, it opens a new pull request.`;
  leavePull(context, card);
  if (isLeft) leaveStack(context, card, below);
  else if (isMerged(context, below)) unstack(context, card, below);
  forgetReturn(card);
  move(context, card, "merge aside", "ready");
  blockCard(context, card, "merged_aside", text);
}

export function followMerge(context: WriteContext, card: Draft, pull: PullFacts): void {
  if (card.kind === "change") noteMerged(card, pull);
  const leaver = leftBehindOn(context, card)?.leaver;
  const below = leaver ?? cardBelow(context, card);
  const isTooLate =
    below && (below.branch !== card.base || isDoneUnmerged(context, below) || cameTooLate(context, pull, below));
  // A card below that waits for this one would wait for ever.
  const waits = below && below.lane !== "done" && !context.store.parents.isAncestor(card.id, below.id);
  if (below && !isTooLate && !isFinished(card) && pull.lostCards?.includes(card.id))
    reportMergedAside(context, card, below, pull.url, true);
  else if (!below || !(isTooLate || waits)) {
    // GitHub closes an issue only for a pull request that is merged into the default branch.
    if (below?.lane === "done" && card.lane !== "done" && card.issue !== null)
      notify(context, card, { kind: "close_issue" });
    markMerged(context, card, pull.url);
  }
  // A card that was given up cannot wait or go on once another has its issue.
  else if (isFinished(card) && successorOf(context, card)) record(context, card, "pr_merged", { url: pull.url });
  else (isTooLate ? reportMergedAside : waitForBelow)(context, card, below, pull.url);
}

/** A card that waited on the branch below is not done if that card went on without the branch. Returns whether it did. */
export function reportIfLeftBehind(context: WriteContext, card: Draft): boolean {
  const [pull, below] = [pullOf(context, card), cardBelow(context, card)];
  const leaver = below && isDoneUnmerged(context, below) ? below : leftBehindOn(context, card)?.leaver;
  if (pull?.state !== "merged" || !leaver) return false;
  reportMergedAside(context, card, leaver, pull.url);
  return true;
}

/** The card waits for the branch below, which is being merged without its work. */
export function reportLostWork(context: WriteContext, card: Draft): void {
  const [pull, below] = [pullOf(context, card), cardBelow(context, card)];
  if (pull?.state === "merged" && below && !isFinished(card)) reportMergedAside(context, card, below, pull.url, true);
}

/** The cards that would be done with this merge of `card`, each with the commit that must have its work. */
export function ridersOf(context: Context, card: Card, head: string): { rider: Card; head: string; tip: string }[] {
  const below = cardBelow(context, card);
  const above = context.store.cards.stackedOn(card.id).map((id) => loadCard(context, id));
  return [
    ...(below?.head && isMerged(context, below) ? [{ rider: card, head, tip: below.head }] : []),
    ...above.flatMap((rider) =>
      rider.head && isMerged(context, rider) && !isFinished(rider) ? [{ rider, head: rider.head, tip: head }] : [],
    ),
  ];
}
