/** A repository on GitHub, and the rules of its branches. */

import type { Problem } from "./holds.js";
import type { Settings } from "./settings.js";

/** A repository that the App is, or was, installed on. Known by id, so that a rename changes nothing. */
export interface Repo {
  id: number;
  fullName: string;
  /** Its page on GitHub. */
  url: string;
  defaultBranch: string;
  /** False until GitHub has said. */
  isPublic: boolean;
  archived: boolean;
  installationId: number;
  /** False while the App is removed or suspended there. */
  installed: boolean;
  /** The last good `.github/kanbounce.yml`. */
  overrides: Partial<Settings>;
  /** What is wrong with that file now. */
  settingsError: string | null;
  /** The folders of its own skills, each of which ends in a name. */
  skills: string[];
  paused: boolean;
  /** For its default branch, and each other base in use. */
  rules: ({ branch: string } & BranchRules)[];
  /** Commands from before this time are history. */
  watchedSince: number;
}

export interface BranchRules {
  requiredChecks: string[];
  /** Those of them that classic branch protection requires. */
  classicChecks?: string[];
  /** What else a merge needs, in words. The board does not follow whether it is there. */
  otherRequirements?: string[];
  /** By rulesets. Classic protection does not show the App its own. */
  requiredApprovals?: number;
  mergeQueue: boolean;
  signedCommits: boolean;
  /** What a commit's message must be like, in words. */
  commitMessages: string[];
  /** The rule that keeps the App from force-pushing to its own branches, in words. */
  noForcePush?: string;
  /** A rule that the App cannot meet, or that there is no such branch. */
  obstacle: Problem | null;
}

export type Right = "read" | "write";
