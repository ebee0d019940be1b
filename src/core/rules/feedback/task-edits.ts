/** An edit of the issue by a writer, or of the card itself, becomes the task, and is feedback. */

import { type Actor, cardName, type Draft } from "../../model/card.js";
import type { Wording } from "../../model/facts.js";
import type { WriteContext } from "../../ports/context.js";
import { clip, oneLine, paragraphs } from "../../text/plain.js";
import { withoutTicks } from "../../text/ticks.js";
import { invalid } from "../../tools/errors.js";
import { LIMITS } from "../../tools/limits.js";
import { record, settingsFor } from "../cards/lookups.js";
import type { FieldsOf, Handled } from "../commands/command.js";
import { describeReach, isCarriedOut, noteEdit } from "../plans/amendments.js";
import { issueTenureOf } from "../timeline/tenures.js";
import { isSuperseded } from "../timeline/words.js";
import { takeFeedback } from "./ledger.js";

const linesOf = (body: string): string =>
  withoutTicks(body)
    .split("\n")
    .flatMap((line) => line.trimEnd() || [])
    .join("\n");

/** Ticking a box is no edit, and nor is a blank line or a space at the end of one. */
export const isSameTask = (one: Wording, other: Wording): boolean =>
  oneLine(one.title) === oneLine(other.title) && linesOf(one.body) === linesOf(other.body);

const inFull = ({ title, body }: Wording): string => clip(paragraphs(title, body), LIMITS.textCharacters / 4);

function reword(context: WriteContext, card: Draft, words: Wording, by: string, signed: boolean): void {
  const body = paragraphs("The task was edited. It now says:", inFull(words), "Before, it said:", inFull(card));
  const before = { title: card.title, body: card.body };
  Object.assign(card, { title: words.title, body: words.body });
  record(context, card, "task_edited", { by });
  if (isCarriedOut(card)) noteEdit(context, card, before, by);
  // Until an author has seen the old words, there is nothing to change.
  if (context.store.runs.recent(card.id, 1).length > 0 || card.stop !== null || card.pullNumber !== null)
    takeFeedback(context, card, [
      { kind: "edit", source: "person", author: by, signed, body, pace: "directed", saidAt: context.said?.at },
    ]);
}

/** A title or a body that the issue's edit left alone keeps the words that it was given on the board. */
function withChanges(card: Wording, before: Wording | null | undefined, after: Wording): Wording {
  const keeps = (part: keyof Wording): boolean => !!before && isSameTask(before, { ...before, [part]: after[part] });
  return { title: keeps("title") ? card.title : after.title, body: keeps("body") ? card.body : after.body };
}

/** The issue's new words become the task, unless the task has been edited on the board since. */
export function editTask(context: WriteContext, card: Draft, edit: FieldsOf["task_edited"]): Handled {
  const { title, body, by, at, byStranger } = edit;
  const tenure = issueTenureOf(context, card);
  if (tenure) context.store.tenures.save({ ...tenure, task: { title, body, at } });
  const words = withChanges(card, tenure?.task, edit);
  if (isSameTask(card, words)) return;
  if (isSuperseded(context, card, { matter: "task", stops: false }))
    return {
      result: "diverted",
      message: `The task of ${cardName(card)} was edited later on the board, and keeps those words.`,
    };
  if (byStranger) Object.assign(card, { byStranger, needsAllowing: settingsFor(context, card).hold_stranger_code });
  reword(context, card, words, by, true);
  if (isCarriedOut(card))
    return { result: "diverted", message: `The plan's task was edited. ${describeReach(context, card)}` };
}

export function editCard(context: WriteContext, card: Draft, edit: FieldsOf["edit"], actor: Actor): Handled {
  const { title = card.title, body = card.body, priority = card.priority } = edit;
  if ([edit.title, edit.body, edit.priority].every((given) => given === undefined))
    throw invalid("Give a new title, body or priority.");
  const words = { title: oneLine(title), body };
  const isReworded = words.title !== card.title || body !== card.body;
  if (!isReworded && priority === card.priority)
    return { result: "unchanged", message: `${cardName(card)} is so already.` };
  if (priority !== card.priority) {
    card.priority = priority;
    record(context, card, "prioritized", { by: actor.name, priority });
  }
  if (isReworded) reword(context, card, words, actor.name, actor.kind === "person");
  if (isReworded && isCarriedOut(card))
    return { result: "diverted", message: `Edited. ${describeReach(context, card)}` };
  if (isReworded && card.issue !== null)
    return {
      result: "diverted",
      message: `Edited. Issue #${card.issue} keeps its words, and its next edit replaces these.`,
    };
}
