/** A pull request as a URL names it. All but the number is in lower case, as GitHub ignores case. */
export interface PullAddress {
  host: string;
  repo: string;
  number: number;
  url: string;
}

// Every run is bounded and the lookbehind starts a match only at a word's edge, so the scan is linear.
const PULL_URL =
  /(?<![a-z0-9.-])(?:(https?):\/\/(?:www\.)?([a-z0-9.-]{1,253}(?::\d{1,5})?)|(?:www\.)?(github\.com))\/([\w-]{1,100}\/[\w.-]{1,100})\/pull\/(\d{1,10})(?![a-z0-9])/gi;

/** Each pull request that a text links to, once, however it was pasted. */
export function findPullUrls(text: string): PullAddress[] {
  const found = new Map<string, PullAddress>();
  for (const [, scheme = "https", withScheme, bare = "", path = "", digits] of text.matchAll(PULL_URL)) {
    const host = (withScheme ?? bare).toLowerCase();
    const repo = path.toLowerCase();
    const number = Number(digits);
    const url = `${host === "github.com" ? "https" : scheme.toLowerCase()}://${host}/${repo}/pull/${number}`;
    if (number > 0) found.set(url, { host, repo, number, url });
  }
  return [...found.values()];
}

/** Whether the address is in the repository whose page is `repoUrl`. */
export function isInRepo(address: PullAddress, repoUrl: string): boolean {
  const { host, pathname } = new URL(repoUrl.toLowerCase());
  return address.host === host && `/${address.repo}` === pathname;
}
