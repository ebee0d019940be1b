/** Finished work on which `verify` could not run, or was cut short. To go on, it needs no agent. */

import type { Card, Draft } from "../../model/card.js";
import type { Problem } from "../../model/holds.js";
import type { AgentResult, Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip } from "../../text/plain.js";
import { LIMITS } from "../../tools/limits.js";
import { endRun, forgetFailures, forgetReturn } from "../cards/move.js";
import { blockOnPrerequisite } from "../cards/preflight.js";
import { pendingFromPeople, routeIfParked } from "../feedback/loops.js";

/** Call it once the run's work is kept. Its items are delivered still, or pending again. */
export function noteUnchecked({ store }: Context, card: Draft, run: Run): void {
  if (!card.unpushed || card.savedRunId !== run.id || ![null, run.id].includes(card.liveRunId)) return;
  const open = (["delivered", "pending"] as const).flatMap((state) => store.feedback.inState(card.id, state));
  const items = open.filter(({ runId }) => runId === run.id).map(({ id }) => id);
  card.unpushed = { ...card.unpushed, unchecked: { runId: run.id, items } };
}

/** Work that could not be checked spends no round, and counts as no failure. */
export function holdUnchecked(context: WriteContext, card: Draft, run: Run, problem: Problem): void {
  const said = pendingFromPeople(context, card);
  const detail = clip(problem.detail, LIMITS.textCharacters / 2);
  noteUnchecked(context, card, run);
  endRun(context, card, run, "failed", `Its work is kept, and was not pushed. ${detail.split("\n")[0]}`);
  forgetFailures(card);
  forgetReturn(card);
  blockOnPrerequisite(context, card, { detail, remedy: problem.remedy });
  routeIfParked(context, card, said);
}

/** Whether the author has dealt with all that is pending, in the work that waits. An edit takes an item from its run. */
export function needsOnlyVerify({ store }: Context, { id, unpushed }: Card): boolean {
  const items = unpushed?.unchecked?.items;
  if (!items) return false;
  return store.feedback.inState(id, "pending").every((item) => items.includes(item.id) && item.runId !== null);
}

/** What the author said of the work that waits. */
export const resultOfUnchecked = ({ store }: Context, { unpushed }: Card): AgentResult | null =>
  store.runs.get(unpushed?.unchecked?.runId ?? 0)?.result ?? null;

/** What waits for `verify` is on the branch already, as a replayed head is. */
export const isHeadUnchecked = ({ unpushed }: Card): boolean =>
  unpushed?.unchecked !== undefined && unpushed.commit === unpushed.onto;

/** The card's next run has an agent. */
export function forgetUnchecked(card: Draft): void {
  if (isHeadUnchecked(card)) card.unpushed = null;
  else if (card.unpushed?.unchecked) card.unpushed = { ...card.unpushed, unchecked: undefined };
}
