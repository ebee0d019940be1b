/** Where the App's check is required, every commit that is to be merged needs it, not only the board's own. */

import { enqueue } from "../../core/context.js";
import { OWN_CHECK, rulesOn } from "../../core/pulls/rules.js";
import { unlessGone } from "../client/errors.js";
import type { Visit } from "../hub.js";
import type { PullJson, ReviewJson } from "../payloads.js";
import { isWriter } from "./access.js";
import { readRules } from "./rules.js";

export const isOwnCheckRequired = ({ repo }: Visit): boolean =>
  repo.rules.some(({ requiredChecks }) => requiredChecks.includes(OWN_CHECK));

function vouch({ context, repo }: Visit, sha: string, conclusion: "success" | "neutral", title: string): void {
  enqueue(
    context,
    `${repo.id}@${sha}`,
    { kind: "check", repoId: repo.id, sha, conclusion, title },
    { key: `check:${repo.id}:${sha}` },
  );
}

/** Each pull request in a merge group has passed the check on its own head, or it could not have joined. */
export function vouchForMergeGroup(here: Visit, sha: string): void {
  vouch(here, sha, "success", "Checked before it joined the queue");
}

/** For when no webhook tells of them. */
export async function readMergeGroups(here: Visit): Promise<void> {
  if (!here.repo.rules.some(({ mergeQueue }) => mergeQueue) || !isOwnCheckRequired(here)) return;
  const path = `${here.root}/git/matching-refs/heads/gh-readonly-queue/`;
  const refs = await unlessGone(here.api.get<{ object: { sha: string } }[]>(path));
  for (const { object } of refs ?? []) vouchForMergeGroup(here, object.sha);
}

/** A stranger's pull request from a fork waits for a writer's approval, so that strangers cannot spend the App's quota. */
async function isWanted(here: Visit, pull: PullJson): Promise<boolean> {
  if (pull.head.repo?.id === here.repo.id || (await isWriter(here, pull.user))) return true;
  for (const review of await here.api.list<ReviewJson>(`${here.root}/pulls/${pull.number}/reviews`)) {
    const approves = review.state.toLowerCase() === "approved" && review.commit_id === pull.head.sha;
    if (approves && (await isWriter(here, review.user))) return true;
  }
  return false;
}

/** `pull` has no card. */
export async function vouchForPull(here: Visit, pull: PullJson): Promise<void> {
  const base = pull.base.ref;
  const isKnown = here.repo.rules.some(({ branch }) => branch === base);
  const isRequired = ({ repo }: Visit): boolean => rulesOn(repo, base).requiredChecks.includes(OWN_CHECK);
  if (pull.state !== "open" || !(isKnown ? isRequired(here) : isOwnCheckRequired(here))) return;
  if (!(await isWanted(here, pull)) || !(isKnown || isRequired(await readRules(here, base)))) return;
  // A check belongs to a commit, so it would pass the card's own pull request too.
  if (here.context.store.cards.unfinishedAt(here.repo.id, pull.head.sha).length > 0) return;
  vouch(here, pull.head.sha, "neutral", "Not an agent's pull request");
}
