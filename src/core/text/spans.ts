/**
 * Where the parts of a Markdown text are in its source. markdown-it has no inline positions, so its rules are wrapped
 * to note them. micromark has them, but takes seconds on 8 KB of nested lists.
 */

import MarkdownIt, { type StateBlock, type StateInline, type Token } from "markdown-it";

export interface Range {
  start: number;
  end: number;
}

export interface Edit extends Range {
  text: string;
}

type Detail =
  /** `info` follows a fence's language, `surplus` is cells past a table's last column, `unread` is past a limit. */
  | { kind: "code" | "autolink" | "backtick-in-url" | "info" | "surplus" | "unread" | "paragraph" | "cell" }
  /** `closer` is the line that an unclosed fence lacks. */
  | { kind: "code-block"; closer: string | null }
  /** `source` is as long as the span, with spaces for the marks of the quotes and lists around it. */
  | { kind: "html" | "html-block"; source: string }
  | { kind: "link" | "image"; textEnd: number; title: Range | null; label: string | null; href: string }
  | { kind: "definition"; label: string; title: Range | null }
  | { kind: "footnote" | "footnote-use"; label: string };

export type Span = Range & Detail;

interface Notes {
  spans: Span[];
  steps: number;
  /** The source offset of each character of the inline text that is being read. */
  offsets: number[];
  /** Where in that text the last span ends, and where its last "](" is. */
  settled: number;
  lastTarget: number;
  references?: Record<string, { href: string }>;
}

const DEEPEST = 64;
const MOST_STEPS = 500_000;
/** GitHub reads a longer run as text. */
const MOST_BACKTICKS = 80;
class PastLimit extends Error {}

const parser = new MarkdownIt({ html: true });
// GitHub reads every link as a link, and drops a bad address later.
parser.validateLink = (): boolean => true;
parser.normalizeLink = String;
const { normalizeReference } = parser.utils;

function step({ env, level }: StateBlock | StateInline): false {
  if (level > DEEPEST || ++(env as Notes).steps > MOST_STEPS) throw new PastLimit();
  return false;
}
// As a terminator it also counts the lines that other rules read ahead.
parser.block.ruler.before("table", "limit", step, { alt: ["paragraph", "reference", "blockquote", "list"] });
parser.inline.ruler.before("text", "limit", step);

const lineStart = (state: StateBlock, line: number): number => (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
const only = (rule: string): MarkdownIt => new MarkdownIt("zero").enable(rule);

/** What follows the address that starts at or after `from`, if anything does. */
function titleIn(source: string, from: number, end: number): Range | null {
  const address = from + source.slice(from, end).search(/\S|$/);
  const { ok, pos } = parser.helpers.parseLinkDestination(source, address, end);
  return ok && source.slice(pos, end).trim() !== "" ? { start: pos, end } : null;
}

const [readPipedTable] = only("table").block.ruler.getRules("");
const STAND_IN_HEADER = "a|";

/** GitHub needs no pipe in the header of a single column, so markdown-it is shown a header that has one. */
function readTable(state: StateBlock, line: number, last: number, silent: boolean): boolean {
  const [header = "", rule = ""] = [line, line + 1].map((at) =>
    state.src.slice(lineStart(state, at), state.eMarks[at]),
  );
  if (header.includes("|") || !/[|:]/.test(rule)) return readPipedTable?.(state, line, last, silent) ?? false;
  if (!state.src.endsWith(STAND_IN_HEADER)) state.src += STAND_IN_HEADER;
  const [begin = 0, end = 0, known] = [state.bMarks[line], state.eMarks[line], state.tokens.length];
  state.bMarks[line] = state.src.length - STAND_IN_HEADER.length - (state.tShift[line] ?? 0);
  state.eMarks[line] = state.src.length;
  const isTable = readPipedTable?.(state, line, last, silent) ?? false;
  [state.bMarks[line], state.eMarks[line]] = [begin, end];
  const cell = state.tokens.slice(known).find(({ type }) => type === "inline");
  if (cell) cell.content = header.trim();
  return isTable;
}
// markdown-it tries a table first. GitHub makes one only of what would be a paragraph or a definition.
parser.block.ruler.disable(["table", "reference"]);
parser.block.ruler.before("lheading", "late_table", readTable, { alt: ["paragraph", "reference"] });

const [readDefinition] = only("reference").block.ruler.getRules("");
parser.block.ruler.after("late_table", "definition", (state, line, last) => {
  if (!readDefinition?.(state, line, last, false)) return false;
  const [start, end] = [lineStart(state, line), state.eMarks[state.line - 1] ?? 0];
  let source = "";
  for (let at = line; at < state.line; at++) {
    source = source.padEnd(lineStart(state, at) - start) + state.src.slice(lineStart(state, at), state.eMarks[at]);
  }
  const [head = "", label = ""] = /^\[((?:\\.|[^\\\]])*)\]:/s.exec(source) ?? [];
  const found = titleIn(source, head.length, source.length);
  const title = found && { start: start + found.start, end };
  (state.env as Notes).spans.push({ kind: "definition", start, end, label: normalizeReference(label), title });
  return true;
});

function readFootnote(state: StateBlock, line: number, last: number, silent: boolean): boolean {
  const start = lineStart(state, line);
  const [begin = 0, shift = 0, indent = 0] = [state.bMarks[line], state.tShift[line], state.sCount[line]];
  const [head, label = ""] = /^\[\^([^\]\s]{1,999})\]:[ \t]*/.exec(state.src.slice(start, state.eMarks[line])) ?? [];
  if (head === undefined || indent - state.blkIndent >= 4) return false;
  if (silent) return true;
  state.blkIndent += 4;
  [state.bMarks[line], state.tShift[line], state.sCount[line]] = [start + head.length, 0, state.blkIndent];
  state.push("footnote_open", "", 1).map = [line, line + 1];
  parser.block.tokenize(state, line, last);
  state.push("footnote_close", "", -1);
  [state.bMarks[line], state.tShift[line], state.sCount[line]] = [begin, shift, indent];
  state.blkIndent -= 4;
  const end = state.eMarks[state.line - 1] ?? start;
  (state.env as Notes).spans.push({ kind: "footnote", start, end, label: normalizeReference(label) });
  return true;
}
parser.block.ruler.before("reference", "footnote", readFootnote, { alt: ["paragraph", "reference", "blockquote"] });

const offsetOf = ({ env }: StateInline, at: number): number => (env as Notes).offsets[at] ?? 0;

function note(state: StateInline, from: number, detail: Detail): void {
  const notes: Notes = state.env;
  notes.spans.push({ ...detail, start: offsetOf(state, from), end: offsetOf(state, state.pos - 1) + 1 });
  notes.settled = state.pos;
}

function watch(name: string, mark: string, describe: (state: StateInline, from: number) => Detail | null): void {
  const rule = only(name).inline.ruler.getRules("").at(-1);
  parser.inline.ruler.at(name, (state, silent) => {
    const { pos, src } = state;
    const notes: Notes = state.env;
    if (!src.startsWith(mark, pos)) return false;
    // A pasted log is full of brackets that open nothing, and they should not count as nesting.
    if (mark.endsWith("[") && pos > notes.lastTarget && !notes.references) return false;
    if (!rule?.(state, silent)) return false;
    const detail = silent ? null : describe(state, pos);
    if (detail) note(state, pos, detail);
    return true;
  });
}

function blanked(content: string, offsets: number[]): string {
  const [first = 0] = offsets;
  const characters = new Array<string>((offsets.at(-1) ?? first) - first + 1).fill(" ");
  for (const [index, at] of offsets.entries()) characters[at - first] = content.charAt(index);
  return characters.join("");
}

function describeLink(kind: "link" | "image", state: StateInline, from: number): Detail {
  const { src, pos } = state;
  const { references }: Notes = state.env;
  const open = kind === "image" ? from + 1 : from;
  const close = parser.helpers.parseLinkLabel(state, open, false);
  const isInline = src[pos - 1] === ")";
  const label = isInline ? null : normalizeReference(src.slice(close + 2, pos - 1) || src.slice(open + 1, close));
  const found = isInline ? titleIn(src, close + 2, pos - 1) : null;
  const title = found && { start: offsetOf(state, found.start), end: offsetOf(state, found.end) };
  return { kind, textEnd: offsetOf(state, close), title, label, href: references?.[label ?? ""]?.href ?? "" };
}

watch("backticks", "`", ({ pending, tokens }) => {
  // Backticks that open nothing are left pending, as text.
  if (pending !== "") return null;
  if ((tokens.at(-1)?.markup.length ?? 0) > MOST_BACKTICKS) throw new PastLimit();
  return { kind: "code" };
});
watch("autolink", "<", () => ({ kind: "autolink" }));
watch("html_inline", "<", ({ src, pos, env }, from) => ({
  kind: "html",
  source: blanked(src.slice(from, pos), (env as Notes).offsets.slice(from, pos)),
}));
watch("link", "[", (state, from) => describeLink("link", state, from));
watch("image", "![", (state, from) => describeLink("image", state, from));

parser.inline.ruler.after("image", "footnote_use", (state, silent) => {
  const { src, pos } = state;
  if (silent || !src.startsWith("[^", pos)) return false;
  const [use, label = ""] = /^\[\^([^[\]\s`<\\]{1,999})\]/.exec(src.slice(pos, state.posMax)) ?? [];
  if (use === undefined) return false;
  state.pending += use;
  state.pos += use.length;
  note(state, pos, { kind: "footnote-use", label: normalizeReference(label) });
  return true;
});

// On GitHub a bare URL runs up to a space or "<", so a backtick or backslash in it opens and escapes nothing.
parser.inline.ruler.before("escape", "rest_of_url", (state, silent) => {
  const { src, pos } = state;
  const notes: Notes = state.env;
  if (silent || state.level > 0 || (src[pos] !== "`" && src[pos] !== "\\")) return false;
  const word = src.slice(notes.settled, pos).split(/[ \t\n<]/);
  notes.settled = pos;
  if (!/(?:https?|ftp):\/\/[^\s`]|\bwww\.\w/i.test(word.at(-1) ?? "")) return false;
  const [rest = ""] = /^[^ \t\n<]*/.exec(src.slice(pos, state.posMax)) ?? [];
  state.pending += rest;
  state.pos += rest.length;
  if (rest.includes("`")) note(state, pos + rest.indexOf("`"), { kind: "backtick-in-url" });
  return true;
});

interface Line {
  start: number;
  text: string;
}

/** Each line of a block's content is the last thing on its line of the source, but for a heading's closing marks. */
function offsetsIn(lines: Line[], first: number, content: string): number[] {
  return content.split("\n").flatMap((part, index) => {
    const { start = 0, text = "" } = lines[first + index] ?? {};
    const bare = part.replace(/^[ \t]+/, "");
    const at = start + text.lastIndexOf(bare);
    const indent = part.length - bare.length;
    // A tab may have become several spaces, which then share an offset.
    return Array.from({ length: part.length + 1 }, (_, column) => Math.max(start, at + column - indent));
  });
}

function readInline(token: Token, offsets: number[], kind: "paragraph" | "cell", notes: Notes): void {
  const { content } = token;
  const range = { start: offsets[0] ?? 0, end: (offsets[content.length - 1] ?? 0) + 1 };
  const known = notes.spans.length;
  Object.assign(notes, { offsets, settled: 0, lastTarget: content.lastIndexOf("](") });
  token.children = [];
  try {
    parser.inline.parse(content, parser, notes, token.children);
    notes.spans.push({ kind, ...range });
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    notes.spans.length = known;
    notes.spans.push({ kind: "unread", ...range });
  }
}

function codeSpans({ type, markup, content }: Token, { start, text }: Line, end: number, count: number): Span[] {
  if (type === "code_block") return [{ kind: "code-block", start, end, closer: null }];
  const at = text.indexOf(markup);
  const isOpen = content.split("\n").length >= count;
  const closer = isOpen ? text.slice(0, at).replace(/[^>\t]/g, " ") + markup : null;
  const [language = ""] = /^[`~]+[ \t]*(?:[\w+#.-]{1,30}(?![\w+#.-]))?/.exec(text.slice(at)) ?? [];
  const block: Span = { kind: "code-block", start: start + at, end, closer };
  const info: Span = { kind: "info", start: start + at + language.length, end: start + text.length };
  return text.slice(at + language.length).trim() === "" ? [block] : [block, info];
}

/** The spans of a text with LF line ends, in order and outer ones first, and the tokens that they were found in. */
export function readMarkdown(markdown: string): { spans: Span[]; tokens: Token[] } {
  const source = `${markdown.replaceAll("\0", "\uFFFD")}\n`;
  const lines: Line[] = Array.from(source.matchAll(/([^\n]*)\n/g), ({ index, 1: text = "" }) => ({
    start: index,
    text,
  }));
  const endOf = (line: number): number => (lines[line + 1]?.start ?? source.length) - 1;
  const notes: Notes = { spans: [], steps: 0, offsets: [], settled: 0, lastTarget: 0 };
  const tokens: Token[] = [];
  try {
    parser.block.parse(source, parser, notes, tokens);
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    const [last] = tokens.splice(tokens.findLastIndex(({ level, map }) => level === 0 && map));
    notes.spans.push({ kind: "unread", start: lines[last?.map?.[0] ?? 0]?.start ?? 0, end: markdown.length });
  }
  notes.steps = 0;

  let [cursor, rowEnd] = [0, 0];
  for (const token of tokens) {
    const { type, content, map } = token;
    const [first, last] = map ?? [0, 0];
    const line = lines[first] ?? { start: 0, text: "" };
    if (type === "fence" || type === "code_block") {
      notes.spans.push(...codeSpans(token, line, endOf(last - 1), last - first));
    } else if (type === "html_block") {
      const html = content.trim();
      const offsets = offsetsIn(lines, first, html).slice(0, html.length);
      const [start = 0] = offsets;
      const blank = blanked(html, offsets);
      notes.spans.push({ kind: "html-block", start, end: start + blank.length, source: blank });
    } else if (type === "tr_open") {
      [cursor, rowEnd] = [line.start + line.text.search(/[^\s>]|$/), endOf(first)];
    } else if (type === "tr_close" && /[^\s|]/.test(source.slice(cursor, rowEnd))) {
      notes.spans.push({ kind: "surplus", start: cursor, end: rowEnd });
    } else if (type === "inline" && content !== "" && map) {
      readInline(token, offsetsIn(lines, first, content), "paragraph", notes);
    } else if (type === "inline" && content !== "") {
      cursor = source.indexOf(content.replaceAll("|", "\\|"), cursor);
      const offsets = content.split("").map((character) => {
        if (character === "|") cursor++;
        return cursor++;
      });
      readInline(token, offsets, "cell", notes);
    }
  }
  return { spans: notes.spans.reverse().sort((a, b) => a.start - b.start || b.end - a.end), tokens };
}

/** An edit that starts inside an earlier one only extends what that removes. */
export function edited(text: string, edits: Edit[]): string {
  let [result, done] = ["", 0];
  for (const { start, end, text: put } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start >= done) result += text.slice(done, start) + put;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

export const removal = ({ start, end }: Range): Edit => ({ start, end, text: "" });

/** `text` with `filler` all over the ranges, so that offsets stay as they are. */
export function masked(text: string, ranges: Range[], filler: string): string {
  const characters = text.split("");
  for (const { start, end } of ranges) characters.fill(filler, start, end);
  return characters.join("");
}

export const isCode = ({ kind }: Span): boolean => kind === "code" || kind === "code-block";
