import { join } from "node:path";
import type { Brief } from "../../core/model/brief.js";
import type { Profile } from "../../core/model/settings.js";
import { offerSkills, writeInHome } from "../agent/home.js";
import type { Stage } from "../process/launch.js";
import { ensureRealFolder } from "../tools/files.js";
import { parseOrNull } from "../tools/json.js";
import { ownVariables, secretsInJson } from "./credentials.js";
import { lendLogin, takeBackLogin } from "./login.js";
import type { Access, Preset, Route } from "./preset.js";

/** Puts a preset's settings, skills and credentials in place, and returns its variables. */
export async function prepareHome(
  stage: Stage,
  preset: Preset,
  profile: Profile,
  route: Route,
  skills: Brief["skills"],
): Promise<Record<string, string>> {
  const access = preset.access(profile);
  const variables = ownVariables(access, stage.serverEnv);
  const keys = access.keys.flatMap((name) => variables[name] ?? []);
  const embedded = Object.values(variables).flatMap((value) => secretsInJson(parseOrNull(value)));
  for (const secret of [...keys, ...embedded]) stage.addSecret(secret);

  await ensureRealFolder(stage.notes);
  const { env, files } = preset.configure({ ...variables, ...route.variables }, profile);
  for (const [path, content] of Object.entries(files)) await writeInHome(stage.home, path, content);
  await offerSkills(stage.home, preset.skillsFolder, skills);
  await settleLogin(stage, access);
  if (route.signsInItself ?? keys.length === 0) await lendLogin(stage, access);
  return {
    ...variables,
    ...route.variables,
    ...env,
    HOME: stage.seenHome,
    [access.login.variable]: join(stage.seenHome, access.login.folder),
  };
}

/** A login file that cannot be written, as on a read-only mount, is no reason to lose a run. */
export function settleLogin(stage: Stage, access: Access): Promise<void> {
  return takeBackLogin(stage, access).catch(() => {});
}
