/** A finding stands from the review that raises it until a reviewer, a writer or an approval ends it. */

import type { Card, Draft } from "../../model/card.js";
import type { Feedback, Posting, Review } from "../../model/feedback.js";
import { type Finding, placeOfFinding } from "../../model/findings.js";
import type { AgentResult, Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { oneLine } from "../../text/plain.js";
import { record, takesFeedback } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { approvalsOf, followsAnswer } from "../cards/reviews.js";
import type { FieldsOf } from "../commands/command.js";
import { addFeedback, withdraw } from "../feedback/ledger.js";
import { isOpen } from "../feedback/states.js";
import { reopenThread, waiverOfPush } from "./fixes.js";

type Reported = NonNullable<AgentResult["findings"]>[number];

/** Those that stand, and are not optional. */
export const blockingFindings = ({ store }: Context, card: Card): Finding[] =>
  store.findings.standing(card).filter(({ optional }) => !optional);

/** Where a writer could end one. A pull request that was replaced keeps its threads. */
export const findingThreads = ({ store }: Context, card: Card): Posting[] =>
  store.findings.standing(card).flatMap(({ posting }) => posting ?? []);

const lastItemOf = ({ store }: Context, card: Card, { id }: Finding): Feedback | undefined =>
  store.feedback.ofFinding(id).findLast(({ cardId, state }) => cardId === card.id && state !== "withdrawn");

/** Whether a finished run of the card's author has had the item, and that run's fix is not gone. */
const isAnswered = (item: Feedback | undefined): boolean => item?.state === "addressed" && !item.lostFix;

/** Makes an item of each that has no open one. It does not move the card. */
export function handToAuthor(context: WriteContext, card: Draft, findings: Finding[]): void {
  for (const finding of findings) {
    const { id: findingId, reviewer: author, body, posting } = finding;
    const [item, { path, line }] = [lastItemOf(context, card, finding), placeOfFinding(finding)];
    if (item && isOpen(item)) continue;
    if (item?.outcome === "fixed") reopenThread(context, card, item);
    const place = path === null ? null : { path, line, commit: (finding.moved ?? finding).head ?? undefined };
    addFeedback(context, card, { kind: "finding", source: "machine", author, body, place, posting, findingId });
  }
}

/** Those that must be dealt with, and that no run of this card's author has had. */
export const unansweredFindings = (context: Context, card: Card): Finding[] =>
  blockingFindings(context, card).filter((finding) => !isAnswered(lastItemOf(context, card, finding)));

function resolve(context: WriteContext, card: Draft, findings: Finding[], by: string): void {
  if (findings.length === 0) return;
  for (const finding of findings) {
    context.store.findings.save({ ...finding, resolvedBy: by }, finding);
    const item = lastItemOf(context, card, finding);
    // A run that has it already still owes its answer.
    if (item?.state === "pending") withdraw(context, card, item);
  }
  record(context, card, "findings_resolved", { findings: findings.map(({ id }) => id), by });
}

function resolveWithThreads(context: WriteContext, card: Draft, findings: Finding[], by: string): void {
  resolve(context, card, findings, by);
  const findingIds = findings.filter(({ line }) => line !== null).map(({ id }) => id);
  if (findingIds.length > 0) notify(context, card, { kind: "findings_ended", findingIds });
}

export function withdrawFindings(context: WriteContext, card: Draft, said: FieldsOf["findings_withdrawn"]): void {
  const standing = context.store.findings.standing(card).filter(({ id }) => said.findingIds.includes(id));
  resolveWithThreads(context, card, standing, said.by);
}

export function takeResolvedThreads(context: WriteContext, card: Draft, { threads }: FieldsOf["threads_read"]): void {
  for (const by of new Set(threads.map((thread) => thread.by))) {
    const ids = new Set(threads.filter((thread) => thread.by === by).map(({ id }) => id));
    const theirs = context.store.findings.standing(card).filter(({ posting }) => ids.has(posting?.threadId ?? 0));
    resolve(context, card, theirs, by);
  }
}

export const findingsWithLostFix = (context: Context, card: Card): Finding[] =>
  blockingFindings(context, card).filter((finding) => lastItemOf(context, card, finding)?.lostFix);

/** Who has ended the finding without naming it, if anyone has. */
function enderOf(context: Context, card: Card, finding: Finding, approvals: Review[]): string | undefined {
  const item = lastItemOf(context, card, finding);
  if (item?.lostFix) return waiverOfPush(context, card, item.lostFix)?.reviewer;
  if (!item || !isAnswered(item)) return undefined;
  if (card.reviewer === null) return card.author;
  return approvals.findLast((review) => followsAnswer(context, review, item))?.reviewer;
}

/** An approval ends what the author had answered before it. With no reviewer, the answer does. */
export function followAnswers(context: WriteContext, card: Draft): void {
  const standing = card.kind === "change" ? blockingFindings(context, card) : [];
  if (standing.length === 0) return;
  const approvals = approvalsOf(context, card);
  const enders = standing.map((finding) => enderOf(context, card, finding, approvals));
  for (const by of new Set(enders)) {
    const theirs = standing.filter((_, at) => enders[at] === by);
    if (by !== undefined) resolveWithThreads(context, card, theirs, by);
  }
}

const identityOf = ({ path, line, body }: Pick<Finding, "path" | "line" | "body">): string =>
  JSON.stringify([path, line, oneLine(body)]);

/** Gives the finding that each report is: one that stands already, or a new one. */
function enter(context: WriteContext, card: Draft, run: Run, reports: Reported[]): Finding[] {
  const { findings } = context.store;
  const optional = run.result?.verdict !== "request_changes";
  const known = new Map(
    findings.standing(card).map((each) => [identityOf({ ...each, ...placeOfFinding(each) }), each]),
  );
  const entered = new Map<number, Finding>();
  for (const report of reports) {
    const path = report.path?.trim().replace(/^\.\//, "") || null;
    const said = { path, line: (path && report.line) || null, body: report.body };
    const finding =
      known.get(identityOf(said)) ??
      findings.add({
        ...{ cardId: card.id, repoId: card.repoId, pullNumber: card.pullNumber, runId: run.id, reviewer: run.profile },
        ...{ ...said, head: run.work?.commit ?? null, optional, moved: null, posting: null, resolvedBy: null },
      });
    // An approval would end one that the author has answered, and its repeat would then come back as new.
    const isEnded = run.result?.verdict === "approve" && isAnswered(lastItemOf(context, card, finding));
    const isOptional = optional && (finding.optional || isEnded);
    findings.save({ ...finding, optional: isOptional }, finding);
    known.set(identityOf(said), { ...finding, optional: isOptional });
    entered.set(finding.id, finding);
  }
  return [...entered.values()];
}

/** What a request for changes is about, beside what it lists. */
function impliedBy(context: WriteContext, card: Draft, run: Run, listed: Finding[]): Finding[] {
  const { summary, resolved } = run.result ?? {};
  const standing = blockingFindings(context, card);
  // Whoever names what is resolved has judged the rest. Another reviewer's silence says nothing of them.
  const meansStanding = resolved !== undefined || (listed.length === 0 && !summary);
  if (meansStanding && standing.length > 0) return standing;
  return listed.length > 0 ? [] : enter(context, card, run, [{ body: summary || "The reviewer requested changes." }]);
}

/** Takes what a finished review says of findings, old and new. */
export function takeFindings(context: WriteContext, card: Draft, run: Run): void {
  const { verdict, findings: reports = [], resolved = [] } = run.result ?? {};
  const ids = new Set(resolved);
  const over = context.store.findings.standing(card).filter(({ id }) => ids.has(id));
  resolveWithThreads(context, card, over, run.profile);
  const listed = enter(context, card, run, reports);
  if (verdict !== "request_changes") return;
  const wanted = [...listed, ...impliedBy(context, card, run, listed)];
  if (takesFeedback(context, card)) handToAuthor(context, card, wanted);
}

/** The pull request that the card had when the run ended. Its review goes there, though the card has left it since. */
export function reviewedPullOf({ store }: Context, { id, cardId }: Run): number | undefined {
  const events = store.events.ofKinds(cardId, "pr_linked", "run_ended");
  const end = events.findIndex(({ kind, data }) => kind === "run_ended" && data.run === id);
  const link = events.findLast(({ kind }, at) => kind === "pr_linked" && at < end);
  return link?.data.number as number | undefined;
}

export function notePostings({ store }: WriteContext, _card: Card, { postings }: FieldsOf["findings_posted"]): void {
  for (const [id, posting] of postings) {
    const finding = store.findings.get(id);
    if (finding) store.findings.save({ ...finding, posting }, finding);
    for (const item of store.feedback.ofFinding(id)) store.feedback.save({ ...item, posting }, item);
  }
}
