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

async function firstMarked(scope: RepoScope, number: number, on: Posted[1], key: string): Promise<number | undefined> {
  const path = `${scope.root}/${on === "inline" ? "pulls" : "issues"}/${number}/comments`;
  return findMarked(scope, (await unlessGone(scope.api.list<CommentJson>(path))) ?? [], key)?.id;
}

async function say(scope: RepoScope, write: Saying, own: Attempt): Promise<void> {
  const { once, number } = write;
  const attempt = { ...own, key: once ?? own.key };
  if (once && (await firstMarked(scope, number, write.kind === "reply" ? "inline" : "comment", once))) return;
  const posted = await (write.kind === "reply"
    ? postReply(scope, write, attempt)
    : unlessGone(postComment(scope, write, attempt)));
  if (!once || !posted) return;
  // Two boards that post at once both read the list afterwards, and the later takes its own back.
  const [id, on] = posted;
  if (((await firstMarked(scope, number, on, once)) ?? id) < id)
    await unless([403, 404], scope.api.send("DELETE", `${scope.root}/${COMMENT_PATHS[on]}/${id}`));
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
