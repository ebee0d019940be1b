/** OpenCode takes any provider's key from a variable or from its settings, and the address only from its settings. */

import type { Profile } from "../../core/settings.js";
import type { Environment } from "../environment.js";
import { entriesOf, parseOrNull, textAt, valueAt } from "../json.js";
import type { Provider } from "../network/gateway.js";
import type { Route } from "./preset.js";
import { bedrockHosts, direct, vertexHosts } from "./routes.js";

export const PROVIDERS = new Map([
  ["anthropic", { variable: "ANTHROPIC_API_KEY", url: "https://api.anthropic.com/v1" }],
  ["openai", { variable: "OPENAI_API_KEY", url: "https://api.openai.com/v1" }],
  ["google", { variable: "GOOGLE_GENERATIVE_AI_API_KEY", url: "https://generativelanguage.googleapis.com/v1beta" }],
  ["openrouter", { variable: "OPENROUTER_API_KEY", url: "https://openrouter.ai/api/v1" }],
  ["opencode", { variable: "OPENCODE_API_KEY", url: "https://opencode.ai/zen/v1" }],
]);

/** It reads its list of models there. */
const CATALOGUE = "models.dev";
const FROM_VARIABLE = /^\{env:(\w+)\}$/;

function usualHosts(name: string, env: Environment): string[] {
  if (name === "amazon-bedrock") return bedrockHosts(env);
  if (name.startsWith("google-vertex")) return vertexHosts(env.GOOGLE_CLOUD_LOCATION);
  const url = PROVIDERS.get(name)?.url;
  return url ? [new URL(url).host, ...(name === "openai" ? ["auth.openai.com", "chatgpt.com"] : [])] : [];
}

export function routeOpencode(env: Environment, standIn: (provider: Provider) => Provider, { model }: Profile): Route {
  const given = env.OPENCODE_CONFIG_CONTENT;
  const config = given === undefined ? {} : parseOrNull(given);
  if (!config) throw new Error("OPENCODE_CONFIG_CONTENT is not plain JSON, so its keys cannot be kept from the agent.");
  const providers = new Map(entriesOf(valueAt(config, "provider")));
  const chosen = (model ?? textAt(config, "model"))?.split("/")[0] ?? "opencode";
  const variables: Record<string, string> = {};
  const [usual, baseUrls] = [[CATALOGUE], [] as (string | undefined)[]];
  for (const name of new Set([chosen, ...providers.keys(), ...PROVIDERS.keys()])) {
    const options = valueAt(providers.get(name), "options") ?? {};
    const option = (field: string): string | undefined =>
      textAt(options, field)?.replace(FROM_VARIABLE, (_, variable: string) => env[variable] ?? "") || undefined;
    const variable = FROM_VARIABLE.exec(textAt(options, "apiKey") ?? "")?.[1] ?? PROVIDERS.get(name)?.variable ?? "";
    const [key, baseUrl] = [option("apiKey") ?? env[variable], option("baseURL") ?? PROVIDERS.get(name)?.url];
    if (key && baseUrl && !key.startsWith("{file:")) {
      const held = standIn({ key, baseUrl });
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
  return { ...direct(usual, ...baseUrls), variables };
}
