/** The one way out of a confined program's network. */

import type { LookupAddress, LookupOptions } from "node:dns";
import { lookup } from "node:dns/promises";
import { Agent } from "node:http";
import type { Socket } from "node:net";
import { type PrepareRequestFunctionResult, RequestError, Server } from "proxy-chain";
import { canonicalHost, type Endpoint, entryFor } from "../../core/tools/hosts.js";
import { isListed, mayDial, type Policy } from "./policy.js";
import { upstreamFor } from "./proxy-variables.js";

/** All that the proxy does to the outside. */
export interface Outside {
  /** The server's own proxy for a URL, or "". */
  upstreamFor(url: string): string;
  resolve(host: string): Promise<LookupAddress[]>;
  dial(addresses: LookupAddress[]): PrepareRequestFunctionResult;
}

const REAL_OUTSIDE: Outside = {
  upstreamFor,
  resolve: (host) => lookup(host.replace(/^\[|\]$/g, ""), { all: true }),
  // A second look-up could get another answer than the one that was checked.
  dial: (addresses) => ({
    dnsLookup: ((_host: string, { all }: LookupOptions, answer: (...given: unknown[]) => void) =>
      all ? answer(null, addresses) : answer(null, addresses[0]?.address, addresses[0]?.family)) as never,
  }),
};

/** Returns the function that serves one connection. `onRefused` gets the entry that would have let a call through. */
export function createProxy(
  policy: Policy,
  onRefused: (entry: string) => void,
  outside: Outside = REAL_OUTSIDE,
): (socket: Socket) => void {
  const httpAgent = new Agent();

  function refuse(target: Endpoint, why: string): never {
    const entry = entryFor(target);
    onRefused(entry);
    const advice = "Do without it, or say that the board's operator should add it to this profile's `network`.";
    throw new RequestError(`kanbounce refused the connection: ${entry} ${why}. ${advice}\n`, 403);
  }

  async function route(target: Endpoint, isHttp: boolean): Promise<PrepareRequestFunctionResult> {
    if (!isListed(policy, target)) refuse(target, "is not among the hosts that this run may reach");
    const upstreamProxyUrl = outside.upstreamFor(`${isHttp ? "http" : "https"}://${target.host}:${target.port}`);
    // The server's own proxy resolves the name, and dials.
    if (upstreamProxyUrl) return { upstreamProxyUrl };
    const addresses = await outside.resolve(target.host).catch(() => []);
    if (addresses.length === 0) throw new RequestError(`kanbounce could not resolve ${target.host}.\n`, 502);
    if (!mayDial(policy, target, addresses)) refuse(target, "has a loopback, private or link-local address");
    return outside.dial(addresses);
  }

  const { server } = new Server({
    async prepareRequestFunction({ hostname, port, isHttp }) {
      const host = canonicalHost(hostname);
      if (!host) throw new RequestError("That is not a host's name.\n", 400);
      return { httpAgent, ...(await route({ host, port }, isHttp)) };
    },
  });
  return (socket) => server.emit("connection", socket);
}
