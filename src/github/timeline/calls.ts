/** A mention of the App, or a command, in the description of an issue or pull request that has no card. */

import { callKey, isUnansweredCall } from "../../core/intake/calls.js";
import type { Call } from "../../core/model/facts.js";
import { tidyMarkdown } from "../../core/text/plain.js";
import type { IssueJson } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { standingOf } from "../reading/access.js";
import { conversationIn, isApp, type RepoScope } from "../scope.js";
import type { GitHubPost } from "./posts.js";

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
    at: Date.parse(json.created_at ?? ""),
  });

export function onOpened(scope: RepoScope, json: Described, isPull: boolean): void {
  const request = wholeOf(conversationIn(scope, json.number, isPull));
  if (callsApp(scope, json, isPull)) requestRead(scope, request, LABEL_WAIT_MS);
}

/** Another board may have answered, or this one before it was restored. */
export async function callIn(
  scope: RepoScope,
  json: Described,
  isPull: boolean,
  listed: GitHubPost[],
): Promise<Call[]> {
  if (!callsApp(scope, json, isPull)) return [];
  const where = conversationIn(scope, json.number, isPull);
  const at = Date.parse(json.created_at ?? "");
  const caller = { actor: json.user?.login ?? null, standing: await standingOf(scope, json.user) };
  const isAnswered = listed.some(({ user }) => isApp(scope, user));
  const body = caller.standing === "writer" ? tidyMarkdown(json.body ?? "") : "";
  return [{ ...where, ...caller, body, key: callKey(where), kind: "call", at, changedAt: at, version: "", isAnswered }];
}
