/** Builds entries, each of a bounded size, from what the programs' events have in common. */

import { clip } from "../../core/text/plain.js";
import { type CallEntry, type Entry, type TextEntry, TODO_STATES, type Todo } from "../../core/text/transcript.js";
import { LIMITS } from "../../core/tools/limits.js";
import { textAt, valueAt } from "../tools/json.js";

const LONGEST_TITLE = 4000;
const OUTPUT_END = 8000;
const MOST_TODOS = 100;
const LONGEST_TODO = 500;
const CHECKOUT = /^\/.*?\/cards\/\d+\/[a-z]+\//;

/** Null if the event is not in this program's form. Empty if it is, and has nothing to show. */
export type Format = (event: unknown) => Entry[] | null;

export const listAt = (value: unknown, ...path: string[]): unknown[] => {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
};

export const firstText = (value: unknown, ...keys: string[]): string | null =>
  keys.map((key) => textAt(value, key)).find((text) => text !== null) ?? null;

export const inCheckout = (path: string): string => clip(path, LONGEST_TITLE).replace(CHECKOUT, "");

export const pathIn = (input: unknown): string | null => {
  const path = firstText(input, "file_path", "filePath", "notebook_path", "path");
  return path && inCheckout(path);
};

export const said = (kind: TextEntry["kind"], text: string | null): Entry[] =>
  text ? [{ kind, text: clip(text, LIMITS.textCharacters) }] : [];

export const piece = (kind: TextEntry["kind"], text: string | null): Entry[] =>
  text ? [{ kind, text: clip(text, LIMITS.textCharacters), piece: true }] : [];

/** A text, or the texts in a list of content blocks. */
export function textIn(content: unknown): string | null {
  if (typeof content === "string") return content;
  const texts = listAt(content).flatMap((block) => textAt(block, "text") ?? []);
  return texts.length > 0 ? texts.join("\n") : null;
}

/** A command's verdict is at its end. */
function bothEnds(output: string): string {
  const leftOut = output.length - 2 * OUTPUT_END;
  if (leftOut <= 0) return output;
  const end = output.slice(-OUTPUT_END).replace(/^[\uDC00-\uDFFF]/, "");
  return `${clip(output, OUTPUT_END + 1)}\n[${leftOut} characters left out; the raw log has them]\n${end}`;
}

export type Fields = { [Key in Exclude<keyof CallEntry, "kind">]?: CallEntry[Key] | null };

/** A field with nothing in it is left out, so that an update does not clear it. */
export function call(kind: CallEntry["kind"], { title, output, ...rest }: Fields): Entry[] {
  const fields = { ...rest, title: title && clip(title, LONGEST_TITLE), output: output && bothEnds(output) };
  return [{ kind, ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) }];
}

export function todosIn(items: unknown[]): Todo[] {
  return items.slice(0, MOST_TODOS).map((item) => ({
    text: clip(firstText(item, "content", "description", "text") ?? "", LONGEST_TODO),
    state:
      TODO_STATES.find((state) => state === textAt(item, "status")) ??
      (valueAt(item, "completed") === true ? "completed" : "pending"),
  }));
}

/** A tool that has no form of its own here. */
export function otherTool(name: string, input: unknown): Fields {
  const words = Object.values(input ?? {}).filter((value) => typeof value === "string" && value !== "");
  return { action: "other", title: [name, ...words.map(inCheckout)].join(" ") };
}
