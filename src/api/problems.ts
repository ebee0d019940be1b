import { BoardError, isStorageFault, Outage } from "../core/tools/errors.js";

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  409: "Conflict",
  413: "Content Too Large",
  500: "Internal Server Error",
  503: "Service Unavailable",
} as const;

const STATUS_OF = { invalid: 400, forbidden: 403, not_found: 404, refused: 409 } as const;

/** An error as RFC 9457 words it. */
export function problem(status: keyof typeof TITLES, detail: string, extra: object = {}): Response {
  const headers = new Headers({ "content-type": "application/problem+json" });
  if (status === 401) headers.set("www-authenticate", "Bearer");
  return new Response(JSON.stringify({ title: TITLES[status], status, detail, ...extra }), { status, headers });
}

export function problemFor(error: unknown, logError: (error: unknown) => void): Response {
  if (error instanceof BoardError) return problem(STATUS_OF[error.code], error.message, { field: error.field });
  if (error instanceof Outage) return problem(503, error.message);
  logError(error);
  return isStorageFault(error)
    ? problem(503, "The board's storage is full, failing or locked. Try again once it is well.")
    : problem(500, "The server failed. Its log has the cause.");
}
