/** What a repository's branch rules ask of a card. */

import type { Card } from "../../model/card.js";
import type { BranchRules, Repo } from "../../model/repos.js";
import type { Context } from "../../ports/context.js";
import { repoOf } from "../cards/lookups.js";

/** The name of the App's own check. */
export const OWN_CHECK = "kanbounce";

const NO_RULES: BranchRules = {
  requiredChecks: [],
  mergeQueue: false,
  signedCommits: false,
  commitMessages: [],
  obstacle: null,
};

/** The branch that a card's work merges into. */
export const baseOf = (repo: Repo, { base }: Pick<Card, "base">): string => base ?? repo.defaultBranch;

export function rulesOn(repo: Repo | undefined, base: string | null): BranchRules {
  return repo?.rules.find(({ branch }) => branch === baseOf(repo, { base })) ?? NO_RULES;
}

export const rulesOf = (context: Context, card: Pick<Card, "repoId" | "base">): BranchRules =>
  rulesOn(repoOf(context, card), card.base);

const BRANCH_NAME = /^(?![-/.])(?!.*(?:\.\.|\/\/|\/\.|@\{|\.lock(?:\/|$)|[/.]$))[^\p{Cc}\p{Cs} ~^:?*[\\]{1,255}$/u;

/** As `git check-ref-format --branch` has it. */
export const isBranchName = (name: string): boolean => BRANCH_NAME.test(name) && name !== "HEAD" && name !== "@";
