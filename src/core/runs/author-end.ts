import { type Context, notify } from "../context.js";
import { addFeedback } from "../feedback/ledger.js";
import { bounce, pendingFromPeople, pendingSource, routeIfParked, sendToAuthor } from "../feedback/loops.js";
import { endRun, enter, hasOpenPull, livesOnGitHub } from "../lanes.js";
import { LIMITS } from "../limits.js";
import type { Card, PushOutcome, Run } from "../model.js";
import type { Answer } from "../outbox.js";
import { setHead } from "../pulls/life.js";
import { noteMentions } from "../pulls/mentions.js";
import { blockCard, blockForAgent } from "../stops.js";
import { clip } from "../text.js";

/** Closes the items that the run was given. A blocked author keeps those that it did not answer. */
function answerItems(context: Context, card: Card, run: Run): void {
  const { feedback } = context.store;
  const replies = new Map(run.result?.replies?.map((reply) => [reply.feedback, reply]));
  const commit = card.head === run.startHead ? null : card.head;
  const answers: Answer[] = [];
  for (const item of feedback.inState(card.id, "delivered")) {
    const reply = replies.get(item.id);
    if (!reply && run.result?.blocked) continue;
    const outcome = reply?.outcome ?? "unanswered";
    const body = reply?.body ?? null;
    const answered = { outcome, answer: body, answeredIn: commit, answeredAt: context.clock.now() } as const;
    feedback.save({ ...item, state: "addressed", ...answered }, item);
    answers.push({ feedbackId: item.id, outcome, body });
  }
  if (answers.length > 0) notify(context, card, { kind: "answers", runId: run.id, answers, commit });
}

/** An author run has succeeded, and whatever it made is published. */
function concludeAuthorRun(context: Context, card: Card, run: Run): void {
  const newItems = context.store.feedback.hasPending(card.id) ? pendingSource(context, card) : null;
  const { summary = "", blocked } = run.result ?? {};
  answerItems(context, card, run);
  card.successSeq = endRun(context, card, run, "succeeded", null);
  Object.assign(card, { successAt: context.clock.now(), failures: 0, returnTo: null, kept: null });
  if (hasOpenPull(card)) card.handoffSeq = card.successSeq;
  noteMentions(context, card, summary);

  const nothingMade = run.work !== null && !run.work.changed && !hasOpenPull(card);
  if (newItems) {
    const place = { lane: laneForFinishedWork(card), stop: null, reviewRounds: card.reviewRounds };
    if (newItems === "machine") bounce(context, card, newItems);
    else sendToAuthor(context, card, "new_feedback");
    // Should those items be withdrawn, only finished work goes on without the author.
    card.returnTo = blocked || nothingMade ? null : place;
  } else if (blocked) {
    blockForAgent(context, card, blocked);
  } else if (nothingMade) {
    const reason = clip(`The author changed nothing. ${summary}`, LIMITS.textCharacters);
    blockCard(context, card, { kind: "no_changes", reason });
  } else {
    enter(context, card, laneForFinishedWork(card));
  }
}

function laneForFinishedWork(card: Card): "review" | "acceptance" {
  const stillApproved = card.head !== null && card.head === card.approvedHead;
  return card.reviewer === null || stillApproved ? "acceptance" : "review";
}

/** The author's process is done. The card stays in running until its work, if there is any, is published. */
export function finishAuthorRun(context: Context, card: Card, run: Run): void {
  if (!run.work || (!run.work.changed && run.work.onto === null)) {
    concludeAuthorRun(context, card, run);
    return;
  }
  context.store.runs.save({ ...run, state: "publishing", leaseUntil: null });
  if (livesOnGitHub(card)) notify(context, card, { kind: "publish", runId: run.id });
}

export function concludePush(context: Context, card: Card, run: Run, push: PushOutcome): void {
  if (push.kind === "pushed") {
    setHead(context, card, push.head);
    concludeAuthorRun(context, card, run);
    return;
  }
  const said = pendingFromPeople(context, card);
  Object.assign(card, { kept: run.work, returnTo: null });
  if (push.kind === "refused") {
    const reason = clip(`The work is kept, but could not be published: ${push.reason}`, LIMITS.textCharacters);
    endRun(context, card, run, "failed", reason);
    blockCard(context, card, { kind: "push_refused", reason });
    routeIfParked(context, card, said);
    return;
  }
  const body = `Someone pushed to the branch during your last run, and your work conflicts with theirs in: ${push.files.join(", ")}. Both are in the checkout. Resolve the conflict, and keep what they meant.`;
  endRun(context, card, run, "failed", "Its work conflicts with a commit that was pushed meanwhile.");
  addFeedback(context, card, { kind: "conflict", source: "machine", author: "kanbounce", body });
  bounce(context, card, said.length > 0 ? "person" : "machine");
}
