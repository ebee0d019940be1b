import type { Draft } from "../../model/card.js";
import type { PullFacts } from "../../model/github.js";
import type { WriteContext } from "../../ports/context.js";
import { publishingRun, pullOf, record } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { dropReviews } from "../cards/reviews.js";
import { asOf } from "../timeline/moments.js";
import { markClosed, markReopened } from "./closings.js";
import { amendPull, setBase, setHead, stateOfPull } from "./life.js";
import { followMerge } from "./merges.js";
import { mayReplay } from "./restack.js";
import { dueBaseOf } from "./stacks.js";

/** Brings the card in line with its own pull request. */
export function followPull(context: WriteContext, card: Draft, pull: PullFacts): void {
  const known = pullOf(context, card);
  if (known?.number !== pull.number || known.state === "merged") return;
  const lostBase = pull.state === "closed" && (pull.lostBase ?? known.lostBase);
  amendPull(context, card, { ...stateOfPull(pull), ownDraft: known.ownDraft && pull.draft, lostBase });
  if (pull.state === "merged") {
    followMerge(pull.mergedAt ? asOf(context, { at: pull.mergedAt }) : context, card, pull);
    return;
  }
  if (pull.state === "open") setHead(context, card, pull.head, pull);
  // A closed pull request keeps the name that its base had then.
  const base = pull.state === "open" ? pull.base : card.base;
  if (known.draft !== pull.draft || known.queued !== pull.queued || card.base !== base) {
    // Against another base the pull request has another diff, unless its commits are replayed there.
    const isReplayed = mayReplay(card) && base === dueBaseOf(context, card);
    if (card.base !== base && !isReplayed) dropReviews(context, card, ({ verdict }) => verdict === "approve");
    setBase(card, base);
    record(context, card, "pr_changed", { draft: pull.draft, queued: pull.queued, base });
  }
  // Work that waited for the queue can be pushed now.
  const run = known.queued && !pull.queued ? publishingRun(context, card) : undefined;
  if (run) notify(context, card, { kind: "publish", runId: run.id });
  if (pull.state !== known.state) (pull.state === "open" ? markReopened : markClosed)(context, card, pull);
}
