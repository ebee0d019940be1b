/** A job does its run with the local runner, from the start that the server chose. */

import { join } from "node:path";
import { isPreset, type Profile, withPrograms } from "../../core/model/settings.js";
import { describeUnready } from "../../core/prompts/work.js";
import { systemClock } from "../../core/tools/clock.js";
import { messageOf } from "../../core/tools/errors.js";
import { mcpPrograms } from "../agent/mcp.js";
import { type Planned, restoreStart } from "../git/checkout/start.js";
import type { Mirror } from "../git/mirror/mirror.js";
import { createLocalRunner } from "../local/local.js";
import { logPathOf, picturesBeside } from "../log/log.js";
import type { Job } from "../ports/runner.js";
import { presetProblem } from "../presets/credentials.js";
import { PRESETS } from "../presets/index.js";
import { confinementProblem } from "../sandbox/confine.js";
import type { Environment } from "../tools/environment.js";
import { findProgram } from "../tools/programs.js";
import { bundleWork } from "./bundles.js";
import { type Line, Refused } from "./job-line.js";
import type { JobSettings } from "./job-settings.js";
import type { Assignment, HandIn } from "./protocol.js";
import { unpackSkills } from "./skills.js";

const CANCELLED = "The Actions job was cancelled, or ran past its timeout-minutes.";

export interface Workplace {
  settings: JobSettings;
  line: Line;
  assignment: Assignment;
  /** An empty folder. */
  home: string;
}

function refuseUnlessRunnable(profile: Profile, env: Environment): void {
  const problem = profile.sandbox === "none" ? null : confinementProblem(env.PATH, profile.network !== "open");
  if (problem) throw new Error(`The job cannot confine the agent: ${problem.detail} ${problem.remedy}`);
  const absent = mcpPrograms(profile).find((program) => !findProgram(program, env.PATH));
  if (absent)
    throw new Error(
      `${absent}, of the profile's mcp_servers, was not found in the job. Install it in an earlier step.`,
    );
  if (!isPreset(profile.agent) || !presetProblem(profile, env)) return;
  const [key] = PRESETS[profile.agent].access(profile).keys;
  throw new Error(`${profile.agent} has no API key in the job. Add the secret ${key}, and pass it in the step's env.`);
}

const pathsIn = ({ skills, images = [], context_dir }: Job["brief"]): string[] =>
  [...skills, ...images, { path: context_dir }].flatMap(({ path }) => path ?? []);

async function jobOf({ settings, assignment, home }: Workplace): Promise<Job> {
  const { runId, profile, brief, setup, verify, services, mergeBase, sealed, trustsBase, checkOnly } = assignment;
  const expand = (path: string): string => path.replace(/^~(?=\/)/, () => settings.env.HOME ?? "~");
  return {
    runId,
    setup,
    verify,
    proof: assignment.proof,
    mergeBase,
    services,
    sealed,
    trustsBase,
    checkOnly,
    budgetUsd: assignment.budgetUsd,
    kept: null,
    relayed: true,
    images: async () => assignment.images,
    context: async () => assignment.files ?? [],
    profile: {
      ...withPrograms({ ...profile, mcp_servers: profile.mcp_servers ?? {} }, expand),
      network: profile.network ?? [],
      reads: profile.reads.map(expand),
    },
    brief: {
      ...brief,
      skills: [
        ...(await unpackSkills(join(home, "skills"), assignment.skills)),
        ...brief.skills.slice(assignment.skills.length),
      ],
    },
    prompt: (own, facts) =>
      pathsIn(brief).reduce(
        (prompt, path, index) => prompt.replaceAll(path, () => pathsIn(own)[index] ?? path),
        // The server wrote the prompt before anything had run.
        assignment.prompt + (facts?.unready ? `\n${describeUnready(facts.unready)}\n` : ""),
      ),
    branch: { ...assignment.branch, origin: settings.origin },
  };
}

async function fetchStart({ line, assignment, home }: Workplace, mirror: Mirror): Promise<void> {
  await mirror.fetchAsOf(assignment.tips);
  if (!assignment.hasStartBundle) return;
  const file = join(home, "start.bundle");
  await line.fetchStart(file);
  await mirror.git.run(["bundle", "unbundle", file]);
}

/** Runs the agent, and uploads its work however it ends. Returns what is left to tell the board. */
export async function work(place: Workplace, signal: AbortSignal, onPhase: Job["onPhase"]): Promise<HandIn> {
  const { settings, line, assignment, home } = place;
  const job = await jobOf(place);
  refuseUnlessRunnable(job.profile, settings.env);
  const planned: Planned = { tips: assignment.tips, start: restoreStart(assignment.start) };
  const runner = createLocalRunner({
    home,
    env: settings.env,
    clock: systemClock,
    secrets: [...settings.secrets, line.key],
    hidden: [settings.temp],
    planner: (mirror) => fetchStart(place, mirror).then(() => planned),
  });
  const outcome = await runner.run({ ...job, onPhase }, signal);
  const { usage, refusedHosts, notes = [], work: done } = outcome;
  const left = { commit: done?.commit, draft: done?.draft, notes, usage, refusedHosts };
  let fault: string | null = null;
  try {
    const mirror = await runner.workspaces.mirrors.open({ ...assignment.branch, origin: settings.origin });
    const file = join(home, "work.bundle");
    if (done && (await bundleWork(mirror, planned, done.commit, file))) await line.upload("bundle", file);
  } catch (error) {
    fault = messageOf(error);
  }
  const pictures = picturesBeside(logPathOf(home, assignment.runId));
  for (const [at, name] of outcome.pictures?.entries() ?? []) {
    const upload = line.upload(`pictures/${at + 1}`, join(pictures, String(at + 1)));
    await upload.catch((error: unknown) => notes.push(`The picture ${name} could not be sent: ${messageOf(error)}`));
  }
  if (outcome.kind === "finished") {
    if (fault) return { kind: "failed", error: fault, usage };
    const { result, faults, unchecked } = outcome;
    return {
      kind: "finished",
      result,
      faults,
      unchecked,
      verified: done?.verified?.result,
      flaky: done?.verified?.flaky,
      outputs: done?.verified?.outputs,
      proofOutput: done?.proof?.output,
      breaksProof: done?.brokenProof !== undefined,
      pictures: outcome.pictures,
      ...left,
      commit: done?.commit ?? planned.start.commit,
    };
  }
  const stop = signal.reason instanceof Refused ? signal.reason.message : CANCELLED;
  const failure = {
    kind: outcome.kind === "interrupted" ? "failed" : outcome.kind,
    error: signal.aborted ? stop : outcome.error,
    remedy: outcome.remedy,
  };
  return fault
    ? { ...failure, notes: [...notes, `Its work could not be uploaded. ${fault}`], usage }
    : { ...failure, ...left };
}
