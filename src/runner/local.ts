import { join, resolve } from "node:path";
import { messageOf, Outage } from "../core/errors.js";
import type { Failure, RunOutcome } from "../core/model.js";
import { KeyedMutex } from "../core/mutex.js";
import type { AgentEnding } from "./agent.js";
import { Unfetchable } from "./content/sources.js";
import { numbersIn } from "./files.js";
import { Mirrors } from "./git/mirror.js";
import { pushWork, showWork } from "./git/push.js";
import { logPathOf } from "./log.js";
import { INTERRUPTED } from "./process.js";
import { RunRecord } from "./record.js";
import type { Job, Pusher, Runner } from "./runner.js";
import type { Secrets } from "./secrets.js";
import { type Machine, RunFailure, reportOf, StagedRun, secretsOf } from "./staged-run.js";
import { type Plan, type Planner, type Workspace, Workspaces } from "./workspace.js";

interface LocalRunnerOptions extends Machine {
  home: string;
  planner?: Planner;
}

export type LocalRunner = Runner & Pusher & { workspaces: Workspaces };

type Step = (job: Job, record: RunRecord<Plan>, secrets: Secrets, signal: AbortSignal) => Promise<RunOutcome>;

/** Runs agents as processes on this machine. */
export function createLocalRunner({ home, planner, ...given }: LocalRunnerOptions): LocalRunner {
  const root = resolve(home);
  const parts = ["cards", "runs", "logs", "mirrors", "remote"].map((name) => join(root, name));
  const machine = { ...given, hidden: [root, ...parts, ...(given.hidden ?? [])] };
  const mirrors = new Mirrors(join(root, "mirrors"), machine.env);
  const workspaces = new Workspaces(join(root, "cards"), mirrors, planner);
  // A cancelled run may still be ending when its card is claimed again or discarded.
  const cards = new KeyedMutex<number>();
  const recordOf = (runId: number): RunRecord<Plan> => new RunRecord(join(root, "runs", String(runId)));

  const run: Step = async (job, record, secrets, signal) => {
    signal.throwIfAborted();
    const marker = await record.begin();
    const logPath = logPathOf(root, job.runId);
    const staged = new StagedRun({ machine, task: job, record, marker, secrets, logPath, signal });
    const images = job.images?.(signal);
    let workspace: Workspace;
    let ending: AgentEnding;
    try {
      workspace = await workspaces.prepare(job, signal, (place) => staged.setUp(place));
      record.write("plan", workspace.plan);
      ending = await staged.runAgent(workspace.place, workspace.facts, {
        conventions: workspace.plan.git?.conventions ?? null,
        images: (await images) ?? [],
      });
    } finally {
      staged.close();
    }
    return conclude(workspace, ending, record, secrets);
  };

  const recover: Step = async (job, record, secrets, signal) => {
    await record.endProcesses();
    const outcome = await record.read("outcome");
    if (outcome) return outcome;
    const [plan, ending] = [await record.read("plan"), await record.agentEnding(job.profile)];
    if (!plan || !ending) return INTERRUPTED;
    for (const value of (await record.read("secrets")) ?? []) secrets.add(value);
    return conclude(await workspaces.reopen(job, plan, signal), ending, record, secrets);
  };

  function take(step: Step, job: Job, signal: AbortSignal): Promise<RunOutcome> {
    return cards.run(job.brief.card.id, async () => {
      const secrets = secretsOf(machine, job);
      const outcome = await step(job, recordOf(job.runId), secrets, signal).catch(failureOf);
      if (signal.aborted) return { ...INTERRUPTED, ...(outcome.usage && { usage: outcome.usage }) };
      if (outcome.kind === "finished") return outcome;
      return { ...outcome, ...(step === recover ? INTERRUPTED : { error: secrets.redact(outcome.error) }) };
    });
  }

  return {
    workspaces,
    run: (job, signal) => take(run, job, signal),
    recover: (job, signal) => take(recover, job, signal),
    unreleased: () => numbersIn(join(root, "runs")),
    release: (runId) => recordOf(runId).release(),
    discard: (cardId) => cards.run(cardId, () => workspaces.discard(cardId)),
    push: (branch, work) => pushWork(mirrors, branch, work),
    show: (branch, work, ref) => showWork(mirrors, branch, work, ref),
  };
}

async function conclude(
  workspace: Workspace,
  ending: AgentEnding,
  record: RunRecord<Plan>,
  secrets: Secrets,
): Promise<RunOutcome> {
  const usage = ending.usage && { usage: ending.usage };
  if (ending.failure) return { ...ending.failure, ...usage };
  try {
    const result = await reportOf(record, ending, secrets);
    const outcome: RunOutcome = { kind: "finished", result, work: await workspace.collect(result, secrets), ...usage };
    record.write("outcome", outcome);
    return outcome;
  } catch (error) {
    return { ...failureOf(error), ...usage };
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof RunFailure) return error.failure;
  if (error instanceof Unfetchable) return { kind: "refused", error: error.message };
  return { kind: error instanceof Outage ? "interrupted" : "failed", error: messageOf(error) };
}
