import { concernsBoard, settleMentions, takePull } from "../../core/intake/pulls.js";
import { retakeFacts } from "../../core/intake/take-facts.js";
import { type Card, reviewedOf } from "../../core/model/card.js";
import type { PullFacts } from "../../core/model/github.js";
import { isFinished } from "../../core/model/lanes.js";
import { hasOpenPull, isMerged, openPullOf, pullOf, settingsOf } from "../../core/rules/cards/lookups.js";
import { stateOfPull } from "../../core/rules/pulls/life.js";
import { ridersOf } from "../../core/rules/pulls/merges.js";
import { isOwnCheckRequired } from "../../core/rules/pulls/required-check.js";
import { awaitsAutomaticReview } from "../../core/rules/pulls/review-only.js";
import { rulesOn } from "../../core/rules/pulls/rules.js";
import { stackingOf } from "../../core/rules/pulls/stacking.js";
import { cardBelow, formerlyBelow } from "../../core/rules/pulls/stacks.js";
import { closedIssues } from "../../core/text/closing.js";
import { retried, unlessGone } from "../client/errors.js";
import { branchOf } from "../origin/branch.js";
import type { PullJson, Schemas } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { askAbout, branchPath, noteOpener, type RepoScope } from "../scope.js";
import { voiceOf } from "../writing/command-answers.js";
import { isWriterOrApp } from "./access.js";
import { wasClosedWithBase } from "./activity.js";
import { readDescription } from "./description.js";
import { readOtherPull } from "./required-check.js";
import { readRules } from "./rules.js";

const FIRST_MERGEABLE_WAIT_MS = 1000;
const MERGEABLE_TRIES = 7;

export function factsOf({ repo }: RepoScope, pull: PullJson, queued = false): PullFacts {
  const state = pull.merged_at ? "merged" : pull.state === "open" ? "open" : "closed";
  const { number, html_url: url, draft = false, head, base } = pull;
  return {
    number,
    url,
    state,
    draft,
    queued,
    openedAt: Date.parse(pull.created_at),
    closedAt: pull.closed_at ? Date.parse(pull.closed_at) : null,
    head: head.sha,
    branch: head.ref,
    base: base.ref,
    fromFork: head.repo?.id !== repo.id,
    mergedAt: pull.merged_at ? Date.parse(pull.merged_at) : null,
    mergeCommit: (pull.merged_at && pull.merge_commit_sha) || undefined,
    closes: closedIssues(pull.body ?? "", repo.fullName),
  };
}

const IN_QUEUE = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { isInMergeQueue } }
}`;

/**
 * REST does not tell, so GraphQL is asked wherever there may be a queue. `lastKnown` stands where it has no such
 * field, as on an older Enterprise Server.
 */
export async function isQueued(scope: RepoScope, pull: PullJson, lastKnown?: boolean): Promise<boolean> {
  if (pull.state !== "open" || (lastKnown === undefined && !rulesOn(scope.repo, pull.base.ref).mergeQueue))
    return false;
  type Answer = { pullRequest: { isInMergeQueue: boolean } };
  const answer = await askAbout<Answer>(scope, IN_QUEUE, pull.number);
  return answer?.pullRequest.isInMergeQueue ?? lastKnown ?? false;
}

/** A pull request lags behind its branch after a push, so a head that the board does not expect is checked. */
async function trueHead({ api, root }: RepoScope, pull: PullJson, card: Card | undefined): Promise<string> {
  if (!card?.head || card.head === pull.head.sha || pull.state !== "open") return pull.head.sha;
  const ref = await unlessGone(api.get<Schemas["git-ref"]>(`${root}/git/ref/heads/${branchPath(pull.head.ref)}`));
  return ref?.object.sha ?? pull.head.sha;
}

function fence({ context, repo }: RepoScope, number: number): string {
  const card = context.store.cards.byPull(repo.id, number);
  const pull = card && pullOf(context, card);
  return JSON.stringify([card?.id, pull && stateOfPull(pull), card?.head]);
}

/** Undefined where the board's answer so far stands. */
async function readLostBase(
  scope: RepoScope,
  card: Card,
  pull: PullJson,
  wasOpen: boolean,
  below?: Card,
): Promise<boolean | undefined> {
  const { context } = scope;
  const isClosed = card.kind === "change" && pull.state !== "open" && !pull.merged_at;
  const mayHave = wasOpen || (card.unstackFrom !== null && !isFinished(card) && !pullOf(context, card)?.lostBase);
  if (!isClosed || !mayHave) return undefined;
  const lower = below ?? formerlyBelow(context, card);
  return wasClosedWithBase(scope, pull, (lower && pullOf(context, lower)?.closedAt) ?? 0, wasOpen);
}

async function findLostCards(scope: RepoScope, card: Card, mergedHead: string): Promise<number[]> {
  const lost: number[] = [];
  for (const { rider, ...commits } of ridersOf(scope.context, card, mergedHead)) {
    const stacking = stackingOf(scope.context, rider);
    if (stacking && (await retried(scope.pusher.isLost(branchOf(scope, rider), commits, stacking))))
      lost.push(rider.id);
  }
  return lost;
}

interface PullHints {
  /** How often GitHub has not yet known whether it merges. */
  tries?: number;
  /** What a webhook said of the merge queue. */
  queued?: boolean;
  /** The head that a webhook told of. It had been pushed when that webhook arrived. */
  head?: string;
  pushedBy?: string;
  /** The pull requests stacked on it that wait for this reading. */
  above?: number[];
}

/**
 * Brings the board in line with a pull request as it is now, and returns what was read. A webhook only says when to look,
 * so their order does not matter.
 */
export async function readPullJson(scope: RepoScope, number: number, hints: PullHints = {}): Promise<PullJson | null> {
  const { tries = 0 } = hints;
  const { context, api, root, repo } = scope;
  const { store } = context;
  const before = store.cards.byPull(repo.id, number);
  const known = fence(scope, number);
  const pull = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  if (!pull) {
    settleMentions(context, `${repo.url}/pull/${number}`, false);
    return null;
  }
  if (before) noteOpener(scope, pull);
  const isRetargeted = before !== undefined && before.base !== pull.base.ref;
  const wasOpen = before !== undefined && hasOpenPull(context, before);
  // What a merge, a closing or a new base means depends on whether the pull request below was merged first.
  const below = wasOpen && (isRetargeted || pull.state !== "open") ? cardBelow(context, before) : undefined;
  const { above = [] } = hints;
  const lower = below && openPullOf(context, below);
  if (lower && !above.includes(lower.number)) await readPullJson(scope, lower.number, { above: [...above, number] });
  const ruled = isRetargeted ? await readRules(scope, pull.base.ref) : scope;
  const queued = before
    ? await isQueued(ruled, pull, hints.queued ?? (pullOf(context, before)?.queued || undefined))
    : false;
  const head = await trueHead(scope, pull, before);
  const lostBase = before && (await readLostBase(scope, before, pull, wasOpen, below));
  const isNewlyMerged = before !== undefined && pull.merged_at && !isMerged(context, before);
  const lostCards = isNewlyMerged ? await findLostCards(scope, before, head) : undefined;
  const push = head === hints.head && { headAt: scope.receivedAt, pushedBy: hints.pushedBy };
  const facts = { ...factsOf(scope, pull, queued), head, ...push, lostBase, lostCards };
  const trusted = !before && concernsBoard(context, repo, facts) && (await isWriterOrApp(scope, pull.user));
  const mergeable = typeof pull.mergeable === "boolean" ? { head: pull.head.sha, cleanly: pull.mergeable } : undefined;

  const applied = store.transaction(() => {
    // The board moved on while GitHub was being asked, so the answer may be the older of the two.
    if (fence(scope, number) !== known) return false;
    const owner = takePull(context, repo, { pull: facts, mergeable, trusted });
    retakeFacts(context, repo, voiceOf(scope));
    const unknown = facts.state === "open" && (pull.mergeable === null || head !== pull.head.sha);
    if (owner && unknown && !isFinished(owner) && tries < MERGEABLE_TRIES) {
      const request = { repoId: repo.id, number, read: "pull", tries: tries + 1 } as const;
      requestRead(scope, request, FIRST_MERGEABLE_WAIT_MS * 2 ** tries);
    }
    return true;
  });
  if (!applied) return readPullJson(scope, number, hints);
  const card = store.cards.byPull(repo.id, number);
  if (card && !reviewedOf(card)?.fromFork) await readDescription(scope, card, pull);
  if (!card || card.kind === "review") await readOtherPull(scope, pull, facts);
  if (awaitsAutomaticReview(card) && settingsOf(context, repo).review_pulls)
    requestRead(scope, { read: "review", repoId: repo.id, number });
  return pull;
}

/** The same, for a caller who wants its card. */
export async function readPull(scope: RepoScope, number: number, hints?: PullHints): Promise<Card | undefined> {
  await readPullJson(scope, number, hints);
  return scope.context.store.cards.byPull(scope.repo.id, number);
}

/** Whether a pull request that the board does not know could be on one of its branches. */
export const awaitsPull = ({ context, repo }: RepoScope): boolean =>
  context.store.cards.hasUnfinishedWithoutOpenPull(repo.id);

/** For a pull request that someone has spoken on. The news of its opening, closing or reopening may still be on its way. */
export async function readPullIfBehind(scope: RepoScope, number: number, saidToBeOpen: boolean): Promise<void> {
  const card = scope.context.store.cards.byPull(scope.repo.id, number);
  const mayBeBehind = card
    ? saidToBeOpen !== hasOpenPull(scope.context, card)
    : awaitsPull(scope) || isOwnCheckRequired(scope.repo);
  if (mayBeBehind) await readPullJson(scope, number);
}
