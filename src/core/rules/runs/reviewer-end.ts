import type { Draft } from "../../model/card.js";
import type { Run } from "../../model/runs.js";
import type { WriteContext } from "../../ports/context.js";
import { notify } from "../cards/messages.js";
import { endRun, forgetFailures } from "../cards/move.js";
import { addReview, approve, askForReview } from "../cards/reviews.js";
import { blockForAgent } from "../cards/stops.js";
import { blockingFindings, followAnswers, takeFindings } from "../evidence/findings.js";
import { pendingFromPeople, routeIfParked } from "../feedback/loops.js";
import { isSameChange } from "../pulls/footings.js";
import { setHead } from "../pulls/life.js";
import { finishReviewOnly } from "../pulls/review-only.js";
import { failRun } from "./failure.js";

/** The findings of a request for changes enter the ledger, and the standing rules then bounce the card. */
export function finishReviewerRun(context: WriteContext, card: Draft, run: Run): void {
  const { verdict, blocked } = run.result ?? {};
  if (!verdict && !blocked) {
    failRun(context, card, run, { kind: "failed", error: "The reviewer gave no verdict." });
    return;
  }
  if (card.kind === "review") return void finishReviewOnly(context, card, run);
  const said = pendingFromPeople(context, card);
  endRun(context, card, run, "succeeded", null);
  forgetFailures(card);
  // The reviewer's checkout is fresher than the board's idea of the head, unless the board learned of a push since.
  if (run.work && card.head === run.startHead) setHead(context, card, run.work.commit);
  takeFindings(context, card, run);

  if (verdict === "request_changes") {
    addReview(context, card, { reviewer: run.profile, origin: "run", verdict, head: run.work?.commit ?? card.head });
    askForReview(card);
  } else if (blocked) {
    blockForAgent(context, card, blocked);
    routeIfParked(context, card, said);
  } else if (run.profile === card.reviewer && (!run.work || isSameChange(context, card, run.work.commit))) {
    approve(context, card, run.profile, "run");
    followAnswers(context, card);
  }
  const raised = context.store.findings.raisedBy(run);
  if (raised.length > 0 || (verdict && blockingFindings(context, card).length > 0))
    notify(context, card, { kind: "findings", runId: run.id });
}
