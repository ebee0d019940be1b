import MarkdownIt from "markdown-it";
import { cutLongQuotes } from "./long-quotes.js";
import { oneLine, tidyMarkdown } from "./plain.js";
import { readMarkdown } from "./spans.js";

const parser = new MarkdownIt({ html: true });
// Only the blocks are wanted, and leaving out the inline pass keeps the time linear.
parser.core.ruler.enableOnly(["normalize", "block"]);

// `blocksOf` joins the parts again.
parser.use(cutLongQuotes);

/** A top-level block of a Markdown text. */
interface Block {
  kind: "paragraph" | "code" | "html" | "list" | "other";
  /** Its lines are `start` up to, but not including, `end`. */
  start: number;
  end: number;
  /** A heading's level. */
  depth?: number;
}

const KINDS: Record<string, Block["kind"]> = {
  paragraph_open: "paragraph",
  // A line followed by a rule of dashes is a heading to Markdown, and a plain line to whoever typed it.
  heading_open: "paragraph",
  fence: "code",
  code_block: "code",
  html_block: "html",
  bullet_list_open: "list",
  ordered_list_open: "list",
};

/** `text` has LF line ends. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let quote: Block | null = null;
  for (const { level, map, type, tag } of parser.parse(text, {})) {
    if (level !== 0 || !map) continue;
    const [start, end] = map;
    if (type === "blockquote_open" && quote?.end === start) {
      quote.end = end;
      continue;
    }
    const block: Block = { kind: KINDS[type] ?? "other", start, end };
    if (type === "heading_open") block.depth = Number(tag.slice(1));
    blocks.push(block);
    quote = type === "blockquote_open" ? block : null;
  }
  return blocks;
}

const UNREAD_HTML = /<!--.*?(?:-->|$)|<(code|pre)\b.*?(?:<\/\1>|$)/gis;

/** The words that are neither code nor an HTML comment, with a dot for each of those. A link gives its text. */
export function proseOf(markdown: string): string {
  const pieces = readMarkdown(tidyMarkdown(markdown)).tokens.flatMap((block) => [...(block.children ?? [block]), null]);
  const words = pieces.map((token) => {
    // A "<" that is text opens no comment. NUL stands in for it, as the parser leaves none.
    if (token?.type.startsWith("text")) return token.content.replaceAll("<", "\0");
    if (token?.type.startsWith("html_")) return token.content;
    return !token || token.type.endsWith("break") ? "\n" : token.content ? " . " : "";
  });
  return words.join("").replace(UNREAD_HTML, " . ").replaceAll("\0", "<");
}

/** The words and the code on one line, without Markdown's marks. */
export function inOneLine(markdown: string): string {
  const blocks = readMarkdown(tidyMarkdown(markdown)).tokens.map((block) =>
    (block.children ?? [block]).map(({ type, content }) => (type.endsWith("break") ? " " : content)).join(""),
  );
  return oneLine(blocks.join(" "));
}

function longestBacktickRun(text: string): number {
  let longest = 0;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return longest;
}

/** A code block that nothing in `text` can close. */
export function fenced(text: string, info = ""): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${info}\n${text}\n${fence}`;
}

/** A code span that nothing in `text` can close. */
export function code(text: string): string {
  const ticks = "`".repeat(longestBacktickRun(text) + 1);
  const pad = ticks.length > 1 ? " " : "";
  return `${ticks}${pad}${text.replace(/[\r\n]+/g, " ")}${pad}${ticks}`;
}
