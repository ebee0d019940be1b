/** What tells each package manager of the run's proxy, and of the server's mirrors and certificates. */

import type { Environment } from "../environment.js";
import { publicMirrorVariables } from "./registries.js";

export interface PackageSettings {
  env: Record<string, string>;
  /** Files of the server's that a confined program must see. */
  reads: string[];
}

/** Null where the network is open. */
export type ProxyAddress = { host: string; port: number } | null;

function proxyVariables({ host, port }: NonNullable<ProxyAddress>): Record<string, string> {
  const url = `http://${host}:${port}`;
  const lower = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: "localhost,127.0.0.1,::1" };
  const java = ["http", "https"]
    .map((scheme) => `-D${scheme}.proxyHost=${host} -D${scheme}.proxyPort=${port}`)
    .join(" ");
  return {
    ...lower,
    ...Object.fromEntries(Object.entries(lower).map(([name, value]) => [name.toUpperCase(), value])),
    // These tools read none of the others.
    NODE_USE_ENV_PROXY: "1",
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    GRADLE_OPTS: java,
    MAVEN_OPTS: `${java} -Daether.connector.http.useSystemProperties=true`,
  };
}

/** `home` is the run's HOME, as its programs see it. */
export function packageSettings(server: Environment, proxy: ProxyAddress, _home: string): PackageSettings {
  return { env: { ...publicMirrorVariables(server), ...(proxy && proxyVariables(proxy)) }, reads: [] };
}

/** Writes the settings that no variable can carry into a run's own home. No program of the run is live meanwhile. */
export async function writePackageFiles(_server: Environment, _folder: string): Promise<void> {}
