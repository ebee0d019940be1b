/** Each head is inspected once: for what people should look at, for fixes that are gone, and for where findings are now. */

import { type Card, type CardEvent, type Draft, reviewedOf } from "../../model/card.js";
import type { InspectionOrder } from "../../model/inspection.js";
import { isFinished, livesOnGitHub } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import type { Noteworthy } from "../../text/noteworthy.js";
import { hasOpenPull, record } from "../cards/lookups.js";
import { enqueue, notify } from "../cards/messages.js";
import type { FieldsOf } from "../commands/command.js";
import { stackingOf } from "../pulls/stacking.js";
import { fixedItems, fixesOf, followFixes, lastChangeOf, waiverOfPush } from "./fixes.js";

/** A fork's new commits are not fetched until a writer asks for their review. */
export const judgedHead = (card: Card): string | null => reviewedOf(card)?.commit || card.head;

const isInspected = ({ store }: Context, card: Card): boolean =>
  store.inspections.get(card.id)?.head === judgedHead(card);

/** Null until the head is inspected, and if its change cannot be read. */
export function noteworthyOf({ store }: Context, card: Card, head = judgedHead(card)): Noteworthy[] | null {
  const inspection = store.inspections.get(card.id);
  return inspection?.head === head ? inspection.noteworthy : null;
}

function findingsToFollow({ store }: Context, card: Card): InspectionOrder["findings"] {
  return store.findings
    .standing(card)
    .flatMap(({ id, head, path, line, moved }) =>
      head !== null && path !== null && (moved?.head ?? head) !== judgedHead(card) ? { id, head, path, line } : [],
    );
}

const isInspectionDue = (context: Context, card: Card): boolean =>
  card.kind !== "plan" &&
  judgedHead(card) !== null &&
  !isFinished(card) &&
  (!isInspected(context, card) || findingsToFollow(context, card).length > 0);

/** Null if nothing is due. */
export function inspectionOrder(context: Context, card: Card): InspectionOrder | null {
  const head = judgedHead(card);
  if (head === null || !isInspectionDue(context, card)) return null;
  const { work } = context.store.runs.get(card.savedRunId) ?? {};
  const stacking = stackingOf(context, card);
  return {
    head,
    fork: work?.commit === head && !stacking ? (work.base ?? null) : null,
    lastBase: work?.base ?? null,
    stacking,
    previous: context.store.inspections.get(card.id)?.lastRead ?? null,
    fixes: fixesOf(context, card),
    lastChange: lastChangeOf(context, card),
    findings: findingsToFollow(context, card),
  };
}

/** A card that only reviews has its head inspected as each review starts. */
export function askToInspect(context: WriteContext, card: Draft): void {
  if (card.kind !== "change" || !hasOpenPull(context, card) || card.ownership === "lost") return;
  const { id: cardId, repoId } = card;
  // It has a stream of its own, so that no push waits for it.
  if (isInspectionDue(context, card))
    enqueue(
      context,
      `K${cardId}:head`,
      { kind: "inspect", cardId, repoId },
      { key: `inspect:${cardId}`, merges: true },
    );
}

/** When someone else pushed the head over the author's fixes, if they did. */
function pushOverFixes(context: Context, card: Card): CardEvent | null {
  const push = context.store.events.last(card.id, "head_changed");
  const isOthers = push && livesOnGitHub(card) && hasOpenPull(context, card) && push.seq > card.successSeq;
  return isOthers && fixedItems(context, card).length > 0 ? push : null;
}

/** The board has yet to see whether they are still there. */
export const areFixesInDoubt = (context: Context, card: Card): boolean =>
  !isInspected(context, card) && pushOverFixes(context, card) !== null;

export const isUnreadable = (context: Context, card: Card): boolean =>
  isInspected(context, card) && noteworthyOf(context, card) === null;

/** The board cannot see whether they are still there, and no writer has approved or accepted since. */
export function areFixesUnknown(context: Context, card: Card): boolean {
  const push = isUnreadable(context, card) ? pushOverFixes(context, card) : null;
  return push !== null && !waiverOfPush(context, card, { ...push, head: String(push.data.head) });
}

export function takeInspection(context: WriteContext, card: Draft, { head, report }: FieldsOf["head_inspected"]): void {
  const { findings, inspections } = context.store;
  if (head !== judgedHead(card)) return;
  const { noteworthy } = report;
  const isNews = !isInspected(context, card) && (areFixesInDoubt(context, card) || noteworthy?.length !== 0);
  const lastRead = noteworthy ? head : (inspections.get(card.id)?.lastRead ?? null);
  inspections.put({ cardId: card.id, head, lastRead, noteworthy });
  const places = new Map(report.findings.map(({ id, ...place }) => [id, place]));
  for (const { id, path, line } of findingsToFollow(context, card)) {
    const finding = findings.get(id);
    if (finding) findings.save({ ...finding, moved: { path, line, ...places.get(id), head } }, finding);
  }
  followFixes(context, card, head, report);
  if (isNews) record(context, card, "head_inspected", { head });
  if (places.size > 0) notify(context, card, { kind: "status" });
}
