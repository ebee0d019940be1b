/** What can keep a card from moving. */

import type { Removal } from "./facts.js";

/** What is wrong, and what would put it right. */
export interface Problem {
  detail: string;
  remedy: string;
  /** The field of a new card that would put it right. */
  field?: string;
}

/** Why a card was put in blocked, triage or scheduled. */
export type StopCause =
  | { reason: "block" | "block_loop"; kind: string; text: string }
  | { reason: "prerequisite"; problem: Problem }
  | { reason: "parent_archived"; parent: number }
  | { reason: "review_round_cap"; rounds: number }
  | { reason: "scheduled"; until: number }
  | { reason: "pr_closed"; url: string; lostBase?: boolean }
  | { reason: "issue_gone"; issue: number; how: Removal["kind"] }
  | { reason: "unattended" | "moved" };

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
  | { reason: "run_limit"; limit: number; until: number }
  /** With `share`, the day has money left, and the card's last run has spent that much of it. */
  | { reason: "daily_budget"; limit: number; until: number; share?: number }
  | { reason: "budget_in_use"; limit: number }
  /** With `isRenewed`, `spent` counts from the operator's last unblock. */
  | { reason: "card_budget"; limit: number; spent: number; isEstimated: boolean; isRenewed: boolean }
  | { reason: "open_pr_limit"; limit: number; repo: string }
  | { reason: "repo_paused" | "repo_archived" | "not_installed"; repo: string }
  | { reason: "owner_not_served"; account: string; owners: readonly string[] }
  | { reason: "awaiting_allow"; commit: string; url: string }
  | { reason: "waiting_for_parents"; parents: number[]; whyNotStacked?: string }
  | { reason: "publish_delayed"; text: string }
  | { reason: "paused" | "board_paused" | "merge_queue" | "disk_full" | "restacking" }
  | { reason: "opening_issue" | "claiming" | "claimed_elsewhere" | "catching_up" | "owner_unknown" };

/** Whether a hold's reason is a pause: of the card, its repository or the board. */
export const isPause = (reason: string): boolean => ["paused", "repo_paused", "board_paused"].includes(reason);

export const RUN_FAILED = "run_failed";

/** Whether it is the block, or the loop of blocks, that comes of too many failures in a row. */
export const followsFailedRuns = (hold: Hold | null): boolean =>
  hold !== null && "kind" in hold && hold.kind === RUN_FAILED;
