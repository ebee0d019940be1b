/** What the board stores. Times are milliseconds since the epoch; order is always event sequence. */

import type { EVENTS } from "./events.js";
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

/** `held` and `to_review` need a person though their lanes do not. `landing` is in acceptance, and needs none. */
export const OWN_COLUMNS = ["held", "to_review", "landing"] as const;
export type OwnColumn = (typeof OWN_COLUMNS)[number];

export type Role = "author" | "reviewer" | "screener" | "planner";
export type Intent = "fresh" | "rework" | "review" | "screen";

/** Only a person frees a parked card, and only a machine runs into the round cap. */
export type Source = "person" | "machine";

/** What is wrong, and what would put it right. */
export interface Problem {
  detail: string;
  remedy: string;
  /** The field of a new card that would put it right. */
  field?: string;
}

/** Whoever gives a command. `name` is how events and feedback are signed. */
export interface Actor {
  kind: "operator" | "person" | "workflow" | "run" | "github" | "clock";
  name: string;
}

/** Why a card was put in blocked, triage or scheduled. */
export type StopCause =
  | { reason: "block" | "block_loop"; kind: string; text: string }
  | { reason: "prerequisite"; problem: Problem }
  | { reason: "parent_archived"; parent: number }
  | { reason: "review_round_cap"; rounds: number }
  | { reason: "scheduled"; until: number }
  | { reason: "pr_closed" | "unattended" | "moved" };

/** `from` is the lane in which the card will resume. `seq` is the event that tells one stop from another. */
export type Stop = Readonly<StopCause & { from: Lane; seq: number }>;

/** Keeps the next run from starting at once after one that went wrong. */
export type Backoff = Readonly<
  { reason: "retry_backoff"; text: string; until: number } | { reason: "rate_limited"; profile: string; until: number }
>;

/** Why a card is not moving. One with `until` ends by itself then. holds/table.ts has the words and the remedies. */
export type Hold =
  | StopCause
  | Backoff
  | { reason: "active_pr"; url: string; own: boolean }
  | { reason: "recent_success"; until: number }
  | { reason: "run_limit" | "daily_budget"; limit: number; until: number }
  | { reason: "card_budget"; limit: number; spent: number }
  | { reason: "open_pr_limit"; limit: number; repo: string }
  | { reason: "repo_paused" | "repo_archived" | "not_installed"; repo: string }
  | { reason: "awaiting_allow"; commit: string; url: string }
  | { reason: "waiting_for_parents"; parents: number[] }
  | { reason: "publish_delayed"; text: string }
  | { reason: "paused" | "board_paused" | "merge_queue" | "disk_full" }
  | { reason: "opening_issue" | "claiming" | "claimed_elsewhere" | "catching_up" };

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
  verified?: Verification;
}

/** What came of the repository's own check. Work that fails it is pushed only if the base fails it too. */
export interface Verification {
  command: string;
  result: "passed" | "fails_on_base";
}

/** Work that is not on the card's branch yet, whatever keeps it back. The next author run starts from it. */
export interface Unpushed extends Work {
  /** Where a writer can read it, and since when, if it needs allowing. */
  shown: { url: string; at: number; seq: number } | null;
  allowed: boolean;
  /** GitHub refused something in its history, so it is to be pushed as one commit. */
  squash?: boolean;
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

export interface Step {
  key: string;
  title: string;
  body: string;
  /** The keys of the steps that it waits for. */
  after: string[];
  /** OWNER/NAME, if not the plan's own. */
  repo?: string;
}

export interface Plan {
  summary: string;
  /** In an order in which they can be done. Each has its card once the plan is accepted. */
  steps: readonly (Step & { card?: number })[];
  acceptedBy: string | null;
}

/** What a review-only card looks at. */
export interface Reviewed {
  commit: string;
  fromFork: boolean;
  /** `review_pulls` made it, so it follows new commits. */
  isAutomatic: boolean;
}

/** What a card is to do, and who does it. */
interface Task {
  id: number;
  /** A change makes a pull request, a plan makes cards, and a review only comments on someone else's pull request. */
  kind: "change" | "plan" | "review";
  /** The profile that writes a plan. Its steps get the card's author and reviewer. */
  planner: string | null;
  /** The plan that it is a step of. */
  planId: number | null;
  title: string;
  body: string;
  /** Higher starts first. */
  priority: number;
  author: string;
  /** A profile, `@login`, or null for no review. */
  reviewer: string | null;
  skills: readonly string[];
  workspace: "worktree" | "scratch";
  workspacePath: string | null;
  repoId: number | null;
  issue: number | null;
  /** The GitHub login that asked for the work. */
  requestedBy: string | null;
  idempotencyKey: string | null;
  branch: string | null;
  /** Null means the repository's default branch. */
  base: string | null;
  /** Someone without write access wrote its text. */
  byStranger: boolean;
  /** So each commit waits for a writer to allow it. */
  needsAllowing: boolean;
  createdAt: number;
}

/** Where the work stands. */
interface Progress {
  lane: Lane;
  paused: boolean;
  /** `ownDraft`: it is a draft because the App opened it so. `wasClosed` ends when the board learned of its reopening. */
  pull: Readonly<Pull & { ownDraft: boolean; wasClosed?: { from: number; to: number } }> | null;
  head: string | null;
  /** When the head was pushed at the latest, which is when the board first saw it. */
  headAt: number;
  unpushed: Readonly<Unpushed> | null;
  /** The newest author's run whose work the card has had. What an older one reports late is out of date. */
  savedRunId: number;
  /** What this run and those before it left on disk is to be thrown away. */
  discardedRunId: number;
  verified: Readonly<Verification & { head: string }> | null;
  /** Only reviews after this event can pass the card. */
  reviewAskedSeq: number;
  checks: Readonly<CheckResults & { head: string }> | null;
  /** Writers' posts that are not taken until GitHub says who edited them. */
  unverifiedPosts: readonly { key: string; url: string }[];
  /** Whether this board may work on its issue or pull request. `opening`: a step's issue is yet to be made. `restored`: it has yet to read what it missed. */
  claim: "held" | "opening" | "asked" | "lost" | "restored";
  /** The profile that is to sort the items in `screening`, while there are any. */
  screener: string | null;
  /** When its title and body were read from its issue, by GitHub's clock. */
  taskAt: number | null;
  /** Its pull request's description, as writers or the App last worded it. */
  description: string | null;
  plan: Readonly<Plan> | null;
  reviewed: Readonly<Reviewed> | null;
  /** The card whose branch its own was built on, until that one is merged. */
  stackedOn: number | null;
  /** The last head of that card, once it is merged and until this card's branch has been moved off it. */
  unstackFrom: string | null;
  /** The App cannot post in its conversation. */
  locked: boolean;
  stop: Stop | null;
  /** Where the card goes back to if all the feedback that sent it to its author is withdrawn. */
  returnTo: Readonly<{ lane: Lane; stop: Stop | null; reviewRounds: number }> | null;
  liveRunId: number | null;
  /** The last closing of its issue that was dealt with, as GitHub writes the time. */
  issueClosedAt: string | null;
  /** Its newest event. */
  lastSeq: number;
  updatedAt: number;
}

/** What the breakers and the respawn guard count, kept here so that they never read the log. */
interface Counters {
  /** The kind of each block that named one, since the last route. */
  blockKinds: readonly string[];
  reviewRounds: number;
  failures: number;
  /** When a person last had to do with it. */
  personAt: number;
  /** Events. Zero means never. */
  handoffSeq: number;
  successSeq: number;
  unblockedSeq: number;
  successAt: number | null;
}

/** The dispatcher's notes, and what `apply` derives so that the store can look cards up without knowing the rules. */
interface Scheduling {
  backoff: Backoff | null;
  /** The window in which further feedback joins the same run. */
  settling: Readonly<{ since: number; until: number }> | null;
  /** The hold that the dispatcher last announced. */
  heldFor: Hold["reason"] | null;
  /** When the dispatcher must next look at the card. */
  wakeAt: number | null;
  /** Whether only a free slot is missing. */
  queued: boolean;
  /** Whose slot that is. */
  runner: RunnerName;
  /** Whether a runner may have a checkout of it. */
  onDisk: boolean;
  /** Its column on the web board, where its lane would not tell whether it needs a person. */
  ownColumn: OwnColumn | null;
  /** It counts towards its repository's `open_prs_per_repo`. */
  takesPullSlot: boolean;
}

/** A card as a command's handler gets it, inside `apply`. */
export interface Draft extends Task, Progress, Counters, Scheduling {}

/** A card as everyone else gets it. */
export type Card = Readonly<Draft>;

/** By name: the required checks that passed, the failures that count, and those that the base has too. */
export type CheckResults = Record<"passed" | "failed" | "inherited", readonly string[]> & {
  /** Those that ended, or wait, in a way that only a person can mend. */
  stuck?: readonly { name: string; why: string }[];
};

export type Verdict = "approve" | "request_changes";

export interface Review {
  id: number;
  cardId: number;
  /** The commit that it saw. Null on a scratch card. */
  head: string | null;
  reviewer: string;
  /** An agent's run, a writer's review on GitHub, or an accept. */
  origin: "run" | "github" | "command";
  verdict: Verdict;
  githubId: number | null;
  /** False once it is dismissed, or replaced by its reviewer's next one on GitHub. */
  stands: boolean;
  /** The event that recorded it. */
  seq: number;
}

export type EventKind = keyof typeof EVENTS;

export interface CardEvent {
  seq: number;
  cardId: number;
  kind: EventKind;
  at: number;
  data: Record<string, unknown>;
}

/** Why something that was said is context, and not feedback. */
export type NotActedOn =
  "earlier" | "elsewhere" | "praise" | "approval" | "for_others" | "bot" | "unaddressed" | "screened" | "ignored";

export interface Comment {
  id: number;
  cardId: number;
  /** `context` is what writers and trusted bots said on GitHub that asks nothing of the author. */
  kind: "comment" | "audit" | "context";
  why: NotActedOn | null;
  place: Place | null;
  posting: Posting | null;
  /** Its identity on GitHub, if it came from there. */
  key: string | null;
  author: string;
  body: string;
  at: number;
}

export type FeedbackKind = "comment" | "review" | "inline" | "finding" | "check" | "conflict" | "manual" | "edit";
export type FeedbackState = "screening" | "pending" | "delivered" | "addressed" | "withdrawn";
export type ReplyOutcome = "fixed" | "declined" | "answered" | "ignored";

/** Where in the diff an item points. */
export interface Place {
  path: string;
  /** Null for a whole file. */
  line: number | null;
  startLine?: number;
  /** The lines are of the base's version, and the change deletes them. */
  deleted?: boolean;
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
  /** Its identity at its origin, so that reading it twice makes one row. */
  key: string | null;
  kind: FeedbackKind;
  source: Source;
  author: string;
  body: string;
  place: Place | null;
  posting: Posting | null;
  /** It is surely meant for the author, who therefore cannot ignore it. */
  directed: boolean;
  /** It has no post on GitHub, and its author is a login all the same. */
  signed: boolean;
  /** The Actions job whose failure it is. */
  jobId: number | null;
  state: FeedbackState;
  /** The run that it was last given to. */
  runId: number | null;
  /** `overtaken` marks an item withdrawn because its card finished first. */
  outcome: ReplyOutcome | "unanswered" | "overtaken" | null;
  answer: string | null;
  /** The head that the answer speaks of. */
  answeredIn: string | null;
  at: number;
  /** When it got its present words. For a new post that is by GitHub's clock. */
  saidAt: number;
  answeredAt: number | null;
}

/** The result file of the worker contract. */
export interface AgentResult {
  summary?: string;
  verdict?: Verdict;
  findings?: { path?: string; line?: number; body: string }[];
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
    }
  | {
      kind: "failed" | "timed_out" | "rate_limited" | "interrupted" | "refused";
      error: string;
      /** What an author had done by then. */
      work?: Work | null;
      /** What would end a refusal. */
      remedy?: string;
      /** The card's branch cannot exist at the origin, and this name could. */
      renameTo?: string;
    }
) & { usage?: Usage; notes?: string[]; refusedHosts?: string[] };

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
  /** Those of them that reported no cost. */
  unpriced_runs: number;
  seconds: number;
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
}

/** What came of pushing an author's work. */
export type PushOutcome =
  | { kind: "pushed"; head: string }
  | { kind: "conflict"; files: string[] }
  | { kind: "refused"; reason: string }
  /** Refused for something in the work that its author can mend. */
  | { kind: "returned"; reason: string; advice?: string };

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
  /** What the runner dropped, left out or changed. */
  notes: readonly string[];
  /** As a profile's `network` would list them. */
  refusedHosts: readonly string[];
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
  mergeQueue: boolean;
  signedCommits: boolean;
  /** What a commit's message must be like, in words. */
  commitMessages: string[];
  /** A rule that the App cannot meet, or that there is no such branch. */
  obstacle: Problem | null;
}
