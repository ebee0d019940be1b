import type { MiddlewareHandler } from "hono";
import { bearerOf } from "../api/auth.js";
import { problem } from "../api/problems.js";
import { type JobClaims, TokenRefused, type TokenVerifier } from "./oidc.js";

export type JobEnv = { Variables: { job: JobClaims } };

/** Lets a request through with `job` set to the claims of its bearer token, which is then spent. */
export function requireJob(verify: TokenVerifier): MiddlewareHandler<JobEnv> {
  return async (context, next) => {
    const token = bearerOf(context.req);
    if (token === undefined)
      return problem(401, "This call needs a job's OIDC token as `Authorization: Bearer TOKEN`.");
    try {
      context.set("job", await verify(token));
    } catch (error) {
      if (error instanceof TokenRefused) return problem(401, error.message);
      throw error;
    }
    return next();
  };
}
