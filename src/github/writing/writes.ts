/** The plain writes. Each is safe to repeat after GitHub took it and the answer was lost. */

import type { Write } from "../../core/model/outbox.js";
import { messageOf } from "../../core/tools/errors.js";
import { isTransient, NotYet, unless, unlessGone } from "../client/errors.js";
import type { CommentJson } from "../payloads.js";
import { threadsOf } from "../reading/threads.js";
import type { RepoScope } from "../scope.js";
import { postPlainCheck } from "./check-run.js";
import { findMarked, marked } from "./markers.js";
import { closeOwnPull } from "./pull-state.js";
import { redact } from "./redaction.js";
import { findOnPull, listComments, mayLag } from "./repeats.js";

/** What tells one write from another, and whether it may have been made already. */
export interface Attempt {
  key: string;
  begun: boolean;
}

const notesOf = (answers: string[] = []): string[] => answers.map((post) => `answers:${post}`);

/** Returns the comment's id. */
export async function postComment(
  scope: RepoScope,
  number: number,
  body: string,
  { key, begun }: Attempt,
  notes: string[] = [],
): Promise<number> {
  const path = `${scope.root}/issues/${number}/comments`;
  const posted = begun ? findMarked(scope, await listComments(scope, number, { key, begun }), key) : undefined;
  return (posted ?? (await scope.api.send<CommentJson>("POST", path, { body: marked(body, key, notes) }))).id;
}

async function postReply(
  scope: RepoScope,
  { number, threadId, body, answers }: Write & { kind: "reply" },
  attempt: Attempt,
): Promise<void> {
  const path = `${scope.root}/pulls/${number}/comments`;
  if (attempt.begun && (await findOnPull(scope, number, "comments", attempt.key))) return;
  const reply = scope.api.send("POST", `${path}/${threadId}/replies`, {
    body: marked(body, attempt.key, notesOf(answers)),
  });
  // The thread may have been deleted, and the answer is still owed.
  if ((await unless([404, 410, 422], reply)) === null)
    await postComment(scope, number, body, attempt, notesOf(answers));
}

const RESOLVE = "mutation ($threadId: ID!) { resolveReviewThread(input: {threadId: $threadId}) { thread { id } } }";

/** Each thread is known by its first comment. */
export async function resolveThreads(scope: RepoScope, number: number, firstCommentIds: number[]): Promise<void> {
  const left = new Set(firstCommentIds);
  try {
    for await (const { id, firstCommentId, isResolved } of threadsOf(scope, number)) {
      if (left.delete(firstCommentId) && !isResolved) await scope.api.graphql(RESOLVE, { threadId: id });
      if (left.size === 0) return;
    }
  } catch (error) {
    const began = scope.context.store.tenures.in(scope.repo.id, number)[0]?.began.at ?? 0;
    if (isTransient(error) || !mayLag(scope, began)) throw error;
    throw new NotYet(`GitHub may not list the new pull request yet: ${messageOf(error)}`);
  }
}

const REACTION_PATHS = { comment: "issues/comments", inline: "pulls/comments" } as const;

export async function sendWrite(scope: RepoScope, write: Write, attempt: Attempt): Promise<void> {
  if (write.kind === "comment")
    await unlessGone(postComment(scope, write.number, write.body, attempt, notesOf(write.answers)));
  else if (write.kind === "reply") await postReply(scope, write, attempt);
  else if (write.kind === "check") await postPlainCheck(scope, write, attempt.begun);
  else if (write.kind === "redact") await unlessGone(redact(scope, write));
  else if (write.kind === "close_pull") await unlessGone(closeOwnPull(scope, write.number));
  else if (write.kind === "resolve") await resolveThreads(scope, write.number, [write.threadId]);
  else {
    const path = `${scope.root}/${REACTION_PATHS[write.on]}/${write.id}/reactions`;
    await unlessGone(scope.api.send("POST", path, { content: write.content }));
  }
}
