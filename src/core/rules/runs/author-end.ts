import type { Card, Draft } from "../../model/card.js";
import type { PullFacts } from "../../model/github.js";
import { livesOnGitHub } from "../../model/lanes.js";
import type { Answer } from "../../model/outbox.js";
import type { Finished, PushOutcome, Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, paragraphs } from "../../text/plain.js";
import { LIMITS } from "../../tools/limits.js";
import { hasOpenPull, publishingRun, settingsFor } from "../cards/lookups.js";
import { notify, sayIn } from "../cards/messages.js";
import { endRun, forgetReturn, move } from "../cards/move.js";
import { askForReview } from "../cards/reviews.js";
import { blockCard, blockForAgent, finishCard } from "../cards/stops.js";
import { keepProof } from "../evidence/proofs.js";
import { keepAsContext } from "../feedback/context.js";
import { replayConflict } from "../feedback/head.js";
import { addFeedback } from "../feedback/ledger.js";
import { bounce, goBack, pendingFromPeople, pendingSource, routeIfParked, sendToAuthor } from "../feedback/loops.js";
import { amendPull, laneForFinishedWork, linkPull, movedOnNotice, setHead } from "../pulls/life.js";
import { noteMentions } from "../pulls/mentions.js";
import { proposeAuthorsLessons } from "../repos/lessons.js";
import { liveCardOf } from "../timeline/tenures.js";
import { withHeldFixes } from "./held-fixes.js";
import { holdUnchecked } from "./unchecked.js";
import { isOwnCheck, keepWork, sendBack } from "./unpushed.js";

/** An author that takes its feedback for a question may answer as it would a task that is one. */
const inPlaceOfReplies = ({ result }: Run): { outcome: "answered"; body: string } | undefined =>
  result?.nothing_to_do ? { outcome: "answered", body: result.nothing_to_do } : undefined;

/**
 * Closes the items that the run was given. A blocked author keeps those that it did not answer. While its work `isHeld`
 * back, only those are closed whose answer does not depend on it.
 */
export function answerItems(context: WriteContext, card: Draft, run: Run, isHeld = false): void {
  const { feedback } = context.store;
  const replies = new Map(run.result?.replies?.map((reply) => [reply.feedback, reply]));
  // The head may have moved by someone else's push.
  const commit = isHeld || card.head === run.startHead || run.work?.commit === run.work?.onto ? null : card.head;
  const answers: Answer[] = [];
  for (const item of feedback.inState(card.id, "delivered")) {
    const reply = replies.get(item.id) ?? (item.source === "person" ? inPlaceOfReplies(run) : undefined);
    if (isHeld ? !reply || reply.outcome === "fixed" : !reply && run.result?.blocked) continue;
    const isIgnored = reply?.outcome === "ignored" && !item.directed;
    const outcome = reply?.outcome === "ignored" && !isIgnored ? "declined" : (reply?.outcome ?? "unanswered");
    const body = reply?.body ?? null;
    const answered = {
      outcome,
      answer: body,
      answeredIn: commit,
      answeredSeq: card.lastSeq,
      lostFix: null,
      answeredAt: context.clock.now(),
    } as const;
    feedback.save({ ...item, state: "addressed", ...answered }, item);
    const version = context.store.facts.get(card.repoId ?? 0, item.key ?? "")?.version;
    if (isIgnored) keepAsContext(context, card, item, "ignored");
    else if (!isOwnCheck(item)) answers.push({ feedbackId: item.id, outcome, body, version });
  }
  if (answers.length > 0) notify(context, card, { kind: "answers", runId: run.id, answers, commit });
}

/** Whether the run changed nothing, and found that none of its items was meant for it. */
function wasFalseAlarm({ store }: Context, card: Card, { result, work, startHead }: Run): boolean {
  const ignored = result?.replies?.filter(({ outcome }) => outcome === "ignored").map(({ feedback }) => feedback);
  const items = store.feedback.inState(card.id, "delivered");
  const isUnchanged = work !== null && card.head === startHead && (work.commit === work.onto || !work.changed);
  return (
    isUnchanged &&
    !result?.blocked &&
    items.length > 0 &&
    items.every(({ id, directed }) => !directed && ignored?.includes(id))
  );
}

const withSummary = (reason: string, summary: string): string =>
  paragraphs(reason, !reason.includes(summary.trim()) && summary);

/** The card's issue stays open, and is told why. */
export function finishWithNothingToDo(context: WriteContext, card: Draft, reason: string, summary = ""): void {
  finishCard(context, card, "done", clip(`nothing to do: ${reason}`, LIMITS.textCharacters));
  // It may have been posted as the answer to an item.
  const isSaid = context.store.feedback.inState(card.id, "addressed").some(({ answer }) => answer === reason);
  if (!isSaid) notify(context, card, { kind: "nothing_to_do", reason: withSummary(reason, summary) });
}

/** An author run has succeeded, and whatever it made is published. */
function concludeAuthorRun(context: WriteContext, card: Draft, run: Run): void {
  const newItems = context.store.feedback.hasPending(card.id) ? pendingSource(context, card) : null;
  const { summary = "", blocked, nothing_to_do: nothingToDo } = run.result ?? {};
  const before = wasFalseAlarm(context, card, run) ? card.returnTo : null;
  proposeAuthorsLessons(context, card, run);
  answerItems(context, card, run);
  card.successSeq = endRun(context, card, run, "succeeded", null);
  Object.assign(card, { successAt: context.clock.now(), failures: 0, returnTo: null, unpushed: null });
  // With no commit to tell new work from old, each run's needs its own review.
  if (card.head === null) askForReview(card);
  if (hasOpenPull(context, card)) card.handoffSeq = card.successSeq;
  noteMentions(context, card, summary);

  const nothingMade = run.work !== null && !run.work.changed && !hasOpenPull(context, card);
  if (newItems) {
    const place = { lane: laneForFinishedWork(context, card), stop: null, reviewRounds: card.reviewRounds };
    if (newItems === "machine") bounce(context, card, newItems);
    else sendToAuthor(context, card, "run again", "new_feedback");
    // Should those items be withdrawn, only finished work goes on without the author.
    card.returnTo = before ?? (blocked || nothingMade ? null : place);
  } else if (before) {
    goBack(context, card, before);
  } else if (blocked) {
    blockForAgent(context, card, blocked);
  } else if (nothingToDo !== undefined && (nothingMade || run.work === null)) {
    finishWithNothingToDo(context, card, nothingToDo, summary);
  } else if (nothingMade) {
    const reason = clip(`The author changed nothing. ${summary}`, LIMITS.textCharacters);
    blockCard(context, card, "no_changes", reason);
  } else {
    move(context, card, "hand in", laneForFinishedWork(context, card));
  }
}

/** The author's process is done. The card stays in running until its work, if there is any, is published. */
export function finishAuthorRun(
  context: WriteContext,
  card: Draft,
  ended: Run,
  { faults = [], unchecked }: Finished,
): void {
  // A run that only mends returned work seldom describes all of it again.
  const earlier = card.unpushed && context.store.runs.get(card.savedRunId)?.result?.pr;
  const run = { ...ended, result: withHeldFixes(card, earlier ? { pr: earlier, ...ended.result } : ended.result) };
  keepWork(card, run, run.work);
  if (faults.length > 0) {
    sendBack(context, card, run, faults);
    return;
  }
  if (unchecked) {
    holdUnchecked(context, card, run, unchecked);
    return;
  }
  if (!run.work || (!run.work.changed && run.work.onto === null)) {
    concludeAuthorRun(context, card, run);
    return;
  }
  context.store.runs.save({ ...run, state: "publishing", leaseUntil: null, handedInAt: context.clock.now() });
  if (livesOnGitHub(card)) notify(context, card, { kind: "publish", runId: run.id });
}

/** What was checked on the work is true of the head only if that has the same files. */
function concludePushed(context: WriteContext, card: Draft, run: Run, push: PushOutcome & { kind: "pushed" }): void {
  const { head, isAltered } = push;
  const { verified, proof, commit = head } = card.unpushed ?? {};
  const checked = isAltered ? commit : head;
  setHead(context, card, head);
  if (isAltered) context.store.footings.put({ cardId: card.id, head, isRebuilt: true });
  if (verified) card.verified = { ...verified, head: checked };
  keepProof(context, card, checked, proof);
  concludeAuthorRun(context, card, { ...run, pictures: run.pictures && { ...run.pictures, commit: checked } });
}

function concludePush(context: WriteContext, card: Draft, run: Run, push: PushOutcome): void {
  if (push.kind === "pushed") return void concludePushed(context, card, run, push);
  if (push.kind === "returned") {
    if (card.unpushed && !push.advice) card.unpushed = { ...card.unpushed, squash: true };
    const advice =
      push.advice ??
      "Take that out of your work. Your unpublished commits will be pushed as one, so their history does not matter.";
    sendBack(context, card, run, [`GitHub refused what is in it.\n\n${push.reason}\n\n${advice}`]);
    return;
  }
  const said = pendingFromPeople(context, card);
  forgetReturn(card);
  if (push.kind === "refused") {
    const reason = clip(`The work is kept, but could not be published: ${push.reason}`, LIMITS.textCharacters);
    endRun(context, card, run, "failed", reason);
    blockCard(context, card, "push_refused", reason);
    routeIfParked(context, card, said);
    return;
  }
  const body = `Someone pushed to the branch during your last run, and your work conflicts with theirs in: ${push.files.join(", ")}. Both are in the checkout. Resolve the conflict, and keep what they meant.`;
  const item = { kind: "conflict", source: "machine", author: "kanbounce", body } as const;
  const other = push.withBase ? "its base as that is now" : "a commit that was pushed meanwhile";
  endRun(context, card, run, "failed", `Its work conflicts with ${other}.`);
  addFeedback(context, card, push.withBase ? replayConflict(context, card, push.files) : item);
  bounce(context, card, said.length > 0 ? "person" : "machine");
}

/** With no reviewer, there is nobody to agree with. */
export const wantsDraft = (context: Context, card: Card): boolean =>
  settingsFor(context, card).draft && card.reviewer !== null;

/** The card adopted another pull request while this one was being opened. */
function closeSpare(context: WriteContext, card: Draft, number: number): void {
  const { repoId } = card;
  if (repoId === null || liveCardOf(context, { repoId, number })) return;
  const key = `spare:${repoId}#${number}`;
  sayIn(context, { repoId, number }, { kind: "comment", number, body: movedOnNotice(card) }, `${key}:said`);
  sayIn(context, { repoId, number }, { kind: "close_pull", number }, key);
}

/** A pull request that was opened for the work is the card's, even if the run has lost its claim meanwhile. */
export function endPush(context: WriteContext, card: Draft, runId: number, push: PushOutcome, pull?: PullFacts): void {
  if (pull) linkPull(context, card, pull);
  if (pull && card.pullNumber === pull.number)
    amendPull(context, card, { ownDraft: pull.draft && wantsDraft(context, card), description: pull.ownDescription });
  else if (pull?.state === "open") closeSpare(context, card, pull.number);
  const run = publishingRun(context, card);
  if (run?.id === runId) concludePush(context, card, run, push);
}
