/** Pausing a repository, or the whole board. */

import { type Context, repoOf } from "./context.js";
import { refusal } from "./errors.js";
import type { Wait } from "./guard.js";
import type { Card } from "./model.js";

const BOARD_PAUSED = "board_paused";
const REPO_PAUSED = "repo_paused";

export interface Pauses {
  board: boolean;
  repos: string[];
}

const isBoardPaused = ({ store }: Context): boolean => store.memos.get(BOARD_PAUSED) === true;

export function pausesOf(context: Context): Pauses {
  const repos = context.store.repos.all().filter((each) => each.paused);
  return { board: isBoardPaused(context), repos: repos.map(({ fullName }) => fullName) };
}

/** Pauses one repository, or the whole board. Live runs finish, and feedback is still recorded. */
export function setAllPaused(context: Context, paused: boolean, repoName?: string): Pauses {
  const { store, clock } = context;
  return store.transaction(() => {
    const repo = repoName === undefined ? null : store.repos.byName(repoName.trim());
    if (repo === undefined) throw refusal(`The board knows no repository ${repoName}.`);
    if (repo) store.repos.put({ ...repo, paused });
    else store.memos.put(BOARD_PAUSED, paused);
    if (!paused) store.cards.wakeHeld(clock.now(), repo ? REPO_PAUSED : BOARD_PAUSED);
    return pausesOf(context);
  });
}

export function pauseHold(context: Context, card: Card): Wait | null {
  const hold = (reason: string, what: string, option: string): Wait => ({
    reason,
    detail: `${what} is paused: feedback is recorded, and nothing starts.`,
    remedy: `The board's operator resumes it (kanbounce resume ${option}).`,
    until: null,
  });
  if (isBoardPaused(context)) return hold(BOARD_PAUSED, "The whole board", "--all");
  const repo = repoOf(context, card);
  return repo?.paused ? hold(REPO_PAUSED, repo.fullName, `--repo ${repo.fullName}`) : null;
}
