/** The card's one record of work that is not on its branch. */

import type { Actor, Card, Draft } from "../../model/card.js";
import type { Feedback } from "../../model/feedback.js";
import { isFinished } from "../../model/lanes.js";
import { ROLES } from "../../model/roles.js";
import type { Run, Work } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip } from "../../text/plain.js";
import { LIMITS } from "../../tools/limits.js";
import { amendNote, record } from "../cards/lookups.js";
import { endRun, forgetFailures, forgetReturn, move } from "../cards/move.js";
import { blockForAgent } from "../cards/stops.js";
import { addFeedback, withdraw } from "../feedback/ledger.js";
import { bounce, pendingFromPeople, routeIfParked } from "../feedback/loops.js";

const OWN_CHECKER = "kanbounce";

/** A completed card still does, for an undo. */
export const keepsWork = (card: Card): boolean => !isFinished(card) || (card.lane === "done" && card.returnTo !== null);

/** However an author's run ended, the next starts from what it left. Without `work`, that is what it started from. */
export function keepWork(card: Draft, run: Run, work: Work | null | undefined): void {
  if (!work || !ROLES[run.role].writes || run.id <= card.savedRunId || !keepsWork(card)) return;
  const { commit, allowed = false, squash, fixes } = card.unpushed ?? {};
  card.unpushed = { ...work, squash, fixes, allowed: allowed && commit === work.commit, shown: null };
  card.savedRunId = run.id;
}

export function discardWork({ store }: Context, card: Draft): void {
  const lastRunId = store.runs.recent(card.id, 1)[0]?.id ?? 0;
  Object.assign(card, { unpushed: null, savedRunId: lastRunId, discardedRunId: lastRunId });
}

/** The App's own check is about work that nobody on GitHub has seen, so its answer is not posted there. */
export const isOwnCheck = ({ kind, author, key }: Feedback): boolean =>
  kind === "check" && author === OWN_CHECKER && key === null;

/** Work that its author can mend goes back as a failed check does, and spends a round. */
export function sendBack(context: WriteContext, card: Draft, run: Run, faults: string[]): void {
  const { feedback } = context.store;
  const said = pendingFromPeople(context, card);
  // This run was their answer. What is still wrong is in `faults` again.
  for (const item of feedback.inState(card.id, "delivered").filter(isOwnCheck)) {
    feedback.save({ ...item, state: "addressed", outcome: "unanswered", answeredAt: context.clock.now() }, item);
  }
  const headlines = faults.map((fault) => fault.split("\n")[0]).join(" ");
  const isOfHead = run.intent === "verify" && card.unpushed?.commit === card.unpushed?.onto;
  if (isOfHead) card.unpushed = null;
  const ofWork = isOfHead ? "Its commits were joined with newer ones" : "Its work was not pushed";
  const lead = run.role === "planner" ? "Its plan was not valid" : ofWork;
  endRun(context, card, run, "failed", clip(`${lead}. ${headlines}`, LIMITS.textCharacters / 2));
  forgetFailures(card);
  forgetReturn(card);
  for (const fault of faults) {
    const body = clip(fault, LIMITS.textCharacters);
    addFeedback(context, card, { kind: "check", source: "machine", author: OWN_CHECKER, body });
  }
  if (!run.result?.blocked) {
    bounce(context, card, said.length > 0 ? "person" : "machine");
    return;
  }
  blockForAgent(context, card, run.result.blocked);
  routeIfParked(context, card, said);
}

/** `retry fresh`: a live run ends, and the next starts from what is published, with a new conversation. */
export function startOver(context: WriteContext, card: Draft, { name }: Actor): void {
  record(context, card, "started_over", { by: name });
  if (card.lane === "running") move(context, card, "run again");
  discardWork(context, card);
  for (const item of context.store.feedback.inState(card.id, "pending").filter(isOwnCheck))
    withdraw(context, card, item);
  forgetFailures(card);
  amendNote(context, card, { backoff: null });
}

export function forgetCheckout(card: Draft): void {
  // The card may have been reopened meanwhile, and then has a new checkout.
  card.onDisk = !isFinished(card);
  if (card.liveRunId === null) card.unpushed = null;
}
