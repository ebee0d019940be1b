import { z } from "zod";
import { DAY_MS } from "../core/tools/clock.js";
import { millisecondsIn } from "./duration.js";

/** Node's timers fire at once when asked to wait much longer. */
const LONGEST_DAYS = 24;

export function show(value: unknown): string {
  if (value === null || value === undefined) return "an empty value";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a mapping";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

export function isNot(expected: string): { error: (issue: { input?: unknown }) => string } {
  return {
    error: ({ input }) => (input === undefined ? `is missing: give ${expected}` : `${show(input)} is not ${expected}`),
  };
}

export function mapping<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `unknown key; the keys here are ${Object.keys(shape).join(", ")}`
        : isNot("a mapping of keys to values").error(issue),
  });
}

export const verbatim = z
  .string({
    error: ({ input }) =>
      input === undefined
        ? "is missing"
        : `${show(input)} is not text${typeof input === "object" ? "" : "; put it in quotes"}`,
  })
  .refine((value) => !/[\0\uFFFD]/.test(value), "has bytes that are not text; save the file as UTF-8");

export const text = verbatim.trim().min(1, { error: "is blank", abort: true });

/** A key whose items are all commented out is an empty list. */
export function list<Item extends string>(
  item: z.ZodType<Item, string>,
  most = Infinity,
): z.ZodType<Item[], readonly string[] | null> {
  return z
    .array(item, isNot("a list such as [one, two]"))
    .refine((items) => items.length <= most, `is past the limit of ${most} items`)
    .nullable()
    .transform((items) => items ?? []);
}

export function choice<const Option extends string>(...options: Option[]): z.ZodType<Option, string> {
  const wrong = isNot(options.join(" or "));
  return z.string(wrong).trim().toLowerCase().pipe(z.enum(options, wrong)).meta({ enum: options });
}

/** YAML 1.2 reads yes, no, on and off as text, and people still write them. */
export const flag = z.union([z.boolean(), z.stringbool(isNot("true or false"))], isNot("true or false"));

export function count(least: number): z.ZodType<number, number | string> {
  const wrong = isNot(`a whole number of ${least} or more`);
  return z
    .union([z.number().meta({ type: "integer", minimum: least }), z.string().regex(/^\s*\d+\s*$/, wrong)], wrong)
    .transform(Number)
    .pipe(z.int(wrong).min(least, wrong));
}

const writtenDuration = z.union([z.string(), z.number()], isNot("a duration such as 30m"));

export const positiveDuration = writtenDuration.transform(toMilliseconds).pipe(z.number().min(1, "must be above zero"));

export const durationOrAuto = writtenDuration.transform((value, context) =>
  String(value).trim().toLowerCase() === "auto" ? ("auto" as const) : toMilliseconds(value, context),
);

function toMilliseconds(value: string | number, context: z.RefinementCtx): number {
  const refuse = (why: string): never => {
    context.addIssue(`${show(value)} ${why}`);
    return z.NEVER;
  };
  const written = String(value).trim();
  if (written === "0") return 0;
  if (/^\d+(\.\d+)?$/.test(written)) return refuse(`needs a unit, such as ${written}s or ${written}m`);
  const total = millisecondsIn(written);
  if (total === null) return refuse("is not a duration such as 30m");
  return total > LONGEST_DAYS * DAY_MS ? refuse(`is past the limit of ${LONGEST_DAYS} days`) : total;
}
