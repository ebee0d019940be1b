/** What is said on a card's issue or pull request, once it is known who said it. */

import type { Card, Draft } from "../../model/card.js";
import type { NotActedOn } from "../../model/feedback.js";
import type { Remark } from "../../model/github.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { proseOf } from "../../text/markdown.js";
import { paragraphs } from "../../text/plain.js";
import { notePerson } from "../cards/attendance.js";
import { appNamesOf, record, repoOf, settingsFor, settingsOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { takeGitHubReview } from "../cards/reviews.js";
import { questionIn } from "../holds/table.js";
import { isCarriedOut } from "../plans/amendments.js";
import { ownerOf } from "../repos/owners.js";
import { asOf } from "../timeline/moments.js";
import { keepAsContext } from "./context.js";
import { type NewFeedback, takeFeedback, takeLateFeedback, withdrawByKey } from "./ledger.js";
import { mentionsAny, type Sorted, sortRemark } from "./sorting.js";

/** What a remark replies to, if the last word in its thread is the App's. */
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

/** Whether an item waits as feedback though its words are context's: it was promoted, or answered a question. */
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
export function takeRemarks(context: WriteContext, card: Draft, remarks: Remark[]): void {
  const { comments } = context.store;
  const appNames = appNamesOf(context);
  const items: NewFeedback[] = [];
  const late: NewFeedback[] = [];
  for (const remark of remarks) {
    const { key, source, text, revision, posting, hearing } = remark;
    const keep = (why: NotActedOn, body = text): void => keepAsContext(context, card, { ...remark, body }, why);
    if (hearing === "earlier") {
      keep(hearing, paragraphs(text, revision));
      continue;
    }
    const known = comments.byKey(card.id, key);
    // On an accepted plan, edited words count as said now.
    const isAmended = known !== undefined && hearing === "elsewhere" && isCarriedOut(card) && known.why !== hearing;
    if (isAmended) comments.remove(known.id);
    const kept = isAmended ? undefined : known;
    const item = asFeedback(context, card, remark, appNames);
    const isCalled =
      source === "person" && (revision !== "" || (posting.number === card.issue && mentionsAny(text, appNames)));
    // A bot's refreshing of what was found to be context is not worth another look.
    const stays = kept?.why === "earlier" || (source === "machine" && typeof item === "object" && item?.inDoubt);
    if (kept?.why && stays && !isCalled) keep(kept.why);
    else if (item === null || typeof item === "string" || hearing === "elsewhere") {
      withdrawByKey(context, card, key);
      keep(typeof item === "string" ? item : "elsewhere", isCarriedOut(card) ? paragraphs(text, revision) : text);
    } else {
      if (kept) comments.remove(kept.id);
      (hearing === "overtaken" ? late : items).push(item);
    }
  }
  takeLateFeedback(context, card, late);
  takeFeedback(context, card, items);
  const byPeople = remarks.filter(({ source }) => source === "person");
  if (byPeople.length > 0) notePerson(context, card);
  for (const { kind, author: reviewer, verdict, commit, posting, saidAt } of byPeople) {
    if (kind === "review" && verdict && commit && posting.number === card.pullNumber)
      takeGitHubReview(asOf(context, { at: saidAt }), card, { id: posting.id, reviewer, verdict, commit });
  }
}

export function setLocked(context: WriteContext, card: Draft, locked: boolean): void {
  if (card.locked === locked) return;
  card.locked = locked;
  record(context, card, "lock_changed", { locked });
  notify(context, card, { kind: "status" });
}
