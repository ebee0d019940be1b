import { OPEN_PULL_LIMIT, takesPullSlot } from "./budget.js";
import { type Context, loadCard, notify, record } from "./context.js";
import { nextTurn } from "./holds.js";
import { enter, hasOpenPull, isFinished, isPerson } from "./lanes.js";
import { actOnPending, returnIfWithdrawn } from "./loops.js";
import type { Card, Stop } from "./model.js";
import { recomputeReadiness } from "./parents.js";
import { announceLane } from "./workflow-events.js";

/** Stops that a person has just chosen need no announcement. */
const CHOSEN_STOPS = new Set(["manual", "moved", "scheduled", "pr_closed"]);

/** The rules that hold after every change, whatever it was. */
function applyStandingRules(context: Context, card: Card): void {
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

/** An edit of the status comment notifies nobody, so a person whose turn has come is told. */
function callPeople(context: Context, card: Card, before: Card, earlierStop: Stop | null): void {
  const { stop, reviewer } = card;
  // A question whose answer is withdrawn still stands where it was posted.
  const wasAsked = stop === earlierStop && stop?.reason === "needs_input";
  if (stop && !wasAsked && stop.detail !== before.stop?.detail && !CHOSEN_STOPS.has(stop.reason)) {
    notify(context, card, { kind: "attention", hold: stop });
  }
  if (card.lane === "review" && before.lane !== "review" && hasOpenPull(card) && reviewer && isPerson(reviewer)) {
    notify(context, card, { kind: "review_request", login: reviewer.slice(1) });
  }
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
    const earlierStop = card.returnTo?.stop ?? card.stop;
    const answer = change(card);
    applyStandingRules(context, card);
    if (card.lane !== before.lane) record(context, card, "status_changed", { from: before.lane, to: card.lane });

    if (card.lastSeq !== before.lastSeq) {
      card.queued = false;
      card.wakeAt = wakeTime(context, card);
      if (card.wakeAt === null || card.lane !== before.lane) card.heldFor = null;
      notify(context, card, { kind: "status" });
    }
    callPeople(context, card, before, earlierStop);
    if (card.lane !== before.lane) announceLane(context, card);
    if (JSON.stringify(card) !== JSON.stringify(before)) store.cards.save(card);
    if (takesPullSlot(before) && !takesPullSlot(card)) store.cards.wakeHeld(context.clock.now(), OPEN_PULL_LIMIT);

    if (card.lane !== before.lane && (isFinished(card) || isFinished(before))) {
      for (const childId of store.parents.childIds(id)) editCard(context, childId, () => {});
    }
    return answer;
  });
}
