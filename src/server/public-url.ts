import { BlockList, isIP } from "node:net";

const PRIVATE_RANGES = [
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16"],
  ...["::/127", "fc00::/7", "fe80::/10"],
];
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|internal|lan|home\.arpa)$/;

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

const privateAddresses = new BlockList();
for (const [address = "", bits] of PRIVATE_RANGES.map((range) => range.split("/"))) {
  privateAddresses.addSubnet(address, Number(bits), familyOf(address));
}

/** Whether GitHub could deliver a webhook there, as far as the URL alone tells. */
export function isPublicHttps(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  const host = hostname.replace(/^\[|[\].]$/g, "");
  return (
    protocol === "https:" && !(isIP(host) ? privateAddresses.check(host, familyOf(host)) : PRIVATE_NAME.test(host))
  );
}
