import type { JSX } from "preact";
import type { Column } from "../../core/ports/overview-store.js";
import type { Overview } from "../../core/views/overview.js";
import { columnName, count } from "../lib/words.js";
import { LaneName } from "../parts/text.js";
import { useDrop } from "./drag.js";
import { CardTile } from "./tile.js";

const WHEN_EMPTY: Partial<Record<Column, string>> = {
  todo: "No card waits for another.",
  ready: "No card waits for an agent.",
  running: "No author is at work.",
  review: "Nothing is in review.",
  done: "Merged work ends here.",
};

/** The end of a list that leaves out `rest` cards. Without `show`, it is as long as it gets. */
export function More({
  rest,
  label = "Show more",
  show,
}: {
  rest: number;
  label?: string;
  show?(): void;
}): JSX.Element | null {
  if (rest <= 0) return null;
  return (
    <li class="more">
      {show ? (
        <button type="button" onClick={show}>
          {label} ({count(rest)})
        </button>
      ) : (
        `Search or filter to reach the other ${count(rest)}.`
      )}
    </li>
  );
}

interface Props {
  name: Column;
  column: Overview["columns"][Column];
  show(size: number): void;
}

export function BoardColumn({ name, column, show }: Props): JSX.Element {
  const { action, target } = useDrop(name);
  const { cards, more } = column;
  return (
    <section
      class={action ? "column target" : "column"}
      data-column={name}
      tabIndex={-1}
      aria-label={columnName(name)}
      {...target}
    >
      <h3>
        <LaneName lane={name} /> <span class="count">{count(column.count)}</span>
        {action && <span class="drop-hint">Drop to {action.label.toLowerCase()}</span>}
      </h3>
      {column.count === 0 && <p class="empty">{WHEN_EMPTY[name]}</p>}
      {column.count > 0 && (
        <ul>
          {cards.map((each) => (
            <CardTile key={each.id} card={each} />
          ))}
          <More
            key="more"
            rest={column.count - cards.length}
            label={cards.length === 0 ? "Show" : undefined}
            show={more === null ? undefined : () => show(more)}
          />
        </ul>
      )}
    </section>
  );
}
