/** Stores facts, finds out what the board asks about them, and has it take them. */

import type { PullOpening } from "../../core/intake/opening.js";
import { type Acceptance, Findings, keyOf, type Query } from "../../core/intake/queries.js";
import { storeFacts } from "../../core/intake/store-facts.js";
import { retakeFacts, takeFacts } from "../../core/intake/take-facts.js";
import type { Conversation, Copy, Post } from "../../core/model/facts.js";
import { isHeadUnseen } from "../../core/rules/commands/stale.js";
import { otherRepos } from "../../core/rules/plans/steps.js";
import { isServed } from "../../core/rules/repos/owners.js";
import { holderOf, liveCardOf } from "../../core/rules/timeline/tenures.js";
import { isStorageFault } from "../../core/tools/errors.js";
import { isTransient, statusOf } from "../client/errors.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { isWriter } from "../reading/access.js";
import { pushOfHead } from "../reading/activity.js";
import { readPull } from "../reading/pulls.js";
import { readForNewCard } from "../reading/repos.js";
import { rereadObstacles } from "../reading/rules.js";
import { readFindingThreads } from "../reading/threads.js";
import { conversationIn, type RepoScope, scopeOf } from "../scope.js";
import { voiceOf } from "../writing/command-answers.js";
import { copiesOf } from "./copies.js";
import { listTurnings } from "./events.js";
import { requireReopening, storeWholeHistory } from "./history.js";
import { readEditors, readIssue } from "./issues.js";
import { closingPulls, readIssueOpening, readPullOpening } from "./opening.js";
import { type GitHubPost, listPosts } from "./posts.js";
import { readSubject } from "./subject.js";

/** A command that speaks of the head is judged against the head as it is now, and the time that it was pushed. */
async function readAcceptance(scope: RepoScope, post: Post): Promise<Acceptance> {
  const { context } = scope;
  const holder = holderOf(context, post);
  const card = holder?.pullNumber ? await readPull(scope, holder.pullNumber) : undefined;
  const pushed = card && isHeadUnseen(card, post) ? await pushOfHead(scope, card) : undefined;
  const writable: string[] = [];
  for (const name of holder ? otherRepos(context, holder) : []) {
    const repo = context.store.repos.byName(name);
    // What a new card there depends on is read too.
    const there = repo?.installed && isServed(context, repo) && (await readForNewCard(await scopeOf(scope, repo)));
    if (there && (await isWriter(there, { login: post.actor }))) writable.push(name);
  }
  return { pushed, writable };
}

async function readClosers(scope: RepoScope, number: number): Promise<void> {
  const where = conversationIn(scope, number, false);
  const pulls = (await closingPulls(scope, number)).map((pull) => pull.number);
  for (const each of new Set([...pulls, holderOf(scope.context, where)?.pullNumber]))
    if (each) await readPull(scope, each);
  const issue = liveCardOf(scope.context, where) && (await readIssue(scope, number));
  if (issue?.state !== "open") return;
  storeFacts(scope.context, await listTurnings(scope, where, false));
  requireReopening(scope, where, issue);
}

/** By number, the posts that one reading has listed. */
type Listings = Map<number, GitHubPost[] | undefined>;

async function findOut(scope: RepoScope, query: Query, findings: Findings, listings: Listings): Promise<unknown> {
  switch (query.about) {
    case "history":
      findings.read.push(query.where);
      if (query.where.isPull && holderOf(scope.context, query.where)) await readPull(scope, query.where.number);
      return listings.set(query.where.number, await storeWholeHistory(scope, query.where));
    case "pull":
      await readPull(scope, query.number);
      return storeFacts(scope.context, await listTurnings(scope, conversationIn(scope, query.number, true), false));
    case "closers":
      return readClosers(scope, query.number);
    case "obstacles":
      return rereadObstacles(scope);
    case "threads":
      return readFindingThreads(scope, holderOf(scope.context, query.where));
    case "subject": {
      const { where, since } = query;
      return findings.subjects.set(where.number, await readSubject(scope, where, since, listings.get(where.number)));
    }
    case "opening": {
      const { fact, base } = query;
      const opening = await (fact.isPull
        ? readPullOpening(scope, fact.number, fact.actor)
        : readIssueOpening(scope, fact, base));
      return opening && findings.openings.set(fact.key, opening);
    }
    case "acceptance":
      return findings.acceptances.set(query.fact.key, await readAcceptance(scope, query.fact));
    case "editors":
      return findings.editors.set(query.fact.key, await readEditors(scope, query));
  }
}

/** What GitHub refuses to say keeps back only the facts that depend on it, and is thrown once the rest is taken. */
export async function follow(scope: RepoScope, where: Conversation, copies: Copy[] = []): Promise<void> {
  const { context, repo } = scope;
  const [findings, voice] = [new Findings(), voiceOf(scope)];
  const listings: Listings = new Map();
  const refusals: unknown[] = [];
  const take = (): Query[] =>
    context.store.transaction(() => {
      storeFacts(context, copies.splice(0));
      const queries = takeFacts(context, where, voice, findings);
      retakeFacts(context, repo, voice);
      return queries;
    });
  for (let queries = take(); queries.length > 0; queries = take()) {
    for (const query of queries) {
      try {
        await findOut(scope, query, findings, listings);
        findings.asked.set(keyOf(query), "answered");
      } catch (error) {
        if (isTransient(error) || isStorageFault(error)) throw error;
        const asked = "where" in query ? query.where : where;
        const isGone = statusOf(error) === 410 && !asked.isPull && !(await readIssue(scope, asked.number));
        findings.asked.set(keyOf(query), isGone ? "answered" : "refused");
        if (!isGone) refusals.push(error);
      }
    }
  }
  // A card that has got a pull request needs its checks, and the reviews that stand on it.
  for (const opening of findings.openings.values())
    if ("found" in opening) requestRead(scope, wholeOf(conversationIn(scope, opening.number, true)));
  if (refusals.length > 0) throw refusals[0];
}

/** For a card that is asked for from outside GitHub. All that was said so far comes before it. */
export async function catchUpAndReadOpening(scope: RepoScope, number: number, by: string | null): Promise<PullOpening> {
  const opening = await readPullOpening(scope, number, by);
  const where = conversationIn(scope, number, true);
  await follow(scope, where, await copiesOf(scope, await listPosts(scope, where), { as: "history" }));
  return opening;
}
