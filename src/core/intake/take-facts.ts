/** Takes the due facts in GitHub's order, and hands what `decide` makes of each to `apply`. */

import { type Conversation, type Fact, isPost, type Post } from "../model/facts.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { openItems } from "../rules/feedback/ledger.js";
import { holderOf } from "../rules/timeline/tenures.js";
import { cardAwaitingSubject, giveSubject } from "./asks.js";
import { type Batch, decideIn, deliverRemarks, type Voice } from "./batch.js";
import { answerCalls } from "./calls.js";
import { takeEvent } from "./events.js";
import { takePost } from "./posts.js";
import { Findings, keyOf, type Query, queriesOn } from "./queries.js";
import { storedPost } from "./store-facts.js";
import { asksForCard, circleOf, dueIn } from "./timeline.js";

function take(batch: Batch, fact: Fact): void {
  const { facts } = batch.context.store;
  batch.requests = batch.requests.filter(({ id }) => id !== fact.id);
  // The fact is saved first, since what it sets off may make it due again.
  facts.save({ ...fact, due: false });
  if (!isPost(fact)) deliverRemarks(batch);
  const handled = isPost(fact) ? takePost(batch, fact) : { version: fact.version, ...takeEvent(batch, fact) };
  const taken = facts.get(fact.repoId, fact.key);
  if (taken) facts.save({ ...taken, handled });
}

function takeAll(batch: Batch, due: Fact[]): void {
  batch.requests = due.filter((fact) => asksForCard(fact) && !decideIn(batch, fact).isHistory);
  batch.calls = [];
  for (const { repoId, key } of due) {
    const fact = batch.context.store.facts.get(repoId, key);
    if (fact?.due) take(batch, fact);
  }
  deliverRemarks(batch);
  answerCalls(batch);
}

/** Gives each question card what has been read for it, and returns what has yet to be. */
function takeSubjects(context: Context, circle: Conversation[], findings: Findings): Query[] {
  return [...new Map(circle.map((where) => [where.number, where])).values()].flatMap((where): Query[] => {
    const card = cardAwaitingSubject(context, where);
    if (!card) return [];
    const facts = findings.subjects.get(where.number);
    const since = Math.min(...openItems(context, card).map(({ saidAt }) => saidAt));
    if (facts === undefined)
      return [
        { about: "history", where },
        { about: "subject", where, since },
      ];
    giveSubject(context, card, facts);
    return [];
  });
}

const batchOf = (context: Context, voice: Voice, findings: Findings): Batch => ({
  ...{ context, voice, findings },
  ...{ requests: [], remarks: new Map(), calls: [] },
});

/**
 * Takes all that is due around a conversation, in one transaction, so that no agent starts between two words. If GitHub
 * must be asked first, it returns the queries, and is to be called again with their findings.
 */
export function takeFacts(context: Context, where: Conversation, voice: Voice, findings: Findings): Query[] {
  const batch = batchOf(context, voice, findings);
  const stateOf = (query: Query): string | undefined => findings.asked.get(keyOf(query));
  return context.store.transaction(() => {
    for (;;) {
      const circle = [...circleOf(context, where), ...findings.read];
      const due = [...new Map(dueIn(context, circle).map((fact) => [fact.id, fact])).values()]
        .filter((fact) => holderOf(context, fact)?.ownership !== "lost")
        .map((fact) => ({ fact, queries: queriesOn(context, fact, findings) }))
        .filter(({ queries }) => queries.every((query) => stateOf(query) !== "refused"));
      const open = due.flatMap(({ queries }) => queries).filter((query) => !stateOf(query));
      if (open.length > 0) return [...new Map(open.map((each) => [keyOf(each), each])).values()];
      if (due.length === 0) return takeSubjects(context, circle, findings).filter((query) => !stateOf(query));
      takeAll(
        batch,
        due.map(({ fact }) => fact),
      );
    }
  });
}

/** Decides anew on the posts whose card or meaning a late pull request, closing or merge may have changed. */
export function retakeFacts(context: Context, repo: Repo, voice: Voice): void {
  context.store.transaction(() => {
    const due = dueIn(context, context.store.facts.reconsidered(repo.id));
    const unchanged = due.filter((fact) => isPost(fact) && !fact.ending && fact.handled?.version === fact.version);
    takeAll(batchOf(context, voice, new Findings()), unchanged);
  });
}

/** Counts a post that has no card as handled, with no word to its writer. It still counts if a card turns out to have been there. */
export function passOver(context: Context, post: Post): void {
  const fact = storedPost(context, post);
  if (fact && !fact.handled && !holderOf(context, post))
    context.store.facts.save({
      ...fact,
      due: false,
      handled: { version: fact.version, cardId: null, meaning: "context" },
    });
}
