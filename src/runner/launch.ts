import type { Failure } from "../core/model.js";

/** One program to run for a job: the agent, or a setup command. */
export interface Launch {
  command: string[];
  /** Added to the short fixed list, and to the variables of the worker contract. */
  env: Record<string, string>;
  input: string;
  /** Files and folders that it needs beyond the system's, its checkout, its run folder and its home. */
  reads?: string[];
  writes?: string[];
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
  /** Confines and supervises the program. Null means that it exited with 0. Calls share the profile's time-out. */
  execute(launch: Launch): Promise<Failure | null>;
}
