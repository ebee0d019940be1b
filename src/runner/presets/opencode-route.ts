/** OpenCode takes any provider's key from a variable or from its settings, and the address only from its settings. */

import type { Profile } from "../../core/model/settings.js";
import type { Provider } from "../network/gateway.js";
import type { Environment } from "../tools/environment.js";
import { entriesOf, parseOrNull, textAt, valueAt } from "../tools/json.js";
import type { Route } from "./preset.js";
import { bedrockHosts, direct, vertexHosts } from "./routes.js";

/** OpenCode's own providers. Each model's address is somewhere under this one. */
export const ZEN = { names: ["opencode", "opencode-go"], url: "https://opencode.ai/inference" };

export const PROVIDERS = new Map([
  ["anthropic", { variable: "ANTHROPIC_API_KEY", url: "https://api.anthropic.com/v1" }],
  ["openai", { variable: "OPENAI_API_KEY", url: "https://api.openai.com/v1" }],
  ["google", { variable: "GOOGLE_GENERATIVE_AI_API_KEY", url: "https://generativelanguage.googleapis.com/v1beta" }],
  ["openrouter", { variable: "OPENROUTER_API_KEY", url: "https://openrouter.ai/api/v1" }],
  ...ZEN.names.map((name) => [name, { variable: "OPENCODE_API_KEY", url: ZEN.url }] as const),
]);

/** The hosts of OpenCode's list of models. Its earlier versions use the first. */
const CATALOGUES = ["models.dev", "models.opencode.ai"];
const FROM_VARIABLE = /^\{env:(\w+)\}$/;

function usualHosts(name: string, env: Environment): string[] {
  if (name === "amazon-bedrock") return bedrockHosts(env);
  if (name.startsWith("google-vertex")) return vertexHosts(env.GOOGLE_CLOUD_LOCATION);
  const url = PROVIDERS.get(name)?.url;
  return url ? [new URL(url).host, ...(name === "openai" ? ["auth.openai.com", "chatgpt.com"] : [])] : [];
}

/** The model, as PROVIDER/MODEL. Null leaves the choice to OpenCode. */
export const chosenModel = ({ model }: Profile, env: Environment): string | null =>
  model ?? textAt(parseOrNull(env.OPENCODE_CONFIG_CONTENT ?? ""), "model");

export function routeOpencode(env: Environment, standIn: (provider: Provider) => Provider, profile: Profile): Route {
  const given = env.OPENCODE_CONFIG_CONTENT;
  const config = given === undefined ? {} : parseOrNull(given);
  if (!config) throw new Error("OPENCODE_CONFIG_CONTENT is not plain JSON, so its keys cannot be kept from the agent.");
  const providers = new Map(entriesOf(valueAt(config, "provider")));
  const chosen = chosenModel(profile, env)?.split("/")[0] ?? "opencode";
  const variables: Record<string, string> = {};
  const [usual, baseUrls] = [[...CATALOGUES], [] as (string | undefined)[]];
  let signsInItself = true;
  for (const name of new Set([chosen, ...providers.keys(), ...PROVIDERS.keys()])) {
    const options = valueAt(providers.get(name), "options") ?? {};
    const option = (field: string): string | undefined =>
      textAt(options, field)?.replace(FROM_VARIABLE, (_, variable: string) => env[variable] ?? "") || undefined;
    const variable = FROM_VARIABLE.exec(textAt(options, "apiKey") ?? "")?.[1] ?? PROVIDERS.get(name)?.variable ?? "";
    const [key, baseUrl] = [option("apiKey") ?? env[variable], option("baseURL") ?? PROVIDERS.get(name)?.url];
    if (key && baseUrl && !key.startsWith("{file:")) {
      const held = standIn({ key, baseUrl });
      if (name === chosen) signsInItself = false;
      if (env[variable]) variables[variable] = held.key;
      providers.set(name, {
        ...(providers.get(name) ?? {}),
        options: { ...options, apiKey: held.key, baseURL: held.baseUrl },
      });
    } else if (name === chosen || providers.has(name)) {
      usual.push(...usualHosts(name, env));
      baseUrls.push(option("baseURL"));
    }
  }
  if (providers.size > 0)
    variables.OPENCODE_CONFIG_CONTENT = JSON.stringify({ ...config, provider: Object.fromEntries(providers) });
  const isKnown = usualHosts(chosen, env).length > 0 || textAt(providers.get(chosen), "options", "baseURL");
  return { ...direct(usual, ...baseUrls), variables, signsInItself, ...(!isKnown && { unknownProvider: chosen }) };
}
