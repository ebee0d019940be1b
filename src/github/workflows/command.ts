/** A workflow's command as JSON: the action's request, and the `client_payload` of a dispatch. */

import { z } from "zod";
import { cardId, choice, fields, mustBe, nonBlank, optional, shapeOf, text, wholeNumber } from "../../api/fields.js";
import { check } from "../../api/requests.js";
import type { Target, WorkflowCommand } from "../../core/intake/workflows/commands.js";
import { commandsBy } from "../../core/rules/commands/table.js";

const number = z
  .union([z.number(), z.string()], mustBe("a number such as 12"))
  .transform((written) => String(written).trim().replace(/^#/, ""))
  .pipe(wholeNumber(1) as z.ZodType<number, string>);

const commit = optional(
  text
    .trim()
    .toLowerCase()
    .regex(/^(?:[\da-f]{40}|[\da-f]{64})$/, mustBe("a commit's whole SHA")),
);

const TARGET = { card: optional(cardId), pr: optional(number), issue: optional(number), branch: optional(nonBlank) };

/** `key` and `step` tell a repeat from a new call. */
export type Request = WorkflowCommand & { key?: string; step?: string };

const NEW_CARD = {
  title: text,
  body: optional(text),
  author: optional(text),
  reviewer: optional(text),
  base: optional(nonBlank),
  skills: optional(z.array(text, mustBe("a list of names"))),
  // An action's inputs are all text.
  plan: optional(z.union([z.boolean(), z.stringbool({ truthy: ["true"], falsy: ["false"] })], mustBe("true or false"))),
};

/** A workflow gives only the fields that a command cannot do without. */
const SHAPES: Record<string, z.ZodRawShape> = {
  create: NEW_CARD,
  review: { pr: number, commit },
  adopt: { pr: number, commit },
  ...Object.fromEntries(
    commandsBy("workflow").map((name) => [name, { ...TARGET, commit, ...shapeOf(name, "required") }]),
  ),
  status: TARGET,
};

const command = choice(Object.keys(SHAPES));
const NAMED = z.object({ command }, "The body must be a JSON object");

export function parseRequest(given: unknown): Request {
  const shape = SHAPES[check(NAMED, given).command];
  return check(fields({ command, key: optional(nonBlank), step: optional(text), ...shape }), given) as Request;
}

/** The card that a payload names, even if the rest of it is wrong. */
export const targetIn = (given: unknown): Target => z.object(TARGET).safeParse(given).data ?? {};
