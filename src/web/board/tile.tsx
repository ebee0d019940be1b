import type { JSX } from "preact";
import { cardName } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { abridge } from "../../core/text/plain.js";
import type { HoldView } from "../../core/views/cards.js";
import { awaitsAllow } from "../../core/views/narrate.js";
import type { Tile } from "../../core/views/overview.js";
import { MenuButton, Remedies } from "../actions/buttons.js";
import { remediesFor } from "../actions/table.js";
import { Cell } from "../lib/cell.js";
import { holdName, inLocalTime, isQuestion, localTime, placeName } from "../lib/words.js";
import { Badges } from "../parts/badges.js";
import { RestLink, Wanted } from "../parts/hold.js";
import { LaneName, When, withCode } from "../parts/text.js";
import { Doing } from "../transcript/doing.js";

/** With more, the buttons of a column's first tile are out of sight. */
const LONGEST_DETAIL = 260;
/** A tile has no links in its text, and one long word would crowd out the rest. */
const LONG_WORD = /[^\s`]{60,}/g;

export const dragged = new Cell<Tile | null>(null);

// A card that moves while it is dragged leaves the page, and so gets no dragend.
addEventListener("pointermove", ({ buttons }) => buttons === 0 && dragged.value && dragged.set(null));

function HoldNote({ card, hold }: { card: Tile; hold: HoldView }): JSX.Element {
  const pull = card.pull_request;
  const detail = pull ? hold.detail.replaceAll(pull.url, `#${pull.number}`) : hold.detail;
  const brief = abridge(
    inLocalTime(detail, hold).replace(LONG_WORD, (word) => abridge(word, 30)),
    LONGEST_DETAIL,
  );
  const isProse = isQuestion(card) || !detail.includes("\n");
  const hasNoButton = card.turn.who === "maintainer" && remediesFor(card).length === 0;
  const until = hold.until !== null && !hold.detail.includes(hold.until) && `Until ${localTime(hold.until)}.`;
  return (
    <div class="hold" title={inLocalTime(hold.remedy, hold)}>
      {holdName(hold) && <strong>{holdName(hold)}. </strong>}
      {isProse ? withCode(brief) : brief} {until} {hasNoButton && withCode(hold.advice ?? "")}
      <RestLink card={card} />
      <Wanted card={card} />
    </div>
  );
}

export function CardTile({ card, showsLane }: { card: Tile; showsLane: boolean }): JSX.Element {
  const { hold } = card;
  const isOpen = !isFinished(card);

  function onDragStart({ dataTransfer }: DragEvent): void {
    dataTransfer?.setData("application/x-kanbounce-card", cardName(card));
    dragged.set(card);
  }

  return (
    <li
      class="tile"
      data-card={card.id}
      draggable={isOpen && card.may_write}
      onDragStart={onDragStart}
      onDragEnd={() => dragged.set(null)}
    >
      <div class="tile-top">
        <b>{cardName(card)}</b>
        {showsLane && <LaneName lane={awaitsAllow(card) ? "held" : card.lane} />}
        <span class="repo" title={card.local_repo ?? card.repo ?? undefined}>
          {card.local_repo === null ? card.repo : placeName(card.local_repo)}
        </span>
        <When at={card.updated_at} />
        {isOpen && <MenuButton card={card} />}
      </div>
      <a class="title" href={`/cards/${card.id}`} draggable={false} dir="auto">
        {card.title}
      </a>
      <Badges card={card} />
      {card.doing !== undefined && <Doing text={card.doing} />}
      {hold && <HoldNote card={card} hold={hold} />}
      <Remedies card={card} />
    </li>
  );
}
