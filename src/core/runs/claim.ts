import { type Context, loadCard, notify, record } from "../context.js";
import { editCard } from "../edit.js";
import { nextTurn, waitBeforeRun } from "../holds.js";
import { hasOpenPull } from "../lanes.js";
import type { Card, Feedback, Intent, Role, Run } from "../model.js";
import { blockUnlessRunnable, findSkills } from "../preflight.js";
import type { Profile, RunnerName } from "../settings.js";
import { resumeStopped } from "../stops.js";
import type { Brief } from "./brief.js";
import { LEASE_MARGIN_MS } from "./remote.js";

const GUARD_HOLDS = new Set(["rate_limited", "active_pr", "recent_success"]);
/** Holds that need no word on an issue: they end soon, or the operator chose them. */
const PASSING_HOLDS = new Set(["retry_backoff", "board_paused", "repo_paused"]);

export interface Claim {
  run: Run;
  card: Card;
  profile: Profile;
  brief: Brief;
  /** The items in the brief, whole. */
  items: Feedback[];
}

/** Queues the card if only a slot is missing; otherwise announces its hold, once, and sets its next look. */
function queueOrHold(context: Context, card: Card): void {
  const wait = waitBeforeRun(context, card);
  if (wait && wait.reason !== card.heldFor) {
    const guarded = card.lane === "ready" && GUARD_HOLDS.has(wait.reason);
    if (guarded) record(context, card, "respawn_guarded", { reason: wait.reason });
    // A card that loses the race for a freed slot is held anew, and that is no news.
    const occasion = `${wait.reason}:${card.unblockedSeq}`;
    if (!PASSING_HOLDS.has(wait.reason) && !hasOpenPull(card))
      notify(context, card, { kind: "attention", hold: wait }, occasion);
  }
  card.heldFor = wait?.reason ?? null;
  const turn = nextTurn(card);
  const wanted = turn !== null && !card.paused;
  card.runner = (turn && context.config.profiles.get(turn.profile)?.runner) ?? "local";
  const settlesAt = card.lane === "ready" ? (card.settling?.until ?? 0) : 0;
  const settling = wanted && settlesAt > context.clock.now();
  card.queued = wanted && !wait && !settling;
  notify(context, card, { kind: "status" });
  card.wakeAt = wait ? wait.until : settling ? settlesAt : null;
}

/** Looks at a card whose `wakeAt` has come. */
export function wakeCard(context: Context, id: number): void {
  editCard(context, id, (card) => {
    if (card.lane !== "scheduled") queueOrHold(context, card);
    else if ((card.stop?.until ?? Infinity) <= context.clock.now()) resumeStopped(context, card, "schedule");
  });
}

function intentOf(card: Card, role: Role): Intent {
  if (role === "reviewer") return "review";
  return card.successAt !== null || card.pull !== null || card.kept !== null ? "rework" : "fresh";
}

function briefFor(context: Context, card: Card, run: Run, items: Feedback[]): Brief {
  const skills = run.role === "author" ? findSkills(context, card) : [];
  return {
    card: { id: card.id, title: card.title, body: card.body },
    role: run.role,
    intent: run.intent,
    pr: card.pull && hasOpenPull(card) ? { number: card.pull.number, url: card.pull.url } : null,
    skills: skills.flatMap(({ name, path }) => (path === null ? [] : [{ name, path }])),
    feedback: items.map(({ id, kind, author, body, place, posting }) => ({
      id,
      kind,
      author,
      body,
      path: place?.path ?? null,
      line: place?.line ?? null,
      url: posting?.url ?? null,
    })),
  };
}

function startRun(context: Context, card: Card, role: Role, name: string, profile: Profile): Claim {
  const { store, clock } = context;
  const startedAt = clock.now();
  const run = store.runs.add({
    cardId: card.id,
    role,
    intent: intentOf(card, role),
    profile: name,
    runner: profile.runner,
    job: null,
    state: "running",
    startHead: card.head,
    result: null,
    work: null,
    error: null,
    startedAt,
    leaseUntil: startedAt + profile.timeout + LEASE_MARGIN_MS,
    endedAt: null,
    inputTokens: null,
    outputTokens: null,
    costUsd: null,
  });
  const items = role === "author" ? store.feedback.inState(card.id, "pending") : [];
  for (const item of items) store.feedback.save({ ...item, state: "delivered", runId: run.id }, item);
  Object.assign(card, { liveRunId: run.id, backoff: null, settling: null, onDisk: true });
  if (role === "author") card.lane = "running";
  record(context, card, "claimed", { run: run.id, role, profile: name });
  return { run, card, profile, items, brief: briefFor(context, card, run, items) };
}

/** The claim of a run that is still live, as it stands now. Null if its profile is gone. */
export function claimOf(context: Context, run: Run): Claim | null {
  const card = loadCard(context, run.cardId);
  const profile = context.config.profiles.get(run.profile);
  const items = context.store.feedback.inState(card.id, "delivered");
  return profile ? { run, card, profile, items, brief: briefFor(context, card, run, items) } : null;
}

/** The one claim boundary: every way into a run, a review too, passes the guard and the preflight here. */
export function claimCard(context: Context, id: number, slot?: RunnerName): Claim | null {
  return editCard(context, id, (card) => {
    const turn = nextTurn(card);
    if (!turn || card.paused) return null;
    queueOrHold(context, card);
    // Its profile has moved to the other runner since it was queued.
    if (slot && slot !== card.runner) return null;
    if (!card.queued || !blockUnlessRunnable(context, card)) return null;
    const profile = context.config.profiles.get(turn.profile);
    return profile ? startRun(context, card, turn.role, turn.profile, profile) : null;
  });
}
