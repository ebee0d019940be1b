/** What is said on a card's issue or pull request, once it is known who said it. */

import { notePerson } from "../attendance.js";
import type { WriteContext } from "../context.js";
import { type Context, record, repoOf, settingsOf } from "../context.js";
import type { Remark } from "../facts.js";
import { questionIn } from "../holds/table.js";
import { hasOpenPull, isFinished } from "../lanes.js";
import type { Card, Draft } from "../model.js";
import { dismissReview, takeGitHubReview } from "../reviews.js";
import { paceOf } from "../words/remarks.js";
import { type NewFeedback, takeFeedback, takeLateFeedback, withdraw, withdrawByKey } from "./ledger.js";

/** The open pull request is the conversation; until there is one, the issue is. */
export function conversationOf(card: Card): number | null {
  return card.pull && (hasOpenPull(card) || card.issue === null) ? card.pull.number : card.issue;
}

/** What was said on the issue while no pull request was open counts, however late it is read. */
function isListening({ pull, issue, lane }: Card, { posting, saidAt }: Remark): boolean {
  const isOnIssue = posting.number === issue;
  if (!pull) return isOnIssue;
  if (pull.state !== "open") return isOnIssue && (saidAt <= pull.openedAt || saidAt >= (pull.closedAt ?? 0));
  if (pull.wasClosed && saidAt >= pull.wasClosed.from && saidAt <= pull.wasClosed.to) return true;
  // Times are whole seconds. Within that of the opening, the issue is read once more before the run ends.
  return posting.number === pull.number || saidAt < pull.openedAt || (saidAt === pull.openedAt && lane === "running");
}

/** Whether the card was listening when it was said, and has stopped since. */
function isLate(card: Card, remark: Remark): boolean {
  const { posting, saidAt, revision } = remark;
  const closedAt = card.pull?.number === posting.number ? card.pull.closedAt : null;
  const beforeClosing = closedAt !== null && saidAt <= closedAt && !remark.afterClosing;
  if (!isFinished(card)) return beforeClosing;
  // A `/kanban revise` has been told already that the card is finished.
  return revision === "" && saidAt < card.updatedAt && (beforeClosing || isListening(card, remark));
}

function asFeedback(context: Context, card: Card, remark: Remark, appNames: string[]): NewFeedback | null {
  const { key, kind, source, author, revision, verdict, place, posting, saidAt } = remark;
  const text = kind === "review" && verdict === "approve" ? "" : remark.text;
  const pace = paceOf(text, {
    mode: settingsOf(context, repoOf(context, card)).feedback,
    names: [...appNames, card.author.toLowerCase()],
    requestsChanges: verdict === "request_changes",
    inReview: kind !== "comment",
    awaitsAnswer: questionIn(card.stop) !== null && source === "person",
  });
  if (revision === "" && pace === null) return null;
  const body = [pace && text, revision].filter(Boolean).join("\n\n");
  return { key, kind, source, author, body, place, posting, saidAt, pace: revision === "" && pace ? pace : "directed" };
}

/** Remarks that arrive together, as a review and its comments do, move the card once. */
export function takeRemarks(context: WriteContext, card: Draft, remarks: Remark[], appNames: string[]): void {
  const { comments, feedback } = context.store;
  const items: NewFeedback[] = [];
  const late: NewFeedback[] = [];
  for (const remark of remarks) {
    const earlier = comments.byKey(card.id, remark.key);
    const item = asFeedback(context, card, remark, appNames);
    if (earlier) comments.save({ ...earlier, body: remark.text });
    else if (!item) withdrawByKey(context, card, remark.key);
    else if (isLate(card, remark)) late.push(item);
    else if (isListening(card, remark) || remark.revision !== "" || feedback.byKey(card.id, remark.key))
      items.push(item);
    else if (remark.posting.number === card.issue) addContext(context, card, remark);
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

/** Keeps what writers said before, or beside, the conversation. It is shown to agents, and asks nothing of them. */
export function addContext(
  context: WriteContext,
  card: Card,
  said: { key: string; author: string; text: string },
): void {
  const { comments } = context.store;
  if (said.text === "" || comments.byKey(card.id, said.key)) return;
  const { key, author, text: body } = said;
  comments.add({ cardId: card.id, kind: "context", key, author, body, at: context.clock.now() });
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
  const earlier = comments.byKey(card.id, key);
  if (earlier) comments.remove(earlier.id);
  setUnverified(context, card, key, null);
  withdrawByKey(context, card, key);
  const [kind, id] = key.split(":");
  if (kind !== "review") return;
  dismissReview(context, card, Number(id));
  for (const item of feedback.of(card.id)) if (item.posting?.reviewId === Number(id)) withdraw(context, card, item);
}
