/** The plain writes. Each is safe to repeat after GitHub took it and the answer was lost. */

import type { Write } from "../../core/model/outbox.js";
import { unless, unlessGone } from "../client/errors.js";
import type { CommentJson } from "../payloads.js";
import { COMMENT_PATHS, type RepoScope } from "../scope.js";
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

type Saying = Write & { kind: "comment" | "reply" };

/** A comment that has just been posted, and its kind. */
type Posted = [id: number, on: keyof typeof COMMENT_PATHS];

const bodyOf = ({ body, answers = [] }: Saying, key: string): string =>
  marked(
    body,
    key,
    answers.map((post) => `answers:${post}`),
  );

/** Null if it was there already. */
async function postComment(scope: RepoScope, write: Saying, attempt: Attempt): Promise<Posted | null> {
  const { number } = write;
  if (attempt.begun && findMarked(scope, await listComments(scope, number, attempt), attempt.key)) return null;
  const path = `${scope.root}/issues/${number}/comments`;
  return [(await scope.api.send<CommentJson>("POST", path, { body: bodyOf(write, attempt.key) })).id, "comment"];
}

async function postReply(
  scope: RepoScope,
  write: Saying & { kind: "reply" },
  attempt: Attempt,
): Promise<Posted | null> {
  const { number, threadId } = write;
  if (attempt.begun && (await findOnPull(scope, number, "comments", attempt.key))) return null;
  const path = `${scope.root}/pulls/${number}/comments/${threadId}/replies`;
  const reply = scope.api.send<CommentJson>("POST", path, { body: bodyOf(write, attempt.key) });
  const posted = await unless([404, 410, 422], reply);
  // The thread may have been deleted, and the answer is still owed.
  return posted ? [posted.id, "inline"] : postComment(scope, write, attempt);
}

/** Two boards that post at once both read the list afterwards, and the later takes its own back. */
async function yieldToEarlier(scope: RepoScope, number: number, key: string, [id, on]: Posted): Promise<void> {
  const { api, root } = scope;
  const listed = await api.list<CommentJson>(`${root}/${on === "inline" ? "pulls" : "issues"}/${number}/comments`);
  if ((findMarked(scope, listed, key)?.id ?? id) < id)
    await unless([403, 404], api.send("DELETE", `${root}/${COMMENT_PATHS[on]}/${id}`));
}

async function say(scope: RepoScope, write: Saying, own: Attempt): Promise<void> {
  const { once, number } = write;
  const attempt = once ? { key: once, begun: true } : own;
  const posted = await (write.kind === "reply"
    ? postReply(scope, write, attempt)
    : unlessGone(postComment(scope, write, attempt)));
  if (once && posted) await yieldToEarlier(scope, number, once, posted);
}

export async function sendWrite(scope: RepoScope, write: Write, attempt: Attempt): Promise<void> {
  if (write.kind === "comment" || write.kind === "reply") await say(scope, write, attempt);
  else if (write.kind === "check") await postPlainCheck(scope, write, attempt.begun);
  else if (write.kind === "redact") await unlessGone(redact(scope, write));
  else if (write.kind === "close_pull") await unlessGone(closeOwnPull(scope, write.number));
  else if ("threadId" in write) await setThreads(scope, write.number, [write.threadId], write.kind);
  else {
    const path = `${scope.root}/${COMMENT_PATHS[write.on]}/${write.id}/reactions`;
    await unlessGone(scope.api.send("POST", path, { content: write.content }));
  }
}
