import type { Progress } from "../../agent/progress.js";
import { amountOf, textAt, valueAt } from "../../json.js";

function read(progress: Progress, event: unknown): void {
  switch (textAt(event, "type")) {
    case "thread.started":
      progress.open(textAt(event, "thread_id"));
      break;
    case "item.started":
    case "item.completed": {
      const kind = textAt(event, "item", "type");
      // An item of this type is only a warning.
      if (kind !== "error") progress.answered();
      if (kind === "agent_message") progress.message = textAt(event, "item", "text");
      break;
    }
    case "turn.completed": {
      progress.answered();
      const usage = valueAt(event, "usage");
      const [inputTokens, outputTokens] = [amountOf(usage, "input_tokens"), amountOf(usage, "output_tokens")];
      progress.usage = { inputTokens, outputTokens, costUsd: null };
      break;
    }
    case "error":
      progress.failed(textAt(event, "message"));
      break;
    case "turn.failed":
      progress.failed(textAt(event, "error", "message"));
  }
}

export const reader =
  (progress: Progress) =>
  (event: unknown): void =>
    read(progress, event);
