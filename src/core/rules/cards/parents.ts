import { type Card, cardName, type Draft } from "../../model/card.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { invalid, refusal } from "../../tools/errors.js";
import { LIMITS } from "../../tools/limits.js";
import { loadCard, record } from "./lookups.js";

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
  context.store.parents.unlink(card.id, parentId);
  record(context, card, "unlinked", { parent: parentId });
}

export const archivedParent = ({ store }: Context, card: Card): number | undefined =>
  store.parents.of(card.id).find(({ lane }) => lane === "archived")?.id;
