/** The kinds of value that requests hold. Their limits and rules are the board's to check. */

import { z } from "zod";
import { LANES } from "../core/model/card.js";
import { ROLE_NAMES } from "../core/model/roles.js";
import type { CommandName, FieldSpec } from "../core/rules/commands/table.js";
import { specOf } from "../core/rules/commands/table.js";
import { clip } from "../core/text/plain.js";
import { CARD_ID_FORM, parseCardId } from "./card-id.js";

const MOST_KEYS_NAMED = 5;

export function mustBe(expected: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => (input === undefined ? `is missing: give ${expected}` : `must be ${expected}`) };
}

export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(", ") || "none";
  return z.strictObject(shape, {
    error: (issue) => {
      const isEntry = (issue.path?.length ?? 0) > 0;
      if (issue.code !== "unrecognized_keys") return `${isEntry ? "" : "The body "}must be a JSON object`;
      const named = issue.keys.slice(0, MOST_KEYS_NAMED).map((key) => JSON.stringify(clip(key, 60)));
      return isEntry
        ? `has no field ${named.join(", ")}; it takes ${known}`
        : `Unknown field ${named.join(", ")}; this call takes ${known}`;
    },
  });
}

/** An optional parameter of a query, or a header. One with no value is absent. */
export function parameter<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  const trimmed = (given: unknown): unknown => (typeof given === "string" ? given.trim() || undefined : given);
  return z.preprocess(trimmed, schema.optional()).optional();
}

/** Null means absent, as many languages write an unset field. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export function choice<const Option extends string>(options: readonly Option[]): z.ZodType<Option> {
  const folded = (given: unknown): unknown => (typeof given === "string" ? given.trim().toLowerCase() : given);
  return z.preprocess(folded, z.enum(options, mustBe(`one of ${options.join(", ")}`)));
}

export const text = z.string(mustBe("text"));

export const nonBlank = text.trim().min(1, "is blank");
export const integer = z.int(mustBe("a whole number"));
export const flag = z.boolean(mustBe("true or false"));
export const names = z.array(text, mustBe("a list of names"));

/** As a query writes it. */
export function wholeNumber(least: number): z.ZodType<number> {
  const wrong = mustBe(`a whole number, ${least} or more, of at most 15 digits`);
  return text
    .regex(/^\d{1,15}$/, wrong)
    .transform(Number)
    .pipe(z.number().min(least, wrong))
    .meta({ type: "integer", minimum: least });
}

export const lane = choice(LANES);

export const cardId = z
  .union([z.number(), z.string()], mustBe(CARD_ID_FORM))
  .transform((written) => parseCardId(String(written)))
  .pipe(z.number(mustBe(CARD_ID_FORM)))
  .describe(CARD_ID_FORM);

export const CARD_PATH = fields({ id: cardId });

const TIME_FORM = "an ISO time with an offset, such as 2030-01-31T09:00:00Z";
const localTime = z.iso.datetime({ local: true });

const wrongTime = {
  error: ({ input }: { input?: unknown }): string =>
    localTime.safeParse(input).success
      ? "has no offset, so it is ambiguous: end it with Z or an offset such as +02:00"
      : `must be ${TIME_FORM}`,
};

const time = z
  .string(mustBe(TIME_FORM))
  .trim()
  .toUpperCase()
  .pipe(z.union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })], wrongTime))
  .transform((written) => new Date(written))
  .meta({ format: "date-time" });

const FIELD_TYPES: Record<Exclude<FieldSpec["type"], "list">, z.ZodType> = {
  text,
  word: text,
  number: integer,
  time,
  lane,
  role: choice(ROLE_NAMES),
  card: cardId,
  names,
  flag,
};

function schemaOf({ type, each = {} }: FieldSpec): z.ZodType {
  return type === "list" ? z.array(fields(shapeFrom(Object.entries(each))), mustBe("a list")) : FIELD_TYPES[type];
}

function shapeFrom(specs: [string, FieldSpec][]): z.ZodRawShape {
  const given = new Set(specs.map(([field]) => field));
  return Object.fromEntries(
    specs.map(([field, spec]) => {
      const mayBeLeftOut = spec.optional || given.has(spec.unless ?? "");
      const schema = mayBeLeftOut ? optional(schemaOf(spec)) : schemaOf(spec);
      return [field, spec.hint ? schema.describe(spec.hint) : schema];
    }),
  );
}

/** A command's fields, as the table of commands has them. */
export const shapeOf = (name: CommandName, which: "all" | "required"): z.ZodRawShape =>
  shapeFrom(Object.entries(specOf(name).fields).filter(([, spec]) => which === "all" || !spec.optional));
