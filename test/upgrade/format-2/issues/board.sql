INSERT INTO repos VALUES (5000000001, 'acme/widgets', 'http://github.invalid/acme/widgets', 'main', 5000000002, 1, '{}', NULL, 0, '[{"branch":"main","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null}]', 1893456000000, 0, 0, '[]');
INSERT INTO repos VALUES (5000000098, 'acme/gadgets', 'http://github.invalid/acme/gadgets', 'main', 5000000002, 1, '{}', NULL, 0, '[]', 1893456074000, 0, 1, '[]');
INSERT INTO cards VALUES (1, 'lost', 'ready', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 1, 'maintainer', 1893456000000, NULL, 'kanbounce/k1-lost-53etc00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 8, 0, 0, 0, NULL, 'claimed_elsewhere', NULL, 0, 'local', 1, 1893456000000, 1893456002000, 'It should count to five.', 0, 0, 0, 0, NULL, '[]', 'lost', 0, NULL, 1893456000000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 'held', 0);
INSERT INTO cards VALUES (2, 'cancelled', 'archived', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 2, 'maintainer', 1893456006000, NULL, 'kanbounce/k2-cancelled-53etf34', 'main', '{"number":3,"url":"http://github.invalid/acme/widgets/pull/3","state":"open","draft":false,"queued":false,"openedAt":1893456004000,"closedAt":null,"ownDraft":false}', '89904a0a526f700b927ef6e1134ef3c0452b9137', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 19, 16, 16, 0, 1893456004000, NULL, NULL, 0, 'local', 0, 1893456004000, 1893456006000, 'It should count to five.', 1893456004000, 0, 2, 0, NULL, '[]', 'held', 0, NULL, 1893456004000, 'Added a widget.

Closes #2

<sub>Card K2, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:53ec1b43 -->
<!-- kanbounce:3-o5uatf34 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (3, 'closed by a writer', 'archived', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 4, 'maintainer', 1893456008000, NULL, 'kanbounce/k3-closed-by-a-writer-53eti68', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["needs_input"]', 0, 0, NULL, NULL, NULL, 29, 0, 25, 0, 1893456008000, NULL, NULL, 0, 'local', 0, 1893456008000, 1893456010000, 'It should count to five.', 0, 25, 3, 0, NULL, '[]', 'held', 0, NULL, 1893456008000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, '2030-01-01T00:00:10Z', NULL, 0);
INSERT INTO cards VALUES (4, 'closed by a stranger', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 5, 'maintainer', 1893456012000, NULL, 'kanbounce/k4-closed-by-a-stranger-53etl9c', 'main', '{"number":6,"url":"http://github.invalid/acme/widgets/pull/6","state":"open","draft":false,"queued":false,"openedAt":1893456012000,"closedAt":null,"ownDraft":false}', '80536875c3e0822eaac4526185fdaca93b22b5eb', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 38, 37, 37, 0, 1893456012000, NULL, NULL, 0, 'local', 1, 1893456012000, 1893456012000, 'It should count to five.', 1893456012000, 0, 4, 0, NULL, '[]', 'held', 0, NULL, 1893456012000, 'Added a widget.

Closes #5

<sub>Card K4, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:53ec1b43 -->
<!-- kanbounce:12-o5uatl9c -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 1, 0, '2030-01-01T00:00:14Z', NULL, 1);
INSERT INTO cards VALUES (5, 'revived', 'triage', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 7, 'maintainer', 1893456020000, NULL, 'kanbounce/k5-revived-53etocg', NULL, NULL, NULL, NULL, NULL, '{"reason":"moved","from":"archived","seq":48}', NULL, '["needs_input"]', 0, 0, NULL, NULL, NULL, 49, 0, 44, 0, 1893456016000, NULL, NULL, 0, 'local', 1, 1893456016000, 1893456020000, 'It should count to five.', 0, 44, 5, 0, NULL, '[]', 'held', 0, NULL, 1893456016000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, '2030-01-01T00:00:18Z', NULL, 0);
INSERT INTO cards VALUES (6, 'twice', 'archived', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 8, 'maintainer', 1893456026000, NULL, 'kanbounce/k6-twice-53etrfk', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["needs_input"]', 0, 0, NULL, NULL, NULL, 68, 0, 64, 60, 1893456024000, NULL, NULL, 0, 'local', 0, 1893456020000, 1893456026000, 'It should count to five.', 0, 64, 7, 0, NULL, '[]', 'held', 0, NULL, 1893456020000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (7, 'twice', 'blocked', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 8, 'maintainer', 1893456030000, NULL, 'kanbounce/k7-twice-53etz5c', NULL, NULL, NULL, NULL, NULL, '{"reason":"block","kind":"needs_input","text":"Which colour?","from":"running","seq":75}', NULL, '["needs_input"]', 0, 0, NULL, NULL, NULL, 76, 0, 74, 0, 1893456032000, NULL, NULL, 0, 'local', 1, 1893456030000, 1893456032000, 'It should count to five.', 0, 74, 8, 0, NULL, '[]', 'held', 0, NULL, 1893456030000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (8, 'both unfinished', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 9, 'maintainer', 1893456046000, NULL, 'kanbounce/k8-both-unfinished-53eu0ow', 'main', '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10","state":"open","draft":false,"queued":false,"openedAt":1893456032000,"closedAt":null,"ownDraft":false,"wasClosed":{"from":1893456038000,"to":1893456046000}}', '8ea080ea4a18675f68df0596ced776dcb38f202e', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 98, 84, 84, 0, 1893456032000, NULL, NULL, 0, 'local', 0, 1893456032000, 1893456046000, 'It should count to five.', 1893456032000, 0, 9, 0, NULL, '[]', 'held', 0, NULL, 1893456032000, 'Added a widget.

Closes #9

<sub>Card K8, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:53ec1b43 -->
<!-- kanbounce:34-o5uau0ow -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (9, 'both unfinished', 'blocked', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 9, 'maintainer', 1893456042000, NULL, 'kanbounce/k9-both-unfinished-53eu8eo', NULL, NULL, NULL, NULL, NULL, '{"reason":"block","kind":"needs_input","text":"Which colour?","from":"running","seq":95}', NULL, '["needs_input"]', 0, 0, NULL, NULL, NULL, 99, 0, 94, 0, 1893456044000, NULL, NULL, 0, 'local', 1, 1893456042000, 1893456046000, 'It should count to five.', 0, 94, 10, 0, NULL, '[]', 'held', 0, NULL, 1893456042000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (10, 'edited on the board', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 11, 'maintainer', 1893456050000, NULL, 'kanbounce/k10-edited-on-the-board-53eud1c', 'main', '{"number":12,"url":"http://github.invalid/acme/widgets/pull/12","state":"open","draft":false,"queued":false,"openedAt":1893456048000,"closedAt":null,"ownDraft":false}', 'b7daef9bdf6cccd7019bc73247abc53354481102', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 118, 117, 117, 112, 1893456052000, NULL, NULL, 0, 'local', 1, 1893456048000, 1893456052000, 'Count to six.', 1893456052000, 0, 12, 0, NULL, '[]', 'held', 0, NULL, 1893456048000, 'Added a widget.

Closes #11

<sub>Card K10, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:53ec1b43 -->
<!-- kanbounce:47-o5uaud1c -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (11, 'edited by a writer', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 13, 'maintainer', 1893456054000, NULL, 'kanbounce/k11-edited-by-a-writer-53eug4g', 'main', '{"number":14,"url":"http://github.invalid/acme/widgets/pull/14","state":"open","draft":false,"queued":false,"openedAt":1893456052000,"closedAt":null,"ownDraft":false}', 'de26d5f20e6ab23e6ce4159cfb4b56712ecd2479', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 137, 136, 136, 131, 1893456056000, NULL, NULL, 0, 'local', 1, 1893456052000, 1893456056000, 'Count to seven.', 1893456056000, 0, 14, 0, NULL, '[]', 'held', 0, NULL, 1893456054000, 'Added a widget.

Closes #13

<sub>Card K11, written by the agent writer, asked for by maintainer, steered by teammate. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:53ec1b43 -->
<!-- kanbounce:60-o5uaug4g -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (12, 'refused edit', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 15, 'maintainer', 1893456056000, NULL, 'kanbounce/k12-refused-edit-53euj7k', 'main', '{"number":16,"url":"http://github.invalid/acme/widgets/pull/16","state":"open","draft":false,"queued":false,"openedAt":1893456056000,"closedAt":null,"ownDraft":false}', 'b5fc1b19c5c7a64d474d10c81560c4dbfd871ba7', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 146, 145, 145, 0, 1893456056000, NULL, NULL, 0, 'local', 1, 1893456056000, 1893456056000, 'It should count to five.', 1893456056000, 0, 15, 0, NULL, '[]', 'held', 0, NULL, 1893456056000, 'Added a widget.

Closes #15

<sub>Card K12, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:53ec1b43 -->
<!-- kanbounce:73-o5uauj7k -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 1, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (13, 'archived repository', 'ready', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000098, NULL, NULL, 1893456108000, NULL, 'kanbounce/k13-archived-repository-53evk8w', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 148, 0, 0, 0, NULL, 'repo_archived', NULL, 0, 'local', 0, 1893456104000, 1893456108000, '', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, NULL, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 'held', 0);
INSERT INTO events VALUES (1, 1, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":1}');
INSERT INTO events VALUES (2, 1, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (3, 1, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (4, 1, 'claimed', 1893456000000, '{"run":1,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (5, 1, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (6, 1, 'claim_changed', 1893456002000, '{"claim":"lost"}');
INSERT INTO events VALUES (7, 1, 'run_ended', 1893456002000, '{"run":1,"role":"author","state":"cancelled","error":"The card went to ready."}');
INSERT INTO events VALUES (8, 1, 'status_changed', 1893456002000, '{"from":"running","to":"ready"}');
INSERT INTO events VALUES (9, 2, 'created', 1893456004000, '{"lane":"ready","by":"maintainer","issue":2}');
INSERT INTO events VALUES (10, 2, 'claim_changed', 1893456004000, '{"claim":"asked"}');
INSERT INTO events VALUES (11, 2, 'claim_changed', 1893456004000, '{"claim":"held"}');
INSERT INTO events VALUES (12, 2, 'claimed', 1893456004000, '{"run":2,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (13, 2, 'status_changed', 1893456004000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (14, 2, 'head_changed', 1893456004000, '{"head":"89904a0a526f700b927ef6e1134ef3c0452b9137"}');
INSERT INTO events VALUES (15, 2, 'pr_linked', 1893456004000, '{"number":3,"url":"http://github.invalid/acme/widgets/pull/3"}');
INSERT INTO events VALUES (16, 2, 'run_ended', 1893456004000, '{"run":2,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (17, 2, 'status_changed', 1893456004000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (18, 2, 'archived', 1893456006000, '{"cause":"cancelled by maintainer","said_at":"2030-01-01T00:00:06.000Z"}');
INSERT INTO events VALUES (19, 2, 'status_changed', 1893456006000, '{"from":"acceptance","to":"archived"}');
INSERT INTO events VALUES (20, 3, 'created', 1893456008000, '{"lane":"ready","by":"maintainer","issue":4}');
INSERT INTO events VALUES (21, 3, 'claim_changed', 1893456008000, '{"claim":"asked"}');
INSERT INTO events VALUES (22, 3, 'claim_changed', 1893456008000, '{"claim":"held"}');
INSERT INTO events VALUES (23, 3, 'claimed', 1893456008000, '{"run":3,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (24, 3, 'status_changed', 1893456008000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (25, 3, 'run_ended', 1893456008000, '{"run":3,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (26, 3, 'blocked', 1893456008000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (27, 3, 'status_changed', 1893456008000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (28, 3, 'archived', 1893456010000, '{"cause":"issue closed by maintainer","said_at":"2030-01-01T00:00:10.000Z"}');
INSERT INTO events VALUES (29, 3, 'status_changed', 1893456010000, '{"from":"blocked","to":"archived"}');
INSERT INTO events VALUES (30, 4, 'created', 1893456012000, '{"lane":"ready","by":"maintainer","issue":5}');
INSERT INTO events VALUES (31, 4, 'claim_changed', 1893456012000, '{"claim":"asked"}');
INSERT INTO events VALUES (32, 4, 'claim_changed', 1893456012000, '{"claim":"held"}');
INSERT INTO events VALUES (33, 4, 'claimed', 1893456012000, '{"run":4,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (34, 4, 'status_changed', 1893456012000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (35, 4, 'head_changed', 1893456012000, '{"head":"80536875c3e0822eaac4526185fdaca93b22b5eb"}');
INSERT INTO events VALUES (36, 4, 'pr_linked', 1893456012000, '{"number":6,"url":"http://github.invalid/acme/widgets/pull/6"}');
INSERT INTO events VALUES (37, 4, 'run_ended', 1893456012000, '{"run":4,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (38, 4, 'status_changed', 1893456012000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (39, 5, 'created', 1893456016000, '{"lane":"ready","by":"maintainer","issue":7}');
INSERT INTO events VALUES (40, 5, 'claim_changed', 1893456016000, '{"claim":"asked"}');
INSERT INTO events VALUES (41, 5, 'claim_changed', 1893456016000, '{"claim":"held"}');
INSERT INTO events VALUES (42, 5, 'claimed', 1893456016000, '{"run":5,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (43, 5, 'status_changed', 1893456016000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (44, 5, 'run_ended', 1893456016000, '{"run":5,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (45, 5, 'blocked', 1893456016000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (46, 5, 'status_changed', 1893456016000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (47, 5, 'archived', 1893456018000, '{"cause":"issue closed by maintainer","said_at":"2030-01-01T00:00:18.000Z"}');
INSERT INTO events VALUES (48, 5, 'status_changed', 1893456018000, '{"from":"blocked","to":"archived"}');
INSERT INTO events VALUES (49, 5, 'status_changed', 1893456020000, '{"from":"archived","to":"triage"}');
INSERT INTO events VALUES (50, 6, 'created', 1893456020000, '{"lane":"ready","by":"maintainer","issue":8}');
INSERT INTO events VALUES (51, 6, 'claim_changed', 1893456020000, '{"claim":"asked"}');
INSERT INTO events VALUES (52, 6, 'claim_changed', 1893456020000, '{"claim":"held"}');
INSERT INTO events VALUES (53, 6, 'claimed', 1893456020000, '{"run":6,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (54, 6, 'status_changed', 1893456020000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (55, 6, 'run_ended', 1893456020000, '{"run":6,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (56, 6, 'blocked', 1893456020000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (57, 6, 'status_changed', 1893456020000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (58, 6, 'feedback_received', 1893456022000, '{"feedback":1,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (59, 6, 'assigned', 1893456022000, '{"author":"writer"}');
INSERT INTO events VALUES (60, 6, 'unblocked', 1893456022000, '{"cause":"route"}');
INSERT INTO events VALUES (61, 6, 'status_changed', 1893456022000, '{"from":"blocked","to":"ready"}');
INSERT INTO events VALUES (62, 6, 'claimed', 1893456022000, '{"run":7,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (63, 6, 'status_changed', 1893456022000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (64, 6, 'run_ended', 1893456024000, '{"run":7,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (65, 6, 'blocked', 1893456024000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (66, 6, 'status_changed', 1893456024000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (67, 6, 'archived', 1893456026000, '{"cause":"cancelled by maintainer","said_at":"2030-01-01T00:00:26.000Z"}');
INSERT INTO events VALUES (68, 6, 'status_changed', 1893456026000, '{"from":"blocked","to":"archived"}');
INSERT INTO events VALUES (69, 7, 'created', 1893456030000, '{"lane":"ready","by":"maintainer","issue":8}');
INSERT INTO events VALUES (70, 7, 'claim_changed', 1893456030000, '{"claim":"asked"}');
INSERT INTO events VALUES (71, 7, 'claim_changed', 1893456030000, '{"claim":"held"}');
INSERT INTO events VALUES (72, 7, 'claimed', 1893456030000, '{"run":8,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (73, 7, 'status_changed', 1893456030000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (74, 7, 'run_ended', 1893456032000, '{"run":8,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (75, 7, 'blocked', 1893456032000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (76, 7, 'status_changed', 1893456032000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (77, 8, 'created', 1893456032000, '{"lane":"ready","by":"maintainer","issue":9}');
INSERT INTO events VALUES (78, 8, 'claim_changed', 1893456032000, '{"claim":"asked"}');
INSERT INTO events VALUES (79, 8, 'claim_changed', 1893456032000, '{"claim":"held"}');
INSERT INTO events VALUES (80, 8, 'claimed', 1893456032000, '{"run":9,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (81, 8, 'status_changed', 1893456032000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (82, 8, 'head_changed', 1893456032000, '{"head":"8ea080ea4a18675f68df0596ced776dcb38f202e"}');
INSERT INTO events VALUES (83, 8, 'pr_linked', 1893456032000, '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10"}');
INSERT INTO events VALUES (84, 8, 'run_ended', 1893456032000, '{"run":9,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (85, 8, 'status_changed', 1893456032000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (86, 8, 'archived', 1893456034000, '{"cause":"cancelled by maintainer","said_at":"2030-01-01T00:00:34.000Z"}');
INSERT INTO events VALUES (87, 8, 'status_changed', 1893456034000, '{"from":"acceptance","to":"archived"}');
INSERT INTO events VALUES (88, 8, 'pr_closed', 1893456038000, '{"number":10}');
INSERT INTO events VALUES (89, 9, 'created', 1893456042000, '{"lane":"ready","by":"maintainer","issue":9}');
INSERT INTO events VALUES (90, 9, 'claim_changed', 1893456042000, '{"claim":"asked"}');
INSERT INTO events VALUES (91, 9, 'claim_changed', 1893456042000, '{"claim":"held"}');
INSERT INTO events VALUES (92, 9, 'claimed', 1893456042000, '{"run":10,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (93, 9, 'status_changed', 1893456042000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (94, 9, 'run_ended', 1893456044000, '{"run":10,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (95, 9, 'blocked', 1893456044000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (96, 9, 'status_changed', 1893456044000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (97, 8, 'pr_reopened', 1893456046000, '{"number":10}');
INSERT INTO events VALUES (98, 8, 'status_changed', 1893456046000, '{"from":"archived","to":"acceptance"}');
INSERT INTO events VALUES (99, 9, 'pr_mentioned', 1893456046000, '{"url":"http://github.invalid/acme/widgets/pull/10"}');
INSERT INTO events VALUES (100, 10, 'created', 1893456048000, '{"lane":"ready","by":"maintainer","issue":11}');
INSERT INTO events VALUES (101, 10, 'claim_changed', 1893456048000, '{"claim":"asked"}');
INSERT INTO events VALUES (102, 10, 'claim_changed', 1893456048000, '{"claim":"held"}');
INSERT INTO events VALUES (103, 10, 'claimed', 1893456048000, '{"run":11,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (104, 10, 'status_changed', 1893456048000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (105, 10, 'head_changed', 1893456048000, '{"head":"8a65a20ac23d01a0e7c2efd367b5e69d83191d11"}');
INSERT INTO events VALUES (106, 10, 'pr_linked', 1893456048000, '{"number":12,"url":"http://github.invalid/acme/widgets/pull/12"}');
INSERT INTO events VALUES (107, 10, 'run_ended', 1893456048000, '{"run":11,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (108, 10, 'status_changed', 1893456048000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (109, 10, 'task_edited', 1893456050000, '{"by":"operator"}');
INSERT INTO events VALUES (110, 10, 'feedback_received', 1893456050000, '{"feedback":2,"kind":"edit","author":"operator"}');
INSERT INTO events VALUES (111, 10, 'assigned', 1893456050000, '{"author":"writer"}');
INSERT INTO events VALUES (112, 10, 'unblocked', 1893456050000, '{"cause":"route"}');
INSERT INTO events VALUES (113, 10, 'status_changed', 1893456050000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (114, 10, 'claimed', 1893456050000, '{"run":12,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (115, 10, 'status_changed', 1893456050000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (116, 10, 'head_changed', 1893456052000, '{"head":"b7daef9bdf6cccd7019bc73247abc53354481102"}');
INSERT INTO events VALUES (117, 10, 'run_ended', 1893456052000, '{"run":12,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (118, 10, 'status_changed', 1893456052000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (119, 11, 'created', 1893456052000, '{"lane":"ready","by":"maintainer","issue":13}');
INSERT INTO events VALUES (120, 11, 'claim_changed', 1893456052000, '{"claim":"asked"}');
INSERT INTO events VALUES (121, 11, 'claim_changed', 1893456052000, '{"claim":"held"}');
INSERT INTO events VALUES (122, 11, 'claimed', 1893456052000, '{"run":13,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (123, 11, 'status_changed', 1893456052000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (124, 11, 'head_changed', 1893456052000, '{"head":"b999d99813cd2bd109415e277644f3b932fa55d7"}');
INSERT INTO events VALUES (125, 11, 'pr_linked', 1893456052000, '{"number":14,"url":"http://github.invalid/acme/widgets/pull/14"}');
INSERT INTO events VALUES (126, 11, 'run_ended', 1893456052000, '{"run":13,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (127, 11, 'status_changed', 1893456052000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (128, 11, 'task_edited', 1893456054000, '{"by":"teammate"}');
INSERT INTO events VALUES (129, 11, 'feedback_received', 1893456054000, '{"feedback":3,"kind":"edit","author":"teammate"}');
INSERT INTO events VALUES (130, 11, 'assigned', 1893456054000, '{"author":"writer"}');
INSERT INTO events VALUES (131, 11, 'unblocked', 1893456054000, '{"cause":"route"}');
INSERT INTO events VALUES (132, 11, 'status_changed', 1893456054000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (133, 11, 'claimed', 1893456054000, '{"run":14,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (134, 11, 'status_changed', 1893456054000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (135, 11, 'head_changed', 1893456056000, '{"head":"de26d5f20e6ab23e6ce4159cfb4b56712ecd2479"}');
INSERT INTO events VALUES (136, 11, 'run_ended', 1893456056000, '{"run":14,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (137, 11, 'status_changed', 1893456056000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (138, 12, 'created', 1893456056000, '{"lane":"ready","by":"maintainer","issue":15}');
INSERT INTO events VALUES (139, 12, 'claim_changed', 1893456056000, '{"claim":"asked"}');
INSERT INTO events VALUES (140, 12, 'claim_changed', 1893456056000, '{"claim":"held"}');
INSERT INTO events VALUES (141, 12, 'claimed', 1893456056000, '{"run":15,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (142, 12, 'status_changed', 1893456056000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (143, 12, 'head_changed', 1893456056000, '{"head":"b5fc1b19c5c7a64d474d10c81560c4dbfd871ba7"}');
INSERT INTO events VALUES (144, 12, 'pr_linked', 1893456056000, '{"number":16,"url":"http://github.invalid/acme/widgets/pull/16"}');
INSERT INTO events VALUES (145, 12, 'run_ended', 1893456056000, '{"run":15,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (146, 12, 'status_changed', 1893456056000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (147, 13, 'created', 1893456104000, '{"lane":"ready","by":null,"issue":null}');
INSERT INTO events VALUES (148, 13, 'resumed', 1893456108000, '{}');
INSERT INTO comments VALUES (1, 6, 'audit', NULL, 'kanbounce', 1893456022000, '[audit] Routed to writer:

Use the password hunter1.', NULL, NULL, NULL);
INSERT INTO comments VALUES (2, 7, 'context', 'comment:5000000042', 'maintainer', 1893456030000, 'Use the password hunter1.', 'earlier', NULL, '{"number":8,"id":5000000042,"url":"http://github.invalid/acme/widgets/issues/8#issuecomment-5000000042"}');
INSERT INTO comments VALUES (3, 10, 'audit', NULL, 'kanbounce', 1893456050000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/12:

The task was edited. It now says:

edited on the board

Count to six.

Before, it said:

edited on the board

It should count to five.', NULL, NULL, NULL);
INSERT INTO comments VALUES (4, 11, 'audit', NULL, 'kanbounce', 1893456054000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/14:

The task was edited. It now says:

edited by a writer

Count to seven.

Before, it said:

edited by a writer

It should count to five.', NULL, NULL, NULL);
INSERT INTO runs VALUES (1, 1, 'author', 'fresh', 'writer', 'local', NULL, 'cancelled', NULL, NULL, 'The card went to ready.', 1893456000000, NULL, 1893456002000, NULL, NULL, NULL, NULL, '[]', '[]', NULL);
INSERT INTO runs VALUES (2, 2, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"89904a0a526f700b927ef6e1134ef3c0452b9137","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456004000, NULL, 1893456004000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456004000);
INSERT INTO runs VALUES (3, 3, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456008000, NULL, 1893456008000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (4, 4, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"80536875c3e0822eaac4526185fdaca93b22b5eb","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456012000, NULL, 1893456012000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456012000);
INSERT INTO runs VALUES (5, 5, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456016000, NULL, 1893456016000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (6, 6, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456020000, NULL, 1893456020000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (7, 6, 'author', 'rework', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456022000, NULL, 1893456024000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[{"feedback":1,"outcome":"fixed","body":"Done."}],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (8, 7, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456030000, NULL, 1893456032000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (9, 8, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"8ea080ea4a18675f68df0596ced776dcb38f202e","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456032000, NULL, 1893456032000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456032000);
INSERT INTO runs VALUES (10, 9, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456042000, NULL, 1893456044000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (11, 10, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"8a65a20ac23d01a0e7c2efd367b5e69d83191d11","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456048000, NULL, 1893456048000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456048000);
INSERT INTO runs VALUES (12, 10, 'author', 'rework', 'writer', 'local', NULL, 'succeeded', '8a65a20ac23d01a0e7c2efd367b5e69d83191d11', '{"commit":"b7daef9bdf6cccd7019bc73247abc53354481102","onto":"8a65a20ac23d01a0e7c2efd367b5e69d83191d11","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456050000, NULL, 1893456052000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[{"feedback":2,"outcome":"fixed","body":"Done."}]}', '[]', '[]', 1893456052000);
INSERT INTO runs VALUES (13, 11, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"b999d99813cd2bd109415e277644f3b932fa55d7","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456052000, NULL, 1893456052000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456052000);
INSERT INTO runs VALUES (14, 11, 'author', 'rework', 'writer', 'local', NULL, 'succeeded', 'b999d99813cd2bd109415e277644f3b932fa55d7', '{"commit":"de26d5f20e6ab23e6ce4159cfb4b56712ecd2479","onto":"b999d99813cd2bd109415e277644f3b932fa55d7","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456054000, NULL, 1893456056000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[{"feedback":3,"outcome":"fixed","body":"Done."}]}', '[]', '[]', 1893456056000);
INSERT INTO runs VALUES (15, 12, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"b5fc1b19c5c7a64d474d10c81560c4dbfd871ba7","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456056000, NULL, 1893456056000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456056000);
INSERT INTO feedback VALUES (1, 6, 'comment:5000000042', 'comment', 'person', 'maintainer', 'addressed', 7, 'fixed', NULL, 1893456022000, 1893456024000, NULL, '{"number":8,"id":5000000042,"url":"http://github.invalid/acme/widgets/issues/8#issuecomment-5000000042"}', 'Done.', 'Use the password hunter1.', 1, NULL, 0, 1893456022000);
INSERT INTO feedback VALUES (2, 10, NULL, 'edit', 'person', 'operator', 'addressed', 12, 'fixed', 'b7daef9bdf6cccd7019bc73247abc53354481102', 1893456050000, 1893456052000, NULL, NULL, 'Done.', 'The task was edited. It now says:

edited on the board

Count to six.

Before, it said:

edited on the board

It should count to five.', 1, NULL, 0, 1893456050000);
INSERT INTO feedback VALUES (3, 11, NULL, 'edit', 'person', 'teammate', 'addressed', 14, 'fixed', 'de26d5f20e6ab23e6ce4159cfb4b56712ecd2479', 1893456054000, 1893456056000, NULL, NULL, 'Done.', 'The task was edited. It now says:

edited by a writer

Count to seven.

Before, it said:

edited by a writer

It should count to five.', 1, NULL, 1, 1893456054000);
INSERT INTO mentions VALUES (1, 9, 'http://github.invalid/acme/widgets/pull/10', 99, 1);
INSERT INTO inbox VALUES (3, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000001', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (4, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000002', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (5, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000003', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (6, '5000000001#1', 1, 1893456002000, '00000000-0000-4000-8000-000000000004', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (8, '5000000001#2', 1, 1893456004000, '00000000-0000-4000-8000-000000000005', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (9, '5000000001#2', 1, 1893456004000, '00000000-0000-4000-8000-000000000006', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (10, '5000000001#2', 1, 1893456004000, '00000000-0000-4000-8000-000000000007', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (11, '5000000001', 1, 1893456004000, '00000000-0000-4000-8000-000000000008', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (13, '5000000001#3', 1, 1893456004000, '00000000-0000-4000-8000-000000000009', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (14, '5000000001#3', 1, 1893456004000, '00000000-0000-4000-8000-000000000010', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (15, '5000000001', 1, 1893456004000, '00000000-0000-4000-8000-000000000011', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (16, '5000000001', 1, 1893456004000, '00000000-0000-4000-8000-000000000012', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (17, '5000000001#3', 1, 1893456004000, '00000000-0000-4000-8000-000000000013', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (19, '5000000001#3', 1, 1893456006000, '00000000-0000-4000-8000-000000000014', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (20, '5000000001#3', 1, 1893456006000, '00000000-0000-4000-8000-000000000015', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (21, '5000000001', 1, 1893456006000, '00000000-0000-4000-8000-000000000016', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (22, '5000000001#3', 1, 1893456006000, '00000000-0000-4000-8000-000000000017', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (23, '5000000001#4', 1, 1893456008000, '00000000-0000-4000-8000-000000000018', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (24, '5000000001#4', 1, 1893456008000, '00000000-0000-4000-8000-000000000019', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (25, '5000000001#4', 1, 1893456008000, '00000000-0000-4000-8000-000000000020', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (26, '5000000001#4', 1, 1893456008000, '00000000-0000-4000-8000-000000000021', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (27, '5000000001#4', 1, 1893456010000, '00000000-0000-4000-8000-000000000022', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (28, '5000000001#5', 1, 1893456012000, '00000000-0000-4000-8000-000000000023', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (29, '5000000001#5', 1, 1893456012000, '00000000-0000-4000-8000-000000000024', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (30, '5000000001#5', 1, 1893456012000, '00000000-0000-4000-8000-000000000025', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (31, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000026', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (33, '5000000001#6', 1, 1893456012000, '00000000-0000-4000-8000-000000000027', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (34, '5000000001#6', 1, 1893456012000, '00000000-0000-4000-8000-000000000028', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (35, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000029', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (36, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000030', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (37, '5000000001#6', 1, 1893456012000, '00000000-0000-4000-8000-000000000031', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (39, '5000000001#5', 1, 1893456014000, '00000000-0000-4000-8000-000000000032', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (40, '5000000001#7', 1, 1893456016000, '00000000-0000-4000-8000-000000000033', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (41, '5000000001#7', 1, 1893456016000, '00000000-0000-4000-8000-000000000034', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (42, '5000000001#7', 1, 1893456016000, '00000000-0000-4000-8000-000000000035', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (43, '5000000001#7', 1, 1893456016000, '00000000-0000-4000-8000-000000000036', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (44, '5000000001#7', 1, 1893456018000, '00000000-0000-4000-8000-000000000037', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (45, '5000000001#8', 1, 1893456020000, '00000000-0000-4000-8000-000000000038', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (46, '5000000001#8', 1, 1893456020000, '00000000-0000-4000-8000-000000000039', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (47, '5000000001#7', 1, 1893456020000, '00000000-0000-4000-8000-000000000040', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (48, '5000000001#8', 1, 1893456020000, '00000000-0000-4000-8000-000000000041', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (49, '5000000001#8', 1, 1893456020000, '00000000-0000-4000-8000-000000000042', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (50, '5000000001#8', 1, 1893456022000, '00000000-0000-4000-8000-000000000043', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (51, '5000000001#8', 1, 1893456024000, '00000000-0000-4000-8000-000000000044', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (52, '5000000001#8', 1, 1893456024000, '00000000-0000-4000-8000-000000000045', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (53, '5000000001#8', 1, 1893456026000, '00000000-0000-4000-8000-000000000046', 0, 'done', NULL, 0, 0, NULL, 1893456026000, 'null', 0);
INSERT INTO inbox VALUES (54, '5000000001#8', 1, 1893456026000, '00000000-0000-4000-8000-000000000047', 0, 'done', NULL, 0, 0, NULL, 1893456026000, 'null', 0);
INSERT INTO inbox VALUES (55, '5000000001#8', 1, 1893456030000, '00000000-0000-4000-8000-000000000048', 0, 'done', NULL, 0, 0, NULL, 1893456030000, 'null', 0);
INSERT INTO inbox VALUES (56, '5000000001#8', 1, 1893456030000, '00000000-0000-4000-8000-000000000049', 0, 'done', NULL, 0, 0, NULL, 1893456030000, 'null', 0);
INSERT INTO inbox VALUES (57, '5000000001#8', 1, 1893456030000, '00000000-0000-4000-8000-000000000050', 0, 'done', NULL, 0, 0, NULL, 1893456030000, 'null', 0);
INSERT INTO inbox VALUES (58, '5000000001#8', 1, 1893456032000, '00000000-0000-4000-8000-000000000051', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (59, '5000000001#9', 1, 1893456032000, '00000000-0000-4000-8000-000000000052', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (60, '5000000001#9', 1, 1893456032000, '00000000-0000-4000-8000-000000000053', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (61, '5000000001#9', 1, 1893456032000, '00000000-0000-4000-8000-000000000054', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (62, '5000000001', 1, 1893456032000, '00000000-0000-4000-8000-000000000055', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (64, '5000000001#10', 1, 1893456032000, '00000000-0000-4000-8000-000000000056', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (65, '5000000001#10', 1, 1893456032000, '00000000-0000-4000-8000-000000000057', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (66, '5000000001', 1, 1893456032000, '00000000-0000-4000-8000-000000000058', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (67, '5000000001', 1, 1893456032000, '00000000-0000-4000-8000-000000000059', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (68, '5000000001#10', 1, 1893456032000, '00000000-0000-4000-8000-000000000060', 0, 'done', NULL, 0, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO inbox VALUES (70, '5000000001#10', 1, 1893456034000, '00000000-0000-4000-8000-000000000061', 0, 'done', NULL, 0, 0, NULL, 1893456034000, 'null', 0);
INSERT INTO inbox VALUES (71, '5000000001#10', 1, 1893456034000, '00000000-0000-4000-8000-000000000062', 0, 'done', NULL, 0, 0, NULL, 1893456034000, 'null', 0);
INSERT INTO inbox VALUES (72, '5000000001', 1, 1893456034000, '00000000-0000-4000-8000-000000000063', 0, 'done', NULL, 0, 0, NULL, 1893456034000, 'null', 0);
INSERT INTO inbox VALUES (73, '5000000001#10', 1, 1893456034000, '00000000-0000-4000-8000-000000000064', 0, 'done', NULL, 0, 0, NULL, 1893456034000, 'null', 0);
INSERT INTO inbox VALUES (74, '5000000001#10', 1, 1893456038000, '00000000-0000-4000-8000-000000000065', 0, 'done', NULL, 0, 0, NULL, 1893456038000, 'null', 0);
INSERT INTO inbox VALUES (75, '5000000001#9', 1, 1893456042000, '00000000-0000-4000-8000-000000000066', 0, 'done', NULL, 0, 0, NULL, 1893456042000, 'null', 0);
INSERT INTO inbox VALUES (76, '5000000001#9', 1, 1893456042000, '00000000-0000-4000-8000-000000000067', 0, 'done', NULL, 0, 0, NULL, 1893456042000, 'null', 0);
INSERT INTO inbox VALUES (77, '5000000001#9', 1, 1893456042000, '00000000-0000-4000-8000-000000000068', 0, 'done', NULL, 0, 0, NULL, 1893456042000, 'null', 0);
INSERT INTO inbox VALUES (78, '5000000001#9', 1, 1893456044000, '00000000-0000-4000-8000-000000000069', 0, 'done', NULL, 0, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO inbox VALUES (79, '5000000001#10', 1, 1893456046000, '00000000-0000-4000-8000-000000000070', 0, 'done', NULL, 0, 0, NULL, 1893456046000, 'null', 0);
INSERT INTO inbox VALUES (80, '5000000001', 1, 1893456046000, '00000000-0000-4000-8000-000000000071', 0, 'done', NULL, 0, 0, NULL, 1893456046000, 'null', 0);
INSERT INTO inbox VALUES (81, '5000000001#10', 1, 1893456046000, '00000000-0000-4000-8000-000000000072', 0, 'done', NULL, 0, 0, NULL, 1893456046000, 'null', 0);
INSERT INTO inbox VALUES (82, '5000000001#11', 1, 1893456048000, '00000000-0000-4000-8000-000000000073', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (83, '5000000001#11', 1, 1893456048000, '00000000-0000-4000-8000-000000000074', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (84, '5000000001#11', 1, 1893456048000, '00000000-0000-4000-8000-000000000075', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (85, '5000000001', 1, 1893456048000, '00000000-0000-4000-8000-000000000076', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (87, '5000000001#12', 1, 1893456048000, '00000000-0000-4000-8000-000000000077', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (88, '5000000001#12', 1, 1893456048000, '00000000-0000-4000-8000-000000000078', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (89, '5000000001', 1, 1893456048000, '00000000-0000-4000-8000-000000000079', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (90, '5000000001', 1, 1893456048000, '00000000-0000-4000-8000-000000000080', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (91, '5000000001#12', 1, 1893456048000, '00000000-0000-4000-8000-000000000081', 0, 'done', NULL, 0, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO inbox VALUES (93, '5000000001', 1, 1893456050000, '00000000-0000-4000-8000-000000000082', 0, 'done', NULL, 0, 0, NULL, 1893456050000, 'null', 0);
INSERT INTO inbox VALUES (94, '5000000001#12', 1, 1893456050000, '00000000-0000-4000-8000-000000000083', 0, 'done', NULL, 0, 0, NULL, 1893456050000, 'null', 0);
INSERT INTO inbox VALUES (95, '5000000001', 1, 1893456052000, '00000000-0000-4000-8000-000000000084', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (96, '5000000001#12', 1, 1893456052000, '00000000-0000-4000-8000-000000000085', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (98, '5000000001', 1, 1893456052000, '00000000-0000-4000-8000-000000000086', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (99, '5000000001', 1, 1893456052000, '00000000-0000-4000-8000-000000000087', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (100, '5000000001', 1, 1893456052000, '00000000-0000-4000-8000-000000000088', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (101, '5000000001#12', 1, 1893456052000, '00000000-0000-4000-8000-000000000089', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (102, '5000000001#12', 1, 1893456052000, '00000000-0000-4000-8000-000000000090', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (103, '5000000001#13', 1, 1893456052000, '00000000-0000-4000-8000-000000000091', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (104, '5000000001#13', 1, 1893456052000, '00000000-0000-4000-8000-000000000092', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (105, '5000000001#13', 1, 1893456052000, '00000000-0000-4000-8000-000000000093', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (106, '5000000001', 1, 1893456052000, '00000000-0000-4000-8000-000000000094', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (108, '5000000001#14', 1, 1893456052000, '00000000-0000-4000-8000-000000000095', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (109, '5000000001#14', 1, 1893456052000, '00000000-0000-4000-8000-000000000096', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (110, '5000000001', 1, 1893456052000, '00000000-0000-4000-8000-000000000097', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (111, '5000000001', 1, 1893456052000, '00000000-0000-4000-8000-000000000098', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (112, '5000000001#14', 1, 1893456052000, '00000000-0000-4000-8000-000000000099', 0, 'done', NULL, 0, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO inbox VALUES (114, '5000000001#13', 1, 1893456054000, '00000000-0000-4000-8000-000000000100', 0, 'done', NULL, 0, 0, NULL, 1893456054000, 'null', 0);
INSERT INTO inbox VALUES (115, '5000000001', 1, 1893456054000, '00000000-0000-4000-8000-000000000101', 0, 'done', NULL, 0, 0, NULL, 1893456054000, 'null', 0);
INSERT INTO inbox VALUES (116, '5000000001#14', 1, 1893456054000, '00000000-0000-4000-8000-000000000102', 0, 'done', NULL, 0, 0, NULL, 1893456054000, 'null', 0);
INSERT INTO inbox VALUES (117, '5000000001#14', 1, 1893456056000, '00000000-0000-4000-8000-000000000103', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (118, '5000000001', 1, 1893456056000, '00000000-0000-4000-8000-000000000104', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (119, '5000000001#14', 1, 1893456056000, '00000000-0000-4000-8000-000000000105', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (120, '5000000001', 1, 1893456056000, '00000000-0000-4000-8000-000000000106', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (121, '5000000001', 1, 1893456056000, '00000000-0000-4000-8000-000000000107', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (122, '5000000001', 1, 1893456056000, '00000000-0000-4000-8000-000000000108', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (123, '5000000001#14', 1, 1893456056000, '00000000-0000-4000-8000-000000000109', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (124, '5000000001#14', 1, 1893456056000, '00000000-0000-4000-8000-000000000110', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (125, '5000000001#15', 1, 1893456056000, '00000000-0000-4000-8000-000000000111', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (126, '5000000001#15', 1, 1893456056000, '00000000-0000-4000-8000-000000000112', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (127, '5000000001#15', 1, 1893456056000, '00000000-0000-4000-8000-000000000113', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (128, '5000000001', 1, 1893456056000, '00000000-0000-4000-8000-000000000114', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (130, '5000000001#16', 1, 1893456056000, '00000000-0000-4000-8000-000000000115', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (131, '5000000001#16', 1, 1893456056000, '00000000-0000-4000-8000-000000000116', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (132, '5000000001', 1, 1893456056000, '00000000-0000-4000-8000-000000000117', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (133, '5000000001', 1, 1893456056000, '00000000-0000-4000-8000-000000000118', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (134, '5000000001#16', 1, 1893456056000, '00000000-0000-4000-8000-000000000119', 0, 'done', NULL, 0, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO inbox VALUES (136, '5000000001#15', 1, 1893456058000, '00000000-0000-4000-8000-000000000120', 0, 'done', NULL, 0, 0, NULL, 1893456058000, 'null', 0);
INSERT INTO inbox VALUES (137, '5000000001#15', 1, 1893456062000, '00000000-0000-4000-8000-000000000121', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (138, '5000000001#15', 1, 1893456062000, '00000000-0000-4000-8000-000000000122', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (139, '5000000001#17', 1, 1893456066000, '00000000-0000-4000-8000-000000000123', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (141, '5000000001#18', 1, 1893456070000, '00000000-0000-4000-8000-000000000124', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (142, '5000000001#18', 1, 1893456070000, '00000000-0000-4000-8000-000000000125', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (189, '5000000001#17', 1, 1893456074000, '00000000-0000-4000-8000-000000000126', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (190, '5000000098', 1, 1893456106000, '00000000-0000-4000-8000-000000000127', 0, 'done', NULL, 0, 0, NULL, 1893456106000, 'null', 0);
INSERT INTO outbox VALUES (5, 'K2:talk', 2, 1893456004000, 'K2:review:3:89904a0a526f700b927ef6e1134ef3c0452b9137', 0, 'done', NULL, 1, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO outbox VALUES (9, 'K3:talk', 2, 1893456008000, 'K3:stop:26', 0, 'done', NULL, 1, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO outbox VALUES (14, 'K4:talk', 2, 1893456012000, 'K4:review:6:80536875c3e0822eaac4526185fdaca93b22b5eb', 0, 'done', NULL, 1, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO outbox VALUES (16, 'K5:talk', 2, 1893456016000, 'K5:stop:45', 0, 'done', NULL, 1, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO outbox VALUES (18, 'K5:talk', 2, 1893456020000, 'K5:stop:48', 0, 'done', NULL, 1, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO outbox VALUES (21, 'K6:talk', 2, 1893456020000, 'K6:stop:56', 0, 'done', NULL, 1, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO outbox VALUES (25, 'K6:talk', 2, 1893456024000, 'K6:stop:65', 0, 'done', NULL, 1, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO outbox VALUES (31, 'K7:talk', 2, 1893456032000, 'K7:stop:75', 0, 'done', NULL, 1, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO outbox VALUES (36, 'K8:talk', 2, 1893456032000, 'K8:review:10:8ea080ea4a18675f68df0596ced776dcb38f202e', 0, 'done', NULL, 1, 0, NULL, 1893456032000, 'null', 0);
INSERT INTO outbox VALUES (41, 'K9:talk', 2, 1893456044000, 'K9:stop:95', 0, 'done', NULL, 1, 0, NULL, 1893456044000, 'null', 0);
INSERT INTO outbox VALUES (49, 'K10:talk', 2, 1893456048000, 'K10:review:12:8a65a20ac23d01a0e7c2efd367b5e69d83191d11', 0, 'done', NULL, 1, 0, NULL, 1893456048000, 'null', 0);
INSERT INTO outbox VALUES (56, 'K10:talk', 2, 1893456052000, 'K10:review:12:b7daef9bdf6cccd7019bc73247abc53354481102', 0, 'done', NULL, 1, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO outbox VALUES (62, 'K11:talk', 2, 1893456052000, 'K11:review:14:b999d99813cd2bd109415e277644f3b932fa55d7', 0, 'done', NULL, 1, 0, NULL, 1893456052000, 'null', 0);
INSERT INTO outbox VALUES (69, 'K11:talk', 2, 1893456056000, 'K11:review:14:de26d5f20e6ab23e6ce4159cfb4b56712ecd2479', 0, 'done', NULL, 1, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO outbox VALUES (75, 'K12:talk', 2, 1893456056000, 'K12:review:16:b5fc1b19c5c7a64d474d10c81560c4dbfd871ba7', 0, 'done', NULL, 1, 0, NULL, 1893456056000, 'null', 0);
INSERT INTO board VALUES (1, 0, 'kanbounce', '53ec1b43', 4400000001);
INSERT INTO repo_reads VALUES (5000000001, '_kSozM2J7a5wtUxe', 1893456074000, 'kanbounce', 'd2d5a2e18fca5d41ab8f18c40e7e737f436aca8d', '{"time":1893456074000,"seen":["5DXhDtmckYYR57is","lpjf3OD4Ep2FuXSe","k64jY2aE_rtz1Adn","VcGoM3FD82A60jMN","woTAog52Ei6aFyIX","4x_D2KNw9-8qbQGI","i9-8hcdHksgGak9L","icPqdka6hqe1PgqR","0dpifwBfCwb0-td-","-0ubOQg-6xxfn5s_","DMrZdgMGiqSlkI5n","3KdfghiU-kD32x1L","yRWQ9FAJG6PObcN6","YVAxqtkcZksR45dc","ECsvk0P65F8wiOGT","LAjuy0cXwMpg3aw9","607jYINL7Ywsu5vI","YdHmFZLHsNHtP92T"],"fresh":["i9-8hcdHksgGak9L","4x_D2KNw9-8qbQGI","woTAog52Ei6aFyIX","VcGoM3FD82A60jMN","k64jY2aE_rtz1Adn","lpjf3OD4Ep2FuXSe"],"owed":1}', '{"time":1893456074000,"seen":["d1UJr4xItUkSHAxB","yij1eOymJcc_8fxE","Khtmqd8Eh9OSt74s","TP7MT7biivWCRuUL","Q3tFRd2qwZFk5nha","bDOnnOhnK5LPDKZG","Q23mjH8wDw4PXQ7J","amsvVz_BzFglYPfw","0ZC72s96Jffp8Ttj","VAu3nbe2xlNQQaSv","6J5c2hCG7RQgbjF6","LmRnPIiv5xIRo9Dx","8Ec1ghSwx2JW4Dmv","doW8d8PObi_hapso","pN7aVvwJOdVl5MSt","GF88fA2w6bbpK7hU","pAThR2iuuIW9KR4e","O309fWEdQeIrhhQ8","HH7h13bpOURqd5nq","w6iQJBlTdG3m5Slv","Du6Y_VO8HtnS-i0J","hFN9UXHCoCvT8qbe","N5x8ssCcoWMloy82","qHhkG_BZXElhG8sA","6yIBZNE_VQMtpFzB","3WpaUN6mwfL95q07","FFiVzDoM_4ksQUSB","_LOsmbvlJd_5s8Be","J5qQcQxoPIb60MEz","qBWHQGLeWRFfEVc1","S7E3MedbxQrRt_Ma","aIXTl-3ent0grlEx","7s3k6Auke5upWL4M","N5vnhLtwskkO9yRt","MkdNjb7T3uCzilqx","5Zj-gEHVUGy_WtC1","a2xN6kddxAgv6EdR","A-5L3hIzAce9LxCW","-H8idf7AwCMnJ3ZT","YJPG0TXpP4KTQv8Y"],"fresh":[],"etag":"W/\"8350aa1b22146bdc2d03acf4ba7200356173f5ce9c492006c65a5d543d16a6b3\"","owed":2}', '2030-01-01T00:00:56Z');
INSERT INTO repo_reads VALUES (5000000098, '_kSozM2J7a5wtUxe', NULL, 'kanbounce', '1b41983a118b00ddecd0f867c6539cd1ddfb1287', '{"time":0,"seen":[],"fresh":[],"etag":"W/\"a859a3471574e170e84f1d1c3bbdf378d16c602c48669c72160815dfcd394f14\"","owed":0}', NULL, '2030-01-01T00:01:12Z');
INSERT INTO labellings VALUES (5000000001, 1, 5000000005, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 2, 5000000010, 1893456004000);
INSERT INTO labellings VALUES (5000000001, 4, 5000000020, 1893456008000);
INSERT INTO labellings VALUES (5000000001, 5, 5000000025, 1893456012000);
INSERT INTO labellings VALUES (5000000001, 7, 5000000033, 1893456016000);
INSERT INTO labellings VALUES (5000000001, 8, 5000000038, 1893456020000);
INSERT INTO labellings VALUES (5000000001, 9, 5000000063, 1893456042000);
INSERT INTO labellings VALUES (5000000001, 11, 5000000068, 1893456048000);
INSERT INTO labellings VALUES (5000000001, 13, 5000000078, 1893456052000);
INSERT INTO labellings VALUES (5000000001, 15, 5000000088, 1893456056000);
INSERT INTO labellings VALUES (5000000001, 18, 5000000097, 1893456070000);
INSERT INTO posts VALUES (5000000001, '1-o5uatc00', '5000000006');
INSERT INTO posts VALUES (5000000001, '11-o5uatl9c', '5000000026');
INSERT INTO posts VALUES (5000000001, '15-o5uatocg', '5000000034');
INSERT INTO posts VALUES (5000000001, '2-o5uatf34', '5000000011');
INSERT INTO posts VALUES (5000000001, '20-o5uatrfk', '5000000040');
INSERT INTO posts VALUES (5000000001, '29-o5uatz5c', '5000000049');
INSERT INTO posts VALUES (5000000001, '33-o5uau0ow', '5000000054');
INSERT INTO posts VALUES (5000000001, '40-o5uau8eo', '5000000064');
INSERT INTO posts VALUES (5000000001, '46-o5uaud1c', '5000000069');
INSERT INTO posts VALUES (5000000001, '59-o5uaug4g', '5000000079');
INSERT INTO posts VALUES (5000000001, '72-o5uauj7k', '5000000089');
INSERT INTO posts VALUES (5000000001, '8-o5uati68', '5000000021');
INSERT INTO posts VALUES (5000000001, 'call:17', 'seen');
INSERT INTO posts VALUES (5000000001, 'comment:5000000017', 'JGbj-gxLbWbh6B30');
INSERT INTO posts VALUES (5000000001, 'comment:5000000040', 'U4_m3S-XR9ov0RSX');
INSERT INTO posts VALUES (5000000001, 'comment:5000000041', 'Sy4qmkdaUzNp2H8f');
INSERT INTO posts VALUES (5000000001, 'comment:5000000042', 'Vf3hF2KS5lBODa4t');
INSERT INTO posts VALUES (5000000001, 'comment:5000000044', 'sLmM3-JQHUwGAwj8');
INSERT INTO posts VALUES (5000000001, 'comment:5000000045', 'vkGuexW-k3P2ZS0j');
INSERT INTO posts VALUES (5000000001, 'comment:5000000046', 'JGbj-gxLbWbh6B30');
INSERT INTO posts VALUES (5000000001, 'comment:5000000047', '0UmZV3rGUiYHO_-l');
INSERT INTO posts VALUES (5000000001, 'comment:5000000048', '6GQNaXDweRpG8deE');
INSERT INTO posts VALUES (5000000001, 'comment:5000000054', 'bRCzWAJwhBNhs58b');
INSERT INTO posts VALUES (5000000001, 'comment:5000000059', 'JGbj-gxLbWbh6B30');
INSERT INTO posts VALUES (5000000001, 'description:14', 'wfS3pIl7NCh7ZaN5');
INSERT INTO posts VALUES (5000000001, 'issue:11', 'OWw_yWus1o2W-NJu');
INSERT INTO posts VALUES (5000000001, 'issue:13', 'iipXxIBWe_hG0rY4');
INSERT INTO posts VALUES (5000000001, 'issue:15', 'refused XkGcWDBGDREvSM7o');
INSERT INTO status_comments VALUES (5000000001, 3, 5000000016, 'cXm7h5hc6Ig_KuG8');
INSERT INTO status_comments VALUES (5000000001, 6, 5000000030, 'BxojQwWgaWcSe1mc');
INSERT INTO status_comments VALUES (5000000001, 10, 5000000058, 'mZGcmfkAC86OXWHd');
INSERT INTO status_comments VALUES (5000000001, 12, 5000000073, 'ZX2IuJVq_FQwjwTa');
INSERT INTO status_comments VALUES (5000000001, 14, 5000000083, 'rBCJ_p4aWrdd6g73');
INSERT INTO status_comments VALUES (5000000001, 16, 5000000093, 'Pt3VINKCglwbuJmI');
INSERT INTO check_runs VALUES (2, 5000000015, '89904a0a526f700b927ef6e1134ef3c0452b9137', 'rMM7iUyriCazjNYM', 0);
INSERT INTO check_runs VALUES (4, 5000000029, '80536875c3e0822eaac4526185fdaca93b22b5eb', 'CP94UgRoZxK8rjVk', 0);
INSERT INTO check_runs VALUES (8, 5000000057, '8ea080ea4a18675f68df0596ced776dcb38f202e', '-K9PaxWJ4coELt1a', 0);
INSERT INTO check_runs VALUES (10, 5000000075, 'b7daef9bdf6cccd7019bc73247abc53354481102', '5TkDewjmjF3aCxO6', 0);
INSERT INTO check_runs VALUES (11, 5000000085, 'de26d5f20e6ab23e6ce4159cfb4b56712ecd2479', 'LpVUmaiJnYEz5I3f', 0);
INSERT INTO check_runs VALUES (12, 5000000092, 'b5fc1b19c5c7a64d474d10c81560c4dbfd871ba7', 'belKAV7rPPHm6V7K', 0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('inbox', 238);
INSERT INTO sqlite_sequence VALUES ('cards', 13);
INSERT INTO sqlite_sequence VALUES ('outbox', 77);
INSERT INTO sqlite_sequence VALUES ('runs', 15);
