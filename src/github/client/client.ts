import { LRUCache } from "lru-cache";
import { Octokit } from "octokit";
import type { Clock } from "../../core/clock.js";
import type { Repo } from "../../core/model.js";
import type { Schemas } from "../payloads.js";
import { type Cached, Caller, type Credentials } from "./caller.js";
import { NotYet, statusOf } from "./errors.js";
import { Quota } from "./quota.js";

/** Tokens last an hour. Renewing early leaves a slow push time to finish. */
type Minted = Schemas["installation-token"];
type Token = NonNullable<Credentials["token"]> & { permissions(): Promise<Schemas["app-permissions"]> };

const TOKEN_LIFE_MS = 50 * 60_000;
const CACHE_CHARACTERS = 16_000_000;

/** Octokit's own retries would post a comment twice, and its throttle sleeps where the queues should decide. */
export const NO_RETRIES = { retry: { enabled: false }, throttle: { enabled: false } } as const;

interface ClientOptions {
  /** Signed in as the App. */
  appOctokit: Credentials["octokit"];
  apiUrl: string;
  clock: Clock;
  fetch?: typeof fetch;
}

export class Client {
  readonly app: Caller;
  /** For what is not the API. */
  readonly fetch: typeof fetch;
  readonly #octokit: Octokit;
  readonly #graphqlUrl: string;
  readonly #installations = new Map<number, Caller>();
  readonly #gitTokens = new Map<string, Token>();
  readonly #cache = new LRUCache<string, Cached>({
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: ({ json }, key) => json.length + key.length,
  });

  constructor(private readonly options: ClientOptions) {
    const { appOctokit, apiUrl, clock, fetch } = options;
    this.fetch = fetch ?? globalThis.fetch;
    // Enterprise Server has REST under /api/v3 and GraphQL beside it.
    this.#graphqlUrl = `${apiUrl.replace(/\/v3$/, "")}/graphql`;
    this.app = new Caller(
      { name: "app", octokit: appOctokit, graphqlUrl: this.#graphqlUrl },
      new Quota(clock),
      this.#cache,
    );
    this.#octokit = new Octokit({ ...NO_RETRIES, baseUrl: apiUrl, userAgent: "kanbounce", request: { fetch } });
  }

  installation(id: number): Caller {
    let caller = this.#installations.get(id);
    if (!caller) {
      const credentials = {
        name: String(id),
        octokit: this.#octokit,
        graphqlUrl: this.#graphqlUrl,
        token: this.#token(id, {}),
      };
      caller = new Caller(credentials, new Quota(this.options.clock), this.#cache);
      this.#installations.set(id, caller);
    }
    return caller;
  }

  /** The calls that each installation has left this hour, where GitHub has said. */
  quotas(): { installation: number; remaining: number }[] {
    return [...this.#installations].flatMap(([installation, { quota }]) =>
      quota.remaining === null ? [] : [{ installation, remaining: quota.remaining }],
    );
  }

  /** A token for git that reaches this repository alone. */
  gitToken({ id, installationId }: Repo, permissions?: Record<string, string>): Token {
    const key = JSON.stringify([installationId, id, permissions]);
    const token = this.#gitTokens.get(key) ?? this.#token(installationId, { repository_ids: [id], permissions });
    this.#gitTokens.set(key, token);
    return token;
  }

  /** The same, and it can only read the code. */
  readToken(repo: Repo): NonNullable<Credentials["token"]> {
    return this.gitToken(repo, { contents: "read" });
  }

  #token(installationId: number, scope: Record<string, unknown>): Token {
    let current: { value: Promise<Minted>; until: number } | null = null;
    const mint = async (): Promise<Minted> => {
      const path = `/app/installations/${installationId}/access_tokens`;
      try {
        return await this.app.send<Minted>("POST", path, scope);
      } catch (error) {
        current = null;
        const removed = statusOf(error) === 403 || statusOf(error) === 404;
        throw removed ? new NotYet("The App's installation is suspended or removed.") : error;
      }
    };
    const minted = (): Promise<Minted> => {
      const now = this.options.clock.now();
      if (!current || current.until <= now) current = { value: mint(), until: now + TOKEN_LIFE_MS };
      return current.value;
    };
    return {
      get: async () => (await minted()).token,
      permissions: async () => (await minted()).permissions ?? {},
      drop: () => {
        current = null;
      },
    };
  }
}
