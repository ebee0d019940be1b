/** Hosts as a profile's `network` lists them: `NAME`, `*.NAME` or an address, with or without `:PORT`, or `localhost:*`. */

export interface Endpoint {
  /** As a URL has it: in lower case, with one spelling for each address, and brackets around IPv6. */
  host: string;
  port: number;
}

const WEB_PORTS = [80, 443];
const ENTRY = /^(\*\.)?([\p{L}\p{N}\p{M}_.-]{1,253}|\[[\da-f:.]{2,45}\])(?::(\d{1,5}|\*))?$/iu;

/** Lets a run use any port of the loopback that it has. On Linux that is its own, so the entry adds nothing there. */
export const ANY_LOCAL_PORT = "localhost:*";

/** Null if it is no host. */
export function canonicalHost(written: string): string | null {
  return URL.canParse(`http://${written}`) ? new URL(`http://${written}`).hostname.replace(/\.$/, "") : null;
}

export const isLoopbackHost = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);

export function parseEntry(entry: string): { host: string; isWildcard: boolean; ports: number[] } | null {
  const [, star, written = "", port] = ENTRY.exec(entry) ?? [];
  const host = canonicalHost(written);
  if (!host || host.startsWith(".") || Number(port) === 0 || Number(port) > 65_535) return null;
  // `localhost:*` names no port of the server's, so the proxy passes nothing on for it.
  if (port === "*") return isLoopbackHost(host) && !star ? { host, isWildcard: false, ports: [] } : null;
  return { host, isWildcard: star !== undefined, ports: port ? [Number(port)] : WEB_PORTS };
}

export const isAnyLocalPort = (entry: string): boolean => parseEntry(entry)?.ports.length === 0;

/** How the entries let an endpoint through, if they do. */
export function listing(entries: readonly string[], { host, port }: Endpoint): "by name" | "by wildcard" | null {
  const onPort = entries.flatMap((entry) => parseEntry(entry) ?? []).filter(({ ports }) => ports.includes(port));
  if (onPort.some((entry) => !entry.isWildcard && entry.host === host)) return "by name";
  return onPort.some((entry) => entry.isWildcard && host.endsWith(`.${entry.host}`)) ? "by wildcard" : null;
}

/** The entry that would let it through. */
export const entryFor = ({ host, port }: Endpoint): string =>
  WEB_PORTS.includes(port) && !isLoopbackHost(host) ? host : `${host}:${port}`;

/** The entry for a URL's server. None for any other text. */
export function entriesOfUrl(url: string | undefined): string[] {
  if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url)) return [];
  const { hostname, port, protocol } = new URL(url);
  return [entryFor({ host: hostname, port: Number(port) || (protocol === "https:" ? 443 : 80) })];
}
