import { type Context, notify } from "../context.js";
import { addFeedback, type NewFeedback } from "../feedback/ledger.js";
import { pendingFromPeople, routeIfParked } from "../feedback/loops.js";
import { approve } from "../feedback/route.js";
import { endRun } from "../lanes.js";
import type { Card, Run } from "../model.js";
import { setHead } from "../pulls/life.js";
import { blockForAgent } from "../stops.js";
import { failRun } from "./failure.js";

function findingsOf(run: Run): NewFeedback[] {
  const { findings = [], summary } = run.result ?? {};
  const listed = findings.length > 0 ? findings : [{ body: summary || "The reviewer requested changes." }];
  return listed.map(({ path, line = null, body }: { path?: string; line?: number | null; body: string }) => ({
    kind: "finding",
    source: "machine",
    author: run.profile,
    body,
    place: path ? { path, line } : null,
  }));
}

/** Findings enter the ledger, and the standing rules then bounce the card. */
export function finishReviewerRun(context: Context, card: Card, run: Run): void {
  const { verdict, blocked, findings = [] } = run.result ?? {};
  if (!verdict && !blocked) {
    failRun(context, card, run, { kind: "failed", error: "The reviewer gave no verdict." });
    return;
  }
  const said = pendingFromPeople(context, card);
  endRun(context, card, run, "succeeded", null);
  card.failures = 0;
  // Its checkout is fresher than the board's idea of the head, unless the board heard of a push since.
  if (run.work && card.head === run.startHead) setHead(context, card, run.work.commit);

  if (verdict === "request_changes") {
    card.approvedHead = null;
    const feedbackIds = findingsOf(run).flatMap((item) => addFeedback(context, card, item)?.id ?? []);
    notify(context, card, { kind: "findings", runId: run.id, feedbackIds });
  } else if (blocked) {
    blockForAgent(context, card, blocked);
    routeIfParked(context, card, said);
  } else if (!run.work || run.work.commit === card.head) {
    approve(context, card, run.profile);
    if (findings.length > 0) notify(context, card, { kind: "findings", runId: run.id, feedbackIds: [] });
  }
}
