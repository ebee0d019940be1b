import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Failure } from "../../core/model/runs.js";
import type { Profile } from "../../core/model/settings.js";
import { firstLine, paragraphs } from "../../core/text/plain.js";
import { LIMITS } from "../../core/tools/limits.js";
import { RunLog } from "../log/log.js";
import type { Secrets } from "../log/secrets.js";
import { type Connection, RunNetwork } from "../network/run-network.js";
import { Deadline } from "../process/deadline.js";
import type { Launch } from "../process/launch.js";
import { type Exit, INTERRUPTED, supervise } from "../process/process.js";
import { ensureRealFolder, remove } from "../tools/files.js";
import { findProgram } from "../tools/programs.js";
import { Output } from "./output.js";
import type { RunRecord } from "./record.js";
import { type Machine, type Place, type Surroundings, surroundingsOf } from "./surroundings.js";

const SUBJECTS = {
  setup: "The setup command",
  agent: "The agent",
  verify: "The verify command",
  proof: "The command",
  service: "It",
};
/** What a shell exits with when there is no such program. */
export const NOT_FOUND = 127;

export interface LauncherParts {
  machine: Machine;
  record: RunRecord;
  marker: string;
  secrets: Secrets;
  logPath: string;
  signal: AbortSignal;
}

export interface Start {
  step: keyof typeof SUBJECTS;
  launch: Launch;
  place: Place;
  connection: Connection;
  /** For a service, which has no deadline, and ends apart from the run's other processes. */
  apart?: { marker: string; signal: AbortSignal; isLogged(): boolean };
}

export interface Ending extends Exit {
  /** The end of what the program printed, redacted. An agent's is only in the log. */
  output: string;
}

/** How a program ended, and then its output. */
export const describeEnding = ({ error }: Failure, output: string): string =>
  output ? paragraphs(firstLine(error), output) : error;

/** Starts a run's programs, under one log and one network, and sees each to its end. */
export class Launcher {
  readonly network: RunNetwork;
  private readonly log: RunLog;
  /** What is left of the profile's time-out. */
  private timeLeft: number;

  constructor(
    readonly parts: LauncherParts,
    readonly profile: Profile,
  ) {
    this.log = new RunLog(parts.logPath, LIMITS.logEndBytes);
    this.network = new RunNetwork(profile, parts.machine.env);
    this.timeLeft = profile.timeout;
  }

  /** The programs that `task` starts share a time-out of their own. */
  async withOwnTime<T>(task: () => Promise<T>): Promise<T> {
    const before = this.timeLeft;
    this.timeLeft = this.profile.timeout;
    try {
      return await task();
    } finally {
      this.timeLeft = before;
    }
  }

  close(): void {
    this.network.close();
    this.log.close();
  }

  async run(start: Start): Promise<Ending> {
    const surroundings = surroundingsOf(this.parts.machine, this.profile, start, this.parts.record.standIns);
    return this.runIn(surroundings, start).finally(surroundings.close);
  }

  private async runIn(surroundings: Surroundings, { step, launch, place, connection, apart }: Start): Promise<Ending> {
    const { machine, record, secrets } = this.parts;
    const { marker, signal } = apart ?? this.parts;
    const { env } = surroundings;
    const [program = ""] = launch.command;
    if (!findProgram(program.includes("/") ? resolve(place.checkout, program) : program, env.PATH)) {
      const error = `Could not start ${program}: it was not found, or is not executable.`;
      return { failure: { kind: "failed", error }, code: NOT_FOUND, output: "" };
    }

    for (const folder of surroundings.writes) await ensureRealFolder(folder);
    const command = surroundings.command();
    const inputPath = step === "agent" ? record.inputPath : "/dev/null";
    const statusPath = step === "agent" ? record.pathOf("status") : "/dev/null";
    if (step === "agent") await remove(statusPath);
    if (step === "agent" && typeof launch.input === "string") await writeFile(inputPath, launch.input);

    const subject = SUBJECTS[step];
    const late: Failure = {
      kind: "timed_out",
      error: `${subject} was still running after ${this.profile.timeout / 1000} s.`,
    };
    if (signal.aborted) return { failure: INTERRUPTED, code: null, output: "" };
    if (!apart && this.timeLeft <= 0) return { failure: late, code: null, output: "" };
    const { clock } = machine;
    const endsAt = apart ? null : clock.now() + this.timeLeft;
    const deadline = new Deadline({ clock, signal, endsAt, late, isDone: launch.isDone ?? (() => false) });
    const isLogged = apart?.isLogged ?? (() => true);
    const output = new Output({ launch, secrets, log: this.log, isLogged, onPrinted: deadline.notePrinted });
    // A program that was done may report being ended as an error.
    void deadline.reached.then((ending) => {
      output.isPastItsEnd = ending === 0;
    });
    try {
      const exit = await supervise({
        ...{ subject, command, env, marker, statusPath, cwd: place.checkout, cutOff: deadline.reached },
        input: typeof launch.input === "string" ? inputPath : launch.input,
        timeLeft: this.timeLeft,
        attach: connection.attach,
        watch: connection.watch,
        output: output.stdout,
        errors: output.stderr,
        cause: () => output.cause,
      });
      await output.logged();
      return { ...exit, output: step === "agent" ? "" : output.end };
    } finally {
      deadline.close();
      if (endsAt !== null) this.timeLeft = endsAt - clock.now();
    }
  }
}
