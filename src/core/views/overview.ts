/** The board at a glance: how many cards each column has, and the first of them. */

import type { Offer } from "../commands/command.js";
import { wouldWork } from "../commands/conditions.js";
import type { CommandName } from "../commands/table.js";
import { commandsBy, specOf } from "../commands/table.js";
import { type Context, loadCard, repoOf, settingsOf } from "../context.js";
import { isParked } from "../holds/guard.js";
import { hasOpenPull } from "../lanes.js";
import { type Card, LANES } from "../model.js";
import { type Pauses, pausesOf } from "../pauses.js";
import { mayMerge } from "../pulls/readiness.js";
import { profileFor } from "../roles.js";
import { type CardSummary, summarize } from "./cards.js";
import type { Column, OverviewFilter } from "./overview-store.js";

export const COLUMNS: readonly Column[] = [...LANES, "held"];
const FIRST_PAGE = 20;
export const LONGEST_PAGE = 500;

export interface Tile extends CardSummary {
  /** Whether a route would send it to its author now. */
  parked: boolean;
  /** The commands with a button that would work now, and those of them that would get the card moving. */
  offered: CommandName[];
  remedies: Offer[];
  /** Nothing that the board knows of stands against merging its pull request. */
  may_merge: boolean;
  max_review_rounds: number;
  issue_url: string | null;
  repo_url: string | null;
  /** What its live run is doing, on the board alone. Null until that is known. */
  doing?: string | null;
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

/** What a person can do with a card that has no hold, and waits for them all the same. */
function nextSteps(card: Card): CommandName[] {
  if (card.lane === "acceptance" && card.kind === "plan") return ["accept", "route"];
  if (card.lane === "acceptance") return hasOpenPull(card) ? ["route"] : ["route", "complete"];
  return card.lane === "review" && profileFor(card, "reviewer") === null ? ["accept", "bounce"] : [];
}

export function tileOf(context: Context, card: Card): Tile {
  const repo = repoOf(context, card);
  const summary = summarize(context, card);
  const offered = commandsBy("operator").filter((name) => specOf(name).button && wouldWork(context, card, { name }));
  return {
    ...summary,
    offered,
    may_merge: !summary.hold && mayMerge(context, card),
    remedies: summary.hold?.commands ?? nextSteps(card).flatMap((name) => (offered.includes(name) ? { name } : [])),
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
  const filter: OverviewFilter = { repoId, profile, words: search.match(/\S+/g) ?? [] };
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
