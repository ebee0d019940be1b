/** What the stand-in remembers. Times are GitHub's: ISO 8601, to the second. */

export type Json = Record<string, unknown>;
export type Role = "admin" | "maintain" | "write" | "triage" | "read";
export type Side = "LEFT" | "RIGHT";
export type ReviewState = "approved" | "changes_requested" | "commented" | "dismissed" | "pending";

export interface Installation {
  id: number;
  account: string;
  suspendedAt: string | null;
}

export interface Written {
  id: number;
  author: string;
  createdAt: string;
  updatedAt: string;
}

export interface IssueEvent {
  id: number;
  event: "labeled" | "unlabeled" | "closed" | "reopened" | "merged" | "renamed" | "transferred" | "cross-referenced";
  actor: string;
  createdAt: string;
  label?: string;
  rename?: { from: string; to: string };
  /** The issue or pull request that made a cross-reference. */
  source?: number;
}

export interface Issue extends Written {
  number: number;
  title: string;
  body: string | null;
  state: "open" | "closed";
  stateReason: "completed" | "not_planned" | "reopened" | null;
  closedAt: string | null;
  closedBy: string | null;
  /** When its body was last changed. */
  editedAt: string | null;
  /** Of the body, oldest first. */
  edits?: { by: string; at: string }[];
  locked: boolean;
  labels: string[];
  events: IssueEvent[];
  /** Set on a sub-issue. */
  parentId?: number;
}

export interface Pull extends Issue {
  head: string;
  headSha: string;
  /** The owner of the fork that holds the head. */
  fork: string | null;
  base: string;
  baseSha: string;
  draft: boolean;
  merge: { by: string; at: string; sha: string } | null;
  requestedReviewers: string[];
  /** Who turned auto-merge on. */
  autoMergeBy: string | null;
  /** Set while it is in the merge queue. */
  mergeGroup: { by: string; ref: string; sha: string } | null;
  /** How often it was read since its head or base moved. */
  reads: number;
}

export interface Comment extends Written {
  number: number;
  body: string;
}

export interface InlineComment extends Comment {
  reviewId: number;
  inReplyTo: number | null;
  path: string;
  side: Side;
  /** Null on a whole file, and once outdated. */
  line: number | null;
  startLine: number | null;
  originalLine: number | null;
  originalStartLine: number | null;
  commitId: string;
  originalCommitId: string;
  diffHunk: string;
}

export interface Review {
  id: number;
  number: number;
  author: string;
  state: ReviewState;
  body: string | null;
  commitId: string;
  submittedAt: string | null;
  comments: InlineComment[];
}

export const REACTIONS = ["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"] as const;

export interface Reaction {
  id: number;
  /** The id of a comment or an inline comment. */
  subjectId: number;
  author: string;
  content: string;
  createdAt: string;
}

interface Annotation {
  path: string;
  start_line: number;
  end_line: number;
  annotation_level: "notice" | "warning" | "failure";
  message: string;
  title?: string;
}

export interface CheckRun {
  id: number;
  /** The slug of the App that owns it. */
  app: string;
  suiteId: number;
  name: string;
  sha: string;
  status: "queued" | "in_progress" | "completed";
  conclusion: string | null;
  title: string | null;
  summary: string | null;
  text: string | null;
  externalId: string;
  detailsUrl: string | null;
  annotations: Annotation[];
  log: string | null;
  startedAt: string;
  completedAt: string | null;
}

/** One trigger of a workflow on a commit. Its jobs are the check runs of its suite. */
export interface WorkflowRun {
  id: number;
  suiteId: number;
  name: string;
  event: string;
  sha: string;
  /** For one that ended before it had any job. */
  conclusion: "startup_failure" | "action_required" | "cancelled" | null;
  createdAt: string;
}

export interface CommitStatus extends Written {
  sha: string;
  context: string;
  state: "pending" | "success" | "failure" | "error";
  description: string | null;
  targetUrl: string | null;
}

export interface Rule {
  type: string;
  parameters?: Json & { required_status_checks?: { context: string }[] };
}

export interface Ruleset {
  id: number;
  name: string;
  /** Branch names. A final `*` stands for anything. */
  branches: string[];
  rules: Rule[];
  /** The App's place on its bypass list. */
  bypass: "always" | "exempt" | "pull_requests_only" | "never";
}

export function isPull(issue: Issue): issue is Pull {
  return "head" in issue;
}
