/** What still stands between a card in acceptance and its merge. */

import { type Context, repoOf, settingsOf } from "../context.js";
import { hasOpenPull } from "../lanes.js";
import type { Card } from "../model.js";
import { OWN_CHECK, rulesOf } from "./rules.js";

export const othersRequired = (context: Context, card: Card): string[] =>
  rulesOf(context, card).requiredChecks.filter((name) => name !== OWN_CHECK);

/** What is known of the current head's checks. */
export function checksOf({ checks, head }: Card): { passed: string[]; failed: string[]; inherited: string[] } {
  return checks?.head === head ? checks : { passed: [], failed: [], inherited: [] };
}

/** A required check that has not reported at all is pending too. */
export function pendingChecks(context: Context, card: Card): string[] {
  if (!hasOpenPull(card)) return [];
  const { passed, failed, inherited } = checksOf(card);
  return othersRequired(context, card).filter(
    (name) => ![passed, failed, inherited].some((list) => list.includes(name)),
  );
}

/** Whoever asked for the work or steered it has, in effect, written it. */
export function lacksSecondApproval(context: Context, card: Card): boolean {
  if (!hasOpenPull(card) || !settingsOf(context, repoOf(context, card)).second_approval) return false;
  const involved = [card.requestedBy, ...card.steeredBy];
  return !card.approvals.some(({ login, head }) => head === card.head && !involved.includes(login));
}

/** Whether the next step is a person's. */
export const awaitsPerson = (context: Context, card: Card): boolean =>
  card.lane === "acceptance" && pendingChecks(context, card).length === 0;
