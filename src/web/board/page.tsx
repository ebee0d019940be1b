import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Column, NEEDS_A_PERSON } from "../../core/ports/overview-store.js";
import type { Overview } from "../../core/views/overview.js";
import { Desk } from "../desk/list.js";
import { takeRows } from "../desk/rows.js";
import { queryString } from "../lib/api.js";
import { useReading } from "../lib/reading.js";
import { go, useTitle } from "../lib/router.js";
import { mayAct, useSession } from "../lib/session.js";
import { count } from "../lib/words.js";
import { Blank, Loading, ReadingFault } from "../parts/text.js";
import { BoardColumn } from "./column.js";
import { Filters, filterIn, sizesIn } from "./filters.js";
import { FirstSteps } from "./first-steps.js";
import { titlesIn, useBoardKeys } from "./keys.js";
import { LaneLinks } from "./lane-links.js";
import { useLastPlace } from "./place.js";

const FLOW: Column[][] = [["todo", "scheduled"], ["ready"], ["running"], ["review", "landing"], ["done", "archived"]];
/** These are named only while they have cards. */
const RARE: Column[] = ["to_review", "triage", "held", "scheduled", "landing", "archived"];

const cardsIn = ({ columns }: Overview, names = Object.keys(columns) as readonly Column[]): number =>
  names.reduce((total, name) => total + columns[name].count, 0);

interface LanesProps {
  board: Overview;
  isFiltered: boolean;
  show(sizes: Partial<Record<Column, number>>): void;
}

function Lanes({ board, isFiltered, show }: LanesProps): JSX.Element {
  const isShown = (name: Column): boolean => board.columns[name].count > 0 || !(isFiltered || RARE.includes(name));
  const flow = FLOW.map((names) => names.filter(isShown)).filter((names) => names.length > 0);
  const waiting = cardsIn(board, NEEDS_A_PERSON);
  const hasDesk = waiting > 0 || !isFiltered;
  const name = mayAct(useSession()) ? "Needs you" : "Needs a maintainer";
  return (
    <>
      <div class="board-top">
        {hasDesk && (
          <h2 class="band">
            {name} <span class={waiting > 0 ? "count lit" : "count"}>{count(waiting)}</span>
          </h2>
        )}
        <LaneLinks board={board} names={[...NEEDS_A_PERSON.filter(isShown), ...flow.flat()]} />
      </div>
      {hasDesk && <Desk board={board} name={name} show={show} />}
      {flow.length > 0 && <h2 class="band">{isFiltered ? "In the lanes" : "On its way"}</h2>}
      <div class="columns">
        {flow.map((names) => (
          <div key={names[0]} class="stack">
            {names.map((each) => (
              <BoardColumn
                key={each}
                name={each}
                column={board.columns[each]}
                show={(size) => show({ [each]: size })}
              />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}

const NoMatch = (): JSX.Element => (
  <Blank title="No card matches">
    <p>The search looks at titles. It also knows K12, #34, PR 34, acme/blog#34 and links.</p>
    <a href="/">Show all cards</a>
  </Blank>
);

/** Enter in the search opens the only match, or goes to the first of several, once they have been read. */
function useFirstMatch(isRead: boolean, matches: number): () => void {
  const [isWanted, setWanted] = useState(false);
  useLayoutEffect(() => {
    if (!isWanted || !isRead) return;
    setWanted(false);
    const [first] = titlesIn(document);
    if (matches === 1) first?.click();
    else first?.focus();
  }, [isWanted, isRead]);
  return () => setWanted(true);
}

export function BoardPage({ url }: { url: URL }): JSX.Element {
  const [filter, sizes] = [filterIn(url), sizesIn(url)];
  const asked = queryString(filter);
  const unasked: Record<string, number> = asked ? {} : { archived: 0 };
  const { answer, problem } = useReading<Overview>(`/board${queryString({ ...filter, ...unasked, ...sizes })}`);
  // The last answer stays while that for another filter is on its way.
  const answered = useMemo(() => {
    if (answer) takeRows(answer, asked);
    return answer && asked;
  }, [answer]);
  const [waiting, total] = answer ? [cardsIn(answer, NEEDS_A_PERSON), cardsIn(answer)] : [0, 0];
  useTitle(waiting > 0 ? `(${count(waiting)}) Board` : "Board");
  useBoardKeys();
  useLastPlace(answer !== undefined);
  const goToMatch = useFirstMatch(answered === asked, total);
  const show: LanesProps["show"] = (more) => go(`/${queryString({ ...filter, ...sizes, ...more })}`, "replaceState");
  return (
    <div class="board">
      <h1 class="unseen">Board</h1>
      {(total > 0 || asked || answered || document.activeElement?.id === "search") && (
        <Filters filter={filter} onEnter={goToMatch} />
      )}
      <p class="unseen" role="status">
        {answered && `Matching cards: ${count(total)}`}
      </p>
      <ReadingFault problem={problem} />
      {!answer && !problem && <Loading />}
      {answer && total > 0 && <Lanes board={answer} isFiltered={Boolean(answered)} show={show} />}
      {answer && total === 0 && (answered ? <NoMatch /> : <FirstSteps />)}
    </div>
  );
}
