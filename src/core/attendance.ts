/** What keeps a card from being worked on for ever while nobody is there. */

import { DAY_MS } from "./clock.js";
import type { Context } from "./context.js";
import type { Card, Feedback } from "./model.js";

const UNATTENDED_DAYS = 7;

/** A person has shown that they are there. */
export function notePerson({ clock }: Context, card: Card): void {
  card.personAt = clock.now();
}

const isUpkeep = ({ kind }: Feedback): boolean => kind === "check" || kind === "conflict";

/** Why it is not worth keeping the pull request green any longer, if it is not. */
export function unattendedFor({ store, clock }: Context, card: Card): string | null {
  if (clock.now() - card.personAt < UNATTENDED_DAYS * DAY_MS) return null;
  const pending = store.feedback.inState(card.id, "pending");
  if (pending.length === 0 || !pending.every(isUpkeep)) return null;
  return `A check fails or the branch conflicts, and no person has been here for ${UNATTENDED_DAYS} days, so the agent leaves it.`;
}
