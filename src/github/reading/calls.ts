/** A mention of the App, or a command, in the description of an issue or pull request that has no card. */

import { isUnansweredCall, noteCall } from "../../core/intake/calls.js";
import { whyUnread } from "../../core/intake/posts.js";
import type { IssueJson } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { conversationIn, isApp, type RepoScope } from "../scope.js";
import { explainOnIssue } from "../writing/command-answers.js";
import { isWriter } from "./access.js";
import { listPosts } from "./posts.js";

/** Time to put the label on, which needs no explanation. */
const LABEL_WAIT_MS = 15_000;

type Described = Pick<IssueJson, "number" | "body" | "user" | "state" | "labels" | "created_at">;

export const callsApp = (scope: RepoScope, json: Described, isPull: boolean): boolean =>
  json.state === "open" &&
  !isApp(scope, json.user) &&
  isUnansweredCall(scope.context, scope.repo, {
    ...conversationIn(scope, json.number, isPull),
    body: json.body ?? "",
    labels: (json.labels ?? []).flatMap((label) => label?.name ?? []),
    saidAt: Date.parse(json.created_at ?? ""),
  });

export function onOpened(scope: RepoScope, json: Described, isPull: boolean): void {
  const request = wholeOf(conversationIn(scope, json.number, isPull));
  if (callsApp(scope, json, isPull)) requestRead(scope, request, LABEL_WAIT_MS);
}

export async function answerCall(scope: RepoScope, json: Described, isPull: boolean): Promise<void> {
  if (!callsApp(scope, json, isPull)) return;
  // Another board may have answered, or this one before it was restored.
  const isOwed =
    (await isWriter(scope, json.user)) &&
    !(await listPosts(scope, json.number, false)).some(({ user }) => isApp(scope, user));
  const where = conversationIn(scope, json.number, isPull);
  scope.context.store.transaction(() => {
    if (isOwed && callsApp(scope, json, isPull)) explainOnIssue(scope, json.number, whyUnread(where));
    noteCall(scope.context, where);
  });
}
