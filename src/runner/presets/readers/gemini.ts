import type { Progress } from "../../agent/progress.js";
import { amountOf, textAt, valueAt } from "../../json.js";

function read(progress: Progress, event: unknown): void {
  switch (textAt(event, "type")) {
    case "init":
      progress.open(textAt(event, "session_id"));
      break;
    case "message":
      if (textAt(event, "role") !== "assistant") break;
      progress.answered();
      // A message comes in pieces, and ends at a tool call.
      progress.message = (progress.message ?? "") + (textAt(event, "content") ?? "");
      break;
    case "tool_use":
      progress.answered();
      progress.message = null;
      break;
    case "error":
      if (textAt(event, "severity") !== "warning") progress.failed(textAt(event, "message"));
      break;
    case "result": {
      const stats = valueAt(event, "stats");
      const [inputTokens, outputTokens] = [amountOf(stats, "input_tokens"), amountOf(stats, "output_tokens")];
      progress.usage = { inputTokens, outputTokens, costUsd: null };
      const reason = textAt(event, "error", "message");
      if (textAt(event, "status") !== "error") progress.answered();
      else if (reason || !progress.hasFailed) progress.failed(reason);
    }
  }
}

export const reader =
  (progress: Progress) =>
  (event: unknown): void =>
    read(progress, event);
