import type { Context } from "hono";
import type { z } from "zod";
import type { Access, Grant } from "../access.js";
import type { Directory } from "../directory.js";
import type { Json, Written } from "../model.js";
import { invalid, Refusal } from "../refusal.js";
import type { StandInRepository } from "../repository/index.js";
import type { Site } from "../site.js";
import type { UserTokens } from "../user-tokens.js";

export interface Services {
  site: Site;
  access: Access;
  directory: Directory;
  userTokens: UserTokens;
  /** Calls an hour for each installation. */
  rateLimit: () => number;
  install(repo: StandInRepository): void;
}

/** `bot` is the login that the call acts as. */
export type Env = { Variables: { grant: Grant; repo: StandInRepository; bot: string } };

export function bearer(c: Context): string {
  return c.req.header("authorization")?.replace(/^(bearer|token) /i, "") ?? "";
}

export function numberParam(c: Context, name: string): number {
  return Number(c.req.param(name));
}

export async function input<T>(c: Context, schema: z.ZodType<T>): Promise<T> {
  const text = await c.req.text();
  let json: unknown;
  try {
    json = JSON.parse(text || "{}");
  } catch {
    throw new Refusal(400, "Problems parsing JSON");
  }
  const { data, error } = schema.safeParse(json);
  return error ? invalid(error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; ")) : data;
}

/** The page that the query asks for. Sets the `link` header. */
export function page<T>(c: Context, items: T[]): T[] {
  const size = Math.min(100, Math.max(1, Number(c.req.query("per_page")) || 30));
  const current = Math.max(1, Number(c.req.query("page")) || 1);
  const last = Math.ceil(items.length / size);
  const targets = {
    ...(current > 1 && { prev: current - 1, first: 1 }),
    ...(current < last && { next: current + 1, last }),
  };
  const links = Object.entries(targets).map(([rel, number]) => {
    const url = new URL(c.req.url);
    url.searchParams.set("page", String(number));
    return `<${url}>; rel="${rel}"`;
  });
  if (links.length > 0) c.header("link", links.join(", "));
  return items.slice((current - 1) * size, current * size);
}

export function list<T>(c: Context<Env>, items: T[], show: (repo: StandInRepository, item: T) => Json): Response {
  return c.json(page(c, items).map((item) => show(c.var.repo, item)));
}

export function sorted<T extends Written>(c: Context, items: T[], byDefault: "asc" | "desc"): T[] {
  const key = c.req.query("sort") === "updated" ? "updatedAt" : "createdAt";
  const ascending = items.toSorted((a, b) => Date.parse(a[key]) - Date.parse(b[key]) || a.id - b.id);
  return (c.req.query("direction") ?? byDefault) === "asc" ? ascending : ascending.reverse();
}

export function inState<T extends { state: string }>(c: Context, items: T[]): T[] {
  const state = c.req.query("state") ?? "open";
  return items.filter((item) => state === "all" || item.state === state);
}
