import { type Clock, systemClock } from "../../core/tools/clock.js";

/** Runs at the real rate from a time in the past, and can be wound forward as far as the present. */
export class WoundClock implements Clock {
  readonly #timers = new Map<{ time: number; wake: () => void }, () => void>();

  constructor(private behindMs: number) {}

  readonly now = (): number => systemClock.now() - this.behindMs;

  at(time: number, wake: () => void): () => void {
    const timer = { time, wake };
    this.#arm(timer);
    return () => {
      this.#timers.get(timer)?.();
      this.#timers.delete(timer);
    };
  }

  wind(ms: number): void {
    this.behindMs = Math.max(0, this.behindMs - ms);
    for (const [timer, cancel] of this.#timers) {
      cancel();
      this.#arm(timer);
    }
  }

  #arm(timer: { time: number; wake: () => void }): void {
    const cancel = systemClock.at(timer.time + this.behindMs, () => {
      this.#timers.delete(timer);
      timer.wake();
    });
    this.#timers.set(timer, cancel);
  }
}
