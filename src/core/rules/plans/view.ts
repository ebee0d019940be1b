import { type Card, cardName, type Lane, planOf } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context } from "../../ports/context.js";
import { loadCard, pullOf, repoOf } from "../cards/lookups.js";
import { stepsOf } from "./amendments.js";

export interface StepView {
  key: string;
  title: string;
  body: string;
  after: string[];
  repo: string | null;
  /** The rest is null until the plan is accepted. */
  card: number | null;
  lane: Lane | null;
  issue_url: string | null;
  pull_request_url: string | null;
}

export interface PlanView {
  summary: string;
  accepted_by: string | null;
  steps: StepView[];
}

export function viewPlan(context: Context, planning: Card): PlanView | null {
  const plan = planOf(planning);
  if (!plan) return null;
  const steps = plan.steps.map(({ key, title, body, after, repo = null, card: id }) => {
    const card = id === undefined ? null : loadCard(context, id);
    const issue_url = card?.issue ? `${repoOf(context, card)?.url}/issues/${card.issue}` : null;
    return {
      key,
      title,
      body,
      after,
      repo,
      card: id ?? null,
      lane: card?.lane ?? null,
      issue_url,
      pull_request_url: (card && pullOf(context, card)?.url) ?? null,
    };
  });
  return { summary: plan.summary, accepted_by: plan.acceptedBy, steps };
}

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
