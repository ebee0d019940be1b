/** What GitHub tells the board, in the board's words. */

import type { Post } from "./facts.js";
import type { Comment, Source, Verdict } from "./feedback.js";
import type { PullState } from "./pulls.js";

/** A pull request as GitHub has it now. */
export interface PullFacts extends PullState {
  head: string;
  /** When the board first had word of that head, if that was before now. */
  headAt?: number;
  /** Who pushed it, if a webhook has said. */
  pushedBy?: string;
  base: string;
  fromFork: boolean;
  mergedAt: number | null;
  /** It has just been found closed with its base branch, which is gone. */
  lostBase?: boolean;
  /** Of it and the cards that were merged into its branch, those whose work a force-push has taken out of the branch below. */
  lostCards?: number[];
  /** What its merge left at the head of its base. */
  mergeCommit?: string;
  /** The issues of its repository that its description says it closes. */
  closes: number[];
  /** Its description, where the App has just written that. */
  ownDescription?: string;
}

export interface Adoptable {
  pull: PullFacts;
  repoId: number;
  fromDefaultBranch: boolean;
  fromProtectedBranch: boolean;
  /** Whoever asks wrote it, or has the maintain or admin role. */
  byOwner: boolean;
  openedByApp: boolean;
  /** The bot in `adopt_from` that opened it, if one did. */
  listedBot?: string;
}

export interface Check {
  /** Tells it from the head's other checks, and is the same after a re-run. */
  identity: string;
  name: string;
  /** `replaced`: by a newer run of its workflow. `stuck`: only a person can mend it, and `why` says so. */
  state: "failed" | "passed" | "pending" | "replaced" | "stuck";
  why?: string;
  /** It passes for GitHub's rules, but has shown nothing. */
  isSkipped?: boolean;
  /** Set where it is a job on Actions. */
  jobId?: number;
}

export interface CheckFacts extends Check {
  /** What the author needs to know about a failure. Only a new one has it read. */
  report?: string;
  failsOnBase?: boolean;
}

/** A writer's review that approves or requests changes. */
export interface GitHubReview {
  id: number;
  reviewer: string;
  verdict: Verdict;
  commit: string;
}

export type Said = Pick<Comment, "key" | "author" | "body"> & Partial<Pick<Comment, "place" | "posting">>;

/** A job on Actions, as its OIDC token describes it. */
export interface WorkflowJob {
  repository: string;
  repository_id: number;
  actor: string;
  event_name: string;
  ref: string;
  workflow: string;
  workflow_ref: string;
  run_id: number;
  run_attempt: number;
}

/** The words of a post by someone whose words count, as one card hears them. */
export interface Remark extends Pick<Post, "key" | "kind" | "verdict" | "commit" | "place" | "posting"> {
  author: string;
  source: Source;
  /** When it got these words, by GitHub's clock. */
  saidAt: number;
  /** What it says, less any command. */
  text: string;
  /** The text of its `/kanban revise` or `/kanban steer`, which always counts. */
  revision: string;
  /** It gives `/kanban accept`, so its other words are an approval's. */
  accepts: boolean;
  hearing: "feedback" | "overtaken" | "earlier" | "elsewhere";
}
