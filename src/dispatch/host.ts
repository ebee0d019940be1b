import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import nodePath, { type PlatformPath } from "node:path";
import type { Problem } from "../core/model/holds.js";
import { isPreset } from "../core/model/settings.js";
import type { Host } from "../core/ports/context.js";
import { mcpPrograms } from "../runner/agent/mcp.js";
import { secretsIn } from "../runner/log/secrets.js";
import { goesDirect, presetProblem, routeProblem } from "../runner/presets/credentials.js";
import { confinementProblem } from "../runner/sandbox/confine.js";
import type { Environment } from "../runner/tools/environment.js";
import { findProgram, placesFor } from "../runner/tools/programs.js";

function isFile(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
}

function programProblem(program: string, key: string, { PATH }: Environment): Problem | null {
  if (findProgram(program, PATH)) return null;
  const file = placesFor(program, PATH).find(isFile);
  if (file) return { detail: `${file} is not executable.`, remedy: "Make it so with `chmod +x`." };
  return {
    detail: `${program} was not found${program.includes("/") ? "" : " on the server's PATH"}.`,
    remedy: `Install it, or give its full path ${key}.`,
  };
}

const GIT_PATIENCE_MS = 1000;
/** No system opens a longer one. */
const LONGEST_PATH = 4096;

const NO_JOBS = {
  detail: "it runs on Actions, and no job can call this board.",
  remedy: "Give the server its App credentials, and its public address as KANBOUNCE_URL.",
};

/** This machine, as preflight sees it. It asks whether files exist and whether confinement works, and opens no file. */
export function localHost(
  path: PlatformPath = nodePath,
  env: Environment = process.env,
  takesJobs = (): boolean => false,
): Host {
  function isInsideRepository(folder: string): boolean {
    const bare = isFile(path.join(folder, "HEAD")) && existsSync(path.join(folder, "objects"));
    if (bare || existsSync(path.join(folder, ".git"))) return true;
    return path.dirname(folder) !== folder && isInsideRepository(path.dirname(folder));
  }

  // On Windows "\src" counts as absolute, though it depends on the server's current drive.
  const isAbsolute = (folder: string): boolean =>
    path.isAbsolute(folder) && (path.sep === "/" || path.parse(folder).root.length > 1);

  function realPath(given: string): string {
    // A space at the end is not stray if a folder has it.
    if (isAbsolute(given) && existsSync(given)) return realpathSync.native(given);
    if (given !== given.trim()) return realPath(given.trim());
    if (!isAbsolute(given)) return given;
    const plain = path.resolve(given);
    const parent = path.dirname(plain);
    if (parent === plain || plain.length > LONGEST_PATH) return plain;
    return plain === given ? path.join(realPath(parent), path.basename(plain)) : realPath(plain);
  }

  return {
    isAbsolute,
    realPath,
    digest: (text) => hash("sha256", text, "base64url"),
    isRepository: (folder) => existsSync(folder) && !isFile(folder) && isInsideRepository(folder),
    hasCommit(repository) {
      const options = { env: { PATH: env.PATH }, encoding: "utf8", timeout: GIT_PATIENCE_MS } as const;
      const { status, stdout } = spawnSync("git", ["-C", repository, "rev-list", "--all", "--max-count=1"], options);
      // If git cannot tell, the first run does.
      return status !== 0 || stdout !== "";
    },
    findSkill: (folders, name) =>
      folders.map((folder) => path.join(folder, name)).find((skill) => isFile(path.join(skill, "SKILL.md"))) ?? null,
    holdsCredential(profile) {
      // No gateway stands in for an ACP agent's key.
      if (profile.agent === "acp") return profile.env.some((name) => secretsIn(name, env[name] ?? "").length > 0);
      return isPreset(profile.agent) && profile.runner === "local" && goesDirect(profile, profile.agent, env);
    },
    profileProblem(profile) {
      if (profile.runner === "actions") return takesJobs() ? null : NO_JOBS;
      const unconfined = profile.sandbox === "none" ? null : confinementProblem(env.PATH, profile.network !== "open");
      const missing = [
        programProblem(profile.command[0] ?? "", "as the profile's `command`", env),
        ...mcpPrograms(profile).map((program) => programProblem(program, "in the profile's `mcp_servers`", env)),
      ];
      return unconfined ?? missing.find(Boolean) ?? routeProblem(profile, env) ?? presetProblem(profile, env);
    },
  };
}
