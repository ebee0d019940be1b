import type { Entry } from "../../core/text/transcript.js";
import { amountOf, textAt, valueAt } from "../tools/json.js";
import { call, type Fields, type Format, firstText, inCheckout, listAt, said } from "./parts.js";
import { filePatch, hunksIn, joined } from "./patches.js";
import { toolFields } from "./tools.js";

/** What OpenCode says of a finished call besides the output. It sends the same over ACP. */
export function fieldsInMetadata(metadata: unknown): Fields {
  const files = [valueAt(metadata, "filediff"), ...listAt(metadata, "files")].flatMap((file) => {
    const [path, diff] = [firstText(file, "file", "filePath"), firstText(file, "patch", "diff")];
    return path && diff ? { path, diff } : [];
  });
  const edit: Fields = {
    action: "edit",
    title: files.map(({ path }) => inCheckout(path)).join(", "),
    patch: joined(files.map(({ path, diff }) => filePatch(path, hunksIn(diff)))),
  };
  return { ...(files.length > 0 && edit), ...(amountOf(metadata, "exit") ? { state: "failed" } : {}) };
}

/** OpenCode prints a call once, when that has ended. */
function entriesOfCall(part: unknown): Entry[] {
  const state = valueAt(part, "state");
  return call("call", {
    ...toolFields(textAt(part, "tool") ?? "", valueAt(state, "input")),
    state: textAt(state, "status") === "error" ? "failed" : "done",
    output: firstText(state, "output", "error"),
    ...fieldsInMetadata(valueAt(state, "metadata")),
  });
}

export const opencode: Format = (event) => {
  const [type, part] = [textAt(event, "type"), valueAt(event, "part")];
  if (type === "error" && textAt(event, "error", "name"))
    return said("error", textAt(event, "error", "data", "message") ?? textAt(event, "error", "name"));
  if (!part) return null;
  if (type === "text" || type === "reasoning")
    return said(type === "text" ? "message" : "thought", textAt(part, "text"));
  if (type === "tool_use") return entriesOfCall(part);
  return type === "step_start" || type === "step_finish" ? [] : null;
};
