import { clientSettings, readEnvironment } from "../config/environment.js";
import { Client } from "./client.js";

/** The parts of `process` that the CLI uses. */
export interface Surroundings {
  env: NodeJS.ProcessEnv;
  cwd(): string;
  stdin: AsyncIterable<Buffer>;
  stdout: { write(text: string, done?: (error?: Error | null) => void): unknown; columns?: number };
  stderr: { write(text: string): unknown };
}

/** What a command is given. Settings are read on first use, so a command fails only for those that it needs. */
export class Session {
  #api: Client | undefined;

  constructor(readonly process: Surroundings) {}

  get env(): NodeJS.ProcessEnv {
    return readEnvironment(this.process.cwd(), this.process.env);
  }

  get api(): Client {
    this.#api ??= new Client(clientSettings(this.env, this.process.env));
    return this.#api;
  }

  /** Output to a pipe or a file is never cut. */
  get width(): number {
    return this.process.stdout.columns || Number.POSITIVE_INFINITY;
  }
}
