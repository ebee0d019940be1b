INSERT INTO repos VALUES (5000000001, 'acme/widgets', 'http://github.invalid/acme/widgets', 'main', 5000000002, 1, '{}', NULL, 0, '[{"branch":"main","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null}]', 1893456000000, 0, 0, '[]');
INSERT INTO cards VALUES (1, 'answered since', 'running', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 1, 'maintainer', 1893456002000, NULL, 'kanbounce/k1-answered-since-69ctc00', 'main', '{"number":2,"url":"http://github.invalid/acme/widgets/pull/2","state":"open","draft":false,"queued":false,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', '25ed95b3cc488999623eff26374f84bce98d2fec', NULL, NULL, NULL, '{"lane":"acceptance","stop":null,"reviewRounds":0}', '[]', 0, 0, NULL, NULL, 5, 37, 8, 8, 34, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456002000, 'It should count to five.', 1893456000000, 0, 1, 0, NULL, '[]', 'restored', 0, NULL, 1893456000000, 'Added a widget.

Closes #1

<sub>Card K1, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:69cd2ad2 -->
<!-- kanbounce:2-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (2, 'paused since', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 3, 'maintainer', 1893456000000, NULL, 'kanbounce/k2-paused-since-69ctc00', 'main', '{"number":4,"url":"http://github.invalid/acme/widgets/pull/4","state":"open","draft":false,"queued":false,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', '2bc68f1ff312cda94626df7c20d529d2f8e532f3', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 18, 17, 17, 0, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 1893456000000, 0, 2, 0, NULL, '[]', 'restored', 0, NULL, 1893456000000, 'Added a widget.

Closes #3

<sub>Card K2, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:69cd2ad2 -->
<!-- kanbounce:6-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (3, 'opened since', 'running', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 5, 'maintainer', 1893456000000, NULL, 'kanbounce/k3-opened-since-69ctc00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, 3, 23, 0, 0, 0, NULL, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 0, 0, 0, 0, NULL, '[]', 'restored', 0, NULL, 1893456000000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (4, 'asked before', 'blocked', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 6, 'maintainer', 1893456000000, NULL, 'kanbounce/k4-asked-before-69ctc00', NULL, NULL, NULL, NULL, NULL, '{"reason":"block","kind":"needs_input","text":"Which colour?","from":"running","seq":30}', NULL, '["needs_input"]', 0, 0, NULL, NULL, NULL, 31, 0, 29, 0, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 0, 29, 4, 0, NULL, '[]', 'restored', 0, NULL, 1893456000000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (5, 'about to run', 'ready', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 7, 'maintainer', 1893456036000, NULL, 'kanbounce/k5-about-to-run-69cu3s0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 1, '{"reason":"retry_backoff","text":"The author''s run failed: The agent exited with code 1.","until":1893456037000}', NULL, NULL, 44, 0, 0, 0, NULL, 'retry_backoff', 1893456037000, 0, 'local', 1, 1893456036000, 1893456036000, 'It should count to five.', 0, 0, 0, 0, NULL, '[]', 'restored', 0, NULL, 1893456036000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO events VALUES (1, 1, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":1}');
INSERT INTO events VALUES (2, 1, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (3, 1, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (4, 1, 'claimed', 1893456000000, '{"run":1,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (5, 1, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (6, 1, 'head_changed', 1893456000000, '{"head":"25ed95b3cc488999623eff26374f84bce98d2fec"}');
INSERT INTO events VALUES (7, 1, 'pr_linked', 1893456000000, '{"number":2,"url":"http://github.invalid/acme/widgets/pull/2"}');
INSERT INTO events VALUES (8, 1, 'run_ended', 1893456000000, '{"run":1,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (9, 1, 'status_changed', 1893456000000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (10, 2, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":3}');
INSERT INTO events VALUES (11, 2, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (12, 2, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (13, 2, 'claimed', 1893456000000, '{"run":2,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (14, 2, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (15, 2, 'head_changed', 1893456000000, '{"head":"2bc68f1ff312cda94626df7c20d529d2f8e532f3"}');
INSERT INTO events VALUES (16, 2, 'pr_linked', 1893456000000, '{"number":4,"url":"http://github.invalid/acme/widgets/pull/4"}');
INSERT INTO events VALUES (17, 2, 'run_ended', 1893456000000, '{"run":2,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (18, 2, 'status_changed', 1893456000000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (19, 3, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":5}');
INSERT INTO events VALUES (20, 3, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (21, 3, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (22, 3, 'claimed', 1893456000000, '{"run":3,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (23, 3, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (24, 4, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":6}');
INSERT INTO events VALUES (25, 4, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (26, 4, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (27, 4, 'claimed', 1893456000000, '{"run":4,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (28, 4, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (29, 4, 'run_ended', 1893456000000, '{"run":4,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (30, 4, 'blocked', 1893456000000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (31, 4, 'status_changed', 1893456000000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (32, 1, 'feedback_received', 1893456002000, '{"feedback":1,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (33, 1, 'assigned', 1893456002000, '{"author":"writer"}');
INSERT INTO events VALUES (34, 1, 'unblocked', 1893456002000, '{"cause":"route"}');
INSERT INTO events VALUES (35, 1, 'status_changed', 1893456002000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (36, 1, 'claimed', 1893456002000, '{"run":5,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (37, 1, 'status_changed', 1893456002000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (38, 5, 'created', 1893456036000, '{"lane":"ready","by":"maintainer","issue":7}');
INSERT INTO events VALUES (39, 5, 'claim_changed', 1893456036000, '{"claim":"asked"}');
INSERT INTO events VALUES (40, 5, 'claim_changed', 1893456036000, '{"claim":"held"}');
INSERT INTO events VALUES (41, 5, 'claimed', 1893456036000, '{"run":6,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (42, 5, 'status_changed', 1893456036000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (43, 5, 'run_ended', 1893456036000, '{"run":6,"role":"author","state":"failed","error":"The agent exited with code 1."}');
INSERT INTO events VALUES (44, 5, 'status_changed', 1893456036000, '{"from":"running","to":"ready"}');
INSERT INTO comments VALUES (1, 1, 'audit', NULL, 'kanbounce', 1893456002000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/2:

Add six.', NULL, NULL, NULL);
INSERT INTO runs VALUES (1, 1, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"25ed95b3cc488999623eff26374f84bce98d2fec","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (2, 2, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"2bc68f1ff312cda94626df7c20d529d2f8e532f3","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (3, 3, 'author', 'fresh', 'writer', 'local', NULL, 'running', NULL, NULL, NULL, 1893456000000, 1893459600000, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL);
INSERT INTO runs VALUES (4, 4, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (5, 1, 'author', 'rework', 'writer', 'local', NULL, 'running', '25ed95b3cc488999623eff26374f84bce98d2fec', NULL, NULL, 1893456002000, 1893459602000, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL);
INSERT INTO runs VALUES (6, 5, 'author', 'fresh', 'writer', 'local', NULL, 'failed', NULL, NULL, 'The agent exited with code 1.', 1893456036000, NULL, 1893456036000, NULL, NULL, NULL, NULL, '[]', '[]', NULL);
INSERT INTO feedback VALUES (1, 1, 'comment:5000000026', 'comment', 'person', 'maintainer', 'delivered', 5, NULL, NULL, 1893456002000, NULL, NULL, '{"number":2,"id":5000000026,"url":"http://github.invalid/acme/widgets/pull/2#issuecomment-5000000026"}', NULL, 'Add six.', 0, NULL, 0, 1893456002000);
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
INSERT INTO inbox VALUES (17, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000013', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (19, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000014', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (20, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000015', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (21, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000016', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (22, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000017', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (23, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000018', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (25, '5000000001#5', 1, 1893456000000, '00000000-0000-4000-8000-000000000019', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (26, '5000000001#5', 1, 1893456000000, '00000000-0000-4000-8000-000000000020', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (27, '5000000001#5', 1, 1893456000000, '00000000-0000-4000-8000-000000000021', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (28, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000022', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (29, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000023', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (30, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000024', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (31, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000025', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (32, '5000000001#2', 1, 1893456002000, '00000000-0000-4000-8000-000000000026', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (33, '5000000001', 1, 1893456002000, '00000000-0000-4000-8000-000000000027', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (34, '5000000001#2', 1, 1893456002000, '00000000-0000-4000-8000-000000000028', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (50, '5000000001#7', 1, 1893456036000, '00000000-0000-4000-8000-000000000029', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (51, '5000000001#7', 1, 1893456036000, '00000000-0000-4000-8000-000000000030', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (52, '5000000001#7', 1, 1893456036000, '00000000-0000-4000-8000-000000000031', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO outbox VALUES (4, 'K1:talk', 2, 1893456000000, 'K1:review:2:25ed95b3cc488999623eff26374f84bce98d2fec', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (8, 'K2:talk', 2, 1893456000000, 'K2:review:4:2bc68f1ff312cda94626df7c20d529d2f8e532f3', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (11, 'K4:talk', 2, 1893456000000, 'K4:stop:30', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO board VALUES (1, 0, 'kanbounce', '69cd2ad2', 4400000001);
INSERT INTO repo_reads VALUES (5000000001, '_kSozM2J7a5wtUxe', 1893456006000, 'kanbounce', 'd2d5a2e18fca5d41ab8f18c40e7e737f436aca8d', '{"time":1893456002000,"seen":["_B9fE4p3kYEgWYjf","VYu1v51LYMldxipm","5DPEr1eINN4x_DV0","nQWyZUqI15Aj6KZC","XVJWxJEQFkm7M30H","jK9FzuEo4IdIQ2Y8"],"fresh":["jK9FzuEo4IdIQ2Y8","XVJWxJEQFkm7M30H","nQWyZUqI15Aj6KZC","5DPEr1eINN4x_DV0","VYu1v51LYMldxipm","_B9fE4p3kYEgWYjf"],"owed":1}', '{"time":1893456002000,"seen":["n32rowV2Xh9vHToB","ntKCVd4DMgnIkOyL","nXZt9mcoauLbYBoF","Ozu8KC1vj-InVm7_","FYKJ_jt6Fod8zBv1","-Tq6KJ6KtVx5HYob","oXzzUAl7SP4z1xlr","v9bZbo1_y2n6H4CR"],"fresh":["n32rowV2Xh9vHToB"],"owed":2}', '2030-01-01T00:00:00Z');
INSERT INTO labellings VALUES (5000000001, 1, 5000000005, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 3, 5000000013, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 5, 5000000020, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 6, 5000000023, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 7, 5000000030, 1893456036000);
INSERT INTO posts VALUES (5000000001, '1-o5uatc00', '5000000006');
INSERT INTO posts VALUES (5000000001, '10-o5uatc00', '5000000024');
INSERT INTO posts VALUES (5000000001, '17-o5uau3s0', '5000000031');
INSERT INTO posts VALUES (5000000001, '5-o5uatc00', '5000000014');
INSERT INTO posts VALUES (5000000001, '9-o5uatc00', '5000000021');
INSERT INTO posts VALUES (5000000001, 'comment:5000000026', '-yunH4RMJpaAFivS');
INSERT INTO status_comments VALUES (5000000001, 2, 5000000011, 'Xuo1D-XrYrNqyO9W');
INSERT INTO status_comments VALUES (5000000001, 4, 5000000018, 'iQVUusamav2utpbk');
INSERT INTO check_runs VALUES (1, 5000000028, '25ed95b3cc488999623eff26374f84bce98d2fec', 'rHN-vvtJGaFhLOIV', 1);
INSERT INTO check_runs VALUES (2, 5000000017, '2bc68f1ff312cda94626df7c20d529d2f8e532f3', 'dtt1TLdMv6lPNd36', 0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('inbox', 52);
INSERT INTO sqlite_sequence VALUES ('cards', 5);
INSERT INTO sqlite_sequence VALUES ('outbox', 17);
INSERT INTO sqlite_sequence VALUES ('runs', 6);
