import { channel } from "node:diagnostics_channel";
import type { MiddlewareHandler } from "hono";

const exchanges = channel("kanbounce:stand-in");

function isForApi({ hostname, pathname }: URL): boolean {
  return pathname.startsWith("/api/") || (hostname.startsWith("api.") && !pathname.startsWith("/_logs/"));
}

/** Shows the contract tests a copy of each call to the API, and of its answer. An injected fault never comes here. */
export const observed: MiddlewareHandler = async (c, next) => {
  if (!exchanges.hasSubscribers || !isForApi(new URL(c.req.url))) return next();
  const request = c.req.raw.clone();
  await next();
  exchanges.publish({ request, response: c.res.clone() });
};
