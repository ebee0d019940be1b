import type { Card } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context } from "../../ports/context.js";

/** A card of the schedule's that keeps it from making another. One whose pull request was closed does not. */
export function cardInTheWay({ store }: Context, repoId: number, name: string): Card | undefined {
  const last = store.cards.get(store.schedules.get(repoId, name)?.cardId ?? 0);
  return [last, ...store.cards.unfinishedIn(repoId)].find(
    (card) => card?.schedule === name && !isFinished(card) && card.stop?.reason !== "pr_closed",
  );
}

/** The subject under which the outbox asks for its times. Its name may have any character. */
export const tickSubject = (repoId: number, name: string): string =>
  `${repoId}:schedule ${encodeURIComponent(name).replaceAll("*", "%2A")}`;

/** Why GitHub has yet to give the board a time that has come. */
export function tickProblem({ store }: Context, repoId: number, name: string): string | undefined {
  const waiting = store.outbox.stuck([`${tickSubject(repoId, name)}:*`], 1).find(({ dueAt }) => dueAt !== null);
  return waiting && `Its time has come, and cannot be claimed on GitHub. ${waiting.error}`;
}
