import { GITHUB } from "../actors.js";
import { apply } from "../apply.js";
import type { Context } from "../context.js";
import type { Repo } from "../model.js";

/** Stores what GitHub now says of a repository, and passes on to its cards what concerns them. */
export function saveRepo(context: Context, repo: Repo): void {
  const { store } = context;
  store.transaction(() => {
    const before = store.repos.get(repo.id) ?? repo;
    store.repos.put(repo);
    const shown = ({ url, settingsError, installed, rules, overrides }: Repo): string =>
      JSON.stringify([url, settingsError, installed, rules, overrides]);
    if (shown(before) === shown(repo)) return;
    for (const { id } of store.cards.unfinishedIn(repo.id)) {
      apply(context, GITHUB, id, { name: "repo_changed", formerUrl: before.url });
    }
  });
}
