/** What a live run is doing around its agent. That is no change to its card, and so no event. */

import type { Phase, Run } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { LEASE_MARGIN_MS } from "./remote.js";

/** A run that waits reports often, and a lease that would move by less is not worth a write. */
const RENEWAL_STEP_MS = 60_000;

const WORDS: Record<Phase, (profile: string) => string> = {
  checkout: (profile) => `The checkout is being made, before ${profile} starts.`,
  setup: (profile) => `The setup is running, before ${profile} starts.`,
  port: () => "It waits for another card's services to give up their ports.",
  services: (profile) => `The services are starting, before ${profile} does.`,
  verify: (profile) => `The verify command is running on the work of ${profile}.`,
  verify_again: (profile) => `The verify command failed on the work of ${profile}, and is running again.`,
  verify_base: (profile) => `The verify command failed on the work of ${profile}, and is running on the base.`,
  verify_head: (profile) =>
    `The verify command failed on the work of ${profile}, and is running on the branch as it was last pushed.`,
  proof: (profile) => `The proof is running on the work of ${profile}.`,
  proof_base: (profile) => `The proof passed on the work of ${profile}, and is running without the change.`,
};

export const PHASES = Object.keys(WORDS) as Phase[];

export const describePhase = ({ state, phase, profile }: Run): string | null =>
  state === "running" && phase ? WORDS[phase](profile) : null;

/** Each phase may take a time-out, so a local run's lease lasts at least that long from here. A job renews its own. */
export function notePhase({ store, clock }: Context, runId: number, phase: Phase | null, timeout = 0): void {
  const run = store.runs.get(runId);
  if (run?.state !== "running") return;
  const wanted = clock.now() + timeout + LEASE_MARGIN_MS;
  const renews = !run.job && run.leaseUntil !== null && wanted - run.leaseUntil >= RENEWAL_STEP_MS;
  if (!renews && phase === run.phase) return;
  store.transaction(() => store.runs.setLease({ ...run, phase, leaseUntil: renews ? wanted : run.leaseUntil }));
}
