/** What the repository's activity says of a branch. An older Enterprise Server has none to tell. */

import type { Acceptance } from "../../core/intake/queries.js";
import type { Card } from "../../core/model/card.js";
import { unless, unlessGone } from "../client/errors.js";
import type { PullJson, Schemas } from "../payloads.js";
import { branchPath, type RepoScope } from "../scope.js";

const MOST_MOVES = 100;
/** GitHub closes a pull request as its base is deleted, but dates the two apart. */
const LONGEST_GAP_MS = 5000;

/** Newest first. */
export async function movesOf(
  { api, root }: RepoScope,
  branch: string,
  most = MOST_MOVES,
): Promise<Schemas["activity"][]> {
  const query = { ref: `refs/heads/${branch}`, per_page: most };
  return (await unless([403, 404, 422], api.get<Schemas["activity"][]>(`${root}/activity`, query))) ?? [];
}

/** When the card's head was pushed. */
export async function pushOfHead(scope: RepoScope, { branch, head }: Card): Promise<Acceptance["pushed"]> {
  const [last] = await movesOf(scope, branch ?? "", 1);
  return last?.after === head ? { commit: last.after, at: Date.parse(last.timestamp) } : undefined;
}

/**
 * Whether the deletion of its base closed it, and no person. That came no earlier than `notBefore`. Only where it is
 * `justClosed` does a missing base tell by itself.
 */
export async function wasClosedWithBase(
  scope: RepoScope,
  pull: PullJson,
  notBefore: number,
  justClosed: boolean,
): Promise<boolean> {
  const { api, root, repo } = scope;
  const [base, closedAt] = [pull.base.ref, Date.parse(pull.closed_at ?? "")];
  if (base === repo.defaultBranch || closedAt < notBefore) return false;
  if (await unlessGone(api.get(`${root}/git/ref/heads/${branchPath(base)}`))) return false;
  const [deletion] = await movesOf(scope, base, 1);
  return deletion ? Date.parse(deletion.timestamp) <= closedAt + LONGEST_GAP_MS : justClosed;
}

export async function lastForcePusher(scope: RepoScope, branch: string): Promise<string | undefined> {
  return (await movesOf(scope, branch)).find(({ activity_type }) => activity_type === "force_push")?.actor?.login;
}
