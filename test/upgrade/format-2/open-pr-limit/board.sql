INSERT INTO repos VALUES (5000000001, 'acme/widgets', 'http://github.invalid/acme/widgets', 'main', 5000000002, 1, '{}', NULL, 0, '[{"branch":"main","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null}]', 1893456000000, 0, 0, '[]');
INSERT INTO cards VALUES (1, 'open', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 1, 'maintainer', 1893456000000, NULL, 'kanbounce/k1-open-0d9tc00', 'main', '{"number":2,"url":"http://github.invalid/acme/widgets/pull/2","state":"open","draft":false,"queued":false,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', '15b8eb936f2f8f3c611e76a22b15c41757a9e5ac', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 9, 8, 8, 0, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 1893456000000, 0, 1, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, 'Added a widget.

Closes #1

<sub>Card K1, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:0d9467c2 -->
<!-- kanbounce:2-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (2, 'held', 'ready', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 3, 'maintainer', 1893456000000, NULL, 'kanbounce/k2-held-0d9tc00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 12, 0, 0, 0, NULL, 'open_pr_limit', NULL, 0, 'local', 0, 1893456000000, 1893456000000, 'It should count to five.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 'held', 0);
INSERT INTO events VALUES (1, 1, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":1}');
INSERT INTO events VALUES (2, 1, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (3, 1, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (4, 1, 'claimed', 1893456000000, '{"run":1,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (5, 1, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (6, 1, 'head_changed', 1893456000000, '{"head":"15b8eb936f2f8f3c611e76a22b15c41757a9e5ac"}');
INSERT INTO events VALUES (7, 1, 'pr_linked', 1893456000000, '{"number":2,"url":"http://github.invalid/acme/widgets/pull/2"}');
INSERT INTO events VALUES (8, 1, 'run_ended', 1893456000000, '{"run":1,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (9, 1, 'status_changed', 1893456000000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (10, 2, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":3}');
INSERT INTO events VALUES (11, 2, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (12, 2, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO runs VALUES (1, 1, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"15b8eb936f2f8f3c611e76a22b15c41757a9e5ac","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456000000);
INSERT INTO inbox VALUES (3, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000001', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (4, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000002', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (5, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000003', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (6, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000004', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (8, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000005', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (9, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000006', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (10, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000007', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (11, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000008', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (12, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000009', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (14, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000010', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (15, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000011', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (16, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000012', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (17, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000013', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (4, 'K1:talk', 2, 1893456000000, 'K1:review:2:15b8eb936f2f8f3c611e76a22b15c41757a9e5ac', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (6, 'K2:talk', 2, 1893456000000, 'K2:open_pr_limit:0', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO board VALUES (1, 0, 'kanbounce', '0d9467c2', 4400000001);
INSERT INTO repo_reads VALUES (5000000001, '_kSozM2J7a5wtUxe', 1893456002000, 'kanbounce', 'd2d5a2e18fca5d41ab8f18c40e7e737f436aca8d', '{"time":1893456000000,"seen":["XVJWxJEQFkm7M30H","VXou2UkPm28vvAsl","jK9FzuEo4IdIQ2Y8"],"fresh":["jK9FzuEo4IdIQ2Y8","VXou2UkPm28vvAsl","XVJWxJEQFkm7M30H"],"owed":1}', '{"time":1893456000000,"seen":["_fAU-Q1xj_7Hki2A","hkWhJ4w0ulCHusWE","69eoU4nC5M2GKv0b","uAljEqQ0YUz7DGb0"],"fresh":[],"etag":"W/\"05d1d8b183c785b2d2e8452b905920d91ffe1b4ac56229ed73836b942053ab35\"","owed":2}', '2030-01-01T00:00:00Z');
INSERT INTO labellings VALUES (5000000001, 1, 5000000005, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 3, 5000000013, 1893456000000);
INSERT INTO posts VALUES (5000000001, '1-o5uatc00', '5000000006');
INSERT INTO posts VALUES (5000000001, '5-o5uatc00', '5000000014');
INSERT INTO status_comments VALUES (5000000001, 2, 5000000011, '1xIJxXgTQOrs2ANV');
INSERT INTO check_runs VALUES (1, 5000000010, '15b8eb936f2f8f3c611e76a22b15c41757a9e5ac', 'pLKwKFyeNtu19ocx', 0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('inbox', 26);
INSERT INTO sqlite_sequence VALUES ('cards', 2);
INSERT INTO sqlite_sequence VALUES ('outbox', 7);
INSERT INTO sqlite_sequence VALUES ('runs', 1);
