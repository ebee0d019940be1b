/**
 * Code on a branch of the repository runs in its CI, with its secrets. So what an agent makes of a stranger's issue
 * reaches no branch until a writer, who can read it elsewhere, allows it.
 */

import { type Context, notify, record } from "../context.js";
import { refusal } from "../errors.js";
import { sendToAuthor } from "../feedback/loops.js";
import { endRun, liveRun } from "../lanes.js";
import type { Card, Hold, Run, Work } from "../model.js";
import { cardName } from "../text.js";

const SHORTEST_COMMIT = 7;
/** GitHub rounds its times down to this. */
const SECOND_MS = 1000;

export const needsAllowing = ({ gate }: Card, work: Work): boolean =>
  gate !== null && work.commit !== work.onto && work.commit !== gate.allowed;

export function gateHold(card: Card): Hold | null {
  const waiting = card.gate?.waiting;
  if (!waiting || waiting.runId !== card.liveRunId) return null;
  const commit = waiting.commit.slice(0, 12);
  return {
    reason: "awaiting_allow",
    detail: `The issue was written by someone without write access, so the agent's work is on no branch and no CI has run it. Read it first: ${waiting.url}`,
    remedy: `Allow it (kanbounce allow ${cardName(card)} ${commit}), or say what should change. To allow this card's later commits too, write "always" in place of the commit.`,
  };
}

/** The run's work can now be read at `url`. */
export function awaitAllowing(context: Context, card: Card, run: Run, url: string): void {
  if (!run.work || card.liveRunId !== run.id || card.gate?.waiting?.runId === run.id) return;
  if (!card.gate) {
    // All its work was allowed while this was being shown.
    notify(context, card, { kind: "publish", runId: run.id });
    return;
  }
  card.gate = { ...card.gate, waiting: { runId: run.id, commit: run.work.commit, url } };
  record(context, card, "allow_requested", { commit: run.work.commit, url });
  const hold = gateHold(card);
  if (hold) notify(context, card, { kind: "attention", hold });
}

const shownAt = ({ store }: Context, card: Card): number =>
  store.events.of(card.id).findLast(({ kind }) => kind === "allow_requested")?.at ?? 0;

/** `which` is the start of the waiting commit's id, "always", or empty for whatever waited at `saidAt`. */
export function allowWork(context: Context, card: Card, which: string, by: string, saidAt = Infinity): void {
  const given = which.trim().toLowerCase();
  const waiting = gateHold(card) ? card.gate?.waiting : null;
  if (!card.gate || (!waiting && given !== "always"))
    throw refusal(`${cardName(card)} has no work that waits to be allowed.`);
  if (given === "" && waiting && saidAt + SECOND_MS <= shownAt(context, card))
    throw refusal(`The work that waits is newer than the command. Read it first: ${waiting.url}`);
  const fits =
    given === "" || given === "always" || (given.length >= SHORTEST_COMMIT && waiting?.commit.startsWith(given));
  if (!fits)
    throw refusal(
      `The work that waits is ${waiting?.commit.slice(0, 12)}, not "${given}". Read it first: ${waiting?.url}`,
    );
  card.gate = given === "always" ? null : { allowed: waiting?.commit ?? null, waiting: null };
  record(context, card, "allowed", { by, commit: waiting?.commit ?? null, always: given === "always" });
  if (waiting) notify(context, card, { kind: "publish", runId: waiting.runId });
}

/** A person who has read the work and wants changes should not have to allow it first. */
export function reworkIfAsked(context: Context, card: Card): void {
  const run = gateHold(card) && liveRun(context, card);
  if (!run || !context.store.feedback.hasPendingFromPerson(card.id)) return;
  Object.assign(card, { kept: run.work, returnTo: null });
  endRun(context, card, run, "cancelled", "Changes were asked for before its work was allowed. The work is kept.");
  sendToAuthor(context, card, "new_feedback");
}
