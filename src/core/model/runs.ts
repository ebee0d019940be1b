/** A run of an agent, and what it makes. */

import type { Pictures, Proof, ProofClaim } from "./evidence.js";
import type { ReplyOutcome, Verdict } from "./feedback.js";
import type { Problem } from "./holds.js";
import type { RunnerName } from "./settings.js";

export type Role = "author" | "reviewer" | "screener" | "planner" | "answerer";
/** `verify` starts no agent: it only checks work that could not be checked when it was handed in. */
export type Intent = "fresh" | "rework" | "review" | "screen" | "verify" | "answer";

/** What a live run is doing, when it is not its agent's turn. */
export type Phase =
  | "checkout"
  | "setup"
  | "port"
  | "services"
  | "verify"
  | "verify_again"
  | "verify_base"
  | "verify_head"
  | "proof"
  | "proof_base";

/** An author's commits, before they are pushed. */
export interface Work {
  commit: string;
  /** The published head of the card's branch when the work began; null if there was no such branch. */
  onto: string | null;
  /** Whether the branch now differs from its base at all. */
  changed: boolean;
  /** The commit of the base that it was built on. */
  base?: string;
  /** `commit` only carries the state of a checkout, for the next run to go on from. It is never pushed. */
  draft?: true;
  /** It has more than one commit of its own. */
  hasSeveral?: true;
  verified?: Verification;
  proof?: Proof;
  /** The command of the card's earlier proof, which fails on this work or has lost a test. */
  brokenProof?: string;
}

/** What came of the repository's own check. Work that fails it is pushed only if the base fails it too. */
export interface Verification {
  command: string;
  result: "passed" | "fails_on_base";
  /** It passed only when it was run again. */
  flaky?: true;
  /** The end of each failure. */
  outputs?: { work: string; base: string };
}

/** One of a plan, as its planner wrote it. */
export interface Step {
  key: string;
  title: string;
  body: string;
  /** The keys of the steps that it waits for. */
  after: string[];
  /** OWNER/NAME, if not the plan's own. */
  repo?: string;
}

/** The result file of the worker contract. */
export interface AgentResult {
  summary?: string;
  verdict?: Verdict;
  findings?: { path?: string; line?: number; body: string }[];
  /** The ids of the findings that no longer apply. */
  resolved?: number[];
  proof?: ProofClaim;
  replies?: { feedback: number; outcome: ReplyOutcome; body: string }[];
  blocked?: { kind: string; reason: string };
  pr?: { title?: string; body?: string };
  commit_message?: string;
  lessons?: { feedback: number; text: string }[];
  /** A screener's: the items that ask something of the author. */
  act?: number[];
  plan?: Step[];
  /** Why the task needs no change. */
  nothing_to_do?: string;
}

/**
 * How a run ended, as its runner saw it. `interrupted` is nobody's fault: the server stopped, or GitHub could not be
 * reached. `refused` means that the checkout needs something that cannot be had, so a retry would not help.
 * A reviewer's `work.commit` is the commit that it saw; a scratch card has no work.
 */
export type RunOutcome = (
  | {
      kind: "finished";
      result: AgentResult;
      work: Work | null;
      /** What the author must mend before its work can be pushed. */
      faults?: string[];
      /** Why `verify` cannot run, through no fault of the work. */
      unchecked?: Problem;
    }
  | {
      kind: "failed" | "timed_out" | "rate_limited" | "over_budget" | "interrupted" | "refused";
      error: string;
      /** What an author had done by then. */
      work?: Work | null;
      /** Set if its author had finished, and only the check of that work was cut short. */
      result?: AgentResult;
      /** What would end a refusal. */
      remedy?: string;
      /** The card's branch cannot exist at the origin, and this name could. */
      renameTo?: string;
      /** What a run was only to check cannot be read any more. */
      isWorkLost?: true;
    }
) & { usage?: Usage; notes?: string[]; refusedHosts?: string[]; pictures?: string[] };

export type Finished = Extract<RunOutcome, { kind: "finished" }>;
export type Failure = Exclude<RunOutcome, { kind: "finished" }>;

/** What an agent reported of one run. Input counts cached tokens too. */
export interface Usage {
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** Some of that cost is what its tokens come to at list price. */
  isCostEstimated?: boolean;
}

/** The dollars that a run may spend, and the limit that leaves it no more, as that stood then. */
export interface Budget {
  usd: number;
  setting: "usd_per_card" | "usd_per_day";
  limit: number;
}

/** A sum over runs. Null where none of them reported a figure. */
export interface Spending {
  runs: number;
  /** Those of them that reported no cost. */
  unpriced_runs: number;
  /** Those whose cost was worked out from their tokens. */
  estimated_runs: number;
  seconds: number;
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
}

/** What came of pushing an author's work. */
export type PushOutcome =
  /** `isAltered`: the branch has other files than the work had, as after a push meanwhile. */
  | { kind: "pushed"; head: string; isAltered?: boolean }
  /** With commits that were pushed meanwhile, or `withBase`. */
  | { kind: "conflict"; files: string[]; withBase?: true }
  | { kind: "refused"; reason: string }
  /** Refused for something in the work that its author can mend. */
  | { kind: "returned"; reason: string; advice?: string };

/** What tells a stacked card's own commits from those that it has borrowed. */
export interface Stacking {
  /** Commits at which the branches below it have stood. */
  stoodOn: string[];
  /** The names of those branches. */
  lowers: string[];
  /** The last head of the card below, once that is merged. */
  merged: string | null;
  /** The branches under the stack, whose merged work the card may have before its base does. */
  beside: string[];
  /** A branch that is merely behind its base stays as it is. */
  onlyToDrop: boolean;
  /** The card is paused, so no published commit is rewritten. */
  isFrozen: boolean;
  /** It was once merged into the branch below, whose later heads have its own commits, or copies of them. */
  wasMergedBelow?: boolean;
}

/** What came of making a card's own commits again on its base. `head` is where its branch stood. */
export type Replay =
  | { kind: "in_place"; head: string }
  /** `isSame`: the copy makes the same change to `base` as `head` made to what it stood on. `isEmpty`: it makes none. */
  | { kind: "replayed"; head: string; copy: string; base: string; isSame: boolean; isEmpty: boolean }
  | { kind: "conflict"; head: string; files: string[] }
  /** Commits must be signed, and these people wrote some. */
  | { kind: "unsignable"; head: string; people: string[] }
  | { kind: "refused"; reason: string };

export type RunState =
  | "running"
  | "publishing"
  | "succeeded"
  | "failed"
  | "timed_out"
  | "rate_limited"
  | "over_budget"
  | "interrupted"
  | "cancelled";

/** The job on Actions that a run has asked for. */
export interface RemoteJob {
  /** Names the run in the dispatch. It is no secret, and by itself it claims nothing. */
  ticket: string;
  /** The App's login, once it is sending the dispatch. */
  sender: string | null;
  /** The workflow run that has claimed it. No heartbeat renews the lease past `deadline`. */
  holder: { runId: number; attempt: number; url: string; keyDigest: string; deadline: number } | null;
  handedIn: boolean;
  /** How long a job may hold it, by the profile that it started with. Jobs of format 1 lack it. */
  allowedMs?: number;
}

export interface Run extends Usage {
  id: number;
  cardId: number;
  role: Role;
  intent: Intent;
  profile: string;
  runner: RunnerName;
  job: RemoteJob | null;
  state: RunState;
  phase: Phase | null;
  budget: Budget | null;
  /** The card's head when the run was claimed. */
  startHead: string | null;
  result: AgentResult | null;
  work: Work | null;
  /** What the runner dropped, left out or changed. */
  notes: readonly string[];
  /** As a profile's `network` would list them. */
  refusedHosts: readonly string[];
  pictures: Pictures | null;
  error: string | null;
  startedAt: number;
  /** A run still `running` at this time has lost its claim. */
  leaseUntil: number | null;
  /** When its work began to wait for a push, which may be days off and is not the agent's time. */
  handedInAt: number | null;
  endedAt: number | null;
}
