/** What is known of a stacked card's heads. */

import type { Card } from "../../model/card.js";
import type { Footing } from "../../model/pulls.js";
import type { Context } from "../../ports/context.js";

export const footingOf = ({ store }: Context, { id, head }: Pick<Card, "id" | "head">): Footing | undefined =>
  head === null ? undefined : store.footings.get(id, head);

/** Whether the card's own change is as it was at that commit: it is the head, or only replays have come since. */
export function isSameChange(context: Context, { id, head }: Card, commit: string | null): boolean {
  // A set is walked to its end as it grows, and takes no head twice.
  const heads = new Set([head]);
  for (const each of heads) {
    if (each === commit) return true;
    const earlier = footingOf(context, { id, head: each })?.sameAs;
    if (earlier) heads.add(earlier);
  }
  return false;
}
