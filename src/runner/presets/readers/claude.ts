import type { Usage } from "../../../core/model.js";
import type { Progress } from "../../agent/progress.js";
import { addUsage, NO_USAGE } from "../../agent/usage.js";
import { amountOf, entriesOf, textAt, valueAt } from "../../json.js";

function apiUsage(usage: unknown): Usage {
  return {
    inputTokens: amountOf(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"),
    outputTokens: amountOf(usage, "output_tokens"),
    costUsd: null,
  };
}

/** `total_cost_usd` covers a resumed conversation's earlier runs, so it is only for versions with nothing better. */
function resultUsage(result: unknown): Usage {
  const models = valueAt(result, "model_usage_since_last_result");
  if (!models) return { ...apiUsage(valueAt(result, "usage")), costUsd: amountOf(result, "total_cost_usd") };
  return entriesOf(models)
    .map(([, model]) => ({
      inputTokens: amountOf(model, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"),
      outputTokens: amountOf(model, "outputTokens"),
      costUsd: amountOf(model, "costUSD"),
    }))
    .reduce(addUsage, NO_USAGE);
}

export function reader(progress: Progress): (event: unknown) => void {
  let settled = NO_USAGE;
  let lastMessage: string | null = null;

  function readAnswer(message: unknown): void {
    progress.answered();
    // These figures stand until a result replaces them, which a killed run never prints. Each block repeats them.
    const id = textAt(message, "id");
    if (id !== lastMessage) progress.usage = addUsage(progress.usage, apiUsage(valueAt(message, "usage")));
    lastMessage = id;
  }

  function readResult(result: unknown): void {
    settled = addUsage(settled, resultUsage(result));
    progress.usage = settled;
    const subtype = textAt(result, "subtype");
    if (valueAt(result, "is_error") === true || subtype?.startsWith("error")) {
      const reason = textAt(result, "errors", "0") ?? textAt(result, "result") ?? subtype;
      progress.failed(reason, amountOf(result, "api_error_status"));
    } else {
      progress.answered();
      progress.message = textAt(result, "result");
    }
  }

  return (event) => {
    progress.open(textAt(event, "session_id"));
    const type = textAt(event, "type");
    if (type === "result") readResult(event);
    // The program words its own errors as messages from a model of this name.
    if (type === "assistant" && textAt(event, "message", "model") !== "<synthetic>") {
      readAnswer(valueAt(event, "message"));
    }
    if (type === "system" && textAt(event, "subtype") === "api_retry") {
      progress.failed(textAt(event, "error"), amountOf(event, "error_status"));
    }
  };
}
