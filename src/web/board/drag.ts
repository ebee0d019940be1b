/** Dragging a card onto a lane means the command that would put it there. */

import type { JSX } from "preact";
import { cardName } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import type { Column } from "../../core/ports/overview-store.js";
import type { Tile } from "../../core/views/overview.js";
import { ask } from "../actions/buttons.js";
import { type Action, dropAction } from "../actions/table.js";
import { Cell, useCell } from "../lib/cell.js";

type Handlers<Name extends keyof JSX.HTMLAttributes> = Pick<JSX.HTMLAttributes<HTMLElement>, Name>;

const dragged = new Cell<Tile | null>(null);

// A card that moves while it is dragged leaves the page, and so gets no dragend.
addEventListener("pointermove", ({ buttons }) => buttons === 0 && dragged.value && dragged.set(null));

export const dragging = (card: Tile): Handlers<"onDragStart" | "onDragEnd"> & { draggable: boolean } => ({
  draggable: !isFinished(card) && card.may_write,
  onDragStart({ dataTransfer }): void {
    dataTransfer?.setData("application/x-kanbounce-card", cardName(card));
    dragged.set(card);
  },
  onDragEnd: () => dragged.set(null),
});

/** `action` is what a drop there would mean just now. */
export function useDrop(column: Column): {
  action?: Action;
  target: Handlers<"onDragEnter" | "onDragOver" | "onDrop">;
} {
  const card = useCell(dragged);
  const action = card ? dropAction(card, column) : undefined;
  const allow = (event: DragEvent): void => action && event.preventDefault();
  function onDrop(event: DragEvent): void {
    event.preventDefault();
    dragged.set(null);
    if (card && action) ask(action, card);
  }
  return { action, target: { onDragEnter: allow, onDragOver: allow, onDrop } };
}
