import { createHash } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { bearer, type Env, type Services } from "./context.js";

/** Admits installation tokens, answers conditional requests, and charges every other call to the hour's quota. */
export function metering({ site, access, rateLimit }: Services): MiddlewareHandler<Env> {
  const windows = new Map<string, { used: number; reset: number }>();
  return async (c, next) => {
    const grant = access.grant(bearer(c));
    c.set("grant", grant);
    c.set("bot", site.app.botLogin);
    const resource = c.req.path === "/graphql" ? "graphql" : "core";
    const key = `${grant.installation.id} ${resource}`;
    const second = Math.floor(site.now() / 1000);
    const previous = windows.get(key);
    const window = previous && previous.reset > second ? previous : { used: 0, reset: second + 3600 };
    windows.set(key, window);

    if (window.used >= rateLimit()) {
      c.res = c.json({ message: `API rate limit exceeded for installation ID ${grant.installation.id}.` }, 403);
    } else {
      await next();
      if (c.req.method === "GET" && c.res.status === 200) {
        const body = Buffer.from(await c.res.arrayBuffer());
        // The token is part of the tag, as on GitHub: a new token pays for every page again.
        const tag = `"${createHash("sha256").update(grant.token).update(body).digest("hex")}"`;
        const unchanged = c.req.header("if-none-match")?.includes(tag);
        c.res = new Response(unchanged ? null : body, { status: unchanged ? 304 : 200, headers: c.res.headers });
        c.res.headers.set("etag", `W/${tag}`);
      }
      if (c.res.status !== 304) window.used++;
    }
    const quota = { limit: rateLimit(), remaining: Math.max(0, rateLimit() - window.used), ...window, resource };
    for (const [name, value] of Object.entries(quota)) c.res.headers.set(`x-ratelimit-${name}`, String(value));
  };
}
