import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { costInWords } from "../../core/text/plain.js";
import type { RunView } from "../../core/views/cards.js";
import { stateOfRun } from "../../core/views/narrate.js";
import { diffAddress } from "../diff/links.js";
import { useCell } from "../lib/cell.js";
import { place } from "../lib/router.js";
import { count, label, secondsBetween, span } from "../lib/words.js";
import { Markdown } from "../parts/markdown.js";
import { Commit, Prose, When } from "../parts/text.js";
import { RunOutput } from "../transcript/run-output.js";
import { useKeptPlace, useWatchedId } from "./watching.js";

const INTENTS = {
  fresh: "first draft",
  rework: "rework",
  review: "review",
  screen: "screening",
  verify: "verify only",
  answer: "answer",
};
const TONES: Record<string, string> = {
  running: "turn-author",
  approve: "good",
  succeeded: "good",
  request_changes: "warn",
  over_budget: "warn",
  failed: "bad",
  timed_out: "bad",
};
const VERDICTS: Record<string, string> = { approve: "Approved", request_changes: "Asked for changes" };

const idOf = ({ id }: RunView): string => `run-${id}`;

/** The live transcript can be a long way down, below the task and all the feedback. */
export function WatchButton({ card }: { card: CardPageAnswer }): JSX.Element | null {
  const live = card.runs.find(({ state }) => state === "running");
  if (!live || !card.may_write) return null;
  const watch = (): void => {
    const entry = document.getElementById(idOf(live));
    entry?.scrollIntoView();
    entry?.querySelector("button")?.focus({ preventScroll: true });
  };
  return (
    <button type="button" onClick={watch}>
      Watch
    </button>
  );
}

/** An error of many lines is shown once, on the newest run that had it. */
function errorOf({ id, error }: RunView, { runs }: CardPageAnswer): string | null {
  const newest = runs.findLast((other) => other.error === error);
  return error?.includes("\n") && newest?.id !== id ? `The same error as run ${newest?.id}.` : error;
}

function Run({ run, card }: { run: RunView; card: CardPageAnswer }): JSX.Element {
  const [isOpen, setOpen] = useState(run.state === "running" && card.may_write);
  const entry = useKeptPlace(run);
  const address = useCell(place);
  useEffect(() => {
    if (run.state === "running") setOpen(card.may_write);
  }, [run.id]);
  useEffect(() => {
    if (address.hash !== `#${idOf(run)}`) return;
    setOpen(card.may_write);
    document.getElementById(idOf(run))?.scrollIntoView();
  }, [address]);
  const tokens = (run.input_tokens ?? 0) + (run.output_tokens ?? 0);
  const result = run.verdict ?? stateOfRun(card, run);
  const error = errorOf(run, card);
  const figures = [
    run.state === "running" ? span(secondsBetween(run.started_at, null)) : run.seconds !== null && span(run.seconds),
    tokens > 0 && `${count(tokens)} tokens`,
    run.cost_usd !== null && costInWords(run.cost_usd, { estimated_runs: Number(run.cost_estimated) }),
  ];
  return (
    <li ref={entry} id={idOf(run)}>
      <div class="line">
        <b>{run.profile}</b> {INTENTS[run.intent]}, run {run.id}
        {run.commit && <Commit sha={run.commit} repoUrl={card.repo_url} />}
        {run.has_change && card.may_write && <a href={diffAddress(card, `?run=${run.id}`)}>Changes</a>}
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
      {error && <Prose text={error} />}
      {run.notes.map((note) => (
        <Prose key={note} text={note} />
      ))}
      {isOpen && <RunOutput card={card} run={run} />}
    </li>
  );
}

export function RunList({ card }: { card: CardPageAnswer }): JSX.Element {
  const watchedId = useWatchedId(card.runs);
  if (card.runs.length === 0) return <p class="empty">No agent has run yet.</p>;
  return (
    <ol class="entries" reversed>
      {card.runs.toReversed().map((run) => (
        // Each live run takes over the entry of the last, with the words that are being typed in it.
        <Run key={run.id === watchedId ? "watched" : run.id} run={run} card={card} />
      ))}
    </ol>
  );
}
