import { randomBytes } from "node:crypto";
import { compactVerify, decodeJwt } from "jose";
import type { Installation } from "./model.js";
import { invalid, Refusal } from "./refusal.js";
import type { RepositoryState } from "./repository/state.js";
import type { Site } from "./site.js";

const HOUR = 3_600_000;
/** Ten minutes, and the minute by which a client may backdate `iat`. */
const MAX_JWT_SECONDS = 660;

/** For how long a new token is unknown, to the API and to git, and what they answer meanwhile. */
export interface TokenLag {
  ms: number;
  status: 401 | 403 | 404;
}

const UNKNOWN_TOKEN = { 401: "Bad credentials", 403: "Resource not accessible by integration", 404: "Not Found" };

export interface Grant {
  token: string;
  installation: Installation;
  expiresAt: number;
  /** Until then it is refused, with this status. */
  lag: { until: number; status: TokenLag["status"] };
  permissions: Record<string, string>;
  /** Null for all of the installation's repositories. */
  repositoryIds: number[] | null;
}

/** Who may call: the App by its JWT, and installations by their tokens. */
export class Access {
  tokenLag: TokenLag = { ms: 0, status: 401 };
  private readonly grants = new Map<string, Grant>();

  constructor(private readonly site: Site) {}

  /** Clients sign with the wall clock whatever `now` says, so a JWT's lifetime is checked and its date is not. */
  async verifyApp(jwt: string): Promise<void> {
    await compactVerify(jwt, this.site.app.publicKey, { algorithms: ["RS256"] }).catch(() => {
      throw new Refusal(401, "A JSON web token could not be decoded");
    });
    const { iss, iat, exp } = decodeJwt(jwt);
    if (String(iss) !== String(this.site.app.id)) throw new Refusal(401, "The JSON web token is another App's");
    if (iat === undefined || exp === undefined || exp - iat > MAX_JWT_SECONDS) {
      throw new Refusal(401, "A JSON web token may last ten minutes at most");
    }
  }

  mint(installation: Installation, repositoryIds: number[] | null, permissions = this.site.app.permissions): Grant {
    refuseSuspended(installation);
    for (const [name, level] of Object.entries(permissions)) {
      const granted = this.site.app.permissions[name];
      if (granted !== "write" && granted !== level) invalid(`The permission ${name}: ${level} is not granted`);
    }
    const token = `ghs_${this.site.nextId()}x${randomBytes(24).toString("hex")}`;
    const { ms, status } = this.tokenLag;
    const lag = { until: ms > 0 ? this.site.now() + ms : 0, status };
    const grant = { token, installation, repositoryIds, permissions, lag, expiresAt: this.site.now() + HOUR };
    this.grants.set(token, grant);
    return grant;
  }

  grant(token: string): Grant {
    const grant = this.grants.get(token);
    if (!grant || grant.expiresAt <= this.site.now()) throw new Refusal(401, "Bad credentials");
    if (this.site.now() < grant.lag.until) throw new Refusal(grant.lag.status, UNKNOWN_TOKEN[grant.lag.status]);
    refuseSuspended(grant.installation);
    return grant;
  }

  /** Git and LFS send the token as a password. */
  grantOfLogin({ headers }: Request): Grant {
    const basic = headers.get("authorization")?.replace(/^basic /i, "") ?? "";
    return this.grant(Buffer.from(basic, "base64").toString().split(":")[1] ?? "");
  }

  reaches(grant: Grant, repo: RepositoryState): boolean {
    return repo.installation === grant.installation && (grant.repositoryIds?.includes(repo.id) ?? true);
  }

  revoke(matches: (grant: Grant) => boolean): void {
    for (const grant of this.grants.values()) if (matches(grant)) this.grants.delete(grant.token);
  }
}

function refuseSuspended(installation: Installation): void {
  if (installation.suspendedAt) throw new Refusal(403, "This installation has been suspended");
}
