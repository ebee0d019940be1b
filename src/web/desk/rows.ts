/** The cards that need a person, in an order that holds still while they are worked through. */

import { type Column, NEEDS_A_PERSON } from "../../core/ports/overview-store.js";
import type { Known } from "../../core/views/desk.js";
import type { Overview, Tile } from "../../core/views/overview.js";
import { handled, undone } from "../actions/perform.js";
import { Cell } from "../lib/cell.js";

export interface Row {
  card: Tile & { known: Known };
  column: Column;
  /**
   * `gone`: the board no longer lists it, and it keeps its room for now. `handled`: the viewer has dealt with it, which a
   * reading may not show yet. One that is not drawn still marks the place from which to go on.
   */
  state: "waiting" | "gone" | "handled" | "cleared";
}

export const rows = new Cell<Row[]>([]);

/** The filter whose cards these are. */
let listedFor: string | null = null;

export const isWaiting = ({ state }: Row): boolean => state === "waiting";

/** Column by column, with the cards of one cause together. */
function rowsIn({ columns }: Overview): Row[] {
  const all = NEEDS_A_PERSON.flatMap((column) =>
    columns[column].cards.flatMap(({ known, ...card }): Row[] =>
      known ? [{ card: { ...card, known }, column, state: "waiting" }] : [],
    ),
  );
  return [...Map.groupBy(all, ({ card }) => card.known.cause ?? card.id).values()].flat();
}

/** Rows that are drawn keep their places, and all others go to the end. */
export function takeRows(board: Overview, filter: string): void {
  const listed = new Map(rowsIn(board).map((row) => [row.card.id, row]));
  const kept = (filter === listedFor ? rows.value : []).flatMap((row): Row[] => {
    const now = listed.get(row.card.id);
    if (!now) return [isWaiting(row) ? { ...row, state: "gone" } : row];
    // One reading may have been on its way while the card was handled. The next is believed.
    const isOutOfDate = row.state === "handled" && now.card.seq <= row.card.seq;
    const keepsPlace = isOutOfDate || row.state === "waiting" || row.state === "gone";
    if (keepsPlace) listed.delete(row.card.id);
    return keepsPlace ? [isOutOfDate ? { ...row, state: "cleared" } : now] : [];
  });
  listedFor = filter;
  rows.set([...kept, ...listed.values()]);
}

function setState(state: Row["state"], fits: (row: Row) => boolean): void {
  if (rows.value.some(fits)) rows.set(rows.value.map((row) => (fits(row) ? { ...row, state } : row)));
}

export const clearGone = (except?: number): void =>
  setState("cleared", ({ state, card }) => state === "gone" && card.id !== except);

/** The nearest that waits: onwards, and then from the top. */
export function rowBeside(id: number, way: 1 | -1): Row | undefined {
  const inOrder = way === 1 ? rows.value : rows.value.toReversed();
  const at = inOrder.findIndex(({ card }) => card.id === id);
  return [...inOrder.slice(at + 1), ...inOrder.slice(0, Math.max(at, 0))].find(isWaiting);
}

export const withCauseOf = ({ card: { known } }: Row, all: Row[]): Row[] =>
  all.filter(
    (row) => isWaiting(row) && row.card.may_write && known.cause !== null && row.card.known.cause === known.cause,
  );

// The row may be newer than what was acted on, if the answer was only that of an earlier try.
handled.listen(({ id, seq }) =>
  rows.set(
    rows.value.map((row) => (row.card.id === id ? { ...row, card: { ...row.card, seq }, state: "handled" } : row)),
  ),
);
undone.listen(({ id }) => setState("waiting", ({ card }) => card.id === id));
