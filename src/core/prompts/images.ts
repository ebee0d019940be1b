/** The images in what people wrote on a card. */

import MarkdownIt from "markdown-it";
import { askedOf } from "../model/card.js";
import type { Context } from "../ports/context.js";
import { isBot } from "../text/bots.js";
import { clip } from "../text/plain.js";
import type { Claim } from "./claim.js";
import { EARLIER_TEXT } from "./items.js";
import { quotedComments } from "./prompt.js";

export interface ImageLink {
  url: string;
  /** The post that shows it: `issue:NUMBER`, `comment:ID`, `inline:ID` or `review:ID`. Null if that is not known. */
  post: string | null;
  /** The issue or pull request of that post. */
  number: number | null;
}

const MOST_LINKS = 30;
const LONGEST_URL = 2000;
const IMG = /<img\s[^<>]*>/gi;
const SRC = /\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i;

const parser = new MarkdownIt({ html: true });

function sourcesOf(html: string): string[] {
  const shown = html.replace(/<!--.*?(?:-->|$)/gs, "");
  return (shown.match(IMG) ?? []).map((tag) => parser.utils.unescapeAll(SRC.exec(tag)?.slice(1).join("") ?? ""));
}

/** Those that a reader sees: none in code, or in an HTML comment. */
function imageUrls(markdown: string): string[] {
  if (!/!\[|<img/i.test(markdown)) return [];
  return parser
    .parse(markdown, {})
    .flatMap((block) => block.children ?? [block])
    .flatMap((token) => {
      if (token.type === "image") return [token.attrGet("src") ?? ""];
      return token.type.startsWith("html_") ? sourcesOf(token.content) : [];
    })
    .filter((url) => url.length <= LONGEST_URL && /^https?:\/\//i.test(url) && URL.canParse(url))
    .map((url) => new URL(url).href);
}

/** From the text that the prompt quotes, the most pressing first. What an agent or a check wrote is passed over. */
export function imageLinks(context: Context, { card, items }: Claim): ImageLink[] {
  const links = new Map<string, ImageLink>();
  function read(text: string, post: string | null, number: number | null): void {
    if (links.size >= MOST_LINKS) return;
    for (const url of imageUrls(text)) if (!links.has(url)) links.set(url, { url, post, number });
  }
  const pull = askedOf(card)?.number ?? card.pullNumber;
  const said = items.filter(({ source }) => source === "person");
  for (const { body, key, posting } of said) read(body, key, posting?.number ?? null);
  const topic = card.issue ?? pull;
  read(card.body, topic === null ? null : `issue:${topic}`, topic);
  for (const { author, body } of said.flatMap(({ posting }) => posting?.thread ?? [])) {
    if (!isBot(author)) read(clip(body, EARLIER_TEXT), null, null);
  }
  for (const { author, body, key } of quotedComments(context, card).reverse()) {
    if (!isBot(author)) read(clip(body, EARLIER_TEXT), key, pull);
  }
  return [...links.values()].slice(0, MOST_LINKS);
}
