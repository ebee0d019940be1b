/** What was deleted on GitHub is not kept on the board either: it may have been a secret, pasted by mistake. */

import { askedOf, type Draft, type Stop } from "../../model/card.js";
import { type Conversation, removalKey } from "../../model/facts.js";
import type { Feedback, Posting } from "../../model/feedback.js";
import type { AgentResult } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { DELETED, quotesOf, withoutQuotes } from "../../text/quotes.js";
import { pullOf, record } from "../cards/lookups.js";
import { enqueue, sayIn } from "../cards/messages.js";
import { dismissReview } from "../cards/reviews.js";
import type { FieldsOf } from "../commands/command.js";
import { amendPull } from "../pulls/life.js";
import { withdraw, withdrawByKey } from "./ledger.js";

type Erase = (text: string) => string;

export const isIssueDeleted = ({ store }: Context, where: Conversation): boolean =>
  store.facts.get(where.repoId, removalKey(where))?.kind === "deleted";

function eraseInStop(stop: Stop | null, erase: Erase): Stop | null {
  if (stop?.over)
    return { ...stop, over: { ...stop.over, stop: eraseInStop(stop.over.stop, erase) ?? stop.over.stop } };
  return stop && "text" in stop ? { ...stop, text: erase(stop.text) } : stop;
}

/** The fields of a result that hold an agent's prose. */
const PROSE = ["summary", "body", "reason", "title", "text", "commit_message", "nothing_to_do"];

const eraseInResult = (result: AgentResult, erase: Erase): AgentResult =>
  JSON.parse(JSON.stringify(result), (key, value) =>
    PROSE.includes(key) && typeof value === "string" ? erase(value) : value,
  );

/** The reason of a block, and what agents made of the words. */
function eraseInHistory(context: WriteContext, card: Draft, erase: Erase): void {
  const { store } = context;
  card.stop = eraseInStop(card.stop, erase);
  if (card.returnTo) card.returnTo = { ...card.returnTo, stop: eraseInStop(card.returnTo.stop, erase) };
  for (const event of store.events.ofKinds(card.id, "blocked", "block_loop_detected")) {
    const { reason } = event.data;
    if (typeof reason === "string" && erase(reason) !== reason)
      store.events.save({ ...event, data: { ...event.data, reason: erase(reason) } });
  }
  for (const run of store.runs.of(card.id)) {
    if (run.result) store.runs.save({ ...run, result: eraseInResult(run.result, erase) });
  }
  for (const finding of store.findings.of(card))
    store.findings.save({ ...finding, body: erase(finding.body) }, finding);
  const description = pullOf(context, card)?.description;
  if (description) amendPull(context, card, { description: erase(description) });
}

function conversationsOf({ store }: WriteContext, card: Draft): Conversation[] {
  const asked = askedOf(card);
  return asked && card.repoId !== null ? [{ ...asked, repoId: card.repoId }] : store.tenures.of(card.id);
}

/** What still stands in the card's task and conversations is no secret, and nor is an address on GitHub itself. */
function isStillShown(context: WriteContext, card: Draft, { url }: Posting): (quote: string) => boolean {
  const posts = conversationsOf(context, card).flatMap(({ repoId, number }) =>
    context.store.facts.postsIn(repoId, number),
  );
  const texts = [card.title, card.body, ...posts.filter(({ ending }) => !ending).map(({ body }) => body)];
  const shown = texts.join("\n").replace(/^\s*>.*/gm, "");
  const origin = URL.parse(url)?.origin;
  return (quote) => shown.includes(quote) || (!/\s/.test(quote) && quote.startsWith(`${origin}/`));
}

/** An item keeps its place and its outcome. Its words go, in every version, and so do their copies. */
function erasePost(
  context: WriteContext,
  card: Draft,
  { key, posting: deleted, at, texts }: FieldsOf["post_deleted"],
): void {
  const { id, url, number } = deleted;
  const { comments, feedback } = context.store;
  const isIt = ({ posting, key: own }: Pick<Feedback, "posting" | "key">): boolean =>
    own === key || (posting?.id === id && posting.number === number);
  const [items, said] = [feedback.of(card.id), comments.of(card.id)];
  const words = quotesOf([...texts, ...[...items, ...said].filter(isIt).map(({ body }) => body)]);
  if (words.length === 0) return;
  const isShown = isStillShown(context, card, deleted);
  const quotes = words.filter((quote) => !isShown(quote));
  const erase: Erase = (text) => withoutQuotes(text, quotes);
  for (const item of items) {
    const { posting, answer } = item;
    const thread = posting?.thread?.filter(({ body }) => erase(body) === body);
    const body = isIt(item) ? DELETED : item.kind === "finding" ? erase(item.body) : item.body;
    feedback.save({ ...item, body, answer: answer && erase(answer), posting: posting && { ...posting, thread } }, item);
  }
  for (const comment of said) {
    if (isIt(comment)) comments.remove(comment.id);
    else if (comment.kind === "audit") comments.save({ ...comment, body: erase(comment.body) });
  }
  eraseInHistory(context, card, erase);
  record(context, card, "post_deleted");
  for (const place of conversationsOf(context, card).filter((each) => !isIssueDeleted(context, each))) {
    const write = { kind: "redact", number: place.number, isPull: place.isPull, url, quotes, since: at } as const;
    // A reply that quotes it may still wait in either stream.
    sayIn(context, place, write, `redact:${place.repoId}#${place.number}:${id}`);
    enqueue(
      context,
      `K${card.id}`,
      { ...write, repoId: place.repoId },
      { key: `K${card.id}:redact:${place.number}:${id}` },
    );
  }
}

function dropPost(context: WriteContext, card: Draft, key: string): void {
  withdrawByKey(context, card, key);
  const kept = context.store.comments.byKey(card.id, key);
  if (kept) context.store.comments.remove(kept.id);
}

export function deletePost(context: WriteContext, card: Draft, post: FieldsOf["post_deleted"]): void {
  erasePost(context, card, post);
  dropPost(context, card, post.key);
}

/** A review takes its verdict and its comments with it. */
export function dismissPost(context: WriteContext, card: Draft, { key, reviewId }: FieldsOf["post_dismissed"]): void {
  const { comments, feedback } = context.store;
  dropPost(context, card, key);
  dismissReview(context, card, reviewId);
  for (const each of comments.of(card.id)) if (each.posting?.reviewId === reviewId) comments.remove(each.id);
  for (const item of feedback.of(card.id)) if (item.posting?.reviewId === reviewId) withdraw(context, card, item);
}
