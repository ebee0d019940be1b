/** Downloads one image, from the places where GitHub keeps attachments and from nowhere else. */

import { IMAGE_TYPES, imageTypeOf } from "../../core/text/images.js";
import { MB } from "../../core/tools/limits.js";
import type { Image } from "../../runner/ports/runner.js";

/** This error's message is fit for a prompt: it holds nothing that a server said. */
export class NoImage extends Error {}

export interface Download {
  webUrl: string;
  fetch: typeof fetch;
  token(): Promise<string>;
  signal: AbortSignal;
}

const MOST_MEGABYTES = 5;
const MOST_REDIRECTS = 3;
const ON_WEB_HOST =
  /^\/(user-attachments\/assets|storage\/user\/\d+\/files|[\w-]+\/[\w.-]+\/assets\/\d+)\/[\da-f-]{36}$/i;
const ON_MEDIA_HOST = /^\/user\/\d+\/files\/[\da-f-]{36}$/i;
const DOT_COM_STORES = [
  "https://user-images.githubusercontent.com",
  "https://private-user-images.githubusercontent.com",
  "https://github-production-user-asset-6210df.s3.amazonaws.com",
];

export function isAttachment(webUrl: string, url: URL): boolean {
  const web = new URL(webUrl);
  if (url.username || url.password) return false;
  if (url.origin === web.origin) return ON_WEB_HOST.test(url.pathname);
  if (web.host === "github.com") return DOT_COM_STORES.includes(url.origin);
  // Enterprise Server with subdomain isolation.
  return url.origin === `${web.protocol}//media.${web.host}` && ON_MEDIA_HOST.test(url.pathname);
}

async function readImage({ body }: Response): Promise<Image> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_MEGABYTES * MB) throw new NoImage(`it is larger than ${MOST_MEGABYTES} MB.`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const type = imageTypeOf(bytes);
  if (!type) throw new NoImage(`it is not ${IMAGE_TYPES}.`);
  return { type, base64: bytes.toString("base64") };
}

export async function download(address: string, { webUrl, fetch, token, signal }: Download): Promise<Image> {
  let url = new URL(address);
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    if (!isAttachment(webUrl, url)) throw new NoImage("it leads away from GitHub's attachments.");
    const isGitHub = url.origin === new URL(webUrl).origin && !url.search;
    const headers = isGitHub ? { authorization: `token ${await token()}` } : undefined;
    const response = await fetch(url, { headers, signal, redirect: "manual" });
    if (response.ok) return readImage(response);
    await response.body?.cancel();
    const location = response.status < 400 && response.headers.get("location");
    if (!location) throw new NoImage(`GitHub answered ${response.status}.`);
    url = new URL(location, url);
  }
  throw new NoImage("it is redirected too often.");
}
