import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../../core/model/holds.js";
import { type Agent, hasOpenNetwork, isPreset, type Profile } from "../../core/model/settings.js";
import { messageOf } from "../../core/tools/errors.js";
import type { Provider } from "../network/gateway.js";
import { type Environment, pickVariables } from "../tools/environment.js";
import { entriesOf } from "../tools/json.js";
import { PRESETS } from "./index.js";
import type { Access, Route } from "./preset.js";

/** Variables that may hold a gateway's key, or select a cloud's own way to sign in. */
const SIGNS_IN = /KEY|TOKEN|SECRET|CREDENTIALS|^AWS_PROFILE$|_USE_(BEDROCK|VERTEX|FOUNDRY)|^OPENCODE_CONFIG/i;
const SECRET_FIELD = /^(access|refresh|authorization)$|(key|token|secret)$/i;
/** A shorter value is a placeholder, such as the key for a local model. */
const SHORTEST_SECRET = 12;

/** Those of the preset's own variables that are set. */
export function ownVariables({ keys, settings }: Access, env: Environment): Record<string, string> {
  return Object.fromEntries([...keys, ...settings].map((name) => [name, env[name]?.trim()]).filter(([, set]) => set));
}

export function routeOf(
  profile: Profile,
  agent: Agent,
  env: Environment,
  standIn: (provider: Provider) => Provider,
): Route {
  const preset = PRESETS[agent];
  return preset.route(
    { ...pickVariables(env, profile.env), ...ownVariables(preset.access(profile), env) },
    standIn,
    profile,
  );
}

/** The variables whose values the gateway keeps. No program of the run gets them as they are, even if `env` lists them. */
export const keyVariables = (profile: Profile, agent: Agent, env: Environment): string[] =>
  Object.keys(routeOf(profile, agent, env, (provider) => provider).variables);

/** Whether the program goes to its provider by itself, with a credential that it can read. */
export function goesDirect(profile: Profile, agent: Agent, env: Environment): boolean {
  const { variables, signsInItself } = routeOf(profile, agent, env, (provider) => provider);
  if (!Object.values(variables).some(Boolean)) return true;
  if (!signsInItself) return false;
  const hasKey = profile.env.some((name) => SIGNS_IN.test(name) && env[name] && !(name in variables));
  return hasKey || findLogin(PRESETS[agent].access(profile), env) !== null;
}

/** The operator's login file, if there is one. */
export function findLogin({ login }: Access, env: Environment): string | null {
  const folder = env[login.variable] || (env.HOME && join(env.HOME, login.folder));
  return folder && existsSync(join(folder, login.file)) ? join(folder, login.file) : null;
}

/** The keys and tokens in a login or in settings. */
export function secretsInJson(json: unknown, depth = 8): string[] {
  return entriesOf(json).flatMap(([field, value]) => {
    if (typeof value !== "string") return depth > 0 ? secretsInJson(value, depth - 1) : [];
    return SECRET_FIELD.test(field) && value.length >= SHORTEST_SECRET ? [value] : [];
  });
}

/** Why a preset could not sign in. It opens no file. */
export function presetProblem(profile: Profile, env: Environment): Problem | null {
  if (!isPreset(profile.agent)) return null;
  const access = PRESETS[profile.agent].access(profile);
  const candidates = [...access.keys, ...access.settings, ...profile.env].filter((name) => SIGNS_IN.test(name));
  if (candidates.some((name) => env[name]?.trim()) || findLogin(access, env)) return null;
  return {
    detail: `${profile.agent} has no API key and no login.`,
    remedy: `Set ${access.keys[0]} for the server and restart it, or sign in with \`${access.login.command}\` as the server's user. For a gateway or a cloud, list its key's variable in the profile's \`env\`.`,
  };
}

/** What to do for a provider whose address the board does not know. */
export const adviceOnProvider = (name: string): string =>
  `List the host of ${name}'s API in the profile's \`network\`, and its key's variable, if it has one, in \`env\`. Or set provider.${name}.options.baseURL in OPENCODE_CONFIG_CONTENT.`;

/** Why a preset could reach no model. */
export function routeProblem(profile: Profile, env: Environment): Problem | null {
  if (!isPreset(profile.agent)) return null;
  try {
    const { unknownProvider: name } = routeOf(profile, profile.agent, env, (provider) => provider);
    const mayReachIt = hasOpenNetwork(profile) || profile.network.length > 0;
    if (!name || mayReachIt) return null;
    const detail = `the board does not know the host of the provider "${name}", so ${profile.agent} would reach no model.`;
    return { detail, remedy: adviceOnProvider(name) };
  } catch (error) {
    return { detail: messageOf(error), remedy: "Correct the provider's variables." };
  }
}
