/** A pull request's one status comment and one check run. Both are worded when sent, so edits merge. */

import type { Card } from "../../core/model/card.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import { countOpen } from "../../core/rules/feedback/ledger.js";
import { paragraphs, plural } from "../../core/text/plain.js";
import { describeSpending } from "../../core/views/stats.js";
import { unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { RepoScope } from "../scope.js";
import { postCheck } from "./check-run.js";
import { describeEvidence } from "./evidence.js";
import { findMarked, marked } from "./markers.js";
import { planStatus } from "./plans.js";
import { listComments } from "./repeats.js";
import { cardLink, describeSettingsError, describeTurn } from "./wording.js";
import { postComment } from "./writes.js";

function statusText(scope: RepoScope, card: Card): string {
  const { context, repo } = scope;
  const { runs } = context.store;
  const open = countOpen(context, card);
  const cap = settingsOf(context, repo).max_review_rounds;
  const facts = [
    // People may send it back more often than the cap.
    card.reviewRounds > 0 && `Rework round ${card.reviewRounds}${card.reviewRounds > cap ? "" : ` of ${cap}`}`,
    open > 0 && `${plural(open, "item")} of feedback open`,
    scope.publicUrl && `${cardLink(scope, card)} on the board`,
    describeSpending(runs.spending({ cardId: card.id })),
    "`/kanban help` lists the commands",
  ];
  return paragraphs(
    describeTurn(scope, card),
    describeEvidence(scope, card),
    repo.settingsError && describeSettingsError(repo.settingsError),
    `<sub>${facts.filter(Boolean).join(" · ")}</sub>`,
  );
}

async function postStatusComment(scope: RepoScope, number: number, text: string, begun: boolean): Promise<void> {
  const { statusComments } = scope.context.store;
  const last = statusComments.get(scope.repo.id, number);
  const version = digest(text);
  // After a lost answer, GitHub may hold other words than the last that are known to have arrived.
  if (last?.version === version && !begun) return;
  const edit = (id: number): Promise<unknown> =>
    unlessGone(scope.api.send("PATCH", `${scope.root}/issues/comments/${id}`, { body: marked(text, "status") }));
  let id = last?.commentId;
  if (id === undefined || (await edit(id)) === null) {
    // There may be one from before a restore, or from the board that had the pull request.
    id = findMarked(scope, await listComments(scope, number, { key: "status", begun }), "status")?.id;
    if (id !== undefined) await edit(id);
    id ??= await postComment(scope, number, text, { key: "status", begun: false });
  }
  statusComments.put({ repoId: scope.repo.id, number, commentId: id, version });
}

export async function postStatus(scope: RepoScope, card: Card, begun: boolean): Promise<void> {
  if (card.kind === "plan" && card.issue !== null)
    return postStatusComment(scope, card.issue, planStatus(scope, card), begun);
  // A finished card's pull request may have been adopted by another.
  if (card.pullNumber === null || scope.context.store.cards.byPull(scope.repo.id, card.pullNumber)?.id !== card.id)
    return;
  if (card.ownership === "asked") return;
  // The check first, since a locked conversation takes no comment.
  if (card.head !== null) await postCheck(scope, card, card.head, begun);
  await postStatusComment(scope, card.pullNumber, statusText(scope, card), begun);
}
