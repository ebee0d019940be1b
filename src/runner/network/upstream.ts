/** The proxy that the server itself is behind, if it is. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { getProxyForUrl } from "proxy-from-env";
import { Agent, type Dispatcher, Pool, ProxyAgent, setGlobalDispatcher } from "undici";
import { messageOf } from "../../core/errors.js";
import { isLoopbackHost } from "../../core/hosts.js";
import { type Environment, PROXY_VARIABLES } from "../environment.js";
import { writeWhole } from "../files.js";

/** Set by `useNetworkSettings`. Node itself reads NODE_EXTRA_CA_CERTS before any .env is loaded. */
let tls = {};

/** Takes each request to where `proxyFor` says: a proxy's URL, or "" for straight to its server. */
export function dispatcherThrough(proxyFor: (url: string) => string, options: Agent.Options = {}): Dispatcher {
  return new Agent({
    factory(origin) {
      const uri = proxyFor(String(origin));
      return uri
        ? new ProxyAgent({ ...tls, ...options, uri, proxyTunnel: false })
        : new Pool(origin, { ...tls, ...options });
    },
  });
}

/** A loopback port that a profile names is this machine's, and not the proxy's. */
export const upstreamFor = (url: string): string => (isLoopbackHost(new URL(url).hostname) ? "" : getProxyForUrl(url));

function extraAuthorities(env: Environment): string[] | null {
  const path = env.NODE_EXTRA_CA_CERTS?.trim();
  if (!path) return null;
  try {
    return [...rootCertificates, readFileSync(path, "utf8")];
  } catch (error) {
    throw new Error(`NODE_EXTRA_CA_CERTS cannot be read: ${messageOf(error)}`);
  }
}

/** The library would take a proxy with no scheme for one that speaks TLS. */
function proxyUrl(name: string, written: string): string {
  const url = written.includes("://") ? written : `http://${written}`;
  // The value may hold a password, so it is not shown.
  if (!URL.canParse(url)) throw new Error(`${name.toUpperCase()} is not a URL such as http://proxy.example.com:3128.`);
  return url;
}

/** To git a domain covers itself and all below it, however it is written. The library needs an entry for each. */
function exemptions(written: string): string {
  const entries = written.split(/[,\s]+/).filter(Boolean);
  if (entries.includes("*")) return "*";
  const both = entries.flatMap((entry) => {
    const domain = /^(?:\*?\.)?([\w.-]*[a-z][\w.-]*)$/i.exec(entry)?.[1];
    return domain ? [domain, `.${domain}`] : [entry];
  });
  return [...new Set(both)].join(",");
}

/**
 * Has `fetch` and git alike follow HTTPS_PROXY, NO_PROXY and NODE_EXTRA_CA_CERTS, which may be from a .env. Returns the
 * environment for git, which wants all authorities in one file. That is written to the folder that `folder` gives.
 */
export function useNetworkSettings(given: Environment, folder: () => string): NodeJS.ProcessEnv {
  const env = { ...given };
  for (const name of PROXY_VARIABLES) {
    // Git reads some names only in lower case.
    const written = given[name]?.trim() || given[name.toUpperCase()]?.trim();
    if (written) process.env[name] = env[name] = /^no_/i.test(name) ? exemptions(written) : proxyUrl(name, written);
  }
  const ca = extraAuthorities(env);
  if (ca && !env.GIT_SSL_CAINFO) {
    env.GIT_SSL_CAINFO = join(folder(), "authorities.pem");
    writeWhole(env.GIT_SSL_CAINFO, ca.join("\n"));
  }
  tls = ca ? { connect: { ca }, requestTls: { ca }, proxyTls: { ca } } : {};
  if (ca || PROXY_VARIABLES.some((name) => env[name])) setGlobalDispatcher(dispatcherThrough(getProxyForUrl));
  return env;
}
