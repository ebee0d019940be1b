import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { cardName } from "../../core/model/card.js";
import { capitalized } from "../../core/text/plain.js";
import type { Want } from "../../core/views/desk.js";
import type { Evidence } from "../../core/views/evidence.js";
import { MenuButton, Remedies } from "../actions/buttons.js";
import { dragging } from "../board/drag.js";
import { focusedCard } from "../board/keys.js";
import { Badges } from "../parts/badges.js";
import { HoldNote } from "../parts/hold.js";
import { RepoName, When, withCode } from "../parts/text.js";
import type { Row } from "./rows.js";
import { addressOf, hasChange, sitAt } from "./sitting.js";
import { Size } from "./size.js";
import { TogetherButton } from "./together.js";

/** What calls for a look comes first, since the line may be cut. */
function Checked({ evidence: { checked, look_at, not_checked } }: { evidence: Evidence }): JSX.Element {
  return (
    <p class="checked" title={[...look_at, ...checked, ...not_checked].join("\n")}>
      {look_at.length > 0 && <span class="look-at">{withCode(look_at.join(" "))} </span>}
      {checked.length > 0 && <span class="passed">{withCode(checked.join(" "))} </span>}
      {withCode(not_checked.join(" "))}
    </p>
  );
}

/** The holds whose own words would only crowd out the summary. */
const LEADS: Partial<Record<Want, string>> = { answer: "Question.", allow: "From a stranger's issue, and not pushed." };

function WhatIsKnown({ card }: Pick<Row, "card">): JSX.Element {
  const { wants, summary, evidence } = card.known;
  if (wants in LEADS) {
    return (
      <p class="hold" dir="auto">
        <strong>{LEADS[wants]} </strong>
        {summary}
      </p>
    );
  }
  if (card.hold) return <HoldNote card={card} hold={card.hold} />;
  return (
    <>
      <p class="summary" dir="auto" title={summary ?? undefined}>
        {wants === "decide" && <strong>{withCode(card.turn.detail)} </strong>}
        {summary ?? (wants !== "decide" && withCode(card.turn.detail))}
      </p>
      {evidence && <Checked evidence={evidence} />}
    </>
  );
}

/** `alike` has the rows of its cause, itself among them. */
export function DeskRow({ row: { card, column, state }, alike }: { row: Row; alike: Row[] }): JSX.Element {
  const isGone = state === "gone";
  const title = useRef<HTMLAnchorElement>(null);
  // Its buttons are hidden, and the keys go on from its title.
  useLayoutEffect(() => void (isGone && focusedCard() === card.id && title.current?.focus()), [isGone]);
  return (
    <li class={isGone ? "desk-row gone" : "desk-row"} data-card={card.id} data-lane={column} {...dragging(card)}>
      <div class="wants">
        <span class="lane-name">{isGone ? "Moved on" : capitalized(card.known.wants)}</span>
        <RepoName card={card} />
        <When at={card.updated_at} />
      </div>
      <div class="known">
        <div class="heading">
          <a ref={title} class="title" href={addressOf(card)} draggable={false} onClick={() => sitAt(card.id)}>
            <span class="name">{cardName(card)}</span> <bdi>{card.title}</bdi>
          </a>
          {hasChange(card) && <Size card={card} />}
          <Badges card={card} />
        </div>
        <WhatIsKnown card={card} />
      </div>
      <div class="actions">
        <Remedies card={card}>{alike.length > 1 && <TogetherButton cards={alike.map((row) => row.card)} />}</Remedies>
        <MenuButton card={card} />
      </div>
    </li>
  );
}
