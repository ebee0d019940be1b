/** Stands between a preset's program and its provider, so that the program never holds the key. */

import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import type { Socket } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { proxy } from "hono/proxy";
import { messageOf } from "../../core/tools/errors.js";
import { fetchFromProvider } from "./upstream.js";

export interface Provider {
  key: string;
  baseUrl: string;
}

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key", "api-key"];

const answer = (status: number, message: string): Response =>
  Response.json({ error: { type: "gateway_error", message: `kanbounce: ${message}` } }, { status });

const basePath = ({ baseUrl }: Provider): string => new URL(baseUrl).pathname.replace(/\/+$/, "");

/** One run's gateway. Its placeholders are worth nothing to any other run. */
export class Gateway {
  readonly #providers = new Map<string, Provider>();
  readonly #server = createServer(
    getRequestListener((request) => this.#forward(request), { overrideGlobalObjects: false }),
  );

  get isUsed(): boolean {
    return this.#providers.size > 0;
  }

  /** What the program is to hold instead. `origin` is where it reaches this gateway. */
  standIn(provider: Provider, origin: string): Provider {
    if (!/^https?:\/\//i.test(provider.baseUrl) || !URL.canParse(provider.baseUrl))
      throw new Error("The provider's base URL is not an http or https URL.");
    const key = `kanbounce-placeholder-${randomBytes(10).toString("hex")}`;
    this.#providers.set(key, provider);
    return { key, baseUrl: origin + basePath(provider) };
  }

  readonly serve = (socket: Socket): void => void this.#server.emit("connection", socket);

  async #forward(request: Request): Promise<Response> {
    const given = KEY_HEADERS.map((name) => [name, request.headers.get(name) ?? ""] as const);
    const held = [...this.#providers].filter(([placeholder]) => given.some(([, value]) => value.includes(placeholder)));
    const provider = held[0]?.[1];
    if (!provider) return answer(401, "the request does not have this run's key.");
    const { pathname, search } = new URL(request.url);
    if (!`${pathname}/`.startsWith(`${basePath(provider)}/`)) return answer(404, "that is not under the base URL.");

    const { headers } = request;
    // With a key of someone else's, the agent could upload files to their account.
    for (const name of ["host", "cookie", "expect", ...KEY_HEADERS]) headers.delete(name);
    for (const [placeholder, { key }] of held.filter(([, { baseUrl }]) => baseUrl === provider.baseUrl)) {
      for (const [name, value] of given) {
        if (value.includes(placeholder)) headers.set(name, /^bearer /i.test(value) ? `Bearer ${key}` : key);
      }
    }
    const target = Object.assign(new URL(provider.baseUrl), { pathname, ...(search && { search }) });
    if (target.searchParams.has("key")) target.searchParams.delete("key");
    // A redirect goes back to the program, so the key follows it nowhere.
    const customFetch = (sent: Request): Promise<Response> =>
      fetchFromProvider(sent, { redirect: "manual", signal: request.signal });
    return proxy(target, { raw: request, customFetch }).catch((error: Error) =>
      answer(502, `${target.host} could not be reached: ${messageOf(error.cause ?? error)}`),
    );
  }
}
