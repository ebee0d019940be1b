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

/** With no repository, the whole board. */
type Place = { repoId?: number };

/** It throws if the viewer may not pause it. */
export function placeToPause(context: Context, viewer: Viewer, name?: string): Place {
  if (name === undefined) {
    requireOperator(viewer, "The whole board's pause");
    return {};
  }
  requireWriteIn(context, viewer, name);
  const repo = context.store.repos.byName(name.trim());
  if (!repo) throw refusal(`The board knows no repository ${name}.`);
  return { repoId: repo.id };
}

/** Live runs finish, and feedback is still recorded. */
export function setPaused({ store, clock }: Context, { repoId }: Place, paused: boolean): void {
  store.transaction(() => {
    const repo = repoId === undefined ? undefined : store.repos.get(repoId);
    if (repo) store.repos.put({ ...repo, paused });
    else store.board.put({ paused });
    if (!paused) store.notes.wakeHeld(clock.now(), repo ? "repo_paused" : "board_paused");
  });
}

export function pauseHold(context: Context, card: Card): Hold | null {
  if (isBoardPaused(context)) return { reason: "board_paused" };
  const repo = repoOf(context, card);
  return repo?.paused ? { reason: "repo_paused", repo: repo.fullName } : null;
}
