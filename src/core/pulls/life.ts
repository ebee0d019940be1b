/** What the life of a pull request, and of its issue, means for the card. */

import { type Context, notify, record } from "../context.js";
import { refusal } from "../errors.js";
import { restoreOvertakenItems, withdraw } from "../feedback/ledger.js";
import {
  enter,
  hasOpenPull,
  isFinished,
  liftGuard,
  liveRun,
  livesOnGitHub,
  park,
  requireUnfinished,
} from "../lanes.js";
import type { Card, Feedback, Pull } from "../model.js";
import { finish, resumeStopped } from "../stops.js";
import { cardName } from "../text.js";

const PR_CLOSED = "pr_closed";

/** A pull request as GitHub has it now. */
export interface PullFacts extends Pull {
  head: string;
  branch: string;
  base: string;
}

/** A failed check or a conflict with the base, which says nothing about any later commit. */
export const isAboutHead = (item: Feedback): boolean =>
  (item.kind === "check" || item.kind === "conflict") && item.key !== null;

export function setHead(context: Context, card: Card, head: string): void {
  if (card.head === head) return;
  card.head = head;
  record(context, card, "head_changed", { head });
  for (const item of context.store.feedback.inState(card.id, "pending").filter(isAboutHead)) {
    withdraw(context, card, item);
  }
}

const stored = ({ head: _head, branch: _branch, base: _base, ...pull }: PullFacts): Pull => pull;

const formerKey = (repoId: number | null, number: number): string => `former-pull:${repoId}:${number}`;

/** Items said on a pull request can outlast it, and can still be edited or deleted there. */
function leavePull({ store }: Context, card: Card): void {
  if (card.pull) store.memos.put(formerKey(card.repoId, card.pull.number), card.id);
  card.pull = null;
}

/** The card that had this pull request before it got another. */
export function formerOwner({ store }: Context, repoId: number, number: number): Card | undefined {
  const id = store.memos.get(formerKey(repoId, number));
  return typeof id === "number" ? store.cards.get(id) : undefined;
}

/** A handoff. A card keeps the open pull request that it has, and linking that one again writes nothing. */
export function linkPull(context: Context, card: Card, pull: PullFacts): void {
  if (hasOpenPull(card) || card.pull?.number === pull.number) return;
  leavePull(context, card);
  card.pull = { ...stored(pull), state: "open" };
  card.base = pull.base;
  setHead(context, card, pull.head);
  card.handoffSeq = record(context, card, "pr_linked", { number: pull.number, url: pull.url });
  // The pull request was made without what has been asked since, so its handoff must not hold that back.
  const isAsked = (card.lane === "ready" || card.lane === "todo") && context.store.feedback.hasPending(card.id);
  if (isAsked) liftGuard(context, card, "new_feedback");
  if (card.stop?.reason === PR_CLOSED) enter(context, card, card.reviewer === null ? "acceptance" : "review");
}

/** A merge means done, from any lane. */
export function markMerged(context: Context, card: Card, url: string): void {
  if (card.lane === "done") return;
  record(context, card, "pr_merged", { url });
  finish(context, card, "done");
}

function markClosed(context: Context, card: Card, pull: Pull): void {
  record(context, card, "pr_closed", { number: pull.number });
  if (isFinished(card)) return;
  card.returnTo = null;
  park(context, card, "triage", {
    reason: PR_CLOSED,
    detail: `${pull.url} was closed without being merged.`,
    remedy: "Reopen it, unblock the card to have a new one opened, or archive the card.",
  });
}

function markReopened(context: Context, card: Card, pull: Pull): void {
  record(context, card, "pr_reopened", { number: pull.number });
  if (card.stop?.reason === PR_CLOSED) resumeStopped(context, card, "pr_reopened");
  else if (card.lane === "archived") {
    restoreOvertakenItems(context, card);
    enter(context, card, "acceptance");
  }
}

/** Brings the card in line with its own pull request. */
export function observePull(context: Context, card: Card, pull: PullFacts): void {
  const known = card.pull;
  if (known?.number !== pull.number || known.state === "merged") return;
  card.pull = stored(pull);
  if (pull.state === "merged") {
    markMerged(context, card, pull.url);
    return;
  }
  if (pull.state === "open") setHead(context, card, pull.head);
  if (known.draft !== pull.draft || known.queued !== pull.queued || card.base !== pull.base) {
    // Against another base it is another diff.
    if (card.base !== pull.base) Object.assign(card, { base: pull.base, approvedHead: null, approvals: [] });
    card.ownDraft &&= pull.draft;
    record(context, card, "pr_changed", { draft: pull.draft, queued: pull.queued, base: pull.base });
  }
  // Work that waited for the queue can be pushed now.
  const run = known.queued && !pull.queued ? liveRun(context, card) : undefined;
  if (run?.state === "publishing") notify(context, card, { kind: "publish", runId: run.id });
  if (pull.state !== known.state) (pull.state === "open" ? markReopened : markClosed)(context, card, pull);
}

interface Adoptable {
  pull: PullFacts;
  repoId: number;
  fromFork: boolean;
  fromDefaultBranch: boolean;
  fromProtectedBranch: boolean;
  /** Whoever asks is neither its author nor a maintainer. */
  byBystander: boolean;
}

function adoptionProblem(context: Context, card: Card, { pull, ...origin }: Adoptable): string | null {
  if (pull.state !== "open") return `it is ${pull.state}`;
  if (origin.fromFork) return "its branch is in a fork, where the App cannot push";
  if (origin.fromDefaultBranch) return "its head is the default branch";
  if (origin.fromProtectedBranch) return `its branch ${pull.branch} is protected`;
  if (origin.byBystander) return "only its author, or someone with the maintain or admin role, can hand it over";
  if (card.repoId !== origin.repoId || !livesOnGitHub(card)) return `${cardName(card)} does not work on its repository`;
  if (card.pull && hasOpenPull(card)) return `${cardName(card)} already has ${card.pull.url}`;
  const owner = context.store.cards.byBranch(origin.repoId, pull.branch);
  return owner && owner.id !== card.id && !isFinished(owner) ? `it belongs to ${cardName(owner)}` : null;
}

/** Lets the App push to a pull request that it did not open. The card starts in review. */
export function adoptPull(context: Context, card: Card, adoptable: Adoptable): void {
  const { pull } = adoptable;
  requireUnfinished(card);
  if (card.pull?.number === pull.number && hasOpenPull(card)) return;
  const problem = adoptionProblem(context, card, adoptable);
  if (problem) throw refusal(`${pull.url} cannot be adopted: ${problem}.`);
  enter(context, card, card.reviewer === null ? "acceptance" : "review");
  leavePull(context, card);
  Object.assign(card, { branch: pull.branch, kept: null, returnTo: null, approvedHead: null });
  linkPull(context, card, pull);
}
