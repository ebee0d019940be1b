import type { LRUCache } from "lru-cache";
import { type Octokit, RequestError } from "octokit";
import { NotYet, statusOf, Transferred, unless } from "./errors.js";
import type { Quota, Urgency } from "./quota.js";
import type { Token } from "./token.js";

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
  token?: Token;
  /** Is awaited before each request. */
  admit?(): Promise<void>;
  /** Is called as a request is sent, and what it returns gets the answer's Date header. */
  dating(): (date: string | undefined) => void;
}

type Answer = Awaited<ReturnType<Octokit["request"]>>;

/** What GitHub answers to a token that it does not know yet. */
const UNKNOWN_TOKEN = [401, 403, 404];
const ISSUE_ROUTE = /^\w+ \/repos\/([^/]+\/[^/]+)\/issues\/\d/;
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

  /** For a caller who keeps the ETag and needs no copy of the answer. Null if that ETag still holds. */
  async getIfChanged<T>(
    path: string,
    parameters: Parameters,
    etag?: string,
  ): Promise<{ data: T; etag?: string } | null> {
    const answer = await unless([304], this.#request(`GET ${path}`, parameters, etag ? { "if-none-match": etag } : {}));
    return answer && { data: answer.data as T, etag: answer.headers.etag };
  }

  async send<T>(method: "POST" | "PATCH" | "DELETE", path: string, body?: Parameters): Promise<T> {
    return (await this.#request(`${method} ${path}`, body ? { data: body } : {})).data as T;
  }

  async graphql<T>(query: string, variables: Parameters): Promise<T> {
    const answer = await this.send<{ data: T; errors?: { type?: string; message: string }[] }>(
      "POST",
      this.credentials.graphqlUrl,
      { query, variables },
    );
    const [error] = answer.errors ?? [];
    if (error) throw error.type?.startsWith("RATE_LIMIT") ? new NotYet(error.message) : new Error(error.message);
    return answer.data;
  }

  /** A post as GitHub renders it. It is never cached, since the addresses in it expire. */
  async html(path: string): Promise<string> {
    const { data } = await this.#request(`GET ${path}`, {}, { accept: "application/vnd.github.full+json" });
    return (data as { body_html?: string | null }).body_html ?? "";
  }

  async stream(path: string, limitMs: number): Promise<ReadableStream<Uint8Array>> {
    const options = { signal: AbortSignal.timeout(limitMs), parseSuccessResponseBody: false };
    const { data } = await this.#request(`GET ${path}`, {}, {}, options);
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

  /** A refusal is sure only once GitHub is known to have the token. */
  async #request(
    route: string,
    parameters: Parameters,
    headers: Record<string, string> = {},
    options = {},
  ): Promise<Answer> {
    const { token, admit } = this.credentials;
    for (let renewed = false; ; ) {
      await admit?.();
      const value = await token?.get();
      const wasAccepted = value === undefined || token?.wasAccepted(value);
      try {
        return await this.#sendWithinRepository(value, route, parameters, headers, options);
      } catch (error) {
        if (!token || !UNKNOWN_TOKEN.includes(statusOf(error) ?? 0)) throw error;
        if (!wasAccepted) {
          const probe = this.#send(value, "GET /installation/repositories", { per_page: 1 });
          if ((await unless(UNKNOWN_TOKEN, probe)) === null) throw token.explainRefusal();
        } else if (statusOf(error) === 401 && !renewed) {
          renewed = true;
          token.drop();
        } else throw error;
      }
    }
  }

  /** A redirect leads a renamed repository to itself, but a transferred issue to another's number, and is not followed. */
  async #sendWithinRepository(
    value: string | undefined,
    route: string,
    parameters: Parameters,
    headers: Record<string, string>,
    options: object,
  ): Promise<Answer> {
    const name = ISSUE_ROUTE.exec(route)?.[1];
    if (name === undefined) return this.#send(value, route, parameters, headers, options);
    const answer = await this.#send(value, route, parameters, headers, { ...options, redirect: "manual" });
    if (answer.status < 300) return answer;
    const { full_name } = (await this.#send(value, `GET /repos/${name}`, {})).data as { full_name: string };
    if (full_name.toLowerCase() === name.toLowerCase()) throw new Transferred(answer.url);
    return this.#sendWithinRepository(
      value,
      route.replace(`/repos/${name}/`, () => `/repos/${full_name}/`),
      parameters,
      headers,
      options,
    );
  }

  async #send(
    value: string | undefined,
    route: string,
    parameters: Parameters,
    extraHeaders = {},
    options = {},
  ): Promise<Answer> {
    const { octokit, token, dating } = this.credentials;
    this.quota.admit(this.urgency, route.startsWith("POST /repos/"));
    const headers = { ...extraHeaders, ...(value && { authorization: `token ${value}` }) };
    const request = { signal: AbortSignal.timeout(TIME_LIMIT_MS), ...options };
    const noteDate = dating();
    try {
      const response = await octokit.request(route, { ...parameters, headers, request });
      this.quota.noteSuccess(response.headers);
      noteDate(response.headers.date);
      if (value) token?.noteAccepted(value);
      return response;
    } catch (error) {
      if (value && statusOf(error) === 304) token?.noteAccepted(value);
      throw this.quota.explain(namingPermission(error));
    }
  }
}

function namingPermission(error: unknown): unknown {
  if (!(error instanceof RequestError) || !/not accessible by integration/i.test(error.message)) return error;
  const needed = error.response?.headers["x-accepted-github-permissions"];
  if (needed)
    error.message += ` The App needs the permission ${String(needed).replaceAll("=", ": ").replaceAll(";", " or")}.`;
  return error;
}

/** Most of GitHub's JSON is addresses that nothing reads. Octokit gives a bigint for any number past 2^53. */
function narrow(key: string, value: unknown): unknown {
  if (key.endsWith("_url") && key !== "html_url" && key !== "target_url") return undefined;
  return typeof value === "bigint" ? String(value) : value;
}
