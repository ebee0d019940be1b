/** A step is its issue. Whichever card has that issue now takes the step's place in the plan. */

import { type Card, cardName, type Draft, planOf } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import type { NewTask } from "../cards/create.js";
import { isMerged, loadCard } from "../cards/lookups.js";
import { sayIn } from "../cards/messages.js";
import { hasParent, linkParent, unlinkParent } from "../cards/parents.js";
import type { FieldsOf } from "../commands/command.js";
import { holderOf } from "../timeline/tenures.js";

/** What a new card on a step's issue has from the step. The App wrote that issue, so its trust is the plan's. */
export function asSameStep(context: Context, where: { repoId: number; number: number }): Partial<NewTask> {
  const former = holderOf(context, where);
  if (!former || former.planId === null) return {};
  const plan = loadCard(context, former.planId);
  const isOwnStep = (id: number): boolean => loadCard(context, id).planId === former.id;
  return {
    planId: plan.id,
    byStranger: former.byStranger,
    parents: context.store.parents.of(former.id).flatMap(({ id }) => (isOwnStep(id) ? [] : id)),
    ...(plan.repoId === former.repoId && plan.base !== null && { base: plan.base }),
  };
}

/** The other card that its plan has for this card's step, if there is one. A step that is done stays so. */
export function formerCardOfStep(context: Context, card: Card): number | undefined {
  if (card.planId === null || card.issue === null) return undefined;
  const hasItsIssue = ({ repoId, issue, lane }: Card): boolean =>
    repoId === card.repoId && issue === card.issue && lane !== "done";
  const ids = planOf(loadCard(context, card.planId))?.steps.flatMap((step) => step.card ?? []);
  return ids?.find((id) => id !== card.id && hasItsIssue(loadCard(context, id)));
}

/** For the plan, and for each card that waits for the step. Work that was merged into the old branch stays there. */
export function followStep(context: WriteContext, card: Draft, { from, to }: FieldsOf["step_restarted"]): void {
  if (card.kind === "plan" && card.plan) {
    const steps = card.plan.steps.map((step) => (step.card === from ? { ...step, card: to } : step));
    card.plan = { ...card.plan, steps };
  }
  const isCycle = card.id === to || context.store.parents.isAncestor(card.id, to);
  if (!hasParent(context, card, from) || isCycle || (isMerged(context, card) && !isFinished(card))) return;
  unlinkParent(context, card, from);
  if (!hasParent(context, card, to)) linkParent(context, card, to);
}

/** An acceptance is not replayed after a restore, since the plan in the backup need not be the one that was accepted. */
export function askToAcceptAgain(context: Context, card: Card): void {
  const { repoId, issue: number } = card;
  if (card.kind !== "plan" || card.plan?.acceptedBy || isFinished(card) || repoId === null || number === null) return;
  const body = `The board was restored from a backup in which the plan of ${cardName(card)} is not accepted, so no step goes on. Check the plan with \`/kanban status\`, and comment \`/kanban accept\` again. Steps that have issues keep them.`;
  sayIn(context, { repoId, number }, { kind: "comment", number, body }, `K${card.id}:accept again`);
}
