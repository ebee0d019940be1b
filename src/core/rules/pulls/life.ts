/** What the life of a pull request, and of its issue, means for the card. */

import { type Actor, type Card, cardName, type Draft, type Pull } from "../../model/card.js";
import type { Adoptable, PullFacts } from "../../model/facts.js";
import type { Feedback } from "../../model/feedback.js";
import { hasOpenPull, isFinished, livesOnGitHub } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { isBot } from "../../text/bots.js";
import { refusal } from "../../tools/errors.js";
import { publishingRun, record, repoOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { liftGuard, move, park } from "../cards/move.js";
import { linkParent } from "../cards/parents.js";
import { preflight } from "../cards/preflight.js";
import { askForReview, dropReviews, needsReview } from "../cards/reviews.js";
import { blockCard, finish, finishCard, resumeStopped } from "../cards/stops.js";
import type { Handled } from "../commands/command.js";
import { overtakeOpenItems, restoreOvertakenItems, withdraw } from "../feedback/ledger.js";
import { isParked } from "../holds/guard.js";
import { discardWork } from "../runs/unpushed.js";
import { cardBelow, unstack } from "./stacks.js";

/** A failed check or a conflict with the base, which says nothing about any later commit. */
export const isAboutHead = (item: Feedback): boolean =>
  (item.kind === "check" || item.kind === "conflict") && item.key !== null;

export function setHead(context: WriteContext, card: Draft, head: string, at = context.clock.now()): void {
  if (card.head === head) return;
  Object.assign(card, { head, headAt: at });
  record(context, card, "head_changed", { head });
  for (const item of context.store.feedback.inState(card.id, "pending").filter(isAboutHead)) {
    withdraw(context, card, item);
  }
}

const stored = ({ number, url, state, draft, queued, openedAt, closedAt }: Pull): Pull => ({
  number,
  url,
  state,
  draft,
  queued,
  openedAt,
  closedAt,
});

/** Items said on a pull request can outlast it, and can still be edited or deleted there. Its reviews do not. */
function leavePull(context: WriteContext, card: Draft): void {
  const { id: cardId, repoId, pull } = card;
  if (pull && repoId !== null)
    context.store.formerPulls.put({ repoId, number: pull.number, cardId, closedAt: pull.closedAt });
  dropReviews(context, card, ({ origin }) => origin === "github");
  card.pull = null;
}

export const laneForFinishedWork = (context: Context, card: Card): "review" | "acceptance" =>
  needsReview(context, card) ? "review" : "acceptance";

/** Should the feedback that freed the card be withdrawn, it must not go back to waiting for an open pull request. */
function forgetClosing(card: Draft): void {
  if (card.returnTo?.stop?.reason === "pr_closed") card.returnTo = { ...card.returnTo, lane: "acceptance", stop: null };
}

/** A handoff. A card keeps the open pull request that it has, and linking that one again writes nothing. */
export function linkPull(context: WriteContext, card: Draft, pull: PullFacts, adoptedAt?: number): void {
  if (hasOpenPull(card) || card.pull?.number === pull.number) return;
  leavePull(context, card);
  card.pull = { ...stored(pull), state: "open", ownDraft: false, adoptedAt };
  card.base = pull.base;
  setHead(context, card, pull.head, pull.headAt);
  card.handoffSeq = record(context, card, "pr_linked", { number: pull.number, url: pull.url });
  // The pull request was made without what has been asked since, so its handoff must not hold that back.
  const isAsked = (card.lane === "ready" || card.lane === "todo") && context.store.feedback.hasPending(card.id);
  if (isAsked) liftGuard(context, card, "new_feedback");
  forgetClosing(card);
  if (card.stop?.reason === "pr_closed") move(context, card, "go on", laneForFinishedWork(context, card));
}

/** A merge means done, from any lane. */
export function markMerged(context: WriteContext, card: Draft, url: string): void {
  if (card.lane === "done") return;
  record(context, card, "pr_merged", { url });
  finish(context, card, "finish", "done");
}

/** Its work is on the other card's branch now, and is done when that is. */
function waitForBelow(context: WriteContext, card: Draft, below: Card): void {
  record(context, card, "pr_merged", { url: card.pull?.url });
  if (!context.store.parents.of(card.id).some(({ id }) => id === below.id)) linkParent(context, card, below.id);
  move(context, card, isFinished(card) ? "by hand" : "wait for others", "todo");
  overtakeOpenItems(context, card);
}

/** GitHub's times are whole seconds, so within one it is the commit that tells. */
const cameTooLate = ({ mergedAt, mergeCommit }: PullFacts, { pull, head }: Card): boolean =>
  pull?.state === "merged" && (pull.closedAt ?? 0) <= (mergedAt ?? 0) && head !== mergeCommit;

/** Its work went into a branch that had been merged already, and so has reached nothing. */
function reportMergedAside(context: WriteContext, card: Draft, below: Card): void {
  const text = `${card.pull?.url} was merged into the branch of ${cardName(below)} after that was merged, so its work has gone no further. If the card goes on, it opens a new pull request.`;
  leavePull(context, card);
  unstack(context, card, below);
  card.returnTo = null;
  move(context, card, "by hand", "ready");
  blockCard(context, card, "merged_aside", text);
}

function markClosed(context: WriteContext, card: Draft, pull: Pull): void {
  record(context, card, "pr_closed", { number: pull.number });
  if (isFinished(card)) return;
  // Neither is the board's to go on with: a bot closes its pull request when it has a newer one.
  if (card.kind === "review" || isBot(card.requestedBy))
    return void finishCard(context, card, "archived", "its pull request was closed");
  card.returnTo = null;
  park(context, card, "escalate", { reason: "pr_closed" });
}

function markReopened(context: WriteContext, card: Draft, pull: Pull): void {
  record(context, card, "pr_reopened", { number: pull.number });
  forgetClosing(card);
  if (card.stop?.reason === "pr_closed") {
    resumeStopped(context, card, "pr_reopened");
    // Its author was cut off, and the reopening is a person's word to go on.
    if (card.lane === "ready" && isParked(context, card)) liftGuard(context, card, "pr_reopened");
  } else if (card.lane === "archived") {
    const wasReviewed = context.store.events.last(card.id, "status_changed")?.data.from === "acceptance";
    restoreOvertakenItems(context, card);
    move(context, card, "reopen");
    if (card.kind === "review" && !wasReviewed) move(context, card, "review again");
  }
}

/** Brings the card in line with its own pull request. */
export function followPull(context: WriteContext, card: Draft, pull: PullFacts): void {
  const known = card.pull;
  if (known?.number !== pull.number || known.state === "merged") return;
  const isReopened = known.closedAt !== null && pull.state === "open";
  const wasClosed = isReopened ? { from: known.closedAt, to: context.clock.now() } : known.wasClosed;
  card.pull = { ...known, ...stored(pull), ownDraft: known.ownDraft && pull.draft, wasClosed };
  if (pull.state === "merged") {
    if (card.kind === "change") Object.assign(card, { base: pull.base, head: pull.head });
    const below = cardBelow(context, card);
    if (below && cameTooLate(pull, below)) reportMergedAside(context, card, below);
    // A card below that waits for this one would wait for ever.
    else if (below && below.lane !== "done" && !context.store.parents.isAncestor(card.id, below.id))
      waitForBelow(context, card, below);
    else markMerged(context, card, pull.url);
    return;
  }
  if (pull.state === "open") setHead(context, card, pull.head, pull.headAt);
  // A closed one keeps the name that its base had then.
  const base = pull.state === "open" ? pull.base : card.base;
  if (known.draft !== pull.draft || known.queued !== pull.queued || card.base !== base) {
    // Against another base it is another diff.
    if (card.base !== base) dropReviews(context, card, ({ verdict }) => verdict === "approve");
    card.base = base;
    record(context, card, "pr_changed", { draft: pull.draft, queued: pull.queued, base });
  }
  // Work that waited for the queue can be pushed now.
  const run = known.queued && !pull.queued ? publishingRun(context, card) : undefined;
  if (run) notify(context, card, { kind: "publish", runId: run.id });
  if (pull.state !== known.state) (pull.state === "open" ? markReopened : markClosed)(context, card, pull);
}

/** A card knows its repository by id. Only the URLs that it keeps have the old name in them. */
export function followRepo(context: WriteContext, card: Draft, formerUrl: string, renamedBranch?: string): void {
  const { mentions } = context.store;
  const repo = repoOf(context, card);
  if (!repo) return;
  if (renamedBranch !== undefined) {
    if (card.base === renamedBranch) card.base = repo.defaultBranch;
    if (card.stop?.reason === "prerequisite" && !preflight(context, card)) resumeStopped(context, card, "renamed");
  }
  if (card.pull) card.pull = { ...card.pull, url: `${repo.url}/pull/${card.pull.number}` };
  for (const mention of mentions.of(card.id)) {
    const url = mention.url.replace(`${formerUrl.toLowerCase()}/`, `${repo.url.toLowerCase()}/`);
    if (!mentions.byUrl(url).some(({ cardId }) => cardId === card.id)) mentions.save({ ...mention, url });
  }
  if (repo.installed) notify(context, card, { kind: "status" });
}

function adoptionProblem(context: Context, card: Card, { pull, ...origin }: Adoptable, actor: Actor): string | null {
  if (pull.state !== "open") return `it is ${pull.state}`;
  if (pull.fromFork) return "its branch is in a fork, where the App cannot push";
  if (origin.fromDefaultBranch) return "its head is the default branch";
  if (origin.fromProtectedBranch) return `its branch ${pull.branch} is protected`;
  // The App's own pull request is no person's to guard.
  const mayHandOver = actor.kind === "operator" || origin.byOwner || origin.openedByApp || origin.listedBot;
  if (!mayHandOver) return "only its author, or someone with the maintain or admin role, can hand it over";
  if (card.kind !== "change") return `${cardName(card)} is a ${card.kind}`;
  if (card.repoId !== origin.repoId || !livesOnGitHub(card)) return `${cardName(card)} does not work on its repository`;
  if (card.pull && hasOpenPull(card)) return `${cardName(card)} already has ${card.pull.url}`;
  const owner = context.store.cards.byBranch(origin.repoId, pull.branch);
  return owner && owner.id !== card.id && !isFinished(owner) ? `it belongs to ${cardName(owner)}` : null;
}

/** Lets the App push to a pull request that it did not open. The card starts in review. */
export function adoptPull(context: WriteContext, card: Draft, found: Adoptable, actor: Actor): Handled {
  const { pull } = found;
  if (card.kind === "change" && card.pull?.number === pull.number && hasOpenPull(card))
    return { result: "unchanged", message: `${cardName(card)} has this pull request already.` };
  const problem = adoptionProblem(context, card, found, actor);
  if (problem) throw refusal(`${pull.url} cannot be adopted: ${problem}.`);
  move(context, card, "adopt", card.reviewer === null ? "acceptance" : "review");
  leavePull(context, card);
  // Work for another branch has no place on this one.
  if (card.branch !== pull.branch) discardWork(context, card);
  Object.assign(card, { branch: pull.branch, returnTo: null });
  linkPull(context, card, pull, context.clock.now());
  askForReview(card);
}
