/** A repository as people paste it. */

import { invalid } from "../tools/errors.js";

const REPO = /^(?:(?:https?|ssh):\/\/[^/]+\/|git@[^/:]+:|github\.com\/)(\w[\w-]*\/[\w.-]+?)(?:\.git)?(?:[/?#].*)?$/i;

/** OWNER/NAME from the address of a repository, of a page in it, or of its remote. Any other text is left as it is. */
export const repoNameIn = (text: string): string => REPO.exec(text.trim())?.[1] ?? text;

export function requireRepoName(name: string): void {
  if (!/^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(name)) throw invalid(`The repo "${name}" is not of the form OWNER/NAME.`);
}
