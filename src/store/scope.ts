/** Narrows a query to the cards that its viewer may read. */

import type { Readable, Scope } from "../core/ports/overview-store.js";

/** A condition on a row of `cards`. */
export const READABLE = `(:readable IS NULL
  OR (workspace_path IS NULL AND repo_id IN (SELECT value FROM json_each(:readable))))`;

/** The same on a row that has a `card_id`. */
export const OF_READABLE = `(:readable IS NULL OR card_id IN (SELECT id FROM cards WHERE ${READABLE}))`;

export const AT_PATH = `(:path IS NULL OR workspace_path = :path
  OR (:isDefaultPath AND workspace = 'worktree' AND workspace_path IS NULL AND repo_id IS NULL))`;

export const encoded = (readable: Readable): string | null => readable && JSON.stringify(readable);

export function scopeParameters({ readable, repoId, path, isDefaultPath }: Scope): Record<string, unknown> {
  return {
    readable: encoded(readable),
    repoId: repoId ?? null,
    path: path ?? null,
    isDefaultPath: isDefaultPath ? 1 : 0,
  };
}

export const recent = (since: number, readable: Readable): Record<string, unknown> => ({
  since,
  readable: encoded(readable),
});
