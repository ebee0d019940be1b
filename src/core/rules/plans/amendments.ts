/** What writers say on a plan after it is accepted. */

import { structuredPatch } from "diff";
import { type Card, cardNames, type Draft, planOf } from "../../model/card.js";
import type { Wording } from "../../model/facts.js";
import type { Comment, NotActedOn } from "../../model/feedback.js";
import { isFinished } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, paragraphs } from "../../text/plain.js";
import { withoutTicks } from "../../text/ticks.js";
import { LIMITS } from "../../tools/limits.js";
import { loadCard } from "../cards/lookups.js";

const MOST_EDITED_LINES = 500;
const EDITS_KEY = "edits";
const ASK_NOTHING: readonly (NotActedOn | null)[] = ["praise", "approval", "for_others", "bot"];

export const isCarriedOut = (card: Card): boolean => Boolean(planOf(card)?.acceptedBy) && !isFinished(card);

export const stepsOf = (context: Context, plan: Card): Card[] =>
  planOf(plan)?.steps.flatMap(({ card }) => (card === undefined ? [] : loadCard(context, card))) ?? [];

/** With the steps of any step that was planned in its turn. */
export const allStepsOf = (context: Context, plan: Card): Card[] =>
  stepsOf(context, plan).flatMap((step) => [step, ...allStepsOf(context, step)]);

/** Its writers need not be another repository's, and what they say need not be for that one's readers. */
const isReached = (plan: Card, step: Card): boolean => plan.repoId === step.repoId;

/** Oldest first, from its plan and any that that is a step of. What it has as feedback is left out. */
export function amendmentsFor(context: Context, step: Card, below: Card = step): Comment[] {
  const { events, comments, feedback } = context.store;
  const plan = below.planId === null ? undefined : loadCard(context, below.planId);
  // After a restore, what was said on an accepted plan comes before its second acceptance.
  const proposed = plan && isReached(plan, step) && events.last(plan.id, "planned");
  if (!plan || !proposed) return [];
  const counts = ({ kind, key, why, at }: Comment): boolean =>
    kind !== "audit" && at >= proposed.at && !ASK_NOTHING.includes(why) && !(key && feedback.byKey(step.id, key));
  return [...amendmentsFor(context, step, plan), ...comments.of(plan.id).filter(counts)].sort((a, b) => a.at - b.at);
}

/** What whoever amends the plan is told. */
export function describeReach(context: Context, plan: Card): string {
  const steps = allStepsOf(context, plan).filter(({ lane }) => lane !== "archived");
  const started = steps.filter(({ id }) => context.store.runs.recent(id, 1).length > 0);
  const elsewhere = steps.filter((step) => !isReached(plan, step) && !isFinished(step));
  return [
    "This reaches each later run of the plan's steps.",
    started.length > 0 ? `${cardNames(started)} had started without it.` : "No step had started without it.",
    elsewhere.length > 0 && `It does not reach ${cardNames(elsewhere)}, in another repository.`,
    "`/kanban revise TEXT` here is feedback for every unfinished step.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Only what differs from the accepted task, since a prompt has no room for it twice, and words taken back must go. */
export function noteEdit(context: WriteContext, card: Draft, before: Wording, author: string): void {
  if (card.kind !== "plan" || !card.plan) return;
  const { comments } = context.store;
  const { acceptedTask = before } = card.plan;
  card.plan = { ...card.plan, acceptedTask };
  const earlier = comments.byKey(card.id, EDITS_KEY);
  if (earlier) comments.remove(earlier.id);
  const textOf = ({ title, body }: Wording): string => `${paragraphs(title, withoutTicks(body))}\n`;
  const patch = structuredPatch("", "", textOf(acceptedTask), textOf(card), "", "", {
    maxEditLength: MOST_EDITED_LINES,
  });
  const lines = patch?.hunks.flatMap((hunk) => ["…", ...hunk.lines]);
  if (lines?.length === 0) return;
  const words = lines
    ? paragraphs("The whole task was edited. A line with + is new, and one with - is gone:", lines.join("\n"))
    : paragraphs("The whole task was written anew:", textOf(card));
  const body = clip(words, LIMITS.textCharacters);
  comments.add({ cardId: card.id, kind: "comment", key: EDITS_KEY, author, body, at: context.clock.now() });
}
