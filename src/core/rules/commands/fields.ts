import { LANES } from "../../model/card.js";
import { ROLE_NAMES } from "../../model/roles.js";
import { requireText, tidy } from "../../text/plain.js";
import { invalid } from "../../tools/errors.js";
import type { Command } from "./command.js";
import { type CommandName, type FieldSpec, specOf } from "./table.js";

function oneOf(noun: string, options: readonly string[], value: unknown): unknown {
  if (options.includes(value as string)) return value;
  throw invalid(`"${value}" is not a ${noun}. The ${noun}s are ${options.join(", ")}.`);
}

function readField(noun: string, { type, longest, mayBeBlank }: FieldSpec, value: unknown): unknown {
  if (mayBeBlank && tidy(String(value)) === "") return "";
  if (type === "number" && !Number.isSafeInteger(value)) throw invalid(`The ${noun} must be a whole number.`, noun);
  if (type === "text" || type === "word") return requireText(noun, String(value ?? ""), longest);
  if (type === "lane" || type === "role") return oneOf(type, type === "lane" ? LANES : ROLE_NAMES, value);
  if (type === "time" && Number.isNaN(Number(value))) throw invalid("The time is not a valid date.");
  return value;
}

/** The command with its texts tidied. It throws if a field is blank, too long or none of its options. */
export function readFields<Given extends Command<CommandName>>(command: Given): Given {
  const read: Record<string, unknown> = { ...command };
  for (const [name, field] of Object.entries(specOf(command.name).fields)) {
    const isLeftOut = read[name] === undefined || (field.optional === "positional" && !String(read[name]).trim());
    read[name] = field.optional && isLeftOut ? undefined : readField(field.noun ?? name, field, read[name]);
  }
  return read as Given;
}
