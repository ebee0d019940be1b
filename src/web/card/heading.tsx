/** The top of a card's page and of its change: what it is, whose turn it is, and what can be done. */

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { capitalized, costInWords } from "../../core/text/plain.js";
import { awaitsAllow } from "../../core/views/narrate.js";
import { ActionButton, Remedies } from "../actions/buttons.js";
import { offeredFor, remediesFor } from "../actions/table.js";
import { DeskBar } from "../desk/bar.js";
import { sitting } from "../desk/sitting.js";
import { diffAddress } from "../diff/links.js";
import { useCell } from "../lib/cell.js";
import { boardAddress, place } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { holdName, inLocalTime } from "../lib/words.js";
import { Badges } from "../parts/badges.js";
import { HoldDetail, RestLink, Wanted } from "../parts/hold.js";
import { Icon } from "../parts/icon.js";
import { LaneName, Prose, withCode } from "../parts/text.js";
import { WatchButton } from "./runs.js";

type Props = { card: CardPageAnswer };

function Turn({ card, showsRuns }: Props & { showsRuns: boolean }): JSX.Element {
  const isHeld = card.hold && card.turn.who === "maintainer" && card.lane !== "blocked" && card.lane !== "triage";
  // The remedy's words name commands of the terminal, which only the operator has.
  const { login } = useSession();
  const onlyAdvice = remediesFor(card).length > 0 || awaitsAllow(card) || login !== null;
  return (
    <div class="turn" data-lane={isHeld ? "held" : card.lane}>
      <div role="status">
        {card.hold && <strong>{holdName(card.hold)}</strong>}
        {card.hold ? <HoldDetail hold={card.hold} /> : <Prose text={card.turn.detail} />}
        <RestLink card={card} />
        <Wanted card={card} />
        {card.hold && (
          <small>{withCode(inLocalTime(onlyAdvice ? (card.hold.advice ?? "") : card.hold.remedy, card.hold))}</small>
        )}
      </div>
      <Remedies card={card} />
      {showsRuns && <WatchButton card={card} />}
    </div>
  );
}

export function Heading({ card }: Props): JSX.Element {
  const isOnChange = useCell(place).pathname.endsWith("/diff");
  const board = sitting()?.board;
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => void (board && title.current?.focus({ preventScroll: true })), []);
  const remedies = remediesFor(card);
  const others = offeredFor(card).filter((action) => remedies.every(({ label }) => label !== action.label));
  const { cost_usd } = card.spending;
  return (
    <div class="card-top">
      <div class="line">
        <a class="back" href={board ?? boardAddress()} aria-keyshortcuts="Escape">
          <Icon name="back" /> Board
        </a>
        {(isOnChange || card.head !== null) && (
          <a class="other-view" href={isOnChange ? `/cards/${cardName(card)}` : diffAddress(card)}>
            {isOnChange ? "Runs and history" : "Read the change"}
          </a>
        )}
        {board && <DeskBar id={card.id} board={board} />}
      </div>
      <h1 ref={title} tabIndex={-1}>
        <span class="name">{cardName(card)}</span> <bdi>{card.title}</bdi>
      </h1>
      <div class="line">
        <LaneName lane={awaitsAllow(card) ? "held" : card.lane} />
        <Badges card={card} />
        {cost_usd !== null && <span class="badge">{capitalized(costInWords(cost_usd, card.spending))}</span>}
        <div class="buttons last">
          {others.map((action) => (
            <ActionButton key={action.label} action={action} card={card} />
          ))}
        </div>
      </div>
      <Turn card={card} showsRuns={!isOnChange} />
    </div>
  );
}
