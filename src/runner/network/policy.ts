/** What a confined program may reach. */

import type { LookupAddress } from "node:dns";
import ipaddr from "ipaddr.js";
import type { Profile } from "../../core/model/settings.js";
import type { Endpoint } from "../../core/tools/hosts.js";
import { isLoopbackHost, listing, parseEntry } from "../../core/tools/hosts.js";
import type { Environment } from "../tools/environment.js";
import { DOWNLOAD_HOSTS, mirrorsOf, REGISTRIES } from "./registries.js";

/** Entries as in a profile's `network`. */
export interface Policy {
  /** The operator's own entries, which may be anywhere. */
  named: string[];
  /** The entries that are allowed by default, and so only at a public address. */
  usual: string[];
}

/** How far a program gets for packages. `downloads` adds the hosts that package managers are sent on to. */
export type Reach = "nothing" | "registries" | "downloads";

/** What a profile's program may reach. Null where the network is open. */
export function policyFor(profile: Profile, env: Environment, provider: Policy | null, reach: Reach): Policy | null {
  if (profile.network === "open" || profile.sandbox === "none") return null;
  const withRegistries = reach !== "nothing";
  return {
    named: [...profile.network, ...(provider?.named ?? []), ...(withRegistries ? mirrorsOf(env) : [])],
    usual: [
      ...(provider?.usual ?? []),
      ...(withRegistries ? Object.values(REGISTRIES).flat() : []),
      ...(reach === "downloads" ? DOWNLOAD_HOSTS : []),
    ],
  };
}

/** The ports of the server's own loopback that the program has as if they were its own. */
export function sharedLoopback({ named }: Policy): Endpoint[] {
  const entries = named.flatMap((entry) => parseEntry(entry) ?? []).filter(({ host }) => isLoopbackHost(host));
  return entries.flatMap(({ host, ports }) => ports.map((port) => ({ host, port })));
}

const INTERNAL = ["private", "uniqueLocal", "carrierGradeNat"];

/** A wildcard may stand for a company's network, but whoever can add a name under it must not get the server itself. */
export function mayDial(policy: Policy, target: Endpoint, addresses: LookupAddress[]): boolean {
  const named = listing(policy.named, target);
  if (named === "by name") return true;
  const ranges = named ? ["unicast", ...INTERNAL] : ["unicast"];
  return addresses.every(({ address }) => ranges.includes(ipaddr.process(address).range()));
}

export const isListed = ({ named, usual }: Policy, target: Endpoint): boolean =>
  listing([...named, ...usual], target) !== null;
