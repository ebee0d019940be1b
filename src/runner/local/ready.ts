/** Gets from a job to its agent's end. A setup or a service that the card's own change has broken is the agent's to mend. */

import { NotReady, orNotReady, RunFailure } from "../ports/run-failure.js";
import type { Job } from "../ports/runner.js";
import type { AgentEnding } from "../stage/agent-run.js";
import type { RunRecord } from "../stage/record.js";
import type { StagedRun } from "../stage/staged-run.js";
import { Checker } from "../verify/checker.js";
import { downloadProblem } from "../verify/verdict.js";
import type { NewWorkspace, Plan, Workspace, Workspaces } from "../workspace/workspace.js";

const DO_NOTHING = ["true"];

interface Running {
  job: Job;
  staged: StagedRun;
  record: RunRecord<Plan>;
  workspaces: Workspaces;
}

/** Whether the setup and the services work on the base. False if the base itself is what is checked out. */
async function isReadyOnBase({ job, staged, workspaces }: Running, { plan }: Workspace): Promise<boolean> {
  if (!job.branch || !plan.git || plan.git.start.tree === plan.git.tips.base) return false;
  const { tips } = plan.git;
  const checker = new Checker(
    job,
    staged,
    workspaces,
    await workspaces.mirrors.open(job.branch, staged.parts.signal),
    tips,
  );
  return (await checker.run("setup", DO_NOTHING, tips.base, null)).result === "passed";
}

async function setUp(running: Running): Promise<NewWorkspace> {
  const { job, staged, workspaces } = running;
  const prepare = (): Promise<NewWorkspace> =>
    workspaces.prepare(job, staged.parts.signal, staged, staged.parts.secrets);
  const first = await prepare();
  if (!first.unready) return first;
  if (first.unready.failure.kind !== "failed" || !(await isReadyOnBase(running, first))) throw first.unready;
  // The base's setup may have fetched what this one could not.
  const second = await prepare();
  const { unready } = second;
  if (!unready?.downloadHosts.length) return second;
  const { detail, remedy } = downloadProblem(unready.downloadHosts, unready.report);
  throw new RunFailure({ kind: "refused", error: detail, remedy });
}

export async function runInWorkspace(running: Running): Promise<[Workspace, AgentEnding]> {
  const { job, staged, record } = running;
  const { signal } = staged.parts;
  const [images, files] = [job.images?.(signal), job.context?.(signal)];
  if (job.branch) job.onPhase?.("checkout");
  const workspace = await setUp(running);
  const { place, plan, lessons, unready, passOverServices } = workspace;
  record.write("plan", plan);
  const extras = {
    conventions: plan.git?.conventions ?? null,
    images: (await images) ?? [],
    files: (await files) ?? [],
    lessons,
    findings: job.findings?.(),
  };

  function runWithout({ report }: NotReady): Promise<AgentEnding> {
    staged.notes.push(`The agent was started all the same, to mend this. ${report.split("\n")[0]}`);
    const facts = workspace.facts && { ...workspace.facts, unready: report };
    return staged.runAgent({ place, facts, extras, services: [] });
  }

  let hasStarted = false;
  async function passOver(): Promise<void> {
    // Only until the agent starts is all that is new in the checkout the services'.
    if (!hasStarted) await passOverServices?.();
    record.write("plan", plan);
  }
  async function onReady(): Promise<void> {
    await passOver();
    hasStarted = true;
  }
  const beside = { services: job.services ?? [], onReady: passOverServices && onReady };
  const runWithServices = (): Promise<AgentEnding | NotReady> =>
    orNotReady(staged.runAgent({ place, facts: workspace.facts, extras, ...beside }));

  let ending = unready ?? (await runWithServices());
  if (ending instanceof NotReady && !unready) {
    await passOver();
    if (!(await isReadyOnBase(running, workspace))) throw ending;
    ending = await runWithServices();
    await passOver();
  }
  return [workspace, ending instanceof NotReady ? await runWithout(ending) : ending];
}
