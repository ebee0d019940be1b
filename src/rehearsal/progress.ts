import type { RepoScope } from "../github/scope.js";
import type { Stage } from "./stage.js";

/** What the steps have found and made so far, which is what the clean-up goes by. */
export interface Progress {
  stage: Stage;
  name: string;
  /** Marks this rehearsal's issue. */
  key: string;
  signal: AbortSignal;
  scope?: RepoScope;
  /** Null from when it is asked for until GitHub has answered. */
  issue?: number | null;
  card?: { id: number; branch: string };
  pull?: number;
  finding?: number;
}

/** For what an earlier step has set. */
export function known<T>(value: T | null | undefined): T {
  if (value === undefined || value === null) throw new Error("An earlier step was left out.");
  return value;
}
