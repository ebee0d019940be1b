/** Reviews are rows. Whether a card has passed, and who objects to it, follows from those that stand. */

import { type Actor, type Card, type CardEvent, cardName, type Draft } from "../../model/card.js";
import { lastVerdicts } from "../../model/facts.js";
import { type Feedback, type Review, withoutThread } from "../../model/feedback.js";
import type { GitHubReview } from "../../model/github.js";
import { isFinished } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import type { FieldsOf, Handled } from "../commands/command.js";
import { isSameChange } from "../pulls/footings.js";
import { onGitHubsClock } from "../timeline/moments.js";
import { liveRun, record } from "./lookups.js";
import { endRun, move } from "./move.js";

const isAssigned = ({ reviewer }: Card, review: Review): boolean =>
  review.origin === "github" && reviewer?.toLowerCase() === `@${review.reviewer.toLowerCase()}`;

/** An approval counts only for the commit that it saw, and for its replays. */
export const approvalsOf = (context: Context, card: Card): Review[] =>
  context.store.reviews
    .standing(card.id)
    .filter(({ verdict, head }) => verdict === "approve" && isSameChange(context, card, head));

/** The newest approval that passes the card, if one does. */
export const passingReview = (context: Context, card: Card): Review | undefined =>
  approvalsOf(context, card).findLast(({ seq }) => seq > card.reviewAskedSeq);

export const needsReview = (context: Context, card: Card): boolean =>
  card.kind === "change" && card.reviewer !== null && !passingReview(context, card);

/** The writers whose approval of the head stands on GitHub. */
export const approvers = (context: Context, card: Card): string[] =>
  approvalsOf(context, card).flatMap(({ origin, reviewer }) => (origin === "github" ? reviewer : []));

/** Writers' requests for changes. As on GitHub, one outlasts any commit, until its writer approves or it is dismissed. */
export const objections = ({ store }: Context, card: Card): Review[] =>
  store.reviews.standing(card.id).filter(({ origin, verdict }) => origin === "github" && verdict === "request_changes");

/** No review so far passes the card any more. */
export function askForReview(card: Draft): void {
  card.reviewAskedSeq = card.lastSeq;
}

/** A person who has approved this very commit on GitHub need not do so again. */
export function askNewReviewer(context: Context, card: Draft): void {
  const own = approvalsOf(context, card).find((review) => isAssigned(card, review));
  card.reviewAskedSeq = own ? own.seq - 1 : card.lastSeq;
}

type NewReview = Pick<Review, "reviewer" | "origin" | "verdict" | "head"> &
  Partial<Pick<Review, "githubId" | "stands">>;

/** Call it after recording the event that tells of it. */
export function addReview({ store, said }: WriteContext, card: Card, review: NewReview): void {
  const saidAt = said?.at ?? null;
  store.reviews.add({ cardId: card.id, seq: card.lastSeq, saidAt, githubId: null, stands: true, ...review });
}

/** Whether it was given after that event, and not merely heard after it. */
export const isGivenAfter = (context: Context, review: Review, { seq, at }: Pick<CardEvent, "seq" | "at">): boolean =>
  review.seq > seq && (review.saidAt === null || review.saidAt >= onGitHubsClock(context, at).at);

export const followsAnswer = (context: Context, review: Review, { answeredSeq, answeredAt }: Feedback): boolean =>
  isGivenAfter(context, review, { seq: answeredSeq ?? 0, at: answeredAt ?? 0 });

/** An approval ends the agent's review. With items pending the card stays, for the standing rules to bounce it. */
function leaveReview(context: WriteContext, card: Draft): void {
  if (card.lane !== "review") return;
  move(context, card, "pass", context.store.feedback.hasPending(card.id) ? "review" : "acceptance");
}

export function approve(context: WriteContext, card: Draft, reviewer: string, origin: "run" | "command"): void {
  record(context, card, "accepted", { by: reviewer, head: card.head });
  addReview(context, card, { reviewer, origin, verdict: "approve", head: card.head });
  leaveReview(context, card);
}

export function acceptCard(context: WriteContext, card: Draft, _fields: unknown, { name }: Actor): Handled {
  approve(context, card, name, "command");
  if (card.lane === "acceptance") return;
  const message = `The approval is recorded, but feedback is waiting, so ${cardName(card)} has not passed.`;
  return { result: "diverted", message };
}

export function dropReviews({ store }: WriteContext, card: Card, fits: (review: Review) => boolean): Review[] {
  const dropped = store.reviews.standing(card.id).filter(fits);
  for (const review of dropped) store.reviews.save({ ...review, stands: false }, review);
  return dropped;
}

/** A card that goes back to an earlier pull request has the requests for changes that still stand there. */
export function restoreObjections({ store }: WriteContext, card: Card, repoId: number, number: number): void {
  const dropped = store.reviews.of(card.id).filter(({ verdict, stands }) => verdict === "request_changes" && !stands);
  if (dropped.length === 0) return;
  const standing = lastVerdicts(store.facts.postsIn(repoId, number)).filter(({ ending }) => !ending);
  const ids = new Set(standing.map(({ posting }) => posting.id));
  for (const review of dropped) {
    if (ids.has(review.githubId ?? 0)) store.reviews.save({ ...review, stands: true }, review);
  }
}

/** A writer's later review takes the place of their earlier one, in whichever order the two arrive. */
export function takeGitHubReview(context: WriteContext, card: Draft, review: GitHubReview): void {
  if (card.kind !== "change") return;
  const { id, reviewer, verdict, commit } = review;
  const isTheirs = (each: Review): boolean => each.origin === "github" && each.reviewer === reviewer;
  if (context.store.reviews.of(card.id).some((each) => isTheirs(each) && (each.githubId ?? 0) >= id)) return;
  const hadPassed = passingReview(context, card) !== undefined;
  dropReviews(context, card, isTheirs);
  record(context, card, "approvals_changed", { by: reviewer, verdict });
  addReview(context, card, { reviewer, verdict, head: commit, origin: "github", githubId: id });
  if (verdict !== "approve" || !isSameChange(context, card, commit) || isFinished(card)) return;
  if (!hadPassed) record(context, card, "accepted", { by: reviewer, head: commit });
  leaveReview(context, card);
}

export function dismissReview(context: WriteContext, card: Draft, githubId: number): void {
  for (const { reviewer } of dropReviews(context, card, (review) => review.githubId === githubId)) {
    record(context, card, "approvals_changed", { by: reviewer, verdict: null });
  }
}

/** A card is in acceptance only while an approval stands, and does not wait in review once one does. */
export function followReviews(context: WriteContext, card: Draft): void {
  if (card.kind !== "change") return;
  if (card.lane === "acceptance" && needsReview(context, card)) move(context, card, "review again");
  else if (card.lane === "review" && card.liveRunId === null && passingReview(context, card))
    move(context, card, "pass");
}

/** A review that is under way has not had those words, and so starts again. */
export function directReview(context: WriteContext, card: Draft, said: FieldsOf["review_directed"]): void {
  const { by: author, body, posting } = said;
  context.store.comments.add({
    cardId: card.id,
    kind: "request",
    author,
    body,
    posting: withoutThread(posting),
    at: context.clock.now(),
  });
  record(context, card, "review_directed", { by: author });
  const run = liveRun(context, card);
  if (run?.role === "reviewer") endRun(context, card, run, "cancelled", `${author} said what to look at.`);
}
