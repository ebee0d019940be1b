/** Finds the pull requests that `review_pulls` and `adopt_from` are for. */

import { mayOpenUnasked, type Occasion, openUnasked } from "../../core/intake/unasked.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import type { PullJson } from "../payloads.js";
import { isListedBot, isWriter } from "../reading/access.js";
import { hasOwnFailure } from "../reading/checks.js";
import { factsOf } from "../reading/pulls.js";
import type { RepoScope } from "../scope.js";
import { catchUpAndReadOpening } from "./follow.js";

async function open(scope: RepoScope, occasion: Occasion, pull: PullJson): Promise<void> {
  const author = pull.user?.login ?? "";
  const reason = openUnasked(scope.context, occasion, author, await catchUpAndReadOpening(scope, pull.number, author));
  if (reason) scope.log.warn({ repo: scope.repo.fullName, pull: pull.number, reason }, "no card was made");
}

export async function reviewIfWanted(scope: RepoScope, pull: PullJson): Promise<void> {
  if (mayOpenUnasked(scope.context, scope.repo, "review", factsOf(scope, pull)) && (await isWriter(scope, pull.user)))
    await open(scope, "review", pull);
}

/** No list of changes tells of a failed check, so each listed bot's pull request is asked about. `head` narrows that. */
export async function adoptRedPulls(scope: RepoScope, head?: string): Promise<void> {
  const { context, api, root, repo } = scope;
  if (settingsOf(context, repo).adopt_from.length === 0) return;
  for (const pull of await api.list<PullJson>(`${root}/pulls`)) {
    if (!isListedBot(scope, pull.user) || pull.head.sha !== (head ?? pull.head.sha)) continue;
    const isFree = mayOpenUnasked(context, repo, "adopt", factsOf(scope, pull));
    if (isFree && (await hasOwnFailure(scope, pull.head.sha, pull.base.ref))) await open(scope, "adopt", pull);
  }
}
