/** Which commits a stacked card has only borrowed. */

import type { Card } from "../../model/card.js";
import type { Stacking } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { isMerged, loadCard, repoOf } from "../cards/lookups.js";
import { mayReplay } from "./restack.js";
import { baseOf } from "./rules.js";
import { cardBelow, dueBaseOf, groundOf, heirOf, parentBranches } from "./stacks.js";

function headsOf({ store }: Context, { id, head }: Card): string[] {
  const heads = store.events.ofKinds(id, "head_changed").map(({ data }) => data.head);
  return [...heads, head].filter((each) => typeof each === "string");
}

/** The cards that it has stood on, oldest first. */
function cardsStoodOn(context: Context, card: Card): Card[] {
  const { events } = context.store;
  if (card.stackedOn === null && !events.last(card.id, "unstacked")) return [];
  const told = events
    .ofKinds(card.id, "stacked", "unstacked")
    .map(({ kind, data }) => (kind === "stacked" ? data.on : data.from));
  const ids = [...told, card.stackedOn].filter((id) => typeof id === "number");
  return [...new Set(ids)].map((id) => loadCard(context, id));
}

/** A person who gives it another base, while the card below is unmerged, makes that card's work its own. */
function isStillLower(context: Context, card: Card, lower: Card): boolean {
  const heir = heirOf(context, lower);
  return isMerged(context, heir) || heir.id === cardBelow(context, card)?.id;
}

/** The branch that it last borrowed from. People may have pushed there without the board's seeing it. */
export const lowerBranchOf = (context: Context, card: Card): string | null =>
  cardsStoodOn(context, card).findLast((lower) => isStillLower(context, card, lower))?.branch ?? null;

/** The branches under its stack, but for its base. */
function branchesBeside(context: Context, card: Card): string[] {
  const repo = repoOf(context, card);
  if (!repo || !cardBelow(context, card)) return [];
  const [ground, base] = [groundOf(context, card), dueBaseOf(context, card)].map((name) =>
    baseOf(repo, { base: name }),
  );
  return [...new Set([ground ?? [], parentBranches(context, card)].flat())].filter((name) => name !== base);
}

/** Undefined unless the card is stacked, or has been. `unseen` are more commits at which its lower branch has stood. */
export function stackingOf(context: Context, card: Card, unseen: string[] = []): Stacking | undefined {
  const { runs, footings, events } = context.store;
  const lowers = cardsStoodOn(context, card);
  if (lowers.length === 0 || !mayReplay(card)) return undefined;
  const cardsWhere = (isLower: boolean): Card[] =>
    lowers.filter((each) => isStillLower(context, card, each) === isLower);
  const headsWhere = (isLower: boolean): string[] => cardsWhere(isLower).flatMap((each) => headsOf(context, each));
  const bases = [...runs.of(card.id).map(({ work }) => work?.base), ...footings.all(card.id).map(({ base }) => base)];
  const stoodOn = new Set(
    [...bases.flatMap((base) => base ?? []), card.unpushed?.base ?? [], headsWhere(true), unseen].flat(),
  );
  for (const own of [...headsWhere(false), ...headsOf(context, card)]) stoodOn.delete(own);
  const onlyToDrop = card.unstackFrom === null && !cardBelow(context, card);
  const beside = branchesBeside(context, card);
  const wasMergedBelow = events.ofKinds(card.id, "blocked").some(({ data }) => data.kind === "merged_aside");
  return {
    stoodOn: [...stoodOn],
    lowers: cardsWhere(true).flatMap(({ branch }) => branch ?? []),
    merged: card.unstackFrom,
    beside,
    onlyToDrop,
    isFrozen: card.paused,
    wasMergedBelow,
  };
}
