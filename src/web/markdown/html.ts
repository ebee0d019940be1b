/** Markdown as GitHub reads a comment. What comes out is not yet safe. */
import MarkdownIt from "markdown-it";
import { cutLongQuotes } from "../../core/words/long-quotes.js";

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

/**
 * Any other tag is shown as typed, since it is mostly a type such as `Array<string>`. Styles are renamed because merely
 * parsing one is reported as a breach of the content policy.
 */
const tamed = (html: string): string =>
  html.replace(/<\/?([a-z][^\s/<>]*)[^<>]*/gi, (tag, name: string) =>
    [...TAGS, ...WRAPPERS].includes(name.toLowerCase()) ? tag.replace(/style(?=\s*=)/gi, "x") : `&lt;${tag.slice(1)}`,
  );

const { rules } = parser.renderer;
rules.html_block = rules.html_inline = (tokens, index): string => tamed(tokens[index]?.content ?? "");
rules.th_open = rules.td_open = (tokens, index): string => {
  const side = tokens[index]?.attrGet("style")?.replace("text-align:", "");
  return `<${tokens[index]?.tag}${side ? ` align="${side}"` : ""}>`;
};

/** Null if it would be more than `limit` characters: a table's empty cells and a link's reuse both multiply. */
export function htmlOf(text: string, limit: number): string | null {
  const tokens = parser.parse(text, {});
  const addresses = tokens.flatMap(({ children }) => children ?? []).flatMap(({ attrs }) => attrs ?? []);
  if (addresses.reduce((sum, [, value]) => sum + value.length, 0) > limit) return null;
  const html = parser.renderer.render(tokens, parser.options, {});
  return html.length > limit ? null : html;
}
