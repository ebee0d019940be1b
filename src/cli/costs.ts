import type { Spending } from "../core/model/runs.js";
import { costInWords, duration } from "../core/text/plain.js";
import type { RunView } from "../core/views/cards.js";

export const COST_HEADINGS = ["TIME", "TOKENS IN", "TOKENS OUT", "COST"];

/** Null where nothing was reported, which is not the same as zero. */
export function costCells(cost: RunView | Spending): (string | null)[] {
  const { seconds, input_tokens, output_tokens, cost_usd } = cost;
  const runs = "runs" in cost ? cost : { estimated_runs: Number(cost.cost_estimated) };
  return [
    seconds === null ? null : duration(seconds),
    input_tokens?.toLocaleString("en-US") ?? null,
    output_tokens?.toLocaleString("en-US") ?? null,
    cost_usd === null ? null : costInWords(cost_usd, runs),
  ];
}
