/** Tries a repository as a first run would, on a board of its own in a temporary folder, with no agent. */

import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { databaseIn, homeOf } from "../../config/environment.js";
import { REPO_FILE } from "../../config/file.js";
import { appSecrets, privateFiles } from "../../config/private.js";
import type { AppSettings } from "../../config/server.js";
import type { Suggestion } from "../../config/suggest.js";
import { asYaml, suggestCommands } from "../../config/suggest.js";
import { systemClock } from "../../core/clock.js";
import { type Context, settingsOf } from "../../core/context.js";
import { messageOf } from "../../core/errors.js";
import type { Repo } from "../../core/model.js";
import { mayUse } from "../../core/preflight.js";
import { rulesOn } from "../../core/pulls/rules.js";
import type { CheckoutFacts } from "../../core/runs/brief.js";
import type { Profile, RepoCommands, Settings } from "../../core/settings.js";
import { commandsOf, commandText } from "../../core/settings.js";
import { plural } from "../../core/text.js";
import { code } from "../../core/words/markdown.js";
import { LOCAL_IDENTITY } from "../../dispatch/jobs.js";
import { createGitHubApp } from "../../github/app.js";
import { remove } from "../../runner/files.js";
import { createLocalRunner, type LocalRunner } from "../../runner/local.js";
import type { Branch } from "../../runner/runner.js";
import { openStore } from "../../store/sqlite.js";
import { type Finding, fail, ok, type Setup, warn } from "./findings.js";
import { scheduleFindings } from "./schedules.js";

const TRIAL_BRANCH = "kanbounce/k0-doctor";
const SILENT = { info() {}, warn() {}, error() {} };

interface Trial {
  /** Null if the checkout or the setup failed. */
  checkout: CheckoutFacts | null;
  error: string | null;
}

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

function describe({ base, head, content }: CheckoutFacts): string {
  const more = `${plural(content?.submodules.length ?? 0, "submodule")} and ${content?.lfs ? "its" : "no"} files in LFS`;
  return `${base} was checked out at ${head.slice(0, 12)}, with ${more}.`;
}

/** Runs `verify`, or else nothing, in the agent's place: after the setup, and confined as the author is. */
async function tryRun(
  runner: LocalRunner,
  branch: Branch,
  author: Profile,
  { setup, verify, services }: RepoCommands,
): Promise<Trial> {
  let checkout: CheckoutFacts | null = null;
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const outcome = await runner.run(
    {
      runId: 0,
      branch,
      setup,
      verify,
      services,
      trustsBase: true,
      kept: null,
      mergeBase: false,
      profile: { ...author, agent: null, command: verify ?? ["/bin/sh", "-c", ":"], args: [] },
      brief: {
        card: { id: 0, title: "", body: "" },
        role: "reviewer",
        intent: "review",
        pr: null,
        skills: [],
        feedback: [],
      },
      prompt(_brief, facts) {
        checkout = facts;
        return "";
      },
    },
    stop.signal,
  );
  process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  if (outcome.kind === "finished") return { checkout, error: null };
  const refused = outcome.refusedHosts ? `\nThe profile's \`network\` lacks ${outcome.refusedHosts.join(", ")}.` : "";
  return { checkout, error: outcome.error.replace(/^The agent/, "It") + refused };
}

/** Reads a file on the base. Null if there is none, or if it cannot be fetched, which the run says. */
async function baseReader(runner: LocalRunner, branch: Branch): Promise<(name: string) => Promise<string | null>> {
  const mirror = await runner.workspaces.mirrors.open(branch);
  const tips = await mirror.fetch().catch(() => null);
  return async (name) => {
    const read = tips && (await mirror.git.attempt(["cat-file", "blob", `${tips.base}:${name}`]));
    return read?.code === 0 ? read.stdout : null;
  };
}

async function misnamedSettings(runner: LocalRunner, branch: Branch): Promise<Finding[]> {
  const misnamed = REPO_FILE.replace(/yml$/, "yaml");
  const read = await baseReader(runner, branch);
  if ((await read(misnamed)) === null) return [];
  return [fail("repository settings", `${misnamed} is not read.`, `Rename it to ${REPO_FILE}.`)];
}

/** What the manifest suggests for the commands that are not set. */
async function suggestionFor(runner: LocalRunner, branch: Branch, given: RepoCommands): Promise<Suggestion> {
  const { setup, verify } = await suggestCommands(await baseReader(runner, branch));
  return { ...(setup && !given.setup && { setup }), ...(verify && !given.verify && { verify }) };
}

async function tryCommands(
  runner: LocalRunner,
  branch: Branch,
  author: Profile,
  given: RepoCommands,
): Promise<Finding[]> {
  const { checkout, error } = await tryRun(runner, branch, author, given);
  if (!checkout) return [fail("checkout and setup", error ?? "", "Put that right: every run would stop there too.")];
  const how = `on this machine, ${author.sandbox === "none" ? "unconfined, as the author's profile says" : "confined"}`;
  const passed = (name: keyof Suggestion): Finding => {
    const command = given[name];
    return ok(name, command ? `${commandText(command)} succeeded ${how}.` : `There is no ${name} command.`);
  };
  const redBase = "Put that right. While it fails on the base, work is pushed whether it passes or not.";
  const findings = [
    ok("checkout", describe(checkout)),
    passed("setup"),
    error ? fail("verify", error, redBase) : passed("verify"),
  ];

  const suggested = await suggestionFor(runner, branch, given);
  const lines = asYaml(suggested).map(code).join(" and ");
  if (!lines) return findings;
  const shell = (name: keyof Suggestion): string[] | null =>
    suggested[name] ? ["sh", "-c", suggested[name]] : given[name];
  const trial = await tryRun(runner, branch, author, { ...given, setup: shell("setup"), verify: shell("verify") });
  const [result, fix] = trial.error
    ? [`That failed ${how}. ${trial.error}`, "Find commands that work here, and set them"]
    : [`That succeeded ${how}.`, "Set that"];
  return [
    ...findings,
    warn(
      "suggestion",
      `The repository's manifest suggests ${lines}. ${result}`,
      `${fix} in ${REPO_FILE}, or on the author's profile.`,
    ),
  ];
}

export async function checkRepo({ env, host, settings }: Setup, name: string): Promise<Finding[]> {
  if (!settings) return [];
  const { config, app } = settings;
  const home = await mkdtemp(join(tmpdir(), "kanbounce-doctor-"));
  const context: Context = { store: openStore(databaseIn(home)), clock: systemClock, config, host };
  try {
    const secrets = app ? appSecrets(app) : [];
    const runner = createLocalRunner({
      home,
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
    if (repo) findings.push(...(await misnamedSettings(runner, branch)));
    const author = config.profiles.get(chosen.author ?? "");
    if (!author || (repo && !mayUse(author, repo))) {
      const detail = `It was not tried, since ${name} has no author profile that may be used there.`;
      return [...findings, fail("checkout and setup", detail, "Set `author`, and check that profile's `repos`.")];
    }
    return [...findings, ...(await tryCommands(runner, branch, author, commandsOf(chosen, author)))];
  } catch (error) {
    return [fail("repository", messageOf(error), "Give OWNER/NAME where the App is installed, or an absolute path.")];
  } finally {
    context.store.close();
    await remove(home);
  }
}
