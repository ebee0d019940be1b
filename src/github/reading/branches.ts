import { askToRefreshLessons } from "../../core/rules/repos/lessons.js";
import { requestRead } from "../read-requests.js";
import type { RepoScope } from "../scope.js";
import { readRules } from "./rules.js";
import { readSettings } from "./settings.js";

/** The settings may have changed, and a pull request into that branch may now conflict. */
export async function onBranchMoved(scope: RepoScope, branch: string, withRules = true): Promise<void> {
  const { context, repo } = scope;
  if (branch === repo.defaultBranch) await readSettings(scope);
  const isBase = branch === repo.defaultBranch || repo.rules.some((rules) => rules.branch === branch);
  if (isBase && withRules) await readRules(scope, branch);
  context.store.transaction(() => {
    if (branch === repo.defaultBranch) askToRefreshLessons(context, repo.id);
    for (const number of context.store.cards.openPullsInto(repo.id, branch))
      requestRead(scope, { read: "pull", repoId: repo.id, number, tries: 0 });
  });
}
