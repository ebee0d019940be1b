import type { JSX } from "preact";
import { plural } from "../../core/text.js";
import type { Tile } from "../../core/views/overview.js";
import { Icon } from "./icon.js";
import { Outside } from "./text.js";

function whoseTurn({ turn, assignee, reviewer }: Tile): string {
  if (turn.who === "maintainer") return "Your turn";
  if (turn.who === "board") return "Waiting";
  return turn.who === "author" ? `Author: ${assignee}` : `Reviewer: ${reviewer ?? "a maintainer"}`;
}

/** Whose turn it is, the round, the pull request and its checks. */
export function Badges({ card }: { card: Tile }): JSX.Element {
  const { turn, pull_request: pull, pull_request_state: state, checks, review_rounds: rounds } = card;
  const isOpen = turn.who !== "nobody";
  const kinds = [
    { names: checks.failed, tone: "bad", icon: "cross", what: "failing" },
    { names: checks.pending, tone: "warn", icon: "clock", what: "pending" },
    { names: checks.inherited, tone: "plain", icon: "cross", what: "failing on the base" },
  ] as const;
  return (
    <div class="badges">
      {isOpen && (
        <span class={`badge turn-${turn.who}`} title={turn.detail}>
          {whoseTurn(card)}
        </span>
      )}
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
      {isOpen && card.paused && card.hold?.reason !== "paused" && <span class="badge warn">Paused</span>}
    </div>
  );
}
