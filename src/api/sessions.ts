import { createHmac, randomBytes } from "node:crypto";
import type { Context } from "../core/context.js";
import { SESSIONS_MEMO } from "../core/store.js";
import { OneTimeCodes } from "./one-time-codes.js";

export const LINK_MINUTES = 15;
export const SESSION_SECONDS = 30 * 24 * 3600;
const MOST_SESSIONS = 100;

type Stored = [id: string, until: number][];

/** Signed-in browsers. A session's id is its cookie's digest, keyed by the API token, so a new token ends them all. */
export class Sessions {
  readonly #codes: OneTimeCodes;
  #open: Map<string, number>;

  constructor(
    private readonly context: Pick<Context, "store" | "clock">,
    private readonly token: string,
  ) {
    this.#codes = new OneTimeCodes(context.clock, LINK_MINUTES * 60_000);
    this.#open = new Map(context.store.memos.get(SESSIONS_MEMO) as Stored | undefined);
  }

  newCode(): string {
    return this.#codes.issue();
  }

  /** Spends the code, and returns the cookie's value. Null if the code is unknown, spent or too old. */
  begin(code: string): string | null {
    if (!this.#codes.spend(code)) return null;
    const cookie = randomBytes(32).toString("base64url");
    this.#save([...this.#open, [this.#digest(cookie), this.context.clock.now() + SESSION_SECONDS * 1000]]);
    return cookie;
  }

  /** The id of the open session that has this cookie. */
  find(cookie: string | undefined): string | undefined {
    const id = cookie && this.#digest(cookie);
    return id && this.isOpen(id) ? id : undefined;
  }

  isOpen(id: string): boolean {
    return (this.#open.get(id) ?? 0) > this.context.clock.now();
  }

  end(id: string): void {
    this.#save([...this.#open].filter(([each]) => each !== id));
  }

  #digest(cookie: string): string {
    return createHmac("sha256", this.token).update(cookie).digest("hex");
  }

  #save(sessions: Stored): void {
    const { store, clock } = this.context;
    const kept = sessions.filter(([, until]) => until > clock.now()).slice(-MOST_SESSIONS);
    store.transaction(() => store.memos.put(SESSIONS_MEMO, kept));
    this.#open = new Map(kept);
  }
}
