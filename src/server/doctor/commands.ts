/** What the trials of a repository's `setup`, `services` and `verify` show. */

import { isDeepStrictEqual } from "node:util";
import { REPO_FILE } from "../../config/file.js";
import { asYaml, type Suggestion } from "../../config/suggest.js";
import type { CheckoutFacts } from "../../core/model/brief.js";
import { commandsOf, commandText, type Profile, type RepoCommands, type Settings } from "../../core/model/settings.js";
import { code } from "../../core/text/markdown.js";
import { plural } from "../../core/text/plain.js";
import { type Finding, fail, ok, warn } from "./findings.js";
import type { Try } from "./trial.js";

const EVERY_RUN = "Put that right: every run would stop there too.";
const RED_BASE =
  "Put that right. Until then, work is pushed whether it passes or not, or waits if the command cannot run at all.";

const how = ({ sandbox }: Profile): string =>
  `on this machine, ${sandbox === "none" ? "unconfined, as the profile says" : "confined"}`;

function describe({ base, head, content }: CheckoutFacts): string {
  const more = `${plural(content?.submodules.length ?? 0, "submodule")} and ${content?.lfs ? "its" : "no"} files in LFS`;
  return `${base} was checked out at ${head.slice(0, 12)}, with ${more}.`;
}

/** Tries what the manifests suggest for the commands that are not set. */
async function suggestionFindings(
  attempt: Try,
  author: Profile,
  given: RepoCommands,
  { setup, verify }: Suggestion,
  isLocal: boolean,
): Promise<Finding[]> {
  const suggested: Suggestion = { ...(setup && !given.setup && { setup }), ...(verify && !given.verify && { verify }) };
  const lines = asYaml(suggested).map(code).join(" and ");
  if (!lines) return [];
  const shell = (name: keyof Suggestion): string[] | null =>
    suggested[name] ? ["sh", "-c", suggested[name]] : given[name];
  const trial = await attempt(author, { ...given, setup: shell("setup"), verify: shell("verify") });
  const [result, fix] = trial.failed
    ? [`That failed ${how(author)}. ${trial.error}`, "Find commands that work here, and set them"]
    : [`That succeeded ${how(author)}.`, "Set that"];
  const detail = `The repository's manifests suggest ${lines}. ${result}`;
  const file = isLocal ? "under `defaults` in kanbounce.yml" : `in ${REPO_FILE}`;
  return [warn("suggestion", detail, `${fix} ${file}, or on the author's and the reviewer's profiles.`)];
}

export async function authorFindings(
  attempt: Try,
  settings: Settings,
  author: Profile,
  suggested: Suggestion,
  isLocal: boolean,
): Promise<Finding[]> {
  const given = commandsOf(settings, author);
  const trial = await attempt(author, given);
  if (trial.failed === "checkout and setup") return [fail(trial.failed, trial.error, EVERY_RUN)];
  const passed = (name: keyof Suggestion): Finding => {
    const command = given[name];
    return ok(name, command ? `${commandText(command)} succeeded ${how(author)}.` : `There is no ${name} command.`);
  };
  const findings = [ok("checkout", describe(trial.checkout)), passed("setup")];
  if (trial.failed === "services") return [...findings, fail("services", trial.error, EVERY_RUN)];
  const ports = (given.services ?? []).map(({ port }) => port);
  return [
    ...findings,
    ...(ports.length > 0 ? [ok("services", `Each answered, on ${ports.join(", ")}.`)] : []),
    trial.failed ? fail("verify", trial.error, RED_BASE) : passed("verify"),
    ...(await suggestionFindings(attempt, author, given, suggested, isLocal)),
  ];
}

/** All that decides how the setup and the services fare. */
function conditionsOf(settings: Settings, profile: Profile): unknown[] {
  const { setup, services } = commandsOf(settings, profile);
  const { sandbox, network, reads, env, setup_env, timeout } = profile;
  return [setup, services, sandbox, network, reads, env, setup_env, timeout];
}

/** A reviewer gets its setup and services, and no `verify`. */
export async function reviewerFindings(
  attempt: Try,
  settings: Settings,
  author: Profile,
  reviewer: Profile,
): Promise<Finding[]> {
  if (isDeepStrictEqual(conditionsOf(settings, author), conditionsOf(settings, reviewer))) return [];
  const subject = `reviewer ${settings.reviewer}`;
  const { setup, services } = commandsOf(settings, reviewer);
  const trial = await attempt(reviewer, { setup, services, verify: null });
  if (trial.failed) return [fail(subject, trial.error, "Put that right: every review would stop there too.")];
  const tried = [...(setup ? [commandText(setup)] : []), ...(services?.length ? ["its services"] : [])];
  if (tried.length === 0) return [ok(subject, "It has no setup command, so its checkout has nothing installed.")];
  return [ok(subject, `It started ${how(reviewer)}, after ${tried.join(" and ")}.`)];
}
