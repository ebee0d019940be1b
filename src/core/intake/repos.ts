import { GITHUB } from "../actors.js";
import { apply } from "../apply.js";
import type { Context } from "../context.js";
import type { Repo } from "../model.js";

/**
 * Stores what GitHub now says of a repository, and passes on to its cards what concerns them. `renamedBranch` is what
 * its default branch was called.
 */
export function saveRepo(context: Context, repo: Repo, renamedBranch?: string): void {
  const { store } = context;
  store.transaction(() => {
    const before = store.repos.get(repo.id) ?? repo;
    store.repos.put(repo);
    const shown = ({ url, settingsError, installed, archived, defaultBranch, rules, overrides }: Repo): string =>
      JSON.stringify([url, settingsError, installed, archived, defaultBranch, rules, overrides]);
    if (before.archived && !repo.archived) store.cards.wakeHeld(context.clock.now(), "repo_archived");
    if (shown(before) === shown(repo)) return;
    for (const { id } of store.cards.unfinishedIn(repo.id)) {
      apply(context, GITHUB, id, { name: "repo_changed", formerUrl: before.url, renamedBranch });
    }
  });
}
