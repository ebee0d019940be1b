INSERT INTO repos (id, full_name, url, default_branch, installation_id, installed, overrides, settings_error, paused, rules, watched_since, is_public, archived, skills) VALUES
  (1, 'acme/widgets', 'https://github.com/acme/widgets', 'main', 1, 1, '{}', NULL, 0, '[]', 0, 0, 0, '[]');

INSERT INTO cards (id, title, lane, paused, priority, author, reviewer, skills, workspace, workspace_path, repo_id, issue, requested_by, person_at, idempotency_key, branch, base, head, unpushed, stop, return_to, block_kinds, review_rounds, failures, live_run_id, last_seq, handoff_seq, success_seq, unblocked_seq, success_at, on_disk, created_at, updated_at, body, head_at, review_asked_seq, saved_run_id, discarded_run_id, verified, ownership, locked, screener, kind, planner, plan, plan_id, reviewed, stacked_on, unstack_from, by_stranger, needs_allowing, own_column, takes_pull_slot, pull_number, schedule) VALUES
  (1, 'Add a widget', 'acceptance', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 1, 5, NULL, 1893456000000, NULL, 'kanbounce/k1-add-a-widget', 'main', 'commit-1', NULL, NULL, NULL, '[]', 0, 0, NULL, 11, 6, 6, 0, 1893456000000, 1, 1893456000000, 1893456000000, '', 1893456000000, 0, 0, 0, NULL, 'held', 0, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 1, 101, 'weekly'),
  (2, 'Add a widget', 'blocked', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 1, NULL, NULL, 1893456000000, NULL, 'kanbounce/k2-add-a-widget', NULL, NULL, NULL, '{"reason":"block","kind":"manual","text":"It needs a decision.","from":"ready","seq":0,"said":{"at":1893455999000}}', NULL, '["manual"]', 0, 0, NULL, 18, 0, 0, 0, NULL, 0, 1893456000000, 1893456000000, '', 0, 0, 0, 0, NULL, 'held', 0, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL),
  (3, 'Add a widget', 'todo', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 1, NULL, NULL, 1893456000000, NULL, 'kanbounce/k3-add-a-widget', NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, 16, 0, 0, 0, NULL, 0, 1893456000000, 1893456000000, '', 0, 0, 0, 0, NULL, 'held', 0, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 0, NULL, NULL),
  (4, 'Add a widget', 'running', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 1, NULL, NULL, 1893456000000, NULL, 'kanbounce/k4-add-a-widget', NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, 3, 22, 0, 0, 0, NULL, 1, 1893456000000, 1893456000000, '', 0, 0, 0, 0, NULL, 'held', 0, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 1, NULL, NULL);

INSERT INTO parents (child_id, parent_id) VALUES
  (3, 2);

INSERT INTO events (seq, card_id, kind, at, data) VALUES
  (1, 1, 'created', 1893456000000, '{"lane":"ready","by":null,"issue":5}'),
  (2, 1, 'claimed', 1893456000000, '{"run":1,"role":"author","profile":"writer"}'),
  (3, 1, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}'),
  (4, 1, 'head_changed', 1893456000000, '{"head":"commit-1"}'),
  (5, 1, 'pr_linked', 1893456000000, '{"number":101,"url":"https://github.com/acme/widgets/pull/101"}'),
  (6, 1, 'run_ended', 1893456000000, '{"run":1,"role":"author","state":"succeeded","error":null}'),
  (7, 1, 'status_changed', 1893456000000, '{"from":"running","to":"review"}'),
  (8, 1, 'claimed', 1893456000000, '{"run":2,"role":"reviewer","profile":"critic"}'),
  (9, 1, 'run_ended', 1893456000000, '{"run":2,"role":"reviewer","state":"succeeded","error":null}'),
  (10, 1, 'accepted', 1893456000000, '{"by":"critic","head":"commit-1"}'),
  (11, 1, 'status_changed', 1893456000000, '{"from":"review","to":"acceptance"}'),
  (12, 2, 'created', 1893456000000, '{"lane":"ready","by":null,"issue":null}'),
  (13, 2, 'blocked', 1893456000000, '{"kind":"manual","reason":"It needs a decision."}'),
  (14, 2, 'status_changed', 1893456000000, '{"from":"ready","to":"blocked"}'),
  (15, 3, 'created', 1893456000000, '{"lane":"todo","by":null,"issue":null}'),
  (16, 3, 'linked', 1893456000000, '{"parent":2}'),
  (17, 2, 'commented', 1893456000000, '{"author":"operator"}'),
  (18, 2, 'pr_mentioned', 1893456000000, '{"url":"https://github.com/acme/widgets/pull/9"}'),
  (19, 4, 'created', 1893456000000, '{"lane":"ready","by":null,"issue":null}'),
  (20, 4, 'claimed', 1893456000000, '{"run":3,"role":"author","profile":"writer"}'),
  (21, 4, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}'),
  (22, 4, 'feedback_received', 1893456000000, '{"feedback":1,"kind":"comment","author":"maintainer"}');

INSERT INTO comments (id, card_id, kind, key, author, at, body, why, place, posting) VALUES
  (1, 2, 'comment', NULL, 'operator', 1893456000000, 'See https://github.com/acme/widgets/pull/9', NULL, NULL, NULL);

INSERT INTO runs (id, card_id, role, intent, profile, runner, job, state, start_head, work, error, started_at, lease_until, ended_at, input_tokens, output_tokens, cost_usd, result, notes, refused_hosts, handed_in_at, phase, budget, is_cost_estimated) VALUES
  (1, 1, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"commit-1","onto":null,"changed":true}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{}', '[]', '[]', NULL, NULL, NULL, 0),
  (2, 1, 'reviewer', 'review', 'critic', 'local', NULL, 'succeeded', 'commit-1', '{"commit":"commit-1","onto":"commit-1","changed":true}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"verdict":"approve"}', '[]', '[]', NULL, NULL, NULL, 0),
  (3, 4, 'author', 'fresh', 'writer', 'local', NULL, 'running', NULL, NULL, NULL, 1893456000000, 1893459600000, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 'verify', NULL, 0);

INSERT INTO feedback (id, card_id, key, kind, source, author, state, run_id, outcome, answered_in, at, answered_at, place, posting, answer, body, directed, job_id, signed, said_at) VALUES
  (1, 4, 'item:2', 'comment', 'person', 'maintainer', 'pending', NULL, NULL, NULL, 1893456000000, NULL, NULL, NULL, NULL, 'Rename it.', 1, NULL, 0, 1893456000000);

INSERT INTO mentions (id, card_id, url, seq, open) VALUES
  (1, 2, 'https://github.com/acme/widgets/pull/9', 18, 1);

INSERT INTO probe (id, noise) VALUES
  (1, x'00');

INSERT INTO inbox (id, stream, priority, at, key, merges, state, due_at, begun, failures, error, ended_at, payload, refusals) VALUES
  (1, '1#5', 1, 1893456000000, 'delivery-done', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0),
  (2, '1#5', 1, 1893456000000, 'delivery-buried', 0, 'buried', NULL, 0, 1, 'Not Found', 1893456000000, '{"name":"issues","body":{}}', 0),
  (3, '1#5', 1, 1893456000000, 'delivery-waiting', 0, 'waiting', 1893456000000, 0, 0, NULL, NULL, '{"name":"issues","body":{}}', 0);

INSERT INTO outbox (id, stream, priority, at, key, merges, state, due_at, begun, failures, error, ended_at, payload, refusals) VALUES
  (1, 'K1:status', 1, 1893456000000, 'status:1', 1, 'waiting', 1893456000000, 0, 0, NULL, NULL, '{"kind":"status","cardId":1,"repoId":1}', 0),
  (3, 'K1:work', 3, 1893456000000, NULL, 0, 'waiting', 1893456000000, 0, 0, NULL, NULL, '{"kind":"publish","runId":1,"cardId":1,"repoId":1}', 0),
  (8, 'K2:work', 3, 1893456000000, NULL, 0, 'waiting', 1893456000000, 0, 0, NULL, NULL, '{"kind":"lookup","url":"https://github.com/acme/widgets/pull/9","cardId":2,"repoId":1}', 0);

INSERT INTO schedules (repo_id, name, last_at, card_id, cron, is_others) VALUES
  (1, 'weekly', 1893456000000, 1, NULL, 0);

INSERT INTO reviews (id, card_id, head, reviewer, origin, verdict, github_id, stands, seq) VALUES
  (1, 1, 'commit-1', 'critic', 'run', 'approve', NULL, 1, 11);

INSERT INTO cooldowns (profile, until, strikes) VALUES
  ('editor', 1893456300000, 1);

INSERT INTO board (id, paused, app_slug, identity, bot_id, app_owners, clock_skew) VALUES
  (1, 0, NULL, NULL, NULL, '["acme"]', 0);

INSERT INTO sessions (id, until, login, sealed_grant) VALUES
  ('another digest', 1893456300000, 'maintainer', 'sealed'),
  ('digest', 1893456300000, NULL, NULL);

INSERT INTO spent_tokens (id, until) VALUES
  ('jti', 1893456300000);

INSERT INTO receipts (repo_id, call_id, wording, attempt, answer, until) VALUES
  (1, 'call', 'words', 1, '{"card":1,"outcome":"commented"}', 1893456300000);

INSERT INTO repo_reads (repo_id, settings_version, rules_at, label, tip, issues_cursor, comments_cursor, pushed_at, lessons_pull) VALUES
  (1, NULL, NULL, 'kanbounce', NULL, NULL, NULL, NULL, NULL);

INSERT INTO commented_reviews (repo_id, review_id) VALUES
  (1, 9);

INSERT INTO status_comments (repo_id, number, comment_id, version) VALUES
  (1, 101, 10, 'digest');

INSERT INTO check_runs (card_id, check_id, head, version, open) VALUES
  (1, 11, 'commit-1', 'digest', 0);

INSERT INTO paused_paths (path) VALUES
  ('/srv/app');

INSERT INTO turns (source, run_id) VALUES
  ('1', 1);

INSERT INTO dispatch_notes (card_id, backoff, settling, held_for, wake_at, queued, runner, priority, source) VALUES
  (1, NULL, NULL, NULL, NULL, 0, 'local', 0, '1'),
  (2, NULL, NULL, NULL, NULL, 0, 'local', 0, '1'),
  (3, NULL, NULL, NULL, NULL, 0, 'local', 0, '1'),
  (4, NULL, NULL, NULL, NULL, 0, 'local', 0, '1');

INSERT INTO pulls (repo_id, number, url, branch, state, draft, queued, own_draft, opened_at, closed_at, description, description_version, lost_base, replaced_by) VALUES
  (1, 101, 'https://github.com/acme/widgets/pull/101', 'kanbounce/k1-add-a-widget', 'open', 0, 0, 0, 0, NULL, NULL, NULL, 0, NULL);

INSERT INTO head_checks (card_id, head, results) VALUES
  (1, 'commit-1', '{"passed":[],"failed":[],"inherited":[]}');

INSERT INTO tenures (id, card_id, repo_id, number, is_pull, began, ended, task, issue_read_to) VALUES
  (1, 1, 1, 100, 1, '{"at":1893456000000}', '{"at":1893456000000}', NULL, NULL),
  (2, 1, 1, 5, 0, '{"at":1893456000000}', NULL, '{"title":"Add a widget","body":"","at":1893456000000}', NULL),
  (3, 1, 1, 101, 1, '{"at":1893456000000}', NULL, NULL, 0);

INSERT INTO last_words (card_id, matter, stops, said, name, by) VALUES
  (2, 'stop', 1, '{"at":1893455999000}', 'block', 'someone');

INSERT INTO facts (id, repo_id, number, is_pull, key, kind, actor, standing, at, changed_at, version, due, handled, detail) VALUES
  (1, 1, 0, 0, 'comment:8', 'comment', NULL, NULL, 0, 0, '', 0, '{"version":"","cardId":null,"meaning":null}', '{"body":"","editor":"trusted","ending":"deleted","posting":{"number":0,"id":8,"url":""}}'),
  (2, 1, 5, 0, 'label:5:1893456000000', 'label', NULL, NULL, 1893456000000, 1893456000000, '', 0, '{"version":"","cardId":null,"meaning":null}', '{"eventId":7}');

INSERT INTO openers (repo_id, number, login) VALUES
  (1, 102, 'maintainer');

INSERT INTO tried_heads (repo_id, number, head) VALUES
  (1, 102, 'commit-2');

INSERT INTO footings (card_id, head, follows, base, is_rebuilt, same_as) VALUES
  (1, 'commit-1', 'commit-2', 'commit-2', 1, 'commit-0');

INSERT INTO findings (id, card_id, repo_id, pull_number, run_id, reviewer, head, path, line, optional, moved, posting, resolved_by, body) VALUES
  (1, 1, 1, 101, 2, 'critic', 'commit-0', 'widget.txt', 2, 1, '{"path":"widget.txt","line":3,"head":"commit-1"}', NULL, NULL, 'A shorter name would do.');

INSERT INTO proofs (card_id, head, proof) VALUES
  (1, 'commit-1', '{"command":"sh widget.test.sh","tests":["widget.test.sh"],"output":"No widget."}');

INSERT INTO inspections (card_id, head, last_read, noteworthy) VALUES
  (1, 'commit-1', 'commit-1', '[{"kind":"ci","count":1,"first":[{"path":".github/workflows/ci.yml"}]}]');
