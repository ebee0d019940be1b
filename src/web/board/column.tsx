import type { JSX } from "preact";
import type { Column } from "../../core/ports/overview-store.js";
import type { Overview } from "../../core/views/overview.js";
import { ask } from "../actions/buttons.js";
import { dropAction } from "../actions/table.js";
import { useCell } from "../lib/cell.js";
import { columnName, count } from "../lib/words.js";
import { LaneName } from "../parts/text.js";
import { CardTile, dragged } from "./tile.js";

const WHEN_EMPTY: Record<Column, string> = {
  acceptance: "Work that passed review waits here for your merge.",
  to_review: "No card waits for a person's review.",
  landing: "No card waits for checks or a merge queue.",
  blocked: "No agent has a question or an obstacle.",
  triage: "No card needs a decision.",
  held: "No card is held or paused.",
  todo: "No card waits for another.",
  scheduled: "No card waits for a time.",
  ready: "No card waits for an agent.",
  running: "No author is at work.",
  review: "Nothing is in review.",
  done: "Merged work ends here.",
  archived: "Nothing was given up.",
};

interface Props {
  name: Column;
  column: Overview["columns"][Column];
  isFiltered: boolean;
  show(size: number): void;
}

export function BoardColumn({ name, column, isFiltered, show }: Props): JSX.Element {
  const card = useCell(dragged);
  const action = card && dropAction(card, name);
  const { cards, more } = column;
  const rest = column.count - cards.length;

  function allowDrop(event: DragEvent): void {
    if (action) event.preventDefault();
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    dragged.set(null);
    if (action) ask(action, card);
  }

  return (
    <section
      class={action ? "column target" : "column"}
      data-column={name}
      tabIndex={-1}
      aria-label={columnName(name)}
      onDragEnter={allowDrop}
      onDragOver={allowDrop}
      onDrop={onDrop}
    >
      <h3>
        <LaneName lane={name} /> <span class="count">{count(column.count)}</span>
        {action && <span class="drop-hint">Drop to {action.label.toLowerCase()}</span>}
      </h3>
      {column.count === 0 && <p class="empty">{isFiltered ? "No match." : WHEN_EMPTY[name]}</p>}
      {column.count > 0 && (
        <ul>
          {cards.map((each) => (
            <CardTile key={each.id} card={each} showsLane={name === "held"} />
          ))}
          {rest > 0 && (
            <li key="more" class="more">
              {more === null ? (
                `Search or filter to reach the other ${count(rest)}.`
              ) : (
                <button type="button" onClick={() => show(more)}>
                  {cards.length === 0 ? "Show" : "Show more"} ({count(rest)})
                </button>
              )}
            </li>
          )}
        </ul>
      )}
    </section>
  );
}
