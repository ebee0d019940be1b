/** What tells each package manager of the run's proxy, and of the server's mirrors and certificates. */

import type { Endpoint } from "../../core/tools/hosts.js";
import type { Environment } from "../tools/environment.js";
import { certificatesOf } from "./certificates.js";
import { updateHomeFiles } from "./home-files.js";
import { javaSettings } from "./java.js";
import { carriedSettings } from "./managers/index.js";
import { publicMirrorVariables } from "./registries.js";

export interface PackageSettings {
  env: Record<string, string>;
  /** Files of the server's that a confined program must see. */
  reads: string[];
}

function proxyVariables({ host, port }: Endpoint): Record<string, string> {
  const url = `http://${host}:${port}`;
  const lower = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: "localhost,127.0.0.1,::1" };
  return {
    ...lower,
    ...Object.fromEntries(Object.entries(lower).map(([name, value]) => [name.toUpperCase(), value])),
    // Node and Yarn go by variables of their own.
    NODE_USE_ENV_PROXY: "1",
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
  };
}

/** `proxy` is null where the network is open. `home` is the run's HOME, as its programs see it. */
export function packageSettings(server: Environment, proxy: Endpoint | null, home: string): PackageSettings {
  const certificates = certificatesOf(server);
  const java = javaSettings(server, proxy, home === server.HOME ? null : home);
  return {
    env: {
      ...publicMirrorVariables(server),
      ...certificates.env,
      ...java.env,
      ...(proxy && proxyVariables(proxy)),
    },
    // The list is made on demand: that reads many files, and only a confined program needs it.
    get reads() {
      return [...new Set([...certificates.reads, ...java.reads, ...carriedSettings(server).reads])];
    },
  };
}

/**
 * Writes the server's mirrors into a run's own home, where a repository's settings win over them, as they would not
 * over a variable. No program of the run is live meanwhile.
 */
export function writePackageFiles(server: Environment, folder: string): Promise<void> {
  return updateHomeFiles(folder, carriedSettings(server).files);
}
