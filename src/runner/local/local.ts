import { rename } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Failure, Finished, RunOutcome } from "../../core/model/runs.js";
import { isPreset } from "../../core/model/settings.js";
import { messageOf, Outage } from "../../core/tools/errors.js";
import { KeyedMutex } from "../../core/tools/mutex.js";
import { keepPictures } from "../agent/pictures.js";
import { artifactsIn } from "../agent/run-folder.js";
import { unfurnish } from "../cache/furnishing.js";
import { type Collected, workAt } from "../git/collect/collect.js";
import { EmptyRepository } from "../git/commands/remote.js";
import { Unfetchable } from "../git/content/sources.js";
import { inspect } from "../git/diff/inspect.js";
import type { Tips } from "../git/mirror/mirror.js";
import { editFile } from "../git/push/edit-file.js";
import { pushWork, showWork, unshowWork } from "../git/push/push.js";
import { isLostFrom, replaceBranch, replayBranch } from "../git/push/restack.js";
import { takeRef } from "../git/push/take-ref.js";
import { logPathOf, picturesBeside, removeLog } from "../log/log.js";
import type { Secrets } from "../log/secrets.js";
import { RunFailure } from "../ports/run-failure.js";
import type { Branch, Job, Pusher, Runner } from "../ports/runner.js";
import { replayDriver } from "../presets/replay.js";
import { INTERRUPTED } from "../process/process.js";
import { type AgentEnding, drive } from "../stage/agent-run.js";
import { RunRecord } from "../stage/record.js";
import { reportOf, StagedRun, type StagedRunParts, secretsOf } from "../stage/staged-run.js";
import type { Machine } from "../stage/surroundings.js";
import type { DiskGuard } from "../tools/disk.js";
import { numbersIn, remove, removeLarge, unlessMissing } from "../tools/files.js";
import { Checker } from "../verify/checker.js";
import { proveWork } from "../verify/proof.js";
import { type Verified, verifyWork } from "../verify/verdict.js";
import { type Plan, type Planner, type Workspace, Workspaces } from "../workspace/workspace.js";
import { runInWorkspace } from "./ready.js";

interface LocalRunnerOptions extends Machine {
  home: string;
  planner?: Planner;
  disk?: DiskGuard;
}

export type LocalRunner = Runner & Pusher & { workspaces: Workspaces };

type Reported = Pick<Finished, "result" | "usage" | "pictures">;

type Step = (job: Job, record: RunRecord<Plan>, secrets: Secrets, signal: AbortSignal) => Promise<RunOutcome>;

/** Runs agents as processes on this machine. */
export function createLocalRunner({ home, planner, disk, ...given }: LocalRunnerOptions): LocalRunner {
  const root = resolve(home);
  const parts = ["cards", "runs", "logs", "mirrors", "remote"].map((name) => join(root, name));
  const machine = { ...given, hidden: [root, ...parts, ...(given.hidden ?? [])] };
  const workspaces = new Workspaces(root, machine.env, planner);
  const { mirrors } = workspaces;
  // A cancelled run may still be ending when its card is claimed again or discarded.
  const cards = new KeyedMutex<number>();
  const recordOf = (runId: number): RunRecord<Plan> => new RunRecord(join(root, "runs", String(runId)));

  /** Keeps the run's log open while `use` runs programs. */
  async function staging(
    parts: Omit<StagedRunParts, "machine" | "logPath">,
    use: (staged: StagedRun) => Promise<RunOutcome>,
  ): Promise<RunOutcome> {
    const staged = new StagedRun({ ...parts, machine, logPath: logPathOf(root, parts.task.runId) });
    try {
      const outcome = await use(staged).catch(failureOf);
      const { refusedHosts } = staged;
      const notes = [...new Set(parts.secrets.redactAll(staged.notes)), ...(outcome.notes ?? [])];
      return { ...outcome, ...(notes.length > 0 && { notes }), ...(refusedHosts.length > 0 && { refusedHosts }) };
    } finally {
      staged.close();
    }
  }

  /** Checks the work, and notes the outcome for a later server. */
  async function handIn(
    job: Job,
    staged: StagedRun,
    tips: Tips | undefined,
    done: Collected,
    reported: Reported,
  ): Promise<RunOutcome> {
    const { record, secrets, signal } = staged.parts;
    async function check(): Promise<Verified> {
      const { proof } = reported.result;
      if (!tips || !job.branch || !(job.verify || job.proof || proof)) return done;
      const checker = new Checker(job, staged, workspaces, await mirrors.open(job.branch, signal), tips);
      return proveWork(checker, await verifyWork(checker, done), proof);
    }
    const verified = await check().catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    // An interrupted check hands on the agent's result, so that the agent need not run again.
    if (tips && done.faults.length === 0 && signal.aborted)
      return { ...INTERRUPTED, ...reported, work: done.work, notes: secrets.redactAll(done.notes) };
    const { work, ...said } = verified ?? done;
    const outcome: RunOutcome = { kind: "finished", ...reported, work, ...secrets.redactAll(said) };
    record.write("outcome", outcome);
    return outcome;
  }

  async function conclude(job: Job, workspace: Workspace, ending: AgentEnding, staged: StagedRun): Promise<RunOutcome> {
    const { record, secrets, signal } = staged.parts;
    const usage = ending.usage && { usage: ending.usage };
    if (ending.failure) return { ...ending.failure, ...usage };
    try {
      const { result, dropped } = await reportOf(record, ending, secrets);
      // The workspace's git ends with the run's signal, and an agent that was done by then must not have worked in vain.
      const source = signal.aborted ? await workspaces.reopen(job, workspace.plan) : workspace;
      const collected = await source.collect(result, secrets);
      const { owner, git } = workspace.plan;
      const { names, notes } = await keepPictures(
        artifactsIn(record.agentFolder),
        picturesBeside(staged.parts.logPath),
      );
      const done = { ...collected, notes: [...dropped, ...notes, ...collected.notes] };
      const pictures = names.length > 0 && { pictures: secrets.redactAll(names) };
      const outcome = await handIn(job, staged, owner && git?.tips, done, { result, ...usage, ...pictures });
      // After a request for changes another review is certain, and starts sooner in the same checkout.
      if (result.verdict !== "request_changes") await workspace.retire?.(record.retiredCheckout);
      return outcome;
    } catch (error) {
      return { ...failureOf(error), ...usage };
    }
  }

  async function checkAgain(job: Job, branch: Branch, staged: StagedRun): Promise<RunOutcome> {
    const mirror = await mirrors.open(branch, staged.parts.signal);
    const planned = await mirror.mended(() => workspaces.plan(job, mirror, staged.parts.secrets));
    const work = await workAt(mirror, planned, planned.start.commit);
    return handIn(job, staged, planned.tips, { work, faults: [], notes: [] }, { result: {} });
  }

  const run: Step = async (job, record, secrets, signal) => {
    signal.throwIfAborted();
    const marker = await record.begin();
    await removeLog(logPathOf(root, job.runId));
    return staging({ task: job, record, marker, secrets, signal }, async (staged) => {
      if (job.checkOnly && job.branch) return checkAgain(job, job.branch, staged);
      const [workspace, ending] = await runInWorkspace({ job, staged, record, workspaces });
      return conclude(job, workspace, ending, staged);
    });
  };

  function replayOf({ runId, profile, brief }: Job): ((startedAt: Date) => Promise<AgentEnding>) | undefined {
    const { agent } = profile;
    if (!isPreset(agent)) return undefined;
    const { home, notes } = workspaces.folderOf(brief.card.id).placeFor(brief.role);
    const logPath = logPathOf(root, runId);
    return (startedAt) =>
      drive({ notes, brief, prompt: "", driver: replayDriver(agent, profile, { logPath, home, startedAt }) });
  }

  const recover: Step = async (job, record, secrets, signal) => {
    await record.endProcesses();
    for (const value of (await record.read("secrets")) ?? []) secrets.add(value);
    const outcome = await record.read("outcome");
    if (outcome) return outcome;
    const [start, plan, ending] = [
      await record.read("start"),
      await record.read("plan"),
      await record.agentEnding(job.profile, replayOf(job)),
    ];
    if (!start || !plan || !ending) return INTERRUPTED;
    record.write("ending", ending);
    const workspace = await workspaces.reopen(job, plan, signal);
    return staging({ task: job, record, marker: start.marker, secrets, signal }, (staged) =>
      conclude(job, workspace, ending, staged),
    );
  };

  /** What a run that did not finish has left. If it cannot be saved now, the card's next run tries again. */
  async function save(job: Job, record: RunRecord<Plan>, secrets: Secrets): Promise<Pick<Failure, "work" | "notes">> {
    const plan = await record.read("plan");
    if (!plan) return {};
    try {
      const { work, notes } = await (await workspaces.reopen(job, plan)).save(secrets);
      record.write("saved", true);
      return { ...(work && { work }), ...(notes.length > 0 && { notes: secrets.redactAll(notes) }) };
    } catch (error) {
      return { notes: [secrets.redact(`Its work could not be saved. ${messageOf(error)}`)] };
    }
  }

  function take(step: Step, job: Job, signal: AbortSignal): Promise<RunOutcome> {
    const cardId = job.brief.card.id;
    return cards.run(cardId, async () => {
      const secrets = secretsOf(machine, job);
      const record = recordOf(job.runId);
      const watch = disk?.watch(workspaces.folderOf(cardId).path);
      const outcome = await step(job, record, secrets, watch ? AbortSignal.any([signal, watch.signal]) : signal).catch(
        failureOf,
      );
      const noRoom = await watch?.end();
      // A scratch card has no cache to get its home's furnishing back from. What cannot be removed now goes before the
      // next run.
      if (job.branch) await unfurnish(workspaces.folderOf(cardId).placeFor(job.brief.role).home).catch(() => {});
      const { refusedHosts } = outcome;
      const facts = { ...(outcome.usage && { usage: outcome.usage }), ...(refusedHosts && { refusedHosts }) };
      if (outcome.kind === "finished")
        return signal.aborted ? { ...INTERRUPTED, work: outcome.work, ...facts } : outcome;
      if (outcome.result && !noRoom) {
        record.write("saved", true);
        return outcome;
      }
      // Saving would take the room that the board has just freed for itself.
      if (noRoom) return { ...noRoom, ...facts };
      const failure =
        signal.aborted || step === recover ? INTERRUPTED : { ...outcome, error: secrets.redact(outcome.error) };
      const saved = await save(job, record, secrets);
      const notes = [...(outcome.notes ?? []), ...(saved.notes ?? [])];
      return { ...failure, ...saved, ...(notes.length > 0 && { notes }), ...facts };
    });
  }

  /** The record of a run whose work is still only in its checkout is left for the card's next run. */
  async function release(runId: number): Promise<void> {
    const record = recordOf(runId);
    await record.endProcesses();
    for (const retired of [record.retiredCheckout, record.retiredCheck]) await removeLarge(retired);
    const owner = (await record.read("plan"))?.owner;
    const folder = owner && workspaces.folderOf(owner.cardId);
    if (folder && !(await record.read("outcome")) && !(await record.read("saved"))) {
      await remove(folder.unsavedRun);
      await unlessMissing(rename(record.folder, folder.unsavedRun));
    }
    await remove(record.folder);
  }

  return {
    workspaces,
    run: (job, signal) => take(run, job, signal),
    recover: (job, signal) => take(recover, job, signal),
    unreleased: () => numbersIn(join(root, "runs")),
    release,
    discard: (cardId, isDone) => cards.run(cardId, () => workspaces.discard(cardId, isDone)),
    push: (branch, work, stacking) => pushWork(mirrors, branch, work, stacking),
    show: (branch, work, ref) => showWork(mirrors, branch, work, ref),
    replay: (branch, stacking) => replayBranch(mirrors, branch, stacking),
    replace: (branch, head, copy) => replaceBranch(mirrors, branch, head, copy),
    isLost: (branch, commits, stacking) => isLostFrom(mirrors, branch, commits, stacking),
    inspect: (branch, order) => inspect(mirrors, branch, order),
    takeRef: (branch, ref) => takeRef(mirrors, branch, ref),
    editFile: (branch, edit) => editFile(mirrors, branch, edit),
    unshow: (branch, ref) => unshowWork(mirrors, branch, ref),
  };
}

export function failureOf(error: unknown): Failure {
  if (error instanceof RunFailure) return error.failure;
  if (error instanceof EmptyRepository) return { kind: "refused", error: error.message, remedy: "Make one there." };
  if (error instanceof Unfetchable) return { kind: "refused", error: error.message };
  return { kind: error instanceof Outage ? "interrupted" : "failed", error: messageOf(error) };
}
