/** Which cards a pull request concerns, and what each is told of it. */

import { apply } from "../door/apply.js";
import { GITHUB } from "../model/actors.js";
import type { Card } from "../model/card.js";
import type { PullFacts } from "../model/facts.js";
import { hasOpenPull, isFinished } from "../model/lanes.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import type { FieldsOf } from "../rules/commands/command.js";
import { isNamedByBoard } from "../rules/pulls/stacks.js";
import { findPullUrls } from "../text/pull-urls.js";

/** The card that a pull request belongs to, or would once linked. */
function ownerOf({ store: { cards, formerPulls } }: Context, repo: Repo, pull: PullFacts): Card | undefined {
  const linked = cards.byPull(repo.id, pull.number);
  if (linked || pull.fromFork) return linked;
  const card = cards.byBranch(repo.id, pull.branch);
  if (!card || hasOpenPull(card) || card.pull?.state === "merged") return undefined;
  // A person's branch lives on, and its next pull request is theirs again.
  if (isFinished(card) && !isNamedByBoard(pull.branch)) return undefined;
  // A closed one counts if it was opened for this card, and closed before the board learned of it.
  const isNewer = pull.number > (card.pull?.number ?? 0) && pull.openedAt > card.createdAt - 1000;
  return pull.state === "open" || (isNewer && !formerPulls.get(repo.id, pull.number)) ? card : undefined;
}

export const cardsClosedBy = ({ store }: Context, repo: Repo, { closes }: PullFacts): Card[] =>
  closes.flatMap((issue) => store.cards.byIssue(repo.id, issue) ?? []);

/** Whether the board has any stake in this pull request. */
export function concernsBoard(context: Context, repo: Repo, pull: PullFacts): boolean {
  const mentioned = context.store.mentions.byUrl(pull.url.toLowerCase()).length > 0;
  return mentioned || ownerOf(context, repo, pull) !== undefined || cardsClosedBy(context, repo, pull).length > 0;
}

/** GitHub has said whether the pull request at `url` is open. */
export function settleMentions(context: Context, url: string, open: boolean): void {
  for (const mention of findPullUrls(url).flatMap((address) => context.store.mentions.byUrl(address.url))) {
    if (mention.open !== open) apply(context, GITHUB, mention.cardId, { name: "mention_read", url: mention.url, open });
  }
}

interface PullReading extends Pick<FieldsOf["pull_read"], "pull" | "mergeable"> {
  /** A writer or the App opened it. It need not be known of one that is a card's already. */
  trusted: boolean;
}

/** Brings the board in line with a pull request as it is now. Returns its card as that was before. */
export function takePull(context: Context, repo: Repo, { pull, mergeable, trusted }: PullReading): Card | undefined {
  return context.store.transaction(() => {
    const counts = trusted || context.store.cards.byPull(repo.id, pull.number) !== undefined;
    const owner = counts ? ownerOf(context, repo, pull) : undefined;
    if (owner) apply(context, GITHUB, owner.id, { name: "pull_read", pull, mergeable });
    // Whoever merged it has write access, whoever wrote it.
    const closes = pull.base === repo.defaultBranch && (counts || pull.state === "merged");
    for (const { id } of closes ? cardsClosedBy(context, repo, pull) : []) {
      if (id !== owner?.id) apply(context, GITHUB, id, { name: "rival_read", pull, mergedAt: pull.mergedAt });
    }
    settleMentions(context, pull.url, pull.state === "open");
    return owner;
  });
}
