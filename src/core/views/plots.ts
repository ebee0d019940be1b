/** The figures behind the web board's plots. */

import type { Lane } from "../model/card.js";
import { UNFINISHED_LANES } from "../model/lanes.js";
import type { Readable } from "../ports/overview-store.js";
import type { Store } from "../ports/store.js";
import { isoTime } from "../text/plain.js";
import { DAY_MS } from "../tools/clock.js";
import { LOOPS } from "./narrate.js";

const PULLS_SHOWN = 30;
const ROUND_BOUNDS = [0, 1, 2, 3, 4, 5];
const ANSWER_BOUNDS_SECONDS = [0, 60, 300, 900, 3600, 14_400, 86_400];

/** The percentiles are null where there is no value. */
interface Spread {
  count: number;
  median: number | null;
  p90: number | null;
}

/** A bin runs from its `from` up to the next one's. */
export interface Histogram extends Spread {
  bins: { from: number; count: number }[];
}

export interface Plots {
  days: number;
  lane_seconds: ({ lane: Lane } & Spread)[];
  rounds: Histogram;
  answer_seconds: Histogram;
  /** The spread is of those whose agents reported a cost, and `latest` has the last of them. */
  cost_usd: Spread & {
    merged: number;
    /** Those in the spread that had a run with no cost, too. */
    partly_priced: number;
    /** Those in the spread that had a run whose cost was worked out from its tokens. */
    estimated: number;
    latest: {
      card: number;
      title: string;
      number: number;
      merged_at: string;
      cost_usd: number;
      unpriced_runs: number;
      estimated_runs: number;
    }[];
  };
}

/** The median of an even number of values is halfway between the middle two. `p90` is a value that occurred. */
function spread(values: number[]): Spread {
  const sorted = Float64Array.from(values).sort();
  const at = (share: number): number | null => sorted[Math.ceil(share * sorted.length) - 1] ?? null;
  const [lower, upper] = [at(0.5), sorted[Math.floor(sorted.length / 2)] ?? 0];
  return { count: sorted.length, median: lower === null ? null : (lower + upper) / 2, p90: at(0.9) };
}

function histogram(values: number[], bounds: number[]): Histogram {
  const bins = bounds.map((from, index) => {
    const to = bounds[index + 1] ?? Infinity;
    return { from, count: values.filter((value) => value >= from && value < to).length };
  });
  return { ...spread(values), bins };
}

export function plotsOf({ overview }: Store, now: number, days = 30, readable: Readable = null): Plots {
  const since = now - days * DAY_MS;
  const stays = overview.stays(since, readable);
  const secondsIn = (lane: Lane): number[] => stays.filter((stay) => stay.lane === lane).map(({ span }) => span / 1000);
  const answers = overview.answerSpans(since, readable).map((span) => span / 1000);
  const merged = overview.merged(since, readable);
  const priced = merged.flatMap(({ costUsd, mergedAt, unpricedRuns, estimatedRuns, ...pull }) =>
    costUsd === null
      ? []
      : {
          ...pull,
          merged_at: isoTime(mergedAt),
          cost_usd: costUsd,
          unpriced_runs: unpricedRuns,
          estimated_runs: estimatedRuns,
        },
  );
  return {
    days,
    lane_seconds: UNFINISHED_LANES.map((lane) => ({ lane, ...spread(secondsIn(lane)) })),
    rounds: histogram(overview.returns(since, readable, Object.keys(LOOPS)), ROUND_BOUNDS),
    answer_seconds: histogram(answers, ANSWER_BOUNDS_SECONDS),
    cost_usd: {
      ...spread(priced.map((pull) => pull.cost_usd)),
      merged: merged.length,
      partly_priced: priced.filter((pull) => pull.unpriced_runs > 0).length,
      estimated: priced.filter((pull) => pull.estimated_runs > 0).length,
      latest: priced.slice(-PULLS_SHOWN),
    },
  };
}
