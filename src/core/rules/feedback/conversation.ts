/** What is said on a card's issue or pull request, once it is known who said it. */

import type { Card, Draft } from "../../model/card.js";
import type { Remark, Said } from "../../model/facts.js";
import type { NotActedOn } from "../../model/feedback.js";
import { hasOpenPull, isFinished, takesFeedback } from "../../model/lanes.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { proseOf } from "../../text/markdown.js";
import { paragraphs } from "../../text/plain.js";
import { notePerson } from "../cards/attendance.js";
import { record, repoOf, settingsFor, settingsOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { dismissReview, takeGitHubReview } from "../cards/reviews.js";
import { questionIn } from "../holds/table.js";
import { ownerOf } from "../repos/owners.js";
import { keepAsContext } from "./context.js";
import { erasePost } from "./deleted.js";
import { type NewFeedback, takeFeedback, takeLateFeedback, withdraw, withdrawByKey } from "./ledger.js";
import { mentionsAny, type Sorted, sortRemark } from "./sorting.js";

/** The open pull request is the conversation; until there is one, the issue is. */
export function conversationOf(card: Card): number | null {
  return card.pull && (hasOpenPull(card) || card.issue === null) ? card.pull.number : card.issue;
}

/** The pull request that the card had at that time, if another has replaced it since. */
export function formerPullAt({ store }: Context, { id, pull }: Card, time: number): number | null {
  if (!pull || time > pull.openedAt) return null;
  const link = store.events.of(id).findLast(({ kind, at }) => kind === "pr_linked" && at < time);
  return link && link.data.number !== pull.number ? Number(link.data.number) : null;
}

/** What was said where the conversation then was counts, however late it is read. */
function isListening({ store }: Context, card: Card, remark: Remark): boolean {
  const { posting, saidAt, besideClosedPull, besideFormerPull } = remark;
  const { repoId, pull, issue, lane } = card;
  const isOnIssue = posting.number === issue;
  if (!isOnIssue && posting.number !== pull?.number)
    return saidAt <= (store.formerPulls.get(repoId ?? 0, posting.number)?.closedAt ?? 0);
  if (!pull || besideClosedPull) return isOnIssue;
  if (isOnIssue && saidAt <= (pull.adoptedAt ?? 0)) return true;
  if (besideFormerPull) return false;
  if (pull.state !== "open") return isOnIssue && (saidAt <= pull.openedAt || saidAt >= (pull.closedAt ?? 0));
  if (pull.wasClosed && saidAt >= pull.wasClosed.from && saidAt <= pull.wasClosed.to) return true;
  // Times are whole seconds. Within that of the opening, the issue is read once more before the run succeeds.
  const mayBeUnread = lane === "running" || card.successSeq < card.handoffSeq;
  return posting.number === pull.number || saidAt < pull.openedAt || (saidAt === pull.openedAt && mayBeUnread);
}

/** Whether the card was listening when it was said, and has stopped since. */
function isLate(context: Context, card: Card, remark: Remark, isCalled: boolean): boolean {
  const { posting, saidAt, revision } = remark;
  const accepted = card.plan?.acceptedBy && context.store.events.last(card.id, "plan_accepted");
  if (accepted) return revision === "" && saidAt < accepted.at;
  const closedAt = card.pull?.number === posting.number ? card.pull.closedAt : null;
  const beforeClosing = closedAt !== null && saidAt <= closedAt && !remark.afterClosing;
  if (!isFinished(card)) return beforeClosing;
  // A `/kanban revise` has been told already that the card is finished.
  return (
    revision === "" && saidAt < card.updatedAt && (beforeClosing || isCalled || isListening(context, card, remark))
  );
}

/** What it replies to, if the last word in its thread is the App's. */
function appsLastWord({ posting }: Remark, appNames: string[]): string | null {
  const last = posting.thread?.at(-1);
  return last && appNames.some((name) => last.author.toLowerCase() === `${name}[bot]`) ? last.body : null;
}

const asks = (text: string | null): boolean => text !== null && /[?？](?!\w)/.test(proseOf(text));

/** Outside threads: the author has answered people's latest comments with a question, and this is what comes next. */
function followsQuestion({ store }: Context, card: Card, { kind, key }: Remark): boolean {
  if (kind !== "comment" || store.comments.byKey(card.id, key)) return false;
  const last = store.feedback.lastUnthreaded(card.id);
  if (last?.state !== "addressed" || last.outcome === "ignored" || last.key === key) return false;
  return last.runId !== null && store.feedback.unthreadedAnswers(card.id, last.runId).some(asks);
}

function sort(context: Context, card: Card, remark: Remark, appNames: string[]): Sorted | null {
  const { kind, source, verdict, posting } = remark;
  const repo = repoOf(context, card);
  const isReply = posting.threadId !== undefined && posting.threadId !== posting.id;
  const lastWord = appsLastWord(remark, appNames);
  const isAsked = questionIn(card.stop) !== null || asks(lastWord);
  const approves = remark.accepts || (kind === "review" && verdict === "approve");
  return sortRemark(remark.text, {
    mode: settingsOf(context, repo).feedback,
    names: namesOf(card, appNames),
    owner: repo ? ownerOf(repo) : "",
    source,
    form: approves ? "approval" : isReply ? "reply" : kind,
    requestsChanges: verdict === "request_changes",
    isAnswer: source === "person" && (isAsked || followsQuestion(context, card, remark)),
    followsProposal: lastWord !== null && posting.thread?.length === 1,
  });
}

const namesOf = (card: Card, appNames: string[]): string[] => [...appNames, card.author.toLowerCase()];

/** Whether it waits as feedback though its words are context's: it was promoted, or answered a question. */
function wasRaised(context: Context, card: Card, remark: Remark, appNames: string[]): boolean {
  const known = context.store.feedback.byKey(card.id, remark.key);
  if (!known?.directed || (known.state !== "pending" && known.state !== "delivered")) return false;
  return sort(context, card, { ...remark, text: known.body }, appNames)?.why !== undefined;
}

/** Feedback, or why it is context. Null if it says nothing. */
function asFeedback(context: Context, card: Card, remark: Remark, appNames: string[]): NewFeedback | NotActedOn | null {
  const { key, kind, source, author, text, revision, place, posting, saidAt } = remark;
  const sorted = sort(context, card, remark, appNames);
  const said = { key, kind, source, author, place, posting, saidAt };
  if (revision !== "") return { ...said, body: paragraphs(sorted && !sorted.why && text, revision), pace: "directed" };
  if (!sorted) return null;
  if (wasRaised(context, card, remark, appNames)) return { ...said, body: text, pace: "directed" };
  const inDoubt = !sorted.sure && settingsFor(context, card).screener !== null;
  if (sorted.why && !inDoubt) return sorted.why;
  const pace = kind === "comment" && !mentionsAny(text, namesOf(card, appNames)) ? "loose" : "directed";
  return { ...said, body: text, pace, inDoubt, directed: sorted.sure || source === "machine" };
}

/** Remarks that arrive together, as a review and its comments do, move the card once. */
export function takeRemarks(context: WriteContext, card: Draft, remarks: Remark[], appNames: string[]): void {
  const { comments, feedback } = context.store;
  const items: NewFeedback[] = [];
  const late: NewFeedback[] = [];
  for (const remark of remarks) {
    const { key, source, text, revision, posting } = remark;
    const earlier = comments.byKey(card.id, key);
    const keep = (why: NotActedOn): void => keepAsContext(context, card, { ...remark, body: text }, why);
    const item = asFeedback(context, card, remark, appNames);
    const isCalled = revision !== "" || (posting.number === card.issue && mentionsAny(text, appNames));
    // A bot's refreshing of what was found to be context is not worth another look.
    const stays = earlier?.why === "earlier" || (source === "machine" && typeof item === "object" && item?.inDoubt);
    if (earlier?.why && stays && !(isCalled && source === "person")) keep(earlier.why);
    else if (item === null || typeof item === "string") {
      withdrawByKey(context, card, key);
      keep(item ?? "praise");
    } else if (isLate(context, card, remark, isCalled)) late.push(item);
    else if (!takesFeedback(card) || !(isListening(context, card, remark) || isCalled || feedback.byKey(card.id, key)))
      keep("elsewhere");
    else {
      if (earlier) comments.remove(earlier.id);
      items.push(item);
    }
  }
  takeLateFeedback(context, card, late);
  takeFeedback(context, card, items);
  const byPeople = remarks.filter(({ source }) => source === "person");
  if (byPeople.length > 0) notePerson(context, card);
  for (const { kind, author: reviewer, verdict, commit, posting } of byPeople) {
    if (kind === "review" && verdict && commit && posting.number === card.pull?.number)
      takeGitHubReview(context, card, { id: posting.id, reviewer, verdict, commit });
  }
}

/** What writers said before the card took over the conversation. */
export function addHistory(context: WriteContext, card: Card, said: Said[]): void {
  for (const each of said)
    if (!context.store.comments.byKey(card.id, each.key ?? "")) keepAsContext(context, card, each, "earlier");
}

export function setLocked(context: WriteContext, card: Draft, locked: boolean): void {
  if (card.locked === locked) return;
  card.locked = locked;
  record(context, card, "lock_changed", { locked });
  notify(context, card, { kind: "status" });
}

export function setUnverified(context: WriteContext, card: Draft, key: string, url: string | null): void {
  const known = card.unverifiedPosts.find((each) => each.key === key);
  if (url === null && !known) return;
  const others = card.unverifiedPosts.filter((each) => each !== known);
  card.unverifiedPosts = url === null ? others : [...others, { key, url }];
  record(context, card, url === null ? "post_verified" : "post_unverified", { url: url ?? known?.url });
}

/** A post was deleted, or a review dismissed. A review takes its verdict and its comments with it. */
export function removePost(context: WriteContext, card: Draft, key: string): void {
  const { comments, feedback } = context.store;
  const [kind, id] = key.split(":");
  setUnverified(context, card, key, null);
  withdrawByKey(context, card, key);
  if (kind !== "review") erasePost(context, card, Number(id));
  const earlier = comments.byKey(card.id, key);
  if (earlier) comments.remove(earlier.id);
  if (kind !== "review") return;
  dismissReview(context, card, Number(id));
  for (const each of comments.of(card.id)) if (each.posting?.reviewId === Number(id)) comments.remove(each.id);
  for (const item of feedback.of(card.id)) if (item.posting?.reviewId === Number(id)) withdraw(context, card, item);
}
