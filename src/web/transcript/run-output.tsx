import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { ROLES } from "../../core/model/roles.js";
import type { RunView } from "../../core/views/cards.js";
import { Refusal } from "../parts/text.js";
import { doneOf, EntryView, TodoList } from "./entry.js";
import { useTranscript } from "./follow.js";
import { RunLog } from "./log.js";
import { Scroller } from "./scroller.js";
import { SteerForm } from "./steer.js";

interface TranscriptProps {
  card: number;
  run: RunView;
  /** The offset to read forward from. Without it, the end is shown. */
  start?: number;
  moveTo(start?: number): void;
}

function Transcript({ card, run, start, moveTo }: TranscriptProps): JSX.Element {
  const { entries, dropped, todos, isCut, later, isWhole, fault } = useTranscript(card, run.id, start);
  const isLive = run.state === "running";
  const move = (label: string, to?: number): JSX.Element => (
    <button type="button" onClick={() => moveTo(to)}>
      {label}
    </button>
  );
  return (
    <>
      {(isCut || start !== undefined) && (
        <div class="buttons">
          {isCut && <small>This is the latest part.</small>}
          {start !== 0 && move("Read from the start", 0)}
          {later !== undefined && move("Next part", later)}
          {start !== undefined && move("Go to the end")}
        </div>
      )}
      <Scroller class="transcript" label={`Transcript of run ${run.id}`} follows={start === undefined && isLive}>
        {entries.length === 0 && (
          <p class="remark">{isWhole ? "The agent said nothing, or its log was removed." : "Waiting for output…"}</p>
        )}
        <ol>
          {entries.map((entry, index) => (
            <EntryView key={dropped + index} entry={entry} isLive={isLive} />
          ))}
        </ol>
      </Scroller>
      {todos && todos.length > 0 && (
        <section aria-label={`To-do list of run ${run.id}`}>
          <b>To do</b> <small>{doneOf(todos)}</small>
          <TodoList todos={todos} />
        </section>
      )}
      <Refusal text={fault} />
    </>
  );
}

/** A run's transcript, or its raw log, and the way to steer it. */
export function RunOutput({ card, run }: { card: CardPageAnswer; run: RunView }): JSX.Element {
  const [isRaw, setRaw] = useState(false);
  const [start, setStart] = useState<number>();
  const maySteer = run.state === "running" && ROLES[run.role].writes && card.offered.includes("steer");
  return (
    <div class="run-output">
      {isRaw ? (
        <RunLog card={card.id} run={run.id} />
      ) : (
        <Transcript key={start} card={card.id} run={run} start={start} moveTo={setStart} />
      )}
      <div class="buttons">
        <button
          type="button"
          aria-pressed={isRaw}
          aria-label={`Raw log of run ${run.id}`}
          onClick={() => setRaw(!isRaw)}
        >
          Raw log
        </button>
      </div>
      <SteerForm card={card.id} isLive={maySteer} />
    </div>
  );
}
