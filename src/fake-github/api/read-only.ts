import type { MiddlewareHandler } from "hono";
import { invalid, Refusal } from "../refusal.js";
import type { Env } from "./context.js";

const POSTING = /\/(issues|pulls)\/(\d+)\/(?:comments|reviews|comments\/\d+\/replies)$/;

/** An App can change nothing in an archived repository, and say nothing new in a locked conversation. */
export const readOnly: MiddlewareHandler<Env> = async (c, next) => {
  const { repo } = c.var;
  if (c.req.method !== "GET" && repo.archived) throw new Refusal(403, "Repository was archived so is read-only.");
  const [, kind, number] = (c.req.method === "POST" && POSTING.exec(c.req.path)) || [];
  if (kind && repo.issue(Number(number)).locked) {
    if (kind === "pulls") invalid("lock prevents review");
    throw new Refusal(403, "Unable to create comment because issue is locked.");
  }
  await next();
};
