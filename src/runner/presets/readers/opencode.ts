import type { Progress } from "../../agent/progress.js";
import { addUsage } from "../../agent/usage.js";
import { amountOf, textAt, valueAt } from "../../json.js";

function read(progress: Progress, event: unknown): void {
  progress.open(textAt(event, "sessionID"));
  switch (textAt(event, "type")) {
    case "text":
      progress.answered();
      progress.message = textAt(event, "part", "text");
      break;
    case "tool_use":
      progress.answered();
      break;
    case "step_finish": {
      const tokens = valueAt(event, "part", "tokens");
      const input = { fresh: amountOf(tokens, "input"), cached: amountOf(valueAt(tokens, "cache"), "read", "write") };
      progress.usage = addUsage(progress.usage, {
        inputTokens: amountOf(input, "fresh", "cached"),
        outputTokens: amountOf(tokens, "output", "reasoning"),
        costUsd: amountOf(valueAt(event, "part"), "cost"),
      });
      break;
    }
    case "error": {
      const data = valueAt(event, "error", "data");
      progress.failed(textAt(data, "message") ?? textAt(event, "error", "name"), amountOf(data, "statusCode"));
    }
  }
}

export const reader =
  (progress: Progress) =>
  (event: unknown): void =>
    read(progress, event);
