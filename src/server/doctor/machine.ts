import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { execa } from "execa";
import { homeOf, knownToken } from "../../config/environment.js";
import { messageOf } from "../../core/tools/errors.js";
import { type Check, fail, ok, warn } from "./findings.js";

const OLDEST_GIT = "2.38";
const GIT_PATIENCE_MS = 10_000;

export const checkGit: Check = async ({ env }) => {
  const options = { env: { PATH: env.PATH }, extendEnv: false, reject: false, timeout: GIT_PATIENCE_MS };
  const { failed, stdout } = await execa("git", ["--version"], options);
  const version = failed ? undefined : /\d+\.\d+(\.\d+)?/.exec(stdout)?.[0];
  const fix = `Install git ${OLDEST_GIT} or newer, and put it on PATH.`;
  if (version === undefined) return [fail("git", "No working git is on PATH.", fix)];
  const tooOld = version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0;
  return [tooOld ? fail("git", `Version ${version} is too old.`, fix) : ok("git", `Version ${version}.`)];
};

const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

export const checkHome: Check = ({ env }) => {
  const home = homeOf(env);
  const existing = nearestExisting(home);
  const fix = "Set KANBOUNCE_HOME to a folder that this user can write to.";
  const stats = statSync(existing);
  if (!stats.isDirectory()) return [fail("home", `${existing} is not a folder.`, fix)];
  try {
    accessSync(existing, constants.W_OK | constants.X_OK);
  } catch {
    return [fail("home", `This user cannot write to ${existing}.`, fix)];
  }
  try {
    knownToken(env);
  } catch (error) {
    return [fail("home", messageOf(error), "Correct the token, or remove it so that the server makes one.")];
  }
  if (existing !== home) return [ok("home", `${home} will be made at the first start.`)];
  if (process.platform === "win32" || (stats.mode & 0o077) === 0) return [ok("home", `${home} is writable.`)];
  return [warn("home", `Other users can look into ${home}, which holds checkouts and logs.`, "Give it mode 700.")];
};
