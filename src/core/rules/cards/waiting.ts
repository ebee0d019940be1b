import { type Card, type Draft, planOf } from "../../model/card.js";
import { followsFailedRuns } from "../../model/holds.js";
import type { WriteContext } from "../../ports/context.js";
import { reportIfLeftBehind } from "../pulls/merges.js";
import { isInBaseOf, stackOn } from "../pulls/stacks.js";
import { STEPS_DONE } from "./completion.js";
import { isMerged, loadCard, record } from "./lookups.js";
import { notify } from "./messages.js";
import { forgetFailures, move, park } from "./move.js";
import { archivedParent } from "./parents.js";
import { blockUnlessRunnable } from "./preflight.js";
import { finishCard, resumeStopped } from "./stops.js";

/** Puts a card that waits for its author in todo, ready or blocked, as its parents now stand. */
export function followParents(context: WriteContext, card: Draft): void {
  const blockedBy = card.stop?.reason === "parent_archived" ? card.stop.parent : undefined;
  if (card.lane !== "todo" && card.lane !== "ready" && blockedBy === undefined) return;
  const parent = archivedParent(context, card);
  if (parent !== undefined) {
    if (parent === blockedBy) return;
    record(context, card, "blocked", {
      kind: "parent_archived",
      parent,
      reason: `Its parent K${parent} was archived.`,
    });
    park(context, card, "block", { reason: "parent_archived", parent });
  } else if (mustWait(context, card)) {
    if (card.lane !== "todo") move(context, card, "wait");
  } else if (planOf(card)?.acceptedBy || isMerged(context, card)) {
    if (reportIfLeftBehind(context, card)) return;
    finishCard(
      context,
      card,
      "done",
      card.kind === "plan" ? STEPS_DONE : "the branch that it was merged into is merged",
    );
    // GitHub closes an issue only for a pull request that is merged into the default branch.
    if (card.issue !== null) notify(context, card, { kind: "close_issue" });
  } else if (card.lane !== "ready") {
    move(context, card, "promote");
    if (blockUnlessRunnable(context, card)) record(context, card, "promoted");
  }
}

/** A card's runs may have failed because its base was merged and deleted before the board heard of that. */
export function retryOnNewBase(context: WriteContext, card: Draft, before: Card): void {
  if (card.base === before.base || before.stackedOn === null) return;
  forgetFailures(card);
  if (followsFailedRuns(card.stop)) resumeStopped(context, card, "new_base");
}

function mustWait(context: WriteContext, card: Draft): boolean {
  const [first, ...others] = context.store.parents
    .of(card.id)
    .filter(({ lane }) => lane !== "done")
    .map(({ id }) => loadCard(context, id))
    .filter((parent) => !isInBaseOf(context, card, parent));
  return first !== undefined && (others.length > 0 || !stackOn(context, card, first));
}
