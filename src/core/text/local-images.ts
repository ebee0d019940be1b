import { isLoopbackHost } from "../tools/hosts.js";
import { code } from "./markdown.js";
import { tidyMarkdown } from "./plain.js";
import { type Edit, edited, readMarkdown } from "./spans.js";

function isOnTheWeb(address: string): boolean {
  const url = URL.parse(address);
  return url !== null && /^https?:$/.test(url.protocol) && !isLoopbackHost(url.hostname);
}

/** An image on an agent's own machine would be shown as broken, so it is named instead. */
export function withoutLocalImages(markdown: string): string {
  if (!markdown.includes("![")) return markdown;
  const text = tidyMarkdown(markdown);
  const edits = readMarkdown(text).spans.flatMap((span): Edit[] => {
    if (span.kind !== "image") return [];
    const [, bracketed, bare = ""] = /^\]\(\s*(?:<([^>]*)|([^\s)]*))/.exec(text.slice(span.textEnd, span.end)) ?? [];
    const address = span.href || (bracketed ?? bare);
    if (isOnTheWeb(address)) return [];
    const name = address.startsWith("data:") ? "" : address.split("/").at(-1);
    const caption = text.slice(span.start + "![".length, span.textEnd);
    return [{ ...span, text: `${caption} (the image ${name ? `${code(name)} ` : ""}cannot be shown here)`.trim() }];
  });
  return edited(text, edits);
}
