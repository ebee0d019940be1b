import { settingsOf } from "../../core/context.js";
import { noSuchRepo } from "../../core/errors.js";
import { saveRepo } from "../../core/intake/repos.js";
import type { Repo } from "../../core/model.js";
import { boardIdentity } from "../../core/ownership.js";
import { requireRepoName } from "../../core/views/pasted.js";
import { unlessGone } from "../client/errors.js";
import type { RepoJson, Schemas } from "../payloads.js";
import { branchPath, type GitHubContext, type RepoScope, scopeOf } from "../scope.js";
import { readRules } from "./rules.js";
import { readSettings } from "./settings.js";

type InstallationJson = Schemas["installation"];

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
    // It is compared with GitHub's times, and may be from a clock that was ahead.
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
  const found = hasMoved && (await unlessGone(github.client.installation(installationId).get<{ name: string }>(path)));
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

/** Reads where the App is installed, under which names. */
export async function readInstallations(github: GitHubContext): Promise<void> {
  const { store, clock } = github.context;
  const startedAt = clock.now();
  const unlisted = new Map(store.repos.all().map((repo) => [repo.id, repo]));
  const faults: unknown[] = [];
  for (const { id, suspended_at } of await github.client.app.list<InstallationJson>("/app/installations")) {
    if (suspended_at) continue;
    try {
      for (const json of await github.client
        .installation(id)
        .list<RepoJson>("/installation/repositories", {}, "repositories")) {
        unlisted.delete((await refresh(github, json, id, startedAt)).id);
      }
    } catch (error) {
      // One installation's trouble says nothing about its repositories, and must not hide the others.
      faults.push(error);
      for (const repo of unlisted.values()) if (repo.installationId === id) unlisted.delete(repo.id);
    }
  }
  store.transaction(() => {
    for (const { id } of unlisted.values()) {
      const repo = store.repos.get(id);
      if (repo?.installed) saveRepo(github.context, { ...repo, installed: false });
    }
  });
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

/** Finds OWNER/NAME through its installation. Null if the App cannot see it. */
export async function findRepo(github: GitHubContext, name: string): Promise<Repo | null> {
  requireRepoName(name);
  const installation = await unlessGone(github.client.app.get<InstallationJson>(`/repos/${name}/installation`));
  if (!installation || installation.suspended_at) return null;
  const json = await unlessGone(github.client.installation(installation.id).get<RepoJson>(`/repos/${name}`));
  return json && refresh(github, json, installation.id);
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
