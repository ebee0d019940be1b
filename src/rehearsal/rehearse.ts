/** Takes one scripted card through a real repository, and cleans up however that ends. */

import { randomBytes } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AppSettings } from "../config/server.js";
import { messageOf } from "../core/tools/errors.js";
import { useNetworkSettings } from "../runner/network/upstream.js";
import { cleanUp } from "./clean-up.js";
import type { Progress } from "./progress.js";
import { type Report, reportOn, type StepReport } from "./report.js";
import { openStage } from "./stage.js";
import { STEPS } from "./steps.js";
import { within } from "./waiting.js";

/** Together they stay under two minutes. */
const LIMITS = { stepsMs: 80_000, stopMs: 10_000, cleanUpMs: 25_000 };

interface Rehearsal {
  repo: string;
  app: AppSettings;
  /** Those of kanbounce.yml. */
  owners: string[] | null;
  env: NodeJS.ProcessEnv;
  /** Ends the steps, and not the clean-up. */
  signal: AbortSignal;
  onStep(name: string): void;
  limits?: typeof LIMITS;
}

function explainDelay({ stage: { board, trouble }, card }: Progress): string {
  const turn = card && board.getCard(card.id).turn.detail;
  return ["The time ran out.", turn, trouble.passing && `The last error: ${trouble.passing}`].filter(Boolean).join(" ");
}

/** `last` settles once the step that was cut short has had its answer. */
async function takeSteps(
  progress: Progress,
  { signal, onStep }: Rehearsal,
): Promise<{ steps: StepReport[]; last: Promise<unknown> }> {
  const steps: StepReport[] = [];
  let last: Promise<string> = Promise.resolve("");
  for (const [name, take] of Object.entries(STEPS)) {
    if (steps.some(({ status }) => status === "fail")) {
      steps.push({ name, status: "skipped", detail: "" });
      continue;
    }
    try {
      onStep(name);
      progress.signal.throwIfAborted();
      last = take(progress);
      steps.push({ name, status: "ok", detail: await within(progress.signal, last) });
    } catch (error) {
      const isLate = progress.signal.aborted && !signal.aborted;
      steps.push({ name, status: "fail", detail: isLate ? explainDelay(progress) : messageOf(error) });
    }
  }
  return { steps, last };
}

async function perform(progress: Progress, rehearsal: Rehearsal): Promise<Report> {
  const { repo, app, onStep, limits = LIMITS } = rehearsal;
  const { steps, last } = await takeSteps(progress, rehearsal);
  onStep("clean-up");
  // A write that is under way would otherwise land after the clean-up.
  const stopping = Promise.allSettled([progress.stage.stop(), last]);
  const isQuiet = await within(AbortSignal.timeout(limits.stopMs), stopping).then(Boolean, () => false);
  progress.stage.hangUp();
  const left = await cleanUp(progress, limits.cleanUpMs);
  const hasWritten = progress.issue !== undefined;
  const late = progress.card ? `the branch ${progress.card.branch} and its pull request` : "the rehearsal's issue";
  if (hasWritten && !isQuiet) left.push(`${late}, if GitHub comes to show it: a write had no answer in time.`);
  const done = hasWritten ? "Nothing is left open, and no branch is left." : "Nothing was created.";
  const isClean = left.length === 0;
  steps.push({ name: "clean-up", status: isClean ? "ok" : "fail", detail: isClean ? done : "Something is left." });
  return reportOn(repo, app, steps, left);
}

export async function runRehearsal(rehearsal: Rehearsal): Promise<Report> {
  const { repo, app, owners, env, limits = LIMITS } = rehearsal;
  const home = realpathSync(mkdtempSync(join(tmpdir(), "kanbounce-rehearsal-")));
  // Node may collect the signal of `AbortSignal.timeout` while only `AbortSignal.any` holds it.
  const time = new AbortController();
  const timer = setTimeout(() => time.abort(), limits.stepsMs);
  try {
    const stage = await openStage(
      home,
      app,
      owners,
      useNetworkSettings(env, () => home),
    );
    const key = `rehearsal-${randomBytes(6).toString("hex")}`;
    const signal = AbortSignal.any([rehearsal.signal, time.signal]);
    return await perform({ stage, name: repo, key, signal }, rehearsal).finally(stage.close);
  } finally {
    clearTimeout(timer);
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
