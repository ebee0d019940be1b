import { LRUCache } from "lru-cache";
import { Octokit } from "octokit";
import type { Clock } from "../../core/clock.js";
import type { Repo } from "../../core/model.js";
import type { Schemas } from "../payloads.js";
import { type Cached, Caller, type Credentials } from "./caller.js";
import { NotYet, statusOf } from "./errors.js";
import { Quota } from "./quota.js";
import { Token } from "./token.js";

/** Tokens last an hour. Each new one pays for every cached page again, so the API's is kept to the last. */
const API_TOKEN_LIFE_MS = 59.5 * 60_000;
/** This leaves a slow push time to finish. */
const GIT_TOKEN_LIFE_MS = 50 * 60_000;
/** GitHub's Date header is in whole seconds, and takes time to arrive. */
const LEAST_SKEW_MS = 30_000;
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
  #skew = 0;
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
      { name: "app", octokit: appOctokit, graphqlUrl: this.#graphqlUrl, noteDate: this.#noteDate },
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
        token: this.#token(id, {}, API_TOKEN_LIFE_MS),
        noteDate: this.#noteDate,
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
    const token =
      this.#gitTokens.get(key) ?? this.#token(installationId, { repository_ids: [id], permissions }, GIT_TOKEN_LIFE_MS);
    this.#gitTokens.set(key, token);
    return token;
  }

  /** The same, and it can only read the code. */
  readToken(repo: Repo): Token {
    return this.gitToken(repo, { contents: "read" });
  }

  /** The time on GitHub, which differs from the clock's only where that is plainly wrong. */
  timeThere(time = this.options.clock.now()): number {
    return time + this.#skew;
  }

  readonly #noteDate = (date: string | undefined): void => {
    const skew = Date.parse(date ?? "") - this.options.clock.now();
    if (!Number.isNaN(skew)) this.#skew = Math.abs(skew) < LEAST_SKEW_MS ? 0 : skew;
  };

  #token(installationId: number, scope: Record<string, unknown>, lifeMs: number): Token {
    const mint = (): Promise<Schemas["installation-token"]> =>
      this.app
        .send<Schemas["installation-token"]>("POST", `/app/installations/${installationId}/access_tokens`, scope)
        .catch((error: unknown) => {
          const removed = statusOf(error) === 403 || statusOf(error) === 404;
          throw removed ? new NotYet("The App's installation is suspended or removed.") : error;
        });
    return new Token(this.options.clock, mint, lifeMs);
  }
}
