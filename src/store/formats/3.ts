/** A run has a phase and a budget, repositories take turns in the queue, and the board knows who owns its App. */
export const FORMAT_3 = `
  ALTER TABLE runs ADD phase TEXT;
  ALTER TABLE runs ADD budget TEXT;
  ALTER TABLE runs ADD is_cost_estimated INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE board ADD app_owners TEXT;
  CREATE INDEX cards_behind ON cards (id) WHERE claim = 'restored' AND lane NOT IN ('done', 'archived');

  CREATE TABLE turns (source TEXT PRIMARY KEY, run_id INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  DROP INDEX cards_queue;
  CREATE INDEX cards_queue ON cards (runner, priority DESC, coalesce(workspace_path, '' || repo_id, ''), id) WHERE queued = 1;`;
