import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { dollars } from "../../core/text.js";
import type { RunView } from "../../core/views/cards.js";
import { count, label, span } from "../lib/words.js";
import { Markdown } from "../parts/markdown.js";
import { Commit, Prose, When } from "../parts/text.js";
import { RunOutput } from "../transcript/run-output.js";

const INTENTS = { fresh: "first draft", rework: "rework", review: "review", screen: "screening" };
const TONES: Record<string, string> = {
  running: "turn-author",
  approve: "good",
  succeeded: "good",
  request_changes: "warn",
  failed: "bad",
  timed_out: "bad",
};
const VERDICTS: Record<string, string> = { approve: "Approved", request_changes: "Asked for changes" };

function Run({ run, card }: { run: RunView; card: CardPageAnswer }): JSX.Element {
  const [isOpen, setOpen] = useState(run.state === "running" && card.may_write);
  const tokens = (run.input_tokens ?? 0) + (run.output_tokens ?? 0);
  const result = run.verdict ?? run.state;
  const figures = [
    run.seconds !== null && span(run.seconds),
    tokens > 0 && `${count(tokens)} tokens`,
    run.cost_usd !== null && dollars(run.cost_usd),
  ];
  return (
    <li>
      <div class="line">
        <b>{run.profile}</b> {INTENTS[run.intent]}
        {run.commit && <Commit sha={run.commit} repoUrl={card.repo_url} />}
        <When at={run.started_at} />
        <div class="line last">
          <span>{figures.filter(Boolean).join(" · ")}</span>
          <span class={`badge ${TONES[result] ?? ""}`}>{VERDICTS[result] ?? label(result)}</span>
          {card.may_write && (
            <button
              type="button"
              aria-expanded={isOpen}
              aria-label={`Transcript of run ${run.id}`}
              onClick={() => setOpen(!isOpen)}
            >
              Transcript
            </button>
          )}
        </div>
      </div>
      {run.summary && <Markdown text={run.summary} />}
      {run.error && <Prose text={run.error} />}
      {run.notes.map((note) => (
        <Prose key={note} text={note} />
      ))}
      {isOpen && <RunOutput card={card} run={run} />}
    </li>
  );
}

export function RunList({ card }: { card: CardPageAnswer }): JSX.Element {
  if (card.runs.length === 0) return <p class="empty">No agent has run yet.</p>;
  return (
    <ol class="entries" reversed>
      {card.runs.toReversed().map((run) => (
        <Run key={run.id} run={run} card={card} />
      ))}
    </ol>
  );
}
