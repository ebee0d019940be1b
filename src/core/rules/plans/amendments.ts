/** What writers say on a plan after it is accepted. */

import { type Card, cardName, type Draft, planOf } from "../../model/card.js";
import type { Wording } from "../../model/facts.js";
import type { Comment, NotActedOn } from "../../model/feedback.js";
import { isFinished } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, paragraphs } from "../../text/plain.js";
import { LIMITS } from "../../tools/limits.js";
import { loadCard } from "../cards/lookups.js";

const ASK_NOTHING: readonly (NotActedOn | null)[] = ["praise", "approval", "for_others", "bot"];

export const isCarriedOut = (card: Card): boolean => Boolean(planOf(card)?.acceptedBy) && !isFinished(card);

export const stepsOf = (context: Context, plan: Card): Card[] =>
  planOf(plan)?.steps.flatMap(({ card }) => (card === undefined ? [] : loadCard(context, card))) ?? [];

/** Its writers need not be another repository's, and what they say need not be for that one's readers. */
const isReached = (plan: Card, step: Card): boolean => plan.repoId === step.repoId;

/** Oldest first. Nothing for a card that is no step. */
export function amendmentsFor(context: Context, step: Card): Comment[] {
  const { events, comments } = context.store;
  const plan = step.planId === null ? undefined : loadCard(context, step.planId);
  const accepted = plan && isReached(plan, step) && events.last(plan.id, "plan_accepted");
  if (!plan || !accepted) return [];
  return comments
    .of(plan.id)
    .filter(({ kind, why, at }) => kind !== "audit" && at >= accepted.at && !ASK_NOTHING.includes(why));
}

const named = (cards: Card[]): string => cards.map(cardName).join(", ");

/** What whoever amends the plan is told. */
export function describeReach(context: Context, plan: Card): string {
  const steps = stepsOf(context, plan).filter(({ lane }) => lane !== "archived");
  const started = steps.filter(({ id }) => context.store.runs.recent(id, 1).length > 0);
  const elsewhere = steps.filter((step) => !isReached(plan, step) && !isFinished(step));
  return [
    "This reaches each later run of the plan's steps.",
    started.length > 0 ? `${named(started)} had started without it.` : "No step had started without it.",
    elsewhere.length > 0 && `It does not reach ${named(elsewhere)}, in another repository.`,
    "`/kanban revise TEXT` here is feedback for every unfinished step.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Only the lines that differ, since a prompt has no room for a long task twice. */
export function noteEdit(context: WriteContext, plan: Draft, before: Wording, author: string): void {
  const linesOf = ({ title, body }: Wording): Set<string> => new Set(`${title}\n${body}`.split("\n"));
  const [old, now] = [linesOf(before), linesOf(plan)];
  const only = (some: Set<string>, others: Set<string>, lead: string): string | false => {
    const lines = [...some].filter((line) => line.trim() !== "" && !others.has(line));
    return lines.length > 0 && paragraphs(lead, clip(lines.join("\n"), LIMITS.textCharacters / 4));
  };
  const body = paragraphs(
    "The whole task was edited.",
    only(now, old, "It now says:"),
    only(old, now, "It no longer says:"),
  );
  context.store.comments.add({ cardId: plan.id, kind: "comment", author, body, at: context.clock.now() });
}
