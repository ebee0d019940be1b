import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { RunOutcome } from "../../core/model/runs.js";
import type { Profile } from "../../core/model/settings.js";
import { hasResult } from "../agent/result.js";
import { resultPathIn } from "../agent/run-folder.js";
import { endRun, INTERRUPTED } from "../process/process.js";
import { readText, remove, unlessMissing } from "../tools/files.js";
import type { AgentEnding } from "./agent-run.js";

interface Entries<Plan> {
  start: { marker: string; boot: string | null };
  /** What is needed to collect the work. */
  plan: Plan;
  secrets: string[];
  /** The markers of the run's services, each of which can end by itself. */
  services: string[];
  /** The agent's exit status, written by the wrapper around the agent. */
  status: number;
  ending: AgentEnding;
  outcome: RunOutcome;
  /** The work of a run that did not finish is safe. */
  saved: true;
}

/** What a later server needs to know of a run. A confined agent sees only `agentFolder`. */
export class RunRecord<Plan = unknown> {
  readonly agentFolder: string;
  /** A checkout that is no longer needed, and goes when the run is released. */
  readonly retiredCheckout: string;
  /** Likewise, all that the run's last check had. */
  readonly retiredCheck: string;
  /** The prompt, which is written as the agent starts. */
  readonly inputPath: string;
  /** Copies of the machine's settings, without their logins. */
  readonly standIns: string;

  constructor(readonly folder: string) {
    this.agentFolder = join(folder, "agent");
    this.retiredCheckout = join(folder, "retired");
    this.retiredCheck = join(folder, "retired-check");
    this.inputPath = join(folder, "input");
    this.standIns = join(folder, "stand-ins");
  }

  /** Returns the marker for the run's processes. */
  async begin(): Promise<string> {
    if (existsSync(this.folder)) await this.endProcesses().then(() => remove(this.folder));
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const marker = randomUUID();
    this.write("start", { marker, boot: bootId() });
    return marker;
  }

  pathOf(name: keyof Entries<Plan>): string {
    return join(this.folder, `${name}.json`);
  }

  write<Name extends keyof Entries<Plan>>(name: Name, value: Entries<Plan>[Name]): void {
    const draft = `${this.pathOf(name)}.new`;
    writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
    renameSync(draft, this.pathOf(name));
  }

  /** Null for an entry that is missing, or that a power cut spoiled. */
  async read<Name extends keyof Entries<Plan>>(name: Name): Promise<Entries<Plan>[Name] | null> {
    const text = await readText(this.pathOf(name));
    try {
      return JSON.parse(text ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * How the agent ended, if that is known. `replay` gives what its log shows, where nobody saw it end. After a reboot its
   * files may not all have reached the disk, so only its cost counts.
   */
  async agentEnding(
    { agent }: Profile,
    replay?: (startedAt: Date) => Promise<AgentEnding>,
  ): Promise<AgentEnding | null> {
    const seen = await this.read("ending");
    const startedAt = (await unlessMissing(stat(this.inputPath)))?.mtime;
    const heard = seen ?? (startedAt && (await replay?.(startedAt))) ?? null;
    const cutOff = heard && { failure: INTERRUPTED, usage: heard.usage };
    if ((await this.read("start"))?.boot !== bootId()) return cutOff;
    const status = await this.read("status");
    if (seen || status === null) return heard;
    // An ACP agent exits with 0 when its client has gone, however far it was.
    if (status !== 0 || agent === "acp") return cutOff;
    // A preset may print an error and exit with 0, and nobody was reading.
    return !agent || (await hasResult(resultPathIn(this.agentFolder))) ? { ...heard, failure: null } : heard;
  }

  async endProcesses(): Promise<void> {
    const start = await this.read("start");
    if (start) await Promise.all([start.marker, ...((await this.read("services")) ?? [])].map(endRun));
  }
}

const BOOT_ID = "/proc/sys/kernel/random/boot_id";

const bootId = (): string | null => (existsSync(BOOT_ID) ? readFileSync(BOOT_ID, "utf8") : null);
