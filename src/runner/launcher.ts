import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { LIMITS } from "../core/limits.js";
import type { Failure } from "../core/model.js";
import type { Profile } from "../core/settings.js";
import { paragraphs } from "../core/text.js";
import { ensureRealFolder, remove } from "./files.js";
import type { Launch } from "./launch.js";
import { RunLog } from "./log.js";
import { type Connection, RunNetwork } from "./network/run-network.js";
import { eventOutput } from "./output.js";
import { type Exit, INTERRUPTED, supervise } from "./process.js";
import { findProgram } from "./programs.js";
import type { RunRecord } from "./record.js";
import type { Secrets } from "./secrets.js";
import { type Machine, type Place, surroundingsOf } from "./surroundings.js";

const SUBJECTS = { setup: "The setup command", agent: "The agent", verify: "The verify command", service: "It" };
const OUTPUT_BYTES = 12_000;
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
  /** The end of what it printed, redacted. An agent's is only in the log. */
  output: string;
}

/** How it ended, and then its output. */
export const describeEnding = ({ error }: Failure, output: string): string =>
  output ? paragraphs(error.split("\n")[0], output) : error;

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

  async run({ step, launch, place, connection, apart }: Start): Promise<Ending> {
    const { machine, record, secrets } = this.parts;
    const { marker, signal } = apart ?? this.parts;
    const spareTmp = join(record.folder, `${step}-tmp`);
    const surroundings = surroundingsOf(machine, this.profile, { launch, place, connection, spareTmp });
    const { env } = surroundings;
    const [program = ""] = launch.command;
    if (!findProgram(program.includes("/") ? resolve(place.checkout, program) : program, env.PATH)) {
      const error = `Could not start ${program}: it was not found, or is not executable.`;
      return { failure: { kind: "failed", error }, code: NOT_FOUND, output: "" };
    }

    for (const folder of surroundings.writes) await ensureRealFolder(folder);
    const command = surroundings.command();
    const inputPath = step === "agent" ? join(record.folder, "input") : "/dev/null";
    const statusPath = step === "agent" ? record.pathOf("status") : "/dev/null";
    if (step === "agent") await remove(statusPath);
    if (step === "agent" && typeof launch.input === "string") await writeFile(inputPath, launch.input);

    let tail = Buffer.alloc(0);
    const log = (chunk: Buffer): void => {
      if (apart?.isLogged() !== false) this.log.write(chunk);
      if (step !== "agent") tail = Buffer.concat([tail, chunk]).subarray(-OUTPUT_BYTES);
    };
    const events = launch.onEvent && eventOutput(launch, secrets, this.log);
    const streams = { log, secrets, output: events ?? secrets.stream(log), attach: connection.attach };
    const files = {
      cwd: place.checkout,
      input: typeof launch.input === "string" ? inputPath : launch.input,
      statusPath,
    };
    const subject = SUBJECTS[step];
    const exit = await this.untilCutOff(subject, signal, !apart, (cutOff) =>
      supervise({ subject, command, env, marker, cutOff, ...files, ...streams }),
    );
    await events?.logged();
    return { ...exit, output: stripVTControlCharacters(tail.toString()).replaceAll("\0", "").trim() };
  }

  private async untilCutOff(
    subject: string,
    signal: AbortSignal,
    isTimed: boolean,
    run: (cutOff: Promise<Failure>) => Promise<Exit>,
  ): Promise<Exit> {
    const { clock } = this.parts.machine;
    const late: Failure = {
      kind: "timed_out",
      error: `${subject} was still running after ${this.profile.timeout / 1000} s.`,
    };
    if (signal.aborted) return { failure: INTERRUPTED, code: null };
    if (isTimed && this.timeLeft <= 0) return { failure: late, code: null };
    let cut: (failure: Failure) => void = () => {};
    const cutOff = new Promise<Failure>((resolve) => {
      cut = resolve;
    });
    const interrupt = (): void => cut(INTERRUPTED);
    const deadline = clock.now() + this.timeLeft;
    const cancelTimeout = isTimed ? clock.at(deadline, () => cut(late)) : null;
    signal.addEventListener("abort", interrupt);
    try {
      return await run(cutOff);
    } finally {
      cancelTimeout?.();
      if (isTimed) this.timeLeft = deadline - clock.now();
      signal.removeEventListener("abort", interrupt);
    }
  }
}
