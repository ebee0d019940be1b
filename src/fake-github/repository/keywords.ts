import type { RepositoryState } from "./state.js";

const REFERENCE = /(?:\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)?(?<![\w/.-])([\w.-]+\/[\w.-]+)?#(\d+)\b/gi;

const CODE_OR_COMMENT = /^(```|~~~).*?^\1|`[^`\n]+`|<!--.*?-->|<(code|pre)>.*?<\/\2>|(?<=\n\n) {4}[^\n]*/gms;

/** In Markdown, code and HTML comments refer to nothing. A commit's message is not Markdown. */
export const outsideCode = (markdown: string): string => markdown.replace(CODE_OR_COMMENT, " . ");

/** The repository's own issues that a text names, and whether a closing keyword comes before each. */
export function references(repo: RepositoryState, text: string): { number: number; closes: boolean }[] {
  return [...text.matchAll(REFERENCE)]
    .filter(([, , name]) => !name || name.toLowerCase() === repo.fullName.toLowerCase())
    .map(([, keyword, , number]) => ({ number: Number(number), closes: keyword !== undefined }))
    .filter(({ number }) => repo.numbered.some((issue) => issue.number === number));
}
