/** Fetches a run's images. It never throws, and gives up quickly. */

import { LRUCache } from "lru-cache";
import type { Repo } from "../../core/model/repos.js";
import type { ImageLink } from "../../core/prompts/images.js";
import { MB } from "../../core/tools/limits.js";
import type { Attachment, Image } from "../../runner/ports/runner.js";
import type { GitHubContext } from "../scope.js";
import { type Download, download, isAttachment, NoImage } from "./attachments.js";

const MOST_IMAGES = 10;
const PATIENCE_MS = 10_000;
const ASSET_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** An attachment never changes, so a card's later runs need not wait for it. */
const fetched = new LRUCache<string, Image>({ maxSize: 32 * MB, sizeCalculation: ({ base64 }) => base64.length });

function pathOf({ post, number }: ImageLink): string | undefined {
  const [, kind = "", id] = /^(\w+):(\d+)$/.exec(post ?? "") ?? [];
  const paths: Record<string, string> = {
    issue: `issues/${id}`,
    comment: `issues/comments/${id}`,
    inline: `pulls/comments/${id}`,
    review: `pulls/${number}/reviews/${id}`,
  };
  return paths[kind];
}

/** The post may have been edited since it was read, so it is searched only for the attachment that was in it then. */
function signedUrl(html: string, url: string): string | undefined {
  const id = ASSET_ID.exec(new URL(url).pathname)?.[0];
  const sources = Array.from(html.matchAll(/<img\s[^<>]*?\bsrc="([^"]+)"/g), ([, src = ""]) =>
    src.replaceAll("&amp;", "&"),
  );
  return sources.find(
    (src) => id && src !== url && URL.canParse(src) && ASSET_ID.exec(new URL(src).pathname)?.[0] === id,
  );
}

export async function fetchImages(
  github: GitHubContext,
  repo: Repo,
  links: ImageLink[],
  stop: AbortSignal,
): Promise<Attachment[]> {
  const { client, webUrl, context } = github;
  const late = new AbortController();
  const cancel = context.clock.at(context.clock.now() + PATIENCE_MS, () => late.abort());
  const signal = AbortSignal.any([stop, late.signal]);
  const givenUp = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(new NoImage(`it took longer than ${PATIENCE_MS / 1000} s.`)));
  });
  givenUp.catch(() => {});
  const way: Download = { webUrl, fetch: client.fetch, token: client.readToken(repo).get, signal };
  const pages = new Map<string, Promise<string>>();

  async function fetchOne(link: ImageLink): Promise<Image> {
    try {
      return await download(link.url, way);
    } catch (error) {
      // In a private repository, only the rendered post has an address that an App can use.
      const path = pathOf(link);
      if (!path || signal.aborted) throw error;
      const page = pages.get(path) ?? client.installation(repo).html(`/repos/${repo.fullName}/${path}`);
      pages.set(path, page);
      const signed = signedUrl(await page.catch(() => ""), link.url);
      if (!signed) throw error;
      return download(signed, way);
    }
  }

  let count = 0;
  async function attach(link: ImageLink): Promise<Attachment> {
    const { url } = link;
    if (!isAttachment(webUrl, new URL(url))) return { url, error: "it is not an attachment on this GitHub." };
    if (++count > MOST_IMAGES) return { url, error: `a run gets ${MOST_IMAGES} images at most.` };
    try {
      const key = `${repo.id} ${url}`;
      const image = fetched.get(key) ?? (await Promise.race([givenUp, fetchOne(link)]));
      fetched.set(key, image);
      return { url, image };
    } catch (error) {
      return { url, error: error instanceof NoImage ? error.message : "GitHub could not be reached." };
    }
  }
  return Promise.all(links.map(attach)).finally(cancel);
}
