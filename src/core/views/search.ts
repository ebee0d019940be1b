/** Reads a search as people type or paste it. */

import type { Context } from "../ports/context.js";
import type { SearchTerm } from "../ports/overview-store.js";
import { type Viewer, visibleRepo } from "../rules/repos/rights.js";
import { repoNameIn } from "../text/pasted.js";

const NUMBERED = /^(?:(?:pr|pull request|pull|issue) *#? *|#)(\d{1,15})$/i;
const IN_REPO = /^([\w.-]+\/[\w.-]+)(?:#(\d{1,15}))?$/;
const ON_GITHUB = /\/([\w.-]+\/[\w.-]+)\/(?:pull|issues)\/(\d{1,15})\b/i;
const CARD = /^(?:k|\S*\/cards\/k?)(\d{1,15})(?:$|[/?#])/i;
const BRANCH = /(?:^|[/:])kanbounce\/k(\d{1,15})-/i;
/** What a sentence puts around a name, as in (K12), or "PR 9". */
const AROUND = /(?<!\S)["'“‘(<[`]+|(?<=[^\s"'”’)>\]`,.:;!?])["'”’)>\]`,.:;!?]{1,4}(?!\S)/g;
/** "PR 9" is one term. */
const TERMS = /(?:pr|pull request|pull|issue) *#? *\d+(?!\S)|\S+/gi;

function termOf(context: Context, viewer: Viewer, text: string): SearchTerm {
  const [, card] = CARD.exec(text) ?? BRANCH.exec(text) ?? [];
  if (card) return { text, cardId: Number(card) };
  const [, number] = NUMBERED.exec(text) ?? /^(\d{1,15})$/.exec(text) ?? [];
  if (number) return { text, number: Number(number) };
  const [, name, numberThere] = ON_GITHUB.exec(text) ?? IN_REPO.exec(repoNameIn(text)) ?? [];
  const repo = name === undefined ? undefined : visibleRepo(context, viewer, name);
  return repo ? { text, repoId: repo.id, number: numberThere ? Number(numberThere) : undefined } : { text };
}

export const searchTerms = (context: Context, viewer: Viewer, search: string): SearchTerm[] =>
  (search.replace(AROUND, "").match(TERMS) ?? []).map((text) => termOf(context, viewer, text));
