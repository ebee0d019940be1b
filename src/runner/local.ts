import { join, resolve } from "node:path";
import type { Clock } from "../core/clock.js";
import type { RunOutcome } from "../core/model.js";
import { type Environment, pickVariables } from "./environment.js";
import { remove } from "./files.js";
import { Mirrors } from "./git/mirror.js";
import { pushWork } from "./git/push.js";
import { Outage } from "./git/remote.js";
import { INTERRUPTED, runAgent } from "./process.js";
import { readResult } from "./result.js";
import { createRunFolder } from "./run-folder.js";
import type { Job, Pusher, Runner } from "./runner.js";
import { Turns } from "./turns.js";
import { Workspaces } from "./workspace.js";

const AGENT_VARIABLES = ["PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "TERM", "USER"];

export interface LocalRunnerOptions {
  home: string;
  /** The server's environment, of which git and agents each get a few variables. */
  env: Environment;
  clock: Clock;
}

/** Runs agents as processes on this machine. */
export function createLocalRunner({ home, env, clock }: LocalRunnerOptions): Runner & Pusher {
  const root = resolve(home);
  const mirrors = new Mirrors(join(root, "mirrors"), env);
  const workspaces = new Workspaces(join(root, "cards"), mirrors);
  // A cancelled run may still be ending when its card is claimed again or discarded.
  const cards = new Turns<number>();

  async function attempt(job: Job, folder: string, signal: AbortSignal): Promise<RunOutcome> {
    signal.throwIfAborted();
    const workspace = await workspaces.prepare(job, signal);
    const { brief, briefPath, resultPath } = await createRunFolder(folder, job.brief);
    const launch = {
      command: job.profile.command,
      cwd: workspace.path,
      env: {
        ...pickVariables(env, [...AGENT_VARIABLES, ...job.profile.env]),
        KANBOUNCE_BRIEF: briefPath,
        KANBOUNCE_RESULT: resultPath,
      },
      prompt: job.prompt(brief, workspace.facts),
      timeout: job.profile.timeout,
      logPath: join(root, "logs", `${job.runId}.log`),
    };
    const failure = await runAgent(launch, clock, signal);
    if (failure) return failure;
    const result = await readResult(resultPath);
    return { kind: "finished", result, work: await workspace.collect(result) };
  }

  async function run(job: Job, signal: AbortSignal): Promise<RunOutcome> {
    const folder = join(root, "runs", String(job.runId));
    const outcome = await attempt(job, folder, signal).catch(
      (error: Error): RunOutcome => ({
        kind: error instanceof Outage ? "interrupted" : "failed",
        error: error.message,
      }),
    );
    // A folder that cannot be removed is no reason to lose finished work.
    await remove(folder).catch(() => {});
    return signal.aborted ? INTERRUPTED : outcome;
  }

  return {
    run: (job, signal) => cards.take(job.brief.card.id, () => run(job, signal)),
    recover: async () => INTERRUPTED,
    unreleased: async () => [],
    release: async () => {},
    discard: (cardId) => cards.take(cardId, () => workspaces.discard(cardId)),
    push: (branch, work) => pushWork(mirrors, branch, work),
  };
}
