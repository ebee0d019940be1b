import type { Usage } from "../../core/model/runs.js";
import { type Charge, type Figures, isBlank, totalOf } from "./usage.js";

/** Some models charge more for a long request. A sum is many requests, so it is priced in parts of this size. */
const SHORT_REQUEST_TOKENS = 100_000;

/** What the tokens cost at list price, or null if that is not known. The model may follow its provider's name and a slash. */
export async function priceOf(tokens: Figures, model: string | null): Promise<number | null> {
  if (model === null) return null;
  // A megabyte of prices, which a board whose programs report dollars need not load.
  const { calcPrice } = await import("@pydantic/genai-prices");
  const parts = Math.ceil((tokens.inputTokens ?? 0) / SHORT_REQUEST_TOKENS) || 1;
  const share = (count: number | null): number => (count ?? 0) / parts;
  const input_tokens = share(tokens.inputTokens);
  const cache_read_tokens = Math.min(share(tokens.cacheReadTokens), input_tokens);
  const cache_write_tokens = Math.min(share(tokens.cacheWriteTokens), input_tokens - cache_read_tokens);
  const usage = { input_tokens, cache_read_tokens, cache_write_tokens, output_tokens: share(tokens.outputTokens) };
  const price = calcPrice(usage, model.slice(model.lastIndexOf("/") + 1));
  return price && price.total_price * parts;
}

/**
 * A run's usage, fit to be stored. A program says 0 for a model whose price it lacks, so that is estimated too.
 * `assumedModel` is for tokens whose own model is not named, or has no known price.
 */
export async function usageOf(charges: Charge[], assumedModel: string | null): Promise<Usage | undefined> {
  const priced: Figures[] = [];
  let isCostEstimated = false;
  for (const each of charges) {
    const estimate = each.costUsd ? null : ((await priceOf(each, each.model)) ?? (await priceOf(each, assumedModel)));
    priced.push({ ...each, costUsd: estimate || each.costUsd });
    if (estimate) isCostEstimated = true;
  }
  const total = totalOf(priced);
  if (isBlank(total)) return undefined;
  const { inputTokens, outputTokens, costUsd } = total;
  return {
    inputTokens: inputTokens && Math.round(inputTokens),
    outputTokens: outputTokens && Math.round(outputTokens),
    costUsd,
    ...(isCostEstimated && { isCostEstimated }),
  };
}
