/** A plan with the state of its steps. */

import { type Card, type Lane, planOf } from "../../model/card.js";
import type { Context } from "../../ports/context.js";
import { loadCard, pullOf, repoOf } from "../cards/lookups.js";
import { asSettled } from "../cards/ownership.js";
import { turnInBrief } from "../cards/turn.js";

export interface StepView {
  key: string;
  title: string;
  body: string;
  after: string[];
  repo: string | null;
  /** The rest is null until the plan is accepted. */
  card: number | null;
  lane: Lane | null;
  /** Whose turn it is, in a few words. */
  turn: string | null;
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
      turn: card && turnInBrief(context, asSettled(card)),
      issue_url,
      pull_request_url: (card && pullOf(context, card)?.url) ?? null,
    };
  });
  return { summary: plan.summary, accepted_by: plan.acceptedBy, steps };
}
