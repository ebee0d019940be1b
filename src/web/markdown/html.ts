/** Markdown as GitHub reads a comment. What comes out is not yet safe. */
import MarkdownIt, { type StateBlock, type Token } from "markdown-it";
import { cutLongQuotes } from "../../core/text/long-quotes.js";

export const TAGS = [
  ...["p", "div", "span", "br", "hr", "blockquote", "pre", "details", "summary", "h1", "h2", "h3", "h4", "h5", "h6"],
  ...["ul", "ol", "li", "dl", "dt", "dd", "table", "thead", "tbody", "tfoot", "tr", "th", "td"],
  ...["a", "img", "b", "strong", "i", "em", "s", "del", "ins", "code", "kbd", "samp", "sub", "sup"],
];
/** These only choose among images. */
const WRAPPERS = ["picture", "source"];

const parser = new MarkdownIt({ html: true, linkify: true, breaks: true }).use(cutLongQuotes);
// README.md and main.py would be taken for hosts.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** The sanitiser would drop these attributes, but merely parsing one is reported as a breach of the content policy. */
const REPORTED = /(?<=[\s"'])(?:style|on[a-z]+)(?=\s*=)/gi;

/** Any other tag is shown as typed, since it is mostly a type such as `Array<string>`. */
const tamed = (html: string): string =>
  html.replace(/<\/?([a-z][^\s/<>]*)[^<>]*/gi, (tag, name: string) =>
    [...TAGS, ...WRAPPERS].includes(name.toLowerCase()) ? tag.replace(REPORTED, "x") : `&lt;${tag.slice(1)}`,
  );

const { rules } = parser.renderer;
rules.html_block = rules.html_inline = (tokens, index): string => tamed(tokens[index]?.content ?? "");
rules.th_open = rules.td_open = (tokens, index): string => {
  const side = tokens[index]?.attrGet("style")?.replace("text-align:", "");
  return `<${tokens[index]?.tag}${side ? ` align="${side}"` : ""}>`;
};

/** Each is about one node of the page. */
const MOST_TOKENS = 30_000;

// A table's short rows are filled up, so a few kilobytes can make millions of cells.
parser.block.State = class extends parser.block.State {
  override push(...token: Parameters<StateBlock["push"]>): Token {
    if (this.tokens.length > MOST_TOKENS) throw new RangeError("The text has too many parts.");
    return super.push(...token);
  }
};

/** Null if it has too many parts. */
export function htmlOf(text: string): string | null {
  try {
    return parser.render(text);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
