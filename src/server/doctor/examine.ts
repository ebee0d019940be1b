import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkedSettings } from "../../config/server.js";
import { plural } from "../../core/text/plain.js";
import { messageOf } from "../../core/tools/errors.js";
import { localHost } from "../../dispatch/host.js";
import { useNetworkSettings } from "../../runner/network/upstream.js";
import { logLevelOf } from "../logger.js";
import { checkAcp } from "./acp.js";
import { checkApp } from "./app.js";
import { type Check, type Finding, fail, ok, type Setup } from "./findings.js";
import { checkGateway } from "./gateway.js";
import { checkLoopback } from "./loopback.js";
import { checkGit, checkHome } from "./machine.js";
import { checkMoney } from "./money.js";
import { checkNetwork } from "./network.js";
import { checkConfinement, checkDefaults, checkProfiles } from "./profiles.js";
import { checkRepo } from "./repo.js";
import { checkSchedules } from "./schedules.js";
import { checkSkillFiles } from "./skills.js";
import { checkSqlite } from "./sqlite.js";
import { checkToolchains } from "./toolchains.js";
import { checkWays } from "./ways.js";

const CHECKS: readonly Check[] = [
  checkGit,
  () => checkSqlite(),
  checkHome,
  checkConfinement,
  checkProfiles,
  checkToolchains,
  checkAcp,
  checkNetwork,
  checkLoopback,
  checkGateway,
  checkMoney,
  checkDefaults,
  checkSchedules,
  checkSkillFiles,
  checkApp,
  checkWays,
];

function load(env: NodeJS.ProcessEnv, path: string): [Setup["settings"], Finding] {
  if (!existsSync(path)) {
    return [null, fail("config", `${path} does not exist.`, "Run `kanbounce init`, or set KANBOUNCE_CONFIG.")];
  }
  try {
    const settings = checkedSettings({ ...env, KANBOUNCE_CONFIG: path });
    logLevelOf(env);
    return [settings, ok("config", `${path} has ${plural(settings.config.profiles.size, "profile")}.`)];
  } catch (error) {
    const fix = "Correct that, and run doctor again: the profiles and the App were not checked.";
    return [null, fail("config", messageOf(error), fix)];
  }
}

/** Says what would keep a server with this environment and file from working. */
export async function examine(given: NodeJS.ProcessEnv, configPath: string, repo?: string): Promise<Finding[]> {
  const folder = mkdtempSync(join(tmpdir(), "kanbounce-doctor-"));
  try {
    return await runChecks(
      useNetworkSettings(given, () => folder),
      configPath,
      repo,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function runChecks(env: NodeJS.ProcessEnv, configPath: string, repo?: string): Promise<Finding[]> {
  const [settings, loading] = load(env, configPath);
  const setup: Setup = {
    env,
    host: localHost(undefined, env, () => Boolean(settings?.app && settings.oidc)),
    settings,
  };
  const findings = await Promise.all(CHECKS.map((check) => check(setup)));
  const tried = repo === undefined ? [] : await checkRepo(setup, repo);
  return [loading, ...findings.flat(), ...tried];
}
