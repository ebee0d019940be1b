import { randomBytes } from "node:crypto";
import type { Site } from "./site.js";

const LIFE_SECONDS = { code: 600, token: 8 * 3600, refresh: 184 * 86_400 } as const;
const PREFIXES = { code: "", token: "ghu_", refresh: "ghr_" } as const;

type Kind = keyof typeof LIFE_SECONDS;

/** What people's sign-ins to the App are made of. */
export class UserTokens {
  readonly #issued = new Map<string, { kind: Kind; login: string; until: number }>();

  constructor(private readonly site: Site) {}

  issue(kind: Kind, login: string): string {
    const secret = PREFIXES[kind] + randomBytes(18).toString("hex");
    this.#issued.set(secret, { kind, login, until: this.site.now() + LIFE_SECONDS[kind] * 1000 });
    return secret;
  }

  /** Whose it is. A code and a refresh token work once. */
  use(kind: Kind, secret: string): string | undefined {
    const issued = this.#issued.get(secret);
    if (issued?.kind !== kind || issued.until <= this.site.now()) return undefined;
    if (kind !== "token") this.#issued.delete(secret);
    return issued.login;
  }

  pairFor(login: string): object {
    return {
      access_token: this.issue("token", login),
      expires_in: LIFE_SECONDS.token,
      refresh_token: this.issue("refresh", login),
      refresh_token_expires_in: LIFE_SECONDS.refresh,
      scope: "",
      token_type: "bearer",
    };
  }

  revoke(login: string): void {
    for (const [secret, issued] of this.#issued) if (issued.login === login) this.#issued.delete(secret);
  }
}
