import { type Card, cardName } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context } from "../../ports/context.js";
import { loadCard } from "../cards/lookups.js";
import { stepsOf } from "./amendments.js";

/** Whether whoever is told may know of a card. */
type Sees = (id: number) => boolean;

/** Whatever stops or ends a plan stops none of its steps, since each has work and a repository of its own. */
export function stepsGoingOn(context: Context, planning: Card, sees: Sees = () => true): string | null {
  const names = stepsOf(context, planning)
    .filter((card) => !isFinished(card) && sees(card.id))
    .map(cardName);
  return names.length === 0 ? null : `Its steps go on until each is stopped too: ${names.join(", ")}.`;
}

/** Of an unfinished card: a plan that someone has stopped, or a step of one that was given up. */
export function planCaution(context: Context, card: Card, sees: Sees = () => true): string | null {
  if (card.paused || card.stop?.reason === "block" || card.lane === "scheduled") {
    const steps = stepsGoingOn(context, card, sees);
    if (steps) return steps;
  }
  const plan = card.planId === null ? undefined : loadCard(context, card.planId);
  return plan?.lane === "archived" && sees(plan.id)
    ? `Its plan ${cardName(plan)} was given up. This step goes on until it is cancelled too.`
    : null;
}
