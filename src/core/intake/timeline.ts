/** Gathers what `decide` needs, and the facts that wait for it. */

import { type Card, planOf } from "../model/card.js";
import { type Conversation, type Copy, type Fact, isPost, isTurning } from "../model/facts.js";
import { isFinished } from "../model/lanes.js";
import { type Moment, momentOf, wholeSecond } from "../model/timeline.js";
import type { Context } from "../ports/context.js";
import { appNamesOf, awaitsReplacement, loadCard, pullOf } from "../rules/cards/lookups.js";
import { lastWords } from "../rules/timeline/words.js";
import type { Timeline } from "./decide.js";
import { isOpener, isUnheard, wordsIn } from "./post-words.js";

/** Within a second: what changed the task, the label, then posts, then changes of state. */
const RANKS: Record<Copy["kind"], number> = {
  ...{ edit: 0, call: 1, arrived: 1, label: 2, comment: 3, review: 4, inline: 5 },
  ...{ closed: 6, reopened: 6, merged: 6, deleted: 7, transferred: 7, hidden: 7 },
};

const serialOf = (fact: Fact): number =>
  isPost(fact) ? fact.posting.id : isTurning(fact) ? (fact.eventId ?? Infinity) : 0;

/** An issue's words are those of now, and are for the card that has it now, so they come first. */
const timeOf = (fact: Fact): number => (fact.kind === "edit" ? 0 : wholeSecond(fact.at));

export const inGitHubsOrder = <Each extends Fact>(facts: Each[]): Each[] =>
  facts.toSorted(
    (a, b) => timeOf(a) - timeOf(b) || RANKS[a.kind] - RANKS[b.kind] || serialOf(a) - serialOf(b) || a.id - b.id,
  );

/** The conversation, and all others of the cards that have had it. */
export function circleOf({ store }: Context, { repoId, number, isPull }: Conversation): Conversation[] {
  const cardIds = new Set(store.tenures.in(repoId, number).map(({ cardId }) => cardId));
  const others = [...cardIds].flatMap((id) => store.tenures.of(id)).map((each) => [each.number, each.isPull] as const);
  return [...new Map([...others, [number, isPull]])].map(([each, isPull]) => ({ repoId, number: each, isPull }));
}

export const dueIn = ({ store }: Context, circle: Conversation[]): Fact[] =>
  inGitHubsOrder(circle.flatMap(({ repoId, number }) => store.facts.dueIn(repoId, number)));

export function asksForCard(fact: Fact): boolean {
  if (fact.standing !== "writer" || !isUnheard(fact)) return false;
  return isPost(fact)
    ? !fact.ending && !fact.isAnswered && wordsIn(fact).commands.some((line) => isOpener(fact, line))
    : fact.kind === "label" && !fact.handled;
}

function deafSince(context: Context, card: Card): Moment | null {
  const pull = pullOf(context, card);
  if (card.kind === "review") return { at: 0 };
  return planOf(card)?.accepted ?? (pull?.state === "merged" ? { at: pull.closedAt ?? 0 } : null);
}

function isReplaced(context: Context, { repoId, number }: Conversation): boolean {
  const { replacedBy, lostBase } = context.store.pulls.get(repoId, number) ?? {};
  const card = lostBase ? context.store.cards.byPull(repoId, number) : undefined;
  return Boolean(replacedBy) || (card !== undefined && awaitsReplacement(context, card));
}

/** `requests` are the due facts that ask for a card. */
export function timelineOf(context: Context, where: Conversation, requests: Fact[] = []): Timeline {
  const { tenures, facts, pulls } = context.store;
  const circle = circleOf(context, where);
  const cardIds = new Set(tenures.in(where.repoId, where.number).map(({ cardId }) => cardId));
  const request = requests.findLast(({ number }) => number === where.number);
  return {
    tenures: circle.flatMap(({ repoId, number }) => tenures.in(repoId, number)).toSorted((a, b) => a.id - b.id),
    holders: [...cardIds].map((id) => {
      const card = loadCard(context, id);
      return { id, isFinished: isFinished(card), deafSince: deafSince(context, card), words: lastWords(context, id) };
    }),
    turnings: inGitHubsOrder(circle.flatMap(({ repoId, number }) => facts.turningsIn(repoId, number))),
    openPulls: circle.flatMap(({ repoId, number, isPull }) =>
      isPull && pulls.get(repoId, number)?.state === "open" ? number : [],
    ),
    replacedPulls: circle.flatMap((each) => (each.isPull && isReplaced(context, each) ? each.number : [])),
    watchedSince: wholeSecond(context.store.repos.get(where.repoId)?.watchedSince ?? 0),
    lastRequest: request ? momentOf(request) : null,
    appNames: appNamesOf(context),
  };
}
