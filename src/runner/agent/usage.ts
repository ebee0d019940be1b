import type { Usage } from "../../core/model.js";

export const NO_USAGE: Usage = { inputTokens: null, outputTokens: null, costUsd: null };

function combine(a: Usage, b: Usage, operation: (a: number | null, b: number | null) => number | null): Usage {
  return {
    inputTokens: operation(a.inputTokens, b.inputTokens),
    outputTokens: operation(a.outputTokens, b.outputTokens),
    costUsd: operation(a.costUsd, b.costUsd),
  };
}

export function addUsage(a: Usage, b: Usage): Usage {
  return combine(a, b, (x, y) => (x === null ? y : x + (y ?? 0)));
}

/** What a running total has gained. One that fell was started again, so all of it is new. */
export function usageSince(total: Usage, earlier: Usage): Usage {
  return combine(total, earlier, (now, then) => (now === null || then === null || now < then ? now : now - then));
}

/** Fit to be stored: tokens are whole numbers, and a run that reported nothing has no usage. */
export function reportable({ inputTokens, outputTokens, costUsd }: Usage): Usage | undefined {
  if (inputTokens === null && outputTokens === null && costUsd === null) return undefined;
  return {
    inputTokens: inputTokens && Math.round(inputTokens),
    outputTokens: outputTokens && Math.round(outputTokens),
    costUsd,
  };
}
