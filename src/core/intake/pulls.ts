/** Which cards a pull request concerns, and what each is told of it. */

import { apply } from "../door/apply.js";
import { GITHUB } from "../model/actors.js";
import type { Card } from "../model/card.js";
import { anonymousTurning, lastVerdicts, type Post } from "../model/facts.js";
import type { GitHubReview, PullFacts } from "../model/github.js";
import { isFinished } from "../model/lanes.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { hasOpenPull, pullOf } from "../rules/cards/lookups.js";
import type { FieldsOf } from "../rules/commands/command.js";
import { stateOfPull } from "../rules/pulls/life.js";
import { isNamedByBoard } from "../rules/pulls/stacks.js";
import { holderOf, reconsider } from "../rules/timeline/tenures.js";
import { findPullUrls } from "../text/pull-urls.js";
import { storedPost, storeFacts } from "./store-facts.js";

/** The card that a pull request belongs to, or would once linked. */
function ownerOf(context: Context, repo: Repo, pull: PullFacts): Card | undefined {
  const { cards, tenures } = context.store;
  const linked = cards.byPull(repo.id, pull.number);
  if (linked || pull.fromFork) return linked;
  const card = cards.byBranch(repo.id, pull.branch);
  if (!card || hasOpenPull(context, card) || pullOf(context, card)?.state === "merged") return undefined;
  // A person's branch lives on, and its next pull request is theirs again.
  if (isFinished(card) && !isNamedByBoard(pull.branch)) return undefined;
  // A closed one counts if it was opened for this card, and closed before the board learned of it.
  const isNewer = pull.number > (card.pullNumber ?? 0) && pull.openedAt > card.createdAt - 1000;
  return pull.state === "open" || (isNewer && tenures.in(repo.id, pull.number).length === 0) ? card : undefined;
}

const cardsClosedBy = ({ store }: Context, repo: Repo, { closes }: PullFacts): Card[] =>
  closes.flatMap((issue) => store.cards.byIssue(repo.id, issue) ?? []);

/** Whether the board has any stake in this pull request. */
export function concernsBoard(context: Context, repo: Repo, pull: PullFacts): boolean {
  const mentioned = context.store.mentions.byUrl(pull.url.toLowerCase()).length > 0;
  const wasHeld = holderOf(context, { repoId: repo.id, number: pull.number }) !== undefined;
  return (
    mentioned || wasHeld || ownerOf(context, repo, pull) !== undefined || cardsClosedBy(context, repo, pull).length > 0
  );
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
    // First, since the merge would finish them.
    for (const id of pull.lostCards ?? []) if (id !== owner?.id) apply(context, GITHUB, id, { name: "work_lost" });
    if (owner) apply(context, GITHUB, owner.id, { name: "pull_read", pull, mergeable });
    else if (context.store.pulls.get(repo.id, pull.number))
      context.store.pulls.put({ ...stateOfPull(pull), repoId: repo.id });
    const where = { repoId: repo.id, number: pull.number, isPull: true };
    const holder = holderOf(context, where);
    if (holder && pull.state !== "open" && pull.closedAt !== null) {
      const turnings = context.store.facts.turningsIn(repo.id, pull.number).length;
      storeFacts(context, [anonymousTurning(where, pull.state, pull.closedAt)]);
      if (context.store.facts.turningsIn(repo.id, pull.number).length > turnings)
        reconsider(context, holder.id, { at: pull.closedAt });
    }
    // Whoever merged it has write access, whoever wrote it.
    const closes = pull.base === repo.defaultBranch && (counts || pull.state === "merged");
    for (const { id } of closes ? cardsClosedBy(context, repo, pull) : []) {
      if (id !== owner?.id) apply(context, GITHUB, id, { name: "rival_read", pull, mergedAt: pull.mergedAt });
    }
    settleMentions(context, pull.url, pull.state === "open");
    return owner;
  });
}

/** The requests for changes that stand on GitHub, as each reviewer's last verdict, and that the card has no row for. */
export function takeObjections(context: Context, card: Card, listed: Post[]): void {
  const known = new Set(context.store.reviews.of(card.id).map(({ githubId }) => githubId));
  const reviews = lastVerdicts(listed).flatMap((post): GitHubReview[] => {
    const { verdict, commit, posting, actor } = post;
    const stored = storedPost(context, post);
    const stands = verdict === "request_changes" && stored?.standing === "writer" && !stored.ending;
    return stands && commit && !known.has(posting.id) ? [{ id: posting.id, reviewer: actor, verdict, commit }] : [];
  });
  if (reviews.length > 0) apply(context, GITHUB, card.id, { name: "objections_read", reviews });
}
