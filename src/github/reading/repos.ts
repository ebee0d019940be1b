import { movedTo, saveRepo } from "../../core/intake/repos.js";
import type { Repo } from "../../core/model/repos.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import { boardIdentity } from "../../core/rules/cards/ownership.js";
import { ownerOf, requireServed, serves } from "../../core/rules/repos/owners.js";
import { requireRepoName } from "../../core/text/pasted.js";
import { noSuchRepo } from "../../core/tools/errors.js";
import { type Installation, installationOf, learnApp, readAccounts } from "../accounts.js";
import type { Caller } from "../client/caller.js";
import { unlessGone } from "../client/errors.js";
import type { InstallationJson, RepoJson } from "../payloads.js";
import { branchPath, type GitHubContext, type RepoScope, scopeOf } from "../scope.js";
import { readRules } from "./rules.js";
import { readSettings } from "./settings.js";

function remember(
  { context, client, webUrl }: GitHubContext,
  json: RepoJson,
  installationId: number,
  since?: number,
  renamedBranch?: string,
): Repo {
  const { repos } = context.store;
  const known = repos.get(json.id);
  // Made now, or a backup from before the first claim would be restored as another board.
  boardIdentity(context);
  const repo: Repo = {
    ...(known ?? {
      overrides: {},
      settingsError: null,
      paused: false,
      rules: [],
      skills: [],
    }),
    // This time is compared with GitHub's, and may be from a clock that was ahead.
    watchedSince: Math.min(known?.watchedSince ?? client.timeThere(since), client.timeThere()),
    id: json.id,
    fullName: json.full_name,
    url: `${webUrl}/${json.full_name}`,
    defaultBranch: json.default_branch ?? known?.defaultBranch ?? "main",
    isPublic: json.private === false,
    archived: json.archived === true,
    installationId,
    installed: true,
  };
  if (JSON.stringify(repo) !== JSON.stringify(known)) saveRepo(context, repo, renamedBranch);
  return repo;
}

/** For what GitHub has said just now. */
async function refresh(github: GitHubContext, json: RepoJson, installationId: number, since?: number): Promise<Repo> {
  const { repos, repoReads } = github.context.store;
  const former = repos.get(json.id)?.defaultBranch;
  const hasMoved = former !== undefined && former !== (json.default_branch ?? former);
  // A former name is gone, or leads to the new one. A branch that is merely no longer the default is still there.
  const path = `/repos/${json.full_name}/branches/${branchPath(former ?? "")}`;
  const api = github.client.installation({ installationId, fullName: json.full_name });
  const found = hasMoved && (await unlessGone(api.get<{ name: string }>(path)));
  const repo = remember(
    github,
    json,
    installationId,
    since,
    hasMoved && (found || null)?.name !== former ? former : undefined,
  );
  const pushedAt = json.pushed_at ? String(json.pushed_at) : null;
  if (hasMoved || pushedAt !== (repoReads.get(repo.id)?.pushedAt ?? null))
    repoReads.put({ repoId: repo.id, pushedAt, tip: null });
  return repo;
}

const callerIn = ({ client }: GitHubContext, { id, account }: Installation): Caller =>
  client.installation({ installationId: id, fullName: account });

/** A former name leads to the installation that has the repository now. */
async function installationOn(github: GitHubContext, name: string): Promise<Installation | null> {
  requireRepoName(name);
  await learnApp(github);
  const json = await unlessGone(github.client.app.get<InstallationJson>(`/repos/${name}/installation`));
  return json && installationOf(json);
}

/** One that was transferred to an account that is not served is in no list that the board reads. */
async function markUnlisted(github: GitHubContext, { id, fullName }: Repo, mayBeAnothers: boolean): Promise<void> {
  const { context } = github;
  // The repository's cards are told at once, whatever GitHub answers next.
  const known = context.store.repos.get(id);
  if (!known?.installed) return;
  saveRepo(context, { ...known, installed: false });
  const there = mayBeAnothers ? await installationOn(github, fullName) : null;
  const repo = context.store.repos.get(id);
  if (!there || !repo || serves(context, there.account)) return;
  saveRepo(context, { ...movedTo(repo, there.account), installationId: there.id, installed: !there.isSuspended });
}

/** Reads where the App is installed, under which names. */
export async function readInstallations(github: GitHubContext): Promise<void> {
  const { store, clock } = github.context;
  const startedAt = clock.now();
  const unlisted = new Map(store.repos.all().map((repo) => [repo.id, repo]));
  const { installations } = await readAccounts(github);
  const faults: unknown[] = [];
  const leaveAsTheyAre = (id: number): void => {
    for (const repo of unlisted.values()) if (repo.installationId === id) unlisted.delete(repo.id);
  };
  for (const installation of installations.filter(({ isSuspended }) => !isSuspended)) {
    const { id, account } = installation;
    if (!serves(github.context, account)) {
      leaveAsTheyAre(id);
      continue;
    }
    try {
      const api = callerIn(github, installation);
      for (const json of await api.list<RepoJson>("/installation/repositories", {}, "repositories")) {
        unlisted.delete((await refresh(github, json, id, startedAt)).id);
      }
    } catch (error) {
      // One installation's trouble says nothing about its repositories, and must not hide the others.
      faults.push(error);
      leaveAsTheyAre(id);
    }
  }
  const hasOthers = installations.some(({ account }) => !serves(github.context, account));
  for (const repo of unlisted.values())
    await markUnlisted(github, repo, hasOthers).catch((error) => faults.push(error));
  if (faults.length > 0) throw faults[0];
}

/** The repository of a webhook. A payload may be stale, so where it disagrees with the board, GitHub is asked. */
export async function scopeOfWebhook(
  github: GitHubContext,
  json: RepoJson,
  installationId: number,
  receivedAt: number,
): Promise<RepoScope | null> {
  const { repos } = github.context.store;
  await learnApp(github);
  // The webhook arrived before the board knew whom it serves.
  if (!repos.get(json.id) && !serves(github.context, ownerOf({ fullName: json.full_name }))) return null;
  const known = repos.get(json.id) ?? remember(github, json, installationId, receivedAt);
  const agrees =
    known.installed &&
    known.installationId === installationId &&
    known.fullName === json.full_name &&
    known.archived === (json.archived === true) &&
    known.isPublic === (json.private === false) &&
    known.defaultBranch === (json.default_branch ?? known.defaultBranch);
  if (!agrees) await readInstallations(github);
  const repo = repos.get(json.id);
  if (!repo?.installed) return null;
  const scope = await scopeOf(github, repo, receivedAt);
  return github.context.store.repoReads.get(repo.id)?.settingsVersion ? scope : readSettings(scope);
}

async function readRepo(github: GitHubContext, installation: Installation, name: string): Promise<Repo | null> {
  if (installation.isSuspended) return null;
  const json = await unlessGone(callerIn(github, installation).get<RepoJson>(`/repos/${name}`));
  return json && refresh(github, json, installation.id);
}

/** Finds OWNER/NAME through its installation. Null if the App cannot see it, and a refusal if it is not served. */
export async function findRepo(github: GitHubContext, name: string): Promise<Repo | null> {
  const installation = await installationOn(github, name);
  if (installation) requireServed(github.context, installation.account);
  return installation && readRepo(github, installation, name);
}

/** The same, where there is no caller to refuse. */
export async function findServedRepo(github: GitHubContext, name: string): Promise<Repo | null> {
  const installation = await installationOn(github, name);
  return installation && serves(github.context, installation.account) ? readRepo(github, installation, name) : null;
}

/** Reads all that a new card on `base` depends on. */
export async function readForNewCard(given: RepoScope, base?: string, withSkills = false): Promise<RepoScope> {
  const scope = await readSettings(given, withSkills);
  return readRules(scope, base?.trim() ?? settingsOf(scope.context, scope.repo).base);
}

export async function resolveRepo(github: GitHubContext, name: string, base?: string): Promise<string> {
  const repo = await findRepo(github, name.trim());
  if (!repo) throw noSuchRepo(name);
  return (await readForNewCard(await scopeOf(github, repo), base, true)).repo.fullName;
}
