import type { RepositoryState } from "./state.js";

const REFERENCE = /(?:\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)?(?<![\w/.-])([\w.-]+\/[\w.-]+)?#(\d+)\b/gi;

/** The repository's own issues that a text names, and whether a closing keyword comes before each. */
export function references(repo: RepositoryState, text: string): { number: number; closes: boolean }[] {
  return [...text.matchAll(REFERENCE)]
    .filter(([, , name]) => !name || name.toLowerCase() === repo.fullName.toLowerCase())
    .map(([, keyword, , number]) => ({ number: Number(number), closes: keyword !== undefined }))
    .filter(({ number }) => repo.numbered[number - 1]);
}
