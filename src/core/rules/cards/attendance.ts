/** What keeps a card from being worked on for ever while nobody is there. */

import type { Card, Draft } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import type { Context } from "../../ports/context.js";
import { DAY_MS } from "../../tools/clock.js";

export const UNATTENDED_DAYS = 7;

/** A person has shown that they are there. */
export function notePerson({ clock }: Context, card: Draft): void {
  card.personAt = clock.now();
}

const isUpkeep = ({ kind }: Feedback): boolean => kind === "check" || kind === "conflict";

/** Whether it is not worth keeping the pull request green any longer. */
export function isUnattended({ store, clock }: Context, card: Card): boolean {
  if (clock.now() - card.personAt < UNATTENDED_DAYS * DAY_MS) return false;
  const pending = store.feedback.inState(card.id, "pending");
  return pending.length > 0 && pending.every(isUpkeep);
}
