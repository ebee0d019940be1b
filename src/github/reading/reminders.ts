import type { Hub } from "../hub.js";

/** Something that the App tells itself to read. It waits in the inbox with the webhooks, and is retried like them. */
export type Reminder = { repoId: number; number: number; read: "pull"; tries: number };

export const REMINDER = "kanbounce_reminder";

export const streamOf = (repoId: number | undefined, number: number | undefined): string =>
  `${repoId ?? "app"}${number === undefined ? "" : `#${number}`}`;

export function remind({ context }: Hub, reminder: Reminder, delay = 0): void {
  const { repoId, number, read } = reminder;
  const key = `${read}:${streamOf(repoId, number)}`;
  // One that waits gets a stream of its own, so as not to hold up the conversation.
  const stream = delay > 0 ? key : streamOf(repoId, number);
  const payload = { name: REMINDER, body: JSON.stringify(reminder) };
  const at = context.clock.now() + delay;
  context.store.inbox.add({ payload, stream, priority: 0, at, key: delay > 0 ? `later:${key}` : key, merges: true });
}
