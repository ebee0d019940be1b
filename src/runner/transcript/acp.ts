import type { CallEntry, Entry } from "../../core/text/transcript.js";
import { updateIn } from "../acp/updates.js";
import { textAt, valueAt } from "../tools/json.js";
import { fieldsInMetadata } from "./opencode.js";
import { call, type Fields, type Format, listAt, pathIn, piece, said, textIn, todosIn } from "./parts.js";
import { filePatch, joined, patchIn, replacement, wholeFile } from "./patches.js";

const ACTIONS = new Map<unknown, CallEntry["action"]>([
  ["execute", "command"],
  ["edit", "edit"],
  ["read", "read"],
]);
const STATES = new Map<unknown, CallEntry["state"]>([
  ["completed", "done"],
  ["failed", "failed"],
]);

function patchOf(diff: unknown): string {
  const [before, after] = [textAt(diff, "oldText"), textAt(diff, "newText") ?? ""];
  return filePatch(textAt(diff, "path") ?? "", before === null ? wholeFile("+", after) : replacement(before, after));
}

/** An agent's own title for an edit may be only its tool's name, and so is that of a call whose input is yet to come. */
function titleOf(update: unknown, action: CallEntry["action"]): string | null {
  const input = valueAt(update, "rawInput");
  const isToCome = input && Object.keys(input).every((key) => key === "cwd");
  if (isToCome && textAt(update, "status") === "pending") return null;
  const path = action === "edit" || action === "read" ? pathIn(valueAt(update, "locations", "0")) : null;
  return path ?? (action === "command" ? textAt(input, "command") : null) ?? textAt(update, "title");
}

function fieldsOf(update: unknown, isNew: boolean): Fields {
  const [kind, input] = [valueAt(update, "kind"), valueAt(update, "rawInput")];
  const action = ACTIONS.get(kind) ?? (kind ? "other" : undefined);
  const state = STATES.get(valueAt(update, "status"));
  const content = listAt(update, "content");
  const diffs = content.filter((each) => textAt(each, "type") === "diff");
  const todos = listAt(input, "todos");
  return {
    id: textAt(update, "toolCallId"),
    action: todos.length > 0 ? "todos" : action,
    todos: todos.length > 0 ? todosIn(todos) : null,
    title: titleOf(update, action),
    state: state ?? (isNew ? "running" : null),
    // What a call holds before it starts describes it, and is no result.
    output:
      isNew && !state
        ? null
        : (textIn(content.map((each) => valueAt(each, "content"))) ?? textIn(valueAt(update, "rawOutput"))),
    patch: joined(diffs.map(patchOf)) ?? (action === "edit" ? patchIn(input) : null),
    ...(state && fieldsInMetadata(valueAt(update, "rawOutput", "metadata"))),
  };
}

function entriesOfUpdate(update: unknown): Entry[] {
  switch (textAt(update, "sessionUpdate")) {
    case "agent_message_chunk":
      return piece("message", textAt(update, "content", "text"));
    case "agent_thought_chunk":
      return piece("thought", textAt(update, "content", "text"));
    case "tool_call":
      return call("call", fieldsOf(update, true));
    case "tool_call_update":
      return call("update", fieldsOf(update, false));
    case "plan":
      return call("call", { action: "todos", state: "done", todos: todosIn(listAt(update, "entries")) });
    default:
      return [];
  }
}

export const acp: Format = (event) => {
  if (textAt(event, "jsonrpc") !== "2.0") return null;
  // An agent may first tell of a call when it asks to make it.
  if (textAt(event, "method") === "session/request_permission")
    return call("update", fieldsOf(valueAt(event, "params", "toolCall"), true));
  return [...said("error", textAt(event, "error", "message")), ...entriesOfUpdate(updateIn(event))];
};
