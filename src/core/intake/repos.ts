import { apply } from "../door/apply.js";
import { GITHUB } from "../model/actors.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { ownerOf } from "../rules/repos/owners.js";
import { followOwners } from "./owners.js";

/** Returns the repository as it was. */
function storeRepo(context: Context, repo: Repo, renamedBranch?: string): Repo {
  const { store } = context;
  const before = store.repos.get(repo.id) ?? repo;
  store.repos.put(repo);
  const shown = ({ url, settingsError, installed, archived, defaultBranch, rules, overrides }: Repo): string =>
    JSON.stringify([url, settingsError, installed, archived, defaultBranch, rules, overrides]);
  if (before.archived && !repo.archived) store.notes.wakeHeld(context.clock.now(), "repo_archived");
  for (const { id } of shown(before) === shown(repo) ? [] : store.cards.unfinishedIn(repo.id)) {
    apply(context, GITHUB, id, { name: "repo_changed", formerUrl: before.url, renamedBranch });
  }
  return before;
}

/**
 * Stores what GitHub now says of a repository, and passes on to its cards what concerns them. `renamedBranch` is what
 * its default branch was called.
 */
export function saveRepo(context: Context, repo: Repo, renamedBranch?: string): void {
  context.store.transaction(() => {
    const before = storeRepo(context, repo, renamedBranch);
    if (ownerOf(before) !== ownerOf(repo)) followOwners(context);
  });
}

/** The same repository, under another account's name. */
export function movedTo(repo: Repo, account: string): Repo {
  const fullName = account + repo.fullName.slice(ownerOf(repo).length);
  return { ...repo, fullName, url: repo.url.slice(0, -repo.fullName.length) + fullName };
}

/**
 * Stores who owns the App, if an account does, and what each installation's account is called. Both at once, so that
 * the cards of an owner who was renamed are never taken for another's.
 */
export function saveAccounts(context: Context, appOwner: string | null, accounts: Map<number, string>): void {
  const { store } = context;
  const appOwners = appOwner === null ? [] : [appOwner];
  store.transaction(() => {
    const hasChanged = JSON.stringify(store.board.get()?.appOwners) !== JSON.stringify(appOwners);
    if (hasChanged) store.board.put({ appOwners });
    const renamed = store.repos.all().flatMap((repo) => {
      const account = accounts.get(repo.installationId);
      return account === undefined || account === ownerOf(repo) ? [] : movedTo(repo, account);
    });
    for (const repo of renamed) storeRepo(context, repo);
    if (hasChanged || renamed.length > 0) followOwners(context);
  });
}
