/** What is in doubt goes to the screener first. Whatever goes wrong with that, it is acted on. */

import type { Card, Draft } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import type { Run, RunOutcome } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { liveRun, record, settingsFor } from "../cards/lookups.js";
import { endRun } from "../cards/move.js";
import { keepAsContext } from "./context.js";
import { acknowledge } from "./ledger.js";
import { followsStop, routeIfParked } from "./loops.js";

/** With `run`, only those that it was given, as they are worded now. */
export const inDoubt = ({ store }: Context, card: Card, run?: Run): Feedback[] =>
  store.feedback.inState(card.id, "screening").filter(({ runId }) => !run || runId === run.id);

/** `act` has the ids of the items that are feedback. Null means all of them, and `error` may say why. */
export function endScreening(
  context: WriteContext,
  card: Draft,
  items: Feedback[],
  act: number[] | null,
  error?: string,
): void {
  const acted = items.filter(({ id }) => act?.includes(id) ?? true);
  for (const item of items) {
    const isFeedback = acted.includes(item);
    const end = isFeedback
      ? ({ state: "pending", runId: null } as const)
      : ({ state: "withdrawn", outcome: "ignored" } as const);
    context.store.feedback.save({ ...item, ...end }, item);
    if (isFeedback) acknowledge(context, card, item);
    else keepAsContext(context, card, item, "screened");
  }
  record(context, card, "screened", { items: items.length, acted: acted.length, error: error ?? null });
  routeIfParked(
    context,
    card,
    acted.filter((item) => item.source === "person" && followsStop(card, item)).map(({ body }) => body),
  );
}

export function finishScreenerRun(context: WriteContext, card: Draft, run: Run, outcome: RunOutcome): void {
  const items = inDoubt(context, card, run);
  const result = outcome.kind === "finished" ? outcome.result : null;
  // An id that it was not given shows that it has misunderstood. An item that was edited meanwhile has left its run.
  const given = context.store.feedback
    .of(card.id)
    .filter(({ runId, state }) => runId === run.id || state === "screening")
    .map(({ id }) => id);
  const act = result?.act?.every((id) => given.includes(id)) ? result.act : null;
  const error =
    outcome.kind !== "finished" ? outcome.error : act ? null : "The screener gave no list of its items as `act`.";
  const state = act ? "succeeded" : outcome.kind === "finished" || outcome.kind === "refused" ? "failed" : outcome.kind;
  endRun(context, card, { ...run, result }, state, error);
  endScreening(context, card, items, act, error ?? undefined);
}

export function followScreening(context: WriteContext, card: Draft): void {
  const isInDoubt = context.store.feedback.count(card.id, "screening") > 0;
  card.screener = isInDoubt ? settingsFor(context, card).screener : null;
  if (card.screener !== null) return;
  const run = liveRun(context, card);
  if (run?.role === "screener") endRun(context, card, run, "cancelled", "Nothing is left to sort.");
  if (isInDoubt) endScreening(context, card, inDoubt(context, card), null);
}
