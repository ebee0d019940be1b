import type { Progress } from "../../agent/progress.js";
import { type Charge, charge } from "../../agent/usage.js";
import { amountOf, entriesOf, textAt, valueAt } from "../../tools/json.js";

const apiCharge = (usage: unknown, model: string | null): Charge =>
  charge({
    model,
    inputTokens: amountOf(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"),
    cacheReadTokens: amountOf(usage, "cache_read_input_tokens"),
    cacheWriteTokens: amountOf(usage, "cache_creation_input_tokens"),
    outputTokens: amountOf(usage, "output_tokens"),
  });

/** `total_cost_usd` covers a resumed conversation's earlier runs, so it is only for versions with nothing better. */
function resultCharges(result: unknown): Charge[] {
  const models = valueAt(result, "model_usage_since_last_result");
  if (!models) return [{ ...apiCharge(valueAt(result, "usage"), null), costUsd: amountOf(result, "total_cost_usd") }];
  return entriesOf(models).map(([model, usage]) => ({
    model,
    inputTokens: amountOf(usage, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"),
    cacheReadTokens: amountOf(usage, "cacheReadInputTokens"),
    cacheWriteTokens: amountOf(usage, "cacheCreationInputTokens"),
    outputTokens: amountOf(usage, "outputTokens"),
    costUsd: amountOf(usage, "costUSD"),
  }));
}

export function reader(progress: Progress): (event: unknown) => void {
  const settled: Charge[] = [];
  const counted = new Set<string | null>();

  function readAnswer(message: unknown): void {
    progress.answered();
    // These figures stand until a result replaces them, which a killed run never prints. Each block repeats them.
    const id = textAt(message, "id");
    if (!counted.has(id)) progress.charges.push(apiCharge(valueAt(message, "usage"), textAt(message, "model")));
    counted.add(id);
  }

  function readResult(result: unknown): void {
    settled.push(...resultCharges(result));
    progress.charges = [...settled];
    const subtype = textAt(result, "subtype");
    if (subtype === "error_max_budget_usd") {
      progress.spentBudget();
    } else if (valueAt(result, "is_error") === true || subtype?.startsWith("error")) {
      const reason = textAt(result, "errors", "0") ?? textAt(result, "result") ?? subtype;
      progress.failed(reason, amountOf(result, "api_error_status"));
    } else {
      progress.answered();
      progress.message = textAt(result, "result");
    }
    progress.isDone = true;
  }

  return (event) => {
    progress.open(textAt(event, "session_id"));
    const [type, subtype] = [textAt(event, "type"), textAt(event, "subtype")];
    if (type === "result") readResult(event);
    // A background task that ends begins another turn.
    if (type === "user" || (type === "system" && subtype === "init")) progress.isDone = false;
    // The program words its own errors as messages from a model of this name.
    if (type === "assistant" && textAt(event, "message", "model") !== "<synthetic>") {
      readAnswer(valueAt(event, "message"));
    }
    if (type === "system" && subtype === "api_retry") {
      progress.failed(textAt(event, "error"), amountOf(event, "error_status"));
      progress.isDone = false;
    }
  };
}
