/** Answers people who speak on a pull request of the App's that this board has no card for. */

import { answerMention } from "../../core/intake/calls.js";
import { storedPost, storeFacts } from "../../core/intake/store-facts.js";
import { passOver } from "../../core/intake/take-facts.js";
import { isSinceWatched } from "../../core/intake/watching.js";
import { sayIn } from "../../core/rules/cards/messages.js";
import { parseComment } from "../../core/rules/commands/parser.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import { unlessGone } from "../client/errors.js";
import type { CommentJson, PullJson } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { isWriter } from "../reading/access.js";
import { conversationIn, isApp, type RepoScope } from "../scope.js";
import { isOthers } from "../writing/claims.js";
import { voiceOf } from "../writing/command-answers.js";
import { isLessonsPull } from "../writing/lessons.js";
import { copiesOf } from "./copies.js";
import { follow } from "./follow.js";
import { type GitHubPost, listPosts } from "./posts.js";

/** Long enough for a board that has the pull request, and gets webhooks, to show that it has heard. */
const OWNER_WAIT_MS = 5000;

/** For what was said on a pull request of the App's. */
export async function noticeUnknownPull(scope: RepoScope, posts: GitHubPost[]): Promise<void> {
  const { context, repo } = scope;
  for (const post of posts) {
    const { user, body, at, isAnswered, number } = post;
    const isPlain = body !== "" && parseComment(body).commands.length === 0;
    const isNews = !isAnswered && isSinceWatched(repo, at) && !holderOf(context, post) && !storedPost(context, post);
    if (!isPlain || !isNews || !(await isWriter(scope, user))) continue;
    const copies = await copiesOf(scope, [post], { as: "history" });
    context.store.transaction(() => {
      requestRead(scope, { read: "unknown pull", repoId: repo.id, number, saidAt: at }, OWNER_WAIT_MS);
      storeFacts(context, copies);
      // The pull request may be another board's, which must not be contradicted at once.
      passOver(context, post);
    });
  }
}

/** People discuss proposed lessons among themselves, so only a mention is answered. */
async function answerOnLessonsPull(scope: RepoScope, number: number, saidAt: number): Promise<void> {
  const { context } = scope;
  const where = conversationIn(scope, number, true);
  const posts = (await listPosts(scope, where)).filter(({ at, isAnswered }) => at >= saidAt && !isAnswered);
  storeFacts(context, await copiesOf(scope, posts, { as: "history" }));
  context.store.transaction(() => {
    for (const post of posts.flatMap((each) => storedPost(context, each) ?? []))
      if (post.standing === "writer" && parseComment(post.body).commands.length === 0)
        answerMention(context, voiceOf(scope), post);
  });
  await follow(scope, where);
}

/** Nobody should wait in vain for an answer on a pull request of the App's that this board has no card for. */
export async function explainUnknownPull(scope: RepoScope, number: number, saidAt: number): Promise<void> {
  const { context, api, root, repo } = scope;
  const pull = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  if (pull?.state !== "open" || !isApp(scope, pull.user)) return;
  if (isLessonsPull(scope, pull)) return answerOnLessonsPull(scope, number, saidAt);
  const comments = await api.list<CommentJson>(`${root}/issues/${number}/comments`);
  const isHeard = comments.some(({ user, updated_at }) => isApp(scope, user) && Date.parse(updated_at) >= saidAt);
  const isElsewhere = isOthers(scope, [pull, ...comments]);
  if (holderOf(context, conversationIn(scope, number, true)) || (isElsewhere && isHeard)) return;
  const adopt = "Comment `/kanban adopt`, and the author gets all feedback here that has had no answer.";
  const body = isElsewhere
    ? `Another board opened this pull request, so this one leaves it alone. If that board is gone: ${adopt} Then ask whoever runs this board to take the card over.`
    : `The board has no card for this pull request, as after a restore. ${adopt}`;
  sayIn(context, { repoId: repo.id, number }, { kind: "comment", number, body }, `unknown:${repo.id}#${number}`);
}
