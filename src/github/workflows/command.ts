/** A workflow's command as JSON: the action's request, and the `client_payload` of a dispatch. */

import { z } from "zod";
import { cardId, choice, fields, mustBe, nonBlank, optional, text, wholeNumber } from "../../api/fields.js";
import { check } from "../../api/requests.js";
import type { Target, WorkflowCommand } from "../../core/workflows/commands.js";

const COMMANDS = ["create", "route", "bounce", "accept", "block", "comment", "status"] as const;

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
const only = <const Name extends (typeof COMMANDS)[number]>(
  name: Name,
): { command: z.ZodType<Name>; key: z.ZodType<string | undefined>; step: z.ZodType<string | undefined> } => ({
  command: choice([name]),
  key: optional(nonBlank),
  step: optional(text),
});

export type Request = WorkflowCommand & { key?: string; step?: string };

const SCHEMAS: Record<(typeof COMMANDS)[number], z.ZodType<Request>> = {
  create: fields({
    ...only("create"),
    title: text,
    body: optional(text),
    author: optional(text),
    reviewer: optional(text),
    base: optional(nonBlank),
    skills: optional(z.array(text, mustBe("a list of names"))),
  }),
  route: fields({ ...only("route"), ...TARGET, commit, feedback: text }),
  bounce: fields({ ...only("bounce"), ...TARGET, commit, feedback: text }),
  accept: fields({ ...only("accept"), ...TARGET, commit }),
  block: fields({ ...only("block"), ...TARGET, commit, reason: text }),
  comment: fields({ ...only("comment"), ...TARGET, commit, body: text }),
  status: fields({ ...only("status"), ...TARGET }),
};

const NAMED = z.object({ command: choice(COMMANDS) }, "The body must be a JSON object");

export const parseRequest = (given: unknown): Request => check(SCHEMAS[check(NAMED, given).command], given);

/** The card that a payload names, even if the rest of it is wrong. */
export const targetIn = (given: unknown): Target => z.object(TARGET).safeParse(given).data ?? {};
