import { RequestError } from "octokit";
import type { Clock } from "../../core/clock.js";
import { isoTime } from "../../core/text.js";
import { NotYet } from "./errors.js";

type Headers = Record<string, string | number | undefined>;

const FIRST_PENALTY_MS = 60_000;
const MOST_PENALTY_DOUBLINGS = 4;

/** What GitHub still allows one installation. */
export class Quota {
  #closedUntil = 0;
  #penalties = 0;

  constructor(private readonly clock: Clock) {}

  /** Throws, rather than let a request go that GitHub has said it will refuse. */
  admit(): void {
    if (this.#closedUntil > this.clock.now()) throw this.#closed();
  }

  noteSuccess(): void {
    this.#penalties = 0;
  }

  /** Turns a refusal that is really a rate limit into a wait. */
  explain(error: unknown): unknown {
    if (!(error instanceof RequestError)) return error;
    const wait = this.#waitAskedFor(error, error.response?.headers ?? {});
    if (wait === null) return error;
    this.#closedUntil = Math.max(this.#closedUntil, this.clock.now() + wait);
    return this.#closed();
  }

  #waitAskedFor({ status, message }: RequestError, headers: Headers): number | null {
    const retryAfter = Number(headers["retry-after"]);
    if (retryAfter > 0) return retryAfter * 1000;
    if (status !== 403 && status !== 429) return null;
    const reset = Number(headers["x-ratelimit-reset"]) * 1000 - this.clock.now();
    if (headers["x-ratelimit-remaining"] === "0" && !Number.isNaN(reset)) return Math.max(reset, 1000);
    if (status === 403 && !/rate limit|abuse/i.test(message)) return null;
    return FIRST_PENALTY_MS * 2 ** Math.min(this.#penalties++, MOST_PENALTY_DOUBLINGS);
  }

  #closed(): NotYet {
    return new NotYet(`GitHub's rate limit lasts until ${isoTime(this.#closedUntil)}.`, this.#closedUntil);
  }
}
