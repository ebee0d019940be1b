/** What a question is about, and what has become of it. */

import { askedOf, type Card } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import type { Context } from "../../ports/context.js";
import { code } from "../../text/markdown.js";
import { DELETED } from "../../text/quotes.js";
import { takesFeedback } from "../cards/lookups.js";
import { liveCardOf } from "../timeline/tenures.js";

/** The card that has the findings of the pull request in question. */
export function cardAskedAbout({ store }: Context, card: Card): Card | undefined {
  const pullNumber = askedOf(card)?.pullNumber;
  return pullNumber && card.repoId !== null ? store.cards.byPull(card.repoId, pullNumber) : undefined;
}

/** How whoever asked would have something changed, in a sentence. */
export function howToChange(context: Context, card: Card): string {
  const asked = askedOf(card);
  if (!asked || card.repoId === null) return `To have something changed, make a card with ${code("kanbounce create")}.`;
  const holder = liveCardOf(context, { repoId: card.repoId, number: asked.number });
  const how =
    holder && (takesFeedback(context, holder) || holder.kind === "plan")
      ? `comment ${code("/kanban revise TEXT")}`
      : asked.isPull
        ? `comment ${code("/kanban adopt")} on an open pull request from this repository, or ${code("/kanban start")} on an issue`
        : `comment ${code("/kanban start")} on an open issue`;
  return `To have something changed, ${how}.`;
}

/** The newest answer of a question card. */
export const answerOf = ({ store }: Context, card: Card): string | null =>
  card.kind === "question"
    ? (store.runs.of(card.id).findLast(({ state }) => state === "succeeded")?.result?.summary ?? null)
    : null;

/** What was answered in the card's conversations, since a change is often asked for on the strength of that. */
export function answersBeside({ store }: Context, card: Card): Feedback[] {
  const numbers = new Set(store.tenures.of(card.id).map(({ number }) => number));
  const asking = [...numbers].flatMap((number) => store.cards.askedIn(card.repoId ?? 0, number) ?? []);
  // An answer may repeat what a stranger wrote.
  const items = asking.flatMap(({ id, byStranger }) => (byStranger ? [] : store.feedback.inState(id, "addressed")));
  return items.filter(({ body }) => body !== DELETED);
}
