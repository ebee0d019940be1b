/** The plain writes. Each is safe to repeat after GitHub took it and the answer was lost. */

import type { Write } from "../../core/notices.js";
import { unless, unlessGone } from "../client/errors.js";
import type { Visit } from "../hub.js";
import type { CommentJson } from "../payloads.js";
import { postPlainCheck } from "./check-run.js";
import { findMarked, marked } from "./markers.js";

/** What tells one write from another, and whether it may have been made already. */
export interface Attempt {
  key: string;
  begun: boolean;
}

/** Returns the comment's id. */
export async function postComment(here: Visit, number: number, body: string, { key, begun }: Attempt): Promise<number> {
  const path = `${here.root}/issues/${number}/comments`;
  const posted = begun ? findMarked(here, await here.api.list<CommentJson>(path), key) : undefined;
  return (posted ?? (await here.api.send<CommentJson>("POST", path, { body: marked(body, key) }))).id;
}

async function postReply(
  here: Visit,
  { number, threadId, body }: Write & { kind: "reply" },
  attempt: Attempt,
): Promise<void> {
  const path = `${here.root}/pulls/${number}/comments`;
  if (attempt.begun && findMarked(here, await here.api.list<CommentJson>(path), attempt.key)) return;
  const reply = here.api.send("POST", `${path}/${threadId}/replies`, { body: marked(body, attempt.key) });
  // The thread may have been deleted, and the answer is still owed.
  if ((await unless([404, 410, 422], reply)) === null) await postComment(here, number, body, attempt);
}

const THREADS = `query ($owner: String!, $name: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $cursor) {
    pageInfo { hasNextPage endCursor }
    nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
  } } }
}`;
const RESOLVE = "mutation ($threadId: ID!) { resolveReviewThread(input: {threadId: $threadId}) { thread { id } } }";

interface Threads {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: { id: string; isResolved: boolean; comments: { nodes: { fullDatabaseId: string }[] } }[];
}

async function resolveThread({ api, repo }: Visit, number: number, firstCommentId: number): Promise<void> {
  const [owner, name] = repo.fullName.split("/");
  let cursor: string | null = null;
  do {
    const data: { repository: { pullRequest: { reviewThreads: Threads } } } = await api.graphql(THREADS, {
      owner,
      name,
      number,
      cursor,
    });
    const { nodes, pageInfo } = data.repository.pullRequest.reviewThreads;
    const thread = nodes.find(({ comments }) => comments.nodes[0]?.fullDatabaseId === String(firstCommentId));
    if (thread && !thread.isResolved) await api.graphql(RESOLVE, { threadId: thread.id });
    cursor = !thread && pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (cursor !== null);
}

const REACTION_PATHS = { comment: "issues/comments", inline: "pulls/comments" } as const;

export async function sendWrite(here: Visit, write: Write, attempt: Attempt): Promise<void> {
  if (write.kind === "comment") await unlessGone(postComment(here, write.number, write.body, attempt));
  else if (write.kind === "reply") await postReply(here, write, attempt);
  else if (write.kind === "check") await postPlainCheck(here, write, attempt.begun);
  else if (write.kind === "resolve") await resolveThread(here, write.number, write.threadId);
  else {
    const path = `${here.root}/${REACTION_PATHS[write.on]}/${write.id}/reactions`;
    await unlessGone(here.api.send("POST", path, { content: write.content }));
  }
}
