/** `/kanban revise` on an accepted plan is feedback for its steps. */

import { apply } from "../door/apply.js";
import { GITHUB } from "../model/actors.js";
import { type Card, cardNames } from "../model/card.js";
import type { Post } from "../model/facts.js";
import type { Context } from "../ports/context.js";
import { takesFeedback } from "../rules/cards/lookups.js";
import { allStepsOf } from "../rules/plans/amendments.js";
import { paragraphs } from "../text/plain.js";
import { argumentsOf, wordsIn } from "./post-words.js";

const openSteps = (context: Context, plan: Card): Card[] =>
  allStepsOf(context, plan).filter((step) => takesFeedback(context, step));

const describeTold = (steps: Card[]): string =>
  steps.length > 0
    ? `This is feedback for ${cardNames(steps)}. Each answers in its own conversation.`
    : "No step can take this any more.";

function tellSteps(context: Context, post: Post, steps: Card[]): void {
  const words = wordsIn(post);
  const body = paragraphs(words.rest, ...argumentsOf(words, "revise"));
  const said = { key: post.key, author: post.actor, body, saidAt: post.changedAt };
  for (const { id } of body === "" ? [] : steps) apply(context, GITHUB, id, { name: "plan_revised", ...said });
}

/** Only a writer of a step's own repository steers it. `writable` names the others. Returns what its giver is told. */
export function reviseSteps(context: Context, post: Post, plan: Card, writable: string[] = []): string {
  const mayWrite = ({ repoId }: Card): boolean =>
    repoId === plan.repoId || writable.some((name) => context.store.repos.byName(name)?.id === repoId);
  const open = openSteps(context, plan);
  const [told, closed] = [open.filter(mayWrite), open.filter((step) => !mayWrite(step))];
  tellSteps(context, post, told);
  const reach = describeTold(told);
  return closed.length > 0 ? `${reach} It is not for ${cardNames(closed)}, where you cannot write.` : reach;
}

/**
 * For an edited post. Any writer of the plan's repository can edit a comment there, so only its steps get the new words.
 * Returns what to answer, if the post has become a revision only now.
 */
export function reviseAgain(context: Context, post: Post, plan: Card): string | null {
  const hasIt = (step: Card): boolean => context.store.feedback.byKey(step.id, post.key) !== undefined;
  const steps = openSteps(context, plan).filter((step) => step.repoId === plan.repoId);
  const isNew = argumentsOf(wordsIn(post), "revise").length > 0 && !allStepsOf(context, plan).some(hasIt);
  tellSteps(context, post, isNew ? steps : steps.filter(hasIt));
  return isNew ? describeTold(steps) : null;
}
