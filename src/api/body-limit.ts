import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { LIMITS, MB, megabytes } from "../core/tools/limits.js";
import { problem } from "./problems.js";

export function bodyUpTo(maxSize: number = LIMITS.requestBytes): MiddlewareHandler {
  const limit = maxSize < MB ? `${maxSize} bytes` : megabytes(maxSize);
  return bodyLimit({ maxSize, onError: () => problem(413, `The body is past the limit of ${limit}.`) });
}
