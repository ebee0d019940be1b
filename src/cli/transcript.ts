/** A transcript as a terminal shows it. What it returns is not yet safe to print. */

import { plural } from "../core/text/plain.js";
import { addEntry, type CallEntry, continues, type Entry, isCall, type TextEntry } from "../core/text/transcript.js";

const RESULT_LINES = 5;
const KEPT_CALLS = 200;
const LEADS = { command: "$", edit: "Edit", read: "Read", other: "Use" };
const TEXT_LEADS = { message: "", output: "", thought: "Thinking: ", notice: "Note: ", error: "Error: " };
const BOXES = { pending: "[ ]", in_progress: "[>]", completed: "[x]", cancelled: "[-]" };

const linesOf = (text = ""): string[] => (text.trim() === "" ? [] : text.trimEnd().split("\n"));

function heading({ action = "other", title }: CallEntry): string {
  return action === "todos"
    ? "To do"
    : title
      ? `${LEADS[action]} ${title.replaceAll("\n", "\n  ")}`
      : "An earlier call";
}

function folded(output: string | undefined): string[] {
  const lines = linesOf(output);
  const hidden = lines.length - RESULT_LINES;
  return hidden > 1 ? [`… ${plural(hidden, "line")} more`, ...lines.slice(-RESULT_LINES)] : lines;
}

function result({ action, state, output, patch, todos }: CallEntry): string[] {
  if (state === "failed") return [...folded(output), "(failed)"];
  if (todos) return todos.map(({ text, state: box }) => `${BOXES[box]} ${text}`);
  if (action === "edit") return linesOf(patch);
  return action === "read" ? [] : folded(output);
}

/** Words each entry as it comes, so that following a run prints the same as reading it afterwards. */
export class TranscriptPrinter {
  readonly #calls: Entry[] = [];
  #last: Entry | undefined;
  #isInLine = false;

  print(entry: Entry): string {
    const text = isCall(entry) ? this.#call(entry) : this.#text(entry);
    if (text !== "") this.#isInLine = !text.endsWith("\n");
    return text;
  }

  /** A blank line parts entries. */
  #begin(entry: Entry): string {
    const gap = this.#last ? `${this.#isInLine ? "\n" : ""}\n` : "";
    this.#last = entry;
    return gap;
  }

  #text(entry: TextEntry): string {
    if (continues(this.#last, entry)) return entry.text;
    return this.#begin(entry) + TEXT_LEADS[entry.kind] + entry.text;
  }

  #call(entry: CallEntry): string {
    const isSame = (each?: Entry): boolean => entry.kind === "update" && !!each && isCall(each) && each.id === entry.id;
    const before = this.#calls.findLast(isSame) as CallEntry | undefined;
    const call = addEntry(this.#calls, entry) as CallEntry;
    this.#calls.splice(0, this.#calls.length - KEPT_CALLS);
    const hasEnded = (each?: CallEntry): boolean => each?.state === "done" || each?.state === "failed";
    // An edit's diff may come after its end.
    const hasResult = hasEnded(call) && (!hasEnded(before) || call.patch !== before?.patch);
    const isNamed = call.title !== undefined && before?.title === undefined && call.action !== "todos";
    const lines = hasResult ? result(call).map((line) => `    ${line}\n`) : [];
    const isNew = isNamed || (hasResult && !before);
    if (!isNew && lines.length === 0) return "";
    // Calls run side by side, so a result that does not follow its call names it again.
    return (isSame(this.#last) ? "" : `${this.#begin(call)}${heading(call)}\n`) + lines.join("");
  }
}
