/**
 * The only file that imports undici. Node has a copy of its own, of any version, and one copy's `fetch` does not work
 * with another's dispatcher. So no dispatcher leaves this file, and each goes with the package's own `fetch`.
 */

import { Agent, Pool, ProxyAgent, type RequestInit as UndiciInit, fetch as undiciFetch } from "undici";

export interface Way {
  /** A proxy's URL, or "" for straight to the server. */
  proxyFor(url: string): string;
  /** The authorities to trust, or null for Node's own. */
  authorities(): string[] | null;
  /** How long a server may be silent, before its answer or within it. 0 is for ever. */
  silenceMs?: number;
}

/** The package takes the global `Request` for a URL. */
function partsOf({ method, headers, body, signal, redirect }: Request): RequestInit {
  return { method, headers, body, signal, redirect, duplex: "half" };
}

/** A `fetch` that takes each request that way. */
export function fetchBy({ proxyFor, authorities, silenceMs }: Way): typeof fetch {
  const dispatcher = new Agent({
    factory(origin) {
      const [uri, ca] = [proxyFor(String(origin)), authorities()];
      const tls = ca && { connect: { ca }, requestTls: { ca }, proxyTls: { ca } };
      const options = { ...tls, headersTimeout: silenceMs, bodyTimeout: silenceMs };
      return uri ? new ProxyAgent({ ...options, uri, proxyTunnel: false }) : new Pool(origin, options);
    },
  });
  return (input, init) => {
    const [url, parts] = input instanceof Request ? [input.url, partsOf(input)] : [input, {}];
    return undiciFetch(url, { ...parts, ...init, dispatcher } as UndiciInit) as Promise<Response>;
  };
}
