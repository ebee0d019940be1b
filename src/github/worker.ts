import type { Context } from "../core/ports/context.js";
import type { Entry, Queue, QueueName } from "../core/ports/queue.js";
import { isTurnedAway } from "../core/rules/repos/owners.js";
import { Alarm } from "../core/tools/alarm.js";
import { isStorageFault, messageOf } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { isTransient, NotYet } from "./client/errors.js";

const STREAMS_AT_ONCE = 8;
/** No entry is added for a later time than this, so one that seems to be is from before the clock was put back. */
const LONGEST_DELAY_MS = 120_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;
/** GitHub can answer 404 for something that it has only just announced, so even a refusal gets a few tries. */
const TRIES_WHEN_REFUSED = 4;

export interface Job<Payload> {
  name: QueueName;
  queue: Queue<Payload>;
  /** Must be safe to repeat. */
  perform(entry: Entry<Payload>): Promise<void>;
  /** The repository that the entry is about. While its owner is not served, the entry waits, and does not fail. */
  repoIdOf(payload: Payload): number | null | undefined;
  /** Runs in the transaction that records a failure. */
  failed?(entry: Entry<Payload>, error: string, forGood: boolean): void;
}

/** Works through a queue. An entry that keeps failing delays only its own stream. */
export class Worker<Payload> {
  readonly #busy = new Map<number, Promise<void>>();
  readonly #alarm: Alarm;
  #unwatch: (() => void) | undefined;

  constructor(
    private readonly context: Context,
    private readonly log: Log,
    private readonly job: Job<Payload>,
  ) {
    this.#alarm = new Alarm(context.clock, () => this.#takeWhatIsDue());
  }

  get busy(): boolean {
    return this.#busy.size > 0;
  }

  start(): void {
    this.#unwatch = this.context.store.onCommit(this.#alarm.nudge);
    this.#alarm.nudge();
  }

  async stop(): Promise<void> {
    this.#unwatch?.();
    this.#unwatch = undefined;
    this.#alarm.stop();
    await Promise.all(this.#busy.values());
  }

  #takeWhatIsDue(): void {
    if (!this.#unwatch || this.#busy.size >= STREAMS_AT_ONCE) return;
    const { queue } = this.job;
    const now = this.context.clock.now();
    for (const entry of queue.due(now, STREAMS_AT_ONCE)) {
      if (this.#busy.has(entry.id) || this.#busy.size >= STREAMS_AT_ONCE) continue;
      this.#busy.set(entry.id, this.#attempt(entry));
    }
    const next = queue.nextDueAfter(now);
    if (next !== null && next > now + LONGEST_DELAY_MS) queue.bringForward(now + LONGEST_DELAY_MS, now);
    this.#alarm.set(next);
  }

  async #attempt(entry: Entry<Payload>): Promise<void> {
    const { name, queue, perform, repoIdOf } = this.job;
    const fields = { queue: name, stream: entry.stream, ...(name === "inbox" && { delivery: entry.key }) };
    try {
      try {
        await perform(entry);
        this.context.store.transaction(() => queue.finish(entry.id));
      } catch (error) {
        if (isTurnedAway(this.context, repoIdOf(entry.payload))) queue.park(entry.id);
        else if (this.#recordFailure(entry, error)) this.log.error({ ...fields, error: messageOf(error) }, "set aside");
        else this.log.warn({ ...fields, error: messageOf(error) }, "will retry");
      }
      this.#busy.delete(entry.id);
      // The next waits for a turn of the event loop, so that webhooks are acknowledged in between.
      this.#alarm.nudge();
    } catch (err) {
      this.#busy.delete(entry.id);
      this.log.error({ ...fields, err }, "cannot write to the board");
      this.#alarm.set(this.context.clock.now() + FIRST_RETRY_MS);
    }
  }

  #recordFailure(entry: Entry<Payload>, error: unknown): boolean {
    const { queue, failed } = this.job;
    const refusals = entry.refusals + (isTransient(error) || isStorageFault(error) ? 0 : 1);
    const forGood = refusals >= TRIES_WHEN_REFUSED;
    const backoff = this.context.clock.now() + Math.min(FIRST_RETRY_MS * 2 ** entry.failures, LONGEST_RETRY_MS);
    const until = error instanceof NotYet ? error.until : null;
    const failures = entry.failures + (until === null ? 1 : 0);
    this.context.store.transaction(() => {
      if (forGood) queue.bury(entry.id, messageOf(error));
      else queue.postpone(entry.id, until ?? backoff, messageOf(error), { failures, refusals });
      failed?.(entry, messageOf(error), forGood);
    });
    return forGood;
  }
}
