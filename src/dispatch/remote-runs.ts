import { hash, randomBytes } from "node:crypto";
import { EventEmitter, once, setMaxListeners } from "node:events";
import { Readable } from "node:stream";
import { finishRun } from "../core/door/run-reports.js";
import type { WorkflowJob } from "../core/model/github.js";
import { ROLES } from "../core/model/roles.js";
import type { Phase, Run, RunOutcome } from "../core/model/runs.js";
import type { Context } from "../core/ports/context.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { notePhase } from "../core/rules/runs/phases.js";
import {
  claimForJob,
  heldRun,
  type JobCaller,
  markHandedIn,
  offerRun,
  type RemoteRun,
  renewLease,
  requireLive,
} from "../core/rules/runs/remote.js";
import { keepsWork } from "../core/rules/runs/unpushed.js";
import { Alarm } from "../core/tools/alarm.js";
import { Outage, refusal } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { KeyedMutex } from "../core/tools/mutex.js";
import type { Job } from "../runner/ports/runner.js";
import type { JobFiles } from "../runner/remote/job-files.js";
import { type Assignment, handInSchema, PROTOCOL } from "../runner/remote/protocol.js";
import type { GitHubBranch } from "./jobs.js";

const digestOf = (key: string): string => hash("sha256", key);

/** How long the job of a cancelled run has to learn of that, and to upload what its agent had done. */
const LATE_WORK_MS = 3 * 60_000;

interface RemoteParts {
  jobFiles: JobFiles;
  githubBranch: GitHubBranch;
  log: Log;
}

/** Answers the jobs on Actions. All that it knows of a run is stored, so any later server can go on with it. */
export class RemoteRuns {
  /** The runs that have files on disk. */
  readonly #prepared = new Set<number>();
  readonly #mutex = new KeyedMutex<number>();
  readonly #pending = new Set<Promise<unknown>>();
  readonly #stopped = new AbortController();
  readonly #released = new EventEmitter().setMaxListeners(0);
  readonly #alarm: Alarm;
  #unwatch: (() => void) | undefined;
  #started = false;

  constructor(
    private readonly context: Context,
    private readonly parts: RemoteParts,
  ) {
    this.#alarm = new Alarm(context.clock, () => this.#releaseEnded());
    // Each bundle that is being checked listens.
    setMaxListeners(0, this.#stopped.signal);
  }

  /** Call it once the leases have been resumed. Until then jobs are told to try again. */
  async start(): Promise<void> {
    for (const runId of await this.parts.jobFiles.prepared()) this.#prepared.add(runId);
    this.#unwatch = this.context.store.onCommit(() => this.#releaseEnded());
    this.#started = true;
    this.#releaseEnded();
  }

  /** The jobs go on. */
  async stop(): Promise<void> {
    this.#unwatch?.();
    this.#alarm.stop();
    this.#stopped.abort(new Outage("The board is stopping."));
    await Promise.allSettled(this.#pending);
  }

  /** The card's next run must not start without what the job of a cancelled one is about to hand in. */
  async awaitLateWork(cardId: number, signal: AbortSignal): Promise<void> {
    const isAwaited = (runId: number): boolean => {
      const run = this.context.store.runs.get(runId);
      return run?.cardId === cardId && this.#takesLateWork(run);
    };
    while (!signal.aborted && [...this.#prepared].some(isAwaited))
      await once(this.#released, "run", { signal }).catch(() => {});
  }

  async offer(job: Job, signal: AbortSignal): Promise<void> {
    if (!job.branch) throw new Error("A run on Actions needs a branch on GitHub.");
    try {
      await this.parts.jobFiles.prepare(job, job.branch, signal);
    } finally {
      this.#prepared.add(job.runId);
    }
    offerRun(this.context, job.runId, randomBytes(16).toString("hex"));
  }

  claim({ ticket, key }: JobCaller, claimant: WorkflowJob, protocol: number): Promise<Assignment> {
    this.#requireOpen();
    if (protocol !== PROTOCOL) {
      throw refusal(
        `The action speaks protocol ${protocol}, and the board ${PROTOCOL}. Pin it to the board's version.`,
      );
    }
    const run = claimForJob(this.context, ticket, claimant, digestOf(key));
    this.parts.log.info({ card: run.cardId, run: run.id, job: claimant.run_id }, "run claimed by a job");
    return this.parts.jobFiles.assignment(run.id);
  }

  /** The run that the caller holds, live or not. */
  identify({ ticket, key }: JobCaller): RemoteRun {
    this.#requireOpen();
    return heldRun(this.context, ticket, digestOf(key));
  }

  heartbeat(caller: JobCaller, phase: Phase | null): void {
    notePhase(this.context, this.#hear(caller), phase);
  }

  startBundle(caller: JobCaller): ReadableStream {
    return Readable.toWeb(this.parts.jobFiles.startBundle(this.#hear(caller))) as ReadableStream;
  }

  writeLog(caller: JobCaller, offset: number, piece: Uint8Array): Promise<number> {
    return this.parts.jobFiles.writeLog(this.#hear(caller), offset, piece);
  }

  writeBundle(caller: JobCaller, offset: number, piece: Uint8Array): Promise<number> {
    const write = async (): Promise<number> => {
      const run = this.identify(caller);
      return this.parts.jobFiles.writeBundle(this.#takesLateWork(run) ? run.id : this.#hear(caller), offset, piece);
    };
    return this.#exclusively(this.identify(caller).id, write);
  }

  writePicture(caller: JobCaller, number: number, offset: number, piece: Uint8Array): Promise<number> {
    const write = (): Promise<number> => this.parts.jobFiles.writePicture(this.#hear(caller), number, offset, piece);
    return this.#exclusively(this.identify(caller).id, write);
  }

  /** Ends the run, and returns whether it counts as finished. A repeat gets the same answer, and changes nothing. */
  handIn(caller: JobCaller, body: unknown): Promise<boolean> {
    const { context, parts } = this;
    return this.#exclusively(this.identify(caller).id, async () => {
      const run = this.identify(caller);
      if (run.job.handedIn) return run.result !== null;
      const usage = handInSchema.safeParse(body).data?.usage;
      if (!this.#takesLateWork(run)) {
        if (run.state === "cancelled") finishRun(context, run.id, { kind: "interrupted", error: "Cancelled.", usage });
        renewLease(context, run);
      }
      const branch = parts.githubBranch(loadCard(context, run.cardId));
      const outcome = await parts.jobFiles.judge(run.id, branch, body, this.#stopped.signal);
      this.#record(caller, outcome);
      parts.log.info({ card: run.cardId, run: run.id, outcome: outcome.kind }, "run ended");
      return this.identify(caller).result !== null;
    });
  }

  /** Every call of a job renews its lease. Returns the run's id. */
  #hear(caller: JobCaller): number {
    const run = this.identify(caller);
    renewLease(this.context, run);
    return run.id;
  }

  #record(caller: JobCaller, outcome: RunOutcome): void {
    const { store } = this.context;
    store.transaction(() => {
      const run = this.identify(caller);
      if (run.state !== "cancelled") requireLive(this.context, run);
      markHandedIn(this.context, run);
      finishRun(this.context, run.id, outcome);
    });
    // The workflow's job is told that the run is over, and that this is no failure of its own.
    const run = this.identify(caller);
    if (run.state === "cancelled") requireLive(this.context, run);
  }

  #takesLateWork({ state, role, job, endedAt, cardId }: Run): boolean {
    if (state !== "cancelled" || !ROLES[role].writes || !job?.holder || job.handedIn) return false;
    return this.context.clock.now() < (endedAt ?? 0) + LATE_WORK_MS && keepsWork(loadCard(this.context, cardId));
  }

  #requireOpen(): void {
    this.#stopped.signal.throwIfAborted();
    if (!this.#started) throw new Outage("The board is starting.");
  }

  /** A bundle must not change, or be removed, while it is being checked. */
  #exclusively<T>(runId: number, task: () => Promise<T>): Promise<T> {
    const result = this.#mutex.run(runId, task).finally(() => this.#pending.delete(result));
    this.#pending.add(result);
    return result;
  }

  #releaseEnded(): void {
    const { jobFiles, log } = this.parts;
    for (const runId of this.#prepared) {
      const run = this.context.store.runs.get(runId);
      if (run?.state === "running") continue;
      if (run && this.#takesLateWork(run)) {
        this.#alarm.set((run.endedAt ?? 0) + LATE_WORK_MS);
        continue;
      }
      this.#prepared.delete(runId);
      this.#released.emit("run");
      this.#exclusively(runId, () => jobFiles.release(runId)).catch((err) =>
        log.warn({ err, run: runId }, "run was not tidied"),
      );
    }
  }
}
