import { entriesOfUrl } from "../../core/tools/hosts.js";
import type { Provider } from "../network/gateway.js";
import type { Environment } from "../tools/environment.js";
import type { Route } from "./preset.js";

export const isOn = (value: string | undefined): boolean => /^(1|true|yes|on)$/i.test(value ?? "");

/** The route of a program that holds its credential. A base URL that the operator set may be anywhere. */
export const direct = (usual: string[], ...baseUrls: (string | undefined)[]): Route => ({
  variables: {},
  hosts: { usual, named: baseUrls.flatMap(entriesOfUrl) },
});

/** For a route that has no use for these keys, so the program need not hold them. */
export const without = (keys: string[], env: Environment, route: Route): Route => ({
  ...route,
  variables: Object.fromEntries(keys.filter((name) => env[name]).map((name) => [name, ""])),
});

/** A route through the gateway. Null if none of `keys` is set. */
export function throughGateway(
  variables: Environment,
  standIn: (provider: Provider) => Provider,
  keys: string[],
  [urlVariable, usualUrl]: [string, string],
): Route | null {
  const replaced: Record<string, string> = {};
  for (const name of keys) {
    const key = variables[name];
    const held = key && standIn({ key, baseUrl: variables[urlVariable] ?? usualUrl });
    if (held) Object.assign(replaced, { [name]: held.key, [urlVariable]: held.baseUrl });
  }
  return urlVariable in replaced ? { ...direct([]), variables: replaced } : null;
}

export const vertexHosts = (region: string | undefined): string[] => [
  "aiplatform.googleapis.com",
  "oauth2.googleapis.com",
  ...(region ? [`${region}-aiplatform.googleapis.com`] : []),
];

export const bedrockHosts = ({ AWS_REGION, AWS_DEFAULT_REGION }: Environment): string[] =>
  ["bedrock-runtime", "bedrock", "sts"].map(
    (service) => `${service}.${AWS_REGION ?? AWS_DEFAULT_REGION ?? "us-east-1"}.amazonaws.com`,
  );
