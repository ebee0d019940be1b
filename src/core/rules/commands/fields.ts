import { LANES } from "../../model/card.js";
import { ROLE_NAMES } from "../../model/roles.js";
import { capitalized, requireText, tidy } from "../../text/plain.js";
import { BoardError, invalid } from "../../tools/errors.js";
import type { Command } from "./command.js";
import { type CommandName, type FieldSpec, specOf } from "./table.js";

type Fields = Record<string, unknown>;

/** Reads each entry of a list. A refusal says which one is at fault, counting from 1. */
export function readEach<Entry, Read>(
  field: string,
  noun: string,
  entries: readonly Entry[],
  read: (entry: Entry) => Read,
): Read[] {
  return entries.map((entry, at) => {
    try {
      return read(entry);
    } catch (error) {
      throw error instanceof BoardError ? invalid(`${capitalized(noun)} ${at + 1}: ${error.message}`, field) : error;
    }
  });
}

function readList(
  name: string,
  { noun = name, longest = Infinity, each = {} }: FieldSpec,
  entries: Fields[],
): Fields[] {
  if (entries.length > longest)
    throw invalid(`There are ${entries.length} ${name}, and the limit is ${longest} at once.`, name);
  return readEach(name, noun, entries, (entry) => readAll(each, entry));
}

function oneOf(noun: string, options: readonly string[], value: unknown): unknown {
  if (options.includes(value as string)) return value;
  throw invalid(`"${value}" is not a ${noun}. The ${noun}s are ${options.join(", ")}.`);
}

function readField(name: string, field: FieldSpec, value: unknown): unknown {
  const { type, noun = name, longest, mayBeBlank } = field;
  if (type === "list") return readList(name, field, value as Fields[]);
  if (type === "names") return (value as string[]).map((each) => tidy(each).toLowerCase()).filter(Boolean);
  if (mayBeBlank && tidy(String(value)) === "") return "";
  if (type === "number" && !Number.isSafeInteger(value)) throw invalid(`The ${noun} must be a whole number.`, noun);
  if (type === "text" || type === "word") return requireText(noun, String(value ?? ""), longest);
  if (type === "lane" || type === "role") return oneOf(type, type === "lane" ? LANES : ROLE_NAMES, value);
  if (type === "time" && Number.isNaN(Number(value))) throw invalid("The time is not a valid date.");
  return value;
}

const isEmpty = (value: unknown): boolean =>
  Array.isArray(value) ? value.length === 0 : String(value ?? "").trim() === "";

function isLeftOut(name: string, { optional, unless }: FieldSpec, given: Fields): boolean {
  if (unless === undefined)
    return optional === "positional" ? isEmpty(given[name]) : !!optional && given[name] === undefined;
  if (!isEmpty(given[unless])) return isEmpty(given[name]);
  if (given[name] === undefined) throw invalid(`${name} is missing: give text, or ${unless}, or both.`, name);
  return false;
}

function readAll(specs: Record<string, FieldSpec>, given: Fields): Fields {
  const read = { ...given };
  for (const [name, field] of Object.entries(specs))
    read[name] = isLeftOut(name, field, given) ? undefined : readField(name, field, given[name]);
  return read;
}

/** The command with its texts tidied. It throws if a field is blank, too long or none of its options. */
export const readFields = <Given extends Command<CommandName>>(command: Given): Given =>
  readAll(specOf(command.name).fields, command) as Given;
