import MarkdownIt from "markdown-it";

const parser = new MarkdownIt({ html: true });
// Only the blocks are wanted, and leaving out the inline pass keeps the time linear.
parser.core.ruler.enableOnly(["normalize", "block"]);

/** A top-level block of a Markdown text. */
export interface Block {
  kind: "paragraph" | "code" | "quote" | "other";
  /** Its lines are `start` up to, but not including, `end`. */
  start: number;
  end: number;
  /** The backticks or tildes that opened a fenced block. */
  fence: string | null;
}

const KINDS: Record<string, Block["kind"]> = {
  paragraph_open: "paragraph",
  // A line followed by a rule of dashes is a heading to Markdown, and a plain line to whoever typed it.
  heading_open: "paragraph",
  fence: "code",
  code_block: "code",
  blockquote_open: "quote",
};

/** `text` has LF line ends. */
export function blocksOf(text: string): Block[] {
  return parser.parse(text, {}).flatMap(({ level, map, type, markup }) => {
    if (level !== 0 || !map) return [];
    return [{ kind: KINDS[type] ?? "other", start: map[0], end: map[1], fence: type === "fence" ? markup : null }];
  });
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
