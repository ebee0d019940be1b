import type { JSX } from "preact";
import { cardName } from "../../core/model/card.js";
import { plural } from "../../core/text/plain.js";
import type { Tile } from "../../core/views/overview.js";
import { isRow } from "../actions/table.js";
import { useUnsent } from "../diff/review.js";
import { Icon } from "./icon.js";
import { Outside } from "./text.js";

const KINDS = { plan: "Plan", review: "Review only", question: "Question" };

function whoseTurn({ turn, kind, assignee, reviewer, may_write }: Tile): string {
  if (turn.who === "maintainer") return may_write ? "Your turn" : "A maintainer's turn";
  if (turn.who === "board") return "Waiting";
  if (turn.who === "answerer") return `Answerer: ${assignee}`;
  if (kind === "plan" && turn.who === "author") return `Planner: ${assignee}`;
  return turn.who === "author" ? `Author: ${assignee}` : `Reviewer: ${reviewer ?? "a maintainer"}`;
}

function Relation({ how, id }: { how: string; id: number | null }): JSX.Element | null {
  if (id === null) return null;
  return (
    <span class="badge">
      <a href={`/cards/${id}`} draggable={false}>
        {how} {cardName({ id })}
      </a>
    </span>
  );
}

/** Whose turn it is, the kind of card, the round, the pull request and its checks. */
export function Badges({ card }: { card: Tile }): JSX.Element {
  const { turn, pull_request: pull, pull_request_state: state, checks, review_rounds: rounds } = card;
  const isOpen = turn.who !== "nobody";
  const unsent = useUnsent(card);
  const kinds = [
    { names: checks.failed, tone: "bad", icon: "cross", what: "failing" },
    { names: checks.pending, tone: "warn", icon: "clock", what: "pending" },
    { names: checks.inherited, tone: "plain", icon: "cross", what: "failing on the base" },
  ] as const;
  return (
    <div class="badges">
      {isOpen && !(isRow(card) && turn.who === "maintainer") && (
        <span class={`badge turn-${turn.who}`} title={turn.detail}>
          {whoseTurn(card)}
        </span>
      )}
      {card.kind !== "change" && <span class="badge">{KINDS[card.kind]}</span>}
      <Relation how="Step of" id={card.step_of} />
      <Relation how="Stacked on" id={isOpen ? card.stacked_on : null} />
      {isOpen && rounds > 0 && (
        <span class="badge" title={`${rounds} of ${plural(card.max_review_rounds, "review round")} used`}>
          <Icon name="loop" />
          Round {rounds}/{card.max_review_rounds}
        </span>
      )}
      {pull && (
        <span class={`badge pull-${state}`}>
          <Icon name="pull" />
          <Outside href={pull.url}>
            <span class="unseen">Pull request </span>#{pull.number}
            {state !== "open" && ` ${state}`}
          </Outside>
        </span>
      )}
      {kinds
        .filter(({ names }) => isOpen && names.length > 0)
        .map(({ names, tone, icon, what }) => (
          <span key={what} class={`badge ${tone}`} title={names.join(", ")}>
            <Icon name={icon} />
            {plural(names.length, "check")} {what}
          </span>
        ))}
      {isOpen && unsent > 0 && <span class="badge warn">{plural(unsent, "unsent comment")}</span>}
      {isOpen && card.paused && card.hold?.reason !== "paused" && <span class="badge warn">Paused</span>}
    </div>
  );
}
