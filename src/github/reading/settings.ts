/** A repository's own settings and skills, from its default branch. */

import { ConfigError } from "../../config/error.js";
import { parseRepoSettings, REPO_FILE } from "../../config/file.js";
import { saveRepo } from "../../core/intake/repos.js";
import type { Repo } from "../../core/model/repos.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import { SKILL_FOLDERS } from "../../core/rules/cards/preflight.js";
import { LIMITS, megabytes } from "../../core/tools/limits.js";
import { unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { Schemas } from "../payloads.js";
import type { RepoScope } from "../scope.js";

/** A folder, a link or a submodule has another `type`, or none. */
type FileJson = Partial<Schemas["content-file"]>;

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
async function readSettingsFile(scope: RepoScope): Promise<RepoScope> {
  const { context, api, root } = scope;
  const { store } = context;
  const file = await unlessGone(api.get<FileJson>(`${root}/contents/${REPO_FILE}`));
  const seen = store.repoReads.get(scope.repo.id)?.settingsVersion;
  const version = digest(file?.type, file?.size, file?.content);
  const changes = seen === version ? null : file ? parseSettings(file) : { overrides: {}, settingsError: null };
  return store.transaction(() => {
    const before = store.repos.get(scope.repo.id) ?? scope.repo;
    if (!changes) return { ...scope, repo: before };
    const repo = { ...before, ...changes };
    saveRepo(context, repo);
    store.repoReads.put({ repoId: repo.id, settingsVersion: version });
    return { ...scope, repo };
  });
}

async function listSkills({ api, root }: RepoScope, folder: string): Promise<string[]> {
  const entries = await unlessGone(api.get<Schemas["content-directory"]>(`${root}/contents/${folder}`));
  return Array.isArray(entries)
    ? entries.filter(({ type }) => type !== "file").map(({ name }) => `${folder}/${name}`)
    : [];
}

/** The repository's own skills are listed only where one may be wanted, since most have none and a 404 is paid for. */
export async function readSettings(given: RepoScope, withSkills = false): Promise<RepoScope> {
  const scope = await readSettingsFile(given);
  const { context } = scope;
  if (!withSkills && settingsOf(context, scope.repo).skills.length + scope.repo.skills.length === 0) return scope;
  const skills = (await Promise.all(SKILL_FOLDERS.map((folder) => listSkills(scope, folder)))).flat();
  const repo = { ...(context.store.repos.get(scope.repo.id) ?? scope.repo), skills };
  saveRepo(context, repo);
  return { ...scope, repo };
}
