/** When a pull request that is not the App's gets a card that nobody asked for: by `review_pulls`, or by `adopt_from`. */

import { person } from "../model/actors.js";
import type { PullFacts } from "../model/github.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { settingsOf } from "../rules/cards/lookups.js";
import { awaitsAutomaticReview } from "../rules/pulls/review-only.js";
import { isAmongBots } from "../text/bots.js";
import { adoptPullRequest, type PullOpening, refusalOf, reviewPullRequest } from "./opening.js";

export type Occasion = "review" | "adopt";

interface Candidate extends Pick<PullFacts, "number" | "head" | "state" | "draft"> {
  /** The login of whoever opened it. */
  author: string;
  isByBot: boolean;
}

/** What costs a call to find out, and so is asked last. */
interface Inquiries {
  isByWriter(): Promise<boolean>;
  /** A check fails that does not fail on its base. */
  hasOwnFailure(): Promise<boolean>;
  readOpening(): Promise<PullOpening>;
}

export const adoptsFrom = (context: Context, repo: Repo, bot: string): boolean =>
  isAmongBots(settingsOf(context, repo).adopt_from, bot);

/** Each commit is tried once, so that a refusal costs no more calls. */
function isWanted(context: Context, repo: Repo, occasion: Occasion, pull: Candidate): boolean {
  const card = context.store.cards.byPull(repo.id, pull.number);
  const isOfKind =
    occasion === "review"
      ? settingsOf(context, repo).review_pulls && !pull.draft && awaitsAutomaticReview(card)
      : pull.isByBot && adoptsFrom(context, repo, pull.author) && !card;
  return isOfKind && pull.state === "open" && context.store.triedHeads.get(repo.id, pull.number)?.head !== pull.head;
}

/** A writer's pull request is reviewed, and a listed bot's is adopted when it is red. Returns why the board refused, if it did. */
export async function openUnasked(
  context: Context,
  repo: Repo,
  occasion: Occasion,
  pull: Candidate & Inquiries,
): Promise<string | null> {
  if (!isWanted(context, repo, occasion, pull)) return null;
  if (!(await (occasion === "review" ? pull.isByWriter() : pull.hasOwnFailure()))) return null;
  const opening = await pull.readOpening();
  const { number, found } = opening;
  return context.store.transaction(() => {
    if (!isWanted(context, opening.repo, occasion, { ...pull, ...found.pull })) return null;
    context.store.triedHeads.put({ repoId: repo.id, number, head: found.pull.head });
    return refusalOf(context, () =>
      occasion === "review"
        ? reviewPullRequest(context, person(pull.author), opening, { isAutomatic: true })
        : adoptPullRequest(context, person(pull.author), opening),
    );
  });
}
