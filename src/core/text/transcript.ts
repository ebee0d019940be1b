/** What an agent did in a run, in one form for every kind of agent. */

import { clip, oneLine } from "./plain.js";

export const TEXT_KINDS = ["message", "thought", "output", "notice", "error"] as const;
export const ACTIONS = ["command", "edit", "read", "todos", "other"] as const;
export const CALL_STATES = ["running", "done", "failed"] as const;
export const TODO_STATES = ["pending", "in_progress", "completed", "cancelled"] as const;

export interface TextEntry {
  /** `output` is any other line of the log, and a `notice` is the board's or the program's own word. */
  kind: (typeof TEXT_KINDS)[number];
  text: string;
  /** It goes on from the entry before it, if that is a piece of the same kind. */
  piece?: true;
}

export interface Todo {
  text: string;
  state: (typeof TODO_STATES)[number];
}

export interface CallEntry {
  /** An update holds the fields that have changed of the latest call with its id. */
  kind: "call" | "update";
  id?: string;
  action?: (typeof ACTIONS)[number];
  /** The command, the file, or the tool with its input. */
  title?: string;
  state?: (typeof CALL_STATES)[number];
  output?: string;
  /** A unified diff. It has no hunk headers where the agent does not say which lines it changed. */
  patch?: string;
  todos?: Todo[];
}

export type Entry = TextEntry | CallEntry;

/** The entries of a bounded part of a log. */
export interface TranscriptPart {
  entries: Entry[];
  /** The offsets in the log at which it starts, and to read on from. */
  from: number;
  next: number;
  /** Whether there is more to read already. */
  more: boolean;
}

export const isCall = (entry: Entry): entry is CallEntry => entry.kind === "call" || entry.kind === "update";

export const continues = (last: Entry | undefined, entry: TextEntry): last is TextEntry =>
  last?.kind === entry.kind && entry.piece === true && last.piece === true;

/** Adds an entry to a transcript, and returns it as it then stands there. An entry that changes is replaced. */
export function addEntry(entries: Entry[], entry: Entry): Entry {
  const put = (index: number, whole: Entry): Entry => {
    entries[index] = whole;
    return whole;
  };
  if (!isCall(entry)) {
    const last = entries.at(-1);
    if (!continues(last, entry)) return put(entries.length, entry);
    return put(entries.length - 1, { ...last, text: last.text + entry.text });
  }
  const isUpdate = entry.kind === "update" && entry.id !== undefined;
  const index = isUpdate ? entries.findLastIndex((each) => isCall(each) && each.id === entry.id) : -1;
  return put(index < 0 ? entries.length : index, { ...entries[index], ...entry, kind: "call" });
}

const VERBS = { command: "Running", edit: "Editing", read: "Reading", other: "Using" };
const LONGEST_ACTIVITY = 120;

function wordsFor(entry: Entry): string | undefined {
  if (!isCall(entry)) {
    if (entry.kind === "thought") return "Thinking";
    const lines = entry.text.trim().split(/[\r\n]+/);
    return entry.kind === "notice" ? undefined : lines.at(entry.kind === "output" ? -1 : 0);
  }
  if (entry.action === "todos") return entry.todos?.find(({ state }) => state === "in_progress")?.text;
  return entry.title && `${VERBS[entry.action ?? "other"]} ${entry.title}`;
}

/** One line on what the agent is doing, going by the last entry that tells. */
export function activityIn(entries: Entry[]): string | null {
  const last = entries.findLast(wordsFor);
  return last ? clip(oneLine(wordsFor(last) ?? ""), LONGEST_ACTIVITY) : null;
}
