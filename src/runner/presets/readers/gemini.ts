import type { Progress } from "../../agent/progress.js";
import { type Charge, charge } from "../../agent/usage.js";
import { amountOf, entriesOf, textAt, valueAt } from "../../tools/json.js";
import { entriesWith, GEMINI_RECORDS } from "./records.js";

/** Thinking is paid for as output, and is counted only in the total. */
function chargeOf(model: string | null, tokens: unknown, suffix: "_tokens" | ""): Charge {
  const [inputTokens, output] = [amountOf(tokens, `input${suffix}`), amountOf(tokens, `output${suffix}`)];
  const rest = (amountOf(tokens, `total${suffix}`) ?? 0) - (inputTokens ?? 0);
  const outputTokens = output === null ? null : Math.max(output, rest);
  return charge({ model, inputTokens, cacheReadTokens: amountOf(tokens, "cached"), outputTokens });
}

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
      const byModel = entriesOf(valueAt(stats, "models")).map(([model, tokens]) => chargeOf(model, tokens, "_tokens"));
      progress.charges = byModel.length > 0 ? byModel : [chargeOf(null, stats, "_tokens")];
      const reason = textAt(event, "error", "message");
      if (textAt(event, "status") !== "error") progress.answered();
      else if (reason || !progress.hasFailed) progress.failed(reason);
      progress.isDone = true;
    }
  }
}

export const reader =
  (progress: Progress) =>
  (event: unknown): void =>
    read(progress, event);

/** Gemini CLI prints its tokens only as it ends by itself. Its record has each answer's, several times over. */
export async function readRecord(home: string, progress: Progress, since: string): Promise<void> {
  if (progress.charges.length > 0) return;
  const answers = new Map<string | null, Charge>();
  for (const entry of await entriesWith(home, GEMINI_RECORDS, progress.conversation, "tokens")) {
    const tokens = valueAt(entry, "tokens");
    if (tokens && (textAt(entry, "timestamp") ?? "") >= since)
      answers.set(textAt(entry, "id"), chargeOf(textAt(entry, "model"), tokens, ""));
  }
  progress.charges = [...answers.values()];
}
