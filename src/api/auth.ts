import { hash, timingSafeEqual } from "node:crypto";
import type { HonoRequest, MiddlewareHandler } from "hono";
import { OPERATOR, type Viewer } from "../core/rules/repos/rights.js";
import { problem } from "./problems.js";

declare module "hono" {
  interface ContextVariableMap {
    /** Set for every call under /api/v1. */
    viewer: Viewer;
  }
}

/** Digests are of one length, so comparing them tells nothing of the token's. */
const digest = (token: string): Buffer => hash("sha256", token, "buffer");

export const bearerOf = (request: HonoRequest): string | undefined =>
  /^bearer +(\S+)$/i.exec(request.header("authorization") ?? "")?.[1];

export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(token);
  return async (context, next) => {
    const given = bearerOf(context.req);
    if (given === undefined) return problem(401, "This call needs the header `Authorization: Bearer TOKEN`.");
    if (!timingSafeEqual(digest(given), expected)) return problem(401, "The token is not this server's.");
    context.set("viewer", OPERATOR);
    return next();
  };
}
