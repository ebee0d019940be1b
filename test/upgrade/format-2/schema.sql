CREATE TABLE repos (
    id INTEGER PRIMARY KEY,
    full_name TEXT NOT NULL COLLATE NOCASE,
    url TEXT NOT NULL,
    default_branch TEXT NOT NULL,
    installation_id INTEGER NOT NULL,
    installed INTEGER NOT NULL,
    overrides TEXT NOT NULL,
    settings_error TEXT,
    paused INTEGER NOT NULL,
    rules TEXT NOT NULL,
    watched_since INTEGER NOT NULL
  , is_public INTEGER NOT NULL DEFAULT 0, archived INTEGER NOT NULL DEFAULT 0, skills TEXT NOT NULL DEFAULT '[]') STRICT;
CREATE INDEX repos_name ON repos (full_name);
CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    lane TEXT NOT NULL,
    paused INTEGER NOT NULL,
    priority INTEGER NOT NULL,
    author TEXT NOT NULL,
    reviewer TEXT,
    skills TEXT NOT NULL,
    workspace TEXT NOT NULL,
    workspace_path TEXT,
    repo_id INTEGER REFERENCES repos,
    issue INTEGER,
    requested_by TEXT,
    person_at INTEGER NOT NULL,
    idempotency_key TEXT,
    branch TEXT,
    base TEXT,
    pull TEXT,
    head TEXT,
    checks TEXT,
    unpushed TEXT,
    stop TEXT,
    return_to TEXT,
    block_kinds TEXT NOT NULL,
    review_rounds INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    backoff TEXT,
    settling TEXT,
    live_run_id INTEGER,
    last_seq INTEGER NOT NULL,
    handoff_seq INTEGER NOT NULL,
    success_seq INTEGER NOT NULL,
    unblocked_seq INTEGER NOT NULL,
    success_at INTEGER,
    held_for TEXT,
    wake_at INTEGER,
    queued INTEGER NOT NULL,
    runner TEXT NOT NULL DEFAULT 'local',
    on_disk INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    body TEXT NOT NULL
  , head_at INTEGER NOT NULL DEFAULT 0, review_asked_seq INTEGER NOT NULL DEFAULT 0, saved_run_id INTEGER NOT NULL DEFAULT 0, discarded_run_id INTEGER NOT NULL DEFAULT 0, verified TEXT, unverified_posts TEXT NOT NULL DEFAULT '[]', claim TEXT NOT NULL DEFAULT 'held', locked INTEGER NOT NULL DEFAULT 0, screener TEXT, task_at INTEGER, description TEXT, kind TEXT NOT NULL DEFAULT 'change', planner TEXT, plan TEXT, plan_id INTEGER, reviewed TEXT, stacked_on INTEGER, unstack_from TEXT, by_stranger INTEGER NOT NULL DEFAULT 0, needs_allowing INTEGER NOT NULL DEFAULT 0, issue_closed_at TEXT, own_column TEXT, takes_pull_slot INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE UNIQUE INDEX cards_idempotency ON cards (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX cards_lane ON cards (lane);
CREATE INDEX cards_repo ON cards (repo_id) WHERE repo_id IS NOT NULL;
CREATE INDEX cards_repo_lane ON cards (repo_id, lane) WHERE repo_id IS NOT NULL;
CREATE INDEX cards_issue ON cards (repo_id, issue) WHERE issue IS NOT NULL;
CREATE INDEX cards_pull ON cards (repo_id, pull ->> 'number') WHERE pull IS NOT NULL;
CREATE INDEX cards_branch ON cards (repo_id, branch) WHERE repo_id IS NOT NULL;
CREATE INDEX cards_head ON cards (repo_id, head) WHERE head IS NOT NULL;
CREATE INDEX cards_no_pull ON cards (repo_id) WHERE lane NOT IN ('done', 'archived') AND pull ->> 'state' IS NOT 'open';
CREATE INDEX cards_wake ON cards (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX cards_queue ON cards (runner, priority DESC, id) WHERE queued = 1;
CREATE INDEX cards_held ON cards (held_for) WHERE held_for IS NOT NULL;
CREATE INDEX cards_changed ON cards (updated_at) WHERE pull IS NOT NULL;
CREATE INDEX cards_watched ON cards (id)
    WHERE lane NOT IN ('done', 'archived') AND (issue IS NOT NULL OR pull IS NOT NULL OR held_for = 'active_pr');
CREATE INDEX cards_discard ON cards (id) WHERE on_disk = 1 AND lane IN ('done', 'archived');
CREATE TABLE parents (
    child_id INTEGER NOT NULL REFERENCES cards,
    parent_id INTEGER NOT NULL REFERENCES cards,
    PRIMARY KEY (child_id, parent_id)
  ) STRICT, WITHOUT ROWID;
CREATE INDEX parents_parent ON parents (parent_id);
CREATE TABLE events (
    seq INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    data TEXT NOT NULL
  ) STRICT;
CREATE INDEX events_card ON events (card_id);
CREATE INDEX events_moves ON events (at) WHERE kind = 'status_changed';
CREATE TABLE comments (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    kind TEXT NOT NULL,
    key TEXT,
    author TEXT NOT NULL,
    at INTEGER NOT NULL,
    body TEXT NOT NULL
  , why TEXT, place TEXT, posting TEXT) STRICT;
CREATE INDEX comments_card ON comments (card_id);
CREATE UNIQUE INDEX comments_key ON comments (card_id, key) WHERE key IS NOT NULL;
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card_id INTEGER NOT NULL REFERENCES cards,
    role TEXT NOT NULL,
    intent TEXT NOT NULL,
    profile TEXT NOT NULL,
    runner TEXT NOT NULL DEFAULT 'local',
    job TEXT,
    state TEXT NOT NULL,
    start_head TEXT,
    work TEXT,
    error TEXT,
    started_at INTEGER NOT NULL,
    lease_until INTEGER,
    ended_at INTEGER,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost_usd REAL,
    result TEXT
  , notes TEXT NOT NULL DEFAULT '[]', refused_hosts TEXT NOT NULL DEFAULT '[]', handed_in_at INTEGER) STRICT;
CREATE INDEX runs_card ON runs (card_id);
CREATE INDEX runs_started ON runs (started_at);
CREATE UNIQUE INDEX runs_live ON runs (card_id) WHERE ended_at IS NULL;
CREATE TABLE feedback (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    key TEXT,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    author TEXT NOT NULL,
    state TEXT NOT NULL,
    run_id INTEGER REFERENCES runs,
    outcome TEXT,
    answered_in TEXT,
    at INTEGER NOT NULL,
    answered_at INTEGER,
    place TEXT,
    posting TEXT,
    answer TEXT,
    body TEXT NOT NULL
  , directed INTEGER NOT NULL DEFAULT 1, job_id INTEGER, signed INTEGER NOT NULL DEFAULT 0, said_at INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE UNIQUE INDEX feedback_key ON feedback (card_id, key) WHERE key IS NOT NULL;
CREATE INDEX feedback_state ON feedback (card_id, state, source);
CREATE INDEX feedback_answered ON feedback (answered_at) WHERE answered_at IS NOT NULL;
CREATE INDEX feedback_text ON feedback (card_id, substr(body, 1, 64)) WHERE kind = 'manual';
CREATE TABLE mentions (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    url TEXT NOT NULL,
    seq INTEGER NOT NULL,
    open INTEGER NOT NULL,
    UNIQUE (card_id, url)
  ) STRICT;
CREATE INDEX mentions_url ON mentions (url);
CREATE TABLE probe (id INTEGER PRIMARY KEY, noise BLOB NOT NULL) STRICT;
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    stream TEXT NOT NULL,
    priority INTEGER NOT NULL,
    at INTEGER NOT NULL,
    key TEXT,
    merges INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'done', 'buried')),
    -- Set only on the first waiting entry of each stream.
    due_at INTEGER,
    begun INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    -- When its last attempt was due, once it is done or buried.
    ended_at INTEGER,
    payload TEXT NOT NULL
  , refusals INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE UNIQUE INDEX inbox_key ON inbox (key) WHERE key IS NOT NULL;
CREATE INDEX inbox_stream ON inbox (stream, id) WHERE state = 'waiting';
CREATE INDEX inbox_due ON inbox (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX inbox_turn ON inbox (priority DESC, id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX inbox_buried ON inbox (stream) WHERE state = 'buried';
CREATE INDEX inbox_stuck ON inbox (id, stream) WHERE error IS NOT NULL;
CREATE INDEX inbox_ended ON inbox (state, ended_at) WHERE ended_at IS NOT NULL;
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    stream TEXT NOT NULL,
    priority INTEGER NOT NULL,
    at INTEGER NOT NULL,
    key TEXT,
    merges INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'done', 'buried')),
    -- Set only on the first waiting entry of each stream.
    due_at INTEGER,
    begun INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    -- When its last attempt was due, once it is done or buried.
    ended_at INTEGER,
    payload TEXT NOT NULL
  , refusals INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE UNIQUE INDEX outbox_key ON outbox (key) WHERE key IS NOT NULL;
CREATE INDEX outbox_stream ON outbox (stream, id) WHERE state = 'waiting';
CREATE INDEX outbox_due ON outbox (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_turn ON outbox (priority DESC, id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_buried ON outbox (stream) WHERE state = 'buried';
CREATE INDEX outbox_stuck ON outbox (id, stream) WHERE error IS NOT NULL;
CREATE INDEX outbox_ended ON outbox (state, ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX cards_stacked ON cards (stacked_on) WHERE stacked_on IS NOT NULL;
CREATE TABLE schedules (repo_id INTEGER, name TEXT, last_at INTEGER NOT NULL, card_id INTEGER, PRIMARY KEY (repo_id, name))
    STRICT, WITHOUT ROWID;
CREATE INDEX cards_board ON cards 
    (lane, last_seq, priority, repo_id, workspace, workspace_path, author, reviewer, requested_by, own_column, issue, title, pull);
CREATE INDEX cards_own_column ON cards (own_column, last_seq) WHERE own_column IS NOT NULL;
CREATE INDEX cards_local ON cards (workspace_path) WHERE workspace_path IS NOT NULL;
CREATE INDEX repos_paused ON repos (id) WHERE paused;
CREATE INDEX cards_pull_slot ON cards (repo_id) WHERE takes_pull_slot;
CREATE INDEX feedback_unthreaded ON feedback (card_id) WHERE source = 'person' AND kind != 'inline';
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
CREATE TABLE cooldowns (profile TEXT, until INTEGER NOT NULL, strikes INTEGER NOT NULL, PRIMARY KEY (profile)) STRICT, WITHOUT ROWID;
CREATE TABLE board (id INTEGER CHECK (id = 1), paused INTEGER NOT NULL DEFAULT 0, app_slug TEXT, identity TEXT, bot_id INTEGER, PRIMARY KEY (id)) STRICT, WITHOUT ROWID;
CREATE TABLE sessions (id TEXT, until INTEGER NOT NULL, login TEXT, sealed_grant TEXT, PRIMARY KEY (id)) STRICT, WITHOUT ROWID;
CREATE TABLE spent_tokens (id TEXT, until INTEGER NOT NULL, PRIMARY KEY (id)) STRICT, WITHOUT ROWID;
CREATE TABLE receipts (repo_id INTEGER, call_id TEXT, wording TEXT, attempt INTEGER NOT NULL, answer TEXT NOT NULL, until INTEGER NOT NULL, PRIMARY KEY (repo_id, call_id, wording)) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_until ON sessions (until);
CREATE INDEX spent_tokens_until ON spent_tokens (until);
CREATE INDEX receipts_until ON receipts (until);
CREATE TABLE repo_reads (repo_id INTEGER, settings_version TEXT, rules_at INTEGER, label TEXT, tip TEXT, issues_cursor TEXT, comments_cursor TEXT, pushed_at TEXT, PRIMARY KEY (repo_id)) STRICT, WITHOUT ROWID;
CREATE TABLE labellings (repo_id INTEGER, issue INTEGER, event_id INTEGER, at INTEGER NOT NULL, PRIMARY KEY (repo_id, issue)) STRICT, WITHOUT ROWID;
CREATE TABLE posts (repo_id INTEGER, key TEXT, version TEXT NOT NULL, PRIMARY KEY (repo_id, key)) STRICT, WITHOUT ROWID;
CREATE TABLE commented_reviews (repo_id INTEGER, review_id INTEGER, PRIMARY KEY (repo_id, review_id)) STRICT, WITHOUT ROWID;
CREATE TABLE former_pulls (repo_id INTEGER, number INTEGER, card_id INTEGER NOT NULL, closed_at INTEGER, PRIMARY KEY (repo_id, number)) STRICT, WITHOUT ROWID;
CREATE TABLE status_comments (repo_id INTEGER, number INTEGER, comment_id INTEGER NOT NULL, version TEXT NOT NULL, PRIMARY KEY (repo_id, number)) STRICT, WITHOUT ROWID;
CREATE TABLE check_runs (card_id INTEGER, check_id INTEGER NOT NULL, head TEXT NOT NULL, version TEXT NOT NULL, open INTEGER NOT NULL, PRIMARY KEY (card_id)) STRICT, WITHOUT ROWID;
PRAGMA user_version = 2;
