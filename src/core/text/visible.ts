import { isBot } from "./bots.js";
import { tidyMarkdown } from "./plain.js";
import { type Edit, edited, isCode, masked, type Range, readMarkdown, removal, type Span } from "./spans.js";

const INVISIBLE = /[^\P{Cc}\n\t]|\p{Default_Ignorable_Code_Point}/gu;
/** One joiner or selector after a visible non-ASCII character shapes an emoji or a word. */
const SHAPING = /(?<=[^\p{ASCII}\p{Cc}\p{DI}])(?:\uFE0F?\u200D|\u200C|\uFE0E|\uFE0F)|(?<=[\d#*])\uFE0F(?=\u20E3)/u;
/** England, Scotland and Wales: the only flags that are spelt in tag characters. */
const FLAGS = ["gbeng", "gbsct", "gbwls"].map((name) =>
  String.fromCodePoint(0x1f3f4, ...Array.from(name, (letter) => 0xe0000 + letter.charCodeAt(0)), 0xe007f),
);
const SHAPING_OR_INVISIBLE = new RegExp(`(${FLAGS.join("|")}|${SHAPING.source})|${INVISIBLE.source}`, "gu");
const REFERENCE = /&#(x[\da-f]{1,6}|\d{1,7});/gi;

const withoutInvisible = (text: string): string => text.replace(SHAPING_OR_INVISIBLE, "$1");

/** Removes the invisible characters outside code, also where they are written as numeric references. */
export function invisibleInProse(text: string, spans: Span[]): Edit[] {
  const prose = masked(text, spans.filter(isCode), "`");
  const isInvisible = (point: number): boolean => point <= 0x10ffff && !withoutInvisible(String.fromCodePoint(point));
  return [
    ...Array.from(prose.matchAll(SHAPING_OR_INVISIBLE)).filter(([, shaping]) => !shaping),
    ...Array.from(prose.matchAll(REFERENCE)).filter(([, number]) => isInvisible(Number(`0${number}`))),
  ].map(({ index, 0: found }) => removal({ start: index, end: index + found.length }));
}

/** A title is not Markdown, so it hides nothing but invisible characters. */
export function plainTitle(title: string): string {
  const lines = title.split(/[\n\r\u0085\u2028\u2029]/).map((line) => withoutInvisible(line).trim());
  return lines.filter(Boolean).join(" ");
}

/** Comments, declarations and tags, as a browser reads them. NUL is Markdown, whose own tags end an open one. */
const MARKUP =
  /<!--(?:-?>|.*?(?:--!?>|$))|<(?:[!?]|\/(?![a-z]))[^>\0]*>?|<(\/?[a-z][^\s/>\0]*)((?:=\s*"[^"]*"?|=\s*'[^']*'?|[^>\0])*)>?/gis;
const ATTRIBUTE = /([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
const ADDRESSES = new Map(Object.entries({ a: "href", img: "src", video: "src" }));
const LONGEST_TAG_NAME = 40;

function addressIn(tag: string, attributes: string): string {
  const wanted = ADDRESSES.get(tag.toLowerCase());
  const found = Array.from(attributes.matchAll(ATTRIBUTE)).find(([, name]) => name?.toLowerCase() === wanted);
  const address = found?.slice(2).join("") ?? "";
  return /^https?:\/\/[^\s"\0]{1,2000}$/i.test(address) ? ` ${wanted}="${address}"` : "";
}

/** All the HTML is read as one, because a comment or a quoted value that is left open hides the blocks after it. */
function hiddenInHtml(text: string, spans: Span[]): Edit[] {
  const pieces = spans.flatMap((span) => ("source" in span ? [{ ...span, text: span.source }] : []));
  const html = edited("\0".repeat(text.length), pieces);
  return Array.from(html.matchAll(MARKUP)).flatMap(({ index, 0: found, 1: name = "", 2: attributes = "" }) => {
    const range = { start: index, end: index + found.length };
    if (name === "" || name.length > LONGEST_TAG_NAME) return [removal(range)];
    return /^ ?\/?$/.test(attributes) ? [] : [{ ...range, text: `<${name}${addressIn(name, attributes)}>` }];
  });
}

const PLAIN_LABEL = /^(?:\[[\w.-]{0,30}\])?$/;
const MOST_INLINED_CHARACTERS = 65_536;

interface Unshown {
  /** These remove image labels, titles and the rest of a fence's first line. */
  edits: Edit[];
  /** Definitions and footnotes that nothing uses, and links without text. */
  unused: Span[];
}

/** What Markdown's own syntax keeps off the page. What is inside `hidden` uses no definition. */
export function unshownIn(text: string, spans: Span[], hidden: Range[] = []): Unshown {
  const edits: Edit[] = [];
  const unused: Span[] = [];
  const used = { definition: new Set<string>(), footnote: new Set<string>() };
  const labels = spans.flatMap((span) => (span.kind === "image" ? [{ start: span.start + 2, end: span.textEnd }] : []));
  const shown = masked(text, [...hidden, ...labels], "\0");
  const notInFootnotes = masked(
    shown,
    spans.filter(({ kind }) => kind === "footnote"),
    "\0",
  );
  let room = MOST_INLINED_CHARACTERS;
  for (const span of spans) {
    if (shown[span.start] === "\0") continue;
    if ("title" in span && span.title) edits.push(removal(span.title));
    if (span.kind === "info") edits.push(removal(span));
    if (span.kind === "footnote-use" && notInFootnotes[span.start] !== "\0") used.footnote.add(span.label);
    if (span.kind !== "link" && span.kind !== "image") continue;
    const { kind, start, end, textEnd, label, href } = span;
    if (kind === "link" && withoutInvisible(shown.slice(start + 1, textEnd)).trim() === "") unused.push(span);
    else if (label !== null && kind === "link" && PLAIN_LABEL.test(text.slice(textEnd + 1, end))) {
      used.definition.add(label);
    } else if (label !== null) {
      // A reference's label is not shown either, so the address takes its place.
      room -= href.length;
      edits.push({ start: textEnd + 1, end, text: `(${room < 0 ? "" : href.replace(/[\s()<>]/g, encodeByte)})` });
    }
  }
  for (const span of spans) {
    // Only the first of a label counts.
    const isUnused = (span.kind === "definition" || span.kind === "footnote") && !used[span.kind].delete(span.label);
    if (isUnused) unused.push(span);
  }
  return { edits: [...labels.map(removal), ...edits], unused };
}

const encodeByte = (character: string): string => encodeURIComponent(character).replace("(", "%28").replace(")", "%29");

/** A first line such as "[Bug]: 保存できない" is a definition to Markdown, and a headline to whoever typed it. */
const HEADLINE = /^\[[\p{L} ]{1,20}\]: ?[^\s/#<]{1,100}$/u;
const UNREAD = "(Left out: text that is nested too deeply to tell what of it is shown.)";

/** A text as its reader saw it on GitHub. Code loses nothing but invisible characters. */
export function visibleText(markdown: string): string {
  const text = tidyMarkdown(markdown);
  const { spans } = readMarkdown(text);
  const html = hiddenInHtml(text, spans);
  const { edits, unused } = unshownIn(text, spans, html);
  const isHeadline = ({ start, end }: Span): boolean => start === 0 && HEADLINE.test(text.slice(0, end));
  const shown = edited(text, [
    ...spans.flatMap((span) => (span.kind === "unread" ? [{ ...span, text: UNREAD }] : [])),
    ...spans.flatMap((span) => (span.kind === "surplus" ? [{ ...span, text: " |" }] : [])),
    ...unused.filter((span) => !isHeadline(span)).map(removal),
    ...html,
    ...edits,
    ...invisibleInProse(text, spans),
  ]);
  // Last, because a text without them can be read differently.
  return tidyMarkdown(withoutInvisible(shown));
}

/** A writer's own words arrive as typed. But what they quote may be a stranger's, and a bot repeats what it has read. */
export function postedText({ author, body }: { author: string; body: string }): string {
  return isBot(author) || /^[ \t]*>/m.test(body) ? visibleText(body) : body;
}
