import type { Card } from "../model/card.js";
import { isFinished } from "../model/lanes.js";
import type { Context } from "../ports/context.js";
import { planCaution } from "../rules/plans/view.js";
import { checksOf } from "../rules/pulls/readiness.js";
import { isStackStuck, stackObjection } from "../rules/pulls/stacks.js";
import { networkCautions } from "../rules/runs/network.js";
import { unverifiedPosts } from "../rules/timeline/tenures.js";

/** What people should know of a card, though it does not stop it. */
export function cautionsOf(context: Context, card: Card): string[] {
  if (isFinished(card)) return [];
  const ofPlan = planCaution(context, card);
  return [
    ...unverifiedPosts(context, card).map(
      (url) => `A comment waits, since GitHub cannot say just now who edited it: ${url}`,
    ),
    ...(card.locked
      ? ["Its conversation is locked, so the App cannot post there. The answers follow once it is unlocked."]
      : []),
    ...(checksOf(context, card).stuck ?? []).map(({ name, why }) => `The check "${name}" needs a person: ${why}`),
    ...(isStackStuck(context, card) ? [stackObjection(context, card) ?? ""] : []),
    ...(ofPlan ? [ofPlan] : []),
    ...networkCautions(context, card),
  ];
}
