import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { COLUMNS, NEEDS_A_PERSON } from "../../core/ports/overview-store.js";
import type { Overview } from "../../core/views/overview.js";
import { handled, undone } from "../actions/perform.js";
import { filterIn, sizesIn } from "../board/filters.js";
import { queryString } from "../lib/api.js";
import { useCell } from "../lib/cell.js";
import { useReading } from "../lib/reading.js";
import { go } from "../lib/router.js";
import { count } from "../lib/words.js";
import { isWaiting, rowBeside, rows, takeRows } from "./rows.js";
import { addressOf, goOnFrom, sitAt } from "./sitting.js";

const READING_GAP_MS = 1000;
const NO_OTHERS = Object.fromEntries(COLUMNS.flatMap((name) => (NEEDS_A_PERSON.includes(name) ? [] : [[name, 0]])));

function useRowsOf(board: string): void {
  const url = new URL(board, location.href);
  const filter = filterIn(url);
  const path = `/board${queryString({ ...filter, ...sizesIn(url), ...NO_OTHERS })}`;
  const { answer } = useReading<Overview>(path, { gapMs: READING_GAP_MS });
  useLayoutEffect(() => answer && takeRows(answer, queryString(filter)), [answer]);
}

/** A card that was handled gives way to the next, and one whose handling is undone comes back. */
function useOnwards(id: number): void {
  useEffect(() => {
    sitAt(id);
    const stops = [
      handled.listen((card) => card.id === id && goOnFrom(id)),
      undone.listen((card) => {
        const row = rows.value.find((each) => each.card.id === card.id);
        if (row && card.id !== id) go(addressOf(row.card));
      }),
    ];
    return () => void stops.map((stop) => stop());
  }, [id]);
}

/** The way through the cards that need a person, from the page of one of them. `board` is the address that lists them. */
export function DeskBar({ id, board }: { id: number; board: string }): JSX.Element {
  useRowsOf(board);
  useOnwards(id);
  const waiting = useCell(rows).filter(isWaiting);
  const at = waiting.findIndex(({ card }) => card.id === id);
  const link = (name: string, way: 1 | -1, key: string): JSX.Element | undefined => {
    const row = rowBeside(id, way);
    return (
      row && (
        <a class="button" href={addressOf(row.card)} aria-keyshortcuts={key}>
          {name}
        </a>
      )
    );
  };
  return (
    <nav class="desk-bar buttons" aria-label="Cards that need a person">
      <span class="count">{at < 0 ? `${count(waiting.length)} left` : `${at + 1} of ${count(waiting.length)}`}</span>
      {link("Previous", -1, "k")}
      {link("Next", 1, "j")}
    </nav>
  );
}
