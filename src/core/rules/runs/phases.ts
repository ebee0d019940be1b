/** What a live run is doing around its agent. That is no change to its card, and so no event. */

import type { Phase, Run } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { LEASE_MARGIN_MS } from "./remote.js";

/** A run that waits reports often, and a lease that would move by less is not worth a write. */
const RENEWAL_STEP_MS = 60_000;

const WORDS: Record<Phase, string> = {
  checkout: "The checkout is being made, before the agent starts.",
  setup: "The setup is running, before the agent starts.",
  port: "It waits for another card's services to give up their ports.",
  services: "The services are starting, before the agent does.",
  verify: "The verify command is running on the author's work.",
  verify_again: "The verify command failed on the author's work, and is running again.",
  verify_base: "The verify command failed on the author's work, and is running on the base.",
  verify_head: "The verify command failed on the author's work, and is running on the branch as it was last pushed.",
  proof: "The proof is running on the author's work.",
  proof_base: "The proof passed on the author's work, and is running without the change.",
};

export const PHASES = Object.keys(WORDS) as Phase[];

export const describePhase = ({ state, phase }: Run): string | null =>
  state === "running" && phase ? WORDS[phase] : null;

/** Each phase may take a time-out, so a local run's lease lasts at least that long from here. A job renews its own. */
export function notePhase({ store, clock }: Context, runId: number, phase: Phase | null, timeout = 0): void {
  const run = store.runs.get(runId);
  if (run?.state !== "running") return;
  const wanted = clock.now() + timeout + LEASE_MARGIN_MS;
  const renews = !run.job && run.leaseUntil !== null && wanted - run.leaseUntil >= RENEWAL_STEP_MS;
  if (!renews && phase === run.phase) return;
  store.transaction(() => store.runs.setLease({ ...run, phase, leaseUntil: renews ? wanted : run.leaseUntil }));
}
