import { createHmac, randomBytes } from "node:crypto";
import type { Context } from "../core/context.js";
import { OneTimeCodes } from "./one-time-codes.js";

export const LINK_MINUTES = 15;
export const SESSION_SECONDS = 30 * 24 * 3600;
const MOST_SESSIONS = 100;

/** Signed-in browsers. A session's id is its cookie's digest, keyed by the API token, so a new token ends them all. */
export class Sessions {
  readonly #codes: OneTimeCodes;

  constructor(
    private readonly context: Pick<Context, "store" | "clock">,
    private readonly token: string,
  ) {
    this.#codes = new OneTimeCodes(context.clock, LINK_MINUTES * 60_000);
  }

  newCode(): string {
    return this.#codes.issue();
  }

  /** Spends the code, and returns the cookie's value. Null if the code is unknown, spent or too old. */
  begin(code: string): string | null {
    if (!this.#codes.spend(code)) return null;
    const cookie = randomBytes(32).toString("base64url");
    const { store, clock } = this.context;
    store.transaction(() => {
      store.sessions.expire(clock.now());
      const newestFirst = store.sessions.all().sort((a, b) => b.until - a.until);
      for (const { id } of newestFirst.slice(MOST_SESSIONS - 1)) store.sessions.remove(id);
      store.sessions.put({ id: this.#digest(cookie), until: clock.now() + SESSION_SECONDS * 1000 });
    });
    return cookie;
  }

  /** The id of the open session that has this cookie. */
  find(cookie: string | undefined): string | undefined {
    const id = cookie && this.#digest(cookie);
    return id && this.isOpen(id) ? id : undefined;
  }

  /** What a page must show beside its cookie. Browsers send a cookie to every port of a host, and keep storage to one. */
  proofOf(id: string): string {
    return this.#digest(`proof of ${id}`);
  }

  isOpen(id: string): boolean {
    return (this.context.store.sessions.get(id)?.until ?? 0) > this.context.clock.now();
  }

  end(id: string): void {
    const { store } = this.context;
    store.transaction(() => store.sessions.remove(id));
  }

  #digest(cookie: string): string {
    return createHmac("sha256", this.token).update(cookie).digest("hex");
  }
}
