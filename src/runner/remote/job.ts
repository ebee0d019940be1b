/** The life of a job on Actions. It prints nothing that an agent wrote: a job's log may be public, and takes commands. */

import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Phase } from "../../core/model/runs.js";
import { messageOf } from "../../core/tools/errors.js";
import { logPathOf } from "../log/log.js";
import type { Environment } from "../tools/environment.js";
import { remove } from "../tools/files.js";
import { Line, Refused } from "./job-line.js";
import { jobSettings } from "./job-settings.js";
import { type Workplace, work } from "./job-work.js";
import type { HandIn } from "./protocol.js";

const LOG_EVERY_MS = 1000;
const HEARTBEAT_EVERY_MS = 10_000;
/** A runner kills a cancelled step after about ten seconds. */
const LAST_WORD_MS = 6000;

interface Contact {
  flush(): Promise<void>;
  onPhase(phase: Phase | null): void;
  /** Rejects once the board no longer wants the run. */
  kept: Promise<void>;
}

/** Sends the log as it grows, and a heartbeat while it does not, or when the phase has changed. */
function keepInTouch(line: Line, logPath: string, done: AbortSignal): Contact {
  let sent = 0;
  let [phase, told]: [Phase | null, Phase | null] = [null, null];
  const flush = async (): Promise<void> => {
    sent = await line.uploadLog(logPath, sent);
  };
  async function keep(): Promise<void> {
    for (let quiet = 0; !done.aborted; await sleep(LOG_EVERY_MS, null, { signal: done })) {
      const before = sent;
      await flush();
      quiet = sent === before ? quiet + LOG_EVERY_MS : 0;
      if (phase === told && (quiet === 0 || quiet % HEARTBEAT_EVERY_MS !== 0)) continue;
      told = phase;
      await line.heartbeat(told);
    }
  }
  const onPhase = (next: Phase | null): void => {
    phase = next;
  };
  return { flush, onPhase, kept: keep() };
}

/** Returns whether the board counts the run as finished. */
async function carryOut(place: Workplace, cancelled: AbortSignal, done: AbortSignal): Promise<boolean> {
  const { line, assignment, home } = place;
  const unwanted = new AbortController();
  const { flush, onPhase, kept } = keepInTouch(line, logPathOf(home, assignment.runId), done);
  kept.catch((reason: unknown) => unwanted.abort(reason));
  const failure = (error: unknown): HandIn => ({ kind: "failed", error: messageOf(error) });
  const handIn = await work(place, AbortSignal.any([cancelled, unwanted.signal]), onPhase).catch(failure);
  // The outcome is handed in even if the run is over, since it has still been paid for.
  await flush().catch(() => {});
  return line.handIn(handIn);
}

/** Claims one run and does it. Throws unless it finished, or the board itself ended it. */
export async function runJob(env: Environment, cancelled: AbortSignal, say: (line: string) => void): Promise<void> {
  const settings = jobSettings(env);
  const done = new AbortController();
  cancelled.addEventListener("abort", () => {
    setTimeout(() => done.abort(new Error("The job was cancelled.")), LAST_WORD_MS).unref();
  });
  const line = new Line({ ...settings, signal: done.signal, say });
  const assignment = await line.claim();
  const { card, role } = assignment.brief;
  say(
    `Claimed run ${assignment.runId}, as the ${role} of K${card.id}. Follow it with \`kanbounce log -f ${card.id}\`.`,
  );
  const home = await mkdtemp(join(settings.temp, "kanbounce-"));
  try {
    const finished = await carryOut({ settings, line, assignment, home }, cancelled, done.signal);
    if (!finished) throw new Error(`The run failed. \`kanbounce show ${card.id}\` says why.`);
    say("The board has taken the work.");
  } catch (error) {
    if (!(error instanceof Refused && error.isOver)) throw error;
    say(`Stopped. ${error.message}`);
  } finally {
    done.abort();
    await remove(home);
  }
}
