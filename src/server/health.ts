import type { HealthReport } from "../api/services.js";
import { hasFreeSlot } from "../core/board/dispatch-pass.js";
import { RUNNERS } from "../core/model/settings.js";
import type { Context } from "../core/ports/context.js";
import { QUEUES } from "../core/ports/queue.js";
import { duration } from "../core/text/plain.js";
import { Alarm } from "../core/tools/alarm.js";
import { messageOf } from "../core/tools/errors.js";

/** Anyone may ask, and each look costs a write. */
const FRESH_MS = 1000;
const LOOK_EVERY_MS = 30_000;
const DISPATCHER_PATIENCE_MS = 60_000;
/** Longer than any one call to GitHub or git may take, so that an outage is never taken for a stall. */
const WORKER_PATIENCE_MS = 30 * 60_000;

interface Part {
  name: string;
  patience: number;
  /** Null while nothing is due. Otherwise it changes when, and only when, the part gets on. */
  mark(now: number): string | number | null;
  seen?: { mark: string | number; since: number };
}

function dispatcherMark({ store, config }: Context, now: number): string | null {
  const wakeAt = store.notes.nextWakeAt();
  if (wakeAt !== null && wakeAt <= now) return `due since ${wakeAt}`;
  const running = store.runs.inState("running");
  const free = RUNNERS.filter((runner) => hasFreeSlot(config, runner, running));
  const waiting = free.flatMap((runner) => store.notes.nextQueuedId(runner) ?? []);
  return waiting.map((id) => `${id} queued at ${store.cards.get(id)?.lastSeq}`).join() || null;
}

/** Judges the server by what happens to the board, not by what its parts say of themselves. */
export class Health {
  readonly #parts: Part[];
  readonly #alarm: Alarm;
  #last: { at: number; report: HealthReport } | undefined;

  constructor(
    private readonly context: Context,
    private readonly hasApp: () => boolean,
  ) {
    const { store, clock } = context;
    const workers = QUEUES.map((name) => ({
      name: `${name} worker`,
      patience: WORKER_PATIENCE_MS,
      mark: (now: number) =>
        hasApp() && (store[name].nextDueAfter(-1) ?? Infinity) <= now ? store[name].attemptsEnded() : null,
    }));
    this.#parts = [
      { name: "dispatcher", patience: DISPATCHER_PATIENCE_MS, mark: (now) => dispatcherMark(context, now) },
      ...workers,
    ];
    this.#alarm = new Alarm(clock, () => this.start());
  }

  /** Keeps looking, so that the first to ask hears of a stall that began long before. */
  start(): void {
    this.#alarm.set(this.context.clock.now() + LOOK_EVERY_MS);
    this.report();
  }

  stop(): void {
    this.#alarm.stop();
  }

  report(): HealthReport {
    const at = this.context.clock.now();
    if (!this.#last || Math.abs(at - this.#last.at) >= FRESH_MS) this.#last = { at, report: this.#look(at) };
    return this.#last.report;
  }

  #look(now: number): HealthReport {
    const fault = this.context.store.writeFault();
    try {
      const stalls = this.#parts.flatMap((part) => stallOf(part, now) ?? []);
      return { problems: fault ? [`The board cannot be written: ${fault}`] : stalls, warnings: this.#warnings() };
    } catch (error) {
      return { problems: [`The board cannot be read: ${messageOf(error)}`], warnings: [] };
    }
  }

  /** Counts only, as an entry's error may name a private repository. */
  #warnings(): string[] {
    return QUEUES.flatMap((name) => {
      const queue = this.context.store[name];
      const { retrying, setAside } = queue.troubles();
      return [
        retrying > 0 && `GitHub is down, limiting or refusing: ${retrying} in the ${name} will be tried again`,
        setAside > 0 && `${setAside} in the ${name} set aside`,
        !this.hasApp() && queue.depth() > 0 && `The ${name} waits for GitHub App credentials`,
      ].filter((warning) => warning !== false);
    });
  }
}

function stallOf(part: Part, now: number): string | null {
  const mark = part.mark(now);
  if (mark !== part.seen?.mark) part.seen = mark === null ? undefined : { mark, since: now };
  const waited = now - (part.seen?.since ?? now);
  return waited >= part.patience ? `The ${part.name} has made no progress for ${duration(waited / 1000)}` : null;
}
