/** All that the rules can reach. */

import type { Problem } from "../model/holds.js";
import type { Config, Profile } from "../model/settings.js";
import type { Moment } from "../model/timeline.js";
import type { Clock } from "../tools/clock.js";
import type { Store, WritableStore } from "./store.js";

/** What the rules ask of the machine. No answer may come from reading a secret. */
export interface Host {
  /** Where people reach the board, which statuses link to. */
  publicUrl?: string | null;
  isAbsolute(path: string): boolean;
  /** The one spelling of an absolute path, with links followed as far as it exists. Other text is only trimmed. */
  realPath(path: string): string;
  isRepository(path: string): boolean;
  /** This starts git, so only a new card is asked about. */
  hasCommit(repository: string): boolean;
  /** The folder `name` in one of `folders` that has a SKILL.md. */
  findSkill(folders: string[], name: string): string | null;
  digest(text: string): string;
  isDiskFull?(): boolean;
  /** Whether its agent gets a real credential, as it does with no API key for the board to add. */
  holdsCredential(profile: Profile): boolean;
  /** Why the profile cannot run here, and what would fix it. */
  profileProblem(profile: Profile): Problem | null;
}

export interface Context {
  store: Store;
  clock: Clock;
  config: Config;
  host: Host;
  /** When the command under way was given on GitHub. Left out, it is given now. */
  said?: Moment;
}

/** What a command's handler gets. Only `apply` makes one, so nothing else can write to a card's tables. */
export interface WriteContext extends Context {
  store: WritableStore;
}
