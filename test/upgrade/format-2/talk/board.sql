INSERT INTO repos VALUES (5000000001, 'acme/widgets', 'http://github.invalid/acme/widgets', 'main', 5000000002, 1, '{}', NULL, 0, '[{"branch":"main","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null}]', 1893456000000, 0, 0, '[]');
INSERT INTO cards VALUES (1, 'answered', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 1, 'maintainer', 1893456068000, NULL, 'kanbounce/k1-answered-90btc00', 'main', '{"number":2,"url":"http://github.invalid/acme/widgets/pull/2","state":"open","draft":false,"queued":false,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', '3dee5d6434c90cb6fc53ef5ea42cd0cfd720c7cf', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 41, 38, 38, 33, 1893456044000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456068000, 'It should count to five.', 1893456044000, 0, 3, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, 'In my words.

Added a widget.

Closes #1

<sub>Card K1, written by the agent writer, asked for by maintainer, steered by maintainer and teammate. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:90bd3122 -->
<!-- kanbounce:2-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (2, 'paused', 'ready', 1, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 3, 'maintainer', 1893456086000, NULL, 'kanbounce/k2-paused-90busgw', 'main', '{"number":4,"url":"http://github.invalid/acme/widgets/pull/4","state":"open","draft":false,"queued":false,"openedAt":1893456068000,"closedAt":null,"ownDraft":false}', 'f89519cd5d3a85e067d4e27373e6883e61371eb1', NULL, NULL, NULL, '{"lane":"acceptance","stop":null,"reviewRounds":0}', '[]', 0, 0, NULL, '{"since":1893456086000,"until":1893456086000}', NULL, 59, 49, 49, 56, 1893456068000, NULL, NULL, 0, 'local', 1, 1893456068000, 1893456086000, 'It should count to five.', 1893456068000, 0, 4, 0, NULL, '[]', 'held', 0, NULL, 1893456068000, 'Added a widget.

Closes #3

<sub>Card K2, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:90bd3122 -->
<!-- kanbounce:44-o5uausgw -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 'held', 1);
INSERT INTO cards VALUES (3, 'blocked', 'blocked', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 5, 'maintainer', 1893456098000, NULL, 'kanbounce/k3-blocked-90bv7wg', 'main', '{"number":6,"url":"http://github.invalid/acme/widgets/pull/6","state":"open","draft":false,"queued":false,"openedAt":1893456088000,"closedAt":null,"ownDraft":false}', '5a7ad9a7c3e3c802f7bce40b606a4de0a1b596d0', NULL, NULL, '{"reason":"block","kind":"commanded","text":"It leaks data.","from":"acceptance","seq":73}', NULL, '[]', 0, 0, NULL, NULL, NULL, 74, 67, 67, 71, 1893456088000, NULL, NULL, 0, 'local', 1, 1893456088000, 1893456098000, 'It should count to five.', 1893456088000, 0, 5, 0, NULL, '[]', 'held', 0, NULL, 1893456088000, 'Added a widget.

Closes #5

<sub>Card K3, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:90bd3122 -->
<!-- kanbounce:58-o5uav7wg -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (4, 'overruled', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 7, 'maintainer', 1893456120000, NULL, 'kanbounce/k4-overruled-90bvh5s', 'main', '{"number":8,"url":"http://github.invalid/acme/widgets/pull/8","state":"open","draft":false,"queued":false,"openedAt":1893456100000,"closedAt":null,"ownDraft":false}', '722e70095e5141a41a2d914068d3c68ec99ab977', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 101, 92, 92, 100, 1893456104000, NULL, NULL, 0, 'local', 1, 1893456100000, 1893456120000, 'It should count to five.', 1893456104000, 0, 7, 0, NULL, '[]', 'held', 0, NULL, 1893456100000, 'Added a widget.

Closes #7

<sub>Card K4, written by the agent writer, asked for by maintainer, steered by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:90bd3122 -->
<!-- kanbounce:69-o5uavh5s -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO events VALUES (1, 1, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":1}');
INSERT INTO events VALUES (2, 1, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (3, 1, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (4, 1, 'claimed', 1893456000000, '{"run":1,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (5, 1, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (6, 1, 'head_changed', 1893456000000, '{"head":"f9bc13ed8bcb08ee65ea2c90f80832f0b0cad40b"}');
INSERT INTO events VALUES (7, 1, 'pr_linked', 1893456000000, '{"number":2,"url":"http://github.invalid/acme/widgets/pull/2"}');
INSERT INTO events VALUES (8, 1, 'run_ended', 1893456000000, '{"run":1,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (9, 1, 'status_changed', 1893456000000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (10, 1, 'paused', 1893456002000, '{}');
INSERT INTO events VALUES (11, 1, 'feedback_received', 1893456006000, '{"feedback":1,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (12, 1, 'assigned', 1893456006000, '{"author":"writer"}');
INSERT INTO events VALUES (13, 1, 'unblocked', 1893456006000, '{"cause":"route"}');
INSERT INTO events VALUES (14, 1, 'status_changed', 1893456006000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (15, 1, 'feedback_received', 1893456010000, '{"feedback":2,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (16, 1, 'feedback_received', 1893456014000, '{"feedback":3,"kind":"review","author":"teammate"}');
INSERT INTO events VALUES (17, 1, 'feedback_received', 1893456014000, '{"feedback":4,"kind":"inline","author":"teammate"}');
INSERT INTO events VALUES (18, 1, 'feedback_received', 1893456018000, '{"feedback":5,"kind":"review","author":"teammate"}');
INSERT INTO events VALUES (19, 1, 'approvals_changed', 1893456018000, '{"by":"teammate","verdict":"request_changes"}');
INSERT INTO events VALUES (20, 1, 'feedback_withdrawn', 1893456022000, '{"feedback":5,"overtaken":false}');
INSERT INTO events VALUES (21, 1, 'approvals_changed', 1893456022000, '{"by":"teammate","verdict":null}');
INSERT INTO events VALUES (22, 1, 'feedback_received', 1893456026000, '{"feedback":6,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (23, 1, 'feedback_withdrawn', 1893456030000, '{"feedback":6,"overtaken":false}');
INSERT INTO events VALUES (24, 1, 'post_deleted', 1893456030000, '{}');
INSERT INTO events VALUES (25, 1, 'resumed', 1893456034000, '{}');
INSERT INTO events VALUES (26, 1, 'claimed', 1893456034000, '{"run":2,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (27, 1, 'status_changed', 1893456034000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (28, 1, 'head_changed', 1893456036000, '{"head":"4024af84ddbff6fa0d42380e9cc593c94125205c"}');
INSERT INTO events VALUES (29, 1, 'run_ended', 1893456036000, '{"run":2,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (30, 1, 'status_changed', 1893456036000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (31, 1, 'feedback_edited', 1893456038000, '{"feedback":7,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (32, 1, 'assigned', 1893456038000, '{"author":"writer"}');
INSERT INTO events VALUES (33, 1, 'unblocked', 1893456038000, '{"cause":"route"}');
INSERT INTO events VALUES (34, 1, 'status_changed', 1893456038000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (35, 1, 'claimed', 1893456038000, '{"run":3,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (36, 1, 'status_changed', 1893456038000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (37, 1, 'head_changed', 1893456044000, '{"head":"3dee5d6434c90cb6fc53ef5ea42cd0cfd720c7cf"}');
INSERT INTO events VALUES (38, 1, 'run_ended', 1893456044000, '{"run":3,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (39, 1, 'status_changed', 1893456044000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (40, 1, 'commented', 1893456050000, '{"author":"maintainer"}');
INSERT INTO events VALUES (41, 1, 'commented', 1893456068000, '{"author":"operator"}');
INSERT INTO events VALUES (42, 2, 'created', 1893456068000, '{"lane":"ready","by":"maintainer","issue":3}');
INSERT INTO events VALUES (43, 2, 'claim_changed', 1893456068000, '{"claim":"asked"}');
INSERT INTO events VALUES (44, 2, 'claim_changed', 1893456068000, '{"claim":"held"}');
INSERT INTO events VALUES (45, 2, 'claimed', 1893456068000, '{"run":4,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (46, 2, 'status_changed', 1893456068000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (47, 2, 'head_changed', 1893456068000, '{"head":"f89519cd5d3a85e067d4e27373e6883e61371eb1"}');
INSERT INTO events VALUES (48, 2, 'pr_linked', 1893456068000, '{"number":4,"url":"http://github.invalid/acme/widgets/pull/4"}');
INSERT INTO events VALUES (49, 2, 'run_ended', 1893456068000, '{"run":4,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (50, 2, 'status_changed', 1893456068000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (51, 2, 'paused', 1893456070000, '{}');
INSERT INTO events VALUES (52, 2, 'resumed', 1893456074000, '{}');
INSERT INTO events VALUES (53, 2, 'paused', 1893456078000, '{}');
INSERT INTO events VALUES (54, 2, 'feedback_received', 1893456082000, '{"feedback":8,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (55, 2, 'assigned', 1893456082000, '{"author":"writer"}');
INSERT INTO events VALUES (56, 2, 'unblocked', 1893456082000, '{"cause":"route"}');
INSERT INTO events VALUES (57, 2, 'status_changed', 1893456082000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (58, 2, 'feedback_received', 1893456086000, '{"feedback":9,"kind":"inline","author":"teammate"}');
INSERT INTO events VALUES (59, 2, 'approvals_changed', 1893456086000, '{"by":"teammate","verdict":"request_changes"}');
INSERT INTO events VALUES (60, 3, 'created', 1893456088000, '{"lane":"ready","by":"maintainer","issue":5}');
INSERT INTO events VALUES (61, 3, 'claim_changed', 1893456088000, '{"claim":"asked"}');
INSERT INTO events VALUES (62, 3, 'claim_changed', 1893456088000, '{"claim":"held"}');
INSERT INTO events VALUES (63, 3, 'claimed', 1893456088000, '{"run":5,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (64, 3, 'status_changed', 1893456088000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (65, 3, 'head_changed', 1893456088000, '{"head":"5a7ad9a7c3e3c802f7bce40b606a4de0a1b596d0"}');
INSERT INTO events VALUES (66, 3, 'pr_linked', 1893456088000, '{"number":6,"url":"http://github.invalid/acme/widgets/pull/6"}');
INSERT INTO events VALUES (67, 3, 'run_ended', 1893456088000, '{"run":5,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (68, 3, 'status_changed', 1893456088000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (69, 3, 'blocked', 1893456090000, '{"kind":"commanded","reason":"Wait."}');
INSERT INTO events VALUES (70, 3, 'status_changed', 1893456090000, '{"from":"acceptance","to":"blocked"}');
INSERT INTO events VALUES (71, 3, 'unblocked', 1893456094000, '{"cause":"unblock"}');
INSERT INTO events VALUES (72, 3, 'status_changed', 1893456094000, '{"from":"blocked","to":"acceptance"}');
INSERT INTO events VALUES (73, 3, 'blocked', 1893456098000, '{"kind":"commanded","reason":"It leaks data."}');
INSERT INTO events VALUES (74, 3, 'status_changed', 1893456098000, '{"from":"acceptance","to":"blocked"}');
INSERT INTO events VALUES (75, 4, 'created', 1893456100000, '{"lane":"ready","by":"maintainer","issue":7}');
INSERT INTO events VALUES (76, 4, 'claim_changed', 1893456100000, '{"claim":"asked"}');
INSERT INTO events VALUES (77, 4, 'claim_changed', 1893456100000, '{"claim":"held"}');
INSERT INTO events VALUES (78, 4, 'claimed', 1893456100000, '{"run":6,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (79, 4, 'status_changed', 1893456100000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (80, 4, 'head_changed', 1893456100000, '{"head":"2c0cdbe8e3e5597d54c89da10c7ec6921fce2ab0"}');
INSERT INTO events VALUES (81, 4, 'pr_linked', 1893456100000, '{"number":8,"url":"http://github.invalid/acme/widgets/pull/8"}');
INSERT INTO events VALUES (82, 4, 'run_ended', 1893456100000, '{"run":6,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (83, 4, 'status_changed', 1893456100000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (84, 4, 'feedback_received', 1893456102000, '{"feedback":10,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (85, 4, 'assigned', 1893456102000, '{"author":"writer"}');
INSERT INTO events VALUES (86, 4, 'unblocked', 1893456102000, '{"cause":"route"}');
INSERT INTO events VALUES (87, 4, 'status_changed', 1893456102000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (88, 4, 'steered', 1893456102000, '{"by":"maintainer"}');
INSERT INTO events VALUES (89, 4, 'claimed', 1893456102000, '{"run":7,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (90, 4, 'status_changed', 1893456102000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (91, 4, 'head_changed', 1893456104000, '{"head":"722e70095e5141a41a2d914068d3c68ec99ab977"}');
INSERT INTO events VALUES (92, 4, 'run_ended', 1893456104000, '{"run":7,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (93, 4, 'status_changed', 1893456104000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (94, 4, 'assigned', 1893456106000, '{"author":"spare"}');
INSERT INTO events VALUES (95, 4, 'paused', 1893456110000, '{}');
INSERT INTO events VALUES (96, 4, 'blocked', 1893456114000, '{"kind":"commanded","reason":"Wait."}');
INSERT INTO events VALUES (97, 4, 'status_changed', 1893456114000, '{"from":"acceptance","to":"blocked"}');
INSERT INTO events VALUES (98, 4, 'assigned', 1893456120000, '{"author":"writer"}');
INSERT INTO events VALUES (99, 4, 'resumed', 1893456120000, '{}');
INSERT INTO events VALUES (100, 4, 'unblocked', 1893456120000, '{"cause":"unblock"}');
INSERT INTO events VALUES (101, 4, 'status_changed', 1893456120000, '{"from":"blocked","to":"acceptance"}');
INSERT INTO comments VALUES (1, 1, 'audit', NULL, 'kanbounce', 1893456006000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/2:

Use the password hunter1.', NULL, NULL, NULL);
INSERT INTO comments VALUES (2, 1, 'audit', NULL, 'kanbounce', 1893456038000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/2:

Add six and seven.', NULL, NULL, NULL);
INSERT INTO comments VALUES (3, 1, 'comment', NULL, 'maintainer', 1893456050000, 'It was hunter2.', NULL, NULL, '{"number":2,"id":5000000036,"url":"http://github.invalid/acme/widgets/pull/2#issuecomment-5000000036"}');
INSERT INTO comments VALUES (4, 1, 'context', 'comment:5000000038', 'maintainer', 1893456054000, '@teammate is it hunter3?', 'for_others', NULL, '{"number":2,"id":5000000038,"url":"http://github.invalid/acme/widgets/pull/2#issuecomment-5000000038"}');
INSERT INTO comments VALUES (5, 1, 'comment', NULL, 'operator', 1893456068000, 'Noted on the board.', NULL, NULL, NULL);
INSERT INTO comments VALUES (6, 2, 'audit', NULL, 'kanbounce', 1893456082000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/4:

Rename it.', NULL, NULL, NULL);
INSERT INTO comments VALUES (7, 4, 'audit', NULL, 'kanbounce', 1893456102000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/8:

Use digits.', NULL, NULL, NULL);
INSERT INTO runs VALUES (1, 1, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"f9bc13ed8bcb08ee65ea2c90f80832f0b0cad40b","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (2, 1, 'author', 'rework', 'writer', 'local', NULL, 'succeeded', 'f9bc13ed8bcb08ee65ea2c90f80832f0b0cad40b', '{"commit":"4024af84ddbff6fa0d42380e9cc593c94125205c","onto":"f9bc13ed8bcb08ee65ea2c90f80832f0b0cad40b","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456034000, NULL, 1893456036000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[{"feedback":1,"outcome":"fixed","body":"Done."},{"feedback":2,"outcome":"fixed","body":"Done."},{"feedback":3,"outcome":"fixed","body":"Done."},{"feedback":4,"outcome":"fixed","body":"Done."}]}', '[]', '[]', 1893456036000);
INSERT INTO runs VALUES (3, 1, 'author', 'rework', 'writer', 'local', NULL, 'succeeded', '4024af84ddbff6fa0d42380e9cc593c94125205c', '{"commit":"3dee5d6434c90cb6fc53ef5ea42cd0cfd720c7cf","onto":"4024af84ddbff6fa0d42380e9cc593c94125205c","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456038000, NULL, 1893456044000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[{"feedback":7,"outcome":"fixed","body":"Done."}]}', '[]', '[]', 1893456044000);
INSERT INTO runs VALUES (4, 2, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"f89519cd5d3a85e067d4e27373e6883e61371eb1","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456068000, NULL, 1893456068000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456068000);
INSERT INTO runs VALUES (5, 3, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"5a7ad9a7c3e3c802f7bce40b606a4de0a1b596d0","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456088000, NULL, 1893456088000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456088000);
INSERT INTO runs VALUES (6, 4, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"2c0cdbe8e3e5597d54c89da10c7ec6921fce2ab0","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456100000, NULL, 1893456100000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456100000);
INSERT INTO runs VALUES (7, 4, 'author', 'rework', 'writer', 'local', NULL, 'succeeded', '2c0cdbe8e3e5597d54c89da10c7ec6921fce2ab0', '{"commit":"722e70095e5141a41a2d914068d3c68ec99ab977","onto":"2c0cdbe8e3e5597d54c89da10c7ec6921fce2ab0","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456102000, NULL, 1893456104000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[{"feedback":10,"outcome":"fixed","body":"Done."}]}', '[]', '[]', 1893456104000);
INSERT INTO feedback VALUES (1, 1, 'comment:5000000014', 'comment', 'person', 'maintainer', 'addressed', 2, 'fixed', '4024af84ddbff6fa0d42380e9cc593c94125205c', 1893456006000, 1893456036000, NULL, '{"number":2,"id":5000000014,"url":"http://github.invalid/acme/widgets/pull/2#issuecomment-5000000014"}', 'Done.', 'Use the password hunter1.', 0, NULL, 0, 1893456006000);
INSERT INTO feedback VALUES (2, 1, NULL, 'comment', 'person', 'maintainer', 'addressed', 2, 'fixed', '4024af84ddbff6fa0d42380e9cc593c94125205c', 1893456010000, 1893456036000, NULL, '{"number":2,"id":5000000017,"url":"http://github.invalid/acme/widgets/pull/2#issuecomment-5000000017"}', 'Done.', 'Add six.', 0, NULL, 0, 1893456010000);
INSERT INTO feedback VALUES (3, 1, 'review:5000000019', 'review', 'person', 'teammate', 'addressed', 2, 'fixed', '4024af84ddbff6fa0d42380e9cc593c94125205c', 1893456014000, 1893456036000, NULL, '{"number":2,"id":5000000019,"url":"http://github.invalid/acme/widgets/pull/2#pullrequestreview-5000000019","reviewId":5000000019}', 'Done.', 'See the note.', 0, NULL, 0, 1893456014000);
INSERT INTO feedback VALUES (4, 1, 'inline:5000000020', 'inline', 'person', 'teammate', 'addressed', 2, 'fixed', '4024af84ddbff6fa0d42380e9cc593c94125205c', 1893456014000, 1893456036000, '{"path":"answered.txt","line":1,"hunk":"@@ -0,0 +1,5 @@\n+one"}', '{"number":2,"id":5000000020,"url":"http://github.invalid/acme/widgets/pull/2#discussion_r5000000020","reviewId":5000000019,"threadId":5000000020}', 'Done.', 'Capitalise this.', 0, NULL, 0, 1893456014000);
INSERT INTO feedback VALUES (5, 1, 'review:5000000022', 'review', 'person', 'teammate', 'withdrawn', NULL, NULL, NULL, 1893456018000, NULL, NULL, '{"number":2,"id":5000000022,"url":"http://github.invalid/acme/widgets/pull/2#pullrequestreview-5000000022","reviewId":5000000022}', NULL, 'Start again.', 1, NULL, 0, 1893456018000);
INSERT INTO feedback VALUES (6, 1, 'comment:5000000023', 'comment', 'person', 'maintainer', 'withdrawn', NULL, NULL, NULL, 1893456026000, NULL, NULL, '{"number":2,"id":5000000023,"url":"http://github.invalid/acme/widgets/pull/2#issuecomment-5000000023"}', NULL, '(deleted on GitHub)', 0, NULL, 0, 1893456026000);
INSERT INTO feedback VALUES (7, 1, 'comment:5000000017', 'comment', 'person', 'maintainer', 'addressed', 3, 'fixed', '3dee5d6434c90cb6fc53ef5ea42cd0cfd720c7cf', 1893456038000, 1893456044000, NULL, '{"number":2,"id":5000000017,"url":"http://github.invalid/acme/widgets/pull/2#issuecomment-5000000017"}', 'Done.', 'Add six and seven.', 0, NULL, 0, 1893456038000);
INSERT INTO feedback VALUES (8, 2, 'comment:5000000054', 'comment', 'person', 'maintainer', 'pending', NULL, NULL, NULL, 1893456082000, NULL, NULL, '{"number":4,"id":5000000054,"url":"http://github.invalid/acme/widgets/pull/4#issuecomment-5000000054"}', NULL, 'Rename it.', 0, NULL, 0, 1893456082000);
INSERT INTO feedback VALUES (9, 2, 'inline:5000000058', 'inline', 'person', 'teammate', 'pending', NULL, NULL, NULL, 1893456086000, NULL, '{"path":"paused.txt","line":1,"hunk":"@@ -0,0 +1,5 @@\n+one"}', '{"number":4,"id":5000000058,"url":"http://github.invalid/acme/widgets/pull/4#discussion_r5000000058","reviewId":5000000057,"threadId":5000000058}', NULL, 'Is one needed?', 1, NULL, 0, 1893456086000);
INSERT INTO feedback VALUES (10, 4, 'comment:5000000080', 'comment', 'person', 'maintainer', 'addressed', 7, 'fixed', '722e70095e5141a41a2d914068d3c68ec99ab977', 1893456102000, 1893456104000, NULL, '{"number":8,"id":5000000080,"url":"http://github.invalid/acme/widgets/pull/8#issuecomment-5000000080"}', 'Done.', 'Use digits.', 1, NULL, 0, 1893456102000);
INSERT INTO inbox VALUES (3, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000001', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (4, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000002', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (5, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000003', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (6, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000004', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (8, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000005', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (9, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000006', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (10, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000007', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (11, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000008', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (12, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000009', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (14, '5000000001#2', 1, 1893456002000, '00000000-0000-4000-8000-000000000010', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (15, '5000000001#2', 1, 1893456002000, '00000000-0000-4000-8000-000000000011', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (16, '5000000001', 1, 1893456002000, '00000000-0000-4000-8000-000000000012', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (17, '5000000001#2', 1, 1893456002000, '00000000-0000-4000-8000-000000000013', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (18, '5000000001#2', 1, 1893456006000, '00000000-0000-4000-8000-000000000014', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (19, '5000000001', 1, 1893456006000, '00000000-0000-4000-8000-000000000015', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (20, '5000000001#2', 1, 1893456006000, '00000000-0000-4000-8000-000000000016', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (21, '5000000001#2', 1, 1893456010000, '00000000-0000-4000-8000-000000000017', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (22, '5000000001#2', 1, 1893456010000, '00000000-0000-4000-8000-000000000018', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (23, '5000000001#2', 1, 1893456014000, '00000000-0000-4000-8000-000000000019', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (24, '5000000001#2', 1, 1893456014000, '00000000-0000-4000-8000-000000000020', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (25, '5000000001#2', 1, 1893456014000, '00000000-0000-4000-8000-000000000021', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (26, '5000000001#2', 1, 1893456018000, '00000000-0000-4000-8000-000000000022', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (27, '5000000001#2', 1, 1893456018000, '00000000-0000-4000-8000-000000000023', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (28, '5000000001#2', 1, 1893456022000, '00000000-0000-4000-8000-000000000024', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (29, '5000000001#2', 1, 1893456022000, '00000000-0000-4000-8000-000000000025', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (30, '5000000001#2', 1, 1893456026000, '00000000-0000-4000-8000-000000000026', 0, 'done', NULL, 0, 0, NULL, 1893456026000, 'null', 0);
INSERT INTO inbox VALUES (31, '5000000001#2', 1, 1893456026000, '00000000-0000-4000-8000-000000000027', 0, 'done', NULL, 0, 0, NULL, 1893456026000, 'null', 0);
INSERT INTO inbox VALUES (32, '5000000001#2', 1, 1893456030000, '00000000-0000-4000-8000-000000000028', 0, 'done', NULL, 0, 0, NULL, 1893456030000, 'null', 0);
INSERT INTO inbox VALUES (33, '5000000001#2', 1, 1893456030000, '00000000-0000-4000-8000-000000000029', 0, 'done', NULL, 0, 0, NULL, 1893456030000, 'null', 0);
INSERT INTO inbox VALUES (34, '5000000001#2', 1, 1893456034000, '00000000-0000-4000-8000-000000000030', 0, 'done', NULL, 0, 0, NULL, 1893456034000, 'null', 0);
INSERT INTO inbox VALUES (35, '5000000001#2', 1, 1893456034000, '00000000-0000-4000-8000-000000000031', 0, 'done', NULL, 0, 0, NULL, 1893456034000, 'null', 0);
INSERT INTO inbox VALUES (36, '5000000001#2', 1, 1893456034000, '00000000-0000-4000-8000-000000000032', 0, 'done', NULL, 0, 0, NULL, 1893456034000, 'null', 0);
INSERT INTO inbox VALUES (37, '5000000001#2', 1, 1893456036000, '00000000-0000-4000-8000-000000000033', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (38, '5000000001', 1, 1893456036000, '00000000-0000-4000-8000-000000000034', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (39, '5000000001#2', 1, 1893456036000, '00000000-0000-4000-8000-000000000035', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (40, '5000000001', 1, 1893456036000, '00000000-0000-4000-8000-000000000036', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (41, '5000000001', 1, 1893456036000, '00000000-0000-4000-8000-000000000037', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (42, '5000000001', 1, 1893456036000, '00000000-0000-4000-8000-000000000038', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (43, '5000000001#2', 1, 1893456036000, '00000000-0000-4000-8000-000000000039', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (44, '5000000001#2', 1, 1893456036000, '00000000-0000-4000-8000-000000000040', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (45, '5000000001#2', 1, 1893456036000, '00000000-0000-4000-8000-000000000041', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (46, '5000000001#2', 1, 1893456036000, '00000000-0000-4000-8000-000000000042', 0, 'done', NULL, 0, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO inbox VALUES (47, '5000000001#2', 1, 1893456038000, '00000000-0000-4000-8000-000000000043', 0, 'done', NULL, 0, 0, NULL, 1893456038000, 'null', 0);
INSERT INTO inbox VALUES (48, '5000000001', 1, 1893456038000, '00000000-0000-4000-8000-000000000044', 0, 'done', NULL, 0, 0, NULL, 1893456038000, 'null', 0);
INSERT INTO inbox VALUES (49, '5000000001#2', 1, 1893456038000, '00000000-0000-4000-8000-000000000045', 0, 'done', NULL, 0, 0, NULL, 1893456038000, 'null', 0);
INSERT INTO inbox VALUES (50, '5000000001#2', 1, 1893456042000, '00000000-0000-4000-8000-000000000046', 0, 'done', NULL, 0, 0, NULL, 1893456042000, 'null', 0);
INSERT INTO inbox VALUES (51, '5000000001#2', 1, 1893456042000, '00000000-0000-4000-8000-000000000047', 0, 'done', NULL, 0, 0, NULL, 1893456042000, 'null', 0);
INSERT INTO inbox VALUES (52, '5000000001', 1, 1893456044000, '00000000-0000-4000-8000-000000000048', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (53, '5000000001#2', 1, 1893456044000, '00000000-0000-4000-8000-000000000049', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (55, '5000000001', 1, 1893456044000, '00000000-0000-4000-8000-000000000050', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (56, '5000000001', 1, 1893456044000, '00000000-0000-4000-8000-000000000051', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (57, '5000000001', 1, 1893456044000, '00000000-0000-4000-8000-000000000052', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (58, '5000000001#2', 1, 1893456044000, '00000000-0000-4000-8000-000000000053', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (59, '5000000001#2', 1, 1893456044000, '00000000-0000-4000-8000-000000000054', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (60, '5000000001#2', 1, 1893456046000, '00000000-0000-4000-8000-000000000055', 0, 'done', NULL, 0, 0, NULL, 1893456046000, 'null', 0);
INSERT INTO inbox VALUES (61, '5000000001#2', 1, 1893456050000, '00000000-0000-4000-8000-000000000056', 0, 'done', NULL, 0, 0, NULL, 1893456050000, 'null', 0);
INSERT INTO inbox VALUES (62, '5000000001#2', 1, 1893456054000, '00000000-0000-4000-8000-000000000057', 0, 'done', NULL, 0, 0, NULL, 1893456054000, 'null', 0);
INSERT INTO inbox VALUES (63, '5000000001#2', 1, 1893456058000, '00000000-0000-4000-8000-000000000058', 0, 'done', NULL, 0, 0, NULL, 1893456058000, 'null', 0);
INSERT INTO inbox VALUES (64, '5000000001#2', 1, 1893456062000, '00000000-0000-4000-8000-000000000059', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (65, '5000000001#2', 1, 1893456066000, '00000000-0000-4000-8000-000000000060', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (66, '5000000001#3', 1, 1893456068000, '00000000-0000-4000-8000-000000000061', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (67, '5000000001#3', 1, 1893456068000, '00000000-0000-4000-8000-000000000062', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (68, '5000000001#3', 1, 1893456068000, '00000000-0000-4000-8000-000000000063', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (69, '5000000001', 1, 1893456068000, '00000000-0000-4000-8000-000000000064', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (71, '5000000001#4', 1, 1893456068000, '00000000-0000-4000-8000-000000000065', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (72, '5000000001#4', 1, 1893456068000, '00000000-0000-4000-8000-000000000066', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (73, '5000000001', 1, 1893456068000, '00000000-0000-4000-8000-000000000067', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (74, '5000000001', 1, 1893456068000, '00000000-0000-4000-8000-000000000068', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (75, '5000000001#4', 1, 1893456068000, '00000000-0000-4000-8000-000000000069', 0, 'done', NULL, 0, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO inbox VALUES (77, '5000000001#4', 1, 1893456070000, '00000000-0000-4000-8000-000000000070', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (78, '5000000001#4', 1, 1893456070000, '00000000-0000-4000-8000-000000000071', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (79, '5000000001', 1, 1893456070000, '00000000-0000-4000-8000-000000000072', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (80, '5000000001#4', 1, 1893456070000, '00000000-0000-4000-8000-000000000073', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (81, '5000000001#4', 1, 1893456074000, '00000000-0000-4000-8000-000000000074', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (82, '5000000001#4', 1, 1893456074000, '00000000-0000-4000-8000-000000000075', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (83, '5000000001', 1, 1893456074000, '00000000-0000-4000-8000-000000000076', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (84, '5000000001#4', 1, 1893456074000, '00000000-0000-4000-8000-000000000077', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (85, '5000000001#4', 1, 1893456078000, '00000000-0000-4000-8000-000000000078', 0, 'done', NULL, 0, 0, NULL, 1893456078000, 'null', 0);
INSERT INTO inbox VALUES (86, '5000000001#4', 1, 1893456078000, '00000000-0000-4000-8000-000000000079', 0, 'done', NULL, 0, 0, NULL, 1893456078000, 'null', 0);
INSERT INTO inbox VALUES (87, '5000000001', 1, 1893456078000, '00000000-0000-4000-8000-000000000080', 0, 'done', NULL, 0, 0, NULL, 1893456078000, 'null', 0);
INSERT INTO inbox VALUES (88, '5000000001#4', 1, 1893456078000, '00000000-0000-4000-8000-000000000081', 0, 'done', NULL, 0, 0, NULL, 1893456078000, 'null', 0);
INSERT INTO inbox VALUES (89, '5000000001#4', 1, 1893456082000, '00000000-0000-4000-8000-000000000082', 0, 'done', NULL, 0, 0, NULL, 1893456082000, 'null', 0);
INSERT INTO inbox VALUES (90, '5000000001', 1, 1893456082000, '00000000-0000-4000-8000-000000000083', 0, 'done', NULL, 0, 0, NULL, 1893456082000, 'null', 0);
INSERT INTO inbox VALUES (91, '5000000001#4', 1, 1893456082000, '00000000-0000-4000-8000-000000000084', 0, 'done', NULL, 0, 0, NULL, 1893456082000, 'null', 0);
INSERT INTO inbox VALUES (92, '5000000001#4', 1, 1893456086000, '00000000-0000-4000-8000-000000000085', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (93, '5000000001#4', 1, 1893456086000, '00000000-0000-4000-8000-000000000086', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (94, '5000000001#4', 1, 1893456086000, '00000000-0000-4000-8000-000000000087', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (95, '5000000001#5', 1, 1893456088000, '00000000-0000-4000-8000-000000000088', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (96, '5000000001#5', 1, 1893456088000, '00000000-0000-4000-8000-000000000089', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (97, '5000000001#5', 1, 1893456088000, '00000000-0000-4000-8000-000000000090', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (98, '5000000001', 1, 1893456088000, '00000000-0000-4000-8000-000000000091', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (100, '5000000001#6', 1, 1893456088000, '00000000-0000-4000-8000-000000000092', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (101, '5000000001#6', 1, 1893456088000, '00000000-0000-4000-8000-000000000093', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (102, '5000000001', 1, 1893456088000, '00000000-0000-4000-8000-000000000094', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (103, '5000000001', 1, 1893456088000, '00000000-0000-4000-8000-000000000095', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (104, '5000000001#6', 1, 1893456088000, '00000000-0000-4000-8000-000000000096', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (106, '5000000001#6', 1, 1893456090000, '00000000-0000-4000-8000-000000000097', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (107, '5000000001#6', 1, 1893456090000, '00000000-0000-4000-8000-000000000098', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (108, '5000000001', 1, 1893456090000, '00000000-0000-4000-8000-000000000099', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (109, '5000000001#6', 1, 1893456090000, '00000000-0000-4000-8000-000000000100', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (110, '5000000001#6', 1, 1893456094000, '00000000-0000-4000-8000-000000000101', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (111, '5000000001#6', 1, 1893456094000, '00000000-0000-4000-8000-000000000102', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (112, '5000000001', 1, 1893456094000, '00000000-0000-4000-8000-000000000103', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (113, '5000000001#6', 1, 1893456094000, '00000000-0000-4000-8000-000000000104', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (114, '5000000001#6', 1, 1893456098000, '00000000-0000-4000-8000-000000000105', 0, 'done', NULL, 0, 0, NULL, 1893456098000, 'null', 0);
INSERT INTO inbox VALUES (115, '5000000001#6', 1, 1893456098000, '00000000-0000-4000-8000-000000000106', 0, 'done', NULL, 0, 0, NULL, 1893456098000, 'null', 0);
INSERT INTO inbox VALUES (116, '5000000001', 1, 1893456098000, '00000000-0000-4000-8000-000000000107', 0, 'done', NULL, 0, 0, NULL, 1893456098000, 'null', 0);
INSERT INTO inbox VALUES (117, '5000000001#6', 1, 1893456098000, '00000000-0000-4000-8000-000000000108', 0, 'done', NULL, 0, 0, NULL, 1893456098000, 'null', 0);
INSERT INTO inbox VALUES (118, '5000000001#7', 1, 1893456100000, '00000000-0000-4000-8000-000000000109', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (119, '5000000001#7', 1, 1893456100000, '00000000-0000-4000-8000-000000000110', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (120, '5000000001#7', 1, 1893456100000, '00000000-0000-4000-8000-000000000111', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (121, '5000000001', 1, 1893456100000, '00000000-0000-4000-8000-000000000112', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (123, '5000000001#8', 1, 1893456100000, '00000000-0000-4000-8000-000000000113', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (124, '5000000001#8', 1, 1893456100000, '00000000-0000-4000-8000-000000000114', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (125, '5000000001', 1, 1893456100000, '00000000-0000-4000-8000-000000000115', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (126, '5000000001', 1, 1893456100000, '00000000-0000-4000-8000-000000000116', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (127, '5000000001#8', 1, 1893456100000, '00000000-0000-4000-8000-000000000117', 0, 'done', NULL, 0, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO inbox VALUES (129, '5000000001#8', 1, 1893456102000, '00000000-0000-4000-8000-000000000118', 0, 'done', NULL, 0, 0, NULL, 1893456102000, 'null', 0);
INSERT INTO inbox VALUES (130, '5000000001#8', 1, 1893456102000, '00000000-0000-4000-8000-000000000119', 0, 'done', NULL, 0, 0, NULL, 1893456102000, 'null', 0);
INSERT INTO inbox VALUES (131, '5000000001', 1, 1893456102000, '00000000-0000-4000-8000-000000000120', 0, 'done', NULL, 0, 0, NULL, 1893456102000, 'null', 0);
INSERT INTO inbox VALUES (132, '5000000001#8', 1, 1893456102000, '00000000-0000-4000-8000-000000000121', 0, 'done', NULL, 0, 0, NULL, 1893456102000, 'null', 0);
INSERT INTO inbox VALUES (133, '5000000001#8', 1, 1893456104000, '00000000-0000-4000-8000-000000000122', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (134, '5000000001', 1, 1893456104000, '00000000-0000-4000-8000-000000000123', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (135, '5000000001#8', 1, 1893456104000, '00000000-0000-4000-8000-000000000124', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (136, '5000000001', 1, 1893456104000, '00000000-0000-4000-8000-000000000125', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (137, '5000000001', 1, 1893456104000, '00000000-0000-4000-8000-000000000126', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (138, '5000000001', 1, 1893456104000, '00000000-0000-4000-8000-000000000127', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (139, '5000000001#8', 1, 1893456104000, '00000000-0000-4000-8000-000000000128', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (140, '5000000001#8', 1, 1893456104000, '00000000-0000-4000-8000-000000000129', 0, 'done', NULL, 0, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO inbox VALUES (141, '5000000001#8', 1, 1893456106000, '00000000-0000-4000-8000-000000000130', 0, 'done', NULL, 0, 0, NULL, 1893456106000, 'null', 0);
INSERT INTO inbox VALUES (142, '5000000001#8', 1, 1893456106000, '00000000-0000-4000-8000-000000000131', 0, 'done', NULL, 0, 0, NULL, 1893456106000, 'null', 0);
INSERT INTO inbox VALUES (143, '5000000001#8', 1, 1893456110000, '00000000-0000-4000-8000-000000000132', 0, 'done', NULL, 0, 0, NULL, 1893456110000, 'null', 0);
INSERT INTO inbox VALUES (144, '5000000001#8', 1, 1893456110000, '00000000-0000-4000-8000-000000000133', 0, 'done', NULL, 0, 0, NULL, 1893456110000, 'null', 0);
INSERT INTO inbox VALUES (145, '5000000001', 1, 1893456110000, '00000000-0000-4000-8000-000000000134', 0, 'done', NULL, 0, 0, NULL, 1893456110000, 'null', 0);
INSERT INTO inbox VALUES (146, '5000000001#8', 1, 1893456110000, '00000000-0000-4000-8000-000000000135', 0, 'done', NULL, 0, 0, NULL, 1893456110000, 'null', 0);
INSERT INTO inbox VALUES (147, '5000000001#8', 1, 1893456114000, '00000000-0000-4000-8000-000000000136', 0, 'done', NULL, 0, 0, NULL, 1893456114000, 'null', 0);
INSERT INTO inbox VALUES (148, '5000000001#8', 1, 1893456114000, '00000000-0000-4000-8000-000000000137', 0, 'done', NULL, 0, 0, NULL, 1893456114000, 'null', 0);
INSERT INTO inbox VALUES (149, '5000000001', 1, 1893456114000, '00000000-0000-4000-8000-000000000138', 0, 'done', NULL, 0, 0, NULL, 1893456114000, 'null', 0);
INSERT INTO inbox VALUES (150, '5000000001#8', 1, 1893456114000, '00000000-0000-4000-8000-000000000139', 0, 'done', NULL, 0, 0, NULL, 1893456114000, 'null', 0);
INSERT INTO inbox VALUES (151, '5000000001#8', 1, 1893456118000, '00000000-0000-4000-8000-000000000140', 0, 'done', NULL, 0, 0, NULL, 1893456118000, 'null', 0);
INSERT INTO inbox VALUES (152, '5000000001', 1, 1893456118000, '00000000-0000-4000-8000-000000000141', 0, 'done', NULL, 0, 0, NULL, 1893456118000, 'null', 0);
INSERT INTO inbox VALUES (153, '5000000001#9', 1, 1893456118000, '00000000-0000-4000-8000-000000000142', 0, 'done', NULL, 0, 0, NULL, 1893456118000, 'null', 0);
INSERT INTO inbox VALUES (154, '5000000001#8', 1, 1893456118000, '00000000-0000-4000-8000-000000000143', 0, 'done', NULL, 0, 0, NULL, 1893456118000, 'null', 0);
INSERT INTO inbox VALUES (155, '5000000001', 1, 1893456120000, '00000000-0000-4000-8000-000000000144', 0, 'done', NULL, 0, 0, NULL, 1893456120000, 'null', 0);
INSERT INTO inbox VALUES (156, '5000000001#8', 1, 1893456120000, '00000000-0000-4000-8000-000000000145', 0, 'done', NULL, 0, 0, NULL, 1893456120000, 'null', 0);
INSERT INTO outbox VALUES (4, 'K1:talk', 2, 1893456000000, 'K1:review:2:f9bc13ed8bcb08ee65ea2c90f80832f0b0cad40b', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (25, 'K1:talk', 2, 1893456036000, 'K1:review:2:4024af84ddbff6fa0d42380e9cc593c94125205c', 0, 'done', NULL, 1, 0, NULL, 1893456036000, 'null', 0);
INSERT INTO outbox VALUES (37, 'K1:talk', 2, 1893456044000, 'K1:review:2:3dee5d6434c90cb6fc53ef5ea42cd0cfd720c7cf', 0, 'done', NULL, 1, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO outbox VALUES (46, 'K2:talk', 2, 1893456068000, 'K2:review:4:f89519cd5d3a85e067d4e27373e6883e61371eb1', 0, 'done', NULL, 1, 0, NULL, 1893456068000, 'null', 0);
INSERT INTO outbox VALUES (60, 'K3:talk', 2, 1893456088000, 'K3:review:6:5a7ad9a7c3e3c802f7bce40b606a4de0a1b596d0', 0, 'done', NULL, 1, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO outbox VALUES (71, 'K4:talk', 2, 1893456100000, 'K4:review:8:2c0cdbe8e3e5597d54c89da10c7ec6921fce2ab0', 0, 'done', NULL, 1, 0, NULL, 1893456100000, 'null', 0);
INSERT INTO outbox VALUES (80, 'K4:talk', 2, 1893456104000, 'K4:review:8:722e70095e5141a41a2d914068d3c68ec99ab977', 0, 'done', NULL, 1, 0, NULL, 1893456104000, 'null', 0);
INSERT INTO outbox VALUES (91, '5000000001#8:talk', 2, 1893456118000, 'lesson:89-o5uavv1s', 0, 'done', NULL, 1, 0, NULL, 1893456118000, 'null', 0);
INSERT INTO reviews VALUES (1, 1, 'f9bc13ed8bcb08ee65ea2c90f80832f0b0cad40b', 'teammate', 'github', 'request_changes', 5000000022, 0, 19);
INSERT INTO reviews VALUES (2, 2, 'f89519cd5d3a85e067d4e27373e6883e61371eb1', 'teammate', 'github', 'request_changes', 5000000057, 1, 59);
INSERT INTO board VALUES (1, 0, 'kanbounce', '90bd3122', 4400000001);
INSERT INTO repo_reads VALUES (5000000001, '_kSozM2J7a5wtUxe', 1893456118000, 'kanbounce', 'd2d5a2e18fca5d41ab8f18c40e7e737f436aca8d', '{"time":1893456120000,"seen":["70EJyetOEXu35OJA","jxmDjo2fsF3i6C1n","_-HieL9yhorCkxO1","A4G2JR5X_5TI0FMw","k-s4j-dvd0IwJgjL","xKoHu5C3ZXRPOExb","bHFL9EpPCpjC7YfM","ZWQBFi6dfOLRrlE9","jK9FzuEo4IdIQ2Y8"],"fresh":["jK9FzuEo4IdIQ2Y8","ZWQBFi6dfOLRrlE9","bHFL9EpPCpjC7YfM","xKoHu5C3ZXRPOExb","k-s4j-dvd0IwJgjL","A4G2JR5X_5TI0FMw","_-HieL9yhorCkxO1","jxmDjo2fsF3i6C1n","70EJyetOEXu35OJA"],"owed":1}', '{"time":1893456120000,"seen":["9N0EH1MDxMLeXDmD","f31wr-ri-_vbEFc1","pSV94nlBCIaTF_Ms","aq80pFR35CsL0-lD","aBkU2ztSlwqrS_0l","zxrHL7YFW_rgNPGU","trig0UMVGX95m1RN","l41vE7O7e2XZ4_S_","QNUUEe_Fk3jjcqMY","SP02fMpbN6JbxyN9","GdJLCn8U3cRbEieO","G5jAawMZuJB2dn5w","nnd6hW3GU_w5YAzW","MAd5BmgDNCUzteVE","JuG3Rq9arTJvQ_uy","YDLOf57ZN76cC2hE","Mj_uYrtg8Xo-mzNr","0WvbFkJBf8zzk9kY","QzsryKGAAZvCT3pg","nPs4HqG1CWBKfuQm","RjcldEnOIp-8j_QJ","JuwyxbLPDFab5avr","LVLIwSgdPO6pFDld","Ck4fF5s1hYhNfLsE","m8hl13Uze4ukC_aa","TWhPjv3Ve3eNPnD6","NpaxffwyXwV0wZ_C","yWuz6wevYxPmwNld","oTN9aNNLjh_JdvqR","MCXenUcKJ6ISr5mn","PdHP4fo-3RGKCV1q","IWik41E9d8CGojpi","t3iwZ7U7fC8SYFdU","Uc0E8o-e6ke83p-T","wa_NAEineOeMtMpF","03rJz41fw7ZXyYIa","6sxnN1lWQpiIsONZ","R9qGz5_68-Wy6bDx","Hj2mGSHZXrhLsA-j","-lAPBVSS_sxagjKD","2tHOhTiFnEHO6lVQ","bjHwf6nGWpGk_orb","-IJuAuQYxyj0vGE8","MOCflR1C_io8Xu0d","QBwxwXg61Q3EH6kj","f_zxvqcKTQEjULl7"],"fresh":["QBwxwXg61Q3EH6kj","-IJuAuQYxyj0vGE8","bjHwf6nGWpGk_orb","Hj2mGSHZXrhLsA-j","wa_NAEineOeMtMpF","Uc0E8o-e6ke83p-T","t3iwZ7U7fC8SYFdU","IWik41E9d8CGojpi","PdHP4fo-3RGKCV1q","oTN9aNNLjh_JdvqR","NpaxffwyXwV0wZ_C","m8hl13Uze4ukC_aa","LVLIwSgdPO6pFDld","nPs4HqG1CWBKfuQm","0WvbFkJBf8zzk9kY","JuG3Rq9arTJvQ_uy","G5jAawMZuJB2dn5w","QNUUEe_Fk3jjcqMY","trig0UMVGX95m1RN","aBkU2ztSlwqrS_0l","pSV94nlBCIaTF_Ms"],"owed":2}', '2030-01-01T00:01:58Z');
INSERT INTO labellings VALUES (5000000001, 1, 5000000005, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 3, 5000000042, 1893456068000);
INSERT INTO labellings VALUES (5000000001, 5, 5000000061, 1893456088000);
INSERT INTO labellings VALUES (5000000001, 7, 5000000074, 1893456100000);
INSERT INTO posts VALUES (5000000001, '1-o5uatc00', '5000000006');
INSERT INTO posts VALUES (5000000001, '43-o5uausgw', '5000000043');
INSERT INTO posts VALUES (5000000001, '57-o5uav7wg', '5000000062');
INSERT INTO posts VALUES (5000000001, '68-o5uavh5s', '5000000075');
INSERT INTO posts VALUES (5000000001, 'comment:5000000012', 'fAZGGiyC2VFc238L');
INSERT INTO posts VALUES (5000000001, 'comment:5000000014', 'Vf3hF2KS5lBODa4t');
INSERT INTO posts VALUES (5000000001, 'comment:5000000017', 'HEbSl36oGVcBnRrS');
INSERT INTO posts VALUES (5000000001, 'comment:5000000023', 'gone');
INSERT INTO posts VALUES (5000000001, 'comment:5000000025', 'C29PD7XR5vpSigGO');
INSERT INTO posts VALUES (5000000001, 'comment:5000000032', 'XkPskzmNVYzO0t_q');
INSERT INTO posts VALUES (5000000001, 'comment:5000000036', 'RTlg4wxCEErdYa3j');
INSERT INTO posts VALUES (5000000001, 'comment:5000000038', 'lre36lKwztt7LDcl');
INSERT INTO posts VALUES (5000000001, 'comment:5000000039', 'pwpXvGLsNfvclrdT');
INSERT INTO posts VALUES (5000000001, 'comment:5000000040', 'JGbj-gxLbWbh6B30');
INSERT INTO posts VALUES (5000000001, 'comment:5000000048', 'fAZGGiyC2VFc238L');
INSERT INTO posts VALUES (5000000001, 'comment:5000000050', 'C29PD7XR5vpSigGO');
INSERT INTO posts VALUES (5000000001, 'comment:5000000052', 'fAZGGiyC2VFc238L');
INSERT INTO posts VALUES (5000000001, 'comment:5000000054', 'Xcr_mFX6esk1dU7V');
INSERT INTO posts VALUES (5000000001, 'comment:5000000067', 'VNTD8lPn2BELaFaK');
INSERT INTO posts VALUES (5000000001, 'comment:5000000069', '6TSdFlr_GGr7K5Iq');
INSERT INTO posts VALUES (5000000001, 'comment:5000000071', 'LYdJWmbVpQ4_oHoC');
INSERT INTO posts VALUES (5000000001, 'comment:5000000080', 'lNwT8BUmNFSt7VPp');
INSERT INTO posts VALUES (5000000001, 'comment:5000000086', 'zG16Oob46qhysmbu');
INSERT INTO posts VALUES (5000000001, 'comment:5000000088', 'fAZGGiyC2VFc238L');
INSERT INTO posts VALUES (5000000001, 'comment:5000000090', 'VNTD8lPn2BELaFaK');
INSERT INTO posts VALUES (5000000001, 'comment:5000000092', 'fz-eEwd_PESSJtii');
INSERT INTO posts VALUES (5000000001, 'description:2', 'K0437odKGHV5XVkh');
INSERT INTO posts VALUES (5000000001, 'description:8', 'xHm4ilX15g7edh_n');
INSERT INTO posts VALUES (5000000001, 'inline:5000000020', '_tBc0hxDTW1omlRO');
INSERT INTO posts VALUES (5000000001, 'inline:5000000058', 'SPCQ5oIk66gO_c-j');
INSERT INTO posts VALUES (5000000001, 'review:5000000019', 'jv2NaQumP4dTaNZ8');
INSERT INTO posts VALUES (5000000001, 'review:5000000022', 'gone');
INSERT INTO posts VALUES (5000000001, 'review:5000000057', 'BVU530oLgExYyvRs');
INSERT INTO commented_reviews VALUES (5000000001, 5000000057);
INSERT INTO status_comments VALUES (5000000001, 2, 5000000011, '9SNOacigYIHivgX6');
INSERT INTO status_comments VALUES (5000000001, 4, 5000000047, 'X1HX-DAZYDJPJqUM');
INSERT INTO status_comments VALUES (5000000001, 6, 5000000066, 'ZcZK1pwixBI9DtaD');
INSERT INTO status_comments VALUES (5000000001, 8, 5000000079, 'RH0tNrLOChW0F8-N');
INSERT INTO check_runs VALUES (1, 5000000034, '3dee5d6434c90cb6fc53ef5ea42cd0cfd720c7cf', '0zA2KSyZBR3fMCuL', 0);
INSERT INTO check_runs VALUES (2, 5000000056, 'f89519cd5d3a85e067d4e27373e6883e61371eb1', '2XTHMqXroUWB_mRD', 1);
INSERT INTO check_runs VALUES (3, 5000000065, '5a7ad9a7c3e3c802f7bce40b606a4de0a1b596d0', 'JHI9-ROWT1ABA46Q', 0);
INSERT INTO check_runs VALUES (4, 5000000084, '722e70095e5141a41a2d914068d3c68ec99ab977', 'aN2IQXZm06XcXz7F', 0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('inbox', 200);
INSERT INTO sqlite_sequence VALUES ('cards', 4);
INSERT INTO sqlite_sequence VALUES ('outbox', 95);
INSERT INTO sqlite_sequence VALUES ('runs', 7);
