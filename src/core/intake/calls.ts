/** A mention of the App that is no feedback, or a call in the text of a new issue or pull request, is told what would work. */

import { cardName } from "../model/card.js";
import type { Conversation, Post } from "../model/facts.js";
import { isFinished } from "../model/lanes.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { appNamesOf, conversationOf, isBoardLabel, takesFeedback } from "../rules/cards/lookups.js";
import { whyNoFeedback } from "../rules/commands/conditions.js";
import { isPraise, mentionsAny } from "../rules/feedback/sorting.js";
import { describeReach, isCarriedOut } from "../rules/plans/amendments.js";
import { holderOf } from "../rules/timeline/tenures.js";
import { code } from "../text/markdown.js";
import type { Batch } from "./batch.js";
import type { CommandAnswer } from "./comment-commands.js";
import { wordsIn } from "./post-words.js";
import { isSinceWatched, matters } from "./store-facts.js";

export const whyUnread = ({ isPull }: Conversation): string =>
  isPull
    ? "This pull request has no card, so no agent reads this. Comment `/kanban review` for a review, or `/kanban adopt` to hand it over."
    : "This issue has no card, so no agent reads this. Comment `/kanban start` to make one.";

/** Mere thanks get a reaction. */
function whyNothingHappens(context: Context, post: Post): CommandAnswer {
  const card = holderOf(context, post);
  if (isPraise(post.body)) return null;
  const [place, opener] = post.isPull ? ["pull request", "/kanban adopt"] : ["issue", "/kanban start"];
  if (!card) return { text: whyUnread(post) };
  if (!isFinished(card) && !takesFeedback(context, card)) return { text: whyNoFeedback(card) };
  if (isFinished(card))
    return {
      text: `${cardName(card)} is ${card.lane}, so no agent acts on this. ${code(opener)} makes a new card while the ${place} is open.`,
    };
  return {
    text: `This ${place} is closed, so this is kept only as context. Say it on #${conversationOf(context, card)}, or comment ${code("/kanban revise TEXT")}.`,
  };
}

export function answerCalls({ context, voice, calls }: Batch): void {
  const { tenures, feedback, comments } = context.store;
  for (const post of calls) {
    const isFeedback = tenures.in(post.repoId, post.number).some(({ cardId }) => feedback.byKey(cardId, post.key));
    const card = holderOf(context, post);
    if (card && isCarriedOut(card) && comments.byKey(card.id, post.key)?.why === "elsewhere")
      voice.answer(post, [{ text: describeReach(context, card) }]);
    else if (!isFeedback && mentionsAny(wordsIn(post).rest, appNamesOf(context)))
      voice.answer(post, [whyNothingHappens(context, post)]);
  }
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
