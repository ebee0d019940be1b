import type { Entry } from "../../core/text/transcript.js";
import { textAt, valueAt } from "../tools/json.js";
import { call, type Format, listAt, pathIn, said, textIn } from "./parts.js";
import { filePatch, hunkLines, joined } from "./patches.js";
import { toolFields } from "./tools.js";

function entriesOfBlock(block: unknown, event: unknown): Entry[] {
  switch (textAt(block, "type")) {
    case "text": {
      // The program words its own errors as messages from a model of this name.
      const kind = textAt(event, "message", "model") === "<synthetic>" ? "notice" : "message";
      return textAt(event, "type") === "assistant" ? said(kind, textAt(block, "text")) : [];
    }
    case "thinking":
      return said("thought", textAt(block, "thinking"));
    case "tool_use": {
      const fields = toolFields(textAt(block, "name") ?? "", valueAt(block, "input"));
      return call("call", { id: textAt(block, "id"), state: "running", ...fields });
    }
    case "tool_result": {
      const result = valueAt(event, "tool_use_result");
      return call("update", {
        id: textAt(block, "tool_use_id"),
        state: valueAt(block, "is_error") === true ? "failed" : "done",
        output: textIn(valueAt(block, "content")),
        // Unlike the call, the result has the lines around the edit and their numbers.
        patch: joined([filePatch(pathIn(result) ?? "", hunkLines(listAt(result, "structuredPatch")))]),
      });
    }
    default:
      return [];
  }
}

export const claude: Format = (event) => {
  const [type, subtype] = [textAt(event, "type"), textAt(event, "subtype")];
  if ((type === "assistant" || type === "user") && valueAt(event, "message", "content"))
    return listAt(event, "message", "content").flatMap((block) => entriesOfBlock(block, event));
  if (type === "system" && subtype === "api_retry")
    return said("notice", `The provider failed (${textAt(event, "error") ?? "no reason"}), and is asked again.`);
  if (type === "system" && subtype) {
    const failed = listAt(event, "mcp_servers").filter((server) => textAt(server, "status") === "failed");
    return failed.flatMap((server) => said("error", `The MCP server ${textAt(server, "name")} did not start.`));
  }
  if (type === "result" && subtype) {
    const hasFailed = valueAt(event, "is_error") === true || subtype.startsWith("error");
    return hasFailed ? said("error", textAt(event, "errors", "0") ?? textAt(event, "result") ?? subtype) : [];
  }
  return type && textAt(event, "session_id") && textAt(event, "uuid") ? [] : null;
};
