/** A pull request in the place of one that GitHub has closed with its base, or will not let the App move. */

import { apply } from "../../core/door/apply.js";
import { retakeFacts } from "../../core/intake/take-facts.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { CardMessage, Write } from "../../core/model/outbox.js";
import type { Context } from "../../core/ports/context.js";
import { loadCard, pullOf } from "../../core/rules/cards/lookups.js";
import { objections } from "../../core/rules/cards/reviews.js";
import { openItems } from "../../core/rules/feedback/ledger.js";
import { ownerOf } from "../../core/rules/repos/owners.js";
import { tidy } from "../../core/text/plain.js";
import { NotYet } from "../client/errors.js";
import { ownershipNote } from "../ownership.js";
import type { PullJson } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { factsOf, readPullJson } from "../reading/pulls.js";
import { readWholePull } from "../reconcile/conversation.js";
import { isApp, type RepoScope } from "../scope.js";
import { inComments } from "./answers.js";
import { voiceOf } from "./command-answers.js";
import { describePull } from "./description.js";
import { findMarked, marked, withoutMarkers } from "./markers.js";
import { describeItem } from "./wording.js";

export async function openReplacement(
  scope: RepoScope,
  card: Card,
  former: PullJson,
  { branch, base }: Record<"branch" | "base", string>,
): Promise<void> {
  const { context, api, root, repo } = scope;
  // Nothing may be left unread on it.
  await readWholePull(scope, former.number);
  const key = `replaces:${former.number}`;
  const pulls = await api.list<PullJson>(`${root}/pulls`, { head: `${ownerOf(repo)}:${branch}`, state: "all" });
  const theirs = pulls.find(
    (each) => each.state === "open" && each.number !== former.number && !isApp(scope, each.user),
  );
  if (theirs) await readPullJson(scope, theirs.number);
  // A writer may have opened one, which is then the card's.
  if (loadCard(context, card.id).pullNumber !== former.number)
    throw new NotYet("The card has another pull request now.", context.clock.now());
  const description = pullOf(context, card)?.description ?? describePull(scope, card, { result: null }).body;
  const body = marked(withoutMarkers(description), key, [ownershipNote(scope)]);
  const fields = { title: former.title, body, head: branch, base, draft: former.draft };
  const opened = findMarked(scope, pulls, key) ?? (await api.send<PullJson>("POST", `${root}/pulls`, fields));
  const pull = { ...factsOf(scope, opened), ownDescription: tidy(body) };
  context.store.transaction(() => {
    apply(context, GITHUB, card.id, { name: "pull_replaced", from: former.number, pull });
    // It may have been closed or merged before a repeat found it.
    if (pull.state !== "open") apply(context, GITHUB, card.id, { name: "pull_read", pull });
    retakeFacts(context, repo, voiceOf(scope));
    // Checks may have ended while there was no pull request to heed them.
    requestRead(scope, { read: "checks", repoId: repo.id, number: pull.number });
  });
}

export function wordReplacement(
  context: Context,
  card: Card,
  { from, to }: CardMessage & { kind: "replaced" },
): Write[] {
  const open = [
    ...objections(context, card).map(({ reviewer }) => `${reviewer} has requested changes.`),
    ...openItems(context, card).map(describeItem),
  ];
  const lead = `This takes the place of #${from}, which could not be moved to its new base.`;
  const parts = [open.length > 0 ? `${lead} These are still open:` : lead, ...open.map((each) => `- ${each}`)];
  return [
    {
      kind: "comment",
      number: from,
      body: `This could not be moved to its new base, so #${to} takes its place. Say there what should change.`,
    },
    ...inComments(
      to,
      parts.map((body) => ({ body })),
    ),
  ];
}
