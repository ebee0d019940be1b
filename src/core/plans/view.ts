import { type Context, loadCard, repoOf } from "../context.js";
import type { Card, Lane } from "../model.js";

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

export function viewPlan(context: Context, { plan }: Card): PlanView | null {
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
      pull_request_url: card?.pull?.url ?? null,
    };
  });
  return { summary: plan.summary, accepted_by: plan.acceptedBy, steps };
}
