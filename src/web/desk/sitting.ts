/** A sitting begins when a row is opened, and goes from card to card until the board is shown again. */

import { awaitsAllow } from "../../core/views/narrate.js";
import type { Tile } from "../../core/views/overview.js";
import { diffAddress } from "../diff/links.js";
import { boardAddress, go } from "../lib/router.js";
import { isWaiting, rowBeside, rows } from "./rows.js";

const SITTING = "kanbounce-sitting";

interface Sitting {
  /** The board's address, with its filter. */
  board: string;
  /** The card that was opened last. */
  card: number;
}

export const sitting = (): Sitting | null => JSON.parse(sessionStorage.getItem(SITTING) ?? "null");

export function sitAt(card: number): void {
  const board = location.pathname === "/" ? boardAddress() : (sitting()?.board ?? "/");
  sessionStorage.setItem(SITTING, JSON.stringify({ board, card } satisfies Sitting));
}

/** Returns the card to go on from in the list. */
export function endSitting(): number | undefined {
  const id = sitting()?.card;
  sessionStorage.removeItem(SITTING);
  if (id === undefined || rows.value.some((row) => row.card.id === id && isWaiting(row))) return id;
  return rowBeside(id, 1)?.card.id;
}

export const showsUnpushed = (card: Tile): boolean => card.may_write && awaitsAllow(card);

export const hasChange = (card: Tile): boolean => showsUnpushed(card) || card.head !== null;

/** Where a card is read: at its change, if it has one. */
export const addressOf = (card: Tile): string =>
  hasChange(card) ? diffAddress(card, showsUnpushed(card) ? "?unpushed=true" : "") : `/cards/${card.id}`;

/** To the board, after the last. */
export function goOnFrom(id: number): void {
  const next = rowBeside(id, 1);
  go(next ? addressOf(next.card) : (sitting()?.board ?? "/"));
}
