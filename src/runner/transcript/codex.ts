import type { Entry } from "../../core/text/transcript.js";
import { textAt, valueAt } from "../tools/json.js";
import { call, type Fields, type Format, listAt, otherTool, pathIn, said, textIn, todosIn } from "./parts.js";
import { filePatch, hunksIn, joined, wholeFile } from "./patches.js";

const IN_SHELL = /^\S*\/(?:ba|z)?sh -l?c (?:'([^']*)'|"([^"\\]*)"|([^\s'"]+))$/;

/** Codex wraps each command in a shell. One that needed escapes for that is left as it is. */
const unwrapped = (command: string): string => IN_SHELL.exec(command)?.slice(1).find(Boolean) ?? command;

/** Only the board's supplement to the event has more than the path. */
function patchOf(change: unknown): string {
  const [diff, content] = [textAt(change, "unified_diff"), textAt(change, "content") ?? ""];
  const lines = diff ? hunksIn(diff) : wholeFile(textAt(change, "kind") === "delete" ? "-" : "+", content);
  return filePatch(textAt(change, "path") ?? "", lines);
}

function fieldsOf(item: unknown, type: string): Fields {
  switch (type) {
    case "command_execution": {
      const title = unwrapped(textAt(item, "command") ?? "");
      return { action: "command", title, output: textAt(item, "aggregated_output") };
    }
    case "file_change": {
      const changes = listAt(item, "changes");
      return { action: "edit", title: changes.map(pathIn).join(", "), patch: joined(changes.map(patchOf)) };
    }
    case "mcp_tool_call": {
      const output = textAt(item, "error", "message") ?? textIn(valueAt(item, "result", "content"));
      return { ...otherTool(`${textAt(item, "server")}.${textAt(item, "tool")}`, valueAt(item, "arguments")), output };
    }
    default:
      return otherTool(type, [textAt(item, "query") ?? textAt(item, "tool")]);
  }
}

function entriesOfItem(item: unknown, step: string): Entry[] {
  const [type, status] = [textAt(item, "type") ?? "", textAt(item, "status")];
  const isOver = step === "item.completed";
  if (type === "agent_message") return isOver ? said("message", textAt(item, "text")) : [];
  if (type === "reasoning") return isOver ? said("thought", textAt(item, "text")) : [];
  // An item of this type is only a warning.
  if (type === "error") return said("notice", textAt(item, "message"));
  // The end of a turn repeats the list.
  if (type === "todo_list")
    return isOver ? [] : call("call", { action: "todos", state: "done", todos: todosIn(listAt(item, "items")) });
  const hasFailed = status === "failed" || status === "declined";
  const state = hasFailed ? "failed" : isOver || status === "completed" ? "done" : "running";
  return call(step === "item.started" ? "call" : "update", { id: textAt(item, "id"), state, ...fieldsOf(item, type) });
}

export const codex: Format = (event) => {
  const type = textAt(event, "type") ?? "";
  if (/^item\.(started|updated|completed)$/.test(type)) return entriesOfItem(valueAt(event, "item"), type);
  if (type === "turn.failed") return said("error", textAt(event, "error", "message"));
  // Codex reports each retry as an error too, and `turn.failed` follows if they all fail.
  if (type === "error" && textAt(event, "message")) return said("notice", textAt(event, "message"));
  return /^(thread\.started|turn\.started|turn\.completed)$/.test(type) ? [] : null;
};
