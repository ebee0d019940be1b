/** What a card's checks and approvals come to. */

import type { Card } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { CheckResults } from "../../model/pulls.js";
import type { Context } from "../../ports/context.js";
import { hasOpenPull, pullOf, settingsFor } from "../cards/lookups.js";
import { approvers, needsReview } from "../cards/reviews.js";
import { OWN_CHECK, rulesOf } from "./rules.js";
import { stackObjection } from "./stacks.js";

export const othersRequired = (context: Context, card: Pick<Card, "repoId" | "base">): string[] =>
  rulesOf(context, card).requiredChecks.filter((name) => name !== OWN_CHECK);

/** What is known of the current head's checks. */
export function checksOf({ store }: Context, { id, head }: Card): CheckResults {
  const checks = head === null ? undefined : store.checks.get(id);
  return checks?.head === head ? checks.results : { passed: [], failed: [], inherited: [] };
}

/** A required check that has not reported at all is pending too. */
export function pendingChecks(context: Context, card: Card): string[] {
  if (!hasOpenPull(context, card)) return [];
  const { passed, failed, inherited, stuck = [] } = checksOf(context, card);
  return othersRequired(context, card).filter(
    (name) => ![passed, failed, inherited, stuck.map((each) => each.name)].some((list) => list.includes(name)),
  );
}

/** Whoever asked for the work or steered it has, in effect, written it. */
export function lacksSecondApproval(context: Context, card: Card): boolean {
  if (card.kind !== "change" || !hasOpenPull(context, card) || !settingsFor(context, card).second_approval)
    return false;
  const involved = [card.requestedBy, ...context.store.feedback.steerers(card.id)];
  return approvers(context, card).every((login) => involved.includes(login));
}

/** The agents agree, so the draft that the App opened is to be one no longer. */
export const isReadyToUndraft = (context: Context, card: Card): boolean =>
  card.lane === "acceptance" && pullOf(context, card)?.ownDraft === true;

/** What the App's check says of the card's head. `moot`: the card is finished without having passed. */
export function checkVerdict(context: Context, card: Card): "pending" | "passed" | "needs a person" | "moot" {
  if (card.lane === "blocked" || card.lane === "triage") return "needs a person";
  if (card.screener !== null || (!isFinished(card) && stackObjection(context, card))) return "pending";
  if (card.lane === "acceptance") return lacksSecondApproval(context, card) ? "needs a person" : "passed";
  if (!isFinished(card)) return "pending";
  // The card's pull request stays open, and still holds what the agent wrote.
  if (lacksSecondApproval(context, card)) return "needs a person";
  return card.lane === "done" && !needsReview(context, card) ? "passed" : "moot";
}

export function failsRequiredCheck(context: Context, card: Card): boolean {
  const { failed, inherited, stuck = [] } = checksOf(context, card);
  return [...failed, ...inherited, ...stuck.map(({ name }) => name)].some((name) =>
    othersRequired(context, card).includes(name),
  );
}

/** Whether the next step is a person's. */
export const awaitsPerson = (context: Context, card: Card): boolean =>
  card.lane === "acceptance" && pendingChecks(context, card).length === 0;
