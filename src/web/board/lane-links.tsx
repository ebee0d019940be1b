import type { JSX } from "preact";
import type { Column } from "../../core/ports/overview-store.js";
import type { Overview } from "../../core/views/overview.js";
import { count } from "../lib/words.js";
import { LaneName } from "../parts/text.js";
import { useDrop } from "./drag.js";

function jumpTo(name: Column): void {
  const place = document.querySelector<HTMLElement>(`[data-column="${name}"], .desk-row[data-lane="${name}"] .title`);
  place?.focus({ preventScroll: true });
  (place?.closest(".desk-row") ?? place)?.scrollIntoView();
}

function LaneLink({ name, cards }: { name: Column; cards: number }): JSX.Element {
  const { action, target } = useDrop(name);
  return (
    <button type="button" class={action && "target"} onClick={() => jumpTo(name)} {...target}>
      <LaneName lane={name} /> <span class="count">{count(cards)}</span>
    </button>
  );
}

/** They stay in view, so that any lane can be reached, or dropped on, from anywhere in a long list. */
export function LaneLinks({ board, names }: { board: Overview; names: Column[] }): JSX.Element {
  return (
    <nav class="lane-links" aria-label="Lanes">
      {names.map((name) => (
        <LaneLink key={name} name={name} cards={board.columns[name].count} />
      ))}
    </nav>
  );
}
