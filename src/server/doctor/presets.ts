/** What lets a preset start, and then fails its runs or its tools. */

import { hasOpenNetwork, isPreset, type Profile } from "../../core/model/settings.js";
import { findLogin, ownVariables } from "../../runner/presets/credentials.js";
import { authType } from "../../runner/presets/gemini.js";
import { PRESETS } from "../../runner/presets/index.js";
import { chosenModel, ZEN } from "../../runner/presets/opencode-route.js";
import { textOf } from "../../runner/toolchains/paths.js";
import type { Environment } from "../../runner/tools/environment.js";
import { entriesOf, parseOrNull, textAt } from "../../runner/tools/json.js";
import { findProgram } from "../../runner/tools/programs.js";
import { type Finding, fail, warn } from "./findings.js";

interface Signing {
  profile: Profile;
  /** Those that the program is given. */
  variables: Environment;
  /** What the login file holds, if the program would use it. */
  login: unknown;
}

const NOT_PERSONAL = "Google refuses Gemini CLI to personal accounts";

function geminiFindings(subject: string, { variables, login }: Signing): Finding[] {
  if (!login || authType(variables) !== "oauth-personal") return [];
  if (!variables.GOOGLE_CLOUD_PROJECT && !variables.GOOGLE_CLOUD_PROJECT_ID) {
    const fix = "Set GEMINI_API_KEY. Or, for an account with a Code Assist licence, set GOOGLE_CLOUD_PROJECT.";
    return [fail(subject, `Its Google login has no project, so it counts as personal, and ${NOT_PERSONAL}.`, fix)];
  }
  const [, payload = ""] = textAt(login, "id_token")?.split(".") ?? [];
  const claims = parseOrNull(Buffer.from(payload, "base64url").toString());
  // Only an organisation's account has a hosted domain.
  if (!claims || textAt(claims, "hd")) return [];
  const fix = "Unless the project gives this account a Code Assist licence, set GEMINI_API_KEY.";
  return [warn(subject, `Its Google login is a personal one, and ${NOT_PERSONAL}.`, fix)];
}

function opencodeFindings(subject: string, { profile, variables, login }: Signing): Finding[] {
  const others = entriesOf(login).flatMap(([name]) => (ZEN.names.includes(name) ? [] : name));
  if (hasOpenNetwork(profile) || others.length === 0 || chosenModel(profile, variables)) return [];
  const detail = `opencode is signed in to ${others.join(", ")}, but with no model named it reaches only its own provider.`;
  return [warn(subject, detail, `Give the profile \`model: ${others[0]}/MODEL\`.`)];
}

/** OpenCode would download it from GitHub, which a run does not reach. */
function ripgrepFindings(subject: string, { PATH }: Environment): Finding[] {
  if (findProgram("rg", PATH)) return [];
  const detail = "rg is not on the server's PATH, and opencode's grep, glob and skill tools need it.";
  return [warn(subject, detail, "Install ripgrep, as with `apt install ripgrep` or `brew install ripgrep`.")];
}

export function presetFindings(subject: string, profile: Profile, env: Environment): Finding[] {
  if (!isPreset(profile.agent)) return [];
  const access = PRESETS[profile.agent].access(profile);
  const variables = ownVariables(access, env);
  const path = access.keys.some((name) => variables[name]) ? null : findLogin(access, env);
  const login = path && parseOrNull(textOf(path));
  const signing = { profile, variables, login };
  if (profile.agent === "gemini") return geminiFindings(subject, signing);
  return profile.agent === "opencode" ? [...ripgrepFindings(subject, env), ...opencodeFindings(subject, signing)] : [];
}
