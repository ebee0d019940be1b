import { createHmac, randomBytes } from "node:crypto";
import { EncryptJWT, jwtDecrypt } from "jose";
import type { Context } from "../core/ports/context.js";
import type { Grant } from "../core/ports/people.js";
import { OneTimeCodes } from "./one-time-codes.js";

export const LINK_MINUTES = 15;
export const SESSION_SECONDS = 30 * 24 * 3600;
/** For each login, and for the operator. */
const MOST_SESSIONS = 100;

export interface Session {
  id: string;
  cookie: string;
  /** Null for the operator. */
  login: string | null;
}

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

  /** Spends the code on a session of the operator's. Null if the code is unknown, spent or too old. */
  beginByCode(code: string): Session | null {
    return this.#codes.spend(code) ? this.begin(null) : null;
  }

  begin(login: string | null): Session {
    const cookie = randomBytes(32).toString("base64url");
    const id = this.idOf(cookie);
    const { store, clock } = this.context;
    store.transaction(() => {
      store.sessions.expire(clock.now());
      const theirs = store.sessions.all().filter((each) => each.login === login);
      for (const old of theirs.sort((a, b) => b.until - a.until).slice(MOST_SESSIONS - 1))
        store.sessions.remove(old.id);
      store.sessions.put({ id, login, until: clock.now() + SESSION_SECONDS * 1000 });
    });
    return { id, cookie, login };
  }

  idOf(cookie: string): string {
    return this.#digest(cookie).toString("hex");
  }

  /** The open session that has this cookie. */
  find(cookie: string | undefined): Session | undefined {
    if (!cookie) return undefined;
    const row = this.context.store.sessions.get(this.idOf(cookie));
    return row && row.until > this.context.clock.now() ? { id: row.id, cookie, login: row.login ?? null } : undefined;
  }

  /** What a page must show beside its cookie. Browsers send a cookie to every port of a host, and keep storage to one. */
  proofOf({ id }: Pick<Session, "id">): string {
    return this.#digest(`proof of ${id}`).toString("hex");
  }

  /** The grant is encrypted with the cookie, which the board does not keep, so the home holds no person's token. */
  async keepGrant(session: Session, grant: Grant): Promise<void> {
    const { store } = this.context;
    const sealedGrant = await new EncryptJWT({ grant })
      .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
      .encrypt(this.#keyOf(session));
    const row = store.sessions.get(session.id);
    if (row) store.transaction(() => store.sessions.put({ ...row, sealedGrant }));
  }

  async grantOf(session: Session): Promise<Grant | null> {
    const sealed = this.context.store.sessions.get(session.id)?.sealedGrant;
    return sealed ? (await jwtDecrypt<{ grant: Grant }>(sealed, this.#keyOf(session))).payload.grant : null;
  }

  /** A person's session allows nothing without its grant. It is kept, so that its browser can be told why. */
  dropGrant({ id }: Session): void {
    const { store } = this.context;
    const row = store.sessions.get(id);
    if (row?.sealedGrant) store.transaction(() => store.sessions.put({ ...row, sealedGrant: null }));
  }

  end({ id }: Session): void {
    const { store } = this.context;
    store.transaction(() => store.sessions.remove(id));
  }

  #keyOf({ cookie }: Session): Buffer {
    return this.#digest(`key of ${cookie}`);
  }

  #digest(text: string): Buffer {
    return createHmac("sha256", this.token).update(text).digest();
  }
}
