import MarkdownIt from "markdown-it";

const LINES_READ_AHEAD = 32;
const [readQuote] = new MarkdownIt("zero").enable("blockquote").block.ruler.getRules("");

/**
 * markdown-it reads ahead to the next blank line for each quote, however early the quote turns out to end, which is
 * quadratic. With this plugin a long quote is cut where a quoted line follows an unquoted one.
 */
export function cutLongQuotes(parser: MarkdownIt): void {
  parser.block.ruler.before("blockquote", "long_quote", (state, start, end, silent) => {
    const isQuoted = (line: number): boolean =>
      state.src[(state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0)] === ">";
    if (!isQuoted(start)) return false;
    for (let line = start + 1; line < end && !state.isEmpty(line); line++) {
      const canCut = line - start >= LINES_READ_AHEAD && isQuoted(line) && !isQuoted(line - 1);
      if (canCut) return readQuote?.(state, start, line, silent) ?? false;
    }
    return false;
  });
}
