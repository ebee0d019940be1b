/** People call other bots from the text of a new issue or pull request. That makes no card, and the App says so. */

import type { Conversation } from "../model/facts.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { isBoardLabel } from "./issues.js";
import { isSinceWatched } from "./opening.js";
import { cardOf, matters } from "./posts.js";

export interface Opened extends Conversation {
  body: string;
  labels: string[];
  saidAt: number;
}

const keyOf = ({ number }: Conversation): string => `call:${number}`;

export const isUnansweredCall = (context: Context, repo: Repo, opened: Opened): boolean =>
  isSinceWatched(repo, opened) &&
  !cardOf(context, opened) &&
  matters(context, opened, opened.body) &&
  !opened.labels.some((label) => isBoardLabel(context, repo, label)) &&
  !context.store.posts.get(repo.id, keyOf(opened));

export const noteCall = ({ store }: Context, where: Conversation): void =>
  store.posts.put({ repoId: where.repoId, key: keyOf(where), version: "seen" });
