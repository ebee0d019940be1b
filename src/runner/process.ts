import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import type { Clock } from "../core/clock.js";
import { LIMITS } from "../core/limits.js";
import type { RunOutcome } from "../core/model.js";
import { RunLog } from "./log.js";
import { endGroup } from "./process-group.js";

const RATE_LIMITED = 75;
const STDERR_BYTES = 2000;
const STDERR_LINES = 10;
const DRAIN_MS = 500;

export interface Launch {
  command: string[];
  cwd: string;
  env: Record<string, string>;
  prompt: string;
  timeout: number;
  logPath: string;
}

type Failure = Exclude<RunOutcome, { kind: "finished" }>;

export const INTERRUPTED: Failure = { kind: "interrupted", error: "The run was stopped." };

/** Runs an agent until its whole process group is gone. Null means that it exited with 0. */
export async function runAgent(launch: Launch, clock: Clock, signal: AbortSignal): Promise<Failure | null> {
  const log = new RunLog(launch.logPath, LIMITS.logEndBytes);
  try {
    return signal.aborted ? INTERRUPTED : await supervise(launch, log, clock, signal);
  } finally {
    log.close();
  }
}

async function supervise(launch: Launch, log: RunLog, clock: Clock, signal: AbortSignal): Promise<Failure | null> {
  const [program = "", ...args] = launch.command;
  const { cwd, env, prompt: input } = launch;
  const child = execa(program, args, {
    cwd,
    env,
    input,
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
  });
  if (child.pid === undefined) {
    const { code, originalMessage } = await child;
    const cause = code === "ENOENT" ? "it, or its interpreter, was not found" : originalMessage;
    return { kind: "failed", error: `Could not start ${program}: ${cause}.` };
  }

  let stderr = Buffer.alloc(0);
  child.stdout.on("data", (chunk: Buffer) => log.write(chunk));
  child.stderr.on("data", (chunk: Buffer) => {
    log.write(chunk);
    stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_BYTES);
  });

  let settle: (cutOff: Failure | null) => void = () => {};
  const ending = new Promise<Failure | null>((resolve) => {
    settle = resolve;
  });
  const interrupt = (): void => settle(INTERRUPTED);
  const cancelTimeout = clock.at(clock.now() + launch.timeout, () =>
    settle({ kind: "timed_out", error: `The agent was still running after ${launch.timeout / 1000} s.` }),
  );
  signal.addEventListener("abort", interrupt);
  child.once("exit", () => settle(null));
  const cutOff = await ending;
  cancelTimeout();
  signal.removeEventListener("abort", interrupt);

  await endGroup(child.pid);
  // A process that left the group may hold the pipes for ever.
  await Promise.race([child, sleep(DRAIN_MS, null, { ref: false })]);
  for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  return cutOff ?? exitFailure(child.exitCode, child.signalCode, stderr);
}

function exitFailure(code: number | null, signal: string | null, stderr: Buffer): Failure | null {
  if (code === 0) return null;
  const ending = code === null ? `was killed by ${signal}` : `exited with code ${code}`;
  const lines = stripVTControlCharacters(stderr.toString()).trim().split(/\r?\n/).slice(-STDERR_LINES).join("\n");
  return {
    kind: code === RATE_LIMITED ? "rate_limited" : "failed",
    error: `The agent ${ending}${lines ? `:\n${lines}` : "."}`,
  };
}
