import { costInWords, duration } from "../core/text.js";
import type { RunView } from "../core/views/cards.js";

type Cost = Pick<RunView, "seconds" | "input_tokens" | "output_tokens" | "cost_usd"> & { unpriced_runs?: number };

export const COST_HEADINGS = ["TIME", "TOKENS IN", "TOKENS OUT", "COST"];

/** Null where nothing was reported, which is not the same as zero. */
export const costCells = ({
  seconds,
  input_tokens,
  output_tokens,
  cost_usd,
  unpriced_runs = 0,
}: Cost): (string | null)[] => [
  seconds === null ? null : duration(seconds),
  input_tokens?.toLocaleString("en-US") ?? null,
  output_tokens?.toLocaleString("en-US") ?? null,
  cost_usd === null ? null : costInWords(cost_usd, unpriced_runs),
];
