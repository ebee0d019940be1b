/** Pausing a repository, or the whole board. */

import type { Card } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import type { Context } from "../../ports/context.js";
import { clip } from "../../text/plain.js";
import { refusal } from "../../tools/errors.js";
import { repoOf } from "../cards/lookups.js";
import { localAnchor } from "../cards/preflight.js";
import { knownPaths, pathNamed } from "./paths.js";
import { isOperator, requireOperator, requireWriteIn, rightIn, type Viewer } from "./rights.js";

export interface Pauses {
  board: boolean;
  /** Each is OWNER/NAME, or the path of a local repository. */
  repos: string[];
}

const isBoardPaused = ({ store }: Context): boolean => store.board.get()?.paused === true;

export function pausesOf(context: Context, viewer: Viewer): Pauses {
  const { repos, pausedPaths } = context.store;
  const names = repos.paused().flatMap(({ id, fullName }) => (rightIn(viewer, id) ? fullName : []));
  const paths = isOperator(viewer) ? pausedPaths.all().map(({ path }) => path) : [];
  return { board: isBoardPaused(context), repos: [...names, ...paths] };
}

/** A repository on GitHub, a local one, or with neither the whole board. */
interface Place {
  repoId?: number;
  path?: string;
}

/** It throws if the viewer may not pause it. */
export function placeToPause(context: Context, viewer: Viewer, name?: string): Place {
  const { store, host } = context;
  if (name === undefined) {
    requireOperator(viewer, "The whole board's pause");
    return {};
  }
  const path = pathNamed(context, name);
  if (path !== null) {
    requireOperator(viewer, "A local repository's pause", "repo");
    if (store.pausedPaths.get(path) || knownPaths(context).includes(path) || host.isRepository(path)) return { path };
    throw refusal(`The path "${clip(path, 200)}" is not a git repository.`, "repo");
  }
  requireWriteIn(context, viewer, name);
  const repo = store.repos.byName(name.trim());
  if (!repo) throw refusal(`The board knows no repository ${name}.`);
  return { repoId: repo.id };
}

/** Live runs finish, and feedback is still recorded. */
export function setPaused({ store, clock }: Context, { repoId, path }: Place, paused: boolean): void {
  store.transaction(() => {
    const repo = repoId === undefined ? undefined : store.repos.get(repoId);
    if (repo) store.repos.put({ ...repo, paused });
    else if (path === undefined) store.board.put({ paused });
    else if (paused) store.pausedPaths.put({ path });
    else store.pausedPaths.remove(path);
    // The dispatcher's look at a card brings its column and its status up to date.
    if (paused) {
      store.notes.wakeQueued(clock.now());
      store.notes.wakeHeld(clock.now());
    } else store.notes.wakeHeld(clock.now(), repo || path ? "repo_paused" : "board_paused");
  });
}

export function pauseHold(context: Context, card: Card): Hold | null {
  if (isBoardPaused(context)) return { reason: "board_paused" };
  const repo = repoOf(context, card);
  if (repo?.paused) return { reason: "repo_paused", repo: repo.fullName };
  const path = localAnchor(context, card);
  return path !== null && context.store.pausedPaths.get(path) ? { reason: "repo_paused", repo: path } : null;
}
