/** What is said on a card's issue or pull request, once it is known who said it. */

import { notePerson } from "../attendance.js";
import { type Context, record, repoOf, settingsOf } from "../context.js";
import { hasOpenPull, isFinished, reviewingProfile } from "../lanes.js";
import type { Card, Place, Posting, Source } from "../model.js";
import { paceOf } from "../words/remarks.js";
import { type NewFeedback, takeFeedback, takeLateFeedback, withdraw, withdrawByKey } from "./ledger.js";
import { approve } from "./route.js";

export interface Remark {
  key: string;
  kind: "comment" | "review" | "inline";
  source: Source;
  author: string;
  /** What it says, less any command. */
  text: string;
  /** The text of its `/kanban revise`, which always counts. */
  revision: string;
  /** The verdict of the review that it is, or belongs to. */
  verdict: "approve" | "request_changes" | null;
  /** The commit that the review saw. */
  commit: string | null;
  /** By GitHub's clock. */
  saidAt: number;
  /** Its place is known to have been closed by then, which times in whole seconds cannot always tell. */
  afterClosing: boolean;
  place: Place | null;
  posting: Posting;
}

/** The open pull request is the conversation; until there is one, the issue is. */
export function conversationOf(card: Card): number | null {
  return card.pull && (hasOpenPull(card) || card.issue === null) ? card.pull.number : card.issue;
}

/** What was said on the issue before the pull request was opened counts, however late it is heard. */
function isListening({ pull, issue, lane }: Card, { posting, saidAt }: Remark): boolean {
  if (pull?.state !== "open") return posting.number === issue;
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
  const { key, kind, source, author, revision, verdict, place, posting } = remark;
  const text = kind === "review" && verdict === "approve" ? "" : remark.text;
  const pace = paceOf(text, {
    mode: settingsOf(context, repoOf(context, card)).feedback,
    names: [...appNames, card.author.toLowerCase()],
    requestsChanges: verdict === "request_changes",
    inReview: kind !== "comment",
    awaitsAnswer: card.stop?.reason === "needs_input" && source === "person",
  });
  if (revision === "" && pace === null) return null;
  const body = [pace && text, revision].filter(Boolean).join("\n\n");
  return { key, kind, source, author, body, place, posting, pace: revision === "" && pace ? pace : "directed" };
}

/** Remarks that arrive together, as a review and its comments do, move the card once. */
export function hearRemarks(context: Context, card: Card, remarks: Remark[], appNames: string[]): void {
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
  const verdicts = byPeople.filter(({ kind, verdict, commit }) => kind === "review" && verdict && commit);
  for (const verdict of verdicts) noteVerdict(context, card, verdict);
  const last = verdicts.at(-1);
  if (last?.verdict === "approve") hearApproval(context, card, last);
}

/** A writer's later review takes the place of their earlier one. */
function noteVerdict(context: Context, card: Card, { author, verdict, commit, posting }: Remark): void {
  const own = card.approvals.find(({ login }) => login === author);
  if ((own?.reviewId ?? 0) > posting.id || (!own && verdict !== "approve") || commit === null) return;
  const others = card.approvals.filter((approval) => approval !== own);
  card.approvals = verdict === "approve" ? [...others, { login: author, head: commit, reviewId: posting.id }] : others;
  record(context, card, "approvals_changed", { by: author, verdict });
}

/** An approval counts only for the commit that it saw. */
function hearApproval(context: Context, card: Card, remark: Remark): void {
  const { author, commit } = remark;
  if (commit === null || commit !== card.head || !isListening(card, remark)) return;
  if (card.lane === "review") approve(context, card, author);
  else if (card.approvedHead !== commit && (card.lane === "running" || card.stop)) {
    card.approvedHead = commit;
    record(context, card, "accepted", { by: author, head: commit });
  }
}

/** Keeps what writers said before, or beside, the conversation. It is shown to agents, and asks nothing of them. */
export function addContext(context: Context, card: Card, said: { key: string; author: string; text: string }): void {
  const { comments } = context.store;
  if (said.text === "" || comments.byKey(card.id, said.key)) return;
  const { key, author, text: body } = said;
  comments.add({ cardId: card.id, kind: "context", key, author, body, at: context.clock.now() });
}

export function forgetRemark(context: Context, card: Card, key: string): void {
  const earlier = context.store.comments.byKey(card.id, key);
  if (earlier) context.store.comments.remove(earlier.id);
  withdrawByKey(context, card, key);
}

/** Dismissing a review withdraws its comments with it, and an approval no longer counts. */
export function dismissReview(context: Context, card: Card, reviewId: number): void {
  const dismissed = card.approvals.find((approval) => approval.reviewId === reviewId);
  if (dismissed) {
    card.approvals = card.approvals.filter((approval) => approval !== dismissed);
    const stands = card.approvals.some(({ head }) => head === card.head) || reviewingProfile(card) !== null;
    if (!stands && card.approvedHead === dismissed.head) card.approvedHead = null;
    record(context, card, "approvals_changed", { by: dismissed.login, verdict: null });
  }
  for (const item of context.store.feedback.of(card.id)) {
    if (item.posting?.reviewId === reviewId) withdraw(context, card, item);
  }
}
