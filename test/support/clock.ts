import type { Clock } from "../../src/core/tools/clock.js";
import { systemClock } from "../../src/core/tools/clock.js";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const MOST_TIMERS_PER_ADVANCE = 10_000;

/** Time moves, and timers fire, only in `advance`. */
export class ManualClock implements Clock {
  #now: number;
  readonly #timers = new Set<{ time: number; wake: () => void }>();

  constructor(start = Date.UTC(2030, 0, 1)) {
    this.#now = start;
  }

  now(): number {
    return this.#now;
  }

  at(time: number, wake: () => void): () => void {
    const timer = { time, wake };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** The times that timers are set for, earliest first. */
  get deadlines(): number[] {
    return [...this.#timers].map(({ time }) => time).sort((a, b) => a - b);
  }

  /** Fires each timer at its own time, those set on the way too. `advance(0)` fires the ones already due. */
  advance(ms: number): void {
    const end = this.#now + ms;
    for (let fired = 0; fired < MOST_TIMERS_PER_ADVANCE; fired++) {
      const [next] = [...this.#timers].sort((a, b) => a.time - b.time);
      if (!next || next.time > end) {
        this.#now = end;
        return;
      }
      this.#timers.delete(next);
      this.#now = Math.max(this.#now, next.time);
      next.wake();
    }
    throw new Error("Timers keep setting each other: something is polling.");
  }
}

/** Real time, with jumps ahead. */
export function skippingClock() {
  let ahead = 0;
  const timers = new Set();
  function arm(timer) {
    timer.cancel?.();
    timer.cancel = systemClock.at(timer.time - ahead, () => timers.delete(timer) && timer.wake());
  }
  return {
    now: () => Date.now() + ahead,
    at(time, wake) {
      const timer = { time, wake };
      timers.add(timer);
      arm(timer);
      return () => timers.delete(timer) && timer.cancel();
    },
    skip(ms) {
      ahead += ms;
      for (const timer of timers) arm(timer);
    },
  };
}
