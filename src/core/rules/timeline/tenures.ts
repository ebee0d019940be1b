/** Which card has an issue or a pull request. Where that changes as of an earlier time, what was said since is looked at again. */

import type { Card, Draft } from "../../model/card.js";
import { type Conversation, editKey, type Fact } from "../../model/facts.js";
import { isFinished } from "../../model/lanes.js";
import { compare, laterOf, type Moment, type Tenure } from "../../model/timeline.js";
import type { Context, WriteContext } from "../../ports/context.js";
import type { FieldsOf } from "../commands/command.js";
import { nowOnGitHub, whenSaid } from "./moments.js";

export function holderOf({ store }: Context, { repoId, number }: Omit<Conversation, "isPull">): Card | undefined {
  const tenure = store.tenures.in(repoId, number).at(-1);
  return tenure && store.cards.get(tenure.cardId);
}

export function liveCardOf(context: Context, where: Omit<Conversation, "isPull">): Card | undefined {
  const card = holderOf(context, where);
  return card && !isFinished(card) ? card : undefined;
}

export const issueTenureOf = ({ store }: Context, card: Card): Tenure | undefined =>
  store.tenures.of(card.id).findLast(({ number }) => number === card.issue);

/** Has all that was said on the card's issue and pull requests since then decided anew. */
export function reconsider({ store }: Context, cardId: number, since: Moment): void {
  for (const { repoId, number } of store.tenures.of(cardId)) store.facts.reconsider(repoId, number, since.at);
}

/** A finished card, whose pull request is heard of late, has had it until it finished. */
export function beginTenure(
  context: WriteContext,
  card: Card,
  subject: Pick<Tenure, "number" | "isPull" | "task">,
): void {
  const { tenures } = context.store;
  if (card.repoId === null) return;
  const [said, lastEnd] = [whenSaid(context), tenures.in(card.repoId, subject.number).at(-1)?.ended];
  // A label has no id to place it within its second, but it follows the post that ended the last card.
  const began = lastEnd && !said.post ? laterOf(lastEnd, said) : laterOf(said, lastEnd);
  const ended = isFinished(card) ? laterOf(began, tenures.of(card.id).at(-1)?.ended ?? nowOnGitHub(context)) : null;
  tenures.add({ ...subject, cardId: card.id, repoId: card.repoId, began, ended });
  reconsider(context, card.id, began);
}

/** Ends all that the card has, or that of one conversation. */
export function endTenures(context: WriteContext, card: Card, number?: number): void {
  const { tenures } = context.store;
  // An issue that has gone since was the card's only until the card finished.
  const isOpen = ({ ended, isPull }: Tenure): boolean =>
    !ended || (!isPull && card.issue === null && compare(whenSaid(context), ended) < 0);
  const open = tenures.of(card.id).filter((tenure) => isOpen(tenure) && tenure.number === (number ?? tenure.number));
  for (const tenure of open) tenures.save({ ...tenure, ended: laterOf(whenSaid(context), tenure.began) });
  if (open.length > 0 && context.said) reconsider(context, card.id, context.said);
}

export function noteIssueRead({ store }: WriteContext, card: Draft, { newestComment }: FieldsOf["issue_read"]): void {
  const tenure = store.tenures.of(card.id).find(({ number }) => number === card.pullNumber);
  if (tenure) store.tenures.save({ ...tenure, issueReadTo: tenure.issueReadTo ?? newestComment });
}

/** The unfinished card that has taken the issue or the pull request of a finished one. */
export function successorOf(context: Context, { id, repoId, issue, pullNumber }: Card): Card | undefined {
  return [issue, pullNumber]
    .flatMap((number) => (repoId !== null && number !== null && liveCardOf(context, { repoId, number })) || [])
    .find((holder) => holder.id !== id);
}

/** Has a fact decided as if it were new: what was made of it before is forgotten. */
export function rejudge({ store }: Context, fact: Fact): void {
  store.facts.save({ ...fact, due: true, handled: null });
}

/** Has the issue's newest words compared anew with its card's task. */
export function rejudgeEdit(context: Context, repoId: number, number: number): void {
  const edit = context.store.facts.get(repoId, editKey({ number }));
  // An older format kept only a digest of them.
  if (edit?.changedAt) rejudge(context, edit);
}

/** A reopening can be heard before the pull request is read as open, and then means something else once its card has left. */
export function rejudgeReopenings(context: Context, pull: Omit<Conversation, "isPull">, closedAt: number): void {
  for (const turning of context.store.facts.turningsIn(pull.repoId, pull.number)) {
    if (turning.kind === "reopened" && turning.at > closedAt) rejudge(context, turning);
  }
}

/** For a card that is no longer finished. What was said to it, and heard too late, counts after all. */
export function resumeTenures(context: WriteContext, card: Card): void {
  const earlier = context.store.tenures.of(card.id);
  for (const number of [card.issue, card.pullNumber]) {
    const last = earlier.findLast((tenure) => tenure.number === number);
    if (last) beginTenure(context, card, { number: last.number, isPull: last.isPull, task: last.task });
  }
  if (earlier[0]) reconsider(context, card.id, earlier[0].began);
  if (card.repoId !== null && card.issue !== null) rejudgeEdit(context, card.repoId, card.issue);
}

/** The links of writers' posts on the card that are not taken until GitHub says who edited them, as far as it has been told. */
export function unverifiedPosts({ store }: Context, { repoId, issue, pullNumber }: Card): string[] {
  const posts = repoId === null || (issue ?? pullNumber) === null ? [] : store.facts.unverified(repoId);
  return posts
    .filter(({ number, handled }) => handled?.awaitsEditor && (number === issue || number === pullNumber))
    .map(({ posting }) => posting.url);
}
