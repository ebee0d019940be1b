/** What signing a person in needs from GitHub. Each call gives null if GitHub refuses, and throws if it cannot be asked. */

import type { Repo, Right } from "../model/repos.js";

/** A person's own token. It has no `refreshToken` if the App's tokens do not expire. */
export interface Grant {
  token: string;
  refreshToken?: string;
}

export interface Access {
  login: string;
  /** By repository's id. */
  rights: Map<number, Right>;
}

export interface People {
  authorizeUrl(redirectUrl: string, state: string): string;
  exchange(code: string, redirectUrl: string): Promise<Grant | null>;
  renew(refreshToken: string): Promise<Grant | null>;
  /** It looks only into the installations of `owners`. */
  standing(grant: Grant, owners: readonly string[], publicRepos: Repo[]): Promise<Access | null>;
}
