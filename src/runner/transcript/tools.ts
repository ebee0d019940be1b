import type { CallEntry } from "../../core/text/transcript.js";
import { textAt } from "../tools/json.js";
import { type Fields, listAt, otherTool, pathIn, todosIn } from "./parts.js";
import { patchIn } from "./patches.js";

/** The tools of Claude Code, Gemini CLI and OpenCode, whose inputs are much alike. */
const NAMES: [CallEntry["action"], string[]][] = [
  ["command", ["bash", "run_shell_command"]],
  ["edit", ["edit", "multiedit", "write", "replace", "write_file"]],
  ["read", ["read", "read_file"]],
  ["todos", ["todowrite", "write_todos"]],
];

const actionOf = (name: string): CallEntry["action"] =>
  NAMES.find(([, names]) => names.includes(name.toLowerCase()))?.[0];

export function toolFields(name: string, input: unknown): Fields {
  const action = actionOf(name);
  if (action === "command") return { action, title: textAt(input, "command") ?? name };
  if (action === "edit") return { action, title: pathIn(input) ?? name, patch: patchIn(input) };
  if (action === "read") return { action, title: pathIn(input) ?? name };
  if (action === "todos") return { action, todos: todosIn(listAt(input, "todos")) };
  return otherTool(name, input);
}
