/** What the board's one comment in a conversation says. */

import { type Card, planOf } from "../../core/model/card.js";
import type { Pull } from "../../core/model/pulls.js";
import { pullOf, settingsOf } from "../../core/rules/cards/lookups.js";
import { countOpen } from "../../core/rules/feedback/ledger.js";
import { code } from "../../core/text/markdown.js";
import { paragraphs, plural } from "../../core/text/plain.js";
import { describeSpending } from "../../core/views/stats.js";
import type { RepoScope } from "../scope.js";
import { describeEvidence } from "./evidence.js";
import { listSteps } from "./plans.js";
import { cardLink, describeSettingsError, describeTurn } from "./wording.js";

export const TAKEN_OVER = "Another board took this work over, so this comment no longer says how it stands.";

/** On an issue whose work has gone on to a pull request, the status only points there, and so needs no more edits. */
export function pointsToPull({ context }: RepoScope, card: Card, number: number): boolean {
  const pull = pullOf(context, card);
  return number === card.issue && pull !== null && pull.state !== "closed" && card.lane !== "archived";
}

export const formerPull = ({ context, repo }: RepoScope, card: Card, number: number): Pull | undefined =>
  number === card.pullNumber ? undefined : context.store.pulls.get(repo.id, number);

/** They are never edited again, so they say nothing of whose turn it is. */
function lastWords(scope: RepoScope, card: Card, { replacedBy }: Pull): string {
  if (replacedBy)
    return `This could not be moved to its new base, so #${replacedBy} takes its place. Say there what should change.`;
  const next = card.pullNumber === null ? "" : ` for #${card.pullNumber}`;
  return `${cardLink(scope, card)} has left this pull request${next}, so no agent works on it.`;
}

function footer(scope: RepoScope, card: Card): string {
  const { context, repo } = scope;
  const open = countOpen(context, card);
  const settings = settingsOf(context, repo);
  const cap = settings.max_review_rounds;
  const spending = context.store.runs.spending({ cardId: card.id });
  const facts = [
    // People may send it back more often than the cap.
    card.reviewRounds > 0 && `Rework round ${card.reviewRounds}${card.reviewRounds > cap ? "" : ` of ${cap}`}`,
    open > 0 && `${plural(open, "item")} of feedback open`,
    card.kind !== "review" && card.author !== settings.author && `Assigned to ${code(card.author)}`,
    scope.publicUrl && `${cardLink(scope, card)} on the board`,
    spending.runs > 0 && describeSpending(spending),
    "`/kanban help` lists the commands",
  ];
  return `<sub>${facts.filter(Boolean).join(" · ")}</sub>`;
}

export function statusText(scope: RepoScope, card: Card, number: number): string {
  const { settingsError } = scope.repo;
  const former = formerPull(scope, card, number);
  if (former) return lastWords(scope, card, former);
  if (card.ownership === "lost") return TAKEN_OVER;
  if (pointsToPull(scope, card, number))
    return `The work on this issue (${cardLink(scope, card)}) is in #${card.pullNumber}, which says how it stands.`;
  return paragraphs(
    describeTurn(scope, card),
    planOf(card)?.acceptedBy && listSteps(scope, card),
    // A review says itself what to look at.
    card.kind === "change" && number === card.pullNumber && describeEvidence(scope, card),
    settingsError && describeSettingsError(settingsError),
    footer(scope, card),
  );
}
