/** What a question's asker is told: the answer, why it waits, or why there is none. */

import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import { askedOf, type Card } from "../../core/model/card.js";
import type { Feedback } from "../../core/model/feedback.js";
import type { Attention, CardMessage, Write } from "../../core/model/outbox.js";
import type { Context } from "../../core/ports/context.js";
import { openItems } from "../../core/rules/feedback/ledger.js";
import { holdCalledTo } from "../../core/rules/pulls/calls.js";
import { cardAskedAbout, howToChange } from "../../core/rules/questions/subject.js";
import { paragraphs } from "../../core/text/plain.js";
import { DELETED } from "../../core/text/quotes.js";
import type { GitHubContext } from "../scope.js";
import { describeHold, describeItem, listFindings, safe } from "./wording.js";

/** In its thread, or else under a line that names it. `once` tells it from what else is said to that question. */
function replyTo(card: Card, item: Feedback, once: string, text: string, answers: string[] = []): Write[] {
  const number = askedOf(card)?.number;
  if (number === undefined) return [];
  const threadId = item.posting?.threadId;
  const said = { number, answers, once: `${once}:${item.key}` };
  return threadId === undefined
    ? [{ kind: "comment", ...said, body: paragraphs(item.posting && `> ${describeItem(item)}`, text) }]
    : [{ kind: "reply", threadId, ...said, body: text }];
}

/** A post that is feedback too counts as answered only once its author has. */
function notesFor({ store }: Context, card: Card, { key, posting }: Feedback): string[] {
  const post = store.facts.get(card.repoId ?? 0, key ?? "");
  if (!post || !posting) return [];
  const isFeedback = store.tenures
    .in(post.repoId, post.number)
    .some(({ cardId }) => store.feedback.byKey(cardId, post.key));
  return isFeedback ? [] : [`${post.key}@${post.version}`];
}

export function wordReply(
  { context }: GitHubContext,
  card: Card,
  message: CardMessage & { kind: "reply_due" },
): Write[] {
  const { feedbackId, withdrawn: findingIds } = message;
  const item = context.store.feedback.get(feedbackId);
  if (!item || item.body === DELETED) return [];
  const about = findingIds.length > 0 && cardAskedAbout(context, card);
  if (about) apply(context, GITHUB, about.id, { name: "findings_withdrawn", findingIds, by: card.author });
  const withdrawn = findingIds.flatMap((id) => context.store.findings.get(id) ?? []);
  const text = paragraphs(
    safe(item.answer ?? ""),
    withdrawn.length > 0 && paragraphs("Withdrawn from the review:", listFindings(withdrawn)),
    `<sub>An agent wrote this answer, and changed no code. ${howToChange(context, card)}</sub>`,
  );
  return replyTo(card, item, "answer", text, notesFor(context, card, item));
}

export function wordWait(github: GitHubContext, card: Card, call: Attention): Write[] {
  const hold = holdCalledTo(github.context, card, call);
  if (!hold) return [];
  const text = paragraphs("**The answer has to wait.**", describeHold(github, card, hold));
  return openItems(github.context, card).flatMap((item) => replyTo(card, item, `wait:${hold.reason}`, text));
}

export function wordUnanswered(
  github: GitHubContext,
  card: Card,
  { feedbackIds, stop }: CardMessage & { kind: "unanswered" },
): Write[] {
  const { context } = github;
  const why = stop ? describeHold(github, card, stop) : "Someone has dropped it on the board.";
  const text = paragraphs(
    "**This question gets no answer.**",
    why,
    `${stop?.reason === "prerequisite" ? "Once that is done, ask" : "To try again, ask"} it in a new comment.`,
  );
  const items = feedbackIds.flatMap((id) => context.store.feedback.get(id) ?? []);
  return items.flatMap((item) => replyTo(card, item, "unanswered", text, notesFor(context, card, item)));
}
