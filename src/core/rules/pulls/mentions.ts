import type { Draft } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Pull } from "../../model/pulls.js";
import type { WriteContext } from "../../ports/context.js";
import { findPullUrls, isInRepo } from "../../text/pull-urls.js";
import { hasOpenPull, noteOf, record, repoOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { handoffHold } from "../holds/guard.js";
import { asOf } from "../timeline/moments.js";
import { issueTenureOf } from "../timeline/tenures.js";
import { markMerged } from "./merges.js";

/** One hold is as good as many, and each mention costs a look-up. */
const MOST_MENTIONS_PER_TEXT = 20;

/** While a card has no pull request of its own, each one that `text` links to counts as a handoff. */
export function noteMentions(context: WriteContext, card: Draft, text: string): void {
  if (hasOpenPull(context, card) || isFinished(card)) return;
  const { mentions } = context.store;
  const repo = repoOf(context, card);
  const addresses = findPullUrls(text).filter((address) => !repo || isInRepo(address, repo.url));
  for (const { url } of addresses.slice(0, MOST_MENTIONS_PER_TEXT)) {
    const seq = record(context, card, "pr_mentioned", { url });
    const known = mentions.of(card.id).find((mention) => mention.url === url);
    if (known) mentions.save({ ...known, seq, open: true });
    else mentions.add({ cardId: card.id, url, seq, open: true });
    notify(context, card, { kind: "lookup", url });
  }
}

/** The call that began the hold named another pull request, and closing that one alone does not end it. */
function callToRival(context: WriteContext, card: Draft, url: string): void {
  if (noteOf(context, card).heldFor === "active_pr" && !hasOpenPull(context, card))
    notify(context, card, { kind: "attention", reason: "active_pr" }, `rival:${url.toLowerCase()}`);
}

/** GitHub has said whether the pull request at `url` is open. */
export function settleMention(context: WriteContext, card: Draft, url: string, open: boolean): void {
  const mention = context.store.mentions.of(card.id).find((each) => each.url === url);
  if (!mention || mention.open === open) return;
  const before = handoffHold(context, card);
  record(context, card, open ? "pr_mentioned" : "pr_mention_ended", { url });
  context.store.mentions.save({ ...mention, open });
  const now = handoffHold(context, card);
  if (before?.reason === "active_pr" && now?.reason === "active_pr" && now.url !== before.url)
    callToRival(context, card, now.url);
}

/** Someone else's pull request says that it closes the card's issue. */
export function takeRivalPull(
  context: WriteContext,
  card: Draft,
  pull: Pick<Pull, "url" | "state">,
  mergedAt: number | null,
): void {
  const known = context.store.mentions.byUrl(pull.url.toLowerCase()).some(({ cardId }) => cardId === card.id);
  if (pull.state === "open" && !known) {
    noteMentions(context, card, pull.url);
    callToRival(context, card, pull.url);
  }
  // GitHub's times are whole seconds. One merged before the card was made did not do its work.
  // After a restore, a step's issue can be older than its card.
  const since = Math.min(card.createdAt, (card.planId !== null && issueTenureOf(context, card)?.began.at) || Infinity);
  if (mergedAt !== null && mergedAt > since - 1000) markMerged(asOf(context, { at: mergedAt }), card, pull.url);
}
