/** Resolves review threads, and opens them again. Each is known by its first comment. */

import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { Posting } from "../../core/model/feedback.js";
import { messageOf } from "../../core/tools/errors.js";
import { isTransient, NotYet, unlessGone } from "../client/errors.js";
import type { InlineJson } from "../payloads.js";
import { isPersonsLogin, threadsOf } from "../reading/threads.js";
import { isApp, type RepoScope } from "../scope.js";
import { withoutMarkers } from "./markers.js";
import { mayLag } from "./repeats.js";
import { safe } from "./wording.js";

type Wish = "resolve" | "unresolve";

const mutationFor = (wish: Wish): string =>
  `mutation ($threadId: ID!) { ${wish}ReviewThread(input: {threadId: $threadId}) { thread { id } } }`;

/** What a person has resolved stays so. */
export async function setThreads(
  scope: RepoScope,
  number: number,
  firstCommentIds: number[],
  wish: Wish,
): Promise<void> {
  const left = new Set(firstCommentIds);
  try {
    for await (const { id, firstCommentId, isResolved, resolvedBy } of threadsOf(scope, number)) {
      const isDue = wish === "resolve" ? !isResolved : isResolved && !isPersonsLogin(scope, resolvedBy);
      if (left.delete(firstCommentId) && isDue) await scope.api.graphql(mutationFor(wish), { threadId: id });
      if (left.size === 0) return;
    }
  } catch (error) {
    const began = scope.context.store.tenures.in(scope.repo.id, number)[0]?.began.at ?? 0;
    if (isTransient(error) || !mayLag(scope, began)) throw error;
    throw new NotYet(`GitHub may not list the new pull request yet: ${messageOf(error)}`);
  }
}

export async function resolveFindingThreads(scope: RepoScope, findingIds: number[]): Promise<void> {
  const findings = findingIds.flatMap((id) => scope.context.store.findings.get(id) ?? []);
  const postings = findings.flatMap(({ resolvedBy, posting }) => (resolvedBy !== null && posting) || []);
  for (const number of new Set(postings.map((posting) => posting.number))) {
    const ids = postings.filter((posting) => posting.number === number).map(({ id }) => id);
    await setThreads(scope, number, ids, "resolve");
  }
}

export const postingOf = (number: number, { id, html_url: url }: InlineJson): Posting => ({
  number,
  id,
  threadId: id,
  url,
});

/** Looks for the threads of the standing findings that have none, by their place and their words. */
export async function findThreads(scope: RepoScope, card: Card): Promise<void> {
  const { context, api, root } = scope;
  const number = card.pullNumber;
  if (number === null) return;
  const comments = (await unlessGone(api.list<InlineJson>(`${root}/pulls/${number}/comments`))) ?? [];
  const own = comments.filter(({ user, in_reply_to_id }) => isApp(scope, user) && !in_reply_to_id);
  const postings = context.store.findings.standing(card).flatMap(({ id, posting, path, line, body }) => {
    if (posting) return [];
    const words = safe(body).trim();
    const posted = own.find(
      (each) => each.path === path && each.original_line === line && withoutMarkers(each.body ?? "").endsWith(words),
    );
    return posted ? [[id, postingOf(number, posted)] satisfies [number, Posting]] : [];
  });
  apply(context, GITHUB, card.id, { name: "findings_posted", postings });
}
