import { LANES, type Lane } from "../model/card.js";
import type { Spending } from "../model/runs.js";
import type { Readable } from "../ports/overview-store.js";
import type { Store } from "../ports/store.js";
import { costInWords, duration, plural } from "../text/plain.js";
import { DAY_MS } from "../tools/clock.js";

const COSTLIEST_CARDS = 10;

export interface Stats {
  days: number;
  /** Cards in each lane now. All else is of the runs started in the last `days` days. */
  lanes: Record<Lane, number>;
  total: Spending;
  profiles: ({ profile: string } & Spending)[];
  /** The costliest, by money and then by time. */
  cards: ({ card: number; title: string } & Spending)[];
}

export function laneCounts(store: Store, readable: Readable = null): Record<Lane, number> {
  const counts = new Map(store.cards.countByLane(readable).map(({ lane, count }) => [lane, count]));
  return Object.fromEntries(LANES.map((lane) => [lane, counts.get(lane) ?? 0])) as Record<Lane, number>;
}

export function statsOf(store: Store, now: number, days = 30, readable: Readable = null): Stats {
  const { runs, cards } = store;
  const since = now - days * DAY_MS;
  return {
    days,
    lanes: laneCounts(store, readable),
    total: runs.spending({ since, readable }),
    profiles: runs.spendingByProfile(since, readable),
    cards: runs
      .spendingByCard(since, readable, COSTLIEST_CARDS)
      .map((row) => ({ ...row, title: cards.get(row.card)?.title ?? "" })),
  };
}

/** Leaves out what no agent reported. */
export function describeSpending(spending: Spending): string {
  const { runs, seconds, input_tokens, output_tokens, cost_usd } = spending;
  const tokens = input_tokens === null && output_tokens === null ? null : (input_tokens ?? 0) + (output_tokens ?? 0);
  const parts = [
    plural(runs, "run"),
    duration(seconds),
    tokens !== null && `${tokens.toLocaleString("en-US")} tokens`,
    cost_usd !== null && costInWords(cost_usd, spending),
  ];
  return parts.filter(Boolean).join(", ");
}
