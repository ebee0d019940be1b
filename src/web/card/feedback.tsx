import type { JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import type { ShownOutcome } from "../../core/rules/evidence/fixes.js";
import type { FeedbackView } from "../../core/views/cards.js";
import { label } from "../lib/words.js";
import { Markdown } from "../parts/markdown.js";
import { Commit, Outside, Prose, When } from "../parts/text.js";

const KINDS: Record<FeedbackView["kind"], string> = {
  comment: "commented",
  review: "reviewed",
  inline: "commented on a line",
  finding: "found",
  check: "reported a failed check",
  conflict: "reported a conflict",
  manual: "asked",
  edit: "edited the task",
};

const STATES = {
  screening: "With the screener",
  pending: "Waits for the author",
  delivered: "With the author",
  addressed: "Addressed",
  withdrawn: "Withdrawn",
};

const DOUBTS: Partial<Record<ShownOutcome, string>> = {
  unanswered: "Unanswered",
  claimed: "Claimed fixed, with no commit",
  removed: "Fix removed",
};

function Item({ item, card }: { item: FeedbackView; card: CardPageAnswer }): JSX.Element {
  const { state, path, line } = item;
  const outcome = item.is_claim ? "claimed" : item.outcome;
  const isOpen = state === "pending" || state === "delivered" || (outcome !== null && outcome in DOUBTS);
  return (
    <li>
      <div class="line">
        <b>{item.author}</b>
        <Outside href={item.url}>{item.question === null ? KINDS[item.kind] : "answered"}</Outside>
        {path && <code>{line === null ? path : `${path}:${line}`}</code>}
        <When at={item.at} />
        <span class={`badge last ${outcome === "fixed" ? "good" : ""} ${isOpen ? "warn" : ""}`}>
          {outcome ? (DOUBTS[outcome] ?? label(outcome)) : STATES[state]}
        </span>
      </div>
      {item.question !== null && (
        <div class="answer">
          <div class="line">The question was</div>
          <Markdown text={item.question} />
        </div>
      )}
      {item.kind === "check" ? <Prose text={item.body} /> : <Markdown text={item.body} />}
      {item.answer !== null && (
        <div class="answer">
          <div class="line">
            <b>{card.runs.find(({ id }) => id === item.run)?.profile ?? card.author}</b> answered
            {item.commits_url ? (
              <Outside href={item.commits_url}>in several commits</Outside>
            ) : (
              item.commit && <Commit sha={item.commit} repoUrl={card.repo_url} />
            )}
          </div>
          <Markdown text={item.answer} />
        </div>
      )}
    </li>
  );
}

export function FeedbackList({ card }: { card: CardPageAnswer }): JSX.Element {
  if (card.feedback.length === 0) {
    return (
      <p class="empty">None yet. Comments, reviews and failed checks arrive here, each with the author's answer.</p>
    );
  }
  return (
    <ol class="entries">
      {card.feedback.map((item) => (
        <Item key={item.id} item={item} card={card} />
      ))}
    </ol>
  );
}
