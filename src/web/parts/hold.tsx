import type { JSX } from "preact";
import { runPath } from "../../core/model/card.js";
import type { HoldView } from "../../core/views/cards.js";
import type { Tile } from "../../core/views/overview.js";
import { count, inLocalTime, isQuestion } from "../lib/words.js";
import { Markdown } from "./markdown.js";
import { Prose, withCode } from "./text.js";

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
