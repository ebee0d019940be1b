import { RequestError } from "octokit";
import { isoTime } from "../../core/text/plain.js";
import { type Clock, HOUR_MS } from "../../core/tools/clock.js";
import { NotYet } from "./errors.js";

type Headers = Record<string, string | number | undefined>;

const FIRST_PENALTY_MS = 60_000;
const MOST_PENALTY_DOUBLINGS = 4;
const MOST_CREATIONS = 500;
/** GitHub's secondary limits on creating content. It does not report how much of them is left. */
const CREATION_LIMITS = [
  { most: 80, span: 60_000 },
  { most: MOST_CREATIONS, span: HOUR_MS },
];

/** How much of a limit may be used up before work of one kind gives way to more urgent work. */
const SHARES = { urgent: 1, status: 0.8, background: 0.8, extras: 0.4 } as const;
export type Urgency = keyof typeof SHARES;

/** What GitHub still allows one installation. */
export class Quota {
  #closedUntil = 0;
  #penalties = 0;
  #primary: { limit: number; remaining: number; resetAt: number } | null = null;
  #creations: number[] = [];

  constructor(private readonly clock: Clock) {}

  /** Null until GitHub has told, and where it sets no limit. */
  get remaining(): number | null {
    if (!this.#primary) return null;
    return this.#primary.resetAt > this.clock.now() ? this.#primary.remaining : this.#primary.limit;
  }

  /** Throws, rather than let a request go that GitHub would refuse or that more urgent work has a claim to. */
  admit(urgency: Urgency, creates: boolean): void {
    const now = this.clock.now();
    const until = Math.max(
      this.#closedUntil,
      this.#primaryOpensAt(urgency),
      creates ? this.#creationOpensAt(urgency) : 0,
    );
    if (until > now) throw waiting(until);
    if (creates) this.#creations = [...this.#creations.slice(1 - MOST_CREATIONS), now];
  }

  noteSuccess(headers: Headers): void {
    this.#penalties = 0;
    this.#note(headers);
  }

  /** Turns a refusal that is really a rate limit into a wait. */
  explain(error: unknown): unknown {
    if (!(error instanceof RequestError)) return error;
    const headers = error.response?.headers ?? {};
    this.#note(headers);
    const wait = this.#waitAskedFor(error, headers);
    if (wait === null) return error;
    this.#closedUntil = Math.max(this.#closedUntil, this.clock.now() + wait);
    return waiting(this.#closedUntil);
  }

  #note(headers: Headers): void {
    const [limit = Number.NaN, remaining = Number.NaN, reset = Number.NaN] = ["limit", "remaining", "reset"].map(
      (name) => Number(headers[`x-ratelimit-${name}`]),
    );
    if (Number.isNaN(limit + remaining + reset) || (headers["x-ratelimit-resource"] ?? "core") !== "core") return;
    this.#primary = { limit, remaining, resetAt: reset * 1000 };
  }

  #primaryOpensAt(urgency: Urgency): number {
    if (!this.#primary) return 0;
    const { limit, remaining, resetAt } = this.#primary;
    return limit - remaining >= limit * SHARES[urgency] ? resetAt : 0;
  }

  #creationOpensAt(urgency: Urgency): number {
    // Enterprise Server limits nothing unless its owner says so, and then it sends the headers.
    if (!this.#primary) return 0;
    const openings = CREATION_LIMITS.map(({ most, span }) => {
      const oldest = this.#creations.at(-Math.floor(most * SHARES[urgency]));
      return oldest === undefined ? 0 : oldest + span;
    });
    return Math.max(...openings);
  }

  #waitAskedFor({ status, message }: RequestError, headers: Headers): number | null {
    const retryAfter = Number(headers["retry-after"]);
    if (retryAfter > 0) return retryAfter * 1000;
    if (status !== 403 && status !== 429) return null;
    const reset = Number(headers["x-ratelimit-reset"]) * 1000 - this.clock.now();
    if (headers["x-ratelimit-remaining"] === "0" && !Number.isNaN(reset)) return Math.max(reset, 1000);
    if (status === 403 && !/rate limit|abuse/i.test(message)) return null;
    // Requests that were under way together meet the same limit, which counts once.
    if (this.#closedUntil > this.clock.now()) return 0;
    return FIRST_PENALTY_MS * 2 ** Math.min(this.#penalties++, MOST_PENALTY_DOUBLINGS);
  }
}

const waiting = (until: number): NotYet =>
  new NotYet(`It waits for GitHub's rate limit until ${isoTime(until)}.`, until);
