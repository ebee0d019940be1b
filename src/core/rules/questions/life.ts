/** A question card, from the question to its answer. One run answers one question. */

import { askedOf, type Card, type Draft } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import { followsFailedRuns } from "../../model/holds.js";
import { isFinished } from "../../model/lanes.js";
import type { Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { amendNote } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { endRun, forgetFailures, liftGuard, move } from "../cards/move.js";
import { setOwnership } from "../cards/ownership.js";
import { finishCard } from "../cards/stops.js";
import type { FieldsOf } from "../commands/command.js";
import { countOpen, enterItem, openItems, withdraw, withdrawByKey } from "../feedback/ledger.js";
import { sendToAuthor } from "../feedback/loops.js";
import { isOpen } from "../feedback/states.js";
import { failRun } from "../runs/failure.js";
import { cardAskedAbout } from "./subject.js";

/** No run starts until the conversation has been read, since a question may have its answer there already. */
export function takeQuestion(context: WriteContext, card: Draft, { question }: FieldsOf["question_asked"]): void {
  const known = context.store.feedback.byKey(card.id, question.key);
  if ((known && !isOpen(known)) || !enterItem(context, card, { ...question, source: "person" })) return;
  if (isFinished(card)) move(context, card, "ask again");
  card.blockKinds = [];
  forgetFailures(card);
  // Each question is told why it waits.
  amendNote(context, card, { heldFor: null });
  liftGuard(context, card, "question");
  setOwnership(context, card, "restored");
}

export function takeSubject(context: WriteContext, card: Draft, { subject, settled }: FieldsOf["subject_read"]): void {
  if (card.kind !== "question" || !card.asked) return;
  for (const key of settled) withdrawByKey(context, card, key);
  setOwnership(context, card, "held");
  if (!subject) {
    for (const item of openItems(context, card)) withdraw(context, card, item);
    return;
  }
  const { title, body, base, answerer: author, pullNumber, commit } = subject;
  // The agent's conversation keeps what it has read.
  const byStranger = card.byStranger || subject.byStranger;
  Object.assign(card, { title, body, base, author, byStranger, asked: { ...card.asked, pullNumber, commit } });
}

/** Agents put their words under whichever key they like. */
function answerIn({ result }: Run): string | undefined {
  const { summary, nothing_to_do, blocked, replies = [] } = result ?? {};
  const parts = [summary, nothing_to_do, ...replies.map(({ body }) => body), blocked?.reason];
  const said = [...new Set(parts.flatMap((part) => part?.trim() || []))];
  return said.length > 0 ? said.join("\n\n") : undefined;
}

/** A stranger's words could talk an agent out of a finding. */
function withdrawnBy(context: Context, card: Card, { result }: Run): number[] {
  const about = !card.byStranger && cardAskedAbout(context, card);
  const standing = about ? context.store.findings.standing(about) : [];
  return standing.flatMap(({ id }) => (result?.resolved?.includes(id) ? id : []));
}

function answerItem(context: WriteContext, card: Draft, run: Run, item: Feedback, answer: string): void {
  const answered = { state: "addressed", outcome: "answered", answer, answeredAt: context.clock.now() } as const;
  context.store.feedback.save({ ...item, ...answered }, item);
  notify(context, card, { kind: "reply_due", feedbackId: item.id, withdrawn: withdrawnBy(context, card, run) });
}

export function finishAnswererRun(context: WriteContext, card: Draft, run: Run): void {
  const answer = answerIn(run);
  if (answer === undefined)
    return void failRun(context, card, run, { kind: "failed", error: "The agent gave no answer." });
  for (const item of context.store.feedback.inState(card.id, "delivered")) answerItem(context, card, run, item, answer);
  endRun(context, card, { ...run, result: { summary: answer } }, "succeeded", null);
  forgetFailures(card);
  if (countOpen(context, card) > 0) sendToAuthor(context, card, "run again", "question");
  else finishCard(context, card, "done", "it is answered");
}

/** No comment on GitHub reaches a question's card, so one that cannot run is given up, and its asker told why. */
export function followQuestions(context: WriteContext, card: Draft): void {
  if (!askedOf(card) || isFinished(card) || context.store.feedback.of(card.id).length === 0) return;
  const { stop } = card;
  const open = openItems(context, card);
  if (open.length === 0) finishCard(context, card, "done", "no question is open");
  else if (stop?.reason === "prerequisite" || followsFailedRuns(stop)) {
    for (const item of open) withdraw(context, card, item);
    notify(context, card, { kind: "unanswered", feedbackIds: open.map(({ id }) => id), stop });
    finishCard(context, card, "archived", "it could not be answered");
  } else if (card.lane === "running" && open.every(({ state }) => state !== "delivered")) {
    // Its question was edited or withdrawn.
    move(context, card, "run again");
  } else if (card.paused) notify(context, card, { kind: "attention", reason: "paused" }, `paused:${card.unblockedSeq}`);
}
