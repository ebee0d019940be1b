/** What the board stores. Times are milliseconds since the epoch; order is always event sequence. */

import type { RunnerName, Settings } from "./settings.js";

export const LANES = [
  "triage",
  "todo",
  "scheduled",
  "ready",
  "running",
  "review",
  "acceptance",
  "blocked",
  "done",
  "archived",
] as const;
export type Lane = (typeof LANES)[number];

export type Role = "author" | "reviewer";
export type Intent = "fresh" | "rework" | "review";

/** Only a person frees a parked card, and only a machine runs into the round cap. */
export type Source = "person" | "machine";

/** What is wrong, and what would put it right. */
export interface Problem {
  detail: string;
  remedy: string;
}

/** Why a card is not moving, and what would move it. */
export interface Hold extends Problem {
  reason: string;
}

/** Why a card was put in blocked, triage or scheduled, and the lane in which it will resume. */
export interface Stop extends Hold {
  from: Lane;
  until: number | null;
  /** The event that caused it, which tells one stop from another. */
  seq: number;
}

/** An author's commits, before they are pushed. */
export interface Work {
  commit: string;
  /** The published head of the card's branch when the work began; null if there was no such branch. */
  onto: string | null;
  /** Whether the branch now differs from its base at all. */
  changed: boolean;
}

export interface Pull {
  number: number;
  url: string;
  state: "open" | "closed" | "merged";
  draft: boolean;
  /** In a merge queue. */
  queued: boolean;
  /** By GitHub's clock. */
  openedAt: number;
  closedAt: number | null;
}

export interface Card {
  id: number;
  title: string;
  body: string;
  lane: Lane;
  paused: boolean;
  /** Higher starts first. */
  priority: number;
  author: string;
  /** A profile, `@login`, or null for no review. */
  reviewer: string | null;
  skills: string[];
  workspace: "worktree" | "scratch";
  workspacePath: string | null;
  repoId: number | null;
  issue: number | null;
  /** The GitHub login that asked for the work. */
  requestedBy: string | null;
  /** The logins whose feedback it has taken. */
  steeredBy: string[];
  /** When a person last had to do with it. */
  personAt: number;
  idempotencyKey: string | null;
  branch: string | null;
  /** Null means the repository's default branch. */
  base: string | null;
  pull: Pull | null;
  head: string | null;
  approvedHead: string | null;
  /** Each writer's approval on GitHub that stands. */
  approvals: { login: string; head: string; reviewId: number }[];
  /** By name: the required checks that passed, the failures that count, and those that the base has too. */
  checks: { head: string; passed: string[]; failed: string[]; inherited: string[] } | null;
  /** Its pull request is a draft because the App opened it so. */
  ownDraft: boolean;
  /** Set where a stranger wrote the issue: each commit waits for a writer to allow it. */
  gate: { allowed: string | null; waiting: { runId: number; commit: string; url: string } | null } | null;
  /** Work that could not be pushed. The next author run starts from it. */
  kept: Work | null;
  stop: Stop | null;
  /** Where the card goes back to if all the feedback that sent it to its author is withdrawn. */
  returnTo: { lane: Exclude<Lane, "running">; stop: Stop | null; reviewRounds: number } | null;
  /** The kind of each block since the last route. */
  blockKinds: string[];
  reviewRounds: number;
  failures: number;
  /** Keeps the next run from starting at once after one that went wrong. */
  backoff: (Hold & { until: number }) | null;
  /** The window in which further feedback joins the same run. */
  settling: { since: number; until: number } | null;
  liveRunId: number | null;
  /** Its newest event. */
  lastSeq: number;
  /** The events that the respawn guard compares, kept here so that it never reads the log. Zero means never. */
  handoffSeq: number;
  successSeq: number;
  unblockedSeq: number;
  successAt: number | null;
  /** The hold that the dispatcher last announced. */
  heldFor: string | null;
  /** When the dispatcher must next look at the card. */
  wakeAt: number | null;
  /** Whether only a free slot is missing. */
  queued: boolean;
  /** Whose slot that is. */
  runner: RunnerName;
  /** Whether a runner may have a checkout of it. */
  onDisk: boolean;
  createdAt: number;
  updatedAt: number;
}

export type EventKind =
  | "created"
  | "status_changed"
  | "assigned"
  | "unblocked"
  | "blocked"
  | "prerequisite_blocked"
  | "block_loop_detected"
  | "scheduled"
  | "promoted"
  | "paused"
  | "resumed"
  | "linked"
  | "unlinked"
  | "commented"
  | "claimed"
  | "run_ended"
  | "respawn_guarded"
  | "review_bounced"
  | "review_cap_reached"
  | "accepted"
  | "feedback_received"
  | "feedback_edited"
  | "feedback_withdrawn"
  | "pr_linked"
  | "pr_mentioned"
  | "pr_mention_ended"
  | "pr_closed"
  | "pr_reopened"
  | "pr_merged"
  | "pr_changed"
  | "head_changed"
  | "checks_changed"
  | "approvals_changed"
  | "allow_requested"
  | "allowed"
  | "left_unattended"
  | "completed"
  | "archived";

export interface CardEvent {
  seq: number;
  cardId: number;
  kind: EventKind;
  at: number;
  data: Record<string, unknown>;
}

export interface Comment {
  id: number;
  cardId: number;
  /** `context` is what writers said on GitHub before the card took over the conversation. */
  kind: "comment" | "audit" | "context";
  /** Its identity on GitHub, if it came from there. */
  key: string | null;
  author: string;
  body: string;
  at: number;
}

export type FeedbackKind = "comment" | "review" | "inline" | "finding" | "check" | "conflict" | "manual";
export type FeedbackState = "pending" | "delivered" | "addressed" | "withdrawn";
export type ReplyOutcome = "fixed" | "declined" | "answered";

/** Where in the diff an item points. */
export interface Place {
  path: string;
  /** Null for a whole file. */
  line: number | null;
  startLine?: number;
  /** The lines are those of an earlier commit. */
  outdated?: boolean;
  hunk?: string;
}

/** Where on GitHub an item was written. */
export interface Posting {
  /** The issue or pull request. */
  number: number;
  id: number;
  url: string;
  reviewId?: number;
  /** The first comment of its inline thread. */
  threadId?: number;
  /** What trusted voices said earlier in that thread. */
  thread?: { author: string; body: string }[];
}

export interface Feedback {
  id: number;
  cardId: number;
  /** Its identity at its origin, so that hearing of it twice makes one row. */
  key: string | null;
  kind: FeedbackKind;
  source: Source;
  author: string;
  body: string;
  place: Place | null;
  posting: Posting | null;
  state: FeedbackState;
  /** The run that it was last given to. */
  runId: number | null;
  /** `overtaken` marks an item withdrawn because its card finished first. */
  outcome: ReplyOutcome | "unanswered" | "overtaken" | null;
  answer: string | null;
  /** The head that the answer speaks of. */
  answeredIn: string | null;
  at: number;
  answeredAt: number | null;
}

/** The result file of the worker contract. */
export interface AgentResult {
  summary?: string;
  verdict?: "approve" | "request_changes";
  findings?: { path?: string; line?: number; body: string }[];
  replies?: { feedback: number; outcome: ReplyOutcome; body: string }[];
  blocked?: { kind: string; reason: string };
  pr?: { title?: string; body?: string };
  commit_message?: string;
}

/**
 * How a run ended, as its runner saw it. `interrupted` is nobody's fault: the server stopped, or GitHub could not be
 * reached. `refused` means that the checkout needs something that cannot be had, so a retry would not help.
 * A reviewer's `work.commit` is the commit that it saw; a scratch card has no work.
 */
export type RunOutcome = (
  | { kind: "finished"; result: AgentResult; work: Work | null }
  | { kind: "failed" | "timed_out" | "rate_limited" | "interrupted" | "refused"; error: string }
) & { usage?: Usage };

export type Failure = Exclude<RunOutcome, { kind: "finished" }>;

/** What an agent reported of one run. Input counts cached tokens too. */
export interface Usage {
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
}

/** A sum over runs. Null where none of them reported a figure. */
export interface Spending {
  runs: number;
  seconds: number;
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
}

/** What came of pushing an author's work. */
export type PushOutcome =
  { kind: "pushed"; head: string } | { kind: "conflict"; files: string[] } | { kind: "refused"; reason: string };

export type RunState =
  "running" | "publishing" | "succeeded" | "failed" | "timed_out" | "rate_limited" | "interrupted" | "cancelled";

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
  /** The card's head when the run was claimed. */
  startHead: string | null;
  result: AgentResult | null;
  work: Work | null;
  error: string | null;
  startedAt: number;
  /** A run still `running` at this time has lost its claim. */
  leaseUntil: number | null;
  endedAt: number | null;
}

/** Someone else's pull request that may already do a card's work. */
export interface Mention {
  id: number;
  cardId: number;
  url: string;
  /** The event that recorded it, for the respawn guard. */
  seq: number;
  /** False once GitHub says closed, merged or not found. */
  open: boolean;
}

/** A repository that the App is, or was, installed on. Known by id, so that a rename changes nothing. */
export interface Repo {
  id: number;
  fullName: string;
  /** Its page on GitHub. */
  url: string;
  defaultBranch: string;
  installationId: number;
  /** False while the App is removed or suspended there. */
  installed: boolean;
  /** The last good `.github/kanbounce.yml`. */
  overrides: Partial<Settings>;
  /** What is wrong with that file now. */
  settingsError: string | null;
  paused: boolean;
  /** For its default branch, and each other base in use. */
  rules: ({ branch: string } & BranchRules)[];
  /** Commands from before this time are history. */
  watchedSince: number;
}

export interface BranchRules {
  requiredChecks: string[];
  mergeQueue: boolean;
  signedCommits: boolean;
  /** What a commit's message must be like, in words. */
  commitMessages: string[];
  /** A rule that the App cannot meet, or that there is no such branch. */
  obstacle: Problem | null;
}
