import { useEffect, useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import type { DiffView } from "../../core/text/diff.js";
import { messageOf } from "../../core/tools/errors.js";
import { call } from "../lib/api.js";

interface State {
  diff?: DiffView;
  /** Of another commit. It does not take the place of what someone is reading until they ask. */
  newer?: DiffView;
  problem?: string;
}

function withAnswer({ diff }: State, answer: DiffView): State {
  if (!diff?.commit) return { diff: answer };
  // The same files, so that what is open among them stays so.
  if (diff.commit === answer.commit && diff.from === answer.from) return { diff: { ...answer, files: diff.files } };
  return { diff, newer: answer };
}

/** A diff is costly, so it is read again only when the card may have got another commit. */
export function useDiff(card: CardPageAnswer, query: string): State & { refresh(): void } {
  const [state, setState] = useState<State>({});
  const [tries, setTries] = useState(0);
  const { id, judged_head, has_unpushed_work, offered, runs } = card;
  // The work of a run that was stopped is saved after it has ended.
  const authored = runs
    .filter(({ role }) => role === "author")
    .map(({ state, has_change, commit }) => [state, has_change, commit]);
  const version = String([judged_head, has_unpushed_work, offered.includes("allow"), authored, tries]);
  useEffect(() => {
    let isWanted = true;
    call<DiffView>("GET", `/api/v1/cards/${id}/diff${query}`).then(
      (answer) => isWanted && setState((known) => withAnswer(known, answer)),
      (error) => isWanted && setState((known) => ({ ...known, problem: messageOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [id, query, version]);
  const refresh = (): void => (state.newer ? setState({ diff: state.newer }) : setTries(tries + 1));
  return { ...state, refresh };
}
