import type { MiddlewareHandler } from "hono";
import { Refusal } from "../refusal.js";
import type { Env, Services } from "./context.js";

const UNDER_ISSUE = /^\/(?:repos\/[^/]+\/[^/]+|repositories\/\d+)\/issues\/(\d+)(\/.*)?$/;

/** Answers for an issue that was deleted or transferred. Its new place is told only to a caller who may read there. */
export function departedIssues({ site, access }: Services): MiddlewareHandler<Env> {
  return async (c, next) => {
    const [, number, rest = ""] = UNDER_ISSUE.exec(c.req.path) ?? [];
    const to = c.var.repo.departed.get(Number(number));
    if (to === undefined) return next();
    if (to === null) throw new Refusal(410, "This issue was deleted");
    if (!to.repo.isPublic && !access.reaches(c.var.grant, to.repo)) throw new Refusal(404, "Not Found");
    const url = `${site.apiUrl}/repositories/${to.repo.id}/issues/${to.number}${rest}${new URL(c.req.url).search}`;
    return c.json({ message: "Moved Permanently", url }, c.req.method === "GET" ? 301 : 307, { location: url });
  };
}
