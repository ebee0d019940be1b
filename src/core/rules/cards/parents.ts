import { type Card, cardName, type Draft } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { invalid, refusal } from "../../tools/errors.js";
import { LIMITS } from "../../tools/limits.js";
import { isMerged, loadCard, record } from "./lookups.js";

export function checkParentCount(count: number): void {
  if (count > LIMITS.parents) throw invalid(`A card has at most ${LIMITS.parents} parents.`);
}

export function linkParent(context: WriteContext, card: Draft, parentId: number): void {
  const { parents } = context.store;
  const parent = loadCard(context, parentId);
  checkParentCount(parents.of(card.id).length + 1);
  if (parentId === card.id || parents.isAncestor(card.id, parentId)) {
    throw refusal(`${cardName(parent)} cannot be a parent of ${cardName(card)}: that would make a cycle.`);
  }
  parents.link(card.id, parentId);
  record(context, card, "linked", { parent: parentId });
}

export function unlinkParent(context: WriteContext, card: Draft, parentId: number): void {
  const parent = loadCard(context, parentId);
  if (isMerged(context, card) && !isFinished(card) && parent.lane !== "done" && card.base === parent.branch)
    throw refusal(
      `${cardName(card)} was merged into the branch of ${cardName(parent)}, and is done when that is. To end it now, complete or archive it.`,
    );
  context.store.parents.unlink(card.id, parentId);
  record(context, card, "unlinked", { parent: parentId });
}

export const hasParent = ({ store }: Context, card: Card, parent: number | undefined): boolean =>
  store.parents.of(card.id).some(({ id }) => id === parent);

export const archivedParent = ({ store }: Context, card: Card): number | undefined =>
  store.parents.of(card.id).find(({ lane }) => lane === "archived")?.id;
