/** A pull request in the place of one that GitHub has closed with its base, or will not let the App move. */

import { apply } from "../../core/door/apply.js";
import { retakeFacts } from "../../core/intake/take-facts.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { CardMessage, Write } from "../../core/model/outbox.js";
import { isBoardLabel, loadCard, pullOf } from "../../core/rules/cards/lookups.js";
import { objections } from "../../core/rules/cards/reviews.js";
import { openItems } from "../../core/rules/feedback/ledger.js";
import { tidy } from "../../core/text/plain.js";
import { NotYet, unless } from "../client/errors.js";
import type { CommentJson, PullJson } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { factsOf, readPullJson } from "../reading/pulls.js";
import { readWholePull } from "../reconcile/conversation.js";
import { isApp, type RepoScope } from "../scope.js";
import { inComments } from "./answers.js";
import { ownershipNote } from "./claims.js";
import { voiceOf } from "./command-answers.js";
import { describePull } from "./description.js";
import { findMarked, marked, withoutMarkers } from "./markers.js";
import { pullsFrom } from "./repeats.js";
import { describeItem } from "./wording.js";

const REFUSALS = [403, 404, 422];

/** A label such as do-not-merge must not be lost. The board's own would ask for an adoption. */
async function copyLabelsAndReviewers(
  { context, api, root, repo }: RepoScope,
  from: PullJson,
  to: number,
): Promise<void> {
  const labels = (from.labels ?? [])
    .flatMap((label) => label?.name ?? [])
    .filter((name) => !isBoardLabel(context, repo, name));
  const reviewers = (from.requested_reviewers ?? []).flatMap((user) => user?.login ?? []);
  const teams = (from.requested_teams ?? []).flatMap(({ slug }) => slug ?? []);
  if (labels.length > 0) await unless(REFUSALS, api.send("POST", `${root}/issues/${to}/labels`, { labels }));
  // One call each, since GitHub refuses all of a list for one who cannot be asked.
  for (const fields of [
    ...reviewers.map((login) => ({ reviewers: [login] })),
    ...teams.map((slug) => ({ team_reviewers: [slug] })),
  ])
    await unless(REFUSALS, api.send("POST", `${root}/pulls/${to}/requested_reviewers`, fields));
}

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
  const pulls = await pullsFrom(scope, branch);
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
  await copyLabelsAndReviewers(scope, former, opened.number);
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

/** As after a restore. */
async function hasSaid(scope: RepoScope, number: number, start: string): Promise<boolean> {
  const comments = await scope.api.list<CommentJson>(`${scope.root}/issues/${number}/comments`);
  return comments.some(({ user, body }) => isApp(scope, user) && body?.startsWith(start));
}

export async function wordReplacement(
  scope: RepoScope,
  card: Card,
  { from, to }: CardMessage & { kind: "replaced" },
): Promise<Write[]> {
  const open = [
    ...objections(scope.context, card).map(({ reviewer }) => `${reviewer} has requested changes.`),
    ...openItems(scope.context, card).map(describeItem),
  ];
  const lead = `This takes the place of #${from}, which could not be moved to its new base.`;
  if (await hasSaid(scope, to, lead)) return [];
  const parts = [open.length > 0 ? `${lead} These are still open:` : lead, ...open.map((each) => `- ${each}`)];
  return inComments(
    to,
    parts.map((body) => ({ body })),
  );
}
