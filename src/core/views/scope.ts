import type { Context } from "../ports/context.js";
import type { Scope } from "../ports/overview-store.js";
import { defaultPath, pathNamed } from "../rules/repos/paths.js";
import { isOperator, readableRepos, type Viewer, visibleRepo } from "../rules/repos/rights.js";

/** The cards that a viewer sees of `place`, which is OWNER/NAME or the path of a local repository, or of all places. */
export function scopeOf(context: Context, viewer: Viewer, place?: string): Scope {
  const readable = readableRepos(viewer);
  if (place === undefined) return { readable };
  const path = isOperator(viewer) ? pathNamed(context, place) : null;
  if (path !== null) return { readable, path, isDefaultPath: path === defaultPath(context) };
  const repo = visibleRepo(context, viewer, place);
  return repo ? { readable, repoId: repo.id } : { readable: [] };
}
