/** What an ACP agent reports, read as leniently as a preset's output, since agents are ahead of the schema or behind it. */

import type { Progress } from "../agent/progress.js";
import { type Charge, charge } from "../agent/usage.js";
import { amountOf, entriesOf, textAt, valueAt } from "../tools/json.js";

export const updateIn = (message: unknown): unknown =>
  textAt(message, "method") === "session/update" ? valueAt(message, "params", "update") : undefined;

/** A turn has one charge, whose parts come in several messages. */
export function noteCharge(progress: Progress, part: Partial<Charge>): void {
  progress.charges = [charge({ ...progress.charges[0], ...part })];
}

/** The model that is named in the answer that opens a session. */
export function modelIn(session: unknown): string | null {
  const option = entriesOf(valueAt(session, "configOptions")).find(([, each]) => textAt(each, "category") === "model");
  return textAt(option?.[1], "currentValue") ?? textAt(session, "models", "currentModelId");
}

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
        noteCharge(progress, { costUsd: amountOf(valueAt(update, "cost"), "amount") });
  }
}

/**
 * The tokens in the answer to a prompt. Agents differ on whether `inputTokens` has the cached ones, which the total
 * settles.
 */
export function tokensIn(answer: unknown): Partial<Charge> {
  const usage = valueAt(answer, "usage");
  const [input, total] = [amountOf(usage, "inputTokens"), amountOf(usage, "totalTokens")];
  const withCached = amountOf(usage, "inputTokens", "cachedReadTokens", "cachedWriteTokens");
  const output = amountOf(usage, "outputTokens");
  const inputTokens = total !== null && (withCached ?? 0) + (output ?? 0) > total ? input : withCached;
  // Thinking is paid for as output.
  return {
    inputTokens,
    cacheReadTokens: amountOf(usage, "cachedReadTokens"),
    cacheWriteTokens: amountOf(usage, "cachedWriteTokens"),
    outputTokens: total === null ? output : Math.max(total - (inputTokens ?? 0), output ?? 0),
  };
}
