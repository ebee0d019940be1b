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
  ) STRICT;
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
    steered_by TEXT NOT NULL,
    person_at INTEGER NOT NULL,
    idempotency_key TEXT,
    branch TEXT,
    base TEXT,
    pull TEXT,
    head TEXT,
    approved_head TEXT,
    approvals TEXT NOT NULL,
    checks TEXT,
    own_draft INTEGER NOT NULL,
    gate TEXT,
    kept TEXT,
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
  ) STRICT;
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
CREATE INDEX cards_board
    ON cards (lane, last_seq, priority, repo_id, author, reviewer, paused, live_run_id, held_for, issue, title, pull);
CREATE INDEX cards_watched ON cards (id)
    WHERE lane NOT IN ('done', 'archived') AND (issue IS NOT NULL OR pull IS NOT NULL OR held_for = 'active_pr');
CREATE INDEX cards_discard ON cards (id) WHERE on_disk = 1 AND lane IN ('done', 'archived');
CREATE INDEX cards_pull_slot ON cards (repo_id)
    WHERE workspace = 'worktree' AND workspace_path IS NULL AND lane NOT IN ('done', 'archived')
      AND (lane = 'running' OR pull ->> 'state' = 'open');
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
  ) STRICT;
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
  ) STRICT;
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
  ) STRICT;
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
CREATE TABLE cooldowns (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE memos (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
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
  ) STRICT;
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
  ) STRICT;
CREATE UNIQUE INDEX outbox_key ON outbox (key) WHERE key IS NOT NULL;
CREATE INDEX outbox_stream ON outbox (stream, id) WHERE state = 'waiting';
CREATE INDEX outbox_due ON outbox (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_turn ON outbox (priority DESC, id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_buried ON outbox (stream) WHERE state = 'buried';
CREATE INDEX outbox_stuck ON outbox (id, stream) WHERE error IS NOT NULL;
CREATE INDEX outbox_ended ON outbox (state, ended_at) WHERE ended_at IS NOT NULL;
PRAGMA user_version = 1;
