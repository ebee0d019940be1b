import { type DispatchReport, dispatchPass, reportPass } from "../core/board/dispatch-pass.js";
import { followConfiguration } from "../core/board/reconfigure.js";
import { inspectHead } from "../core/door/inspection.js";
import { finishPublishing, finishRun } from "../core/door/run-reports.js";
import type { Card } from "../core/model/card.js";
import { livesOnGitHub } from "../core/model/lanes.js";
import type { PushOutcome, Run, RunOutcome } from "../core/model/runs.js";
import type { Context } from "../core/ports/context.js";
import { type Claim, claimOf } from "../core/prompts/claim.js";
import { abandonedPublishing, publishingOf } from "../core/rules/runs/publishing.js";
import { resumeLease } from "../core/rules/runs/remote.js";
import { Alarm } from "../core/tools/alarm.js";
import { isStorageFault, messageOf } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { failureOf } from "../runner/local/local.js";
import type { Branch, Job, Pusher, Runner } from "../runner/ports/runner.js";
import { INTERRUPTED } from "../runner/process/process.js";
import { discardFinished } from "./discard.js";
import { type GitHubBranch, jobFor, localBranch } from "./jobs.js";
import type { RemoteRuns } from "./remote-runs.js";

const RETRY_MS = 1000;

interface DispatcherParts {
  runner: Runner & Pusher;
  log: Log;
  githubBranch?: GitHubBranch;
  remote?: RemoteRuns | null;
}

interface Task {
  cardId: number;
  abort: AbortController;
  ended: Promise<void>;
}

/** Turns claims into processes. It wakes on a commit or a deadline, never on a tick. */
export class Dispatcher {
  readonly #tasks = new Map<number, Task>();
  readonly #alarm: Alarm;
  readonly #unwatchRuns: () => void;
  #unwatch: (() => void) | undefined;
  #stopping = false;
  #discarding: Promise<void> | null = null;

  constructor(
    private readonly context: Context,
    private readonly parts: DispatcherParts,
  ) {
    this.#alarm = new Alarm(context.clock, () => this.#wake());
    // Without `start` too, a run that the board has ended must not go on.
    this.#unwatchRuns = context.store.onCommit(() => this.#abortEnded());
  }

  /** Takes over what the server left when it last stopped, then dispatches until `stop`. */
  async start(): Promise<void> {
    const { store } = this.context;
    const { runner } = this.parts;
    for (const runId of await runner.unreleased()) {
      if (store.runs.get(runId)?.state !== "running") await runner.release(runId);
    }
    for (const run of store.runs.inState("running")) {
      if (run.job) {
        resumeLease(this.context, { ...run, job: run.job });
        continue;
      }
      // The time that the server was down is not the run's fault.
      store.transaction(() => store.runs.setLease({ ...run, leaseUntil: null }));
      this.#track(run, (signal) => this.#recover(run, signal));
    }
    for (const run of store.runs.inState("publishing")) this.#track(run, () => this.#publishLocally(run.id));
    await this.parts.remote?.start();
    followConfiguration(this.context);
    this.#unwatch = store.onCommit(this.#alarm.nudge);
    this.#alarm.nudge();
  }

  dispatchOnce(): DispatchReport {
    // The library has no `start` to take these over.
    for (const run of abandonedPublishing(this.context).filter(({ id }) => !this.#tasks.has(id)))
      this.#track(run, () => this.#publishLocally(run.id));
    return reportPass(this.context, this.#pass());
  }

  /** Resolves once no run that was started here is left. */
  async idle(): Promise<void> {
    while (this.#tasks.size > 0) await Promise.all([...this.#tasks.values()].map((task) => task.ended));
  }

  /** Ends the local runs. Their cards run again at the next start, with no failure counted. */
  async stop(): Promise<void> {
    this.#stopping = true;
    this.#unwatch?.();
    this.#unwatchRuns();
    this.#alarm.stop();
    for (const task of this.#tasks.values()) task.abort.abort();
    await this.idle();
    await this.parts.remote?.stop();
    await this.#discarding;
  }

  #wake(): void {
    try {
      this.#pass();
    } catch (err) {
      this.parts.log.error({ err }, "dispatch failed");
      this.#alarm.set(this.context.clock.now() + RETRY_MS);
    }
  }

  #pass(): Claim[] {
    if (this.#stopping) return [];
    const { claims, nextAt } = dispatchPass(this.context);
    // Another process may have ended one.
    this.#abortEnded();
    for (const claim of claims) this.#track(claim.run, (signal) => this.#run(claim, signal));
    if (this.#unwatch) this.#alarm.set(nextAt);
    this.#discarding ??= discardFinished(this.context, this.parts.runner, this.parts.log).finally(() => {
      this.#discarding = null;
    });
    return claims;
  }

  #abortEnded(): void {
    for (const [runId, task] of this.#tasks) {
      if (this.context.store.runs.get(runId)?.endedAt !== null) task.abort.abort();
    }
  }

  #track(run: Run, work: (signal: AbortSignal) => Promise<void>): void {
    const abort = new AbortController();
    // A cancelled run may still be dying in the checkout that its successor needs.
    const earlier = [...this.#tasks.values()].filter((task) => task.cardId === run.cardId);
    const ended = Promise.all(earlier.map((task) => task.ended))
      .then(() => work(abort.signal))
      .catch((err: unknown) => this.parts.log.error({ err, card: run.cardId, run: run.id }, "run was not recorded"))
      .finally(() => this.#tasks.delete(run.id));
    this.#tasks.set(run.id, { cardId: run.cardId, abort, ended });
  }

  #branchOf(card: Card): Branch | null {
    if (!livesOnGitHub(card)) return localBranch(this.context, card);
    if (!this.parts.githubBranch) throw new Error("The card lives on GitHub, and no App credentials are set.");
    return this.parts.githubBranch(card);
  }

  #jobFor(claim: Claim): Job {
    const branch = this.#branchOf(claim.card);
    return jobFor(this.context, claim, branch, () => this.#inspect(claim.card, branch));
  }

  /** A run can do without it, and the next tries again. */
  async #inspect({ id }: Card, branch: Branch | null): Promise<void> {
    const { runner, log } = this.parts;
    if (!branch) return;
    await inspectHead(this.context, id, (order) => runner.inspect(branch, order)).catch((err: unknown) =>
      log.warn({ err, card: id }, "head was not inspected"),
    );
  }

  async #outcome(step: "run" | "recover", claim: Claim, signal: AbortSignal): Promise<RunOutcome> {
    try {
      return await this.parts.runner[step](this.#jobFor(claim), signal);
    } catch (error) {
      return { kind: "failed", error: messageOf(error) };
    }
  }

  async #run(claim: Claim, signal: AbortSignal): Promise<void> {
    const { run, card } = claim;
    this.parts.log.info({ card: card.id, run: run.id, role: run.role, profile: run.profile }, "run started");
    await this.parts.remote?.awaitLateWork(card.id, signal);
    const outcome = await (run.runner === "actions" ? this.#offer(claim, signal) : this.#outcome("run", claim, signal));
    if (outcome) await this.#report(run, outcome);
  }

  /** Null once the run is left to its job. */
  async #offer(claim: Claim, signal: AbortSignal): Promise<RunOutcome | null> {
    try {
      if (!this.parts.remote) throw new Error("The profile runs on Actions, which only `kanbounce serve` can do.");
      await this.parts.remote.offer(this.#jobFor(claim), signal);
      return null;
    } catch (error) {
      return signal.aborted ? INTERRUPTED : failureOf(error);
    }
  }

  /** A run that the server's death cut off counts no failure, however it ended. */
  async #recover(run: Run, signal: AbortSignal): Promise<void> {
    const claim = claimOf(this.context, run);
    const outcome = claim && (await this.#outcome("recover", claim, signal));
    const cutOff = { ...outcome, kind: "interrupted", error: "The server stopped during the run." } as const;
    await this.#report(run, outcome?.kind === "finished" ? outcome : cutOff);
  }

  async #report(run: Run, outcome: RunOutcome): Promise<void> {
    await this.#insist(() => finishRun(this.context, run.id, outcome));
    await this.parts.runner
      .release(run.id)
      .catch((err) => this.parts.log.warn({ err, run: run.id }, "run was not tidied"));
    this.parts.log.info({ card: run.cardId, run: run.id, outcome: outcome.kind }, "run ended");
    await this.#publishLocally(run.id);
  }

  /** Work for GitHub goes through the outbox instead. */
  async #publishLocally(runId: number): Promise<void> {
    const { card, work } = publishingOf(this.context, runId) ?? {};
    if (!card || !work || livesOnGitHub(card)) return;
    const refused = (error: unknown): PushOutcome => ({ kind: "refused", reason: messageOf(error) });
    const branch = localBranch(this.context, card);
    const push = branch ? await this.parts.runner.push(branch, work).catch(refused) : refused("It has no anchor.");
    await this.#insist(() => finishPublishing(this.context, runId, push));
    await this.#inspect(card, branch);
  }

  /** A finished run is too dear to lose to a disk that is full or locked for a while. */
  async #insist(write: () => void): Promise<void> {
    const { clock } = this.context;
    for (;;) {
      try {
        return write();
      } catch (err) {
        if (this.#stopping || !isStorageFault(err)) throw err;
        this.parts.log.error({ err }, "cannot write to the board");
        await new Promise<void>((resolve) => clock.at(clock.now() + RETRY_MS, resolve));
      }
    }
  }
}
