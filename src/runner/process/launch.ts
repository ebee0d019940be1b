import type { Failure } from "../../core/model/runs.js";
import type { Clock } from "../../core/tools/clock.js";
import type { Progress } from "../agent/progress.js";
import type { Charge, Figures } from "../agent/usage.js";
import type { Provider } from "../network/gateway.js";
import type { Policy } from "../network/policy.js";
import type { Environment } from "../tools/environment.js";

/** An exchange of lines with a program, over its standard input. */
export interface Dialogue {
  /** `env` is the program's. Resolves when all is said, and the program is then ended. It never rejects. */
  hold(send: (line: string) => void, env: Environment): Promise<void>;
  /** Asks the program to stop. Returns whether there is an answer to wait for. */
  cancel(): boolean;
  /** Whether an event only repeats an earlier run, and so is kept out of the log. */
  isReplay(event: unknown): boolean;
}

/** One program to run for a job: the agent, a service, or a setup or verify command. */
export interface Launch {
  command: string[];
  /** Variables that are added to the short fixed list, and to the variables of the worker contract. */
  env: Record<string, string>;
  input: string | Dialogue;
  /** Files and folders that the program may read, beyond the system's, its checkout and its home. */
  reads?: string[];
  /** Folders that the program may write to, beyond its checkout and its home. */
  writes?: string[];
  /** The program may only read the checkout's .git, which the server can then use meanwhile. */
  leavesGitAlone?: boolean;
  /** The hosts of the program's provider, where it does not go through the gateway. */
  provider?: Policy;
  /** For a program that prints JSON lines. Gets each, before redaction, and null for a line that is not JSON. */
  onEvent?(event: unknown): void;
  /**
   * Whether the program's events have said that it is done. It is then ended once it falls silent, as if it had exited
   * with 0.
   */
  isDone?(): boolean;
  /** Gives one more event for the log, or null, where the program's own leaves something out. It never rejects. */
  supplement?(event: unknown): Promise<unknown> | null;
}

/** What the runner has made ready, for the step that runs the agent. */
export interface Stage {
  /** Where the program starts. */
  checkout: string;
  /** The agent's own home folder: one for each card and role, kept between rounds. It may write anything there. */
  home: string;
  /** The path at which the agent's program finds `home`. */
  seenHome: string;
  /** A folder kept as long as `home`, which no agent can reach. */
  notes: string;
  confined: boolean;
  /** The dollars that the run may spend, if there is a limit. */
  budgetUsd: number | null;
  clock: Clock;
  /** The server's whole environment, from which a preset picks its own variables. */
  serverEnv: Readonly<Record<string, string | undefined>>;
  /** Hides a value from logs and comments, and keeps a commit that holds it from being pushed. */
  addSecret(value: string): void;
  /** Returns the function that trades a key and its address for what the program may hold. */
  openGateway(): Promise<(provider: Provider) => Provider>;
  /** Confines and supervises the program. Null means that it exited with 0. Calls share the profile's time-out. */
  execute(launch: Launch): Promise<Failure | null>;
}

/** Runs one kind of agent that holds a conversation. */
export interface Driver {
  /** A conversation is resumed only under the name that began it. */
  name: string;
  /** Runs the program once, and resumes `conversation` if it can. Null means that its process ended well. */
  start(
    progress: Progress,
    conversation: string | null,
    prompt: (isResumed: boolean) => string,
  ): Promise<Failure | null>;
  /** A run's share of what was reported, given what the conversation's last run reported. */
  chargesOfRun(reported: Charge[], before: Figures): Charge[];
  /** Whose prices count for tokens of a model that is not named, or has none. */
  assumedModel: string | null;
  close?(): Promise<void>;
}
