import type { Progress } from "../../agent/progress.js";
import { type Charge, charge } from "../../agent/usage.js";
import { amountOf, textAt, valueAt } from "../../tools/json.js";

/** After a step that ends for one of these reasons, OpenCode asks the model again. */
const GOES_ON = ["tool-calls", "unknown"];

function chargeOf(step: unknown): Charge {
  const [tokens, cache] = [valueAt(step, "tokens"), valueAt(step, "tokens", "cache")];
  const input = { fresh: amountOf(tokens, "input"), cached: amountOf(cache, "read", "write") };
  return charge({
    inputTokens: amountOf(input, "fresh", "cached"),
    cacheReadTokens: amountOf(cache, "read"),
    cacheWriteTokens: amountOf(cache, "write"),
    outputTokens: amountOf(tokens, "output", "reasoning"),
    costUsd: amountOf(step, "cost"),
  });
}

export function reader(progress: Progress): (event: unknown) => void {
  // Some providers say "stop" of a step that called a tool.
  let hasCalledTool = false;
  return (event) => {
    progress.open(textAt(event, "sessionID"));
    const part = valueAt(event, "part");
    switch (textAt(event, "type")) {
      case "step_start":
        progress.isDone = false;
        break;
      case "text":
        progress.answered();
        progress.message = textAt(part, "text");
        break;
      case "tool_use":
        progress.answered();
        hasCalledTool = true;
        break;
      case "step_finish":
        progress.charges.push(chargeOf(part));
        progress.isDone = !hasCalledTool && !GOES_ON.includes(textAt(part, "reason") ?? "");
        hasCalledTool = false;
        break;
      case "error": {
        const data = valueAt(event, "error", "data");
        progress.failed(textAt(data, "message") ?? textAt(event, "error", "name"), amountOf(data, "statusCode"));
      }
    }
  };
}
