/** The changes to a pull request that only GraphQL can make. */

import type { Card } from "../../core/model/card.js";
import type { Context } from "../../core/ports/context.js";
import { enqueue } from "../../core/rules/cards/messages.js";
import { isReadyToUndraft } from "../../core/rules/pulls/readiness.js";
import type { PullJson } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";
import { safe } from "./wording.js";

const mutation = (name: string): string =>
  `mutation ($pullRequestId: ID!) { ${name}(input: {pullRequestId: $pullRequestId}) { clientMutationId } }`;

export async function markReady({ context, api, root }: RepoScope, card: Card): Promise<void> {
  if (!isReadyToUndraft(context, card)) return;
  const pull = await api.get<PullJson>(`${root}/pulls/${card.pullNumber}`);
  if (pull.draft) await api.graphql(mutation("markPullRequestReadyForReview"), { pullRequestId: pull.node_id });
}

/** GitHub keeps auto-merge on through a push by anyone with write access, and would ship a commit that nobody has seen. */
export async function turnOffAutoMerge(
  scope: RepoScope,
  card: Card,
  pull: PullJson,
  occasion: number | string,
): Promise<void> {
  if (!pull.auto_merge) return;
  const body = "Auto-merge is turned off, because the agent has a new commit. Turn it on again once you have read it.";
  // Noted first, since a repeat finds auto-merge off and nothing to say.
  const message = { kind: "comment", repoId: scope.repo.id, number: pull.number, body } as const;
  enqueue(scope.context, `K${card.id}`, message, { key: `auto-merge:${occasion}` });
  await scope.api.graphql(mutation("disablePullRequestAutoMerge"), { pullRequestId: pull.node_id });
}

export function warnOfAutoMerge(context: Context, { id, repoId, pullNumber: number }: Card, error: string): void {
  const body = `**Auto-merge may still be on, and the agent has a new commit.** GitHub would not turn it off: ${safe(error)}`;
  if (number !== null && repoId !== null) enqueue(context, `K${id}`, { kind: "comment", repoId, number, body });
}

/** A pull request that a person opened on the card's branch is theirs to close. */
export async function closeOwnPull(scope: RepoScope, number: number): Promise<void> {
  const path = `${scope.root}/pulls/${number}`;
  const { user, state } = await scope.api.get<PullJson>(path);
  if (state === "open" && isApp(scope, user)) await scope.api.send("PATCH", path, { state: "closed" });
}
