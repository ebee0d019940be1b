/** Where the App's check is required, every commit that is to be merged needs it, not only the board's own. */

import type { Card } from "../../model/card.js";
import type { PullFacts } from "../../model/github.js";
import { isFinished } from "../../model/lanes.js";
import type { Repo } from "../../model/repos.js";
import type { Context } from "../../ports/context.js";
import { settingsOf } from "../cards/lookups.js";
import { enqueue } from "../cards/messages.js";
import { OWN_CHECK, rulesOn } from "./rules.js";

export const isOwnCheckRequired = (repo: Repo): boolean =>
  repo.rules.some(({ requiredChecks }) => requiredChecks.includes(OWN_CHECK));

const isRequiredOn = (repo: Repo, base: string): boolean => rulesOn(repo, base).requiredChecks.includes(OWN_CHECK);

export const hasRulesFor = (repo: Repo, base: string): boolean => repo.rules.some(({ branch }) => branch === base);

function postOnce(
  context: Context,
  repoId: number,
  sha: string,
  conclusion: "success" | "neutral",
  title: string,
): void {
  enqueue(
    context,
    `${repoId}@${sha}`,
    { kind: "check", repoId, sha, conclusion, title },
    { key: `check:${repoId}:${sha}` },
  );
}

/** Each pull request in a merge group has passed the check on its own head, or it could not have joined. */
export function passMergeGroup(context: Context, repo: Repo, sha: string): void {
  postOnce(context, repo.id, sha, "success", "Checked before it joined the queue");
}

/** Whether a pull request with no card is worth asking GitHub more about. */
export const mayNeedOwnCheck = (repo: Repo, { state, base }: PullFacts): boolean =>
  state === "open" && (hasRulesFor(repo, base) ? isRequiredOn(repo, base) : isOwnCheckRequired(repo));

/** For a pull request that is no author's, and that a writer stands behind. */
export function passOtherPull(context: Context, repo: Repo, { base, head }: PullFacts): void {
  // A check belongs to a commit, so it would pass a card's own pull request too.
  const isGuarded = (card: Card): boolean =>
    card.kind !== "review" && (!isFinished(card) || settingsOf(context, repo).second_approval);
  if (!isRequiredOn(repo, base) || context.store.cards.at(repo.id, head).some(isGuarded)) return;
  postOnce(context, repo.id, head, "neutral", "Not an agent's pull request");
}
