import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import stripAnsi from "strip-ansi";
import { plural } from "../../core/text/plain.js";
import { type CallEntry, type Entry, isCall, type TextEntry, type Todo } from "../../core/text/transcript.js";
import { PatchView } from "../diff/patch-view.js";
import { Markdown } from "../parts/markdown.js";

const VERBS = { command: "$", edit: "Edit", read: "Read", todos: "To do", other: "Use" };
const TODO_WORDS = { pending: "To do", in_progress: "In progress", completed: "Done", cancelled: "Dropped" };
/** A longer diff starts folded. */
const OPEN_PATCH_LINES = 60;

const lineCount = (text = ""): number => (text.trim() === "" ? 0 : text.trimEnd().split("\n").length);

/** A progress bar redraws its line after a carriage return. */
const asOnScreen = (text: string): string =>
  stripAnsi(text)
    .split("\n")
    .map((line) => line.split("\r").findLast(Boolean) ?? "")
    .join("\n");

/** What is inside is drawn only once it is opened. */
function Fold(props: { summary: ComponentChildren; opens?: boolean; children: ComponentChildren }): JSX.Element {
  const [chosen, choose] = useState<boolean>();
  const isOpen = chosen ?? props.opens ?? false;
  return (
    <details open={isOpen} onToggle={({ currentTarget: { open } }) => open !== isOpen && choose(open)}>
      <summary class="step">{props.summary}</summary>
      {isOpen && props.children}
    </details>
  );
}

export function TodoList({ todos }: { todos: Todo[] }): JSX.Element {
  return (
    <ul class="todos">
      {todos.map(({ text, state }, index) => (
        <li key={index} class={state} dir="auto">
          <span class="unseen">{TODO_WORDS[state]}: </span>
          {text}
        </li>
      ))}
    </ul>
  );
}

export const doneOf = (todos: Todo[]): string =>
  `${todos.filter(({ state }) => state === "completed").length} of ${todos.length} done`;

function Call({ call, isLive }: { call: CallEntry; isLive: boolean }): JSX.Element {
  const { action = "other", title = "", state, output, patch, todos } = call;
  const hasFailed = state === "failed";
  // Beside a diff or a list, the output only says that it worked.
  const result = hasFailed || !(patch || todos) ? output : undefined;
  const lines = lineCount(result);
  const summary = (
    <>
      <b>{title || todos ? VERBS[action] : "A call"}</b>
      {todos ? <span class="what">{doneOf(todos)}</span> : <code class="what">{title}</code>}
      {lines > 0 && <small>{plural(lines, "line")}</small>}
      {hasFailed && <span class="badge bad">Failed</span>}
      {state === "running" && (
        <span class={isLive ? "badge turn-author" : "badge"}>{isLive ? "Running" : "No result"}</span>
      )}
    </>
  );
  const isTitleLong = lineCount(title) > 1;
  if (lines === 0 && !patch && !todos && !isTitleLong) return <div class="step">{summary}</div>;
  return (
    <Fold summary={summary} opens={Boolean(patch) && !hasFailed && lineCount(patch) <= OPEN_PATCH_LINES}>
      {patch && <PatchView patch={patch} />}
      {todos && <TodoList todos={todos} />}
      {result && <pre class="result">{asOnScreen(result)}</pre>}
    </Fold>
  );
}

function Text({ kind, text }: TextEntry): JSX.Element {
  if (kind === "message") return <Markdown text={text} />;
  if (kind === "output") return <pre class="output">{asOnScreen(text)}</pre>;
  if (kind !== "thought") return <p class={`remark ${kind}`}>{text}</p>;
  return (
    <Fold summary={<b>Thinking</b>}>
      <Markdown text={text} />
    </Fold>
  );
}

export function EntryView({ entry, isLive }: { entry: Entry; isLive: boolean }): JSX.Element {
  // An entry that changes is replaced, so the rest are not drawn again.
  return useMemo(
    () => <li>{isCall(entry) ? <Call call={entry} isLive={isLive} /> : <Text {...entry} />}</li>,
    [entry, isLive],
  );
}
