/** The plain writes. Each is safe to repeat after GitHub took it and the answer was lost. */

import type { Write } from "../../core/model/outbox.js";
import { unless, unlessGone } from "../client/errors.js";
import type { CommentJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { postPlainCheck } from "./check-run.js";
import { findMarked, marked } from "./markers.js";
import { closeOwnPull } from "./pull-state.js";
import { redact } from "./redaction.js";
import { findOnPull, listComments } from "./repeats.js";
import { setThreads } from "./threads.js";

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

const REACTION_PATHS = { comment: "issues/comments", inline: "pulls/comments" } as const;

export async function sendWrite(scope: RepoScope, write: Write, attempt: Attempt): Promise<void> {
  if (write.kind === "comment")
    await unlessGone(postComment(scope, write.number, write.body, attempt, notesOf(write.answers)));
  else if (write.kind === "reply") await postReply(scope, write, attempt);
  else if (write.kind === "check") await postPlainCheck(scope, write, attempt.begun);
  else if (write.kind === "redact") await unlessGone(redact(scope, write));
  else if (write.kind === "close_pull") await unlessGone(closeOwnPull(scope, write.number));
  else if ("threadId" in write) await setThreads(scope, write.number, [write.threadId], write.kind);
  else {
    const path = `${scope.root}/${REACTION_PATHS[write.on]}/${write.id}/reactions`;
    await unlessGone(scope.api.send("POST", path, { content: write.content }));
  }
}
