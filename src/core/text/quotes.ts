/** Finds a deleted post's words in what quotes them. */

export const DELETED = "(deleted on GitHub)";

/** Anything shorter may be there by chance, and counts only as a whole paragraph. */
const SHORTEST_QUOTE = 16;
const MOST_QUOTES = 200;

/** Each text whole, its own lines, and what looks like a key in them. Longest first. */
export function quotesOf(texts: string[]): string[] {
  const lines = texts
    .flatMap((text) => text.split("\n").map((line) => line.trim()))
    .filter((line) => !line.startsWith(">"));
  const keys = lines.flatMap((line) => line.match(/(?<![\w/-])[\w-]+/g) ?? []).filter((word) => /\d/.test(word));
  // A key may have slashes in it, or be an address. A file's path seldom has both a capital and a digit.
  const tokens = lines
    .flatMap((line) => line.match(/[\w+/][\w+/=:.@?&%~-]*[\w+/=]/g) ?? [])
    .filter((token) => /\d/.test(token) && /[A-Z]|:\/\//.test(token));
  const parts = [...new Set([...keys, ...tokens, ...lines])]
    .filter((part) => part.length >= SHORTEST_QUOTE)
    .slice(0, MOST_QUOTES);
  const whole = texts.filter((text) => text !== "" && text !== DELETED);
  return [...new Set([...whole, ...parts])].sort((a, b) => b.length - a.length);
}

export function withoutQuotes(text: string, quotes: string[]): string {
  let left = text;
  for (const quote of quotes) {
    left =
      quote.length >= SHORTEST_QUOTE
        ? left.replaceAll(quote, DELETED)
        : `\n\n${left}\n\n`.replaceAll(`\n\n${quote}\n\n`, `\n\n${DELETED}\n\n`).slice(2, -2);
  }
  return left;
}
