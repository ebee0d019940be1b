/** Complete, and taking it back. A completed card keeps in `returnTo` where it was. */

import { loginOf } from "../../model/actors.js";
import { type Actor, type Card, type CardEvent, cardName, type Draft } from "../../model/card.js";
import { isFinished } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import type { Handled } from "../commands/command.js";
import { restoreOvertakenItems } from "../feedback/ledger.js";
import { stepsOf } from "../plans/amendments.js";
import { successorOf } from "../timeline/tenures.js";
import { lastWordOn } from "../timeline/words.js";
import { pullOf, record } from "./lookups.js";
import { liftGuard, move } from "./move.js";
import { finish } from "./stops.js";

export const STEPS_DONE = "its steps are done";

/** The event by which the card is done now. A merge and a move leave none. */
function completionOf({ store }: Context, card: Card): CardEvent | undefined {
  const event = card.lane === "done" ? store.events.last(card.id, "completed") : undefined;
  const isBack = ({ kind, data }: CardEvent): boolean => kind === "status_changed" && data.from === "done";
  return event && !store.events.since(card.id, event.seq).some(isBack) ? event : undefined;
}

const endedWithSteps = (context: Context, plan: Card): boolean =>
  completionOf(context, plan)?.data.cause === STEPS_DONE;

export function completeCard(context: WriteContext, card: Draft, _fields: unknown, actor: Actor): void {
  const { lane, stop, reviewRounds } = card;
  const [login, unpushed] = [loginOf(actor), card.unpushed?.commit];
  record(context, card, "completed", { cause: `completed by ${actor.name}`, login, unpushed });
  finish(context, card, "finish", "done");
  card.returnTo = { lane, stop, reviewRounds };
}

export function whyNotUndone(context: Context, actor: Actor, card: Card): string | null {
  const [name, completion, pull] = [cardName(card), completionOf(context, card), pullOf(context, card)];
  if (pull?.state === "merged") return `${name} stays done, since its pull request is merged.`;
  if (!completion || !card.returnTo) return `${name} has no Complete to undo. The operator can move it.`;
  const login = completion.data.login as string | undefined;
  if (login?.toLowerCase() !== loginOf(actor)?.toLowerCase())
    return `Only ${login ?? "the operator"}, who completed ${name}, can undo that.${login ? " The operator can move it." : ""}`;
  if (pull?.state === "closed" && (context.store.events.last(card.id, "pr_closed")?.seq ?? 0) > completion.seq)
    return `The pull request of ${name} has been closed since. Reopen it first.`;
  const last = lastWordOn(context, card, "life");
  return last?.stops ? `${name} stays done, after the ${last.name} by ${last.by}.` : null;
}

/** What Complete did that cannot be taken back. */
function whatStands(context: Context, card: Card, { seq, data }: CardEvent): string[] {
  const { store } = context;
  const plan = card.planId === null ? undefined : store.cards.get(card.planId);
  const hasStarted = (id: number): boolean => (store.events.last(id, "claimed")?.seq ?? 0) > seq;
  return [
    card.returnTo?.lane === "running" && "Its run was cancelled, so a new one starts.",
    data.unpushed !== undefined && card.unpushed === null && "Its unpushed work was removed with its checkout.",
    store.parents.childIds(card.id).some(hasStarted) && "Work that waited for it has started meanwhile.",
    plan?.issue && endedWithSteps(context, plan) && "The issue of its plan may have been closed, and is not reopened.",
  ].flatMap((sentence) => sentence || []);
}

export function undoCompletion(context: WriteContext, card: Draft, _fields: unknown, { name }: Actor): Handled {
  const [completion, was] = [completionOf(context, card), card.returnTo];
  if (!completion || !was) return;
  const standing = whatStands(context, card, completion);
  record(context, card, "completion_undone", { by: name });
  restoreOvertakenItems(context, card);
  move(context, card, "undo", was.lane === "running" ? "ready" : was.lane);
  card.stop = was.stop;
  if (was.lane === "running") liftGuard(context, card, "undo");
  if (standing.length > 0)
    return { result: "diverted", message: [`${cardName(card)} was put back.`, ...standing].join(" ") };
}

/** A plan that ended with its last step waits again once a step is no longer done. */
export function reopenPlan(context: WriteContext, card: Draft): void {
  if (!endedWithSteps(context, card) || successorOf(context, card)) return;
  const awaited = context.store.parents.of(card.id).filter((parent) => !isFinished(parent));
  if (!stepsOf(context, card).some((step) => awaited.some(({ id }) => id === step.id))) return;
  move(context, card, "wait again");
}
