import type { Option } from "commander";
import type { Session } from "./session.js";

/** What a command prints: `json` with --json, and otherwise `text`. */
export interface Output {
  json: unknown;
  text(): string | Promise<string>;
  /** Makes the exit code 1. */
  failed?: boolean;
}

/** Every start loads every command, so one that needs something heavy imports it inside `run`. */
export interface Command<Options = object> {
  /** The name, then the arguments as commander writes them: `route <id> <feedback>`. */
  usage: string;
  /** Another name for it. */
  alias?: string;
  summary: string;
  /** Each without the leading `kanbounce`. */
  examples: string[];
  options?: Option[];
  /** It writes to the terminal as it goes, returns no output, and gets no --json but its own. */
  streams?: true;
  run(session: Session, options: Options, ...args: string[]): Promise<Output | undefined>;
}

export const command = <Options = object>(declared: Command<Options>): Command => declared as Command;
