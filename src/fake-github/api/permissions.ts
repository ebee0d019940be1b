/** What each call asks of an installation's token. */

import type { Context, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import type { Env } from "./context.js";

const REFUSED = "Resource not accessible by integration";
const READ_EITHER = "issues=read; pull_requests=read";
const WRITE_EITHER = "issues=write; pull_requests=write";

/** A repository's routes, in the form of `x-accepted-github-permissions`: a semicolon is "or", and a comma "and". */
export const ROUTE_PERMISSIONS: Record<string, string> = {
  "GET /": "metadata=read",
  "GET /collaborators/:login/permission": "metadata=read",
  "GET /rules/branches/:branch": "metadata=read",
  "GET /rulesets/:id": "metadata=read",

  "GET /activity": "contents=read",
  "GET /branches/:branch": "contents=read",
  "GET /contents/:path": "contents=read",
  "GET /git/matching-refs/:prefix": "contents=read",
  "GET /git/ref/:ref": "contents=read",
  "POST /git/commits": "contents=write",
  "PATCH /git/refs/:ref": "contents=write",
  "DELETE /git/refs/:ref": "contents=write",
  "POST /dispatches": "contents=write",

  "GET /issues": "issues=read",
  "POST /issues": "issues=write",
  "GET /issues/:number": "issues=read",
  "PATCH /issues/:number": WRITE_EITHER,
  "GET /issues/:number/events": READ_EITHER,
  "GET /issues/:number/timeline": READ_EITHER,
  "GET /issues/:number/comments": READ_EITHER,
  "POST /issues/:number/comments": WRITE_EITHER,
  "POST /issues/:number/labels": WRITE_EITHER,
  "POST /issues/:number/sub_issues": "issues=write",
  "GET /issues/comments": READ_EITHER,
  "GET /issues/comments/:id": READ_EITHER,
  "PATCH /issues/comments/:id": WRITE_EITHER,
  "DELETE /issues/comments/:id": WRITE_EITHER,
  "GET /issues/comments/:id/reactions": "issues=read",
  "POST /issues/comments/:id/reactions": "issues=write",

  "GET /pulls": "pull_requests=read",
  "POST /pulls": "pull_requests=write",
  "GET /pulls/:number": "pull_requests=read; contents=read",
  "PATCH /pulls/:number": "pull_requests=write",
  "GET /pulls/:number/files": "pull_requests=read",
  "POST /pulls/:number/requested_reviewers": "pull_requests=write",
  "GET /pulls/:number/reviews": "pull_requests=read",
  "POST /pulls/:number/reviews": "pull_requests=write",
  "GET /pulls/:number/reviews/:id": "pull_requests=read",
  "GET /pulls/:number/reviews/:id/comments": "pull_requests=read",
  "GET /pulls/:number/comments": "pull_requests=read",
  "POST /pulls/:number/comments/:id/replies": "pull_requests=write",
  "GET /pulls/comments": "pull_requests=read",
  "GET /pulls/comments/:id": "pull_requests=read",
  "PATCH /pulls/comments/:id": "pull_requests=write",
  "DELETE /pulls/comments/:id": "pull_requests=write",
  "GET /pulls/comments/:id/reactions": "pull_requests=read",
  "POST /pulls/comments/:id/reactions": "pull_requests=write",

  "POST /check-runs": "checks=write",
  "GET /check-runs/:id": "checks=read",
  "PATCH /check-runs/:id": "checks=write",
  "GET /check-runs/:id/annotations": "checks=read",
  "GET /commits/:ref/check-runs": "checks=read",
  "GET /commits/:ref/status": "statuses=read",
  "GET /actions/runs": "actions=read",
  "GET /actions/jobs/:id/logs": "actions=read",
};

/** By the field that marks an operation. GitHub documents none for GraphQL, so these err on the strict side. */
const FIELD_PERMISSIONS: Record<string, string> = {
  resolveReviewThread: "pull_requests=write,contents=write",
  unresolveReviewThread: "pull_requests=write,contents=write",
  markPullRequestReadyForReview: "pull_requests=write,contents=write",
  disablePullRequestAutoMerge: "pull_requests=write,contents=write",
  reviewThreads: "pull_requests=read",
  isInMergeQueue: "pull_requests=read,merge_queues=read",
  editor: READ_EITHER,
  lastEditedAt: "issues=read",
};

export function allows(held: Record<string, string>, accepted: string): boolean {
  const holds = ([name = "", level]: string[]): boolean => held[name] === "write" || held[name] === level;
  return accepted.split("; ").some((way) => way.split(",").every((each) => holds(each.split("="))));
}

/** A route's name in the table. */
export const routeName = ({ method, path }: { method: string; path: string }): string =>
  `${method} ${path.replace(/^\/repos\/:owner\/:name|^\/repositories\/:repositoryId|\{.*?\}/g, "") || "/"}`;

function acceptedFor(c: Context): string | null {
  // The web page of an issue, /:owner/:name/issues/:number, also matches /repositories/ID/issues/N.
  const route = matchedRoutes(c).find(({ method, path }) => method !== "ALL" && !path.startsWith("/:owner"));
  if (!route) return null;
  const accepted = ROUTE_PERMISSIONS[routeName(route)];
  if (!accepted) throw new Error(`${routeName(route)} has no entry in permissions.ts`);
  return accepted;
}

export const routePermissions: MiddlewareHandler<Env> = async (c, next) => {
  const accepted = acceptedFor(c);
  if (accepted === null || allows(c.var.grant.permissions, accepted)) return next();
  return c.json({ message: REFUSED, status: "403" }, 403, { "x-accepted-github-permissions": accepted });
};

/** GraphQL refuses with a 200. */
export const fieldPermissions: MiddlewareHandler<Env> = async (c, next) => {
  const words = new Set((await c.req.text()).match(/\w+/g));
  const needs = Object.entries(FIELD_PERMISSIONS).filter(([field]) => words.has(field));
  if (needs.every(([, accepted]) => allows(c.var.grant.permissions, accepted))) return next();
  return c.json({ data: null, errors: [{ type: "FORBIDDEN", message: REFUSED }] });
};
