import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { Failure } from "../core/model.js";
import { splitLines } from "./lines.js";
import type { RunLog } from "./log.js";
import { memoryKills } from "./memory.js";
import { endMarked, signalGroup } from "./process-group.js";
import type { Secrets } from "./secrets.js";

const RATE_LIMITED = 75;
const KILLED = 128 + 9;
const STDERR_BYTES = 2000;
const STDERR_LINES = 10;
const SETTLE_MS = 100;
const DRAIN_MS = 500;
const MARKER_VARIABLE = "KANBOUNCE_RUN";

/**
 * Stands between the server and the program, outside the sandbox, so that the program can outlive the server: the
 * relays swallow what nobody reads any more, and the exit status goes to a file as well as to descriptor 3. A program
 * that was told to stop has no status, whatever it exits with. When memory runs out, Linux is to end the program first.
 */
const WRAPPER = `input=$1 status=$2; shift 2
trap : TERM
relay() { trap '' TERM; command -p cat 2>/dev/null || command -p cat >/dev/null; }
watch() {
  trap 'status=/dev/null' TERM
  ({ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null; exec "$@") <"$input" 3>&- 4>&-
  code=$?
  echo $code >"$status"
  echo $code >&3
}
{ trap : TERM; watch "$@" 2>&1 >&4 | relay >&2 3>&- 4>&-; } 4>&1 | relay 3>&-`;

export const INTERRUPTED: Failure = { kind: "interrupted", error: "The run was stopped." };

interface Supervised {
  /** Begins the messages about it, as in "The agent". */
  subject: string;
  command: string[];
  cwd: string;
  env: Record<string, string>;
  inputPath: string;
  statusPath: string;
  /** Unique to the run. */
  marker: string;
  log: Pick<RunLog, "write">;
  secrets: Secrets;
  onLine?: ((line: string) => void) | undefined;
  /** Set if the wrapper is to have a channel to the server. */
  attach?: ((child: ChildProcess) => void) | undefined;
  /** Resolves if the program must be cut off. */
  cutOff: Promise<Failure>;
}

export function endRun(marker: string): Promise<void> {
  return endMarked(`${MARKER_VARIABLE}=${marker}`);
}

/** Runs a program until its whole process tree is gone. Null means that it exited with 0. */
export async function supervise(program: Supervised): Promise<Failure | null> {
  const { subject, command, cwd, inputPath, statusPath, marker, log, secrets, onLine } = program;
  const killsBefore = memoryKills();
  const child = spawn("/bin/sh", ["-c", WRAPPER, "kanbounce", inputPath, statusPath, ...command], {
    cwd,
    env: { ...program.env, [MARKER_VARIABLE]: marker },
    stdio: ["ignore", "pipe", "pipe", "pipe", ...(program.attach ? (["ignore", "ipc"] as const) : [])],
    detached: true,
  });
  program.attach?.(child);
  await once(child, "spawn");
  const closed = once(child, "close");
  const [, stdout, stderr, status] = child.stdio as unknown as [null, Readable, Readable, Readable];

  let tail = Buffer.alloc(0);
  const output = secrets.stream((chunk) => log.write(chunk));
  const errors = secrets.stream((chunk) => {
    log.write(chunk);
    tail = Buffer.concat([tail, chunk]).subarray(-STDERR_BYTES);
  });
  const lines = onLine && splitLines(onLine);
  stdout.on("data", (chunk: Buffer) => {
    lines?.write(chunk);
    output.write(chunk);
  });
  stderr.on("data", errors.write);

  const ending = await Promise.race([
    program.cutOff,
    once(status, "data").then(([code]) => Number(String(code))),
    closed.then(() => null),
  ]);
  // Usually nothing is left, and the wrapper is about to exit by itself.
  if (typeof ending === "number") await Promise.race([closed, sleep(SETTLE_MS)]);
  await endRun(marker);
  // The group may still hold children that cleared their environment.
  if (child.pid) signalGroup(child.pid, "SIGKILL");
  // A process that shed both the group and the marker may hold the pipes for ever.
  await Promise.race([closed, sleep(DRAIN_MS, null, { ref: false })]);
  for (const pipe of [stdout, stderr, status]) pipe.destroy();
  for (const sink of [lines, output, errors]) sink?.end();
  if (child.connected) child.disconnect();
  if (ending !== null && typeof ending !== "number") return ending;
  return exitFailure(subject, ending, tail, ending !== 0 && memoryKills() > killsBefore);
}

function exitFailure(subject: string, code: number | null, stderr: Buffer, memoryRanOut: boolean): Failure | null {
  if (code === 0) return null;
  const cause = memoryRanOut
    ? "by the kernel, since the machine ran out of memory"
    : "with SIGKILL, as when memory runs out";
  const aside = memoryRanOut ? ", after the machine had run out of memory" : "";
  const ending =
    code === KILLED ? `was killed ${cause}` : code === null ? "was killed" : `exited with code ${code}${aside}`;
  const lines = stripVTControlCharacters(stderr.toString()).trim().split(/\r?\n/).slice(-STDERR_LINES).join("\n");
  return {
    kind: code === RATE_LIMITED ? "rate_limited" : "failed",
    error: `${subject} ${ending}${lines ? `:\n${lines}` : "."}`,
  };
}
