/** The proxy that the server itself is behind, if it is, and the authorities that it trusts. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { getProxyForUrl } from "proxy-from-env";
import { messageOf } from "../../core/tools/errors.js";
import type { Environment } from "../tools/environment.js";
import { writeWhole } from "../tools/files.js";
import { fetchBy } from "./fetch.js";
import { upstreamFor, useProxyVariables } from "./proxy-variables.js";

/** Set by `useNetworkSettings`. Node itself reads NODE_EXTRA_CA_CERTS before any .env is loaded. */
let trusted: string[] | null = null;
const authorities = (): string[] | null => trusted;

/** A model may think for a long time before its first byte, so only the run has a time limit. */
export const fetchFromProvider = fetchBy({ proxyFor: upstreamFor, authorities, silenceMs: 0 });

function extraAuthorities(env: Environment): string[] | null {
  const path = env.NODE_EXTRA_CA_CERTS?.trim();
  if (!path) return null;
  try {
    return [...rootCertificates, readFileSync(path, "utf8")];
  } catch (error) {
    throw new Error(`NODE_EXTRA_CA_CERTS cannot be read: ${messageOf(error)}`);
  }
}

/**
 * Has `fetch` and git alike follow HTTPS_PROXY, NO_PROXY and NODE_EXTRA_CA_CERTS, which may be from a .env. Returns the
 * environment for git, which wants all authorities in one file. That is written to the folder that `folder` gives.
 */
export function useNetworkSettings(given: Environment, folder: () => string): NodeJS.ProcessEnv {
  const proxies = useProxyVariables(given);
  const env = { ...given, ...proxies };
  trusted = extraAuthorities(env);
  if (trusted && !env.GIT_SSL_CAINFO) {
    env.GIT_SSL_CAINFO = join(folder(), "authorities.pem");
    writeWhole(env.GIT_SSL_CAINFO, trusted.join("\n"));
  }
  // The global `fetch` is replaced, since that is what Octokit, jose and any other library call.
  if (trusted || Object.keys(proxies).length > 0) globalThis.fetch = fetchBy({ proxyFor: getProxyForUrl, authorities });
  return env;
}
