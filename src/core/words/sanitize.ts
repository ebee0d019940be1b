/** Agent text pings nobody, closes no issue, hides nothing and gives no command. */

import { tidy } from "../text.js";
import { blocksOf, mapOutsideSpans } from "./markdown.js";

const ZERO_WIDTH_SPACE = "\u200B";
const CLOSING =
  /\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[:*_\s]{1,40}\[?(?:#\d|GH-\d|[\w.-]{1,100}\/[\w.-]{1,100}#\d|<?https?:\/\/\S{1,400}?\/(?:issues|pull)\/\d))/gi;
const MENTION = /(?<![a-z0-9])(@|&#0*64;|&#x0*40;|&commat;)(?=[a-z0-9&])/gi;
const COMMAND = /^([ \t]*\/)(?=kanban)/gim;

const withoutClosing = (text: string): string => text.replace(CLOSING, "$1 issue");
const withoutMentions = (text: string): string => text.replace(MENTION, `$1${ZERO_WIDTH_SPACE}`);

export const sanitizeCommitMessage = (text: string): string => withoutMentions(withoutClosing(text));

const sanitizeProse = (text: string): string => withoutMentions(text).replaceAll("<", "&lt;");

/** Markdown that is safe to post, starting on a line of its own. Code is left as it is, so that it can be copied. */
export function sanitizeMarkdown(markdown: string): string {
  const text = withoutClosing(tidy(markdown)).replace(COMMAND, `$1${ZERO_WIDTH_SPACE}`);
  const lines = text.split("\n");
  // With no "<" left there are no HTML blocks, so this is how the posted text will be read. The last line shows
  // whether a fence is still open at the end.
  const blocks = blocksOf(`${text.replaceAll("<", "&lt;")}\n\nend`);
  const pieces: string[][] = [];
  let done = 0;
  for (const { start, end, fence } of blocks) {
    pieces.push(lines.slice(done, start).map(sanitizeProse));
    const own = lines.slice(start, end);
    if (fence === null) pieces.push(mapOutsideSpans(own, sanitizeProse));
    else pieces.push(end > lines.length ? [...own, fence] : own);
    done = end;
  }
  return pieces.flat().join("\n");
}
