import type { Context } from "../context.js";
import { isOperator, readableRepos, type Viewer, visibleRepo } from "../rights.js";
import type { Scope } from "./overview-store.js";

/** The cards that a viewer sees of `place`, which is OWNER/NAME or the path of a local repository, or of all places. */
export function scopeOf(context: Context, viewer: Viewer, place?: string): Scope {
  const readable = readableRepos(viewer);
  if (place === undefined) return { readable };
  const path = place.trim();
  if (isOperator(viewer) && context.host.isAbsolute(path))
    return { readable, path, isDefaultPath: path === context.config.default_workdir };
  const repo = visibleRepo(context, viewer, place);
  return repo ? { readable, repoId: repo.id } : { readable: [] };
}
