import type { Context } from "./context.js";
import { plainHold, respawnGuard, type Wait } from "./guard.js";
import { isFinished, liveRun, reviewingProfile } from "./lanes.js";
import type { Card, Hold, Role } from "./model.js";
import { pauseHold } from "./pauses.js";
import { notInstalled } from "./preflight.js";
import { gateHold } from "./pulls/gate.js";
import { spendingHold } from "./runs/budget.js";
import { cardName } from "./text.js";

/** The run that the card is waiting for, if any. */
export function nextTurn(card: Card): { role: Role; profile: string } | null {
  if (card.liveRunId !== null) return null;
  if (card.lane === "ready") return { role: "author", profile: card.author };
  const profile = card.lane === "review" ? reviewingProfile(card) : null;
  return profile === null ? null : { role: "reviewer", profile };
}

export function mergeQueueHold({ pull }: Card): Wait | null {
  if (pull?.state !== "open" || !pull.queued) return null;
  const detail = "The pull request is in the merge queue, so nothing runs and nothing is pushed.";
  return { reason: "merge_queue", detail, remedy: "Let it merge, or take it out of the queue.", until: null };
}

/** What keeps that run from starting. */
export function waitBeforeRun(context: Context, card: Card): Wait | null {
  const turn = nextTurn(card);
  if (!turn) return null;
  const backoff = card.backoff && card.backoff.until > context.clock.now() ? card.backoff : null;
  return (
    pauseHold(context, card) ??
    (turn.role === "author" ? respawnGuard(context, card) : null) ??
    mergeQueueHold(card) ??
    backoff ??
    spendingHold(context, card, turn.role)
  );
}

function findHold(context: Context, card: Card): Hold | null {
  if (isFinished(card)) return null;
  if (card.stop) return card.stop;
  const absent = notInstalled(context, card);
  if (absent) return { reason: "not_installed", ...absent };
  const run = liveRun(context, card);
  const beforePush = run?.state === "publishing" ? (gateHold(card) ?? mergeQueueHold(card)) : null;
  if (beforePush) return beforePush;
  if (run?.error) {
    const remedy = "None is needed: the work is kept, and is pushed as soon as GitHub takes it.";
    return { reason: "publish_delayed", detail: run.error, remedy };
  }
  if (run) return null;
  if (card.paused) {
    const remedy = `Resume it (kanbounce resume ${cardName(card)}).`;
    return { reason: "paused", detail: "The card is paused: feedback is recorded, and nothing starts.", remedy };
  }
  if (card.lane !== "todo") return waitBeforeRun(context, card);
  const parents = context.store.parents.of(card.id).filter(({ lane }) => lane !== "done");
  const detail = `It waits for ${parents.map(cardName).join(", ")} to be done.`;
  return { reason: "waiting_for_parents", detail, remedy: "Finish them, or unlink them." };
}

export function holdOf(context: Context, card: Card): Hold | null {
  return plainHold(findHold(context, card));
}
