import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { SignJWT } from "jose";
import type { Json } from "../../src/fake-github/model.js";
import type { StandInRepository } from "../../src/fake-github/repository/index.js";

const LIFETIME_S = 300;
const PATH = "/_services/token";

/** The claims of a job that `actor` started by hand on the default branch. `more` replaces any of them. */
export function jobClaims(repo: StandInRepository, actor: string, more: Json = {}): Json {
  const ref = `refs/heads/${repo.defaultBranch}`;
  return {
    sub: `repo:${repo.fullName}:ref:${ref}`,
    repository: repo.fullName,
    repository_id: String(repo.id),
    repository_owner: repo.owner,
    actor,
    actor_id: String(repo.site.idOf("user", actor)),
    event_name: "workflow_dispatch",
    ref,
    sha: repo.branchHead(repo.defaultBranch),
    workflow: "CI",
    workflow_ref: `${repo.fullName}/.github/workflows/ci.yml@${ref}`,
    run_id: String(repo.site.nextId()),
    run_attempt: "1",
    ...more,
  };
}

/** The OIDC issuer of GitHub Actions on loopback: discovery, keys, and the endpoint where a runner gets a token. */
export class StandInIssuer {
  /** The `iss` of its tokens, once it listens. */
  url = "";
  /** While set, discovery and the keys answer 503. */
  down = false;
  /** The path of each request, below the issuer's own. */
  readonly requests: string[] = [];
  /** Every token that it has signed. */
  readonly issued: string[] = [];

  private readonly keyId = randomUUID();
  private readonly keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
  private readonly jobs = new Map<string, Json>();
  private server: Server | undefined;

  constructor(private readonly now: () => number = Date.now) {}

  async listen(): Promise<string> {
    this.server = createServer(getRequestListener(this.routes().fetch, { overrideGlobalObjects: false }));
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
    return this.url;
  }

  async close(): Promise<void> {
    if (!this.server?.listening) return;
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  /** `claims` may replace the standard ones too. */
  async sign(claims: Json): Promise<string> {
    const iat = Math.floor(this.now() / 1000);
    const token = await new SignJWT({
      iss: this.url,
      jti: randomUUID(),
      iat,
      nbf: iat,
      exp: iat + LIFETIME_S,
      ...claims,
    })
      .setProtectedHeader({ alg: "RS256", typ: "JWT", kid: this.keyId })
      .sign(this.keys.privateKey);
    this.issued.push(token);
    return token;
  }

  /** The variables that a runner gives a job with `id-token: write`. */
  grant(claims: Json): Record<string, string> {
    const secret = randomUUID();
    this.jobs.set(`bearer ${secret}`, claims);
    return {
      ACTIONS_ID_TOKEN_REQUEST_URL: `${this.url}/idtoken?api-version=2.0`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: secret,
    };
  }

  private routes(): Hono {
    const key = { ...this.keys.publicKey.export({ format: "jwk" }), kid: this.keyId, alg: "RS256", use: "sig" };
    return new Hono()
      .basePath(PATH)
      .use((c, next) => {
        this.requests.push(c.req.path.slice(PATH.length));
        return next();
      })
      .use("/.well-known/*", async (c, next) => (this.down ? c.text("Unavailable", 503) : next()))
      .get("/.well-known/openid-configuration", (c) =>
        c.json({ issuer: this.url, jwks_uri: `${this.url}/.well-known/jwks` }),
      )
      .get("/.well-known/jwks", (c) => c.json({ keys: [key] }))
      .get("/idtoken", async (c) => {
        const claims = this.jobs.get(c.req.header("authorization")?.toLowerCase() ?? "");
        if (!claims) return c.json({ message: "Unauthorized" }, 401);
        const aud = c.req.query("audience") ?? `https://github.com/${claims.repository_owner}`;
        return c.json({ value: await this.sign({ aud, ...claims }) });
      });
  }
}
