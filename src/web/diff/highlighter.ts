/** The worker that runs highlight.js. */
import hljs from "highlight.js/lib/common";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import type { Request, Token } from "./highlight.js";

hljs.registerLanguage("dockerfile", dockerfile);

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

/** The library gives only HTML, whose spans run over line ends. The page wants text, a line at a time. */
function tokensOf(html: string): Token[][] {
  const lines: Token[][] = [[]];
  const open: string[] = [];
  for (const [part, kind] of html.matchAll(/<span class="([^"]*)">|<\/span>|\n|[^<\n]+/g)) {
    if (kind !== undefined) open.push(kind);
    else if (part === "</span>") open.pop();
    else if (part === "\n") lines.push([]);
    else lines.at(-1)?.push([open.at(-1) ?? "", part.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity)]);
  }
  return lines;
}

addEventListener("message", ({ data: { language, text } }: MessageEvent<Request>) => {
  const isKnown = hljs.getLanguage(language) !== undefined;
  postMessage(isKnown ? tokensOf(hljs.highlight(text, { language, ignoreIllegals: true }).value) : null);
});
postMessage(null);
