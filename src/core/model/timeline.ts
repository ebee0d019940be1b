/** When things were said, who had a conversation then, and which word on a card was the last. */

import { type Conversation, type Copy, isPost, type Wording } from "./facts.js";

/** A time on GitHub's clock, which counts whole seconds. */
export interface Moment {
  at: number;
  /** The post in which it was said. */
  post?: { kind: string; id: number };
}

export const wholeSecond = (time: number): number => Math.floor(time / 1000) * 1000;

/** Negative if `one` came first, and zero if nothing tells. Within a second, ids tell between posts of one kind. */
export function compare(one: Moment, other: Moment): number {
  const isSameSecond = wholeSecond(one.at) === wholeSecond(other.at);
  return isSameSecond && one.post && one.post.kind === other.post?.kind
    ? one.post.id - other.post.id
    : one.at - other.at;
}

export const isSamePost = (one: Moment, other: Moment): boolean =>
  one.post !== undefined && one.post.kind === other.post?.kind && one.post.id === other.post.id;

export const laterOf = (one: Moment, other: Moment | null | undefined): Moment =>
  other && compare(other, one) > 0 ? other : one;

export const momentOf = (copy: Copy): Moment =>
  isPost(copy) ? { at: copy.at, post: { kind: copy.kind, id: copy.posting.id } } : { at: copy.at };

/** A card had a conversation from one moment to another. At most one is open for each conversation. */
export interface Tenure extends Conversation {
  id: number;
  cardId: number;
  began: Moment;
  ended: Moment | null;
  /** The issue's words that the card's task was last taken from, and their time. */
  task: (Wording & { at: number }) | null;
  /** Of a pull request: the newest comment that the card's issue had just after it was opened. */
  issueReadTo?: number | null;
}

/** What a family of commands disputes. `life` is whether the card is cancelled. */
export type Matter = "pause" | "stop" | "life" | "task" | "author" | "reviewer";

export interface Word {
  matter: Matter;
  /** It keeps agents from the card, and so wins where nothing tells which was later. */
  stops: boolean;
  said: Moment;
}

export interface LastWord extends Word {
  cardId: number;
  /** The command, and who gave it. */
  name: string;
  by: string;
}

export function supersedes(last: Word, word: Word): boolean {
  const order = compare(last.said, word.said);
  const winsTie = last.stops && !word.stops && !isSamePost(last.said, word.said);
  return last.matter === word.matter && (order > 0 || (order === 0 && winsTie));
}

export const covers = ({ began, ended }: Tenure, said: Moment): boolean =>
  compare(began, said) <= 0 && (!ended || compare(said, ended) <= 0);
