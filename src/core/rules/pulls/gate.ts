/**
 * Code on a branch of the repository runs in its CI, with its secrets. So what an agent makes of a stranger's issue
 * reaches no branch until a writer, who can read it elsewhere, allows it.
 */

import type { Actor, Card, Draft } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { refusal } from "../../tools/errors.js";
import { liveRun, publishingRun, record } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { endRun, forgetReturn } from "../cards/move.js";
import type { FieldsOf } from "../commands/command.js";
import { isUnseen } from "../commands/stale.js";
import { sendToAuthor } from "../feedback/loops.js";
import { answerItems } from "../runs/author-end.js";
import { noteFixes } from "../runs/held-fixes.js";

const SHORTEST_COMMIT = 7;

export const mustBeAllowed = ({ needsAllowing, unpushed }: Card): boolean =>
  needsAllowing && unpushed !== null && unpushed.commit !== unpushed.onto && !unpushed.allowed;

export function gateHold(context: Context, card: Card): (Hold & { reason: "awaiting_allow" }) | null {
  const { unpushed } = card;
  if (!unpushed?.shown || !mustBeAllowed(card) || !publishingRun(context, card)) return null;
  return { reason: "awaiting_allow", commit: unpushed.commit, url: unpushed.shown.url };
}

/** The run's work can now be read at `url`. */
export function awaitAllowing(context: WriteContext, card: Draft, runId: number, url: string): void {
  const [{ unpushed }, run] = [card, publishingRun(context, card)];
  if (!unpushed || unpushed.shown || run?.id !== runId) return;
  // All its work was allowed while this was being shown.
  if (!card.needsAllowing) {
    notify(context, card, { kind: "publish", runId });
    return;
  }
  const seq = record(context, card, "allow_requested", { commit: unpushed.commit, url });
  card.unpushed = { ...unpushed, shown: { url, seq, at: context.clock.now() } };
  // Whoever allows the work should know first what its author has declined.
  answerItems(context, card, run, true);
  noteFixes(card, run);
  notify(context, card, { kind: "attention", reason: "awaiting_allow" }, `allow:${unpushed.commit}`);
}

/** `commit` is the start of the waiting commit's id, "always", or left out for whatever waited when its giver looked. */
export function allowWork(context: WriteContext, card: Draft, { commit, seen }: FieldsOf["allow"], by: Actor): void {
  const given = commit?.toLowerCase();
  const always = given === "always";
  const waiting = gateHold(context, card);
  const { unpushed, liveRunId } = card;
  if (given === undefined && seen && unpushed?.shown && isUnseen(seen, unpushed.shown))
    throw refusal(`The work that waits is newer than the command. Read it first: ${waiting?.url}`);
  if (given && !always && !(given.length >= SHORTEST_COMMIT && waiting?.commit.startsWith(given)))
    throw refusal(
      `The work that waits is ${waiting?.commit.slice(0, 12)}, not "${given}". Read it first: ${waiting?.url}`,
    );
  if (always) card.needsAllowing = false;
  record(context, card, "allowed", { by: by.name, commit: waiting?.commit ?? null, always });
  if (!waiting || !unpushed || liveRunId === null) return;
  card.unpushed = { ...unpushed, allowed: true };
  notify(context, card, { kind: "publish", runId: liveRunId });
}

/** A person who has read the work and wants changes should not have to allow it first. */
export function reworkIfAsked(context: WriteContext, card: Draft): void {
  const run = gateHold(context, card) && liveRun(context, card);
  if (!run || !context.store.feedback.hasPendingFromPerson(card.id)) return;
  forgetReturn(card);
  endRun(context, card, run, "cancelled", "Changes were asked for before its work was allowed. The work is kept.");
  sendToAuthor(context, card, "run again", "new_feedback");
}
