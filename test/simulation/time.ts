import { setImmediate as turn } from "node:timers/promises";

const MOST_TIMERS_AT_ONE_TIME = 20_000;

/** A clock that jumps from timer to timer, once all that the last one set off has come to a halt. */
export class VirtualTime {
  start = Date.UTC(2030, 0, 1);
  #now = this.start;
  /** The next to fire is last. */
  #timers = [];

  now() {
    return this.#now;
  }

  at(time, wake) {
    const timer = { time: Math.max(time, this.#now), wake };
    this.#timers.splice(this.#timers.findLastIndex((other) => other.time > timer.time) + 1, 0, timer);
    return () => {
      timer.wake = null;
    };
  }

  after(ms, wake) {
    return this.at(this.#now + ms, wake);
  }

  every(ms, wake) {
    this.after(ms, () => {
      wake();
      this.every(ms, wake);
    });
  }

  sleep(ms) {
    return new Promise((wake) => this.after(ms, wake));
  }

  async pass(ms) {
    const end = this.#now + ms;
    for (let together = 0; this.#timers.at(-1)?.time <= end; together++) {
      const { time, wake } = this.#timers.pop();
      if (!wake) continue;
      if (time > this.#now) together = 0;
      if (together > MOST_TIMERS_AT_ONE_TIME) throw new Error("Timers keep setting each other, and time stands still.");
      this.#now = time;
      wake();
      await turn();
    }
    this.#now = end;
  }
}
