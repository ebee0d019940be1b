/** Tries a repository as a first run would, on a board of its own in a temporary folder, with no agent. */

import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { databaseIn, homeOf } from "../../config/environment.js";
import { REPO_FILE } from "../../config/file.js";
import { appSecrets, privateFiles } from "../../config/private.js";
import type { AppSettings } from "../../config/server.js";
import { type Read, suggestCommands } from "../../config/suggest.js";
import type { Repo } from "../../core/model/repos.js";
import { isPerson } from "../../core/model/roles.js";
import type { Settings } from "../../core/model/settings.js";
import type { Context } from "../../core/ports/context.js";
import { allLessonsFit, LESSON_BYTES } from "../../core/prompts/lessons.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import { mayUse } from "../../core/rules/cards/preflight.js";
import { rulesOn } from "../../core/rules/pulls/rules.js";
import { LESSONS_FILE } from "../../core/rules/repos/lessons.js";
import { lessonsIn } from "../../core/text/lessons-file.js";
import { plural } from "../../core/text/plain.js";
import { systemClock } from "../../core/tools/clock.js";
import { messageOf } from "../../core/tools/errors.js";
import { LOCAL_IDENTITY } from "../../dispatch/jobs.js";
import { createGitHubApp } from "../../github/app.js";
import { startAt } from "../../runner/git/checkout/start.js";
import type { Mirror, Tips } from "../../runner/git/mirror/mirror.js";
import { createLocalRunner, type LocalRunner } from "../../runner/local/local.js";
import type { Branch } from "../../runner/ports/runner.js";
import { remove } from "../../runner/tools/files.js";
import type { Planner } from "../../runner/workspace/workspace.js";
import { openStore } from "../../store/sqlite.js";
import { authorFindings, reviewerFindings } from "./commands.js";
import { type Finding, fail, ok, type Setup, warn } from "./findings.js";
import { scheduleFindings } from "./schedules.js";
import { trialsOn } from "./trial.js";

const TRIAL_BRANCH = "kanbounce/k0-doctor";
const SILENT = { info() {}, warn() {}, error() {} };

async function findOnGitHub(
  context: Context,
  runner: LocalRunner,
  app: AppSettings | null,
  name: string,
): Promise<[Branch, Repo]> {
  if (!app) throw new Error("No App credentials are set, so only a local repository can be tried.");
  const github = await createGitHubApp({ settings: app, context, pusher: runner, log: SILENT });
  const fullName = await github.resolveRepo(name);
  const repo = context.store.repos.byName(fullName);
  if (!repo) throw new Error(`The App is not installed on ${name}.`);
  const { base } = settingsOf(context, repo);
  return [github.branchOf({ id: 0, repoId: repo.id, branch: TRIAL_BRANCH, base, requestedBy: null }), repo];
}

function repoFindings(repo: Repo, { base }: Settings): Finding[] {
  const { obstacle, signedCommits, commitMessages } = rulesOn(repo, base);
  const overridden = Object.keys(repo.overrides).join(", ");
  const notes = [
    "None stands in the App's way.",
    ...(signedCommits ? ["Commits must be signed, so GitHub will be asked to sign them."] : []),
    ...commitMessages.map((rule) => `A commit message ${rule}.`),
  ];
  return [
    repo.settingsError
      ? fail("repository settings", repo.settingsError, `Correct ${REPO_FILE} on ${repo.defaultBranch}.`)
      : ok(
          "repository settings",
          overridden ? `${REPO_FILE} overrides ${overridden}.` : `Nothing is set in ${REPO_FILE}.`,
        ),
    obstacle ? fail("branch rules", obstacle.detail, obstacle.remedy) : ok("branch rules", notes.join(" ")),
  ];
}

/** Starts every trial where the first fetch has found the base. */
function fetchingOnce(): Planner {
  let fetched: Promise<Tips> | undefined;
  return async (mirror) => {
    fetched ??= mirror.fetch();
    const tips = await fetched;
    return { tips, start: startAt(tips.head ?? tips.base) };
  };
}

/** Reads a file on the base. Null if there is none, or if it cannot be fetched, which the run says. */
async function baseReader(mirror: Mirror, planner: Planner): Promise<Read> {
  const planned = await planner(mirror).catch(() => null);
  return async (name) => {
    const read = planned && (await mirror.git.attempt(["cat-file", "blob", `${planned.tips.base}:${name}`]));
    return read?.code === 0 ? read.stdout : null;
  };
}

async function misnamedSettings(read: Read): Promise<Finding[]> {
  const misnamed = REPO_FILE.replace(/yml$/, "yaml");
  if ((await read(misnamed)) === null) return [];
  return [fail("repository settings", `${misnamed} is not read.`, `Rename it to ${REPO_FILE}.`)];
}

async function unreadSettings(read: Read): Promise<Finding[]> {
  if ((await read(REPO_FILE)) === null) return [];
  const fix = "Put its settings under `defaults` in kanbounce.yml.";
  return [warn("repository settings", `${REPO_FILE} is not read in a local repository.`, fix)];
}

async function crowdedLessons(read: Read): Promise<Finding[]> {
  const lessons = lessonsIn((await read(LESSONS_FILE)) ?? "");
  if (allLessonsFit(lessons)) return [];
  const detail = `${LESSONS_FILE} wants pruning: it has ${plural(lessons.length, "lesson")}, and a prompt has room for only the newest ${LESSON_BYTES / 1000} KB.`;
  return [warn("lessons", detail, "Prune it: delete those that no longer apply, and join those that say the same.")];
}

export async function checkRepo({ env, host, settings }: Setup, name: string): Promise<Finding[]> {
  if (!settings) return [];
  const { config, app } = settings;
  const home = await mkdtemp(join(tmpdir(), "kanbounce-doctor-"));
  const context: Context = { store: openStore(databaseIn(home)), clock: systemClock, config, host };
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    const secrets = app ? appSecrets(app) : [];
    const planner = fetchingOnce();
    const runner = createLocalRunner({
      home,
      planner,
      env,
      clock: systemClock,
      secrets,
      hidden: [homeOf(env), ...privateFiles(env)],
    });
    const local = {
      origin: { key: "local", url: name },
      name: TRIAL_BRANCH,
      base: config.defaults.base,
      identity: LOCAL_IDENTITY,
    };
    const [branch, repo] = host.isAbsolute(name) ? [local] : await findOnGitHub(context, runner, app, name);
    const chosen = settingsOf(context, repo);
    const findings = repo
      ? [...repoFindings(repo, chosen), ...scheduleFindings(config, repo.overrides, repo.fullName)]
      : [];
    const read = await baseReader(await runner.workspaces.mirrors.open(branch, stop.signal), planner);
    findings.push(...(await (repo ? misnamedSettings(read) : unreadSettings(read))));
    findings.push(...(await crowdedLessons(read)));
    const author = config.profiles.get(chosen.author ?? "");
    if (!author || (repo && !mayUse(author, repo))) {
      const detail = `It was not tried, since ${name} has no author profile that may be used there.`;
      return [...findings, fail("checkout and setup", detail, "Set `author`, and check that profile's `repos`.")];
    }
    const attempt = trialsOn(runner, home, branch, stop.signal);
    findings.push(...(await authorFindings(attempt, chosen, author, await suggestCommands(read), !repo)));
    if (chosen.reviewer === null || isPerson(chosen.reviewer) || stop.signal.aborted) return findings;
    const reviewer = config.profiles.get(chosen.reviewer);
    if (!reviewer || (repo && !mayUse(reviewer, repo))) {
      const detail = `It was not tried, since it is no profile that may be used in ${name}.`;
      const fix = "Set `reviewer`, and check that profile's `repos`.";
      return [...findings, fail(`reviewer ${chosen.reviewer}`, detail, fix)];
    }
    return [...findings, ...(await reviewerFindings(attempt, chosen, author, reviewer))];
  } catch (error) {
    return [
      fail(
        "repository",
        messageOf(error),
        "Give OWNER/NAME where the App is installed and the board serves OWNER, or an absolute path.",
      ),
    ];
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    context.store.close();
    await remove(home);
  }
}
