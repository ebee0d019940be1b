import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { problem } from "./problems.js";

/** Digests are of one length, so comparing them tells nothing of the token's. */
const digest = (token: string): Buffer => createHash("sha256").update(token).digest();

export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(token);
  return async (context, next) => {
    const given = /^bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    if (given === undefined) return problem(401, "This call needs the header `Authorization: Bearer TOKEN`.");
    return timingSafeEqual(digest(given), expected) ? next() : problem(401, "The token is not this server's.");
  };
}
