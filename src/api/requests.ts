import type { HonoRequest, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import type { z } from "zod";
import { capitalized, clip } from "../core/text/plain.js";
import { type BoardError, invalid, messageOf } from "../core/tools/errors.js";
import { checkValues, surrogatesAsNul } from "./values.js";

const MOST_ISSUES_NAMED = 5;

/** The decoder drops a BOM. */
const utf8 = new TextDecoder("utf-8", { fatal: true });

function quoted(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(clip(value, 60));
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** An entry of a list goes by the list's name and its place, from 1: "Parent 1", or "Comment 3: line". */
function nameOf([field = "", place, ...rest]: PropertyKey[]): string {
  if (typeof place !== "number") return String(place ?? field);
  const entry = `${capitalized(String(field).replace(/s$/, ""))} ${place + 1}`;
  return rest.length === 0 ? entry : `${entry}: ${nameOf(rest)}`;
}

function wordIssue({ path, message, code }: z.core.$ZodIssue, given: unknown): string {
  // Among many entries, the value shows which one is meant.
  const isQuoted = path.length > 1 && code !== "unrecognized_keys";
  const value = isQuoted ? path.reduce((within, key) => Object(within)[key], given) : undefined;
  const instead = value === undefined ? "" : `, not ${quoted(value)}`;
  return `${nameOf(path)} ${message}${instead}.`.trim();
}

export function badInput({ issues }: z.ZodError, given: unknown): BoardError {
  const named = issues.slice(0, MOST_ISSUES_NAMED);
  const text = named.map((issue) => wordIssue(issue, given)).join(" ");
  return invalid(text, named[0]?.path[0]?.toString());
}

/** For input that no route declares. */
export function check<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  checkValues(given);
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw badInput(result.error, given);
}

async function readJson(request: HonoRequest): Promise<{ text: string; value: unknown }> {
  try {
    const text = utf8.decode(await request.arrayBuffer()).trim() || "{}";
    return { text, value: JSON.parse(text) };
  } catch (error) {
    throw invalid(`The body is not JSON in UTF-8: ${messageOf(error)}.`);
  }
}

export const bodyOf = async (request: HonoRequest): Promise<unknown> => (await readJson(request)).value;

/** A parameter with no value is absent. */
export function queryOf(request: HonoRequest): Record<string, string | undefined> {
  const query = new Map<string, string | undefined>();
  for (const [name, value] of new URL(surrogatesAsNul(request.url)).searchParams) {
    if (query.has(name)) throw invalid(`${clip(name, 60)} is given more than once.`);
    query.set(name, value.trim() || undefined);
  }
  return Object.fromEntries(query);
}

/** Goes before every call's validators. Alone, they would refuse an empty body, or the type that `curl -d` sends. */
export const readInput: MiddlewareHandler = async (context, next) => {
  const { req } = context;
  checkValues(queryOf(req));
  if (matchedRoutes(context).some(({ method }) => method === "POST")) {
    const { text, value } = await readJson(req);
    checkValues(value);
    const headers = { ...req.header(), "content-type": "application/json" };
    req.raw = new Request(req.url, { method: "POST", headers, body: text });
    req.bodyCache = {};
  }
  await next();
};
