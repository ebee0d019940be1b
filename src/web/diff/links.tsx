/** The ways to a card's diffs. */

import type { JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { shortSha } from "../../core/text/plain.js";
import { awaitsAllow } from "../../core/views/narrate.js";
import { Panel } from "../parts/panel.js";
import { useLastLook } from "./last-look.js";

interface DiffLink {
  query: string;
  name: string;
}

export const diffAddress = (card: { id: number }, query = ""): string => `/cards/${cardName(card)}/diff${query}`;

function diffsOf(card: CardPageAnswer): DiffLink[] {
  const waiting = awaitsAllow(card) ? "Waits to be allowed" : "Unpushed work";
  const runs = card.runs.filter(({ has_change }) => has_change);
  const forWriters = [
    ...(card.has_unpushed_work ? [{ query: "?unpushed=true", name: waiting }] : []),
    ...runs.map(({ id }) => ({ query: `?run=${id}`, name: `Run ${id}` })),
  ];
  return [...(card.head ? [{ query: "", name: "Whole change" }] : []), ...(card.may_write ? forWriters : [])];
}

/** `shown` is the query of the diff on the screen, if there is one. */
export function DiffLinks({ card, shown }: { card: CardPageAnswer; shown?: string }): JSX.Element {
  const look = useLastLook(card, shown !== undefined);
  const news = look && `?since=${look}`;
  const since = shown === news ? null : new URLSearchParams(shown).get("since");
  const links = [
    ...(news ? [{ query: news, name: "Since you last looked" }] : []),
    ...(shown && since ? [{ query: shown, name: `Since ${shortSha(since)}` }] : []),
    ...diffsOf(card),
  ];
  return (
    <ul class="diff-links">
      {links.map(({ query, name }) => (
        <li key={query}>
          <a
            class={query === news ? "news" : undefined}
            href={diffAddress(card, query)}
            aria-current={query === shown && "page"}
          >
            {name}
          </a>
        </li>
      ))}
    </ul>
  );
}

export function ChangesPanel({ card }: { card: CardPageAnswer }): JSX.Element | null {
  if (diffsOf(card).length === 0) return null;
  return (
    <Panel title="Changes">
      <DiffLinks card={card} />
    </Panel>
  );
}
