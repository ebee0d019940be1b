/** Gathers what was said about a card's lines, and follows each to the commit that is shown. */
import { useEffect, useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { followLine, MOST_COMMITS_FOLLOWED } from "../../core/text/moves.js";
import type { PlaceView } from "../../core/views/cards.js";
import type { Moves } from "../../core/views/diffs.js";
import type { ThreadsView } from "../../core/views/threads.js";
import { call, queryString } from "../lib/api.js";
import type { DraftComment } from "./review.js";
import { quoteOf, type Row } from "./rows.js";

/** It has no words, so that the lines are not drawn again when those change. */
interface Said {
  key: string;
  place: PlaceView;
  feedback: number[];
  finding?: number;
  draft?: string;
}

export interface Thread extends Said {
  /** In the commit that is shown. */
  path: string;
  /** Null where git does not tell. */
  line: number | null;
  isRewritten: boolean;
}

function followed(said: Said, shown: string | null, moves: Moves): Thread {
  const { path, line, deleted, commit } = said.place;
  const moved = commit === shown ? [] : moves[commit ?? ""];
  const file = moved?.find(({ from }) => from === path);
  const edits = file ? file.edits : moved && [];
  const now = edits && line !== null && !deleted ? followLine(edits, line) : null;
  return { ...said, path: file?.to ?? path, line: now?.line ?? null, isRewritten: now !== null && now.fate !== "same" };
}

/** A deleted line has another number with each base, and git cannot follow every commit. Their words tell then. */
function rowQuoted(rows: Row[], { line, deleted, hunk }: PlaceView): Row | undefined {
  if (line === null) return undefined;
  const quoted = (hunk?.split("\n") ?? []).filter((each) => /^[-+ ]/.test(each)).map((each) => each.slice(1).trimEnd());
  const says = (row: Row | undefined, back: number): boolean => row !== undefined && quoteOf(row) === quoted.at(-back);
  const distance = (row: Row): number => Math.abs(((deleted ? row.before : row.after) ?? 0) - line);
  function fits(row: Row, index: number): boolean {
    if (deleted ? row.kind !== "deleted" : row.after === undefined) return false;
    if (hunk === null) return deleted && distance(row) === 0;
    // Many lines are alike, so one with another number must follow the same line too.
    return says(row, 1) && (distance(row) === 0 || says(rows[index - 1], 2));
  }
  return rows.filter(fits).toSorted((one, other) => distance(one) - distance(other))[0];
}

/** Undefined if its line is not among the rows of its file. */
export function rowOf(rows: Row[], { line, place }: Thread): Row | undefined {
  return line === null ? rowQuoted(rows, place) : rows.find(({ after }) => after === Math.max(line, 1));
}

/** An item that handed a finding to the author is shown with that finding. */
function saidOn(card: CardPageAnswer, { findings }: ThreadsView, drafts: DraftComment[]): Said[] {
  return [
    ...findings.map(({ id, ...rest }) => ({ key: `finding ${id}`, finding: id, ...rest })),
    ...card.feedback.flatMap(({ id, place }) =>
      place && !findings.some(({ feedback }) => feedback.includes(id))
        ? { key: `feedback ${id}`, place, feedback: [id] }
        : [],
    ),
    ...drafts.map(({ id, place }) => ({ key: id, draft: id, place, feedback: [] })),
  ];
}

/** Without git's answer, findings are where the board last followed them to. */
function unfollowed({ findings, feedback }: CardPageAnswer): ThreadsView {
  const untold = findings.filter(({ body }) => !feedback.some((item) => item.kind === "finding" && item.body === body));
  return {
    moves: {},
    findings: untold.flatMap(({ id, path, line }) =>
      path === null ? [] : { id, place: { path, line, deleted: false, commit: null, hunk: null }, feedback: [] },
    ),
  };
}

/** A commit is as its giver wrote it, who may have been wrong. */
const isCommit = (commit: string | null | undefined): boolean => /^[\da-f]{4,40}$/.test(commit ?? "");

/** `shown` is null where there is no diff. */
export function useThreads(card: CardPageAnswer, shown: string | null, drafts: DraftComment[]): Thread[] {
  const [known, setKnown] = useState<{ to: string; view: ThreadsView | null }>();
  const commits = new Set([...card.feedback, ...drafts].map(({ place }) => place?.commit));
  const from = [...commits].filter((commit) => isCommit(commit) && commit !== shown).slice(-MOST_COMMITS_FOLLOWED);
  const handedOver = card.feedback.filter(({ kind }) => kind === "finding");
  const isNeeded = Boolean(shown) && from.length + card.findings.length > 0;
  useEffect(() => {
    if (!shown || !isNeeded) return undefined;
    let isWanted = true;
    const query = queryString({ to: shown, from: from.join() });
    void call<ThreadsView>("GET", `/api/v1/board/cards/${card.id}/threads${query}`)
      .catch(() => null)
      .then((view) => isWanted && setKnown({ to: shown, view }));
    return () => {
      isWanted = false;
    };
  }, [card.id, shown, from.join(), card.findings.length, handedOver.length]);
  const answer = known?.to === shown ? known : undefined;
  const view = answer?.view ?? unfollowed(card);
  // Until git has answered, the others would be drawn at the top and then jump.
  const isDue = ({ place }: Said): boolean => !isNeeded || answer !== undefined || place.commit === shown;
  return saidOn(card, view, drafts)
    .filter(isDue)
    .map((said) => followed(said, shown, view.moves));
}
