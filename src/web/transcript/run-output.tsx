import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { ROLES } from "../../core/model/roles.js";
import type { RunView } from "../../core/views/cards.js";
import { Refusal } from "../parts/text.js";
import { doneOf, EntryView, TodoList } from "./entry.js";
import { useTranscript } from "./follow.js";
import { RunLog } from "./log.js";
import { focusOutputIn, Scroller } from "./scroller.js";
import { SteerForm } from "./steer.js";

interface StretchProps {
  card: number;
  run: RunView;
  /** The offset to read forward from. Without it, the end is shown. */
  start?: number;
  moveTo(start?: number): void;
}

function Stretch({ card, run, start, moveTo }: StretchProps): JSX.Element {
  const { entries, dropped, todos, isCut, later, isWhole, received, fault } = useTranscript(card, run.id, start);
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
      <Scroller
        class="transcript"
        label={`Transcript of run ${run.id}`}
        follows={start === undefined && isLive}
        received={received}
      >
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

function Transcript({ card, run }: Pick<StretchProps, "card" | "run">): JSX.Element {
  const [start, setStart] = useState<number>();
  return <Stretch key={start} card={card} run={run} start={start} moveTo={setStart} />;
}

/** A run's transcript, or its raw log, and the way to steer it. */
export function RunOutput({ card, run }: { card: CardPageAnswer; run: RunView }): JSX.Element {
  const [isRaw, setRaw] = useState(false);
  const output = useRef<HTMLDivElement>(null);
  const maySteer = run.state === "running" && ROLES[run.role].writes && card.offered.includes("steer");
  return (
    <div ref={output} class="run-output">
      {isRaw ? (
        <RunLog key={run.id} card={card.id} run={run.id} />
      ) : (
        <Transcript key={run.id} card={card.id} run={run} />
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
      <SteerForm card={card} isLive={maySteer} onSteered={() => focusOutputIn(output.current)} />
    </div>
  );
}
