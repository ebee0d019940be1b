/** A card that only comments on someone else's pull request. It has no author's run, and takes no feedback. */

import { type Card, type Draft, reviewedOf } from "../../model/card.js";
import type { PullFacts } from "../../model/github.js";
import { isFinished } from "../../model/lanes.js";
import type { Run } from "../../model/runs.js";
import type { WriteContext } from "../../ports/context.js";
import { amendNote, record, settingsFor } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { endRun, forgetFailures, move } from "../cards/move.js";
import { blockForAgent } from "../cards/stops.js";
import { takeFindings } from "../evidence/findings.js";
import { whenSaid } from "../timeline/moments.js";
import { linkPull, setHead, takeUp } from "./life.js";

/** Whether `review_pulls` has yet to take up the pull request that has this card, or none. */
export const awaitsAutomaticReview = (card: Card | undefined): boolean =>
  !card || (reviewedOf(card)?.isAutomatic === false && !isFinished(card) && card.stop === null);

/** A review of the same commit that is under way is left to finish. */
export function reviewPull(context: WriteContext, card: Draft, pull: PullFacts, isAutomatic: boolean): void {
  if (card.kind !== "review") return;
  if (card.reviewed.commit === pull.head && (isAutomatic || card.lane === "review")) {
    if (isAutomatic) card.reviewed = { ...card.reviewed, isAutomatic };
    return;
  }
  linkPull(context, card, pull, whenSaid(context));
  setHead(context, card, pull.head);
  card.reviewed = {
    commit: pull.head,
    fromFork: pull.fromFork,
    isAutomatic: isAutomatic || card.reviewed.isAutomatic,
  };
  forgetFailures(card);
  amendNote(context, card, { backoff: null });
  record(context, card, "review_asked", { commit: pull.head });
  takeUp(context, card, "review");
}

export function followReviewed(context: WriteContext, card: Draft, pull: PullFacts): void {
  const isNew = card.kind === "review" && card.reviewed.isAutomatic && card.reviewed.commit !== pull.head;
  const isWanted = pull.state === "open" && !pull.draft && settingsFor(context, card).review_pulls;
  if (isNew && isWanted && !isFinished(card) && card.stop === null) reviewPull(context, card, pull, true);
}

export function finishReviewOnly(context: WriteContext, card: Draft, run: Run): void {
  const { verdict, blocked } = run.result ?? {};
  endRun(context, card, run, "succeeded", null);
  forgetFailures(card);
  takeFindings(context, card, run);
  if (verdict || context.store.findings.raisedBy(run).length > 0)
    notify(context, card, { kind: "findings", runId: run.id });
  if (!verdict && blocked) blockForAgent(context, card, blocked);
  else move(context, card, "pass");
}

/** A retry reviews the pull request as it is now. A fork's new commits need to be asked for. */
export function reviewNewestHead(card: Draft): void {
  if (card.kind === "review" && !card.reviewed.fromFork && card.head)
    card.reviewed = { ...card.reviewed, commit: card.head };
}
