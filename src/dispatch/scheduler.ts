import { runSchedules } from "../core/intake/schedules.js";
import type { Context } from "../core/ports/context.js";
import { Alarm } from "../core/tools/alarm.js";
import type { Log } from "../core/tools/log.js";

/** Any commit may have changed a repository's settings. A burst of them is looked at once. */
const AFTER_COMMIT_MS = 5000;

/** Makes the cards of `schedules` when their times come. */
export class Scheduler {
  readonly #alarm: Alarm;
  #unwatch: (() => void) | undefined;
  #refused = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly log: Log,
  ) {
    this.#alarm = new Alarm(context.clock, () => this.#pass());
  }

  /** Also for after a reload. */
  start(): void {
    const { store, clock } = this.context;
    this.#unwatch ??= store.onCommit(() => this.#alarm.set(clock.now() + AFTER_COMMIT_MS));
    this.#alarm.nudge();
  }

  stop(): void {
    this.#unwatch?.();
    this.#alarm.stop();
  }

  #pass(): void {
    try {
      const { nextAt, refusals } = runSchedules(this.context);
      for (const each of refusals)
        if (!this.#refused.has(JSON.stringify(each))) this.log.error(each, "a schedule's card was refused");
      this.#refused = new Set(refusals.map((each) => JSON.stringify(each)));
      this.#alarm.set(nextAt);
    } catch (err) {
      this.log.error({ err }, "cannot write to the board");
      this.#alarm.set(this.context.clock.now() + AFTER_COMMIT_MS);
    }
  }
}
