import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { variable } from "../../config/environment.js";
import { parseConfig } from "../../config/file.js";
import type { Problem } from "../../core/model/holds.js";
import { isPreset, type Profile } from "../../core/model/settings.js";
import type { Host } from "../../core/ports/context.js";
import { isInSight } from "../../runner/sandbox/confine.js";
import { toolchainsOf } from "../../runner/toolchains/index.js";
import { withHome } from "../../runner/tools/environment.js";
import { findProgram, installationOf, shebangOf } from "../../runner/tools/programs.js";
import { type Check, type Finding, fail, ok, orElse, type Setup, warn } from "./findings.js";
import { presetFindings } from "./presets.js";

/** Nothing but confinement can keep a profile that only runs the shell from starting. */
function confinementProblem(host: Host): Problem | null {
  const [probe] = parseConfig({ profiles: { probe: { command: ["/bin/sh"] } } }, "/").profiles.values();
  return probe ? host.profileProblem(probe) : null;
}

export const checkConfinement: Check = ({ host, settings }) => {
  const profiles = [...(settings?.config.profiles ?? [])];
  const unconfined = profiles.filter(([, { sandbox }]) => sandbox === "none").map(([name]) => name);
  const findings: Finding[] = [];
  if (unconfined.length > 0) {
    const detail = `It is off for ${unconfined.join(", ")}, whose agents can read whatever this user can, the App's key too, and whose network is open.`;
    findings.push(warn("confinement", detail, "Remove `sandbox: none`."));
  }
  const problem = confinementProblem(host);
  const needed =
    profiles.length === 0 || profiles.some(([, { sandbox, runner }]) => sandbox !== "none" && runner === "local");
  if (problem) findings.push((needed ? fail : warn)("confinement", problem.detail, problem.remedy));
  return orElse(findings, ok("confinement", "Agents can be confined."));
};

/** What lets an agent's program be found, and still fail as it starts. */
function startFindings({ env }: Setup, subject: string, profile: Profile, isConfined: boolean): Finding[] {
  const [program = "", ...words] = profile.command;
  const server = withHome(env);
  const toolchains = toolchainsOf(server, server.HOME);
  const reads = [...profile.reads, ...installationOf(program, env.PATH, server.HOME), ...toolchains.reads];
  const files = isConfined ? words.filter((word) => isAbsolute(word) && existsSync(word)) : [];
  const unseen = files.filter((file) => !isInSight(file, reads, env.PATH));
  const found = findProgram(program, env.PATH);
  return [
    ...(found && shebangOf(found)?.endsWith("\r")
      ? [fail(subject, `${found} has Windows line endings, so it cannot start.`, "Save it with LF.")]
      : []),
    ...unseen.map((file) =>
      warn(subject, `A confined agent cannot see ${file}.`, "If it needs that, add its folder to reads."),
    ),
  ];
}

function profileFindings(setup: Setup, subject: string, profile: Profile, confinable: boolean): Finding[] {
  const { env, host } = setup;
  // A lack of confinement has its own finding, and would hide this profile's problem.
  const problem = host.profileProblem(confinable ? profile : { ...profile, sandbox: "none" });
  // A job on Actions has its own folders and variables. Only its skills come from here.
  const isLocal = profile.runner === "local";
  const absent = (["skills_dirs", ...(isLocal ? (["reads"] as const) : [])] as const).flatMap((key) =>
    profile[key]
      .filter((path) => !existsSync(path))
      .map((path) => fail(subject, `${path} does not exist.`, `Create it, or take it out of ${key}.`)),
  );
  const unset = (isLocal ? (["env", "setup_env"] as const) : []).flatMap((key) =>
    profile[key]
      .filter((name) => variable(env, name) === undefined)
      .map((name) =>
        fail(subject, `${name} is unset.`, `Set it in the environment or .env, or take it out of ${key}.`),
      ),
  );
  const lacking = [...(isLocal ? presetFindings(subject, profile, env) : []), ...absent, ...unset];
  if (problem) return [fail(subject, problem.detail, problem.remedy), ...lacking];
  const starts = isLocal ? startFindings(setup, subject, profile, confinable && profile.sandbox !== "none") : [];
  return [...starts, ...lacking];
}

export const checkProfiles: Check = (setup) => {
  if (!setup.settings) return [];
  const confinable = confinementProblem(setup.host) === null;
  const findings = [...setup.settings.config.profiles].flatMap(([name, profile]) => {
    const subject = `profile ${name}`;
    const allWell = ok(
      subject,
      `Nothing is missing for ${isPreset(profile.agent) ? profile.agent : profile.command[0]}.`,
    );
    return orElse(profileFindings(setup, subject, profile, confinable), allWell);
  });
  return orElse(
    findings,
    fail("profiles", "There are none.", "Add one, such as `profiles: {writer: {agent: claude}}`."),
  );
};

export const checkDefaults: Check = ({ host, settings }) => {
  if (!settings) return [];
  const { profiles, defaults, default_workdir: workdir } = settings.config;
  const findings: Finding[] = [];
  const author = defaults.author === null ? undefined : profiles.get(defaults.author);
  if (!author && profiles.size > 0) {
    const detail = "There is no default author, so each card or repository must name one.";
    findings.push(warn("defaults", detail, "Set defaults.author."));
  }
  for (const skill of defaults.skills) {
    if (!author || host.findSkill(author.skills_dirs, skill) !== null) continue;
    const fix = `Add ${skill}/SKILL.md to one of its skills_dirs, or take the skill out of defaults.skills.`;
    findings.push(fail("defaults", `The author "${defaults.author}" has no skill "${skill}".`, fix));
  }
  if (workdir !== null && !(host.isAbsolute(workdir) && host.isRepository(workdir))) {
    const detail = `The default_workdir "${workdir}" is not the absolute path of a git repository.`;
    findings.push(fail("defaults", detail, "Correct it, or remove it."));
  }
  return findings;
};
