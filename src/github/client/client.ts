import { LRUCache } from "lru-cache";
import { Octokit } from "octokit";
import type { Repo } from "../../core/model/repos.js";
import { ownerOf } from "../../core/rules/repos/owners.js";
import type { Clock } from "../../core/tools/clock.js";
import type { Schemas } from "../payloads.js";
import { type Cached, Caller, type Credentials } from "./caller.js";
import { NotYet, statusOf } from "./errors.js";
import { Quota } from "./quota.js";
import { Token } from "./token.js";

/** Tokens last an hour. Each new one pays for every cached page again, so the API's is kept to the last. */
const API_TOKEN_LIFE_MS = 59.5 * 60_000;
/** This leaves a slow push time to finish. */
const GIT_TOKEN_LIFE_MS = 50 * 60_000;
const CACHE_CHARACTERS = 16_000_000;

/** Octokit's own retries would post a comment twice, and its throttle sleeps where the queues should decide. */
export const NO_RETRIES = { retry: { enabled: false }, throttle: { enabled: false } } as const;

interface ClientOptions {
  /** Signed in as the App. */
  appOctokit: Credentials["octokit"];
  apiUrl: string;
  clock: Clock;
  /** Rejects unless the board serves the account. No token of its installation is minted or used without it. */
  admit(account: string): Promise<void>;
  /** Is told how far GitHub's clock is ahead, at first and whenever that changes. */
  noteSkew?(skew: number): void;
  fetch?: typeof fetch;
}

/** An installation, and the name of a repository in it or of its account. */
type Place = Pick<Repo, "installationId" | "fullName">;

type GitToken = Pick<Token, "get" | "permissions" | "drop">;

export class Client {
  readonly app: Caller;
  /** For what is not the API. */
  readonly fetch: typeof fetch;
  #skew: number | undefined;
  readonly #octokit: Octokit;
  readonly #graphqlUrl: string;
  readonly #installations = new Map<number, { token: Token; quota: Quota }>();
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
      { name: "app", octokit: appOctokit, graphqlUrl: this.#graphqlUrl, dating: this.#dating },
      new Quota(clock),
      this.#cache,
    );
    this.#octokit = new Octokit({ ...NO_RETRIES, baseUrl: apiUrl, userAgent: "kanbounce", request: { fetch } });
  }

  installation(place: Place): Caller {
    const { installationId: id } = place;
    const { token, quota } = this.#installations.get(id) ?? {
      token: this.#token(id, {}, API_TOKEN_LIFE_MS),
      quota: new Quota(this.options.clock),
    };
    this.#installations.set(id, { token, quota });
    const credentials = {
      name: String(id),
      octokit: this.#octokit,
      graphqlUrl: this.#graphqlUrl,
      token,
      admit: () => this.options.admit(ownerOf(place)),
      dating: this.#dating,
    };
    return new Caller(credentials, quota, this.#cache);
  }

  /** The calls that each installation has left this hour, where GitHub has said. */
  quotas(): { installation: number; remaining: number }[] {
    return [...this.#installations].flatMap(([installation, { quota }]) =>
      quota.remaining === null ? [] : [{ installation, remaining: quota.remaining }],
    );
  }

  /** A token for git that reaches this repository alone. */
  gitToken(repo: Repo, permissions?: Record<string, string>): GitToken {
    const { id, installationId } = repo;
    const key = JSON.stringify([installationId, id, permissions]);
    const token =
      this.#gitTokens.get(key) ?? this.#token(installationId, { repository_ids: [id], permissions }, GIT_TOKEN_LIFE_MS);
    this.#gitTokens.set(key, token);
    const admit = (): Promise<void> => this.options.admit(ownerOf(repo));
    return { get: () => admit().then(token.get), permissions: () => admit().then(token.permissions), drop: token.drop };
  }

  /** The same, and it can only read the code. */
  readToken(repo: Repo): GitToken {
    return this.gitToken(repo, { contents: "read" });
  }

  /** The time on GitHub, which differs from the clock's only as far as GitHub's answers have shown. */
  timeThere(time = this.options.clock.now()): number {
    return time + (this.#skew ?? 0);
  }

  /** The Date header has the second in which GitHub answered, which was after the sending and before now. */
  readonly #dating = (): ((date: string | undefined) => void) => {
    const { clock, noteSkew } = this.options;
    const sentAt = clock.now();
    return (date) => {
      const [least, most] = [Date.parse(date ?? "") - clock.now(), Date.parse(date ?? "") + 999 - sentAt];
      if (!(least <= most)) return;
      const fits = (skew: number): boolean => least <= skew && skew <= most;
      const skew = [this.#skew ?? 0, 0].find(fits) ?? Math.min(Math.max(this.#skew ?? 0, least), most);
      if (skew !== this.#skew) noteSkew?.(skew);
      this.#skew = skew;
    };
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
