/** How a pull request that is not the App's gets a card with no comment: by the label, `adopt_from` or `review_pulls`. */

import { isHandled } from "../../core/intake/issues.js";
import { adoptPullRequest, type PullOpening, reviewPullRequest } from "../../core/intake/opening.js";
import { person } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import { parseComment } from "../../core/rules/commands/parser.js";
import { awaitsAutomaticReview } from "../../core/rules/pulls/review-only.js";
import { BoardError } from "../../core/tools/errors.js";
import type { PullJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { answererFor, explainOnIssue } from "../writing/command-answers.js";
import { isListedBot, isWriter } from "./access.js";
import { hasOwnFailure } from "./checks.js";
import { hasBoardLabel, lastLabelling } from "./issues.js";
import { readPullOpening } from "./opening.js";

/** What was said so far is context. A command is left to be run. */
const openingFor = (scope: RepoScope, number: number, by: string): Promise<PullOpening> =>
  readPullOpening(scope, number, { by, precedes: ({ body }) => parseComment(body).commands.length === 0 });

/** Returns why the board refused, if it did. */
function refusalOf({ context }: RepoScope, open: () => unknown): string | null {
  try {
    context.store.transaction(open);
    return null;
  } catch (error) {
    if (error instanceof BoardError) return error.message;
    throw error;
  }
}

export async function readPullLabel(scope: RepoScope, pull: PullJson): Promise<void> {
  const { number, state } = pull;
  const { context, repo } = scope;
  const card = context.store.cards.byPull(repo.id, number);
  const hasAuthor = card?.kind === "change" && !isFinished(card);
  if (state !== "open" || !hasBoardLabel(scope, pull)) return;
  const event = await lastLabelling(scope, number);
  const labelling = event && { repoId: repo.id, issue: number, eventId: event.id, at: Date.parse(event.created_at) };
  if (!labelling || isHandled(context, labelling)) return;
  const by = !hasAuthor && (await isWriter(scope, event.actor)) && event.actor?.login;
  const opening = by && (await openingFor(scope, number, by));
  context.store.transaction(() => {
    context.store.labellings.put(labelling);
    const refusal =
      by && opening && refusalOf(scope, () => adoptPullRequest(context, person(by), opening, answererFor(scope)));
    if (refusal) explainOnIssue(scope, number, `No card was made. ${refusal}`);
  });
}

/** Each commit is tried once, so that a refusal costs no more calls. */
async function openOnce(
  scope: RepoScope,
  pull: PullJson,
  open: (opening: PullOpening) => unknown,
  isDue: () => Promise<boolean>,
  isFree = (card: Card | undefined): boolean => card === undefined,
): Promise<void> {
  const { context, repo } = scope;
  const tried = { repoId: repo.id, key: `pull:${pull.number}`, version: pull.head.sha };
  const isTaken = (): boolean => !isFree(context.store.cards.byPull(repo.id, pull.number));
  if (isTaken() || context.store.posts.get(repo.id, tried.key)?.version === tried.version || !(await isDue())) return;
  const opening = await openingFor(scope, pull.number, pull.user?.login ?? "");
  context.store.transaction(() => {
    context.store.posts.put(tried);
    const reason = isTaken() ? null : refusalOf(scope, () => open(opening));
    if (reason) scope.log.warn({ repo: repo.fullName, pull: pull.number, reason }, "no card was made");
  });
}

export async function reviewIfWanted(scope: RepoScope, pull: PullJson): Promise<void> {
  const { context, repo } = scope;
  if (!settingsOf(context, repo).review_pulls || pull.state !== "open" || pull.draft) return;
  const review = (opening: PullOpening): unknown =>
    reviewPullRequest(context, person(pull.user?.login ?? ""), opening, answererFor(scope), true);
  await openOnce(scope, pull, review, () => isWriter(scope, pull.user), awaitsAutomaticReview);
}

/** No list of changes tells of a failed check, so each listed bot's pull request is asked about. `head` narrows that. */
export async function adoptRedPulls(scope: RepoScope, head?: string): Promise<void> {
  const { context, api, root, repo } = scope;
  if (settingsOf(context, repo).adopt_from.length === 0) return;
  for (const pull of await api.list<PullJson>(`${root}/pulls`)) {
    if (!isListedBot(scope, pull.user) || pull.head.sha !== (head ?? pull.head.sha)) continue;
    const adopt = (opening: PullOpening): unknown =>
      adoptPullRequest(context, person(pull.user?.login ?? ""), opening, answererFor(scope));
    await openOnce(scope, pull, adopt, () => hasOwnFailure(scope, pull.head.sha, pull.base.ref));
  }
}
