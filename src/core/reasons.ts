/** Every reason for a hold that the board itself gives. A block's kind is a reason too, and is free text. */

/** These end with no one's help. */
export const SELF_ENDING: readonly string[] = [
  ...["retry_backoff", "rate_limited", "publish_delayed", "scheduled", "waiting_for_parents"],
  ...["merge_queue", "run_limit", "daily_budget"],
];

/** Other rules act on these, so a block must not pass for one. */
export const RESERVED_REASONS: ReadonlySet<string> = new Set([
  ...SELF_ENDING,
  ...["active_pr", "recent_success", "paused", "repo_paused", "board_paused", "awaiting_allow"],
  ...["card_budget", "open_pr_limit", "not_installed", "prerequisite"],
  ...["parent_archived", "pr_closed", "review_round_cap", "block_loop", "unattended", "moved"],
]);

const KINDS_OF_BLOCK = ["manual", "commanded", "workflow", "needs_input", "no_changes", "push_refused", "run_failed"];

export const KNOWN_REASONS: ReadonlySet<string> = new Set([...RESERVED_REASONS, ...KINDS_OF_BLOCK]);
