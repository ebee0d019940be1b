import type { Profile } from "../../core/model/settings.js";
import type { Progress } from "../agent/progress.js";
import type { Provider } from "../network/gateway.js";
import type { Policy } from "../network/policy.js";
import type { Environment } from "../tools/environment.js";

/** How a program signs in to its provider. */
export interface Access {
  /** Secret variables, any one of which is enough. */
  keys: [string, ...string[]];
  /** Variables that say where the provider is, and which account. */
  settings: string[];
  login: {
    /** The file is `FOLDER/file`, where FOLDER is the variable's value, or else `~/folder`. */
    variable: string;
    folder: string;
    file: string;
    /** The one top-level entry that is needed, where the file holds other services' tokens too. */
    entry?: string;
    /** What makes the file. */
    command: string;
  };
}

/** How a program gets to its provider. */
export interface Route {
  /**
   * What is laid over the program's variables: placeholders for the keys that the gateway adds, and nothing for unused
   * ones.
   */
  variables: Record<string, string>;
  /** Where the program goes by itself, with a credential that it holds. */
  hosts: Policy;
  /** For a program with several providers: whether the chosen one has no key behind the gateway, though others may. */
  signsInItself?: boolean;
  /** The name of the program's provider, if the board does not know where that is. */
  unknownProvider?: string;
}

/** What decides a program's arguments. */
interface Start {
  /** The operator's options: the model and the profile's `args`. */
  options: string[];
  conversation: string | null;
  asRoot: boolean;
  /** The names of the profile's MCP servers. */
  servers: string[];
  home: string;
  /** See `keepsHostedTools`. */
  hostedTools: boolean;
}

/**
 * Hosted tools are those that a provider runs on its side, such as web search and an account's connectors. No proxy sees
 * where they go, so only a profile that may reach everything has them.
 */
export const keepsHostedTools = ({ network }: Profile): boolean => network === "open";

/** All that differs between agents' programs. Only `supplement` and `readRecord` do I/O. */
export interface Preset {
  access(profile: Profile): Access;
  /** `variables` are the program's own and those of the profile's `env`. `standIn` puts a key behind the gateway. */
  route(variables: Environment, standIn: (provider: Provider) => Provider, profile: Profile): Route;
  /** Where the program looks for skills, under its home. */
  skillsFolder: string;
  /** The program's variables, and its settings files by their path under its home, given the variables of its `access`. */
  configure(variables: Environment, profile: Profile): { env: Record<string, string>; files: Record<string, string> };
  arguments(start: Start): string[];
  /** Returns a function that takes each event of the program's JSON output. */
  reader(progress: Progress): (event: unknown) => void;
  /** Returns the `supplement` function of a `Launch`. */
  supplement?(home: string, progress: Progress): (event: unknown) => Promise<unknown> | null;
  /** Adds the charges that an ended program did not print. `since` is its start, in ISO form. The call never rejects. */
  readRecord?(home: string, progress: Progress, since: string): Promise<void>;
  /** For a program that takes a budget: the arguments that give it, or none if `options` has a lower one. */
  budgetArguments?(usd: number, options: string[]): string[];
  /** Where the program chooses the model, and the price of its choice is not known, this one's counts. */
  usualModel?: { name: string; aliases?: RegExp };
  /** Whether the usage that the program reports covers a resumed conversation's earlier runs. */
  reportsRunningTotal: boolean;
}
