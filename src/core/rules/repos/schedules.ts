import type { Card } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context } from "../../ports/context.js";

/** The schedule's last card, while that keeps it from making another. One whose pull request was closed does not. */
export function cardInTheWay({ store }: Context, repoId: number, name: string): Card | undefined {
  const last = store.cards.get(store.schedules.get(repoId, name)?.cardId ?? 0);
  return last && !isFinished(last) && last.stop?.reason !== "pr_closed" ? last : undefined;
}
