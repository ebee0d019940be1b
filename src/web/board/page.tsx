import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Overview } from "../../core/views/overview.js";
import type { Column } from "../../core/views/overview-store.js";
import { ResumeAll } from "../actions/buttons.js";
import { askForNewCard } from "../actions/new-card.js";
import { queryString } from "../lib/api.js";
import { useReading } from "../lib/reading.js";
import { useTitle } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { count } from "../lib/words.js";
import { Blank, Loading, Outside, Refusal } from "../parts/text.js";
import { BoardColumn } from "./column.js";
import { Filters, filterIn } from "./filters.js";
import { useBoardKeys } from "./keys.js";

const FOR_PEOPLE: Column[] = ["acceptance", "blocked", "triage", "held"];
/** The second of a pair is shown only while it has cards. */
const FLOW: [Column, Column?][] = [["todo", "scheduled"], ["ready"], ["running"], ["review"], ["done", "archived"]];

const sum = (columns: { count: number }[]): number => columns.reduce((total, column) => total + column.count, 0);

function FirstSteps(): JSX.Element {
  const { github, install_url } = useSession();
  return (
    <Blank title="No cards yet">
      <p>
        {github === "none"
          ? "Connect GitHub, and a labelled issue becomes a card. A card on a local repository needs no connection."
          : "Put the App's label on an issue, and an agent starts on it. Or write a card here."}
      </p>
      <div class="buttons">
        {github === "none" && (
          <a class="primary" href="/connect">
            Connect GitHub
          </a>
        )}
        <button type="button" onClick={askForNewCard}>
          Write a card
        </button>
        {install_url && <Outside href={install_url}>Install on a repository</Outside>}
      </div>
    </Blank>
  );
}

function PauseBanners({ paused }: Pick<Overview, "paused">): JSX.Element {
  return (
    <>
      {[...(paused.board ? [null] : []), ...paused.repos].map((repo) => (
        <div key={repo} class="banner buttons">
          {repo ?? "The whole board"} is paused: feedback is recorded, and nothing starts. <ResumeAll repo={repo} />
        </div>
      ))}
    </>
  );
}

export function BoardPage({ url }: { url: URL }): JSX.Element {
  const filter = filterIn(url);
  const isFiltered = Object.values(filter).some(Boolean);
  const [sizes, setSizes] = useState<Partial<Record<Column, number>>>({});
  const unasked = isFiltered ? {} : { archived: 0 };
  const { answer, problem } = useReading<Overview>(`/board${queryString({ ...filter, ...unasked, ...sizes })}`);
  const waiting = answer ? sum(FOR_PEOPLE.map((name) => answer.columns[name])) : 0;
  const total = answer ? sum(Object.values(answer.columns)) : 0;
  useTitle(waiting > 0 ? `(${count(waiting)}) Board` : "Board");
  useBoardKeys();

  function lanes({ columns }: Overview): JSX.Element {
    const column = (name: Column): JSX.Element => (
      <BoardColumn
        key={name}
        name={name}
        column={columns[name]}
        isFiltered={isFiltered}
        show={(size) => setSizes({ ...sizes, [name]: size })}
      />
    );
    return (
      <>
        <h2 class="band">
          Needs you <span class={waiting > 0 ? "count lit" : "count"}>{count(waiting)}</span>
        </h2>
        <div class="columns for-people">{FOR_PEOPLE.map(column)}</div>
        <h2 class="band">On its way</h2>
        <div class="columns flow">
          {FLOW.map(([name, second]) => (
            <div key={name} class="stack">
              {column(name)}
              {second && columns[second].count > 0 && column(second)}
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
      <p>The search looks at titles, and knows a card as K12 and an issue or pull request as #34.</p>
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
      {problem?.status !== 0 && <Refusal text={problem?.message} />}
      {!answer && !problem && <Loading />}
      {answer && <PauseBanners paused={answer.paused} />}
      {answer && total > 0 && lanes(answer)}
      {answer && total === 0 && (isFiltered ? noMatch : <FirstSteps />)}
    </div>
  );
}
