/** What an author's "fixed" comes to. */

import type { Card, Draft } from "../../model/card.js";
import { type Fact, isPost } from "../../model/facts.js";
import type { Feedback, LostFix, Review } from "../../model/feedback.js";
import type { Fix, InspectionReport, RunChange } from "../../model/inspection.js";
import type { Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { isBot } from "../../text/bots.js";
import { record, repoOf, settingsFor, takesFeedback } from "../cards/lookups.js";
import { enqueue } from "../cards/messages.js";
import { followsAnswer, isGivenAfter } from "../cards/reviews.js";
import { UNANSWERED } from "../feedback/ledger.js";
import { routeIfParked } from "../feedback/loops.js";

/** What a run has changed that could fix the item. With `null`, its "fixed" is only a claim. */
export function changeBy(
  { store }: Context,
  run: Run | undefined,
  commit: string | null,
  { place }: Feedback,
): "commit" | "plan" | "description" | null {
  if (run?.role === "planner" && run.result?.plan !== undefined) return "plan";
  if (commit !== null) return "commit";
  return run && place === null && store.events.hasDescribed(run.id) ? "description" : null;
}

export type ShownOutcome = NonNullable<Feedback["outcome"]> | "claimed" | "removed";

/** An item's outcome, as far as the board can vouch for it. */
export function outcomeOf(context: Context, item: Feedback): ShownOutcome | null {
  const { outcome, lostFix, runId, answeredIn } = item;
  if (outcome !== "fixed") return outcome;
  if (lostFix) return "removed";
  return answeredIn !== null || changeBy(context, context.store.runs.get(runId ?? 0), null, item) ? "fixed" : "claimed";
}

const startOf = (run: Run | undefined): string | undefined => run?.work?.onto ?? run?.work?.base;

/** The page on GitHub with all of a run's commits, where `commit` alone would lack some. */
export function linkToCommits(context: Context, card: Card, run: Run | undefined, commit: string): string | null {
  const [repo, start] = [repoOf(context, card), startOf(run)];
  return repo && start && run?.work?.hasSeveral ? `${repo.url}/compare/${start}...${commit}` : null;
}

export const fixedItems = ({ store }: Context, card: Card): Feedback[] =>
  store.feedback.withOutcome(card.id, "fixed").filter(({ answeredIn }) => answeredIn !== null);

export function lastChangeOf({ store }: Context, card: Card): RunChange | null {
  const run = store.runs.get(card.savedRunId);
  const from = startOf(run);
  return from && run?.work ? { from, to: run.work.commit } : null;
}

const lastRunHadPeoplesItems = ({ store }: Context, { id, savedRunId }: Card): boolean =>
  (["delivered", "addressed"] as const)
    .flatMap((state) => store.feedback.inState(id, state))
    .some(({ runId, source }) => runId === savedRunId && source === "person");

export function fixesOf(context: Context, card: Card): Fix[] {
  const fixes = new Map<string, Fix>();
  const answersPeople = lastRunHadPeoplesItems(context, card);
  for (const { id, source, runId, answeredIn: to, place, lostFix } of fixedItems(context, card)) {
    const from = fixes.get(to ?? "")?.from ?? startOf(context.store.runs.get(runId ?? 0));
    if (!from || !to) continue;
    const fix = fixes.get(to) ?? { from, to, items: [] };
    // Only a person can ask for a person's fix to be taken back.
    const mayBeTakenBack = answersPeople || source === "machine";
    fix.items.push({ id, path: place?.path ?? null, isRemoved: lostFix !== null, mayBeTakenBack });
    fixes.set(to, fix);
  }
  return [...fixes.values()];
}

/** A bot does not mean to overrule a person. One that does so after every rework is left to a writer. */
function opensAgain(context: Context, card: Card, item: Feedback, by: string | null): boolean {
  if (item.source !== "person" || !isBot(by) || !takesFeedback(context, card)) return false;
  const losses = context.store.events.ofKinds(card.id, "fix_removed").filter(({ data }) => data.feedback === item.id);
  return losses.length <= Math.max(settingsFor(context, card).max_review_rounds, 1);
}

/** The App resolves a thread when the author says that it is fixed. */
export function reopenThread(context: Context, { id: cardId, repoId }: Card, { posting }: Feedback): void {
  if (repoId === null || posting?.threadId === undefined) return;
  const { number, threadId } = posting;
  enqueue(context, `K${cardId}`, { kind: "unresolve", number, threadId, repoId });
}

/** Returns the item if it is open again. */
function loseFix(context: WriteContext, card: Draft, item: Feedback, head: string, by: string | null): Feedback[] {
  const { feedback, findings } = context.store;
  const seq = record(context, card, "fix_removed", { feedback: item.id, by });
  const lost = { ...item, lostFix: { head, by, seq, at: context.clock.now() } };
  const isOpen = opensAgain(context, card, item, by);
  feedback.save(isOpen ? { ...lost, ...UNANSWERED, state: "pending" } : lost, item);
  const finding = findings.get(item.findingId ?? 0);
  if (finding) findings.save({ ...finding, resolvedBy: null }, finding);
  reopenThread(context, card, item);
  return isOpen ? [item] : [];
}

export function followFixes(context: WriteContext, card: Draft, head: string, report: InspectionReport): void {
  const { removed, restored, rewrittenBy } = report;
  const by = rewrittenBy ?? (context.store.events.last(card.id, "head_changed")?.data.by as string | undefined) ?? null;
  const reopened: Feedback[] = [];
  for (const item of fixedItems(context, card)) {
    if (item.lostFix && restored.includes(item.id)) context.store.feedback.save({ ...item, lostFix: null }, item);
    if (!item.lostFix && removed.includes(item.id)) reopened.push(...loseFix(context, card, item, head, by));
  }
  // A bot's push must not lift what stops the card.
  if (card.stop === null)
    routeIfParked(
      context,
      card,
      reopened.map(({ body }) => body),
    );
}

/** A writer's approval or accept says that the card may be merged without what was lost or unanswered before it. */
const waiversOf = ({ store }: Context, card: Card): Review[] =>
  store.reviews.standing(card.id).filter(({ verdict, origin }) => verdict === "approve" && origin !== "run");

/** The board dates a push by when it heard of it, so an approval of that very commit counts whatever its time. */
export const waiverOfPush = (context: Context, card: Card, push: Omit<LostFix, "by">): Review | undefined =>
  waiversOf(context, card).findLast((review) =>
    review.head === push.head ? review.seq > push.seq : isGivenAfter(context, review, push),
  );

const hasEnded = (fact: Fact | undefined): boolean => fact !== undefined && isPost(fact) && fact.ending !== null;

/** People's items that were left unanswered, or have lost their fix, and that no writer has approved or accepted since. */
export function unsettledItems(context: Context, card: Card): Feedback[] {
  const { store } = context;
  const lost = store.feedback.withOutcome(card.id, "fixed").filter(({ lostFix }) => lostFix !== null);
  const items = [...store.feedback.withOutcome(card.id, "unanswered"), ...lost].filter(
    ({ source }) => source === "person",
  );
  if (items.length === 0) return [];
  const waivers = waiversOf(context, card);
  const isWaived = (item: Feedback): boolean =>
    item.lostFix
      ? waiverOfPush(context, card, item.lostFix) !== undefined
      : waivers.some((review) => followsAnswer(context, review, item));
  // A post that was edited has passed its key to a later item.
  const isCurrent = ({ key, posting }: Feedback): boolean =>
    posting === null || (key !== null && !hasEnded(store.facts.get(card.repoId ?? 0, key)));
  return items.filter((item) => isCurrent(item) && !isWaived(item));
}
