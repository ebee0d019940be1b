/** Queues what GitHub must be told, in the transaction that caused it. */

import { askedOf, type Card } from "../../model/card.js";
import { type CardMessage, type OutboxMessage, trackOf, type Write } from "../../model/outbox.js";
import type { Context } from "../../ports/context.js";
import type { NewEntry } from "../../ports/queue.js";

export function enqueue(
  { store, clock }: Context,
  subject: string,
  message: OutboxMessage,
  options: Partial<Pick<NewEntry<OutboxMessage>, "key" | "merges" | "at">> = {},
): void {
  const { name, priority } = trackOf(message);
  store.outbox.add({ payload: message, stream: `${subject}:${name}`, priority, at: clock.now(), ...options });
}

/** Takes its turn among all that the App says in that conversation. A `key` that was used before drops it. */
export function sayIn(
  context: Context,
  { repoId, number }: { repoId: number; number: number },
  write: Write,
  key?: string,
): void {
  enqueue(context, `${repoId}#${number}`, { ...write, repoId }, { key });
}

const BACKLOG = 100;

const STATUS_WAIT_MS = 10_000;

/** Behind a backlog of webhooks a status is out of date as it is written, so it waits for more changes to merge with. */
const statusTime = ({ store, clock }: Context): number =>
  clock.now() + (store.inbox.isDeeperThan(BACKLOG) ? STATUS_WAIT_MS : 0);

/** Does nothing for a card that has no issue or pull request to speak on, or that has had a message `onceFor` this. */
export function notify(context: Context, card: Card, message: CardMessage, onceFor?: string): void {
  const isStatus = message.kind === "status";
  // A plan's status has the turn of each step.
  const plan = isStatus && card.planId !== null && context.store.cards.get(card.planId);
  if (plan) notify(context, plan, message);
  const hasPlace = card.pullNumber !== null || card.issue !== null || (askedOf(card) !== null && !isStatus);
  if (!hasPlace && trackOf(message).name !== "work") return;
  const options = isStatus
    ? { key: `status:${card.id}`, merges: true, at: statusTime(context) }
    : { key: onceFor && `K${card.id}:${onceFor}` };
  enqueue(context, `K${card.id}`, { ...message, cardId: card.id, repoId: card.repoId }, options);
}
