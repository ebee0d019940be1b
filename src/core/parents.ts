import { type Context, loadCard, record } from "./context.js";
import { invalid, refusal } from "./errors.js";
import { enter, park } from "./lanes.js";
import { LIMITS } from "./limits.js";
import type { Card } from "./model.js";
import { blockUnlessRunnable } from "./preflight.js";
import { cardName } from "./text.js";

const PARENT_ARCHIVED = "parent_archived";

export function checkParentCount(count: number): void {
  if (count > LIMITS.parents) throw invalid(`A card has at most ${LIMITS.parents} parents.`);
}

export function linkParent(context: Context, card: Card, parentId: number): void {
  const { parents } = context.store;
  const parent = loadCard(context, parentId);
  const current = parents.of(card.id);
  if (current.some(({ id }) => id === parentId)) return;
  checkParentCount(current.length + 1);
  if (parentId === card.id || parents.isAncestor(card.id, parentId)) {
    throw refusal(`${cardName(parent)} cannot be a parent of ${cardName(card)}: that would make a cycle.`);
  }
  parents.link(card.id, parentId);
  record(context, card, "linked", { parent: parentId });
}

export function unlinkParent(context: Context, card: Card, parentId: number): void {
  if (!context.store.parents.of(card.id).some(({ id }) => id === parentId)) {
    throw refusal(`K${parentId} is not a parent of ${cardName(card)}.`);
  }
  context.store.parents.unlink(card.id, parentId);
  record(context, card, "unlinked", { parent: parentId });
}

/** Puts a card that waits for its author in todo, ready or blocked, as its parents now stand. */
export function recomputeReadiness(context: Context, card: Card): void {
  const orphaned = card.stop?.reason === PARENT_ARCHIVED;
  if (card.lane !== "todo" && card.lane !== "ready" && !orphaned) return;
  const parents = context.store.parents.of(card.id);
  const archived = parents.find(({ lane }) => lane === "archived");
  if (archived) {
    const detail = `Its parent ${cardName(archived)} was archived, so it will never be done.`;
    if (card.stop?.detail === detail) return;
    const remedy = `Unlink it (kanbounce unlink ${cardName(card)} ${cardName(archived)}), or move it back to a working lane.`;
    record(context, card, "blocked", { kind: PARENT_ARCHIVED, reason: detail });
    park(context, card, "blocked", { reason: PARENT_ARCHIVED, detail, remedy });
  } else if (parents.some(({ lane }) => lane !== "done")) {
    enter(context, card, "todo");
  } else if (card.lane !== "ready") {
    enter(context, card, "ready");
    if (blockUnlessRunnable(context, card)) record(context, card, "promoted");
  }
}
