import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Failure } from "../../core/model/runs.js";
import type { Sink } from "../tools/lines.js";
import { memoryKills } from "../tools/memory.js";
import { endMarked, signalGroup } from "../tools/process-group.js";
import type { Dialogue } from "./launch.js";

const RATE_LIMITED = 75;
const KILLED = 128 + 9;
const SETTLE_MS = 100;
const DRAIN_MS = 500;
/** The time for a program to answer a cancel, and to save its session once its input has ended. */
const FAREWELL_MS = 1500;
const MARKER_VARIABLE = "KANBOUNCE_RUN";

/**
 * Stands between the server and the program, outside the sandbox, so that the program can outlive the server: the
 * relays swallow what nobody reads any more, and the exit status goes to a file as well as to descriptor 3. A program
 * that was told to stop has no status, whatever it exits with. When memory runs out, Linux is to end the program first.
 *
 * The guard keeps the time-out for a server that has died, which it knows by descriptor 4 ending without a line. It
 * closes the others with `exec`, since a shell keeps copies of what is only redirected for a function.
 */
const WRAPPER = `input=$1 status=$2 ends=$3; shift 3
guard() {
  exec <&4 >/dev/null 2>&1 3>&- 4>&- 5>&-
  read -r line && return
  left=$((ends - $(command -p date +%s)))
  [ "$left" -le 0 ] || command -p sleep "$left"
  trap '' TERM; kill -TERM 0; command -p sleep 2; kill -KILL 0
}
guard &
trap : TERM
relay() { trap '' TERM; command -p cat 2>/dev/null || command -p cat >/dev/null; }
watch() {
  trap 'status=/dev/null' TERM
  ({ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null; [ -z "$input" ] || exec <"$input"; exec "$@") 3>&- 4>&-
  code=$?
  echo $code >"$status"
  echo $code >&3
}
{ trap : TERM; watch "$@" 2>&1 >&4 | relay >&2 3>&- 4>&-; } 4>&1 | relay 3>&-`;

export const INTERRUPTED: Failure = { kind: "interrupted", error: "The run was stopped." };

interface Supervised {
  /** Begins the messages about the program, as in "The agent". */
  subject: string;
  command: string[];
  cwd: string;
  env: Record<string, string>;
  /** The program's input: the path of a file, or a dialogue. */
  input: string | Dialogue;
  statusPath: string;
  /** The milliseconds after which the program is ended even if the server is gone. */
  timeLeft: number;
  /** Marks the run's processes, and no others. */
  marker: string;
  output: Sink;
  errors: Sink;
  /** Why the program failed, by what it has printed. */
  cause(): string;
  /** Set if the wrapper is to have a channel to the server. */
  attach?: ((child: ChildProcess) => void) | undefined;
  /** Gets each of the program's two streams as it is. */
  watch?: ((stream: Readable) => void) | undefined;
  /** Resolves if the program must be cut off: to why, or to 0 if its work counts all the same. */
  cutOff: Promise<Failure | 0>;
}

export interface Exit {
  /** Null if the program exited with 0. */
  failure: Failure | null;
  /** Null if the program was killed or cut off. */
  code: number | null;
}

export function endRun(marker: string): Promise<void> {
  return endMarked(`${MARKER_VARIABLE}=${marker}`);
}

/** Gives the exit status, which is 0 if all was said, or why the program was cut off. */
async function talk(
  dialogue: Dialogue,
  stdin: Writable,
  { env, cutOff }: Supervised,
  exited: Promise<number | null>,
): Promise<Failure | number | null> {
  // A program that has gone is told by its exit.
  stdin.on("error", () => {});
  const said = dialogue.hold((line) => stdin.write(`${line}\n`), env).then(() => 0);
  const ending = await Promise.race([cutOff, exited, said]);
  const isCutOff = typeof ending === "object" && ending !== null;
  const patience = sleep(FAREWELL_MS, null, { ref: false });
  if (isCutOff && dialogue.cancel()) await Promise.race([said, exited, patience]);
  stdin.end();
  await Promise.race([exited, patience]);
  return ending;
}

/** Runs a program until its whole process tree is gone. */
export async function supervise(program: Supervised): Promise<Exit> {
  const { subject, command, cwd, input, statusPath, marker, output, errors } = program;
  const [inputPath, dialogue] = typeof input === "string" ? [input, null] : ["", input];
  const killsBefore = memoryKills();
  // The guard goes by the system's time, and not the board's clock.
  const ends = String(Math.ceil((Date.now() + program.timeLeft) / 1000));
  const child = spawn("/bin/sh", ["-c", WRAPPER, "kanbounce", inputPath, statusPath, ends, ...command], {
    cwd,
    env: { ...program.env, [MARKER_VARIABLE]: marker },
    stdio: [dialogue ? "pipe" : "ignore", "pipe", "pipe", "pipe", "pipe", ...(program.attach ? ["ipc" as const] : [])],
    detached: true,
  });
  program.attach?.(child);
  await once(child, "spawn");
  const closed = once(child, "close");
  const [, stdout, stderr, status, guard] = child.stdio as unknown as [null, Readable, Readable, Readable, Writable];
  // The guard may have been ended with the program.
  guard.on("error", () => {});

  stdout.on("data", output.write);
  stderr.on("data", errors.write);
  for (const stream of [stdout, stderr]) program.watch?.(stream);

  const exited = Promise.race([
    once(status, "data").then(([code]) => Number(String(code))),
    once(status, "close").then(() => null),
  ]);
  const ending = await (dialogue && child.stdin
    ? talk(dialogue, child.stdin, program, exited)
    : Promise.race([program.cutOff, exited]));
  guard.end("\n");
  // Usually nothing is left, and the wrapper is about to exit by itself.
  if (typeof ending === "number") await Promise.race([closed, sleep(SETTLE_MS)]);
  await endRun(marker);
  // The group may still hold children that cleared their environment.
  if (child.pid) signalGroup(child.pid, "SIGKILL");
  // A process that shed both the group and the marker may hold the pipes for ever.
  await Promise.race([closed, sleep(DRAIN_MS, null, { ref: false })]);
  for (const pipe of [child.stdin, stdout, stderr, status, guard]) pipe?.destroy();
  for (const sink of [output, errors]) sink.end();
  if (child.connected) child.disconnect();
  if (ending !== null && typeof ending !== "number") return { failure: ending, code: null };
  const failure = ending === 0 ? null : exitFailure(subject, ending, program.cause(), memoryKills() > killsBefore);
  return { failure, code: ending };
}

function exitFailure(subject: string, code: number | null, cause: string, memoryRanOut: boolean): Failure {
  const how = memoryRanOut
    ? "by the kernel, since the machine ran out of memory"
    : "with SIGKILL, as when memory runs out";
  const aside = memoryRanOut ? ", after the machine had run out of memory" : "";
  const ending =
    code === KILLED ? `was killed ${how}` : code === null ? "was killed" : `exited with code ${code}${aside}`;
  return {
    kind: code === RATE_LIMITED ? "rate_limited" : "failed",
    error: `${subject} ${ending}${cause ? `:\n${cause}` : "."}`,
  };
}
