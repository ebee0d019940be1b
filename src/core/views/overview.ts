/** The board at a glance: how many cards each column has, and the first of them. */

import type { Card } from "../model/card.js";
import { profileFor } from "../model/roles.js";
import type { Context } from "../ports/context.js";
import { COLUMNS, type Column, NEEDS_A_PERSON, type OverviewFilter } from "../ports/overview-store.js";
import { hasOpenPull, loadCard, repoOf, settingsOf } from "../rules/cards/lookups.js";
import type { Offer } from "../rules/commands/command.js";
import { wouldWork } from "../rules/commands/conditions.js";
import { type CommandName, commandsBy, specOf } from "../rules/commands/table.js";
import { holdOf } from "../rules/holds/find.js";
import { isParked } from "../rules/holds/guard.js";
import { mayMerge } from "../rules/pulls/obstacles.js";
import { isOperator, mayGive, rightOn, type Viewer } from "../rules/repos/rights.js";
import { clip, oneLine } from "../text/plain.js";
import { type CardSummary, summarize } from "./cards.js";
import { type Known, knownOf, type Position } from "./desk.js";
import { scopeOf } from "./scope.js";
import { searchTerms } from "./search.js";
import { summaryFor } from "./shown.js";
import type { Tally } from "./tallies.js";

const TILES_AT_ONCE = 10;
const MOST_WANTED = 3;
const LONGEST_WANTED = 140;
const FIRST_PAGE = 20;
/** A weekend's cards are to be worked through without asking for more. */
const FIRST_PAGE_FOR_PEOPLE = 50;
export const LONGEST_PAGE = 500;

export interface Tile extends CardSummary {
  /** Whether a route would send it to its author now. */
  parked: boolean;
  /** The commands with a button that would work now, and those of them that would get the card moving. */
  offered: CommandName[];
  remedies: Offer[];
  /** Nothing that the board knows of stands against merging its pull request. */
  may_merge: boolean;
  /** Whether its viewer may give commands, and read its logs and unpushed work. */
  may_write: boolean;
  /** At the round cap: the first of the changes that are still wanted, and how many there are. */
  wanted: { first: string[]; count: number };
  max_review_rounds: number;
  issue_url: string | null;
  repo_url: string | null;
  /** What its live run is doing, on the board alone. Null until that is known. */
  doing?: string | null;
  /** On the board alone, for a card that needs a person. */
  known?: Known;
}

interface OverviewQuery {
  repo?: string;
  profile?: string;
  search?: string;
  /** Only what the viewer asked for, and what waits for them. */
  mine?: boolean;
  /** How many cards to give of a column. */
  sizes?: Partial<Record<Column, number>>;
}

export interface Overview {
  /** `more` is the size to ask for next, or null if there is no longer page. */
  columns: Record<Column, { count: number; cards: Tile[]; more: number | null }>;
}

export type Relative = Pick<Card, "id" | "title" | "lane">;

/** What a person can do with a card that has no hold, and waits for them all the same. */
function nextSteps(context: Context, card: Card): CommandName[] {
  if (card.lane === "acceptance" && card.kind === "plan") return ["accept", "route"];
  if (card.lane === "acceptance") return hasOpenPull(context, card) ? ["route"] : ["route", "complete"];
  return card.lane === "review" && profileFor(card, "reviewer") === null ? ["accept", "bounce"] : [];
}

function changesWanted({ store }: Context, card: Card): Tile["wanted"] {
  const items = card.stop?.reason === "review_round_cap" ? store.feedback.inState(card.id, "pending") : [];
  const first = items
    .slice(0, MOST_WANTED)
    .map(({ place, body }) => clip(oneLine(`${place ? `${place.path}: ` : ""}${body.split("\n")[0]}`), LONGEST_WANTED));
  return { first, count: items.length };
}

function positionOf(context: Context, card: Card): Position {
  const hold = holdOf(context, card);
  return { hold, isMergeable: !hold && mayMerge(context, card) };
}

export function tileOf(context: Context, viewer: Viewer, card: Card, position = positionOf(context, card)): Tile {
  const repo = repoOf(context, card);
  const summary = summaryFor(context, viewer, summarize(context, card, position.hold));
  const may_write = rightOn(viewer, card) === "write";
  const offered = commandsBy("operator").filter(
    (name) => specOf(name).button && mayGive(viewer, card, name) && wouldWork(context, card, { name }, viewer.actor),
  );
  const remedies =
    summary.hold?.commands ?? nextSteps(context, card).flatMap((name) => (offered.includes(name) ? { name } : []));
  return {
    ...summary,
    offered,
    may_write,
    may_merge: may_write && position.isMergeable,
    remedies: remedies.filter(({ name }) => mayGive(viewer, card, name)),
    wanted: changesWanted(context, card),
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

/** `pause` is awaited between tiles, so that a long page keeps nothing else waiting. */
export async function overviewOf(
  context: Context,
  viewer: Viewer,
  { repo, profile, search = "", mine, sizes = {} }: OverviewQuery,
  { tally, pause }: { tally: Tally; pause(): Promise<void> },
): Promise<Overview> {
  const filter: OverviewFilter = {
    ...scopeOf(context, viewer, repo),
    profile,
    mine: mine && !isOperator(viewer) ? viewer.actor.name : undefined,
    terms: searchTerms(context, viewer, search),
  };
  const firstPage = (column: Column): number => (NEEDS_A_PERSON.includes(column) ? FIRST_PAGE_FOR_PEOPLE : FIRST_PAGE);
  const wanted = Object.fromEntries(COLUMNS.map((column) => [column, sizes[column] ?? firstPage(column)]));
  const found = await tally("columns", filter, wanted as Record<Column, number>);
  const columns: Partial<Overview["columns"]> = {};
  for (const column of COLUMNS) {
    const { count, ids } = found[column];
    const cards: Tile[] = [];
    for (const id of ids) {
      const card = loadCard(context, id);
      const position = positionOf(context, card);
      const tile = tileOf(context, viewer, card, position);
      cards.push(
        NEEDS_A_PERSON.includes(column) ? { ...tile, known: knownOf(context, card, position, tile.hold) } : tile,
      );
      if (cards.length % TILES_AT_ONCE === 0) await pause();
    }
    const more =
      ids.length < Math.min(count, LONGEST_PAGE) ? Math.min(ids.length + 2 * FIRST_PAGE, LONGEST_PAGE) : null;
    columns[column] = { count, cards, more };
  }
  return { columns: columns as Overview["columns"] };
}
