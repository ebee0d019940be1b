import { editCard } from "../../core/edit.js";
import { hearMergeability } from "../../core/feedback/head.js";
import { hasOpenPull, isFinished } from "../../core/lanes.js";
import type { Card } from "../../core/model.js";
import { linkPull, observePull, type PullFacts } from "../../core/pulls/life.js";
import { hearClosingPull, settleMentions } from "../../core/pulls/mentions.js";
import { rulesOn } from "../../core/pulls/rules.js";
import { closedIssues } from "../../core/words/remarks.js";
import { unlessGone } from "../client/errors.js";
import type { PullJson } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { askAbout, branchPath, isApp, type RepoScope } from "../scope.js";
import { isWriter } from "./access.js";
import { isOwnCheckRequired, passOtherPull } from "./required-check.js";
import { readRules } from "./rules.js";

const FIRST_MERGEABLE_WAIT_MS = 1000;
const MERGEABLE_TRIES = 7;

export function factsOf(pull: PullJson, queued = false): PullFacts {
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

/** The card that a pull request belongs to, or would once linked. */
function ownerOf({ context, repo }: RepoScope, pull: PullJson): Card | undefined {
  const { cards } = context.store;
  const linked = cards.byPull(repo.id, pull.number);
  if (linked || pull.head.repo?.id !== repo.id) return linked;
  const card = cards.byBranch(repo.id, pull.head.ref);
  if (!card || hasOpenPull(card)) return undefined;
  // A closed one counts if it was opened for this card, and closed before the board heard of it.
  const isNewer = pull.number > (card.pull?.number ?? 0) && Date.parse(pull.created_at) > card.createdAt - 1000;
  return pull.state === "open" || isNewer ? card : undefined;
}

/** A pull request lags behind its branch after a push, so a head that the board does not expect is checked. */
async function trueHead({ api, root }: RepoScope, pull: PullJson, card: Card | undefined): Promise<string> {
  if (!card?.head || card.head === pull.head.sha || pull.state !== "open") return pull.head.sha;
  const ref = await unlessGone(
    api.get<{ object: { sha: string } }>(`${root}/git/ref/heads/${branchPath(pull.head.ref)}`),
  );
  return ref?.object.sha ?? pull.head.sha;
}

const fence = (card: Card | undefined): string => JSON.stringify([card?.id, card?.pull, card?.head]);

function cardsClosedBy({ context, repo }: RepoScope, pull: PullJson): Card[] {
  return closedIssues(pull.body ?? "", repo.fullName).flatMap(
    (issue) => context.store.cards.byIssue(repo.id, issue) ?? [],
  );
}

/** Whether the board has any stake in this pull request. */
export function concernsBoard(scope: RepoScope, pull: PullJson): boolean {
  const mentioned = scope.context.store.mentions.byUrl(pull.html_url.toLowerCase()).length > 0;
  return mentioned || ownerOf(scope, pull) !== undefined || cardsClosedBy(scope, pull).length > 0;
}

interface PullHints {
  /** How often GitHub has not yet known whether it merges. */
  tries?: number;
  /** What a webhook said of the merge queue. */
  queued?: boolean;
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
  const pull = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  if (!pull) {
    settleMentions(context, `${repo.url}/pull/${number}`, false);
    return null;
  }
  const isRetargeted = before !== undefined && before.base !== pull.base.ref;
  const ruled = isRetargeted ? await readRules(scope, pull.base.ref) : scope;
  const queued = before ? await isQueued(ruled, pull, hints.queued ?? (before.pull?.queued || undefined)) : false;
  const facts = { ...factsOf(pull, queued), head: await trueHead(scope, pull, before) };
  const trusted =
    !before && concernsBoard(scope, pull) && (isApp(scope, pull.user) || (await isWriter(scope, pull.user)));

  const applied = store.transaction(() => {
    // The board moved on while GitHub was being asked, so the answer may be the older of the two.
    if (fence(store.cards.byPull(repo.id, number)) !== fence(before)) return false;
    const owner = before || trusted ? ownerOf(scope, pull) : undefined;
    if (owner) {
      editCard(context, owner.id, (card) => {
        if (!before) linkPull(context, card, facts);
        observePull(context, card, facts);
        if (typeof pull.mergeable === "boolean") hearMergeability(context, card, pull.head.sha, pull.mergeable);
      });
      const unknown = facts.state === "open" && (pull.mergeable === null || facts.head !== pull.head.sha);
      if (unknown && !isFinished(owner) && tries < MERGEABLE_TRIES) {
        requestRead(
          scope,
          { repoId: repo.id, number, read: "pull", tries: tries + 1 },
          FIRST_MERGEABLE_WAIT_MS * 2 ** tries,
        );
      }
    }
    // Whoever merged it has write access, whoever wrote it.
    const closes = pull.base.ref === repo.defaultBranch && (trusted || before || facts.state === "merged");
    for (const { id } of closes ? cardsClosedBy(scope, pull) : []) {
      const mergedAt = pull.merged_at === null ? null : Date.parse(pull.merged_at);
      if (id !== owner?.id) editCard(context, id, (card) => hearClosingPull(context, card, facts, mergedAt));
    }
    settleMentions(context, facts.url, facts.state === "open");
    return true;
  });
  if (!applied) return readPullJson(scope, number, hints);
  if (!store.cards.byPull(repo.id, number)) await passOtherPull(scope, pull);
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

/** The card of a pull request that someone has spoken on. The news of its opening, or reopening, may still be on its way. */
export async function cardOfPull(scope: RepoScope, number: number, saidToBeOpen: boolean): Promise<Card | undefined> {
  const { cards } = scope.context.store;
  const card = cards.byPull(scope.repo.id, number);
  if (card) return saidToBeOpen && !hasOpenPull(card) ? readPull(scope, number) : card;
  return awaitsPull(scope) || isOwnCheckRequired(scope) ? readPull(scope, number) : undefined;
}
