/** A mention of the App that is no feedback is a question. So is one in the text of a new issue or pull request. */

import type { Call, Conversation, Post } from "../model/facts.js";
import type { Question } from "../model/questions.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { isBoardLabel } from "../rules/cards/lookups.js";
import { describeReach, isCarriedOut } from "../rules/plans/amendments.js";
import { holderOf } from "../rules/timeline/tenures.js";
import { code } from "../text/markdown.js";
import { addressesApp, askIn, isMention, questionOf } from "./asks.js";
import type { Batch, Voice } from "./batch.js";
import { refusalOf } from "./opening.js";
import { argumentsOf, wordsIn } from "./post-words.js";
import { matters } from "./store-facts.js";
import { isSinceWatched } from "./watching.js";

/** Returns what its asker must be told, if no agent could answer. */
function ask(context: Context, where: Conversation, question: Question): string | null {
  const refusal = refusalOf(context, () => askIn(context, where, question));
  return refusal && `No agent can answer this. ${refusal}`;
}

/** Mere thanks get a reaction, where a post takes one. */
export function answerMention(context: Context, voice: Voice, post: Post): void {
  const { rest } = wordsIn(post);
  if (isMention(context, rest)) {
    const text = ask(context, post, questionOf(post));
    if (text) voice.answer(post, [{ text, refused: true }]);
  } else if (addressesApp(context, rest) && post.kind !== "review") voice.answer(post, [null]);
}

export function answerCalls({ context, voice, calls }: Batch): void {
  const { tenures, feedback, comments } = context.store;
  for (const post of calls) {
    const isFeedback = tenures.in(post.repoId, post.number).some(({ cardId }) => feedback.byKey(cardId, post.key));
    const card = holderOf(context, post);
    if (card && isCarriedOut(card) && comments.byKey(card.id, post.key)?.why === "elsewhere")
      voice.answer(post, [{ text: describeReach(context, card) }]);
    else if (!isFeedback) answerMention(context, voice, post);
  }
}

/** Any other command in a description does nothing. */
export function answerDescription({ context, voice }: Batch, call: Call): void {
  const { key, actor, at: saidAt, isPull, body: text = "" } = call;
  const words = wordsIn({ body: text, standing: "writer" });
  const asks = argumentsOf(words, "ask").length > 0 || (words.commands.length === 0 && isMention(context, words.rest));
  const body = `The question is in the description of this ${isPull ? "pull request" : "issue"}.`;
  const question = { key, kind: "comment", author: actor ?? "", body, place: null, posting: null, saidAt } as const;
  const commands = isPull
    ? `${code("/kanban review")} for a review, or ${code("/kanban adopt")} to hand it over`
    : `${code("/kanban start")} to have an agent work on this`;
  const told = asks
    ? ask(context, call, question)
    : words.commands.length > 0 && `A command counts only in a comment. Comment ${commands}.`;
  if (told) voice.explain(call, told);
}

export interface Opened extends Conversation {
  body: string;
  labels: string[];
  at: number;
}

export const callKey = ({ number }: Conversation): string => `call:${number}`;

/** People call other bots from a description. Here that makes no card. */
export const isUnansweredCall = (context: Context, repo: Repo, opened: Opened): boolean =>
  isSinceWatched(repo, opened.at) &&
  !holderOf(context, opened) &&
  matters(context, opened, opened.body) &&
  !opened.labels.some((label) => isBoardLabel(context, repo, label)) &&
  !context.store.facts.get(repo.id, callKey(opened));
