/** Reviews become rows, holds typed values, unpushed work one record, and each kind of memo a table or a column. */

import type { Database } from "better-sqlite3";

const CARDS = `
  ALTER TABLE cards ADD head_at INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD review_asked_seq INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD saved_run_id INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD discarded_run_id INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD verified TEXT;
  ALTER TABLE cards ADD unverified_posts TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE cards ADD claim TEXT NOT NULL DEFAULT 'held';
  ALTER TABLE cards ADD locked INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD screener TEXT;
  ALTER TABLE cards ADD task_at INTEGER;
  ALTER TABLE cards ADD description TEXT;
  ALTER TABLE cards ADD kind TEXT NOT NULL DEFAULT 'change';
  ALTER TABLE cards ADD planner TEXT;
  ALTER TABLE cards ADD plan TEXT;
  ALTER TABLE cards ADD plan_id INTEGER;
  ALTER TABLE cards ADD reviewed TEXT;
  ALTER TABLE cards ADD stacked_on INTEGER;
  ALTER TABLE cards ADD unstack_from TEXT;
  ALTER TABLE cards ADD by_stranger INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD needs_allowing INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD issue_closed_at TEXT;
  ALTER TABLE cards ADD own_column TEXT;
  ALTER TABLE cards ADD takes_pull_slot INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards RENAME kept TO unpushed;

  UPDATE cards SET unpushed = work FROM runs WHERE runs.id = live_run_id AND state = 'publishing' AND work IS NOT NULL;
  UPDATE cards SET
    head_at = coalesce((SELECT max(at) FROM events WHERE card_id = cards.id AND kind = 'head_changed'), 0),
    by_stranger = gate IS NOT NULL OR EXISTS (SELECT 1 FROM events WHERE card_id = cards.id AND kind = 'allowed'),
    needs_allowing = gate IS NOT NULL,
    pull = json_set(pull, '$.ownDraft', json(iif(own_draft, 'true', 'false'))),
    unpushed = json_set(unpushed,
      '$.allowed', json(iif(gate ->> 'allowed' = unpushed ->> 'commit', 'true', 'false')),
      '$.shown', json((SELECT json_object('url', gate ->> '$.waiting.url', 'at', at, 'seq', seq) FROM events
        WHERE card_id = cards.id AND kind = 'allow_requested' AND gate ->> '$.waiting.runId' = live_run_id
        ORDER BY seq DESC LIMIT 1))),
    own_column = CASE WHEN lane IN ('todo', 'ready', 'running', 'review') AND (
      (paused AND live_run_id IS NULL)
      OR held_for NOT IN ('retry_backoff', 'rate_limited', 'merge_queue', 'run_limit', 'daily_budget')
      OR repo_id IN (SELECT id FROM repos WHERE NOT installed)
      OR gate ->> '$.waiting.runId' = live_run_id) THEN 'held'
      WHEN lane = 'review' AND live_run_id IS NULL AND coalesce(reviewer, '@') GLOB '@*' THEN 'to_review'
      WHEN lane = 'acceptance' AND pull ->> 'queued' THEN 'landing' END,
    takes_pull_slot = workspace = 'worktree' AND workspace_path IS NULL AND repo_id IS NOT NULL
      AND lane NOT IN ('done', 'archived') AND (lane = 'running' OR pull ->> 'state' IS 'open');

  UPDATE cards SET stacked_on = (SELECT max(id) FROM cards AS below WHERE repo_id = cards.repo_id AND branch = cards.base)
    WHERE lane NOT IN ('done', 'archived') AND base GLOB 'kanbounce/*';
  CREATE INDEX cards_stacked ON cards (stacked_on) WHERE stacked_on IS NOT NULL;
  CREATE TABLE schedules (repo_id INTEGER, name TEXT, last_at INTEGER NOT NULL, card_id INTEGER, PRIMARY KEY (repo_id, name))
    STRICT, WITHOUT ROWID;
  DROP INDEX cards_board;
  DROP INDEX cards_pull_slot;
  -- It has all that the web board filters and sorts by.
  CREATE INDEX cards_board ON cards 
    (lane, last_seq, priority, repo_id, workspace, workspace_path, author, reviewer, requested_by, own_column, issue, title, pull);
  CREATE INDEX cards_own_column ON cards (own_column, last_seq) WHERE own_column IS NOT NULL;
  CREATE INDEX cards_local ON cards (workspace_path) WHERE workspace_path IS NOT NULL;
  CREATE INDEX repos_paused ON repos (id) WHERE paused;
  CREATE INDEX cards_pull_slot ON cards (repo_id) WHERE takes_pull_slot;

  CREATE INDEX feedback_unthreaded ON feedback (card_id) WHERE source = 'person' AND kind != 'inline';

  ALTER TABLE runs ADD notes TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE runs ADD refused_hosts TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE runs ADD handed_in_at INTEGER;
  ALTER TABLE repos ADD is_public INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE repos ADD archived INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE repos ADD skills TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE comments ADD why TEXT;
  ALTER TABLE comments ADD place TEXT;
  ALTER TABLE comments ADD posting TEXT;
  UPDATE comments SET why = 'earlier' WHERE kind = 'context';
  ALTER TABLE feedback ADD directed INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE feedback ADD job_id INTEGER;
  ALTER TABLE feedback ADD signed INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE feedback ADD said_at INTEGER NOT NULL DEFAULT 0;
  UPDATE feedback SET said_at = at;
  ALTER TABLE inbox ADD refusals INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE outbox ADD refusals INTEGER NOT NULL DEFAULT 0;`;

/**
 * A card had passed if its approved_head was its head, or, with no commits at all, if it had reached acceptance. Its
 * last `accepted` event says by whom. A writer's approval passes it only where the card had passed.
 */
const REVIEWS = `
  CREATE TABLE reviews (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    head TEXT,
    reviewer TEXT NOT NULL,
    origin TEXT NOT NULL,
    verdict TEXT NOT NULL,
    github_id INTEGER,
    stands INTEGER NOT NULL,
    seq INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX reviews_card ON reviews (card_id);

  CREATE TEMP TABLE passed AS
    SELECT id, head, approvals, last_seq, (SELECT data ->> 'by' FROM events
      WHERE card_id = cards.id AND kind = 'accepted' AND data ->> 'head' IS cards.head ORDER BY seq DESC LIMIT 1) AS passer
    FROM cards WHERE approved_head = head OR (head IS NULL AND reviewer IS NOT NULL
      AND 'acceptance' IN (lane, stop ->> 'from', return_to ->> 'lane', return_to ->> '$.stop.from'));

  INSERT INTO reviews (card_id, head, reviewer, origin, verdict, github_id, stands, seq)
    SELECT cards.id, value ->> 'head', value ->> 'login', 'github', 'approve', value ->> 'reviewId', 1,
      iif(cards.id IN (SELECT id FROM passed), last_seq, 0)
    FROM cards, json_each(approvals);

  INSERT INTO reviews (card_id, head, reviewer, origin, verdict, stands, seq)
    SELECT id, head, coalesce(passer, 'operator'), iif(by_run, 'run', 'command'), 'approve', 1, last_seq
    FROM (SELECT *, EXISTS (SELECT 1 FROM runs WHERE card_id = passed.id AND role = 'reviewer' AND profile = passer) AS by_run,
      EXISTS (SELECT 1 FROM events WHERE card_id = passed.id AND kind = 'approvals_changed' AND data ->> 'by' = passer
        AND data ->> 'verdict' = 'approve') AS on_github FROM passed) AS each
    -- A card that is in acceptance stays there, even if the approval that put it there has been dismissed.
    WHERE by_run OR NOT on_github OR NOT EXISTS (SELECT 1 FROM json_each(approvals) WHERE value ->> 'head' = head);
  DROP TABLE passed;

  ${["approved_head", "approvals", "own_draft", "gate", "steered_by"].map((name) => `ALTER TABLE cards DROP ${name};`).join("")}`;

/** The memos whose key starts with `kind:`. `first` is the next part of the key, and `rest` all that follows it. */
const memos = (kind: string): string => `(
  SELECT substr(tail, 1, instr(tail || ':', ':') - 1) AS first, substr(tail, instr(tail || ':', ':') + 1) AS rest, tail, value
  FROM (SELECT substr(key, ${kind.length + 2}) AS tail, value FROM memos WHERE key GLOB '${kind}:*'))`;

const memo = (key: string): string => `(SELECT value FROM memos WHERE key = ${key})`;

const table = (name: string, columns: string, key: string, rows: string): string =>
  `CREATE TABLE ${name} (${columns}, PRIMARY KEY (${key})) STRICT, WITHOUT ROWID; INSERT INTO ${name} ${rows};`;

const RECORDS = [
  "ALTER TABLE cooldowns RENAME TO old_cooldowns;",
  table(
    "cooldowns",
    "profile TEXT, until INTEGER NOT NULL, strikes INTEGER NOT NULL",
    "profile",
    "SELECT key, value ->> 'until', value ->> 'strikes' FROM old_cooldowns",
  ),
  table(
    "board",
    "id INTEGER CHECK (id = 1), paused INTEGER NOT NULL DEFAULT 0, app_slug TEXT",
    "id",
    `SELECT 1, ${memo("'board_paused'")} IS 'true', ${memo("'app:slug'")} ->> '$' WHERE EXISTS (SELECT 1 FROM memos)`,
  ),
  table(
    "sessions",
    "id TEXT, until INTEGER NOT NULL",
    "id",
    `SELECT value ->> 0, value ->> 1 FROM json_each(${memo("'browser-sessions'")})`,
  ),
  table(
    "spent_tokens",
    "id TEXT, until INTEGER NOT NULL",
    "id",
    `SELECT value ->> 'key', value ->> 'until' FROM ${memos("oidc:slot")}`,
  ),
  table(
    "receipts",
    "repo_id INTEGER, call_id TEXT, wording TEXT, attempt INTEGER NOT NULL, answer TEXT NOT NULL, until INTEGER NOT NULL",
    "repo_id, call_id, wording",
    `SELECT first, rest, each.value ->> 'wording', each.value ->> 'attempt', each.value -> 'answer', slots.until
     FROM ${memos("workflow:value")} AS calls, json_each(calls.value) AS each
     JOIN (SELECT value ->> 'key' AS tail, value ->> 'until' AS until FROM ${memos("workflow:slot")}) AS slots USING (tail)`,
  ),
  ...["sessions", "spent_tokens", "receipts"].map((name) => `CREATE INDEX ${name}_until ON ${name} (until);`),
  table(
    "repo_reads",
    "repo_id INTEGER, settings_version TEXT, rules_at INTEGER, label TEXT, tip TEXT, issues_cursor TEXT, comments_cursor TEXT",
    "repo_id",
    `SELECT id, ${["settings", "rules", "labelled", "tip"].map((kind) => `${memo(`'${kind}:' || repos.id`)} ->> '$'`)},
     ${["issues", "issues/comments"].map((list) => memo(`'recent:' || repos.id || ':${list}'`))} FROM repos`,
  ),
  table(
    "labellings",
    "repo_id INTEGER, issue INTEGER, event_id INTEGER, at INTEGER NOT NULL",
    "repo_id, issue",
    `SELECT first, rest, value ->> 'eventId', value ->> 'at' FROM ${memos("label")}`,
  ),
  table(
    "posts",
    "repo_id INTEGER, key TEXT, version TEXT NOT NULL",
    "repo_id, key",
    `SELECT first, rest, value ->> '$' FROM ${memos("seen")}`,
  ),
  table(
    "commented_reviews",
    "repo_id INTEGER, review_id INTEGER",
    "repo_id, review_id",
    `SELECT first, rest FROM ${memos("commented")}`,
  ),
  table(
    "former_pulls",
    "repo_id INTEGER, number INTEGER, card_id INTEGER NOT NULL, closed_at INTEGER",
    "repo_id, number",
    `SELECT first, rest, value, NULL FROM ${memos("former-pull")} WHERE first <> 'null'`,
  ),
  table(
    "status_comments",
    "repo_id INTEGER, number INTEGER, comment_id INTEGER NOT NULL, version TEXT NOT NULL",
    "repo_id, number",
    `SELECT first, rest, value ->> 'id', value ->> 'version' FROM ${memos("status")}`,
  ),
  table(
    "check_runs",
    "card_id INTEGER, check_id INTEGER NOT NULL, head TEXT NOT NULL, version TEXT NOT NULL, open INTEGER NOT NULL",
    "card_id",
    `SELECT first, value ->> 'id', value ->> 'head', value ->> 'version', value ->> 'open' FROM ${memos("check")}`,
  ),
  "ALTER TABLE sessions ADD login TEXT; ALTER TABLE sessions ADD sealed_grant TEXT;",
  "ALTER TABLE board ADD identity TEXT; ALTER TABLE board ADD bot_id INTEGER; ALTER TABLE repo_reads ADD pushed_at TEXT;",
  `UPDATE cards SET issue_closed_at = substr(closing, instr(closing, ':') + 1)
   FROM (SELECT value ->> '$' AS closing FROM ${memos("closed")}) WHERE cards.id = CAST(closing AS INTEGER);`,
  "DROP TABLE old_cooldowns; DROP TABLE memos;",
].join("\n");

/** A hold as format 1 had it: in words. */
interface WordedHold {
  reason: string;
  detail: string;
  remedy: string;
  until: number | null;
  from?: string;
  seq?: number;
}

function causeOf({ reason, detail, remedy, until }: WordedHold): object {
  const number = Number(/\d+/.exec(detail)?.[0]);
  const [, kind, text] = /^It was blocked as (.+?) again: (.*)$/s.exec(detail) ?? [];
  const fields = new Map<string, object>([
    ["prerequisite", { problem: { detail, remedy: remedy.replace(/ Then unblock the card\.$/, "") } }],
    ["parent_archived", { parent: number }],
    ["review_round_cap", { rounds: number }],
    ["block_loop", { kind, text }],
    ["scheduled", { until }],
    ["retry_backoff", { text: detail, until }],
    ["rate_limited", { profile: /"(.*)"/s.exec(detail)?.[1], until }],
    ...["pr_closed", "unattended", "moved"].map((bare): [string, object] => [bare, {}]),
  ]).get(reason);
  return fields ? { reason, ...fields } : { reason: "block", kind: reason, text: detail };
}

function typedHold(json: string | null): string | null {
  const hold: WordedHold | null = JSON.parse(json ?? "null");
  return hold && JSON.stringify({ ...causeOf(hold), ...(hold.from && { from: hold.from, seq: hold.seq ?? 0 }) });
}

function typedCall(json: string): string {
  const { hold, ...message }: { hold: WordedHold } = JSON.parse(json);
  const stopSeq = hold.seq ?? 0;
  if (hold.reason === "needs_input")
    return JSON.stringify({ ...message, kind: "question", text: hold.detail, stopSeq });
  return JSON.stringify({ ...message, ...(hold.from ? { stopSeq } : { reason: hold.reason }) });
}

const HOLDS = `
  UPDATE cards SET stop = typed_hold(stop), backoff = typed_hold(backoff),
    return_to = json_set(return_to, '$.stop', json(typed_hold(return_to -> 'stop')));
  UPDATE outbox SET payload = typed_call(payload) WHERE payload ->> 'kind' = 'attention';`;

export function toFormat2(db: Database): void {
  db.function("typed_hold", typedHold).function("typed_call", typedCall);
  db.exec(CARDS + REVIEWS + RECORDS + HOLDS);
}
