/** The board at a glance: how many cards each column has, and the first of them. */

import { type Context, loadCard, repoOf, settingsOf } from "../context.js";
import { isParked } from "../guard.js";
import { type Card, LANES } from "../model.js";
import { type Pauses, pausesOf } from "../pauses.js";
import { SELF_ENDING } from "../reasons.js";
import { type CardSummary, summarize } from "./cards.js";
import type { Column, OverviewFilter } from "./overview-store.js";

export const COLUMNS: readonly Column[] = [...LANES, "held"];
const FIRST_PAGE = 20;
export const LONGEST_PAGE = 500;

export interface Tile extends CardSummary {
  /** Whether a route would send it to its author now. */
  parked: boolean;
  max_review_rounds: number;
  issue_url: string | null;
  repo_url: string | null;
}

interface OverviewQuery {
  repo?: string;
  profile?: string;
  search?: string;
  /** How many cards to give of a column. */
  sizes?: Partial<Record<Column, number>>;
}

export interface Overview {
  /** `more` is the size to ask for next, or null if there is no longer page. */
  columns: Record<Column, { count: number; cards: Tile[]; more: number | null }>;
  paused: Pauses;
}

export type Relative = Pick<Card, "id" | "title" | "lane">;

export function tileOf(context: Context, card: Card): Tile {
  const repo = repoOf(context, card);
  return {
    ...summarize(context, card),
    parked: isParked(context, card),
    max_review_rounds: settingsOf(context, repo).max_review_rounds,
    issue_url: repo && card.issue !== null ? `${repo.url}/issues/${card.issue}` : null,
    repo_url: repo?.url ?? null,
  };
}

export function relativeOf(context: Context, id: number): Relative {
  const { title, lane } = loadCard(context, id);
  return { id, title, lane };
}

export function overviewOf(context: Context, { repo, profile, search = "", sizes = {} }: OverviewQuery): Overview {
  const { overview, repos } = context.store;
  const repoId = repo === undefined ? undefined : repos.byName(repo)?.id;
  const filter: OverviewFilter = { repoId, profile, words: search.match(/\S+/g) ?? [], selfEnding: SELF_ENDING };
  const counts = repo !== undefined && repoId === undefined ? [] : overview.counts(filter);
  const columns = COLUMNS.map((column) => {
    const count = counts.find(({ name }) => name === column)?.count ?? 0;
    const size = Math.min(sizes[column] ?? FIRST_PAGE, count);
    const cards = size === 0 ? [] : overview.first(column, filter, size).map((card) => tileOf(context, card));
    const more = size < Math.min(count, LONGEST_PAGE) ? Math.min(size + 2 * FIRST_PAGE, LONGEST_PAGE) : null;
    return [column, { count, cards, more }];
  });
  return { columns: Object.fromEntries(columns) as Overview["columns"], paused: pausesOf(context) };
}
