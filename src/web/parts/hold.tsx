import type { JSX } from "preact";
import { runPath } from "../../core/model/card.js";
import { abridge } from "../../core/text/plain.js";
import type { HoldView } from "../../core/views/cards.js";
import type { Tile } from "../../core/views/overview.js";
import { remediesFor } from "../actions/table.js";
import { count, holdName, inLocalTime, isQuestion, localTime } from "../lib/words.js";
import { Markdown } from "./markdown.js";
import { Prose, withCode } from "./text.js";

/** It fills two lines of a row. */
const LONGEST_DETAIL = 200;
/** A note has no links in its text, and one long word would crowd out the rest. */
const LONG_WORD = /[^\s`]{60,}/g;

/** A question is an agent's Markdown. A detail of several lines may quote a program, and is shown as it is. */
export function HoldDetail({ hold }: { hold: HoldView }): JSX.Element {
  return isQuestion({ hold }) ? (
    <Markdown text={hold.detail} />
  ) : (
    <Prose text={inLocalTime(hold.detail, hold)} hasCode={!hold.detail.includes("\n")} />
  );
}

/** To the run whose failure the hold quotes. */
export function RestLink({ card }: { card: Tile }): JSX.Element | null {
  const run = card.hold?.run;
  return run ? (
    <a href={runPath(card, run)} draggable={false}>
      See all that it printed
    </a>
  ) : null;
}

/** The changes that are still wanted at the round cap. */
export function Wanted({ card: { wanted } }: { card: Tile }): JSX.Element | null {
  if (wanted.count === 0) return null;
  const rest = wanted.count - wanted.first.length;
  return (
    <ul class="wanted">
      {wanted.first.map((text, index) => (
        <li key={index} dir="auto">
          {withCode(text)}
        </li>
      ))}
      {rest > 0 && <li>and {count(rest)} more</li>}
    </ul>
  );
}

/** A hold in brief, for the board. */
export function HoldNote({ card, hold }: { card: Tile; hold: HoldView }): JSX.Element {
  const pull = card.pull_request;
  const detail = pull ? hold.detail.replaceAll(pull.url, `#${pull.number}`) : hold.detail;
  const brief = abridge(
    inLocalTime(detail, hold).replace(LONG_WORD, (word) => abridge(word, 30)),
    LONGEST_DETAIL,
  );
  // A cut may fall between two backticks.
  const isProse = !detail.includes("\n") && detail.length <= LONGEST_DETAIL;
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
