/** Feedback that a caller hands in. The operator's is a person's, and a workflow's is a machine's. */

import type { FieldsOf, Handled, Outcome } from "../commands/command.js";
import type { WriteContext } from "../context.js";
import { placeOf } from "../diffs/place.js";
import { isParked } from "../holds/guard.js";
import type { Actor, Draft } from "../model.js";
import { archivedParent } from "../parents.js";
import { cardName } from "../text.js";
import type { NewFeedback } from "./ledger.js";
import { addFeedback } from "./ledger.js";
import { bounce, route } from "./loops.js";

const itemOf = ({ feedback: body, checkKey: key }: FieldsOf["bounce"], { kind, name }: Actor): NewFeedback =>
  kind === "workflow"
    ? { kind: key ? "check" : "manual", key, source: "machine", author: name, body, pace: "directed" }
    : { kind: "manual", source: "person", author: name, signed: kind === "person", body, pace: "called" };

export function routeCard(context: WriteContext, card: Draft, call: FieldsOf["route"], actor: Actor): Outcome {
  const name = cardName(card);
  const item = { ...itemOf(call, actor), place: placeOf(card, call) };
  const orphanedBy = archivedParent(context, card);
  const frees = item.source === "person" && isParked(context, card) && orphanedBy === undefined;
  const added = addFeedback(context, card, item);
  if (frees) {
    route(context, card, call.author ?? card.author, item.body);
    return {
      result: "done",
      message: `Routed: ${name} goes back to ${card.planner ?? card.author} with the feedback.`,
    };
  }
  if (!added) return { result: "unchanged", message: `${name} already has this feedback.` };
  const wait = orphanedBy === undefined ? "" : `, which cannot start while its parent K${orphanedBy} is archived`;
  return { result: "queued", message: `Queued: ${name} keeps the feedback for its author's next run${wait}.` };
}

export function bounceCard(context: WriteContext, card: Draft, call: FieldsOf["bounce"], actor: Actor): Handled {
  if (actor.kind === "workflow") return routeCard(context, card, call, actor);
  addFeedback(context, card, itemOf(call, actor));
  bounce(context, card, "person");
}
