import { proseOf } from "./markdown.js";

const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s{1,20}(?:([\w.-]{1,100}\/[\w.-]{1,100})?#|https?:\/\/[^\s/]{1,260}\/([\w.-]{1,100}\/[\w.-]{1,100})\/issues\/)(\d{1,10})\b/gi;

/** The issues of `repo` that a pull request's description says it closes. Code and HTML comments close nothing. */
export function closedIssues(description: string, repo: string): number[] {
  const numbers = [...(description.search(CLOSES) < 0 ? "" : proseOf(description)).matchAll(CLOSES)]
    .filter(([, short, long]) => (short ?? long ?? repo).toLowerCase() === repo.toLowerCase())
    .map(([, , , number]) => Number(number));
  return [...new Set(numbers)];
}
