export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export interface Clock {
  now(): number;
  /** Calls `wake` once, at `time` or soon after. Returns a function that cancels it. */
  at(time: number, wake: () => void): () => void;
}

// Node fires a longer timer at once.
const LONGEST_TIMER = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, wake) {
    // A timer would wait a millisecond at least.
    if (time <= Date.now()) {
      const immediate = setImmediate(wake);
      return () => clearImmediate(immediate);
    }
    let timer: NodeJS.Timeout;
    const arm = (): void => {
      const wait = Math.min(Math.max(time - Date.now(), 0), LONGEST_TIMER);
      // If the system's clock was put back meanwhile, the span that was meant has passed all the same.
      const isTooSoon = (left: number): boolean => left > 0 && (left < 1000 || wait === LONGEST_TIMER);
      timer = setTimeout(() => (isTooSoon(time - Date.now()) ? arm() : wake()), wait);
    };
    arm();
    return () => clearTimeout(timer);
  },
};
