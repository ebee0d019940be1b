import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Clock } from "../core/clock.js";
import { LIMITS } from "../core/limits.js";
import type { Failure } from "../core/model.js";
import type { CheckoutFacts } from "../core/runs/brief.js";
import { isPreset } from "../core/settings.js";
import { type AgentEnding, runAgent } from "./agent/run.js";
import { CERTIFICATE_VARIABLES, type Environment, pickVariables } from "./environment.js";
import { ensureRealFolder, remove } from "./files.js";
import { parseOrNull } from "./json.js";
import type { Launch, Stage } from "./launch.js";
import { RunLog } from "./log.js";
import { mcpHosts, mcpPrograms, mcpUrls } from "./mcp.js";
import { packageSettings, writePackageFiles } from "./network/package-managers.js";
import { type Connection, RunNetwork } from "./network/run-network.js";
import { eventOutput } from "./output.js";
import { keyVariables, secretsInJson } from "./presets/credentials.js";
import { INTERRUPTED, supervise } from "./process.js";
import { findProgram, installationOf } from "./programs.js";
import type { RunRecord } from "./record.js";
import type { Report } from "./result.js";
import { readResult } from "./result.js";
import { contextFolderBeside, createRunFolder, type Extras, resultPathIn } from "./run-folder.js";
import type { Job } from "./runner.js";
import { confine } from "./sandbox/confine.js";
import { isWithin } from "./sandbox/view.js";
import { Secrets, secretsIn } from "./secrets.js";
import { toolchainsOf } from "./toolchains/index.js";

const FIXED_VARIABLES = ["PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "TERM", "USER"];

export interface Machine {
  /** The server's environment, of which git and agents each get a few variables. */
  env: Environment;
  clock: Clock;
  /** Values to keep out of logs, results and commits. */
  secrets?: string[];
  /** Files and folders that a confined program never sees, besides the operator's home. */
  hidden?: string[];
}

/** Where the programs of a run work. */
export interface Place extends Pick<Stage, "checkout" | "home" | "notes"> {
  /** What the checkout depends on. */
  reads: string[];
}

type Programs = Pick<Job, "profile" | "setup" | "verify" | "sealed">;
type Task = Programs & Pick<Job, "runId" | "brief" | "prompt">;

const SUBJECTS = { setup: "The setup command", agent: "The agent", verify: "The verify command" };
const OUTPUT_BYTES = 12_000;

/** Ends a run with an outcome that is already known. */
export class RunFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.error);
  }
}

export const secretsOf = (machine: Machine, { profile }: Pick<Job, "profile">): Secrets =>
  new Secrets(secretValues(machine, profile));

export function secretValues({ env, secrets = [] }: Machine, profile: Job["profile"], keys: string[] = []): string[] {
  const variables = Object.entries(pickVariables(env, [...profile.env, ...profile.setup_env, ...keys]));
  return [
    ...secrets,
    ...variables.flatMap(([name, value]) => [...secretsIn(name, value), ...secretsInJson(parseOrNull(value))]),
    ...mcpUrls(profile).flatMap((url) => secretsIn("url", url)),
  ];
}

/** What an agent that succeeded has reported, redacted. */
export async function reportOf(record: RunRecord, { summary }: AgentEnding, secrets: Secrets): Promise<Report> {
  const { result, dropped } = await readResult(resultPathIn(record.agentFolder));
  return secrets.redactAll({ result: result.summary?.trim() || !summary ? result : { ...result, summary }, dropped });
}

export interface StagedRunParts<Given = Task> {
  machine: Machine;
  task: Given;
  record: RunRecord;
  marker: string;
  secrets: Secrets;
  logPath: string;
  signal: AbortSignal;
}

/** Runs a job's setup command, agent and check in their folders, under one log. It knows nothing of git. */
export class StagedRun<Given extends Programs = Task> {
  private readonly log: RunLog;
  private readonly network: RunNetwork;
  private readonly confined: boolean;
  private deadline: number | null = null;
  private tail = Buffer.alloc(0);

  constructor(readonly parts: StagedRunParts<Given>) {
    this.log = new RunLog(parts.logPath, LIMITS.logEndBytes);
    this.network = new RunNetwork(parts.task.profile, parts.machine.env);
    this.confined = parts.task.profile.sandbox !== "none";
  }

  /** Throws a `RunFailure`. With `setup_env`, the caller must give a checkout in which no agent has written. */
  async setUp(place: Place): Promise<void> {
    const { machine, task, record } = this.parts;
    const { profile, setup: command } = task;
    if (!command) return;
    const isolated = profile.setup_env.length > 0;
    const home = isolated ? join(record.folder, "setup-home") : place.home;
    const env = { ...pickVariables(machine.env, profile.setup_env), ...(isolated && { HOME: home }) };
    // What an agent left there, such as an .npmrc, must not run with the registries in reach.
    if (task.sealed) await remove(home);
    const failure = await this.execute("setup", { command, env, input: "" }, { ...place, home });
    if (isolated) await remove(home);
    if (failure) throw new RunFailure(failure.kind === "rate_limited" ? { ...failure, kind: "failed" } : failure);
  }

  async runAgent(this: StagedRun, place: Place, facts: CheckoutFacts | null, extras: Extras): Promise<AgentEnding> {
    const { task, record, secrets } = this.parts;
    const { brief, briefPath, resultPath } = await createRunFolder(
      record.agentFolder,
      task.brief,
      { ...extras, files: secrets.redactAll(extras.files) },
      place.checkout,
    );
    await ensureRealFolder(place.home);
    await mkdir(place.notes, { recursive: true, mode: 0o700 });
    const added: string[] = [];
    const stage: Stage = {
      checkout: place.checkout,
      home: place.home,
      notes: place.notes,
      confined: this.confined,
      clock: this.parts.machine.clock,
      serverEnv: this.parts.machine.env,
      addSecret(value) {
        secrets.add(value);
        added.push(value);
        record.write("secrets", added);
      },
      openGateway: () => this.network.openGateway(),
      execute: (launch) => {
        const env = { ...launch.env, KANBOUNCE_BRIEF: briefPath, KANBOUNCE_RESULT: resultPath };
        const reads = [...(launch.reads ?? []), contextFolderBeside(record.agentFolder)];
        return this.execute("agent", { ...launch, env, reads }, place);
      },
    };
    const ending = secrets.redactAll(await runAgent(stage, task.profile, brief, task.prompt(brief, facts)));
    record.write("ending", ending);
    return ending;
  }

  /** A check, with its setup, has a time-out of its own. */
  beginCheck(): void {
    this.deadline = null;
    this.tail = Buffer.alloc(0);
  }

  /** Throws a `RunFailure`. */
  async verify(place: Place): Promise<void> {
    const command = this.parts.task.verify;
    this.tail = Buffer.alloc(0);
    const failure = command && (await this.execute("verify", { command, env: {}, input: "" }, place));
    if (failure) throw new RunFailure(failure);
  }

  /** The end of what the check has printed, redacted. */
  get output(): string {
    return stripVTControlCharacters(this.tail.toString()).replaceAll("\0", "").trim();
  }

  get refusedHosts(): string[] {
    return [...this.network.refused].filter((entry) => this.parts.secrets.redact(entry) === entry);
  }

  close(): void {
    this.network.close();
    this.log.close();
  }

  async execute(step: keyof typeof SUBJECTS, launch: Launch, place: Place): Promise<Failure | null> {
    const { named = [], usual = [] } = launch.provider ?? {};
    const provider = step === "agent" ? { named: [...named, ...mcpHosts(this.parts.task.profile)], usual } : null;
    const connection = await this.network.connect(
      provider,
      step === "setup" || !this.parts.task.sealed ? "registries" : "nothing",
    );
    return this.executeOn(connection, step, launch, place).finally(connection.close);
  }

  private async executeOn(
    connection: Connection,
    step: keyof typeof SUBJECTS,
    launch: Launch,
    place: Place,
  ): Promise<Failure | null> {
    const { machine, task, record, marker, secrets, signal } = this.parts;
    const { profile } = task;
    const subject = SUBJECTS[step];
    const withheld = [
      ...profile.setup_env,
      ...(isPreset(profile.agent) ? keyVariables(profile, profile.agent, machine.env) : []),
    ];
    const names = [...FIXED_VARIABLES, ...profile.env.filter((name) => !withheld.includes(name))];
    const tmp = process.platform === "linux" ? "/tmp" : join(record.folder, `${step}-tmp`);
    const own: Record<string, string> = this.confined ? { HOME: place.home, TMPDIR: tmp } : {};
    const server = { ...machine.env, HOME: machine.env.HOME ?? homedir() };
    const home = own.HOME ?? launch.env.HOME ?? server.HOME;
    const toolchains = toolchainsOf(server, home);
    const packages = packageSettings(server, connection.proxy, home);
    const env: Record<string, string> = {
      ...pickVariables(machine.env, names),
      ...toolchains.env,
      ...own,
      ...packages.env,
      ...launch.env,
    };
    const [program = ""] = launch.command;
    if (!findProgram(program.includes("/") ? resolve(place.checkout, program) : program, env.PATH)) {
      return { kind: "failed", error: `Could not start ${program}: it was not found, or is not executable.` };
    }

    const writes = [place.checkout, place.home, ...(step === "agent" ? [record.agentFolder] : [])];
    if (tmp !== "/tmp") writes.push(tmp);
    for (const folder of writes) await ensureRealFolder(folder);
    if (home !== server.HOME) await writePackageFiles(server, place.home);
    const reads = [...place.reads, ...toolchains.reads, ...packages.reads];
    const command = this.confined ? this.confine(launch, env, { ...place, reads }, writes, connection) : launch.command;
    const inputPath = join(record.folder, "input");
    if (typeof launch.input === "string") await writeFile(inputPath, launch.input);
    await remove(record.pathOf("status"));
    const statusPath = step === "agent" ? record.pathOf("status") : "/dev/null";

    if (signal.aborted) return INTERRUPTED;
    this.deadline ??= machine.clock.now() + profile.timeout;
    const late: Failure = {
      kind: "timed_out",
      error: `${subject} was still running after ${profile.timeout / 1000} s.`,
    };
    if (machine.clock.now() >= this.deadline) return late;
    let cut: (failure: Failure) => void = () => {};
    const cutOff = new Promise<Failure>((resolve) => {
      cut = resolve;
    });
    const interrupt = (): void => cut(INTERRUPTED);
    const cancelTimeout = machine.clock.at(this.deadline, () => cut(late));
    signal.addEventListener("abort", interrupt);
    try {
      const write = (chunk: Buffer): void => {
        this.log.write(chunk);
        if (step !== "agent") this.tail = Buffer.concat([this.tail, chunk]).subarray(-OUTPUT_BYTES);
      };
      const events = launch.onEvent && eventOutput(launch, secrets, this.log);
      const output = { log: write, secrets, output: events ?? secrets.stream(write), attach: connection.attach };
      const files = {
        cwd: place.checkout,
        input: typeof launch.input === "string" ? inputPath : launch.input,
        statusPath,
      };
      const failure = await supervise({ subject, command, env, marker, cutOff, ...files, ...output });
      await events?.logged();
      return failure;
    } finally {
      cancelTimeout();
      signal.removeEventListener("abort", interrupt);
    }
  }

  private confine(
    launch: Launch,
    env: Record<string, string>,
    place: Place,
    own: string[],
    connection: Connection,
  ): string[] {
    const { machine, task } = this.parts;
    const { profile } = task;
    const { PATH, HOME: home = homedir() } = machine.env;
    const [program = ""] = launch.command;
    // A repository names its own setup and verify commands, and must not open a folder by pointing into it.
    const isRepositorys = launch.command === task.setup || launch.command === task.verify;
    const trusted =
      !program.includes("/") || !isRepositorys || [profile.setup?.[0], profile.verify?.[0]].includes(program);
    const programs = [process.execPath, ...(trusted ? [program] : []), ...mcpPrograms(profile)];
    const reads = [
      ...programs.flatMap((name) => installationOf(name, PATH, home)),
      ...Object.values(pickVariables(env, CERTIFICATE_VARIABLES)),
      ...profile.reads,
      ...place.reads,
      ...(launch.reads ?? []),
    ];
    // What lies in its own folders is in sight already, and may be a link of its making.
    const foreign = (path: string): boolean => !own.some((folder) => isWithin(resolve(path), folder));
    const view = {
      cwd: place.checkout,
      ports: connection.ports,
      reads: reads.filter(foreign),
      writes: own,
      hidden: [home, homedir(), ...(machine.hidden ?? [])],
    };
    return confine(connection.wrap(launch.command), view, PATH);
  }
}
