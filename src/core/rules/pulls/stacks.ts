/** A card whose base is another card's branch follows that branch, and moves off it once it is merged. */

import { type Card, cardName, type Draft } from "../../model/card.js";
import { isFinished, livesOnGitHub } from "../../model/lanes.js";
import type { Repo } from "../../model/repos.js";
import type { Work } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import {
  awaitsReplacement,
  hasOpenPull,
  isMerged,
  loadCard,
  pullOf,
  record,
  repoOf,
  settingsFor,
} from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { hasParent } from "../cards/parents.js";
import { localAnchor } from "../cards/preflight.js";
import { holderOf } from "../timeline/tenures.js";
import { baseOf, rulesOf } from "./rules.js";

export const isNamedByBoard = (branch: string): boolean => branch.startsWith("kanbounce/");

/** Whether an agent may have written to it, so that nothing on it is to be trusted. */
export const isAgentsBranch = ({ store }: Context, repo: Repo, branch: string): boolean =>
  branch !== repo.defaultBranch &&
  (isNamedByBoard(branch) || store.cards.unfinishedIn(repo.id).some((card) => card.branch === branch));

/** The card whose branch is this card's base, or was until a replacement took its place. */
function ownerOfBase(context: Context, card: Card): Card | undefined {
  const { repoId, base } = card;
  if (card.kind !== "change" || repoId === null || base === null || base === repoOf(context, card)?.defaultBranch)
    return undefined;
  const owner = context.store.cards.byBranch(repoId, base);
  const former = owner ? undefined : context.store.pulls.newestFrom(repoId, base);
  if (former?.replacedBy) return holderOf(context, former);
  // A person's branch, such as develop, may live on after a pull request from it was adopted and merged.
  const livesOn = owner && isFinished(owner) && owner.id !== card.stackedOn && !isNamedByBoard(base);
  return livesOn ? undefined : owner;
}

/** The card that has started a cancelled step again, once it has a pull request. Otherwise the card itself. */
export function heirOf({ store }: Context, card: Card): Card {
  const { planId, lane, repoId, issue } = card;
  const isCancelledStep = planId !== null && lane === "archived" && repoId !== null && issue !== null;
  const heir = isCancelledStep ? store.cards.byIssue(repoId, issue) : undefined;
  return heir?.kind === "change" && heir.pullNumber !== null && heir.lane !== "archived" ? heir : card;
}

/** The card that this one is stacked on. */
export function cardBelow(context: Context, card: Card): Card | undefined {
  const owner = ownerOfBase(context, card);
  // What was merged into a branch stays there.
  const below = owner && !isMerged(context, card) ? heirOf(context, owner) : owner;
  return below?.id === card.id ? undefined : below;
}

/** The base that the card should have, which its pull request may have yet to be given. */
export function dueBaseOf(context: Context, card: Card): string | null {
  const below = cardBelow(context, card);
  if (!below) return card.base;
  return isMerged(context, below) ? landingOf(context, below) : below.branch;
}

/** Where the work of a merged card is now, which is further down if the card below that is merged too. */
function landingOf(context: Context, merged: Card, passed: number[] = []): string | null {
  const below = cardBelow(context, merged);
  if (!below || passed.includes(below.id)) return merged.base;
  return isMerged(context, below) ? landingOf(context, below, [...passed, merged.id]) : below.branch;
}

/** Whether the parent was merged into the branch that the card stands on, though that has yet to be merged itself. */
export const isInBaseOf = (context: Context, card: Card, parent: Card): boolean =>
  card.kind === "change" &&
  !isMerged(context, card) &&
  isMerged(context, parent) &&
  parent.repoId === card.repoId &&
  [parent.branch, landingOf(context, parent)].includes(card.base);

/** The merged card whose branch this one has last left, or is leaving. */
export function formerlyBelow(context: Context, card: Card): Card | undefined {
  const from = context.store.events.last(card.id, "unstacked")?.data.from;
  return typeof from === "number" ? loadCard(context, from) : undefined;
}

/** Work whose pull request was merged into a branch that leads nowhere. Its own branch may have been deleted then. */
export function strandedWork({ store }: Context, { id, head, pullNumber }: Card): Work | undefined {
  const isStranded = head !== null && pullNumber === null && store.events.last(id, "pr_linked") !== undefined;
  return isStranded ? { commit: head, onto: null, changed: true } : undefined;
}

/** Has the card leave the branch of a merged card. */
export function unstack(context: WriteContext, card: Draft, merged: Card): void {
  if (card.unstackFrom !== merged.head) record(context, card, "unstacked", { from: merged.id });
  card.unstackFrom = merged.head;
  // An open pull request says what its base is, so that is changed on GitHub.
  const standsOnIt = (): boolean => cardBelow(context, card)?.id === merged.id;
  if (!hasOpenPull(context, card) && standsOnIt()) card.base = landingOf(context, merged);
  if (!standsOnIt()) card.stackedOn = null;
}

/** Why `stack: true` does nothing for the card, if a rule forbids what a stack needs. */
export function whyNotStacked(context: Context, card: Card): string | undefined {
  const rule = settingsFor(context, card).stack ? rulesOf(context, card).noForcePush : undefined;
  return rule && `${rule} A stack needs such pushes, so it does not start on another card's branch.`;
}

/** With `stack: true`, has the card start on its one unfinished parent's branch. Returns whether it stands on that. */
export function stackOn(context: WriteContext, card: Draft, parent: Card): boolean {
  if (card.kind !== "change" || isMerged(context, card)) return false;
  if (card.stackedOn === parent.id) return true;
  const isFresh = card.head === null && card.unpushed === null && card.stackedOn === null;
  const isReady = parent.kind === "change" && parent.lane === "acceptance" && hasOpenPull(context, parent);
  if (
    !isFresh ||
    !isReady ||
    !livesOnGitHub(card) ||
    parent.repoId !== card.repoId ||
    !settingsFor(context, card).stack ||
    whyNotStacked(context, card)
  )
    return false;
  Object.assign(card, { base: parent.branch, stackedOn: parent.id });
  record(context, card, "stacked", { on: parent.id });
  return true;
}

/** The base under all the cards of a stack. */
export function groundOf(context: Context, card: Card, passed: number[] = []): string | null {
  const below = cardBelow(context, card);
  return below && !passed.includes(below.id) ? groundOf(context, below, [...passed, card.id]) : card.base;
}

/** The pull request whose branch is the card's base, if its own card has left it for one from another branch. */
export function leftBehindOn(context: Context, card: Card): { number: number; leaver: Card } | undefined {
  const { repoId, base, stackedOn } = card;
  if (repoId === null || base === null || (stackedOn === null && !isNamedByBoard(base)) || cardBelow(context, card))
    return undefined;
  const pull = context.store.pulls.newestFrom(repoId, base);
  const leaver = pull && holderOf(context, pull);
  return leaver && leaver.branch !== base && leaver.id !== card.id ? { number: pull.number, leaver } : undefined;
}

/** A card that has made nothing yet goes back to waiting for a parent that was given up, whose branch may be gone. */
function leaveDeadEnd(context: WriteContext, card: Draft, parent: Card): void {
  const isFresh = card.head === null && card.unpushed === null && card.liveRunId === null;
  const isGivenUp = isDeadEnd(context, parent) || leftBehindOn(context, card) !== undefined;
  if (!isFresh || !isGivenUp || !hasParent(context, card, parent.id)) return;
  leaveStack(context, card, parent);
}

export function leaveStack(context: WriteContext, card: Draft, below: Card): void {
  Object.assign(card, { base: groundOf(context, below), stackedOn: null });
  record(context, card, "stack_left", { from: below.id });
}

/** The nearest merged card that this unmerged one stands on, or has stood on. */
function mergedUnder(context: Context, card: Card, passed: number[] = []): Card | undefined {
  const below = card.stackedOn === null ? formerlyBelow(context, card) : loadCard(context, card.stackedOn);
  if (!below || passed.includes(below.id)) return undefined;
  return isMerged(context, below) ? below : mergedUnder(context, below, [...passed, card.id]);
}

/** A card that a person moves off `former` makes that card's commits its own, but not what that had borrowed. */
function dropInherited(context: WriteContext, card: Draft, former: Card): void {
  const hasLeft = hasOpenPull(context, card) && !cardBelow(context, card) && !leftBehindOn(context, card);
  const merged = hasLeft && mergedUnder(context, former);
  if (!merged || formerlyBelow(context, card)?.id === merged.id) return;
  record(context, card, "unstacked", { from: merged.id });
  card.unstackFrom = merged.head;
}

export function followStack(context: WriteContext, card: Draft): void {
  if (isFinished(card) || isMerged(context, card)) return;
  const former = card.stackedOn === null ? undefined : loadCard(context, card.stackedOn);
  if (former && isMerged(context, former) && !leftBehindOn(context, card)) unstack(context, card, former);
  else if (former) {
    dropInherited(context, card, former);
    leaveDeadEnd(context, card, former);
  }
  const below = cardBelow(context, card);
  if (below && below.id !== card.stackedOn) {
    card.stackedOn = below.id;
    record(context, card, "stacked", { on: below.id });
    if (isMerged(context, below)) unstack(context, card, below);
  }
  if (!hasOpenPull(context, card)) card.base = dueBaseOf(context, card);
  else if (pullOf(context, card)?.queued || card.unstackFrom !== null) return;
  else if (below && isDeadEnd(context, below))
    notify(context, card, { kind: "caution" }, `dead end:${below.id}:${pullOf(context, below)?.closedAt}`);
  else if (isStackStuck(context, card)) notify(context, card, { kind: "caution" }, `left behind:${card.base}`);
}

const isDeadEnd = (context: Context, below: Card): boolean =>
  !isMerged(context, below) &&
  (below.lane === "archived" || (pullOf(context, below)?.state === "closed" && !awaitsReplacement(context, below)));

/** Why its pull request must not be merged yet, if it stands on another card's branch. */
export function stackObjection(context: Context, card: Card): string | null {
  if (awaitsReplacement(context, card))
    return `#${card.pullNumber} was closed with the merged branch below it, so the board is opening a replacement.`;
  if (!hasOpenPull(context, card)) return null;
  const left = leftBehindOn(context, card);
  if (left)
    return `It is stacked on #${left.number}, which ${cardName(left.leaver)} has left. Adopt that if it is open, or change this pull request's base, and it will bring any of that work that the base lacks.`;
  const below = cardBelow(context, card);
  if (!below && card.unstackFrom !== null)
    return "The pull request below it is merged, so the board is taking those commits out of this one.";
  if (!below || (below.lane === "done" && below.pullNumber === null)) return null;
  const name = below.pullNumber === null ? cardName(below) : `#${below.pullNumber} (${cardName(below)})`;
  if (isMerged(context, below)) return `${name} is merged, so the board is moving this pull request off its branch.`;
  if (!isDeadEnd(context, below)) return `It is stacked on ${name}, which must be merged first.`;
  return `It is stacked on ${name}, which was given up. Take that up again, or change this pull request's base, and it will bring that work too.`;
}

export const isStackStuck = (context: Context, card: Card): boolean => {
  if (!hasOpenPull(context, card)) return false;
  const below = cardBelow(context, card);
  return below ? isDeadEnd(context, below) : leftBehindOn(context, card) !== undefined;
};

/** The card's finished parents, and theirs where one made nothing itself, like a plan or a card with nothing to do. */
function doneBefore(context: Context, card: Card): Card[] {
  const found = new Map<number, Card>();
  const visit = (child: Card): void => {
    for (const { id, lane } of context.store.parents.of(child.id)) {
      if (lane !== "done" || found.has(id)) continue;
      const parent = loadCard(context, id);
      found.set(id, parent);
      if (parent.head === null) visit(parent);
    }
  };
  visit(card);
  return [...found.values()];
}

/** The branches with work of finished parents that the card's base may lack. A first run starts with them merged in. */
export function parentBranches(context: Context, card: Card): string[] {
  const done = doneBefore(context, card);
  const repo = repoOf(context, card);
  if (!livesOnGitHub(card))
    return done.flatMap((parent) =>
      localAnchor(context, parent) === localAnchor(context, card) && parent.head !== null && !livesOnGitHub(parent)
        ? (parent.branch ?? [])
        : [],
    );
  if (!repo || card.stackedOn === null) return [];
  const isBelow = (parent: Card): boolean => context.store.parents.isAncestor(parent.id, card.stackedOn ?? 0);
  const beside = done.filter(
    (parent) => parent.repoId === card.repoId && isMerged(context, parent) && !isBelow(parent),
  );
  return [...new Set(beside.map((parent) => baseOf(repo, { base: landingOf(context, parent) })))];
}
