import { mkdir } from "node:fs/promises";
import type { CheckoutFacts } from "../../core/model/brief.js";
import type { Failure, Phase } from "../../core/model/runs.js";
import type { Service } from "../../core/model/settings.js";
import { mcpHosts, mcpUrls } from "../agent/mcp.js";
import { type Report, readResult } from "../agent/result.js";
import { artifactsIn, contextFolderBeside, createRunFolder, type Extras, resultPathIn } from "../agent/run-folder.js";
import { Secrets, secretsIn } from "../log/secrets.js";
import type { Loopback } from "../network/loopback.js";
import { writePackageFiles } from "../network/package-managers.js";
import type { Reach } from "../network/policy.js";
import { DOWNLOAD_HOSTS } from "../network/registries.js";
import type { Access } from "../network/run-network.js";
import { NotReady, RunFailure } from "../ports/run-failure.js";
import type { Job } from "../ports/runner.js";
import { secretsInJson } from "../presets/credentials.js";
import type { Launch, Stage } from "../process/launch.js";
import { writeToolchainFiles } from "../toolchains/index.js";
import { pickVariables, withHome } from "../tools/environment.js";
import { ensureRealFolder } from "../tools/files.js";
import { parseOrNull } from "../tools/json.js";
import { type AgentEnding, runAgent } from "./agent-run.js";
import { describeEnding, type Ending, Launcher, type LauncherParts, type Start } from "./launcher.js";
import type { RunRecord } from "./record.js";
import { Services } from "./services.js";
import { isConfined, type Machine, type Place, seenHome } from "./surroundings.js";

type Programs = Pick<Job, "profile" | "setup" | "verify" | "services" | "sealed" | "onPhase">;
type Task = Programs & Pick<Job, "runId" | "brief" | "prompt" | "budgetUsd">;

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

export interface StagedRunParts<Given = Task> extends LauncherParts {
  task: Given;
}

/** What runs beside a program. */
interface Beside {
  services: Service[];
  /** Set where the checkout holds an author's work. It is called once the services are ready, and may use .git. */
  onReady?: (() => Promise<void>) | undefined;
}

interface AgentsRun extends Beside {
  place: Place;
  facts: CheckoutFacts | null;
  extras: Extras;
}

/** Runs a job's setup command, services, agent and check in their folders. It knows nothing of git. */
export class StagedRun<Given extends Programs = Task> {
  /** What people should know of the run, however it ends. */
  readonly notes: string[] = [];
  private readonly launcher: Launcher;
  /** A check keeps its phase through its setup and its services. */
  private check: Phase | null = null;

  constructor(readonly parts: StagedRunParts<Given>) {
    this.launcher = new Launcher(parts, parts.task.profile);
  }

  /**
   * Runs the setup, and throws `NotReady` if it fails. With `setup_env`, the caller must give a checkout and a home in
   * which no agent has written.
   */
  async setUp(place: Place, reach: Reach): Promise<void> {
    const { machine, task } = this.parts;
    const { profile, setup: command } = task;
    if (!command) return;
    this.enter("setup");
    const own = profile.setup_env.length > 0 && { ...pickVariables(machine.env, profile.setup_env), HOME: place.home };
    const launch = { command, env: own || {}, input: "" };
    await this.configureHome(launch, place);
    const { failure, output, refused } = await this.launch({ step: "setup", launch, place }, { reach });
    if (!failure) return;
    if (failure.kind === "interrupted") throw new RunFailure(failure);
    throw new NotReady(
      failure.kind === "rate_limited" ? { ...failure, kind: "failed" } : failure,
      describeEnding(failure, output),
      DOWNLOAD_HOSTS.filter((host) => refused.has(host)),
    );
  }

  /** Throws `NotReady` if a service fails, and the agent has then not started. */
  async runAgent(this: StagedRun, { place, facts, extras, ...beside }: AgentsRun): Promise<AgentEnding> {
    const { task, record, secrets, machine } = this.parts;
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
      seenHome: seenHome(task.profile, place.home),
      notes: place.notes,
      confined: isConfined(task.profile),
      budgetUsd: task.budgetUsd ?? null,
      clock: machine.clock,
      serverEnv: machine.env,
      addSecret(value) {
        secrets.add(value);
        added.push(value);
        record.write("secrets", added);
      },
      openGateway: () => this.launcher.network.openGateway(),
      // The services start only now, since the server must not write in a home while a program has it.
      execute: (launch) => {
        const files = { KANBOUNCE_BRIEF: briefPath, KANBOUNCE_RESULT: resultPath };
        const env = { ...launch.env, ...files, KANBOUNCE_ARTIFACTS: artifactsIn(record.agentFolder) };
        const reads = [...(launch.reads ?? []), contextFolderBeside(record.agentFolder)];
        return this.startAgent({ ...launch, env, reads, writes: [record.agentFolder] }, place, beside);
      },
    };
    const ending = secrets.redactAll(await runAgent(stage, task.profile, brief, task.prompt(brief, facts)));
    record.write("ending", ending);
    return ending;
  }

  async startAgent(launch: Launch, place: Place, beside: Beside = { services: [] }): Promise<Failure | null> {
    const { named = [], usual = [] } = launch.provider ?? {};
    const provider = { named: [...named, ...mcpHosts(this.parts.task.profile)], usual };
    await this.configureHome(launch, place);
    const [{ failure }, deaths] = await this.withServices(place, beside, (loopback) =>
      this.launch({ step: "agent", launch, place }, { provider, reach: this.reach, loopback }),
    );
    this.notes.push(...deaths);
    return failure;
  }

  /** Runs a check, which has a time-out of its own, and leaves the agent's as it was. */
  async checking<T>(phase: Phase, check: () => Promise<T>): Promise<T> {
    this.check = phase;
    this.enter(phase);
    try {
      return await this.launcher.withOwnTime(check);
    } finally {
      this.check = null;
    }
  }

  /** Runs a command as `verify` is run, with the services beside it. Throws `NotReady` if one of those does not start. */
  async verify(
    command: string[],
    place: Place,
    env: Record<string, string>,
  ): Promise<[Ending, deadServices: string[]]> {
    const launch = { command, env, input: "" };
    const step = this.check === "proof" || this.check === "proof_base" ? "proof" : "verify";
    await this.configureHome(launch, place);
    const [ending, deaths] = await this.withServices(place, { services: this.parts.task.services ?? [] }, (loopback) =>
      this.launch({ step, launch, place }, { reach: this.reach, loopback }),
    );
    if (ending.failure?.kind === "interrupted") throw new RunFailure(ending.failure);
    return [ending, deaths];
  }

  get refusedHosts(): string[] {
    return [...this.launcher.network.refused].filter((entry) => this.parts.secrets.redact(entry) === entry);
  }

  close(): void {
    this.launcher.close();
  }

  /** How far the run's programs reach, but for the setup. */
  private get reach(): Reach {
    return this.parts.task.sealed ? "nothing" : "registries";
  }

  private enter(phase: Phase | null): void {
    this.parts.task.onPhase?.(phase === "port" ? phase : (this.check ?? phase));
  }

  /** A program with the server's own home finds the server's settings there. */
  private async configureHome({ env }: Launch, { home }: Place): Promise<void> {
    const { machine, task } = this.parts;
    if (!isConfined(task.profile) && !env.HOME) return;
    await writeToolchainFiles(withHome(machine.env), home);
    await writePackageFiles(withHome(machine.env), home);
  }

  private async launch(
    start: Omit<Start, "connection">,
    access: Access,
  ): Promise<Ending & { refused: ReadonlySet<string> }> {
    const connection = await this.launcher.network.connect(access);
    const ending = await this.launcher.run({ ...start, connection }).finally(connection.close);
    return { ...ending, refused: connection.refused };
  }

  /** Gives the program's ending, and a report of each service that died under it. */
  private async withServices(
    place: Place,
    { services, onReady }: Beside,
    run: (loopback?: Loopback) => Promise<Ending>,
  ): Promise<[Ending, string[]]> {
    if (services.length === 0) {
      this.enter(null);
      return [await run(), []];
    }
    const ports = services.map(({ port }) => port);
    const loopback = await this.launcher.network.share(ports, () => this.enter("port"), this.parts.signal);
    const started = new Services(this.launcher, loopback, place, this.reach);
    try {
      this.enter("services");
      await started.start(services, onReady !== undefined);
      await onReady?.();
      this.enter(null);
      return [await run(loopback), started.deaths];
    } finally {
      await started.stop();
      loopback.close();
    }
  }
}
