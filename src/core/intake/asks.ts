/** Turns a writer's question into an item of its conversation's question card, and gives that card its subject. */

import { apply, createCard } from "../door/apply.js";
import { GITHUB, person } from "../model/actors.js";
import { askedOf, type Card } from "../model/card.js";
import type { Conversation, Post, Wording } from "../model/facts.js";
import type { PullFacts } from "../model/github.js";
import { isFinished } from "../model/lanes.js";
import type { Question, Subject } from "../model/questions.js";
import { answererAmong } from "../model/roles.js";
import { wholeSecond } from "../model/timeline.js";
import type { Context } from "../ports/context.js";
import { appNamesOf, openPullOf, settingsFor } from "../rules/cards/lookups.js";
import { openItems } from "../rules/feedback/ledger.js";
import { isPraise, mentionsAny } from "../rules/feedback/sorting.js";
import { holderOf } from "../rules/timeline/tenures.js";
import { paragraphs } from "../text/plain.js";
import { taskOf } from "./opening.js";
import { argumentsOf, isOpener, remarkOf, wordsIn } from "./post-words.js";
import { storedPost } from "./store-facts.js";
import { inGitHubsOrder } from "./timeline.js";

const LEFT_OUT =
  "Its title and description are left out, since someone without write access may have edited them after the question was asked.";

/** What GitHub says now of a conversation that has open questions. */
export interface SubjectFacts extends Wording {
  /** A writer or the App wrote those words. */
  ownWords: boolean;
  /** When someone without write access may last have changed them, if that may be after a question. */
  exposedAt: number | null;
  pull: PullFacts | null;
  /** The keys of the questions that some board has answered. */
  answered: string[];
  /** Another board has claimed the conversation. */
  isOthers: boolean;
}

/** A mention in a quote is someone else's. */
export const addressesApp = (context: Context, text: string): boolean =>
  mentionsAny(text.replace(/^ {0,3}>.*$/gm, ""), appNamesOf(context));

/** Whether the words put something to the App, beyond thanks. */
export const isMention = (context: Context, text: string): boolean => addressesApp(context, text) && !isPraise(text);

/** Beside a command that acts, a mention only says why. */
export function asksBesides(context: Context, post: Post): boolean {
  const { commands, rest } = wordsIn(post);
  return commands.every(({ name }) => name === "status" || name === "help") && isMention(context, rest);
}

/** Whether it may matter which words of the issue or pull request its writer saw. */
export function dependsOnSight(context: Context, post: Post): boolean {
  const { commands, rest } = wordsIn({ body: post.body, standing: "writer" });
  return (
    commands.some((line) => line.name === "ask" || (!post.isPull && isOpener(post, line))) || isMention(context, rest)
  );
}

export function questionOf(post: Post): Question {
  const { key, kind, actor: author, place, posting, at: saidAt } = post;
  const words = wordsIn(post);
  return { key, kind, author, place, posting, saidAt, body: paragraphs(words.rest, ...argumentsOf(words, "ask")) };
}

/** Throws if no profile could answer. */
export function askIn(context: Context, { repoId, number, isPull }: Conversation, question: Question): void {
  const { cards, repos } = context.store;
  const id =
    cards.askedIn(repoId, number)?.id ??
    createCard(context, person(question.author), {
      title: `#${number}`,
      repo: repos.get(repoId)?.fullName,
      requestedBy: question.author,
      ask: true,
      asked: { number, isPull, pullNumber: null, commit: null },
    });
  apply(context, GITHUB, id, { name: "question_asked", question });
}

/** An edit reaches a question that has no answer yet, and can take it back. Like a command, none is put by an edit. */
export function rewordQuestion(context: Context, post: Post): void {
  const card = context.store.cards.askedIn(post.repoId, post.number);
  if (!card || !context.store.feedback.byKey(card.id, post.key)) return;
  const words = wordsIn(post);
  if (argumentsOf(words, "ask").some(Boolean) || isMention(context, words.rest)) askIn(context, post, questionOf(post));
  else apply(context, GITHUB, card.id, { name: "question_withdrawn", key: post.key });
}

/** The card whose questions wait for that conversation to be read. */
export function cardAwaitingSubject({ store }: Context, { repoId, number }: Conversation): Card | undefined {
  const card = store.cards.askedIn(repoId, number);
  return card?.ownership === "restored" && !isFinished(card) ? card : undefined;
}

/** A stranger's words count as they stood when the writer asked, which only a webhook can show once they have changed. */
function wordsAsAsked(context: Context, card: Card, where: Conversation, facts: SubjectFacts): Wording {
  const newest = openItems(context, card).at(-1);
  const saw = storedPost(context, { repoId: where.repoId, key: newest?.key ?? "" })?.saw;
  const mayHaveChanged = facts.exposedAt !== null && facts.exposedAt >= wholeSecond(newest?.saidAt ?? 0);
  const words = facts.ownWords ? facts : (saw ?? (mayHaveChanged ? { title: "", body: LEFT_OUT } : facts));
  return taskOf({ ...words, number: where.number });
}

function subjectOf(context: Context, card: Card, where: Conversation, facts: SubjectFacts): Subject {
  const holder = holderOf(context, where);
  const settings = settingsFor(context, card);
  const ownPull = holder && openPullOf(context, holder);
  const { pull } = facts;
  const code = pull
    ? { pullNumber: pull.number, commit: pull.head, base: pull.state === "open" ? pull.base : settings.base }
    : ownPull
      ? { pullNumber: ownPull.number, commit: holder.head, base: holder.base }
      : { pullNumber: null, commit: null, base: settings.base };
  return {
    ...wordsAsAsked(context, card, where, facts),
    ...code,
    byStranger: !facts.ownWords || pull?.fromFork === true || holder?.byStranger === true,
    answerer: answererAmong(holder && !isFinished(holder) ? holder : settings) ?? card.author,
  };
}

/** Where another board has the conversation, only that one knows whether a mention is for its author. */
function settledKeys(context: Context, card: Card, where: Conversation, facts: SubjectFacts): string[] {
  const isForOthers = (key: string): boolean => {
    const post = storedPost(context, { repoId: where.repoId, key });
    return facts.isOthers && (!post || argumentsOf(wordsIn(post), "ask").length === 0);
  };
  return openItems(context, card).flatMap(({ key }) =>
    key !== null && (facts.answered.includes(key) || isForOthers(key)) ? key : [],
  );
}

/** `facts` are null if the conversation is gone. All else that writers have said there becomes context. */
export function giveSubject(context: Context, card: Card, facts: SubjectFacts | null): void {
  const asked = askedOf(card);
  if (!asked || card.repoId === null) return;
  const { store } = context;
  const where = { ...asked, repoId: card.repoId };
  const others = inGitHubsOrder(store.facts.postsIn(where.repoId, where.number)).filter(
    ({ key }) => !store.feedback.byKey(card.id, key),
  );
  const remarks = others.flatMap((post) => remarkOf(post, "earlier") ?? []);
  apply(context, GITHUB, card.id, { name: "remarks_read", remarks });
  apply(context, GITHUB, card.id, {
    name: "subject_read",
    subject: facts && subjectOf(context, card, where, facts),
    settled: facts ? settledKeys(context, card, where, facts) : [],
  });
}
