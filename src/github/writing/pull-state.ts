/** The changes to a pull request that only GraphQL can make. */

import { enqueue } from "../../core/context.js";
import type { Card } from "../../core/model.js";
import type { Visit } from "../hub.js";
import type { PullJson } from "../payloads.js";

const mutation = (name: string): string =>
  `mutation ($pullRequestId: ID!) { ${name}(input: {pullRequestId: $pullRequestId}) { clientMutationId } }`;

/** The agents agree, so the draft that the App opened is one no longer. */
export async function markReady({ api, root }: Visit, card: Card): Promise<void> {
  if (!card.pull || !card.ownDraft || card.lane !== "acceptance") return;
  const pull = await api.get<PullJson>(`${root}/pulls/${card.pull.number}`);
  if (pull.draft) await api.graphql(mutation("markPullRequestReadyForReview"), { pullRequestId: pull.node_id });
}

/** GitHub keeps auto-merge on through a push by anyone with write access, and would ship a commit that nobody has seen. */
export async function turnOffAutoMerge(here: Visit, card: Card, pull: PullJson, runId: number): Promise<void> {
  if (!pull.auto_merge) return;
  const body = "Auto-merge is turned off, because the agent has a new commit. Turn it on again once you have read it.";
  // Noted first, since a repeat finds auto-merge off and nothing to say.
  const notice = { kind: "comment", repoId: here.repo.id, number: pull.number, body } as const;
  enqueue(here.context, `K${card.id}`, notice, { key: `auto-merge:${runId}` });
  await here.api.graphql(mutation("disablePullRequestAutoMerge"), { pullRequestId: pull.node_id });
}
