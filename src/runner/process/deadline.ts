import type { Failure } from "../../core/model/runs.js";
import type { Clock } from "../../core/tools/clock.js";
import { INTERRUPTED } from "./process.js";

/** How long a program that has said that it is done may go without printing or exiting. */
const LINGER_MS = 10_000;

interface Terms {
  clock: Clock;
  signal: AbortSignal;
  /** Null if the program has no time-out. */
  endsAt: number | null;
  late: Failure;
  isDone(): boolean;
}

/** Decides when a program is cut off. */
export class Deadline {
  /** Resolves to why the program is cut off, or to 0 for a program that was done. */
  readonly reached: Promise<Failure | 0>;
  #cut: (ending: Failure | 0) => void = () => {};
  #cancelLinger: (() => void) | undefined;
  readonly #cancelTimeout: (() => void) | undefined;
  readonly #interrupt = (): void => this.#cut(this.terms.isDone() ? 0 : INTERRUPTED);

  constructor(private readonly terms: Terms) {
    const { clock, signal, endsAt, late, isDone } = terms;
    this.reached = new Promise((resolve) => {
      this.#cut = resolve;
    });
    if (endsAt !== null) this.#cancelTimeout = clock.at(endsAt, () => this.#cut(isDone() ? 0 : late));
    signal.addEventListener("abort", this.#interrupt);
  }

  readonly notePrinted = (): void => {
    const { clock, isDone } = this.terms;
    this.#cancelLinger?.();
    this.#cancelLinger = isDone() ? clock.at(clock.now() + LINGER_MS, () => this.#cut(0)) : undefined;
  };

  close(): void {
    this.#cancelTimeout?.();
    this.#cancelLinger?.();
    this.terms.signal.removeEventListener("abort", this.#interrupt);
  }
}
