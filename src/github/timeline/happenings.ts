/** When the thing happened that a webhook tells of, if it can ask something of the board. */

import { noteTold } from "../../core/intake/watching.js";
import type { RepoScope } from "../scope.js";

interface Topic {
  number: number;
  created_at?: string;
  updated_at?: string;
}

export interface Happening {
  action?: string;
  issue?: Topic;
  pull_request?: Topic;
  comment?: { created_at: string };
  review?: { submitted_at: string | null };
}

/** An edit has none: it makes no old words new. */
function timeOf({ action, comment, review }: Happening, topic: Topic): string | null | undefined {
  if (action === "created") return comment?.created_at;
  if (action === "submitted") return review?.submitted_at;
  if (action === "opened") return topic.created_at;
  return action === "labeled" ? topic.updated_at : null;
}

/** The scope in which what a timely webhook tells of is not history. */
export function withHappening(scope: RepoScope, happening: Happening): RepoScope {
  const { context, client, repo, receivedAt } = scope;
  const topic = happening.issue ?? happening.pull_request;
  const time = topic && timeOf(happening, topic);
  if (!time) return scope;
  noteTold(context, { repoId: repo.id, number: topic.number }, Date.parse(time), client.timeThere(receivedAt));
  return { ...scope, repo: context.store.repos.get(repo.id) ?? repo };
}
