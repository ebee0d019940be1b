import type { HonoRequest } from "hono";
import type { z } from "zod";
import { BoardError, invalid, messageOf } from "../core/errors.js";
import { clip } from "../core/text.js";
import { CARD_ID_FORM, parseCardId } from "./card-id.js";

const MOST_ISSUES_NAMED = 5;

/** It drops a BOM. */
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function check<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MOST_ISSUES_NAMED);
  throw invalid(issues.map(({ path, message }) => `${path.join(".")} ${message}.`.trim()).join(" "));
}

export async function bodyOf(request: HonoRequest): Promise<unknown> {
  try {
    return JSON.parse(utf8.decode(await request.arrayBuffer()).trim() || "{}");
  } catch (error) {
    throw invalid(`The body is not JSON in UTF-8: ${messageOf(error)}.`);
  }
}

/** A parameter with no value is absent. */
export function queryOf(request: HonoRequest): Record<string, string | undefined> {
  const entries = Object.entries(request.queries()).map(([name, values]) => {
    if (values.length > 1) throw invalid(`${clip(name, 60)} is given more than once.`);
    return [name, values[0]?.trim() || undefined];
  });
  return Object.fromEntries(entries);
}

export function cardInPath(written: string): number {
  const id = parseCardId(written);
  if (id === null) throw new BoardError("not_found", `${JSON.stringify(clip(written, 60))} is not ${CARD_ID_FORM}.`);
  return id;
}
