/** The commands that cut a run short, or have it done again. */

import { type Actor, cardName, type Draft } from "../../model/card.js";
import type { WriteContext } from "../../ports/context.js";
import { amendNote, liveRun, record } from "../cards/lookups.js";
import { endRun, move } from "../cards/move.js";
import { archivedParent } from "../cards/parents.js";
import { askForReview } from "../cards/reviews.js";
import { refuseIfBlockedSince, STILL_CLOSED, unblockCard } from "../cards/stops.js";
import type { FieldsOf, Handled } from "../commands/command.js";
import { addFeedback } from "../feedback/ledger.js";
import { routeIfParked, sendToAuthor } from "../feedback/loops.js";
import { isParked } from "../holds/guard.js";
import { reviewNewestHead } from "../pulls/review-only.js";
import { startOver } from "./unpushed.js";

export function retryCard(context: WriteContext, card: Draft, { fresh }: FieldsOf["retry"], actor: Actor): Handled {
  refuseIfBlockedSince(context, card);
  reviewNewestHead(card);
  if (fresh) startOver(context, card, actor);
  if (card.lane === "acceptance") {
    askForReview(card);
    move(context, card, "review again");
  } else if (!fresh || isParked(context, card)) unblockCard(context, card);
  if (card.stop) return STILL_CLOSED;
}

/** Feedback that does not wait: not for a live run, and not for more to come. */
export function steerCard(context: WriteContext, card: Draft, call: FieldsOf["steer"], actor: Actor): Handled {
  const { feedback: body, inLedger } = call;
  const run = liveRun(context, card);
  const item = { kind: "manual", source: "person", author: actor.name, signed: actor.kind === "person", body } as const;
  const isNew = inLedger || addFeedback(context, card, item) !== null;
  // A caller who lost the answer and tries again must not end the run that the first call started.
  if (!isNew && run && context.store.feedback.inState(card.id, "delivered").some((each) => each.body === body))
    return { result: "unchanged", message: `The author of ${cardName(card)} is at work on this feedback already.` };
  record(context, card, "steered", { by: actor.name });
  if (run) endRun(context, card, run, "cancelled", `${actor.name} steered it.`);
  amendNote(context, card, { settling: null, backoff: null });
  if (card.lane === "running") sendToAuthor(context, card, "run again", "steer");
  else if (archivedParent(context, card) === undefined) routeIfParked(context, card, [body]);
  else
    return {
      result: "queued",
      message: `${cardName(card)} keeps the feedback, but cannot run while a parent is archived.`,
    };
}
