import type { Progress } from "../../agent/progress.js";
import { type Charge, charge, totalOf } from "../../agent/usage.js";
import { amountOf, textAt, valueAt } from "../../tools/json.js";
import { CODEX_RECORDS, entriesWith } from "./records.js";

const USAGE_ENTRY = "token_usage_record";

const chargeOf = (usage: unknown): Charge =>
  charge({
    inputTokens: amountOf(usage, "input_tokens"),
    cacheReadTokens: amountOf(usage, "cached_input_tokens"),
    cacheWriteTokens: amountOf(usage, "cache_write_input_tokens"),
    outputTokens: amountOf(usage, "output_tokens"),
  });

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
    case "turn.started":
      progress.isDone = false;
      break;
    case "turn.completed":
      progress.answered();
      progress.charges = [chargeOf(valueAt(event, "usage"))];
      progress.isDone = true;
      break;
    case "error":
      progress.failed(textAt(event, "message"));
      break;
    case "turn.failed":
      progress.failed(textAt(event, "error", "message"));
      progress.isDone = true;
  }
}

export const reader =
  (progress: Progress) =>
  (event: unknown): void =>
    read(progress, event);

/** Codex prints no model, and the thread's tokens only for a turn that ends well, less a killed run's last answer. */
export async function readRecord(home: string, progress: Progress): Promise<void> {
  const answers = (await entriesWith(home, CODEX_RECORDS, progress.conversation, USAGE_ENTRY))
    .filter((entry) => textAt(entry, "type") === USAGE_ENTRY)
    .map((entry) => ({ ...chargeOf(valueAt(entry, "payload", "usage")), model: textAt(entry, "payload", "model") }));
  const [printed, recorded] = [totalOf(progress.charges), totalOf(answers)];
  const total = (recorded.inputTokens ?? -1) >= (printed.inputTokens ?? 0) ? recorded : printed;
  progress.charges = [{ ...total, model: answers.at(-1)?.model ?? null }];
}
