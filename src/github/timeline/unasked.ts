/** Offers pull requests to the board, for `review_pulls` and `adopt_from`. */

import { type Occasion, openUnasked } from "../../core/intake/unasked.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import type { PullJson } from "../payloads.js";
import { isWriter } from "../reading/access.js";
import { hasOwnFailure } from "../reading/checks.js";
import { factsOf } from "../reading/pulls.js";
import type { RepoScope } from "../scope.js";
import { catchUpAndReadOpening } from "./follow.js";

async function offer(scope: RepoScope, occasion: Occasion, pull: PullJson): Promise<void> {
  const author = pull.user?.login ?? "";
  const reason = await openUnasked(scope.context, scope.repo, occasion, {
    ...factsOf(scope, pull),
    author,
    isByBot: pull.user?.type === "Bot",
    isByWriter: () => isWriter(scope, pull.user),
    hasOwnFailure: () => hasOwnFailure(scope, pull.head.sha, pull.base.ref),
    readOpening: () => catchUpAndReadOpening(scope, pull.number, author),
  });
  if (reason) scope.log.warn({ repo: scope.repo.fullName, pull: pull.number, reason }, "no card was made");
}

export const reviewIfWanted = (scope: RepoScope, pull: PullJson): Promise<void> => offer(scope, "review", pull);

/** No list of changes tells of a failed check, so each open pull request is offered. `head` narrows that. */
export async function adoptRedPulls(scope: RepoScope, head?: string): Promise<void> {
  const { context, api, root, repo } = scope;
  if (settingsOf(context, repo).adopt_from.length === 0) return;
  for (const pull of await api.list<PullJson>(`${root}/pulls`))
    if (pull.head.sha === (head ?? pull.head.sha)) await offer(scope, "adopt", pull);
}
