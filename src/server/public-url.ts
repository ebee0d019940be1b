import ipaddr from "ipaddr.js";

const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|internal|lan|home\.arpa)$/;

/** Whether GitHub could deliver a webhook there, as far as the URL alone tells. */
export function isPublicHttps(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  const host = hostname.replace(/^\[|[\].]$/g, "");
  const isPublic = ipaddr.isValid(host) ? ipaddr.process(host).range() === "unicast" : !PRIVATE_NAME.test(host);
  return protocol === "https:" && isPublic;
}
