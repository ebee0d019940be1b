import { apply } from "../door/apply.js";
import { expireLeases } from "../door/run-reports.js";
import { CLOCK } from "../model/actors.js";
import type { Role, Run } from "../model/runs.js";
import { type Config, RUNNERS, type RunnerName } from "../model/settings.js";
import type { Context } from "../ports/context.js";
import { type Claim, claimOf } from "../prompts/claim.js";
import { liveRun, loadCard } from "../rules/cards/lookups.js";
import { holdOf } from "../rules/holds/find.js";
import { type HoldView, viewHold } from "../views/cards.js";

/** Bounds one transaction. Cards beyond it are still due, so the next pass follows at once. */
const MOST_WAKES_PER_PASS = 1000;
const MOST_HOLDS_REPORTED = 100;

export interface DispatchReport {
  started: { card: number; run: number; role: Role; profile: string }[];
  held: ({ card: number } & HoldView)[];
}

interface Pass {
  claims: Claim[];
  /** When the next pass is due, if no commit comes first. */
  nextAt: number | null;
}

export function hasFreeSlot(config: Config, runner: RunnerName, running: Run[]): boolean {
  const slots = runner === "local" ? config.concurrency : config.actions_concurrency;
  return running.filter((run) => run.runner === runner).length < slots;
}

/** Starts the card's next run on paper. Null if it may not run. */
export function claimCard(context: Context, id: number, slot?: RunnerName): Claim | null {
  return context.store.transaction(() => {
    const before = loadCard(context, id);
    apply(context, CLOCK, id, { name: "claim", slot });
    const run = liveRun(context, loadCard(context, id));
    return run && run.id !== before.liveRunId ? claimOf(context, run) : null;
  });
}

/** Looks at every card that is due, and claims as many as there are free slots. */
export function dispatchPass(context: Context): Pass {
  const { store, clock, config } = context;
  return store.transaction(() => {
    expireLeases(context);
    // A look can make a card due again, as when its scheduled time has come.
    for (let left = MOST_WAKES_PER_PASS; left > 0; ) {
      const due = store.notes.dueIds(clock.now(), left);
      if (due.length === 0) break;
      for (const id of due) apply(context, CLOCK, id, { name: "wake" });
      left -= due.length;
    }
    const claims: Claim[] = [];
    const running = store.runs.inState("running");
    let looks = 0;
    for (const runner of RUNNERS) {
      while (hasFreeSlot(config, runner, running) && looks++ < MOST_WAKES_PER_PASS) {
        const id = store.notes.nextQueuedId(runner);
        if (id === undefined) break;
        const claim = claimCard(context, id, runner);
        if (!claim) continue;
        claims.push(claim);
        running.push(claim.run);
      }
    }
    if (looks > MOST_WAKES_PER_PASS) return { claims, nextAt: clock.now() };
    const deadlines = [store.notes.nextWakeAt(), ...running.map((run) => run.leaseUntil)].filter((at) => at !== null);
    return { claims, nextAt: deadlines.length > 0 ? Math.min(...deadlines) : null };
  });
}

export function reportPass(context: Context, claims: Claim[]): DispatchReport {
  return {
    started: claims.map(({ run }) => ({ card: run.cardId, run: run.id, role: run.role, profile: run.profile })),
    held: context.store.cards.held(MOST_HOLDS_REPORTED).flatMap((card) => {
      const hold = viewHold(context, card, holdOf(context, card));
      return hold ? [{ card: card.id, ...hold }] : [];
    }),
  };
}
