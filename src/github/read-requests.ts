import { askedOf, type Card } from "../core/model/card.js";
import type { Conversation } from "../core/model/facts.js";
import { hasOpenPull } from "../core/rules/cards/lookups.js";
import { openItems } from "../core/rules/feedback/ledger.js";
import { isTurnedAway } from "../core/rules/repos/owners.js";
import { findPullUrls } from "../core/text/pull-urls.js";
import type { GitHubContext } from "./scope.js";

/** Something that the App tells itself to read. It waits in the inbox with the webhooks, and is retried like them. */
export type ReadRequest =
  | { read: "installations" }
  | { read: "repository"; repoId: number }
  /** Its state alone. `tries` counts the times that GitHub had not yet worked out whether it merges. */
  | { read: "pull"; repoId: number; number: number; tries: number }
  /** A writer has spoken on a pull request that has no card. */
  | { read: "unknown pull"; repoId: number; number: number; saidAt: number }
  /** Only whether the comments that the board has from there still stand. */
  | ({ read: "deletions" } & Conversation)
  /** Only whether a review calls the App, on a pull request that has no card. */
  | { read: "review calls"; repoId: number; number: number }
  /** `issue` and `whole pull` take in all that was said there too. */
  | { read: "checks" | "review" | "issue state" | "issue" | "whole pull"; repoId: number; number: number };

export const wholeOf = ({ repoId, number, isPull }: Conversation): ReadRequest => ({
  read: isPull ? "whole pull" : "issue",
  repoId,
  number,
});

/** The name that such a row has in the inbox. */
export const READ_REQUEST = "kanbounce_reminder";

export const streamOf = (repoId: number | undefined, number: number | undefined): string =>
  `${repoId ?? "app"}${number === undefined ? "" : `#${number}`}`;

/** One that is still waiting is not added again, nor is one for a repository that is not served. */
export function requestRead({ context }: Pick<GitHubContext, "context">, request: ReadRequest, delay = 0): void {
  if ("repoId" in request && isTurnedAway(context, request.repoId)) return;
  const subject = streamOf(
    "repoId" in request ? request.repoId : undefined,
    "number" in request ? request.number : undefined,
  );
  const key = `${delay > 0 ? "later " : ""}${request.read}:${subject}`;
  // Reading a conversation takes its turn among that conversation's webhooks. Nothing else may hold them up.
  const stream = delay === 0 && "number" in request ? subject : key;
  const payload = { name: READ_REQUEST, body: request };
  context.store.inbox.add({ payload, stream, priority: 0, at: context.clock.now() + delay, key, merges: true });
}

/** Has everything about a card read again. */
export function requestReadsOf(github: GitHubContext, card: Card, withIssue: boolean): void {
  const { repoId, issue, pullNumber } = card;
  const { mentions, repos } = github.context.store;
  const asked = askedOf(card);
  if (asked && repoId !== null) return void requestRead(github, wholeOf({ ...asked, repoId }));
  const spokenOn = openItems(github.context, card).map(({ posting }) => posting?.number);
  for (const number of new Set([pullNumber ?? undefined, ...spokenOn])) {
    if (repoId !== null && number !== undefined && number !== issue)
      requestRead(github, { read: "whole pull", repoId, number });
  }
  if (repoId !== null && issue !== null) {
    const read = withIssue || !hasOpenPull(github.context, card) ? "issue" : "issue state";
    requestRead(github, { read, repoId, number: issue });
  }
  for (const { host, repo, number } of mentions.open(card.id).flatMap(({ url }) => findPullUrls(url))) {
    const id = host === new URL(github.webUrl).host ? repos.byName(repo)?.id : undefined;
    if (id !== undefined) requestRead(github, { read: "pull", repoId: id, number, tries: 0 });
  }
}
