/** Pausing a repository, or the whole board. */

import type { Card } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import type { Context } from "../../ports/context.js";
import { refusal } from "../../tools/errors.js";
import { repoOf } from "../cards/lookups.js";
import { requireOperator, requireWriteIn, rightIn, type Viewer } from "./rights.js";

export interface Pauses {
  board: boolean;
  repos: string[];
}

const isBoardPaused = ({ store }: Context): boolean => store.board.get()?.paused === true;

export function pausesOf(context: Context, viewer: Viewer): Pauses {
  const repos = context.store.repos.paused().filter(({ id }) => rightIn(viewer, id));
  return { board: isBoardPaused(context), repos: repos.map(({ fullName }) => fullName) };
}

/** Pauses one repository, or the whole board. Live runs finish, and feedback is still recorded. */
export function setAllPaused(context: Context, viewer: Viewer, paused: boolean, repoName?: string): Pauses {
  const { store, clock } = context;
  if (repoName === undefined) requireOperator(viewer, "The whole board's pause");
  else requireWriteIn(context, viewer, repoName);
  return store.transaction(() => {
    const repo = repoName === undefined ? null : store.repos.byName(repoName.trim());
    if (repo === undefined) throw refusal(`The board knows no repository ${repoName}.`);
    if (repo) store.repos.put({ ...repo, paused });
    else store.board.put({ paused });
    if (!paused) store.notes.wakeHeld(clock.now(), repo ? "repo_paused" : "board_paused");
    return pausesOf(context, viewer);
  });
}

export function pauseHold(context: Context, card: Card): Hold | null {
  if (isBoardPaused(context)) return { reason: "board_paused" };
  const repo = repoOf(context, card);
  return repo?.paused ? { reason: "repo_paused", repo: repo.fullName } : null;
}
