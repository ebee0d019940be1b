import { GITHUB } from "../model/actors.js";
import type { InspectionOrder, InspectionReport } from "../model/inspection.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import { inspectionOrder } from "../rules/evidence/inspection.js";
import { KeyedMutex } from "../tools/mutex.js";
import { apply } from "./apply.js";

/** By board. A run that is starting and the outbox both ask, and the second then finds nothing due. */
const underWay = new WeakMap<Context["store"], KeyedMutex<number>>();

/** Has the card's head inspected, if that is due. It throws what `inspect` does. */
export function inspectHead(
  context: Context,
  cardId: number,
  inspect: (order: InspectionOrder) => Promise<InspectionReport>,
): Promise<void> {
  const cards = underWay.get(context.store) ?? new KeyedMutex<number>();
  underWay.set(context.store, cards);
  return cards.run(cardId, async () => {
    // The head may move while it is being inspected.
    for (;;) {
      const order = inspectionOrder(context, loadCard(context, cardId));
      if (!order) return;
      apply(context, GITHUB, cardId, { name: "head_inspected", head: order.head, report: await inspect(order) });
    }
  });
}
