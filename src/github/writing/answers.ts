/** Words the board's messages as plain writes. */

import type { Context } from "../../core/context.js";
import { conversationOf } from "../../core/feedback/conversation.js";
import type { Card, Feedback } from "../../core/model.js";
import type { Answer, Attention, CardMessage, Write } from "../../core/outbox.js";
import { holdCalledTo } from "../../core/pulls/calls.js";
import { cardName, paragraphs, shortSha } from "../../core/text.js";
import { personToCall } from "../../core/views/turn.js";
import type { GitHubContext } from "../scope.js";
import { describeCautions, describeHold, describeItem, headline, safe } from "./wording.js";

type Answered = Answer & { item: Feedback };

/** Keeps a run's one reply within GitHub's limit, or splits it where it cannot be. */
const REPLY_CHARACTERS = 50_000;
const LONGEST_ANSWER = 8000;

function outcomeOf({ outcome }: Answer, commit: string | null): string {
  if (outcome === "fixed")
    return commit ? `Fixed in ${shortSha(commit)}.` : "Reported as fixed, but no new commit was made.";
  if (outcome === "declined") return "Declined.";
  if (outcome === "answered") return "Answered.";
  return `Left unanswered by the author${commit ? `, who pushed ${shortSha(commit)}` : ""}.`;
}

function wordAnswer(answer: Answered, commit: string | null, named: boolean): string {
  const body = safe(answer.body ?? "", LONGEST_ANSWER);
  // An answer to a question needs no label.
  const outcome = answer.outcome === "answered" && body ? "" : `**${outcomeOf(answer, commit)}**`;
  const isPlainLine = /^[\p{L}\p{N}].*$/u.test(body);
  return paragraphs(
    named && `> ${describeItem(answer.item)}`,
    ...(isPlainLine ? [`${outcome} ${body}`.trim()] : [outcome, body]),
  );
}

function inComments(number: number, parts: string[]): Write[] {
  const bodies: string[] = [];
  for (const part of parts) {
    const last = bodies.at(-1);
    if (last !== undefined && last.length + part.length < REPLY_CHARACTERS)
      bodies[bodies.length - 1] = paragraphs(last, part);
    else bodies.push(part);
  }
  return bodies.map((body) => ({ kind: "comment", number, body }));
}

/** One reply in each thread, and one for all the rest. */
export function wordAnswers(
  { context }: GitHubContext,
  card: Card,
  message: CardMessage & { kind: "answers" },
): Write[] {
  const { answers, commit } = message;
  const threads = new Map<number, Answered[]>();
  const loose: Answered[] = [];
  for (const answer of answers) {
    const item = context.store.feedback.get(answer.feedbackId);
    if (!item) continue;
    const threadId = item.posting?.threadId;
    if (threadId === undefined) loose.push({ ...answer, item });
    else threads.set(threadId, [...(threads.get(threadId) ?? []), { ...answer, item }]);
  }
  const replies = [...threads].flatMap(([threadId, said]): Write[] => {
    const number = said[0]?.item.posting?.number ?? 0;
    const body = paragraphs(...said.map((answer) => wordAnswer(answer, commit, said.length > 1)));
    const fixed = commit !== null && said.every(({ outcome }) => outcome === "fixed");
    return [
      { kind: "reply", number, threadId, body },
      ...(fixed ? [{ kind: "resolve", number, threadId } as const] : []),
    ];
  });
  // An item is answered where it was said.
  const placeOf = ({ item }: Answered): number | null => item.posting?.number ?? conversationOf(card);
  const comments = [...new Set(loose.map(placeOf))].flatMap((number) => {
    const said = loose.filter((answer) => placeOf(answer) === number);
    // With no reply at all to read, the run's summary is the best account of what happened.
    const summary = answers.some(({ body }) => body)
      ? undefined
      : context.store.runs.get(message.runId)?.result?.summary;
    const account = summary ? [paragraphs("The author's summary:", safe(summary))] : [];
    return number === null
      ? []
      : inComments(number, [...said.map((answer) => wordAnswer(answer, commit, true)), ...account]);
  });
  return [...replies, ...comments];
}

/** A new comment, since an edit of the status notifies nobody. */
function callOut(context: Context, card: Card, title: string, text: string): Write[] {
  const number = conversationOf(card);
  const called = personToCall(context, card);
  const body = paragraphs(`${called ? `@${called} ` : ""}**${title}**`, text, describeCautions(context, card));
  return number === null ? [] : [{ kind: "comment", number, body }];
}

export function wordAttention({ context }: GitHubContext, card: Card, call: Attention): Write[] {
  const hold = holdCalledTo(context, card, call);
  return hold ? callOut(context, card, headline(context, card), describeHold(context, card, hold)) : [];
}

export function wordQuestion(
  { context }: GitHubContext,
  card: Card,
  question: CardMessage & { kind: "question" },
): Write[] {
  const hold = holdCalledTo(context, card, question);
  const text = hold ? describeHold(context, card, hold) : safe(question.text);
  return callOut(context, card, `A question from the agent (${cardName(card)})`, text);
}

export function wordOvertaken({ context }: GitHubContext, card: Card, feedbackIds: number[]): Write[] {
  const number = card.pull?.number ?? card.issue;
  const items = feedbackIds.flatMap((id) => context.store.feedback.get(id) ?? []);
  if (number === null) return [];
  const intro = `K${card.id} was finished before this feedback was dealt with:`;
  return inComments(number, [intro, ...items.map((item) => `- ${describeItem(item)}`)]);
}
