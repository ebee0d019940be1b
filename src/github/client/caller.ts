import type { LRUCache } from "lru-cache";
import type { Octokit } from "octokit";
import { NotYet, statusOf } from "./errors.js";
import type { Quota, Urgency } from "./quota.js";

type Parameters = Record<string, unknown>;

/** A GET's last answer. The body is kept as text, which is smaller and cannot be changed by a reader. */
export interface Cached {
  etag: string;
  json: string;
  hasNext: boolean;
}

export interface Credentials {
  /** Names its entries in the cache. */
  name: string;
  octokit: Pick<Octokit, "request">;
  graphqlUrl: string;
  /** Left out where the Octokit signs for itself. */
  token?: { get(): Promise<string>; drop(): void };
}

const PAGE_SIZE = 100;
const TIME_LIMIT_MS = 60_000;

/** Calls GitHub as the App or as one installation. Every read is conditional, and so free if nothing changed. */
export class Caller {
  constructor(
    private readonly credentials: Credentials,
    readonly quota: Quota,
    private readonly cache: LRUCache<string, Cached>,
    private readonly urgency: Urgency = "urgent",
  ) {}

  /** The same caller, for work that gives way when the quota runs low. */
  at(urgency: Urgency): Caller {
    return new Caller(this.credentials, this.quota, this.cache, urgency);
  }

  async get<T>(path: string, parameters: Parameters = {}): Promise<T> {
    return (await this.#read<T>(path, parameters)).data;
  }

  /** Page by page. `key` names the list in an answer that is an object. */
  async *pages<T>(path: string, parameters: Parameters = {}, key?: string): AsyncGenerator<T[]> {
    for (let page = 1, more = true; more; page++) {
      const query = { ...parameters, per_page: PAGE_SIZE, ...(page > 1 && { page }) };
      const { data, hasNext } = await this.#read<T[] & Record<string, T[]>>(path, query);
      const items = key === undefined ? data : (data[key] ?? []);
      // A full page is "not modified" even after another has come to follow it.
      more = hasNext || items.length === PAGE_SIZE;
      yield items;
    }
  }

  async list<T>(path: string, parameters: Parameters = {}, key?: string): Promise<T[]> {
    const all: T[] = [];
    for await (const items of this.pages<T>(path, parameters, key)) all.push(...items);
    return all;
  }

  async send<T>(method: "POST" | "PATCH", path: string, body: Parameters): Promise<T> {
    return (await this.#request(`${method} ${path}`, { data: body })).data as T;
  }

  async graphql<T>(query: string, variables: Parameters): Promise<T> {
    const answer = await this.send<{ data: T; errors?: { type?: string; message: string }[] }>(
      "POST",
      this.credentials.graphqlUrl,
      { query, variables },
    );
    const [error] = answer.errors ?? [];
    if (error) throw error.type === "RATE_LIMITED" ? new NotYet(error.message) : new Error(error.message);
    return answer.data;
  }

  /** A post as GitHub renders it. It is never cached, since the addresses in it expire. */
  async html(path: string): Promise<string> {
    const { data } = await this.#request(`GET ${path}`, {}, { accept: "application/vnd.github.full+json" });
    return (data as { body_html?: string | null }).body_html ?? "";
  }

  async stream(path: string): Promise<ReadableStream<Uint8Array>> {
    const { data } = await this.#request(`GET ${path}`, {}, {}, false);
    return data as ReadableStream<Uint8Array>;
  }

  async #read<T>(path: string, parameters: Parameters): Promise<{ data: T; hasNext: boolean }> {
    const key = `${this.credentials.name} ${path} ${JSON.stringify(parameters)}`;
    const cached = this.cache.get(key);
    try {
      const { data, headers } = await this.#request(
        `GET ${path}`,
        parameters,
        cached && { "if-none-match": cached.etag },
      );
      const hasNext = headers.link?.includes('rel="next"') ?? false;
      if (headers.etag) this.cache.set(key, { etag: headers.etag, json: JSON.stringify(data, narrow), hasNext });
      return { data: data as T, hasNext };
    } catch (error) {
      if (statusOf(error) !== 304 || !cached) throw error;
      return { data: JSON.parse(cached.json) as T, hasNext: cached.hasNext };
    }
  }

  async #request(
    route: string,
    parameters: Parameters,
    extraHeaders: Record<string, string> = {},
    parseSuccessResponseBody = true,
  ): Promise<Awaited<ReturnType<Octokit["request"]>>> {
    const { octokit, token } = this.credentials;
    for (let renewed = false; ; renewed = true) {
      this.quota.admit(this.urgency, route.startsWith("POST /repos/"));
      const headers = { ...extraHeaders, ...(token && { authorization: `token ${await token.get()}` }) };
      const request = { signal: AbortSignal.timeout(TIME_LIMIT_MS), parseSuccessResponseBody };
      try {
        const response = await octokit.request(route, { ...parameters, headers, request });
        this.quota.noteSuccess(response.headers);
        return response;
      } catch (error) {
        if (statusOf(error) !== 401 || !token || renewed) throw this.quota.explain(error);
        token.drop();
      }
    }
  }
}

/** Octokit gives a bigint for an id past 2^53, which JSON cannot hold. */
const narrow = (_key: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);
