/** Context is shown to every later agent, and asks nothing of it. */

import { type Actor, type Card, cardName, type Draft } from "../../model/card.js";
import { type FeedbackKind, type NotActedOn, withoutThread } from "../../model/feedback.js";
import type { Said } from "../../model/github.js";
import type { WriteContext } from "../../ports/context.js";
import { refusal } from "../../tools/errors.js";
import { record } from "../cards/lookups.js";
import type { FieldsOf } from "../commands/command.js";
import { noteMentions } from "../pulls/mentions.js";
import { takeFeedback } from "./ledger.js";

export const NOT_ACTED_ON: Record<NotActedOn, string> = {
  earlier: "It was said before the card took over the conversation.",
  elsewhere: "No agent of the card acts on what is said there.",
  praise: "It only agrees or thanks.",
  approval: "It approves, and asks for nothing.",
  for_others: "It is addressed to someone else.",
  bot: "It is a bot's, and no finding.",
  unaddressed: "It does not mention the App, and feedback is set to mentions.",
  screened: "The screener found no request in it.",
  ignored: "The author found that it was not meant for it.",
};

export function keepAsContext(context: WriteContext, card: Card, said: Said, why: NotActedOn): void {
  const { comments } = context.store;
  const { key, author, body, place = null, posting = null } = said;
  const known = key === null ? undefined : comments.byKey(card.id, key);
  if (known && body === "") comments.remove(known.id);
  else if (known) comments.save({ ...known, body, why });
  else if (body !== "") {
    comments.add({
      cardId: card.id,
      kind: "context",
      key,
      author,
      body,
      place,
      posting: posting && withoutThread(posting),
      why,
      at: context.clock.now(),
    });
  }
}

/** `comment` is its id on the card, or its link. Whoever promotes it stands behind it, so it is a person's. */
export function promoteContext(context: WriteContext, card: Draft, { comment }: FieldsOf["promote"]): void {
  const { comments } = context.store;
  // GitHub has several links to one comment, and each ends in its id.
  const linked = Number(/#[a-z_-]{1,30}(\d{1,20})\W{0,2}$/i.exec(comment)?.[1]);
  const found = comments
    .of(card.id)
    .find(({ kind, id, posting }) => kind === "context" && (String(id) === comment || posting?.id === linked));
  if (!found) throw refusal(`${cardName(card)} has no context with the id or link ${JSON.stringify(comment)}.`);
  const { key, author, body, place, posting } = found;
  const kind = (key?.split(":")[0] ?? "comment") as FeedbackKind;
  comments.remove(found.id);
  takeFeedback(context, card, [{ key, kind, source: "person", author, body, place, posting, pace: "called" }]);
}

export function commentOnCard(
  context: WriteContext,
  card: Draft,
  { body, posting }: FieldsOf["comment"],
  by: Actor,
): void {
  const author = by.name;
  context.store.comments.add({
    cardId: card.id,
    kind: "comment",
    author,
    body,
    posting: posting && withoutThread(posting),
    at: context.clock.now(),
  });
  record(context, card, "commented", { author });
  noteMentions(context, card, body);
}
