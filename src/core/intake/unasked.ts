/** When a pull request that is not the App's gets a card that nobody asked for: by `review_pulls`, or by `adopt_from`. */

import { person } from "../model/actors.js";
import type { PullFacts } from "../model/github.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { settingsOf } from "../rules/cards/lookups.js";
import { awaitsAutomaticReview } from "../rules/pulls/review-only.js";
import { adoptPullRequest, type PullOpening, refusalOf, reviewPullRequest } from "./opening.js";

export type Occasion = "review" | "adopt";

type Candidate = Pick<PullFacts, "number" | "head" | "state" | "draft">;

/** Each commit is tried once, so that a refusal costs no more calls. */
export function mayOpenUnasked(context: Context, repo: Repo, occasion: Occasion, pull: Candidate): boolean {
  const card = context.store.cards.byPull(repo.id, pull.number);
  const isWanted =
    occasion === "review"
      ? settingsOf(context, repo).review_pulls && !pull.draft && awaitsAutomaticReview(card)
      : !card;
  return isWanted && pull.state === "open" && context.store.triedHeads.get(repo.id, pull.number)?.head !== pull.head;
}

/** `author` opened the pull request. Returns why the board refused, if it did. */
export function openUnasked(context: Context, occasion: Occasion, author: string, opening: PullOpening): string | null {
  const { repo, number, found } = opening;
  return context.store.transaction(() => {
    if (!mayOpenUnasked(context, repo, occasion, found.pull)) return null;
    context.store.triedHeads.put({ repoId: repo.id, number, head: found.pull.head });
    return refusalOf(context, () =>
      occasion === "review"
        ? reviewPullRequest(context, person(author), opening, true)
        : adoptPullRequest(context, person(author), opening),
    );
  });
}
