import type { Card, Draft } from "../../model/card.js";
import type { DispatchNote } from "../../model/dispatch.js";
import type { Hold } from "../../model/holds.js";
import { nextTurn, ROLES } from "../../model/roles.js";
import type { Intent, Role } from "../../model/runs.js";
import type { Profile, RunnerName } from "../../model/settings.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { amendNote, hasOpenPull, noteOf, record } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { move } from "../cards/move.js";
import { blockUnlessRunnable, profileProblem } from "../cards/preflight.js";
import { resumeStopped } from "../cards/stops.js";
import { handToAuthor, unansweredFindings } from "../evidence/findings.js";
import { endScreening, inDoubt } from "../feedback/screening.js";
import { waitBeforeRun } from "../holds/find.js";
import { budgetFor, isOutOfMoney } from "../holds/money.js";
import { endOf, holdSpec, isBrief, wantsPerson } from "../holds/table.js";
import { forgetStaleFixes } from "./held-fixes.js";
import { LEASE_MARGIN_MS } from "./remote.js";
import { forgetUnchecked, needsOnlyVerify } from "./unchecked.js";
import { hasVerify } from "./verification.js";

/** Each has a time-out of its own: two of the work, one of the base, and two of the last head. */
const MOST_CHECKS = 5;
const CHECKS_OF_PROOF = 2;
const GUARD_HOLDS = new Set(["rate_limited", "active_pr", "recent_success"]);

/**
 * A card that loses the race for a freed slot is held anew, and that is no news. Each run that spends its budget is, and
 * so is a pull request that holds the card after another has ceased to.
 */
function occasionOf(context: Context, card: Card, { reason }: Hold): string {
  const freed = reason === "active_pr" ? context.store.events.last(card.id, "pr_mention_ended") : undefined;
  if (!isOutOfMoney(context, card)) return `${reason}:${Math.max(card.unblockedSeq, freed?.seq ?? 0)}`;
  return `${reason}:run ${context.store.runs.recent(card.id, 1)[0]?.id}`;
}

/** The status tells of every hold, but notifies nobody. A question has none, and an issue may lack one. */
function isWorthAComment(context: Context, card: Card, hold: Hold, guarded: boolean): boolean {
  if (card.kind === "question") return !isBrief(hold);
  if (holdSpec(hold).quiet) return false;
  if (hasOpenPull(context, card)) return wantsPerson(hold) && !guarded;
  return wantsPerson(hold) || !context.store.statusComments.get(card.repoId ?? 0, card.issue ?? 0);
}

/** Queues the card if only a slot is missing; otherwise announces its hold, once, and sets its next look. */
function queueOrHold(context: WriteContext, card: Draft): Pick<DispatchNote, "queued" | "runner"> {
  const wait = waitBeforeRun(context, card);
  const { heldFor, settling } = noteOf(context, card);
  if (wait && wait.reason !== heldFor) {
    const guarded = card.lane === "ready" && GUARD_HOLDS.has(wait.reason);
    if (guarded) record(context, card, "respawn_guarded", { reason: wait.reason });
    if (isWorthAComment(context, card, wait, guarded))
      notify(context, card, { kind: "attention", reason: wait.reason }, occasionOf(context, card, wait));
  }
  const turn = nextTurn(card);
  const wanted = turn !== null && !card.paused;
  const runner = (turn && context.config.profiles.get(turn.profile)?.runner) ?? "local";
  const settlesAt = card.lane === "ready" || card.screener ? (settling?.until ?? 0) : 0;
  const isSettling = wanted && settlesAt > context.clock.now();
  const queued = wanted && !wait && !isSettling;
  const next = wait ? endOf(wait) : isSettling ? settlesAt : null;
  // The screener's wait must not outlast the card's schedule.
  const wakeAt = card.stop?.reason === "scheduled" ? Math.min(next ?? Infinity, card.stop.until) : next;
  amendNote(context, card, { heldFor: wait?.reason ?? null, runner, queued, wakeAt });
  notify(context, card, { kind: "status" });
  return { queued, runner };
}

/** Looks at a card whose `wakeAt` has come. */
export function wakeCard(context: WriteContext, card: Draft): void {
  if (card.stop?.reason === "scheduled" && card.stop.until <= context.clock.now())
    resumeStopped(context, card, "schedule");
  else if (card.stop?.reason !== "scheduled" || card.screener) queueOrHold(context, card);
}

function intentOf(context: Context, card: Card, role: Role): Intent {
  if (ROLES[role].writes && needsOnlyVerify(context, card)) return "verify";
  if (role === "answerer") return "answer";
  if (!ROLES[role].answersFeedback) return role === "screener" ? "screen" : "review";
  return card.successAt !== null || card.pullNumber !== null || card.unpushed !== null ? "rework" : "fresh";
}

/** A local run's lease grows with each phase, and a job's does not. */
function mostChecks(context: Context, card: Card, profile: Profile): number {
  return (hasVerify(context, card, profile) ? MOST_CHECKS : 0) + (profile.runner === "actions" ? CHECKS_OF_PROOF : 0);
}

function startRun(context: WriteContext, card: Draft, role: Role, name: string, profile: Profile): void {
  const { worksIn } = ROLES[role];
  if (worksIn) move(context, card, "start", worksIn);
  const { store, clock } = context;
  const startedAt = clock.now();
  const intent = intentOf(context, card, role);
  if (ROLES[role].writes && intent !== "verify") {
    forgetUnchecked(card);
    handToAuthor(context, card, unansweredFindings(context, card));
  }
  const steps = 1 + (ROLES[role].writes ? mostChecks(context, card, profile) : 0);
  const run = store.runs.add({
    cardId: card.id,
    role,
    intent,
    profile: name,
    runner: profile.runner,
    job: null,
    state: "running",
    phase: null,
    budget: intent === "verify" ? null : budgetFor(context, card),
    startHead: card.head,
    result: null,
    work: null,
    notes: [],
    refusedHosts: [],
    pictures: null,
    error: null,
    startedAt,
    leaseUntil: startedAt + steps * profile.timeout + LEASE_MARGIN_MS,
    handedInAt: null,
    endedAt: null,
    inputTokens: null,
    outputTokens: null,
    costUsd: null,
    isCostEstimated: false,
  });
  store.notes.noteTurn(card.id, run.id);
  const pending = store.feedback.inState(card.id, "pending");
  const items = ROLES[role].answersFeedback ? pending : role === "answerer" ? pending.slice(0, 1) : [];
  if (ROLES[role].writes) forgetStaleFixes(card, items);
  for (const item of items) store.feedback.save({ ...item, state: "delivered", runId: run.id }, item);
  if (role === "screener")
    for (const item of inDoubt(context, card)) store.feedback.save({ ...item, runId: run.id }, item);
  Object.assign(card, { liveRunId: run.id, onDisk: true });
  amendNote(context, card, { backoff: null, settling: null });
  record(context, card, "claimed", { run: run.id, role, profile: name, ...(intent === "verify" && { intent }) });
}

/** The one claim boundary: every way into a run, a review too, passes the guard and the preflight here. */
export function startNextRun(context: WriteContext, card: Draft, slot?: RunnerName): void {
  const turn = nextTurn(card);
  if (!turn || card.paused) return;
  const { queued, runner } = queueOrHold(context, card);
  // The profile may have moved to the other runner since the card was queued.
  if (!queued || (slot && slot !== runner)) return;
  if (turn.role === "screener") {
    const problem = profileProblem(context, card, turn.role, turn.profile);
    if (problem) return void endScreening(context, card, inDoubt(context, card), null, problem.detail);
  } else if (!blockUnlessRunnable(context, card)) return;
  const profile = context.config.profiles.get(turn.profile);
  if (profile) startRun(context, card, turn.role, turn.profile, profile);
}
