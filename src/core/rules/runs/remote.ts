/** A run on Actions: who may claim it, and for how long its job holds it. */

import type { WorkflowJob } from "../../model/github.js";
import type { RemoteJob, Run } from "../../model/runs.js";
import type { Context } from "../../ports/context.js";
import { BoardError, refusal } from "../../tools/errors.js";
import { loadCard, repoOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";

export const JOB_EVENT = "kanbounce-run";
export const JOB_WORKFLOW = ".github/workflows/kanbounce-agent.yml";

/** Time for a checkout and a commit, on top of the profile's time-out. */
export const LEASE_MARGIN_MS = 30 * 60_000;
const START_MINUTES = 15;
const SILENCE_MINUTES = 3;
/** A heartbeat that would move the lease by less is not worth a write. */
const RENEWAL_STEP_MS = 20_000;

/** How a job names its run, and the key that it gave with its claim. */
export interface JobCaller {
  ticket: string;
  key: string;
}

export type RemoteRun = Run & { job: RemoteJob };

const inMinutes = ({ clock }: Context, minutes: number): number => clock.now() + minutes * 60_000;
const noSuchRun = (): BoardError => new BoardError("not_found", "This board has no such run for this job.");

function save({ store }: Context, run: Run): void {
  store.transaction(() => store.runs.setLease(run));
}

/** Asks GitHub for a job. No lease runs until GitHub has been told, so an outage fails no run. */
export function offerRun(context: Context, runId: number, nonce: string): void {
  context.store.transaction(() => {
    const run = context.store.runs.get(runId);
    if (run?.state !== "running") return;
    const allowedMs = run.leaseUntil === null ? undefined : run.leaseUntil - run.startedAt;
    const job = { ticket: `${runId}-${nonce}`, sender: null, holder: null, handedIn: false, allowedMs };
    save(context, { ...run, job, leaseUntil: null });
    notify(context, loadCard(context, run.cardId), { kind: "job", runId });
  });
}

function unclaimed({ store }: Context, runId: number): RemoteRun | null {
  const run = store.runs.get(runId);
  return run?.state === "running" && run.job && !run.job.holder ? { ...run, job: run.job } : null;
}

/** Notes who is about to send the dispatch, and gives its ticket. Null if no job is wanted any more. */
export function beginDispatch(context: Context, runId: number, sender: string): string | null {
  const run = unclaimed(context, runId);
  if (run) save(context, { ...run, job: { ...run.job, sender } });
  return run?.job.ticket ?? null;
}

export function awaitJob(context: Context, runId: number): void {
  const run = unclaimed(context, runId);
  if (run) save(context, { ...run, leaseUntil: inMinutes(context, START_MINUTES) });
}

function runOf({ store }: Context, ticket: string): RemoteRun {
  const run = store.runs.get(Number(/^\d{1,15}(?=-)/.exec(ticket)?.[0] ?? 0));
  if (run?.job?.ticket !== ticket) throw noSuchRun();
  return { ...run, job: run.job };
}

export function requireLive({ clock }: Context, run: Run): void {
  if (run.state !== "running") throw refusal(`The run is over: it is ${run.state.replace("_", " ")}.`);
  if (run.leaseUntil !== null && run.leaseUntil <= clock.now()) throw refusal("The run is over: its lease has ended.");
}

function whyNotItsJob(claimant: WorkflowJob, job: RemoteJob, defaultBranch: string): string | null {
  const ref = `refs/heads/${defaultBranch}`;
  if (claimant.event_name !== "repository_dispatch") return "a repository_dispatch did not start it";
  if (claimant.ref !== ref) return "it is not on the default branch";
  if (claimant.actor.toLowerCase() !== job.sender?.toLowerCase()) return "the App did not start it";
  if (claimant.workflow_ref !== `${claimant.repository}/${JOB_WORKFLOW}@${ref}`) {
    return `its workflow is not ${JOB_WORKFLOW}`;
  }
  return claimant.run_attempt === 1 ? null : "it is a re-run, and the board starts a new job for each attempt";
}

/** Binds the run to one job, which from then on shows the key that `keyDigest` is of. Only that job may ask again. */
export function claimForJob(context: Context, ticket: string, claimant: WorkflowJob, keyDigest: string): Run {
  const { store, clock, config } = context;
  return store.transaction(() => {
    const run = runOf(context, ticket);
    const repo = repoOf(context, loadCard(context, run.cardId));
    if (repo?.id !== claimant.repository_id) throw noSuchRun();
    const objection = whyNotItsJob(claimant, run.job, repo.defaultBranch);
    if (objection) throw refusal(`This job may not claim a run: ${objection}.`);
    requireLive(context, run);
    const { run_id: runId, run_attempt: attempt } = claimant;
    if (run.job.holder?.runId === runId && run.job.holder.keyDigest === keyDigest) return run;
    if (run.job.holder) throw refusal("The run has been claimed already.");
    if (store.runs.inState("running").some(({ job }) => job?.holder?.runId === runId)) {
      throw refusal("This job has claimed another run.");
    }
    const allowedMs = run.job.allowedMs ?? (config.profiles.get(run.profile)?.timeout ?? 0) + LEASE_MARGIN_MS;
    const deadline = clock.now() + allowedMs;
    const holder = { runId, attempt, url: `${repo.url}/actions/runs/${runId}`, keyDigest, deadline };
    save(context, { ...run, job: { ...run.job, holder }, leaseUntil: inMinutes(context, SILENCE_MINUTES) });
    return run;
  });
}

/** The run that this key was bound to, live or not. */
export function heldRun(context: Context, ticket: string, keyDigest: string): RemoteRun {
  const run = runOf(context, ticket);
  if (run.job.holder?.keyDigest !== keyDigest) throw noSuchRun();
  return run;
}

export function renewLease(context: Context, run: RemoteRun): void {
  requireLive(context, run);
  const leaseUntil = Math.min(inMinutes(context, SILENCE_MINUTES), run.job.holder?.deadline ?? 0);
  if (leaseUntil - (run.leaseUntil ?? 0) >= RENEWAL_STEP_MS) save(context, { ...run, leaseUntil });
}

/** A repeat of the job's last call then gets the same answer. */
export const markHandedIn = (context: Context, run: RemoteRun): void =>
  save(context, { ...run, job: { ...run.job, handedIn: true } });

/** After a restart: nobody was listening, so the job's silence is not held against it. */
export function resumeLease(context: Context, run: RemoteRun): void {
  const { holder } = run.job;
  if (holder) {
    const deadline = Math.max(holder.deadline, context.clock.now() + LEASE_MARGIN_MS);
    const job = { ...run.job, holder: { ...holder, deadline } };
    save(context, { ...run, job, leaseUntil: inMinutes(context, SILENCE_MINUTES) });
  } else if (run.leaseUntil !== null) awaitJob(context, run.id);
}

/** Why a run's lease has ended, and what to check. */
export function lapseOf({ job, leaseUntil }: Run): string {
  if (!job) return "The run's lease ended with no word from it.";
  if (!job.holder) {
    return `No Actions job took the run within ${START_MINUTES} minutes. Check that ${JOB_WORKFLOW} is on the default branch (kanbounce init --actions), that Actions is enabled and has a free runner, and that the job can reach KANBOUNCE_URL.`;
  }
  if (leaseUntil === job.holder.deadline) return `The Actions job ran far past its time-out. Check ${job.holder.url}.`;
  return `The Actions job was silent for ${SILENCE_MINUTES} minutes. Check whether it was cancelled, ran out of time or memory, or lost its way to the board: ${job.holder.url}`;
}
