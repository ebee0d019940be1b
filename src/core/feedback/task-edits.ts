/** A writer's edit of the issue becomes the task, and is feedback. */

import type { FieldsOf } from "../commands/command.js";
import { record, settingsFor, type WriteContext } from "../context.js";
import { LIMITS } from "../limits.js";
import type { Card, Draft } from "../model.js";
import { clip, oneLine, paragraphs } from "../text.js";
import { takeFeedback } from "./ledger.js";

export type Words = Pick<Card, "title" | "body">;

const withoutTicks = (text: string): string => text.replace(/^([\s>]*(?:[-*+]|\d+[.)]) +)\[[xX]\]/gm, "$1[ ]");

/** Ticking a box is no edit. */
export const isSameTask = (one: Words, other: Words): boolean =>
  oneLine(one.title) === oneLine(other.title) && withoutTicks(one.body) === withoutTicks(other.body);

const inFull = ({ title, body }: Words): string => clip(paragraphs(title, body), LIMITS.textCharacters / 4);

export function editTask(context: WriteContext, card: Draft, edit: FieldsOf["task_edited"]): void {
  const { title, body, by, at, byStranger } = edit;
  if (isSameTask(card, edit)) return;
  const change = paragraphs("The task was edited. It now says:", inFull(edit), "Before, it said:", inFull(card));
  Object.assign(card, { title, body, taskAt: at });
  if (byStranger) Object.assign(card, { byStranger, needsAllowing: settingsFor(context, card).hold_stranger_code });
  record(context, card, "task_edited", { by });
  // Until an author has seen the old words, there is nothing to change.
  if (context.store.runs.recent(card.id, 1).length > 0 || card.stop !== null || card.pull !== null)
    takeFeedback(context, card, [{ kind: "edit", source: "person", author: by, body: change, pace: "directed" }]);
}
