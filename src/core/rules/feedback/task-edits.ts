/** An edit of the issue by a writer, or of the card itself, becomes the task, and is feedback. */

import { type Actor, type Card, cardName, type Draft } from "../../model/card.js";
import type { Wording } from "../../model/facts.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, oneLine, paragraphs } from "../../text/plain.js";
import { withoutTicks } from "../../text/ticks.js";
import { invalid } from "../../tools/errors.js";
import { LIMITS } from "../../tools/limits.js";
import { record, settingsFor, takesFeedback } from "../cards/lookups.js";
import { setSkills } from "../cards/skills.js";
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

/** Until an author has seen the old words, there is nothing to change. */
export const runsAgainOnEdit = (context: Context, card: Card): boolean =>
  takesFeedback(context, card) &&
  (context.store.runs.recent(card.id, 1).length > 0 || card.stop !== null || card.pullNumber !== null);

/** A title only names the work, unless it is all the task that there is. */
const asksForOtherWork = (before: Wording, after: Wording): boolean =>
  !isSameTask(before, linesOf(after.body) === "" ? after : { ...after, title: before.title });

/** Returns whether the author is to run again. */
function reword(context: WriteContext, card: Draft, words: Wording, by: string, signed: boolean): boolean {
  const body = paragraphs("The task was edited. It now says:", inFull(words), "Before, it said:", inFull(card));
  const before = { title: card.title, body: card.body };
  Object.assign(card, { title: words.title, body: words.body });
  record(context, card, "task_edited", { by });
  if (isCarriedOut(card)) noteEdit(context, card, before, by);
  const runsAgain = runsAgainOnEdit(context, card) && asksForOtherWork(before, words);
  if (runsAgain)
    takeFeedback(context, card, [
      { kind: "edit", source: "person", author: by, signed, body, pace: "directed", saidAt: context.said?.at },
    ]);
  return runsAgain;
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
  if ([edit.title, edit.body, edit.priority, edit.skills].every((given) => given === undefined))
    throw invalid("Give a new title, body, priority or skills.");
  const words = { title: oneLine(title), body };
  const skills = [...new Set(edit.skills ?? card.skills)];
  const isReworded = words.title !== card.title || body !== card.body;
  const hasOtherSkills = JSON.stringify(skills) !== JSON.stringify(card.skills);
  if (!isReworded && !hasOtherSkills && priority === card.priority)
    return { result: "unchanged", message: `${cardName(card)} is so already.` };
  if (priority !== card.priority) {
    card.priority = priority;
    record(context, card, "prioritized", { by: actor.name, priority });
  }
  const runsAgain = isReworded && reword(context, card, words, actor.name, actor.kind === "person");
  if (hasOtherSkills) setSkills(context, card, skills, actor.name);
  if (!isReworded) return;
  if (isCarriedOut(card)) return { result: "diverted", message: `Edited. ${describeReach(context, card)}` };
  const message = `${cardName(card)} was edited.${runsAgain ? " Its author runs again, with the new task." : ""}`;
  if (card.issue !== null)
    return {
      result: "diverted",
      message: `${message} Issue #${card.issue} keeps its words, and its next edit replaces these.`,
    };
  if (runsAgain) return { result: "queued", message };
}
