/** Agent text pings nobody, closes no issue, hides nothing and gives no command. */

import { unescapeAll } from "markdown-it/lib/common/utils.mjs";
import { hasCommandLine } from "./command-lines.js";
import { fenced } from "./markdown.js";
import { tidyMarkdown } from "./plain.js";
import { type Edit, edited, isCode, masked, type Range, readMarkdown, type Span } from "./spans.js";
import { invisibleInProse, unshownIn } from "./visible.js";

const ZERO_WIDTH_SPACE = "\u200B";
const CLOSING =
  /(?<![a-z0-9])(close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[:*_>\s]+\[?(?:#\d|GH-\d|[\w.-]{1,100}\/[\w.-]{1,100}#\d|<?https?:\/\/\S{1,400}?\/(?:issues|pull)\/\d))/gi;
const MENTION = /(?<![a-z0-9])(@|&#0*64(?:;|(?!\d))|&#x0*40(?:;|(?![\da-f]))|&commat;)(?=[a-z0-9&])/gi;
const COMMAND = /^[^\S\n]*\/(?=kanban)/gim;

export const sanitizeCommitMessage = (text: string): string =>
  text.replace(CLOSING, "$1 issue").replace(MENTION, `$1${ZERO_WIDTH_SPACE}`);

const PHRASE_TAGS = "b i em strong s del ins sub sup kbd code samp var tt".split(" ");
const BLOCK_TAGS = "details summary p pre blockquote ul ol li dl dt dd table thead tbody tr th td h1 h2 h3 h4 h5 h6";
/** In lower case only, since `List<B>` is a type. */
const HARMLESS = `<(?:[bh]r ?/?|details open|/?(?:${PHRASE_TAGS.join("|")}|${BLOCK_TAGS.replaceAll(" ", "|")}))>`;
const STARTS_HARMLESS = new RegExp(`^${HARMLESS}`);
const OPENING = new RegExp(`(${HARMLESS})|<(?=[A-Za-z/!?])`, "g");
const MOST_OPEN_TAGS = 32;
const MOST_ROUNDS = 10;

const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });
const endOf = ({ index, 0: found }: RegExpExecArray): number => index + found.length;
const closers = (names: string[]): string => names.reduce((after, name) => `</${name}>${after}`, "");

/** What changes where code is. It goes first, so that what turns out to be code is not edited as prose. */
function blockEdits(text: string, spans: Span[]): Edit[] {
  return spans.flatMap((span): Edit[] => {
    const { start, end } = span;
    if (span.kind === "backtick-in-url") return [insertion(start, " ")];
    if (span.kind === "code-block" && span.closer && end === text.length) return [insertion(end, `\n${span.closer}`)];
    if (span.kind === "surplus") {
      return [{ start, end, text: text.slice(start, end).replace(/(?<!\\)\|(?!\s*$)/g, "\\|") }];
    }
    if (span.kind !== "html-block") return [];
    if (!STARTS_HARMLESS.test(span.source)) return [{ start, end: start + 1, text: "&lt;" }];
    // Right under <summary>, a fence needs a blank line to be one.
    const fence = span.source.startsWith("<pre>") ? null : /\n( *)(?:```|~~~)/.exec(span.source);
    if (!fence) return [];
    const at = start + fence.index + 1;
    return [insertion(at, `${text.slice(at, at + (fence[1]?.length ?? 0)).trimEnd()}\n`)];
  });
}

/** Keeps the harmless tags, in pairs, and escapes all else that could open HTML. */
function tagEdits(prose: string, spans: Span[]): Edit[] {
  const edits: Edit[] = [];
  const open: string[] = [];
  for (const { kind, start, end } of spans) {
    if (kind !== "paragraph" && kind !== "cell" && kind !== "html-block") continue;
    // A browser lets no tag in a cell close one outside it.
    const stack = kind === "cell" ? [] : open;
    const outer = stack.length;
    const own = prose.slice(start, end);
    for (const { index, 1: tag } of own.matchAll(OPENING)) {
      let slashes = 0;
      while (kind !== "html-block" && own[index - slashes - 1] === "\\") slashes++;
      const at = start + index;
      const [, slash, name = ""] = (slashes % 2 === 0 && /^<(\/?)(\w+)/.exec(tag ?? "")) || [];
      if (name === "br" || name === "hr") continue;
      if (slash === "" && stack.length < MOST_OPEN_TAGS) stack.push(name);
      else if (slash && stack.includes(name)) {
        edits.push(insertion(at, closers(stack.splice(stack.lastIndexOf(name)).slice(1))));
      } else edits.push({ start: at - (slashes % 2), end: at + 1, text: "&lt;" });
    }
    const lastBlock = kind === "cell" ? -1 : stack.findLastIndex((name) => !PHRASE_TAGS.includes(name));
    if (kind !== "html-block") edits.push(insertion(end, closers(stack.splice(Math.max(outer, lastBlock + 1)))));
  }
  return open.length === 0 ? edits : [...edits, insertion(prose.length, `\n\n${closers(open)}`)];
}

/** The ends of closing keywords, also where emphasis, tags, escapes or entities break up the phrase. */
function keywordEnds(prose: string): number[] {
  let words = "";
  const ends: number[] = [];
  for (const match of prose.matchAll(/(<\/?\w{1,10}>|[*_~\\[\]\0])|&#?\w{1,31};|./gs)) {
    const read = match[1] ? "" : unescapeAll(match[0]);
    words += read;
    while (ends.length < words.length) ends.push(endOf(match));
  }
  const asRead = Array.from(words.matchAll(CLOSING), (match) => ends[endOf(match) - 1] ?? 0);
  return [...new Set([...asRead, ...Array.from(prose.matchAll(CLOSING), endOf)])];
}

function proseEdits(text: string, spans: Span[]): Edit[] {
  const addresses = spans.flatMap((span): Range[] => {
    if ("textEnd" in span) return [{ start: span.textEnd + 1, end: span.end }];
    return span.kind === "definition" ? [span] : [];
  });
  const words = masked(masked(text, spans.filter(isCode), "`"), addresses, "\0");
  const prose = masked(
    words,
    spans.filter(({ kind }) => kind === "autolink"),
    "\0",
  );
  const urls = Array.from(prose.matchAll(/\bhttps?:\/\/[\w.-]+\/[\w./@%+=?-]*/g), (url) => ({
    start: url.index,
    end: endOf(url),
  }));
  const outsideUrls = masked(prose, urls, "\0");
  const outsideBlocks = masked(
    text,
    spans.filter(({ kind }) => kind === "code-block"),
    "`",
  );
  return [
    ...keywordEnds(words).map((at) => insertion(at, " issue")),
    ...Array.from(prose.matchAll(MENTION), (match) =>
      // A gap would break the link.
      outsideUrls[match.index] === "\0"
        ? { start: match.index, end: endOf(match), text: "%40" }
        : insertion(endOf(match), ZERO_WIDTH_SPACE),
    ),
    ...Array.from(outsideBlocks.matchAll(COMMAND), (match) => insertion(endOf(match), ZERO_WIDTH_SPACE)),
    ...tagEdits(prose, spans),
  ];
}

function revealingEdits(text: string, spans: Span[]): Edit[] {
  const { edits, unused } = unshownIn(text, spans);
  // Once escaped it is shown whole, title and all.
  return unused.length > 0 ? unused.map(({ start }) => insertion(start, "\\")) : edits;
}

/** Markdown that is safe to post, starting on a line of its own. Code is left as it is, so that it can be copied. */
export function sanitizeMarkdown(markdown: string): string {
  const written = tidyMarkdown(markdown);
  let text = written;
  let stages = [blockEdits, invisibleInProse, revealingEdits, proseEdits];
  // An edit can change how the rest is read, so only a text that needs none is safe.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { spans } = readMarkdown(text);
    if (spans.some(({ kind }) => kind === "unread")) break;
    const before = text;
    for (const stage of stages) {
      // The gaps that the last stage puts in have to stay.
      if (stage === proseEdits) stages = stages.filter((each) => each !== invisibleInProse);
      text = edited(before, stage(before, spans));
      if (text !== before) break;
    }
    if (text !== before) continue;
    if (hasCommandLine(text)) break;
    return text;
  }
  return fenced(written, "text");
}
