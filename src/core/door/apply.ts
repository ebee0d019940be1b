/** The one door: every change to a card is `apply(actor, card, command)`, in one transaction. */

import { CLOCK } from "../model/actors.js";
import { type Actor, type Card, cardName, type Draft, type Lane } from "../model/card.js";
import { isFinished } from "../model/lanes.js";
import { nextTurn } from "../model/roles.js";
import type { Word } from "../model/timeline.js";
import type { Context, WriteContext } from "../ports/context.js";
import { notePerson } from "../rules/cards/attendance.js";
import { ownColumnOf } from "../rules/cards/columns.js";
import { type NewTask, newCard } from "../rules/cards/create.js";
import { announceLane } from "../rules/cards/lane-events.js";
import { amendNote, liveRun, loadCard, pullOf, record } from "../rules/cards/lookups.js";
import { notify } from "../rules/cards/messages.js";
import { archivedParent } from "../rules/cards/parents.js";
import { followReviews } from "../rules/cards/reviews.js";
import { precedesBlock } from "../rules/cards/stops.js";
import { followParents, retryOnNewBase } from "../rules/cards/waiting.js";
import type { Command, Outcome } from "../rules/commands/command.js";
import { commentWordOf } from "../rules/commands/comment-words.js";
import { alreadySo, objectionTo } from "../rules/commands/conditions.js";
import { readFields } from "../rules/commands/fields.js";
import { REPORTS } from "../rules/commands/reports.js";
import { staleness } from "../rules/commands/stale.js";
import { COMMANDS, type CommandName, type CommandSpec, specOf } from "../rules/commands/table.js";
import { followAnswers } from "../rules/evidence/findings.js";
import { askToInspect } from "../rules/evidence/inspection.js";
import { actOnPending, freeIfAnswered, liftGuardIfAsked, returnIfWithdrawn } from "../rules/feedback/loops.js";
import { followScreening } from "../rules/feedback/screening.js";
import { takesPullSlot } from "../rules/holds/budget.js";
import { formerCardOfStep } from "../rules/plans/restart.js";
import { type Before, callPeople } from "../rules/pulls/calls.js";
import { reworkIfAsked } from "../rules/pulls/gate.js";
import { awaitsPerson } from "../rules/pulls/readiness.js";
import { askToRestack, verifyIfRebuilt } from "../rules/pulls/replays.js";
import { followStack } from "../rules/pulls/stacks.js";
import { followQuestions } from "../rules/questions/life.js";
import { cameInTime, noteWord, wordIn } from "../rules/timeline/words.js";
import { capitalized } from "../text/plain.js";
import { BoardError, refusal } from "../tools/errors.js";
import { HANDLERS, type Handler } from "./handlers.js";

const NOTHING: Outcome = { result: "unchanged", message: "Nothing changed." };

/** The rules that hold after every command, whatever it was. */
function applyStandingRules(context: WriteContext, card: Draft, before: Card, command: Command): void {
  followQuestions(context, card);
  followScreening(context, card);
  followAnswers(context, card);
  reworkIfAsked(context, card);
  freeIfAnswered(context, card);
  returnIfWithdrawn(context, card);
  actOnPending(context, card);
  followReviews(context, card);
  verifyIfRebuilt(context, card);
  followStack(context, card);
  retryOnNewBase(context, card, before);
  followParents(context, card);
  if (command.name !== "move" && command.name !== "undo") liftGuardIfAsked(context, card, before);
  askToRestack(context, card);
  if (card.lastSeq !== before.lastSeq) askToInspect(context, card);
}

function wakeTime({ clock }: Context, card: Card): number | null {
  if (nextTurn(card) && !card.paused) return clock.now();
  return card.stop?.reason === "scheduled" ? card.stop.until : null;
}

/** Tells the dispatcher, GitHub and people what has changed. */
function announce(context: WriteContext, card: Draft, before: Before): void {
  const moved = card.lane !== before.lane;
  if (moved) record(context, card, "status_changed", { from: before.lane, to: card.lane });
  // A finished card records nothing of its pull request, and its issue's status goes by that.
  if (card.lastSeq !== before.lastSeq || pullOf(context, card)?.state !== before.pullState) {
    const wakeAt = wakeTime(context, card);
    amendNote(context, card, { queued: false, wakeAt, ...((wakeAt === null || moved) && { heldFor: null }) });
    // The dispatcher is about to start the card or hold it, and the status is told after that.
    if (wakeAt === null || card.lane === "scheduled") notify(context, card, { kind: "status" });
  }
  callPeople(context, card, before);
  if (moved) announceLane(context, card);
}

function takePlaceInPlan(context: WriteContext, card: Card): void {
  const from = formerCardOfStep(context, card);
  if (from === undefined || card.planId === null) return;
  for (const other of new Set([card.planId, ...context.store.parents.childIds(from)]))
    apply(context, CLOCK, other, { name: "step_restarted", from, to: card.id });
}

function save(context: WriteContext, card: Draft, before: Before): void {
  const { store, clock } = context;
  card.ownColumn = ownColumnOf(context, card);
  card.takesPullSlot = takesPullSlot(context, card);
  store.cards.save(card, before);
  if (before.takesPullSlot && !card.takesPullSlot) store.notes.wakeHeld(clock.now(), "open_pr_limit");
  // A run that has ended may have left some of what it was given.
  const mayFreeMoney = context.config.limits.usd_per_day !== null && before.liveRunId !== null;
  if (mayFreeMoney && liveRun(context, card)?.state !== "running") store.notes.wakeHeld(clock.now(), "budget_in_use");
  const hasMoved = card.lane !== before.lane;
  const isBack = !isFinished(card) && (isFinished(before) || before.lastSeq === 0);
  if (isBack) takePlaceInPlan(context, card);
  const concernsChildren = hasMoved && (isFinished(card) || isFinished(before) || card.lane === "acceptance");
  const concernsStack =
    hasMoved ||
    card.head !== before.head ||
    card.unstackFrom !== before.unstackFrom ||
    card.pullNumber !== before.pullNumber ||
    pullOf(context, card)?.state !== before.pullState;
  const others = [
    ...(concernsStack ? store.cards.stackedOn(card.id) : []),
    ...(concernsChildren ? store.parents.childIds(card.id) : []),
  ];
  for (const other of new Set(others)) apply(context, CLOCK, other, { name: "recheck" });
}

const isGiven = (command: Command): command is Command<CommandName> => command.name in COMMANDS;

/** Throws the refusal, if there is one. Returns why the command would change nothing, if that is so. */
function check(context: Context, actor: Actor, card: Card, command: Command<CommandName>): string | null {
  const stale = command.seen && staleness(context, card, specOf(command.name), command.seen);
  if (stale) throw refusal(stale);
  const already = alreadySo(context, actor, card, command);
  const objection = already === null && objectionTo(context, actor, card, command);
  if (objection) throw refusal(objection);
  return already;
}

function outcomeOf({ done, says, partly }: CommandSpec, card: Card, aim: Lane): Outcome {
  if (!partly || card.lane === aim) return { result: "done", message: says ?? `${capitalized(done)}.` };
  return { result: "diverted", message: `${partly}, but ${cardName(card)} cannot stay in ${aim}.` };
}

const frees = ({ matter, stops }: Omit<Word, "said">): boolean => matter === "stop" && !stops;

function remember(context: WriteContext, actor: Actor, card: Card, command: Command): void {
  if (!isGiven(command)) return;
  const word = wordIn(command);
  // What cannot free the card does not overrule a block that has yet to be heard.
  if (!word || (frees(word) && archivedParent(context, card) !== undefined)) return;
  if (word.matter === "life" || !isFinished(card) || cameInTime(context, card, command))
    noteWord(context, card, { ...word, name: commentWordOf(command.name) ?? command.name, by: actor.name });
}

/** A `BoardError` means that the card has not changed. */
export function apply(readOnly: Context, actor: Actor, cardId: number, given: Command): Outcome {
  const context = readOnly as WriteContext;
  const { by } = isGiven(given) ? specOf(given.name) : REPORTS[given.name];
  if (!by.includes(actor.kind)) throw refusal(`${given.name} is not a command that ${actor.name} can give.`);
  try {
    return perform(context, actor, cardId, given);
  } catch (error) {
    // An unblock that had nothing to lift when it was said is still the last word against a block that has yet to be heard.
    const word = isGiven(given) && error instanceof BoardError && error.code === "refused" && wordIn(given);
    const card = word && frees(word) && loadCard(context, cardId);
    if (card && (card.stop === null || precedesBlock(context, card)))
      context.store.transaction(() => remember(context, actor, card, given));
    throw error;
  }
}

function perform(context: WriteContext, actor: Actor, cardId: number, given: Command): Outcome {
  return context.store.transaction(() => {
    const stored = loadCard(context, cardId);
    const command = isGiven(given) ? readFields(given) : given;
    const already = isGiven(command) && check(context, actor, stored, command);
    remember(context, actor, stored, command);
    if (already) return { result: "unchanged", message: already };

    const before = {
      ...stored,
      pullState: pullOf(context, stored)?.state,
      awaitedPerson: awaitsPerson(context, stored),
    };
    const card: Draft = { ...stored };
    if (isGiven(command) && (actor.kind === "person" || actor.kind === "operator")) notePerson(context, card);
    const own = (HANDLERS[command.name] as Handler<Command>)(context, card, command, actor, (task) =>
      createCard(context, actor, task),
    );
    const aim = card.lane;
    applyStandingRules(context, card, before, command);
    announce(context, card, before);
    save(context, card, before);
    if (own) return own;
    if (isGiven(command)) return outcomeOf(specOf(command.name), card, aim);
    return card.lastSeq === before.lastSeq ? NOTHING : { result: "done", message: "Recorded." };
  });
}

/** Makes a card, and returns its id. A second call with the same idempotency key returns the first call's. */
export function createCard(readOnly: Context, actor: Actor, task: NewTask): number {
  const { store } = readOnly as WriteContext;
  return store.transaction(() => {
    const known = task.idempotencyKey === undefined ? undefined : store.cards.byIdempotencyKey(task.idempotencyKey);
    if (known) return known.id;
    const parents = [...new Set(task.parents)];
    const { id } = store.cards.add(newCard(readOnly, task, parents));
    apply(readOnly, actor, id, { name: "created", parents, wordedAt: task.wordedAt });
    return id;
  });
}
