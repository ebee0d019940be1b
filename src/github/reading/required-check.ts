/** Where the App's check is required, every commit that is to be merged needs it, not only the board's own. */

import { enqueue } from "../../core/context.js";
import { OWN_CHECK, rulesOn } from "../../core/pulls/rules.js";
import { unlessGone } from "../client/errors.js";
import type { PullJson, ReviewJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { isWriter } from "./access.js";
import { readRules } from "./rules.js";

export const isOwnCheckRequired = ({ repo }: RepoScope): boolean =>
  repo.rules.some(({ requiredChecks }) => requiredChecks.includes(OWN_CHECK));

function postCheckOnce(
  { context, repo }: RepoScope,
  sha: string,
  conclusion: "success" | "neutral",
  title: string,
): void {
  enqueue(
    context,
    `${repo.id}@${sha}`,
    { kind: "check", repoId: repo.id, sha, conclusion, title },
    { key: `check:${repo.id}:${sha}` },
  );
}

/** Each pull request in a merge group has passed the check on its own head, or it could not have joined. */
export function passMergeGroup(scope: RepoScope, sha: string): void {
  postCheckOnce(scope, sha, "success", "Checked before it joined the queue");
}

/** For when no webhook tells of them. */
export async function readMergeGroups(scope: RepoScope): Promise<void> {
  if (!scope.repo.rules.some(({ mergeQueue }) => mergeQueue) || !isOwnCheckRequired(scope)) return;
  const path = `${scope.root}/git/matching-refs/heads/gh-readonly-queue/`;
  const refs = await unlessGone(scope.api.get<{ object: { sha: string } }[]>(path));
  for (const { object } of refs ?? []) passMergeGroup(scope, object.sha);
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

/** `pull` has no card. */
export async function passOtherPull(scope: RepoScope, pull: PullJson): Promise<void> {
  const base = pull.base.ref;
  const isKnown = scope.repo.rules.some(({ branch }) => branch === base);
  const isRequired = ({ repo }: RepoScope): boolean => rulesOn(repo, base).requiredChecks.includes(OWN_CHECK);
  if (pull.state !== "open" || !(isKnown ? isRequired(scope) : isOwnCheckRequired(scope))) return;
  if (!(await isWanted(scope, pull)) || !(isKnown || isRequired(await readRules(scope, base)))) return;
  // A check belongs to a commit, so it would pass the card's own pull request too.
  if (scope.context.store.cards.unfinishedAt(scope.repo.id, pull.head.sha).length > 0) return;
  postCheckOnce(scope, pull.head.sha, "neutral", "Not an agent's pull request");
}
