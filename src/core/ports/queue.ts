/** The inbox and the outbox. */

/** A webhook, or the App's own request to read something. */
export interface Delivery {
  name: string;
  body: object;
}

export const QUEUES = ["inbox", "outbox"] as const;

export type QueueName = (typeof QUEUES)[number];

export interface NewEntry<Payload> {
  payload: Payload;
  /** Entries of one stream are taken one at a time, in order. */
  stream: string;
  priority: number;
  at: number;
  /** A second entry with the same key is dropped. */
  key?: string;
  /** Frees the key once the entry is begun, so that only waiting entries merge. */
  merges?: boolean;
}

export interface Entry<Payload> {
  id: number;
  payload: Payload;
  stream: string;
  key: string | null;
  at: number;
  /** It was begun before, so its effect may have happened. */
  begun: boolean;
  failures: number;
  /** Those of its failures that were no outage. */
  refusals: number;
  error: string | null;
}

/** An entry that has failed. It has no `dueAt` if it was set aside. */
export interface StuckEntry extends Pick<Entry<unknown>, "id" | "stream" | "key" | "at" | "failures"> {
  /** The name of its event, or the kind of its message. */
  kind: string;
  error: string;
  dueAt: number | null;
}

export interface QueueCare {
  /** Oldest first, in the streams that match one of `patterns`, where `*` is any text. */
  stuck(patterns: string[], limit: number): StuckEntry[];
  depth(): number;
  /** Unlike `depth`, it costs no more on a long queue. */
  isDeeperThan(entries: number): boolean;
  troubles(): { retrying: number; setAside: number };
  /** Has an entry tried as soon as its stream allows. False if it is not stuck. */
  retry(id: number, now: number): boolean;
  retryAll(now: number): number[];
  /** Removes up to `limit` entries that ended before a time, and says how many. */
  prune(state: "done" | "buried", before: number, limit: number): number;
}

export interface Queue<Payload> extends QueueCare {
  /** How many attempts have ended, well or badly, since the store was opened. */
  attemptsEnded(): number;
  /** False if the key is taken. */
  add(entry: NewEntry<Payload>): boolean;
  /** The first entry of each stream whose time has come, by priority. */
  due(now: number, limit: number): Entry<Payload>[];
  nextDueAfter(now: number): number | null;
  /** Makes the entries due that were added while the clock read later than `latest`. */
  bringForward(latest: number, now: number): void;
  begin(id: number): void;
  finish(id: number): void;
  /** Lets a later entry have this one's key. */
  freeKey(id: number): void;
  postpone(id: number, until: number, error: string, counts: Pick<Entry<Payload>, "failures" | "refusals">): void;
  /** Has an entry, and so its stream, wait until `unpark`. That is no failure. */
  park(id: number): void;
  unpark(): void;
  /** Sets an entry aside, so that its stream goes on. */
  bury(id: number, error: string): void;
}
