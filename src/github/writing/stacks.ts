import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { hasOpenPull, isMerged, loadCard, pullOf } from "../../core/rules/cards/lookups.js";
import { baseOf } from "../../core/rules/pulls/rules.js";
import { cardBelow, landingOf } from "../../core/rules/pulls/stacks.js";
import { NotYet, retried } from "../client/errors.js";
import { branchOf } from "../origin/branch.js";
import { requestRead } from "../read-requests.js";
import { readPullJson } from "../reading/pulls.js";
import type { RepoScope } from "../scope.js";
import { turnOffAutoMerge } from "./pull-state.js";

/** Any step may be repeated after a crash. Nothing is ever force-pushed. */
export async function restackCard(scope: RepoScope, { id, pullNumber }: Card): Promise<void> {
  const { context, api, root, repo } = scope;
  const pull = pullNumber !== null && (await readPullJson(scope, pullNumber));
  const card = loadCard(context, id);
  if (!pull || !hasOpenPull(context, card) || isFinished(card)) return;
  if (pullOf(context, card)?.queued) throw new NotYet("The pull request is in the merge queue.");
  const below = cardBelow(context, card);
  const base =
    below && isMerged(context, below) ? baseOf(repo, { base: landingOf(context, below) }) : baseOf(repo, card);
  const from = card.unstackFrom;
  // Auto-merge was meant for the other base.
  if (base !== pull.base.ref) await turnOffAutoMerge(scope, card, pull, `restack:${from}`);
  // The branch first, so that the pull request never shows the other card's change as its own.
  const push =
    from === null && !below ? null : await retried(scope.pusher.restack(branchOf(scope, { ...card, base }), from));
  if (push?.kind === "conflict") throw new NotYet("Someone is pushing to the branch.");
  if (base !== pull.base.ref) await api.send("PATCH", `${root}/pulls/${pull.number}`, { base });
  if (push || base !== pull.base.ref) await readPullJson(scope, pull.number);
  const conflicts = push?.kind === "conflicts_with_base";
  if (push && !conflicts && push.kind !== "pushed") throw new Error(`The base could not be merged in: ${push.reason}`);
  if (from === null) return;
  context.store.transaction(() => {
    apply(context, GITHUB, id, { name: "unstacked", from, conflicts });
    // GitHub's word on conflicts counts again from now.
    requestRead(scope, { read: "pull", repoId: repo.id, number: pull.number, tries: 0 });
  });
}
