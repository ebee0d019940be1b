import { ConfigError } from "../../config/error.js";
import { parseRepoSettings, REPO_FILE } from "../../config/file.js";
import { settingsOf } from "../../core/context.js";
import { invalid, refusal } from "../../core/errors.js";
import { LIMITS, megabytes } from "../../core/limits.js";
import type { Repo } from "../../core/model.js";
import { saveRepo } from "../../core/pulls/repos.js";
import { unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import { type Hub, memo, type Visit, visit } from "../hub.js";
import type { RepoJson } from "../payloads.js";
import { readRules } from "./rules.js";

interface InstallationJson {
  id: number;
  suspended_at?: string | null;
}

function remember({ context, webUrl }: Hub, json: RepoJson, installationId: number, since?: number): Repo {
  const { repos } = context.store;
  const known = repos.get(json.id);
  const repo: Repo = {
    ...(known ?? {
      overrides: {},
      settingsError: null,
      paused: false,
      rules: [],
      watchedSince: since ?? context.clock.now(),
    }),
    id: json.id,
    fullName: json.full_name,
    url: `${webUrl}/${json.full_name}`,
    defaultBranch: json.default_branch ?? known?.defaultBranch ?? "main",
    installationId,
    installed: true,
  };
  if (JSON.stringify(repo) !== JSON.stringify(known)) saveRepo(context, repo);
  return repo;
}

/** Reads where the App is installed, under which names. */
export async function readInstallations(hub: Hub): Promise<void> {
  const { store, clock } = hub.context;
  const startedAt = clock.now();
  const unlisted = new Map(store.repos.all().map((repo) => [repo.id, repo]));
  const faults: unknown[] = [];
  for (const { id, suspended_at } of await hub.client.app.list<InstallationJson>("/app/installations")) {
    if (suspended_at) continue;
    try {
      for (const json of await hub.client
        .installation(id)
        .list<RepoJson>("/installation/repositories", {}, "repositories")) {
        unlisted.delete(remember(hub, json, id, startedAt).id);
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
      if (repo?.installed) saveRepo(hub.context, { ...repo, installed: false });
    }
  });
  if (faults.length > 0) throw faults[0];
}

/** The repository of a webhook. A payload may be stale, so where it disagrees with the board, GitHub is asked. */
export async function visitFor(
  hub: Hub,
  json: RepoJson,
  installationId: number,
  heardAt: number,
): Promise<Visit | null> {
  const { repos } = hub.context.store;
  const known = repos.get(json.id) ?? remember(hub, json, installationId, heardAt);
  const agrees =
    known.installed &&
    known.installationId === installationId &&
    known.fullName === json.full_name &&
    known.defaultBranch === (json.default_branch ?? known.defaultBranch);
  if (!agrees) await readInstallations(hub);
  const repo = repos.get(json.id);
  if (!repo?.installed) return null;
  const here = await visit(hub, repo, heardAt);
  return memo(hub, `settings:${repo.id}`).get() === undefined ? readSettings(here) : here;
}

/** Finds OWNER/NAME through its installation. Null if the App cannot see it. */
export async function findRepo(hub: Hub, name: string): Promise<Repo | null> {
  if (!/^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(name)) throw invalid(`The repo "${name}" is not of the form OWNER/NAME.`);
  const installation = await unlessGone(hub.client.app.get<InstallationJson>(`/repos/${name}/installation`));
  if (!installation || installation.suspended_at) return null;
  const json = await unlessGone(hub.client.installation(installation.id).get<RepoJson>(`/repos/${name}`));
  return json && remember(hub, json, installation.id);
}

/** Reads all that a new card on `base` depends on. */
export async function readForNewCard(visit: Visit, base?: string): Promise<Visit> {
  const here = await readSettings(visit);
  return readRules(here, base?.trim() ?? settingsOf(here.context, here.repo).base);
}

export async function resolveRepo(hub: Hub, name: string, base?: string): Promise<string> {
  const repo = await findRepo(hub, name.trim());
  if (!repo) throw refusal(`The App is not installed on ${name}, or there is no such repository.`);
  return (await readForNewCard(await visit(hub, repo), base)).repo.fullName;
}

interface FileJson {
  type?: string;
  size?: number;
  content?: string;
}

function parseSettings({ type, size = 0, content = "" }: FileJson): Pick<Repo, "settingsError"> & Partial<Repo> {
  if (type !== "file") return { settingsError: `${REPO_FILE} is not a plain file.` };
  if (size > LIMITS.configBytes)
    return { settingsError: `${REPO_FILE} is larger than the limit of ${megabytes(LIMITS.configBytes)}.` };
  try {
    return { overrides: parseRepoSettings(Buffer.from(content, "base64")), settingsError: null };
  } catch (error) {
    if (error instanceof ConfigError) return { settingsError: error.message };
    throw error;
  }
}

/** Reads the settings file from the default branch. While it is broken, the last good one stands. */
export async function readSettings(here: Visit): Promise<Visit> {
  const { context, api, root } = here;
  const { store } = context;
  const file = await unlessGone(api.get<FileJson>(`${root}/contents/${REPO_FILE}`));
  const seen = memo<string>(here, `settings:${here.repo.id}`);
  const version = digest(file?.type, file?.size, file?.content);
  const changes = seen.get() === version ? null : file ? parseSettings(file) : { overrides: {}, settingsError: null };
  return store.transaction(() => {
    const before = store.repos.get(here.repo.id) ?? here.repo;
    if (!changes) return { ...here, repo: before };
    const repo = { ...before, ...changes };
    saveRepo(context, repo);
    seen.put(version);
    return { ...here, repo };
  });
}
