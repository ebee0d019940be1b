import type { Clock } from "./clock.js";

/** Calls `ring` once for any number of nudges, and at the earliest time that it was set for. */
export class Alarm {
  #cancel: (() => void) | null = null;
  #setFor = Infinity;
  #stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly ring: () => void,
  ) {}

  set(time: number | null): void {
    if (this.#stopped || time === null || time >= this.#setFor) return;
    this.#cancel?.();
    this.#setFor = time;
    this.#cancel = this.clock.at(time, () => {
      this.#setFor = Infinity;
      this.ring();
    });
  }

  readonly nudge = (): void => this.set(this.clock.now());

  stop(): void {
    this.#stopped = true;
    this.#cancel?.();
  }
}
