/** HTTPS_PROXY, NO_PROXY and their like, read as git reads them. */

import { getProxyForUrl } from "proxy-from-env";
import { isLoopbackHost } from "../../core/tools/hosts.js";
import { type Environment, PROXY_VARIABLES } from "../tools/environment.js";

/** A loopback port is this machine's, and not the proxy's. */
export const upstreamFor = (url: string): string => (isLoopbackHost(new URL(url).hostname) ? "" : getProxyForUrl(url));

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

/** Puts the proxy variables where the library looks, in the process's environment, and returns them as they are there. */
export function useProxyVariables(given: Environment): Record<string, string> {
  const used: Record<string, string> = {};
  for (const name of PROXY_VARIABLES) {
    // Git reads some names only in lower case.
    const written = given[name]?.trim() || given[name.toUpperCase()]?.trim();
    if (written) process.env[name] = used[name] = /^no_/i.test(name) ? exemptions(written) : proxyUrl(name, written);
  }
  return used;
}
