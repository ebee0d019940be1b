/** Finds the rehearsal's branch and pull request on GitHub. */

import { ownerOf } from "../core/rules/repos/owners.js";
import type { PullJson, Schemas } from "../github/payloads.js";
import { branchPath, type RepoScope } from "../github/scope.js";

export async function tipOf({ api, root }: RepoScope, branch: string): Promise<string | undefined> {
  const refs = await api.get<Schemas["git-ref"][]>(`${root}/git/matching-refs/heads/${branchPath(branch)}`);
  return refs.find(({ ref }) => ref === `refs/heads/${branch}`)?.object.sha;
}

export async function pullFrom({ api, root, repo }: RepoScope, branch: string): Promise<PullJson | undefined> {
  const pulls = await api.list<PullJson>(`${root}/pulls`, { head: `${ownerOf(repo)}:${branch}` });
  return pulls.find(({ head }) => head.ref === branch);
}
