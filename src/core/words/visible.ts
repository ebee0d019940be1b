import { tidy } from "../text.js";
import { blocksOf, mapOutsideSpans } from "./markdown.js";

const INVISIBLE = /[^\P{Cc}\n\t]|\p{Default_Ignorable_Code_Point}/gu;
/** One joiner or selector after a visible non-ASCII character shapes an emoji or a word. */
const SHAPING = /^[^\p{ASCII}\p{Default_Ignorable_Code_Point}](?:\uFE0F?\u200D|\u200C|\uFE0F)$/u;
const DEFINITION = /^ {0,3}\[([^\]]{1,200})\]:\s*(https?:\/\/\S+)/;

const TAG = /<([a-z][a-z0-9]{0,20})(\s[^<>=]*=[^<>]*)>/gi;
const ADDRESS = /\s(?:src|href)="https?:\/\/[^"\s]{1,2000}"/i;

/** Alternative texts, titles and attributes are not on the page. */
function withoutLabels(text: string): string {
  return text
    .replace(/!\[[^[\]]*\](?=\()/g, "![]")
    .replace(/(\]\([^\s()[\]]*)\s+(?:"[^"]*"|'[^']*')\)/g, "$1)")
    .replace(TAG, (_tag, name: string, attributes: string) => `<${name}${ADDRESS.exec(attributes)?.[0] ?? ""}>`);
}

function withoutInvisible(text: string): string {
  return text.replace(INVISIBLE, (character, at: number) => {
    const before = [...text.slice(Math.max(0, at - 3), at + 1)];
    return SHAPING.test(before.slice(-2).join("")) || SHAPING.test(before.slice(-3).join("")) ? character : "";
  });
}

/** A text as its reader saw it on GitHub: no HTML comments, labels, unused link definitions or invisible characters. */
export function visibleText(markdown: string): string {
  const text = tidy(markdown);
  const lines = text.split("\n");
  const labels = new Set(Array.from(text.matchAll(/\[([^[\]]{1,200})\](?!:)/g), ([, label]) => label?.toLowerCase()));
  let inComment = false;

  function withoutComments(part: string): string {
    let shown = "";
    for (const piece of part.split(/(<!--|-->)/)) {
      if (piece === "<!--") inComment = true;
      else if (inComment) inComment = piece !== "-->";
      else shown += piece;
    }
    return withoutLabels(shown);
  }

  // All that Markdown leaves between blocks is blank lines and link definitions.
  function betweenBlocks(line: string): string[] {
    const [whole, label] = DEFINITION.exec(line) ?? [];
    return line.trim() === "" ? [""] : whole && labels.has(label?.toLowerCase()) ? [whole] : [];
  }

  const pieces: string[][] = [];
  let done = 0;
  for (const { kind, start, end } of blocksOf(text)) {
    const own = lines.slice(start, end);
    pieces.push(lines.slice(done, start).flatMap(betweenBlocks));
    if (kind === "code" && !inComment) pieces.push(own);
    else if (kind === "html") pieces.push(own.map(withoutComments));
    else pieces.push(mapOutsideSpans(own, withoutComments, (span) => (inComment ? "" : span)));
    // Only an HTML block can hide what comes after it.
    if (kind !== "html") inComment = false;
    done = end;
  }
  pieces.push(lines.slice(done).flatMap(betweenBlocks));
  return withoutInvisible(pieces.flat().join("\n")).trim();
}

export const plainTitle = (title: string): string => withoutInvisible(title.replace(/\s+/g, " ")).trim();
