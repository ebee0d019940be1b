/** Finds the commits that are no card's, and may need the App's check all the same. */

import type { PullFacts } from "../../core/model/github.js";
import {
  hasRulesFor,
  isOwnCheckRequired,
  mayNeedOwnCheck,
  passMergeGroup,
  passOtherPull,
} from "../../core/rules/pulls/required-check.js";
import { unlessGone } from "../client/errors.js";
import type { PullJson, ReviewJson, Schemas } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { isWriter } from "./access.js";
import { readRules, refreshRules } from "./rules.js";

/** For when no webhook tells of them. The rules do not show a queue that classic protection sets, so it always looks. */
export async function readMergeGroups(scope: RepoScope): Promise<void> {
  if (!isOwnCheckRequired(scope.repo)) return;
  const path = `${scope.root}/git/matching-refs/heads/gh-readonly-queue/`;
  const refs = await unlessGone(scope.api.get<Schemas["git-ref"][]>(path));
  for (const { object } of refs ?? []) passMergeGroup(scope.context, scope.repo, object.sha);
}

/** A stranger's pull request from a fork waits for a writer's approval, so that strangers cannot spend the App's quota. */
async function isWanted(scope: RepoScope, pull: PullJson): Promise<boolean> {
  if (pull.head.repo?.id === scope.repo.id || (await isWriter(scope, pull.user))) return true;
  for (const review of await scope.api.list<ReviewJson>(`${scope.root}/pulls/${pull.number}/reviews`)) {
    const approves = review.state.toLowerCase() === "approved" && review.commit_id === pull.head.sha;
    if (approves && (await isWriter(scope, review.user))) return true;
  }
  return false;
}

/** `pull` has no card, or one that only reviews it. */
export async function readOtherPull(given: RepoScope, pull: PullJson, facts: PullFacts): Promise<void> {
  // Polling does not read an idle repository's rules.
  const scope = facts.state === "open" && !given.learned.isThrifty ? await refreshRules(given) : given;
  if (!mayNeedOwnCheck(scope.repo, facts) || !(await isWanted(scope, pull))) return;
  const { repo } = hasRulesFor(scope.repo, facts.base) ? scope : await readRules(scope, facts.base);
  passOtherPull(scope.context, repo, facts);
}
