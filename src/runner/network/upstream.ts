/** The proxy that the server itself is behind, if it is. */

import { getProxyForUrl } from "proxy-from-env";
import { Agent, type Dispatcher, Pool, ProxyAgent, setGlobalDispatcher } from "undici";
import { isLoopbackHost } from "../../core/hosts.js";
import { type Environment, PROXY_VARIABLES } from "../environment.js";

/** Takes each request to where `proxyFor` says: a proxy's URL, or "" for straight to its server. */
export function dispatcherThrough(proxyFor: (url: string) => string, options: Agent.Options = {}): Dispatcher {
  return new Agent({
    factory(origin) {
      const uri = proxyFor(String(origin));
      return uri ? new ProxyAgent({ ...options, uri, proxyTunnel: false }) : new Pool(origin, options);
    },
  });
}

/** A loopback port that a profile names is this machine's, and not the proxy's. */
export const upstreamFor = (url: string): string => (isLoopbackHost(new URL(url).hostname) ? "" : getProxyForUrl(url));

/** Has every `fetch` of this process follow HTTPS_PROXY and NO_PROXY, which may be from a .env, as git does. */
export function useProxySettings(env: Environment): void {
  for (const name of PROXY_VARIABLES) {
    // The library would take a proxy with no scheme for one that speaks TLS.
    const value = env[name]?.trim().replace(/^(?!.*:\/\/)/, /^no_/i.test(name) ? "" : "http://");
    if (value) process.env[name] = value;
  }
  if (PROXY_VARIABLES.some((name) => env[name])) setGlobalDispatcher(dispatcherThrough(getProxyForUrl));
}
