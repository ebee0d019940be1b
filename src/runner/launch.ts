import type { Failure } from "../core/model.js";
import type { Provider } from "./network/gateway.js";
import type { Policy } from "./network/policy.js";

/** One program to run for a job: the agent, or a setup command. */
export interface Launch {
  command: string[];
  /** Added to the short fixed list, and to the variables of the worker contract. */
  env: Record<string, string>;
  input: string;
  /** Files and folders that it needs beyond the system's, its checkout, its run folder and its home. */
  reads?: string[];
  writes?: string[];
  /** The hosts of its provider, where it does not go through the gateway. */
  provider?: Policy;
  /** Gets each line of standard output, before redaction. */
  onLine?(line: string): void;
}

/** What the runner has made ready, for the step that runs the agent. */
export interface Stage {
  /** Where the program starts. */
  checkout: string;
  /** The agent's own home folder: one for each card and role, kept between rounds. It may write anything there. */
  home: string;
  /** A folder kept as long as `home`, which no agent can reach. */
  notes: string;
  confined: boolean;
  /** The server's whole environment, from which a preset picks its own variables. */
  serverEnv: Readonly<Record<string, string | undefined>>;
  /** Hides a value from logs and comments, and keeps a commit that holds it from being pushed. */
  addSecret(value: string): void;
  /** Returns the function that trades a key and its address for what the program may hold. */
  openGateway(): Promise<(provider: Provider) => Provider>;
  /** Confines and supervises the program. Null means that it exited with 0. Calls share the profile's time-out. */
  execute(launch: Launch): Promise<Failure | null>;
}
