/** What an ACP agent reports, read as leniently as a preset's output, since agents are ahead of the schema or behind it. */

import type { Usage } from "../../core/model.js";
import type { Progress } from "../agent/progress.js";
import { amountOf, textAt, valueAt } from "../json.js";

export const updateIn = (message: unknown): unknown =>
  textAt(message, "method") === "session/update" ? valueAt(message, "params", "update") : undefined;

export function readUpdate(progress: Progress, update: unknown): void {
  switch (textAt(update, "sessionUpdate")) {
    case "agent_message_chunk":
      progress.answered();
      // A message comes in pieces, and ends at a tool call.
      progress.message = (progress.message ?? "") + (textAt(update, "content", "text") ?? "");
      break;
    case "tool_call":
      progress.answered();
      progress.message = null;
      break;
    case "usage_update":
      if (textAt(update, "cost", "currency") === "USD")
        progress.usage = { ...progress.usage, costUsd: amountOf(valueAt(update, "cost"), "amount") };
  }
}

/** From the answer to a prompt. Agents differ on whether `inputTokens` has the cached ones, which the total settles. */
export function tokensIn(answer: unknown): Omit<Usage, "costUsd"> {
  const usage = valueAt(answer, "usage");
  const [input, total] = [amountOf(usage, "inputTokens"), amountOf(usage, "totalTokens")];
  const withCached = amountOf(usage, "inputTokens", "cachedReadTokens", "cachedWriteTokens");
  const output = amountOf(usage, "outputTokens");
  const inputTokens = total !== null && (withCached ?? 0) + (output ?? 0) > total ? input : withCached;
  // Thinking is paid for as output.
  return { inputTokens, outputTokens: total === null ? output : Math.max(total - (inputTokens ?? 0), output ?? 0) };
}
