import { type Context, loadCard, notify, record } from "./context.js";
import { actOnPending, returnIfWithdrawn } from "./feedback/loops.js";
import { nextTurn } from "./holds.js";
import { enter, isFinished } from "./lanes.js";
import type { Card } from "./model.js";
import { recomputeReadiness } from "./parents.js";
import { callPeople } from "./pulls/calls.js";
import { reworkIfAsked } from "./pulls/gate.js";
import { OPEN_PULL_LIMIT, takesPullSlot } from "./runs/budget.js";
import { announceLane } from "./workflows/events.js";

/** The rules that hold after every change, whatever it was. */
function applyStandingRules(context: Context, card: Card): void {
  reworkIfAsked(context, card);
  returnIfWithdrawn(context, card);
  actOnPending(context, card);
  // An approval counts only for the commit that it saw.
  if (card.lane === "acceptance" && card.reviewer !== null && card.approvedHead !== card.head) {
    enter(context, card, "review");
  }
  if (card.lane === "review" && card.liveRunId === null && card.head !== null && card.approvedHead === card.head) {
    enter(context, card, "acceptance");
  }
  recomputeReadiness(context, card);
}

function wakeTime(context: Context, card: Card): number | null {
  if (card.lane === "scheduled") return card.stop?.until ?? null;
  return nextTurn(card) && !card.paused ? context.clock.now() : null;
}

/** Every change to a card passes through here, as one transaction. */
export function editCard<T>(context: Context, id: number, change: (card: Card) => T): T {
  const { store } = context;
  return store.transaction(() => {
    const card = loadCard(context, id);
    const before = structuredClone(card);
    const answer = change(card);
    applyStandingRules(context, card);
    if (card.lane !== before.lane) record(context, card, "status_changed", { from: before.lane, to: card.lane });

    if (card.lastSeq !== before.lastSeq) {
      card.queued = false;
      card.wakeAt = wakeTime(context, card);
      if (card.wakeAt === null || card.lane !== before.lane) card.heldFor = null;
      // The dispatcher is about to start the card or hold it, and the status is told after that.
      if (card.wakeAt === null || card.lane === "scheduled") notify(context, card, { kind: "status" });
    }
    callPeople(context, card, before);
    if (card.lane !== before.lane) announceLane(context, card);
    store.cards.save(card, before);
    if (takesPullSlot(before) && !takesPullSlot(card)) store.cards.wakeHeld(context.clock.now(), OPEN_PULL_LIMIT);

    if (card.lane !== before.lane && (isFinished(card) || isFinished(before))) {
      for (const childId of store.parents.childIds(id)) editCard(context, childId, () => {});
    }
    return answer;
  });
}
