import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Column, NEEDS_A_PERSON } from "../../core/ports/overview-store.js";
import type { Overview } from "../../core/views/overview.js";
import { handled, undone } from "../actions/perform.js";
import { More } from "../board/column.js";
import { focusCard, focusedCard } from "../board/keys.js";
import { useCell } from "../lib/cell.js";
import { dialog } from "../parts/dialog.js";
import { DeskRow } from "./row.js";
import { clearGone, isWaiting, rowBeside, rows, withCauseOf } from "./rows.js";

/** After a row is handled, the focus goes to the next: at once, or when the dialog has closed. */
function useNextFocus(): void {
  const from = useRef<number | null>(null);
  const hasDialog = useCell(dialog) !== null;
  useEffect(() => {
    const stops = [handled, undone].map((cell) => cell.listen(({ id }) => (from.current = id)));
    return () => void stops.map((stop) => stop());
  }, []);
  useLayoutEffect(() => {
    if (from.current === null || hasDialog) return;
    const own = rows.value.find(({ card }) => card.id === from.current);
    const next = own && (isWaiting(own) ? own : rowBeside(own.card.id, 1));
    from.current = null;
    if (next) focusCard(next.card.id);
  });
}

interface Props {
  board: Overview;
  name: string;
  show(sizes: Partial<Record<Column, number>>): void;
}

export function Desk({ board: { columns }, name, show }: Props): JSX.Element {
  const all = useCell(rows);
  const list = useRef<HTMLUListElement>(null);
  useNextFocus();
  // A finger gives no sign before it lands, so there a row keeps its room until the list is left.
  function closeGaps(): void {
    if (matchMedia("(hover: hover)").matches && !list.current?.matches(":hover")) clearGone(focusedCard());
  }
  useLayoutEffect(closeGaps);
  useEffect(() => () => clearGone(), []);

  const drawn = all.filter(({ state }) => state === "waiting" || state === "gone");
  const rest = NEEDS_A_PERSON.reduce((sum, column) => sum + columns[column].count - columns[column].cards.length, 0);
  const longer = NEEDS_A_PERSON.flatMap((column) => (columns[column].more ? [[column, columns[column].more]] : []));
  return (
    <section class="desk" aria-label={name}>
      {drawn.length + rest === 0 && <p class="empty">Nothing waits for a person.</p>}
      <ul ref={list} onPointerLeave={closeGaps} onFocusIn={closeGaps}>
        {drawn.map((row) => (
          <DeskRow key={row.card.id} row={row} alike={row.card.may_write ? withCauseOf(row, all) : []} />
        ))}
        <More rest={rest} show={longer.length > 0 ? () => show(Object.fromEntries(longer)) : undefined} />
      </ul>
    </section>
  );
}
