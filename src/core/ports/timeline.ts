/** What the rules need from storage to tell whose a fact is. */

import type { Conversation, Fact, Post, Turning } from "../model/facts.js";
import type { LastWord, Tenure } from "../model/timeline.js";

export interface FactTable {
  get(repoId: number, key: string): Fact | undefined;
  add(fact: Omit<Fact, "id">): void;
  save(fact: Fact): void;
  /** Each of these is in the order of storing. */
  postsIn(repoId: number, number: number): Fact<Post>[];
  /** The posts that were handled as history. */
  historyIn(repoId: number, number: number): Fact<Post>[];
  turningsIn(repoId: number, number: number): Fact<Turning>[];
  dueIn(repoId: number, number: number): Fact[];
  /** The conversations that have a handled fact to look at again. */
  reconsidered(repoId: number): Conversation[];
  /** The posts whose editor GitHub has yet to name. */
  unverified(repoId: number): Fact<Post>[];
  /** The comments, inline ones too, whose words the board has, and that were stored before that fact. Newest first. */
  commentsBefore(id: number, limit: number): Fact<Post>[];
  /** Makes the posts due again that were said at or after a time. */
  reconsider(repoId: number, number: number, since: number): void;
}

export interface TenureTable {
  add(tenure: Omit<Tenure, "id">): Tenure;
  save(tenure: Tenure): void;
  /** Both are oldest first. */
  of(cardId: number): Tenure[];
  in(repoId: number, number: number): Tenure[];
}

export interface WordTable {
  of(cardId: number): LastWord[];
  put(word: LastWord): void;
}
