/** Each step returns what it read back from GitHub, or throws what is at fault. */

import { loadCard } from "../core/rules/cards/lookups.js";
import { OWN_CHECK } from "../core/rules/pulls/rules.js";
import { shortSha } from "../core/text/plain.js";
import { statusOf, unlessGone } from "../github/client/errors.js";
import { beyond, type InstallationFacts } from "../github/inspect.js";
import { MANIFEST } from "../github/manifest.js";
import type { CheckRunJson, InlineJson, IssueJson } from "../github/payloads.js";
import { findRepo } from "../github/reading/repos.js";
import { readRules } from "../github/reading/rules.js";
import { isApp, scopeOf } from "../github/scope.js";
import { marked } from "../github/writing/markers.js";
import { pullFrom, tipOf } from "./lookups.js";
import { known, type Progress } from "./progress.js";
import { poll, readBack } from "./waiting.js";

const TITLE = "Rehearsal of kanbounce";
const BODY = "`kanbounce rehearse` opened this to try the App's installation, and closes it within two minutes.";

async function findInstallation({ stage, name }: Progress): Promise<InstallationFacts | null> {
  const { client, appId } = stage.github;
  try {
    return await unlessGone(client.app.get<InstallationFacts>(`/repos/${name}/installation`));
  } catch (error) {
    if (statusOf(error) !== 401) throw error;
    throw new Error(`GitHub refuses the key of App ${appId}. Check APP_ID, the private key and this machine's clock.`);
  }
}

async function installation(progress: Progress): Promise<string> {
  const { stage, name } = progress;
  const missing = `The App is not installed on ${name}, or there is no such repository.`;
  const found = await poll(progress, () => findInstallation(progress));
  if (!found) throw new Error(`${missing} Add it under "Repository access" in the installation's settings.`);
  if (found.suspended_at) throw new Error("The installation is suspended. An owner can unsuspend it in its settings.");
  const lacking = beyond(MANIFEST.default_permissions, found.permissions);
  const fix = `Add that in the App's settings, under "Permissions & events", and have an owner accept it.`;
  if (lacking) throw new Error(`The installation lacks ${lacking}. ${fix}`);
  const repo = await poll(progress, () => findRepo(stage.github, name));
  if (!repo) throw new Error(missing);
  if (repo.archived) throw new Error(`${repo.fullName} is archived. Unarchive it in its settings.`);
  // The rules are read, and the repository's own settings are not: they may name profiles and commands.
  progress.scope = await poll(progress, async () => readRules(await scopeOf(stage.github, repo), null));
  return `${progress.scope.slug} is installed, with the permissions of app.yml.`;
}

async function issue(progress: Progress): Promise<string> {
  const { api, root } = known(progress.scope);
  progress.issue = null;
  const { number } = await api
    .send<IssueJson>("POST", `${root}/issues`, { title: TITLE, body: marked(BODY, progress.key) })
    .catch((error: unknown) => {
      // After a refusal, unlike after a lost answer, there is none to look for.
      if ((statusOf(error) ?? 500) < 500) progress.issue = undefined;
      if (statusOf(error) !== 410) throw error;
      throw new Error('The repository has no issues. Turn them on in its settings, under "Features".');
    });
  progress.issue = number;
  await poll(progress, async () => (await unlessGone(api.get(`${root}/issues/${number}`))) !== null);
  return `#${number} is open.`;
}

async function push(progress: Progress): Promise<string> {
  const scope = known(progress.scope);
  const task = { title: TITLE, body: BODY, repo: scope.repo.fullName, issue: known(progress.issue) };
  const { id } = progress.stage.board.createTask(task);
  const branch = known(loadCard(scope.context, id).branch);
  progress.card = { id, branch };
  return `${branch} is at ${shortSha(await readBack(progress, () => tipOf(scope, branch)))}.`;
}

async function pullRequest(progress: Progress): Promise<string> {
  const scope = known(progress.scope);
  const pull = await readBack(progress, () => pullFrom(scope, known(progress.card).branch));
  progress.pull = pull.number;
  return `#${pull.number} is open.`;
}

async function check(progress: Progress): Promise<string> {
  const scope = known(progress.scope);
  const { api, root, appId } = scope;
  const run = await readBack(progress, async () => {
    const path = `${root}/commits/${await tipOf(scope, known(progress.card).branch)}/check-runs`;
    const runs = await api.list<CheckRunJson>(path, { check_name: OWN_CHECK }, "check_runs");
    return runs.find(({ app }) => app?.id === appId);
  });
  return `"${OWN_CHECK}" is on ${shortSha(run.head_sha)}.`;
}

/** The App's comment that starts a thread, or with `thread` its reply there. */
function ownInline(progress: Progress, thread?: number): Promise<InlineJson> {
  const scope = known(progress.scope);
  return readBack(progress, async () => {
    const comments = await scope.api.list<InlineJson>(`${scope.root}/pulls/${progress.pull}/comments`);
    return comments.find(({ user, in_reply_to_id }) => isApp(scope, user) && (in_reply_to_id ?? undefined) === thread);
  });
}

async function reviewComment(progress: Progress): Promise<string> {
  const { id, path } = await ownInline(progress);
  progress.finding = id;
  return `The reviewer's finding is on ${path}.`;
}

async function reply(progress: Progress): Promise<string> {
  await ownInline(progress, known(progress.finding));
  return "The author's answer is in that thread.";
}

export const STEPS: Record<string, (progress: Progress) => Promise<string>> = {
  installation,
  issue,
  push,
  "pull request": pullRequest,
  check,
  "review comment": reviewComment,
  reply,
};
