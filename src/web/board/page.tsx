import type { JSX } from "preact";
import { COLUMNS, type Column, NEEDS_A_PERSON } from "../../core/ports/overview-store.js";
import type { Overview } from "../../core/views/overview.js";
import { queryString } from "../lib/api.js";
import { useReading } from "../lib/reading.js";
import { go, useTitle } from "../lib/router.js";
import { mayAct, useSession } from "../lib/session.js";
import { count } from "../lib/words.js";
import { Blank, LaneName, Loading, ReadingFault } from "../parts/text.js";
import { BoardColumn } from "./column.js";
import { Filters, filterIn } from "./filters.js";
import { FirstSteps } from "./first-steps.js";
import { useBoardKeys } from "./keys.js";
import { useLastPlace } from "./place.js";

/** The second of a pair is shown only while it has cards. */
const FLOW: [Column, Column?][] = [
  ["todo", "scheduled"],
  ["ready"],
  ["running"],
  ["review", "landing"],
  ["done", "archived"],
];

const sum = (columns: { count: number }[]): number => columns.reduce((total, column) => total + column.count, 0);

const forPeople = ({ columns }: Overview): Column[] =>
  NEEDS_A_PERSON.filter((name) => name !== "to_review" || columns[name].count > 0);

const inFlow = ({ columns }: Overview): Column[][] =>
  FLOW.map(([name, second]) => (second && columns[second].count > 0 ? [name, second] : [name]));

function jumpTo(name: Column): void {
  const column = document.querySelector<HTMLElement>(`[data-column="${name}"]`);
  column?.focus({ preventScroll: true });
  column?.scrollIntoView();
}

/** On a narrow screen the columns are one below another. */
function LaneLinks({ board }: { board: Overview }): JSX.Element {
  return (
    <nav class="lane-links" aria-label="Lanes">
      {[...forPeople(board), ...inFlow(board).flat()].map((name) => (
        <button key={name} type="button" onClick={() => jumpTo(name)}>
          <LaneName lane={name} /> <span class="count">{count(board.columns[name].count)}</span>
        </button>
      ))}
    </nav>
  );
}

export function BoardPage({ url }: { url: URL }): JSX.Element {
  const filter = filterIn(url);
  const isFiltered = Object.values(filter).some(Boolean);
  const sizes = Object.fromEntries(
    COLUMNS.flatMap((name) => url.searchParams.getAll(name).map((size) => [name, size])),
  );
  const unasked: Record<string, number> = isFiltered ? {} : { archived: 0 };
  const { answer, problem } = useReading<Overview>(`/board${queryString({ ...filter, ...unasked, ...sizes })}`);
  const waiting = answer ? sum(NEEDS_A_PERSON.map((name) => answer.columns[name])) : 0;
  const total = answer ? sum(Object.values(answer.columns)) : 0;
  useTitle(waiting > 0 ? `(${count(waiting)}) Board` : "Board");
  useBoardKeys();
  useLastPlace(answer !== undefined);
  const isWriter = mayAct(useSession());

  function lanes(board: Overview): JSX.Element {
    const column = (name: Column): JSX.Element => (
      <BoardColumn
        key={name}
        name={name}
        column={board.columns[name]}
        isFiltered={isFiltered}
        show={(size) => go(`/${queryString({ ...filter, ...sizes, [name]: size })}`, "replaceState")}
      />
    );
    return (
      <>
        <LaneLinks board={board} />
        <h2 class="band">
          {isWriter ? "Needs you" : "Needs a maintainer"}{" "}
          <span class={waiting > 0 ? "count lit" : "count"}>{count(waiting)}</span>
        </h2>
        <div class="columns for-people">{forPeople(board).map(column)}</div>
        <h2 class="band">On its way</h2>
        <div class="columns flow">
          {inFlow(board).map((names) => (
            <div key={names[0]} class="stack">
              {names.map(column)}
            </div>
          ))}
        </div>
        <p class="keys">
          <kbd>/</kbd> search <kbd>n</kbd> new card <kbd>← ↑ ↓ →</kbd> between cards <kbd>m</kbd> a card's actions
        </p>
      </>
    );
  }

  const noMatch = (
    <Blank title="No card matches">
      <p>The search looks at titles. It also knows K12, #34, PR 34, acme/blog#34 and links.</p>
      <a href="/">Show all cards</a>
    </Blank>
  );
  return (
    <div class="board">
      <h1 class="unseen">Board</h1>
      {(total > 0 || isFiltered || document.activeElement?.id === "search") && <Filters filter={filter} />}
      <p class="unseen" role="status">
        {isFiltered && answer && `Matching cards: ${count(total)}`}
      </p>
      <ReadingFault problem={problem} />
      {!answer && !problem && <Loading />}
      {answer && total > 0 && lanes(answer)}
      {answer && total === 0 && (isFiltered ? noMatch : <FirstSteps />)}
    </div>
  );
}
