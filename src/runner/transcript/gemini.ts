import { textAt, valueAt } from "../tools/json.js";
import { call, type Format, piece, said } from "./parts.js";
import { toolFields } from "./tools.js";

export const gemini: Format = (event) => {
  const [id, status] = [textAt(event, "tool_id"), textAt(event, "status")];
  const reason = textAt(event, "error", "message");
  switch (textAt(event, "type")) {
    case "init":
      return textAt(event, "session_id") ? [] : null;
    case "message": {
      const role = textAt(event, "role");
      if (role !== "assistant") return role === "user" ? [] : null;
      return (valueAt(event, "delta") === true ? piece : said)("message", textAt(event, "content"));
    }
    case "tool_use": {
      const name = textAt(event, "tool_name");
      return name ? call("call", { id, state: "running", ...toolFields(name, valueAt(event, "parameters")) }) : null;
    }
    case "tool_result": {
      const state = status === "error" ? "failed" : "done";
      return status ? call("update", { id, state, output: textAt(event, "output") ?? reason }) : null;
    }
    case "error": {
      const severity = textAt(event, "severity");
      return severity ? said(severity === "warning" ? "notice" : "error", textAt(event, "message")) : null;
    }
    case "result":
      return valueAt(event, "stats") ? said("error", reason) : null;
    default:
      return null;
  }
};
