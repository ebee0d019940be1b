/** The reads whose time grows with the board. They need only the store, so the server does them on another thread. */

import { COLUMNS, type Column, type OverviewFilter } from "../ports/overview-store.js";
import type { Store } from "../ports/store.js";
import { plotsOf } from "./plots.js";
import { laneCounts, statsOf } from "./stats.js";

type ColumnIds = Record<Column, { count: number; ids: number[] }>;

/** How many cards fit in each column, and the first of them. */
function columnIds({ overview }: Store, filter: OverviewFilter, sizes: Record<Column, number>): ColumnIds {
  const counts = new Map(overview.counts(filter).map(({ name, count }) => [name, count]));
  const columns = COLUMNS.map((column) => {
    const count = counts.get(column) ?? 0;
    const size = Math.min(sizes[column], count);
    return [column, { count, ids: size === 0 ? [] : overview.firstIds(column, filter, size) }];
  });
  return Object.fromEntries(columns);
}

/** What goes in and comes out is plain data. */
export const TALLIES = {
  columns: columnIds,
  lanes: laneCounts,
  plots: plotsOf,
  stats: statsOf,
};

export type TallyName = keyof typeof TALLIES;
type Given<Name extends TallyName> = Parameters<(typeof TALLIES)[Name]> extends [Store, ...infer Rest] ? Rest : never;

export type Tally = <Name extends TallyName>(
  name: Name,
  ...given: Given<Name>
) => Promise<ReturnType<(typeof TALLIES)[Name]>>;
