/** What it means for a card when its pull request or its issue is closed, reopened or gone. */

import type { Card, Draft, Stop } from "../../model/card.js";
import type { Removal } from "../../model/facts.js";
import { isFinished } from "../../model/lanes.js";
import type { PullState } from "../../model/pulls.js";
import { compare, wholeSecond } from "../../model/timeline.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { isBot } from "../../text/bots.js";
import { awaitsReplacement, pullOf, record, stoppedAt } from "../cards/lookups.js";
import { forgetReturn, liftGuard, move, park } from "../cards/move.js";
import { setOwnership } from "../cards/ownership.js";
import { finishCard, resumeStopped } from "../cards/stops.js";
import type { FieldsOf, Handled } from "../commands/command.js";
import { whyNotBack } from "../commands/conditions.js";
import { restoreOvertakenItems } from "../feedback/ledger.js";
import { isParked } from "../holds/guard.js";
import { asOf, whenSaid } from "../timeline/moments.js";
import { endTenures, successorOf } from "../timeline/tenures.js";
import { lastWordOn, noteWord } from "../timeline/words.js";
import { forgetClosing, stopAgain } from "./life.js";

function stopForClosing(context: WriteContext, card: Draft, { url, closedAt }: PullState): void {
  const said = closedAt === null ? whenSaid(context) : { at: closedAt };
  // A review has nothing left to look at. A bot has a newer pull request, and a schedule its next time.
  if (card.kind === "review" || isBot(card.requestedBy) || card.schedule !== null)
    return void finishCard(asOf(context, said), card, "archived", "its pull request was closed");
  const { stop, lane } = card;
  forgetReturn(card);
  if (stop?.said && stop.reason !== "pr_closed" && compare(stop.said, said) > 0) return;
  const over = stop && stop.reason !== "pr_closed" ? { lane, stop } : stop?.over;
  park(context, card, "escalate", {
    reason: "pr_closed",
    url,
    said,
    over,
    lostBase: pullOf(context, card)?.lostBase || undefined,
  });
}

export function markClosed(context: WriteContext, card: Draft, pull: PullState): void {
  record(context, card, "pr_closed", { number: pull.number });
  if (!isFinished(card) && !awaitsReplacement(context, card)) stopForClosing(context, card, pull);
}

function goOn(context: WriteContext, card: Draft): void {
  resumeStopped(context, card, "pr_reopened");
  // The card's author was cut off, and has yet to finish.
  if (card.lane === "ready" && isParked(context, card)) liftGuard(context, card, "pr_reopened");
}

function revive(context: WriteContext, card: Draft): void {
  const wasReviewed = context.store.events.last(card.id, "status_changed")?.data.from === "acceptance";
  restoreOvertakenItems(context, card);
  move(context, card, "reopen");
  if (card.kind === "review" && !wasReviewed) move(context, card, "review again");
}

/** Whoever reopens a pull request undoes what its closing did, and no more. */
export function markReopened(context: WriteContext, card: Draft, pull: PullState): void {
  record(context, card, "pr_reopened", { number: pull.number });
  forgetClosing(card);
  if (card.stop?.reason === "pr_closed") {
    if (!stopAgain(context, card)) goOn(context, card);
  } else if (card.lane === "archived" && !successorOf(context, card)) {
    const wasStopped = (["life", "stop"] as const).some((matter) => lastWordOn(context, card, matter)?.stops);
    if (!wasStopped) revive(context, card);
  }
}

/** A writer's reopening also undoes a cancel, and any stop from before the closing. */
export function reopenByWriter(
  context: WriteContext,
  card: Draft,
  { by, closedAt }: FieldsOf["writer_reopened"],
): Handled {
  const pull = pullOf(context, card);
  if (!pull || pull.state === "merged" || card.lane === "done") return;
  const taken = card.lane === "archived" && whyNotBack(context, card);
  if (taken) return { result: "diverted", message: taken };
  noteWord(context, card, { matter: "life", stops: false, name: "reopening", by });
  noteWord(asOf(context, { at: closedAt }), card, { matter: "stop", stops: false, name: "reopening", by });
  const { stop, returnTo } = card;
  if (card.lane === "archived") {
    revive(context, card);
    if (returnTo?.stop && !isOlder(context, card, returnTo.stop, closedAt))
      stopAgain(context, card, { lane: returnTo.lane, stop: returnTo.stop });
    if (pull.state === "closed") stopForClosing(context, card, pull);
  } else if (stop?.reason === "pr_closed") {
    if (stop.over && isOlder(context, card, stop.over.stop, closedAt)) card.stop = { ...stop, over: undefined };
  } else if (stop && isOlder(context, card, stop, closedAt) && pull.state === "open") goOn(context, card);
}

function isOlder(context: Context, card: Card, stop: Stop, time: number): boolean {
  return wholeSecond(stop.said?.at ?? stoppedAt(context, card, stop)) <= time;
}

export function closeIssueByWriter(context: WriteContext, card: Draft, by: string): void {
  noteWord(context, card, { matter: "life", stops: true, name: "closing of the issue", by });
  if (!isFinished(card)) finishCard(context, card, "archived", `issue closed by ${by}`);
}

/** The card keeps no number that could lead to another repository's issue, or close one. */
export function loseIssue(context: WriteContext, card: Draft, how: Removal["kind"]): void {
  const { issue } = card;
  if (issue === null) return;
  endTenures(context, card, issue);
  card.issue = null;
  record(context, card, "issue_gone", { issue, how });
  if (isFinished(card)) return;
  // With no conversation left, there is nothing to own or to catch up with.
  if (card.pullNumber === null && card.ownership !== "lost") setOwnership(context, card, "held");
  forgetReturn(card);
  park(context, card, "escalate", { reason: "issue_gone", issue, how, said: whenSaid(context) });
}
