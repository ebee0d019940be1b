/** Feedback that a caller hands in. The operator's is a person's, and a workflow's is a machine's. */

import { type Actor, type Card, cardName, type Draft, workerOf } from "../../model/card.js";
import type { WriteContext } from "../../ports/context.js";
import { paragraphs } from "../../text/plain.js";
import { invalid } from "../../tools/errors.js";
import { archivedParent } from "../cards/parents.js";
import type { FieldsOf, Handled, Outcome } from "../commands/command.js";
import { readEach } from "../commands/fields.js";
import { isParked } from "../holds/guard.js";
import { addFeedback, type NewFeedback } from "./ledger.js";
import { bounce, route } from "./loops.js";
import { placeOf } from "./place.js";

const itemOf = ({ feedback: body, checkKey: key }: FieldsOf["bounce"], { kind, name }: Actor): NewFeedback =>
  kind === "workflow"
    ? { kind: key ? "check" : "manual", key, source: "machine", author: name, body, pace: "directed" }
    : { kind: "manual", source: "person", author: name, signed: kind === "person", body, pace: "called" };

/** The feedback, and then each comment. */
function itemsOf(card: Card, call: FieldsOf["route"], actor: Actor): NewFeedback[] {
  const { feedback, checkKey, comments = [] } = call;
  const place = placeOf(card, call);
  if (place && feedback === undefined)
    throw invalid("The path says where the feedback points, so give feedback too. A comment has its own.", "feedback");
  return [
    ...(feedback === undefined ? [] : [{ ...itemOf({ feedback, checkKey }, actor), place }]),
    ...readEach("comments", "comment", comments, (comment) => ({
      ...itemOf({ feedback: comment.body }, actor),
      place: placeOf(card, comment),
    })),
  ];
}

export function routeCard(context: WriteContext, card: Draft, call: FieldsOf["route"], actor: Actor): Outcome {
  const name = cardName(card);
  const items = itemsOf(card, call, actor);
  const orphanedBy = archivedParent(context, card);
  const frees = actor.kind !== "workflow" && isParked(context, card) && orphanedBy === undefined;
  const added = items.flatMap((item) => addFeedback(context, card, item) ?? []);
  if (frees) {
    route(context, card, call.author ?? card.author, paragraphs(...items.map(({ body }) => body)));
    return {
      result: "done",
      message: `Routed: ${name} goes back to ${workerOf(card)} with the feedback.`,
    };
  }
  if (added.length === 0) return { result: "unchanged", message: `${name} already has this feedback.` };
  const wait = orphanedBy === undefined ? "" : `, which cannot start while its parent K${orphanedBy} is archived`;
  return { result: "queued", message: `Queued: ${name} keeps the feedback for its author's next run${wait}.` };
}

export function bounceCard(context: WriteContext, card: Draft, call: FieldsOf["bounce"], actor: Actor): Handled {
  if (actor.kind === "workflow") return routeCard(context, card, call, actor);
  addFeedback(context, card, itemOf(call, actor));
  bounce(context, card, "person");
}
