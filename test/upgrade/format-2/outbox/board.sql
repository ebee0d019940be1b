INSERT INTO repos VALUES (5000000001, 'acme/widgets', 'http://github.invalid/acme/widgets', 'main', 5000000002, 1, '{}', NULL, 0, '[{"branch":"kanbounce/k2-lower-92etgmo","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null},{"branch":"kanbounce/k5-closed-92etmsw","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null},{"branch":"main","requiredChecks":["ci"],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null}]', 1893456000000, 0, 0, '[]');
INSERT INTO cards VALUES (1, 'stack', 'todo', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 1, 'maintainer', 1893456006000, NULL, 'kanbounce/k1-stack-92etdjk', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 15, 0, 6, 0, 1893456004000, NULL, NULL, 0, 'local', 1, 1893456002000, 1893456006000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456002000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"lower","body":"Write lower.txt.","after":[],"card":2},{"key":"s1","title":"upper","body":"Write upper.txt.","after":["s0"],"card":3}],"acceptedBy":"maintainer"}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (2, 'lower', 'done', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 2, 'maintainer', 1893456062000, NULL, 'kanbounce/k2-lower-92etgmo', 'main', '{"number":4,"url":"http://github.invalid/acme/widgets/pull/4","state":"merged","draft":false,"queued":false,"openedAt":1893456008000,"closedAt":1893456062000,"ownDraft":false}', '12ca39839ea6617c17571c252d0af57ab121bc49', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 113, 24, 24, 0, 1893456008000, NULL, NULL, 0, 'local', 0, 1893456006000, 1893456062000, 'Write lower.txt.

A step of http://github.invalid/acme/widgets/issues/1.', 1893456008000, 0, 2, 0, NULL, '[]', 'held', 0, NULL, 1893456006000, 'Worked on it.

Closes #2

<sub>Card K2, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:92ee7b93 -->
<!-- kanbounce:12-o5uati68 -->', 'change', NULL, NULL, 1, NULL, NULL, NULL, 0, 0, '2030-01-01T00:01:02Z', NULL, 0);
INSERT INTO cards VALUES (3, 'upper', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 3, 'maintainer', 1893456006000, NULL, 'kanbounce/k3-upper-92etgmo', 'kanbounce/k2-lower-92etgmo', '{"number":5,"url":"http://github.invalid/acme/widgets/pull/5","state":"open","draft":false,"queued":false,"openedAt":1893456008000,"closedAt":null,"ownDraft":false}', 'bc1516ebb3f6b4a16efd9c44a0498b45b51cf5f4', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 114, 33, 33, 0, 1893456008000, NULL, NULL, 0, 'local', 1, 1893456006000, 1893456062000, 'Write upper.txt.

A step of http://github.invalid/acme/widgets/issues/1.', 1893456008000, 0, 3, 0, NULL, '[]', 'held', 0, NULL, 1893456006000, 'Worked on it.

Closes #3

<sub>Card K3, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:92ee7b93 -->
<!-- kanbounce:18-o5uati68 -->', 'change', NULL, NULL, 1, NULL, 2, '12ca39839ea6617c17571c252d0af57ab121bc49', 0, 0, NULL, 'landing', 1);
INSERT INTO cards VALUES (4, 'dead end', 'todo', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 6, 'maintainer', 1893456014000, NULL, 'kanbounce/k4-dead-end-92etjps', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 49, 0, 40, 0, 1893456012000, NULL, NULL, 0, 'local', 1, 1893456010000, 1893456014000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456010000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"closed","body":"Write closed.txt.","after":[],"card":5},{"key":"s1","title":"stranded","body":"Write stranded.txt.","after":["s0"],"card":6}],"acceptedBy":"maintainer"}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (5, 'closed', 'triage', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 7, 'maintainer', 1893456070000, NULL, 'kanbounce/k5-closed-92etmsw', 'main', '{"number":9,"url":"http://github.invalid/acme/widgets/pull/9","state":"closed","draft":false,"queued":false,"openedAt":1893456016000,"closedAt":1893456070000,"ownDraft":false}', 'fc528add3f882e4e316a5f92e2588c35dc4c57cc', NULL, NULL, '{"reason":"pr_closed","from":"acceptance","seq":119}', NULL, '[]', 0, 0, NULL, NULL, NULL, 120, 58, 58, 0, 1893456016000, NULL, NULL, 0, 'local', 1, 1893456014000, 1893456070000, 'Write closed.txt.

A step of http://github.invalid/acme/widgets/issues/6.', 1893456016000, 0, 5, 0, NULL, '[]', 'held', 0, NULL, 1893456014000, 'Worked on it.

Closes #7

<sub>Card K5, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:92ee7b93 -->
<!-- kanbounce:38-o5uatocg -->', 'change', NULL, NULL, 4, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (6, 'stranded', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 8, 'maintainer', 1893456014000, NULL, 'kanbounce/k6-stranded-92etmsw', 'kanbounce/k5-closed-92etmsw', '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10","state":"open","draft":false,"queued":false,"openedAt":1893456016000,"closedAt":null,"ownDraft":false}', '9aa945207b428b54db41daab4cf198ef26d839d3', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 68, 67, 67, 0, 1893456016000, NULL, NULL, 0, 'local', 1, 1893456014000, 1893456016000, 'Write stranded.txt.

A step of http://github.invalid/acme/widgets/issues/6.', 1893456016000, 0, 6, 0, NULL, '[]', 'held', 0, NULL, 1893456014000, 'Worked on it.

Closes #8

<sub>Card K6, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:92ee7b93 -->
<!-- kanbounce:44-o5uatocg -->', 'change', NULL, NULL, 4, NULL, 5, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (7, 'finished plan', 'done', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 11, 'maintainer', 1893456022000, NULL, 'kanbounce/k7-finished-plan-92etpw0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 118, 0, 74, 0, 1893456020000, NULL, NULL, 0, 'local', 0, 1893456018000, 1893456066000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456018000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"only step","body":"Write only-step.txt.","after":[],"card":8}],"acceptedBy":"maintainer"}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (8, 'only step', 'done', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 12, 'maintainer', 1893456066000, NULL, 'kanbounce/k8-only-step-92etsz4', 'main', '{"number":13,"url":"http://github.invalid/acme/widgets/pull/13","state":"merged","draft":false,"queued":false,"openedAt":1893456024000,"closedAt":1893456066000,"ownDraft":false}', '7a3fa1138de07e809888c6030151668aa7d9d587', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 116, 87, 87, 0, 1893456024000, NULL, NULL, 0, 'local', 0, 1893456022000, 1893456066000, 'Write only-step.txt.

A step of http://github.invalid/acme/widgets/issues/11.', 1893456024000, 0, 8, 0, NULL, '[]', 'held', 0, NULL, 1893456022000, 'Worked on it.

Closes #12

<sub>Card K8, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:92ee7b93 -->
<!-- kanbounce:62-o5uatuio -->', 'change', NULL, NULL, 7, NULL, NULL, NULL, 0, 0, '2030-01-01T00:01:06Z', NULL, 0);
INSERT INTO cards VALUES (9, 'accepted plan', 'todo', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 14, 'maintainer', 1893456074000, NULL, 'kanbounce/k9-accepted-plan-92etw28', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 124, 0, 94, 0, 1893456028000, NULL, NULL, 0, 'local', 1, 1893456026000, 1893456074000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456026000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"step with no issue","body":"Write step-with-no-issue.txt.","after":[],"card":12}],"acceptedBy":"maintainer"}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (10, 'auto-merge', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 15, 'maintainer', 1893456094000, NULL, 'kanbounce/k10-auto-merge-92etxls', 'main', '{"number":16,"url":"http://github.invalid/acme/widgets/pull/16","state":"open","draft":false,"queued":false,"openedAt":1893456028000,"closedAt":null,"ownDraft":false}', '6e1019a7cd98f3f223ca6cec6f5adfb6eeaf0913', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 160, 159, 159, 154, 1893456088000, NULL, NULL, 0, 'local', 1, 1893456028000, 1893456088000, 'It should count to five.', 1893456088000, 0, 15, 0, NULL, '[]', 'held', 0, NULL, 1893456028000, 'Added a widget.

Closes #15

<sub>Card K10, written by the agent writer, asked for by maintainer, steered by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:92ee7b93 -->
<!-- kanbounce:71-o5uatxls -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 'landing', 1);
INSERT INTO cards VALUES (11, 'shown', 'archived', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 17, 'maintainer', 1893456082000, NULL, 'kanbounce/k11-shown-92etxls', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 135, 0, 0, 0, NULL, NULL, NULL, 0, 'local', 0, 1893456028000, 1893456082000, 'It should count to five.', 0, 0, 11, 0, NULL, '[]', 'held', 0, NULL, 1893456028000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, NULL, 0);
INSERT INTO cards VALUES (12, 'step with no issue', 'ready', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, NULL, 'maintainer', 1893456074000, NULL, 'kanbounce/k12-step-with-no-issue-92eux3k', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 121, 0, 0, 0, NULL, 'opening_issue', NULL, 0, 'local', 0, 1893456074000, 1893456074000, 'Write step-with-no-issue.txt.', 0, 0, 0, 0, NULL, '[]', 'opening', 0, NULL, NULL, NULL, 'change', NULL, NULL, 9, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (13, 'unposted plan', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 18, 'maintainer', 1893456078000, NULL, 'kanbounce/k13-unposted-plan-92ev06o', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 132, 0, 130, 0, 1893456080000, NULL, NULL, 0, 'local', 1, 1893456078000, 1893456080000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456078000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"some step","body":"Write some-step.txt.","after":[]}],"acceptedBy":null}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (14, 'nothing to do', 'done', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 19, 'maintainer', 1893456084000, NULL, 'kanbounce/k14-nothing-to-do-92ev4tc', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 143, 0, 141, 0, 1893456084000, NULL, NULL, 0, 'local', 0, 1893456084000, 1893456084000, 'It should count to five.', 0, 141, 13, 0, NULL, '[]', 'held', 0, NULL, 1893456084000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (15, 'question', 'blocked', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 20, 'maintainer', 1893456084000, NULL, 'kanbounce/k15-question-92ev4tc', NULL, NULL, NULL, NULL, NULL, '{"reason":"block","kind":"needs_input","text":"Which colour?","from":"running","seq":150}', NULL, '["needs_input"]', 0, 0, NULL, NULL, NULL, 151, 0, 149, 0, 1893456084000, NULL, NULL, 0, 'local', 1, 1893456084000, 1893456084000, 'It should count to five.', 0, 149, 14, 0, NULL, '[]', 'held', 0, NULL, 1893456084000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (16, 'delayed', 'running', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 21, 'maintainer', 1893456096000, NULL, 'kanbounce/k16-delayed-92eve2o', 'main', '{"number":22,"url":"http://github.invalid/acme/widgets/pull/22","state":"open","draft":false,"queued":false,"openedAt":1893456096000,"closedAt":null,"ownDraft":false}', '9aa2a9cd3cec5461eecb56da0a00a9dbb3d147b4', NULL, '{"commit":"9aa2a9cd3cec5461eecb56da0a00a9dbb3d147b4","onto":null,"changed":true,"base":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c","allowed":false,"shown":null}', NULL, NULL, '[]', 0, 0, NULL, NULL, 16, 167, 167, 0, 0, NULL, NULL, NULL, 0, 'local', 1, 1893456096000, 1893456096000, 'It should count to five.', 1893456096000, 0, 16, 0, NULL, '[]', 'held', 0, NULL, 1893456096000, 'Worked on it.

Closes #21

<sub>Card K16, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:92ee7b93 -->
<!-- kanbounce:160-o5uave2o -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (17, 'claim was posted', 'ready', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 23, 'maintainer', 1893456096000, NULL, 'kanbounce/k17-claim-was-posted-92eve2o', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 169, 0, 0, 0, NULL, 'claiming', NULL, 0, 'local', 0, 1893456096000, 1893456096000, 'It should count to five.', 0, 0, 0, 0, NULL, '[]', 'asked', 0, NULL, 1893456096000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (18, 'unclaimed', 'ready', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 24, 'maintainer', 1893456096000, NULL, 'kanbounce/k18-unclaimed-92eve2o', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 171, 0, 0, 0, NULL, 'claiming', NULL, 0, 'local', 0, 1893456096000, 1893456096000, 'It should count to five.', 0, 0, 0, 0, NULL, '[]', 'asked', 0, NULL, 1893456096000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO parents VALUES (1, 2);
INSERT INTO parents VALUES (3, 2);
INSERT INTO parents VALUES (1, 3);
INSERT INTO parents VALUES (4, 5);
INSERT INTO parents VALUES (6, 5);
INSERT INTO parents VALUES (4, 6);
INSERT INTO parents VALUES (7, 8);
INSERT INTO parents VALUES (9, 12);
INSERT INTO events VALUES (1, 1, 'created', 1893456002000, '{"lane":"ready","by":"maintainer","issue":1}');
INSERT INTO events VALUES (2, 1, 'claim_changed', 1893456002000, '{"claim":"asked"}');
INSERT INTO events VALUES (3, 1, 'claim_changed', 1893456002000, '{"claim":"held"}');
INSERT INTO events VALUES (4, 1, 'claimed', 1893456002000, '{"run":1,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (5, 1, 'status_changed', 1893456002000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (6, 1, 'run_ended', 1893456004000, '{"run":1,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (7, 1, 'planned', 1893456004000, '{"steps":2}');
INSERT INTO events VALUES (8, 1, 'status_changed', 1893456004000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (9, 2, 'created', 1893456006000, '{"lane":"ready","by":"maintainer","issue":null}');
INSERT INTO events VALUES (10, 1, 'linked', 1893456006000, '{"parent":2}');
INSERT INTO events VALUES (11, 3, 'created', 1893456006000, '{"lane":"todo","by":"maintainer","issue":null}');
INSERT INTO events VALUES (12, 3, 'linked', 1893456006000, '{"parent":2}');
INSERT INTO events VALUES (13, 1, 'linked', 1893456006000, '{"parent":3}');
INSERT INTO events VALUES (14, 1, 'plan_accepted', 1893456006000, '{"by":"maintainer","cards":[2,3]}');
INSERT INTO events VALUES (15, 1, 'status_changed', 1893456006000, '{"from":"acceptance","to":"todo"}');
INSERT INTO events VALUES (16, 2, 'issue_opened', 1893456006000, '{"issue":2}');
INSERT INTO events VALUES (17, 2, 'claim_changed', 1893456006000, '{"claim":"held"}');
INSERT INTO events VALUES (18, 2, 'claimed', 1893456006000, '{"run":2,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (19, 2, 'status_changed', 1893456006000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (20, 3, 'issue_opened', 1893456006000, '{"issue":3}');
INSERT INTO events VALUES (21, 3, 'claim_changed', 1893456006000, '{"claim":"held"}');
INSERT INTO events VALUES (22, 2, 'head_changed', 1893456008000, '{"head":"12ca39839ea6617c17571c252d0af57ab121bc49"}');
INSERT INTO events VALUES (23, 2, 'pr_linked', 1893456008000, '{"number":4,"url":"http://github.invalid/acme/widgets/pull/4"}');
INSERT INTO events VALUES (24, 2, 'run_ended', 1893456008000, '{"run":2,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (25, 2, 'status_changed', 1893456008000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (26, 3, 'stacked', 1893456008000, '{"on":2}');
INSERT INTO events VALUES (27, 3, 'promoted', 1893456008000, '{}');
INSERT INTO events VALUES (28, 3, 'status_changed', 1893456008000, '{"from":"todo","to":"ready"}');
INSERT INTO events VALUES (29, 3, 'claimed', 1893456008000, '{"run":3,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (30, 3, 'status_changed', 1893456008000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (31, 3, 'head_changed', 1893456008000, '{"head":"bc1516ebb3f6b4a16efd9c44a0498b45b51cf5f4"}');
INSERT INTO events VALUES (32, 3, 'pr_linked', 1893456008000, '{"number":5,"url":"http://github.invalid/acme/widgets/pull/5"}');
INSERT INTO events VALUES (33, 3, 'run_ended', 1893456008000, '{"run":3,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (34, 3, 'status_changed', 1893456008000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (35, 4, 'created', 1893456010000, '{"lane":"ready","by":"maintainer","issue":6}');
INSERT INTO events VALUES (36, 4, 'claim_changed', 1893456010000, '{"claim":"asked"}');
INSERT INTO events VALUES (37, 4, 'claim_changed', 1893456010000, '{"claim":"held"}');
INSERT INTO events VALUES (38, 4, 'claimed', 1893456010000, '{"run":4,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (39, 4, 'status_changed', 1893456010000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (40, 4, 'run_ended', 1893456012000, '{"run":4,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (41, 4, 'planned', 1893456012000, '{"steps":2}');
INSERT INTO events VALUES (42, 4, 'status_changed', 1893456012000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (43, 5, 'created', 1893456014000, '{"lane":"ready","by":"maintainer","issue":null}');
INSERT INTO events VALUES (44, 4, 'linked', 1893456014000, '{"parent":5}');
INSERT INTO events VALUES (45, 6, 'created', 1893456014000, '{"lane":"todo","by":"maintainer","issue":null}');
INSERT INTO events VALUES (46, 6, 'linked', 1893456014000, '{"parent":5}');
INSERT INTO events VALUES (47, 4, 'linked', 1893456014000, '{"parent":6}');
INSERT INTO events VALUES (48, 4, 'plan_accepted', 1893456014000, '{"by":"maintainer","cards":[5,6]}');
INSERT INTO events VALUES (49, 4, 'status_changed', 1893456014000, '{"from":"acceptance","to":"todo"}');
INSERT INTO events VALUES (50, 5, 'issue_opened', 1893456014000, '{"issue":7}');
INSERT INTO events VALUES (51, 5, 'claim_changed', 1893456014000, '{"claim":"held"}');
INSERT INTO events VALUES (52, 5, 'claimed', 1893456014000, '{"run":5,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (53, 5, 'status_changed', 1893456014000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (54, 6, 'issue_opened', 1893456014000, '{"issue":8}');
INSERT INTO events VALUES (55, 6, 'claim_changed', 1893456014000, '{"claim":"held"}');
INSERT INTO events VALUES (56, 5, 'head_changed', 1893456016000, '{"head":"fc528add3f882e4e316a5f92e2588c35dc4c57cc"}');
INSERT INTO events VALUES (57, 5, 'pr_linked', 1893456016000, '{"number":9,"url":"http://github.invalid/acme/widgets/pull/9"}');
INSERT INTO events VALUES (58, 5, 'run_ended', 1893456016000, '{"run":5,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (59, 5, 'status_changed', 1893456016000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (60, 6, 'stacked', 1893456016000, '{"on":5}');
INSERT INTO events VALUES (61, 6, 'promoted', 1893456016000, '{}');
INSERT INTO events VALUES (62, 6, 'status_changed', 1893456016000, '{"from":"todo","to":"ready"}');
INSERT INTO events VALUES (63, 6, 'claimed', 1893456016000, '{"run":6,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (64, 6, 'status_changed', 1893456016000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (65, 6, 'head_changed', 1893456016000, '{"head":"9aa945207b428b54db41daab4cf198ef26d839d3"}');
INSERT INTO events VALUES (66, 6, 'pr_linked', 1893456016000, '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10"}');
INSERT INTO events VALUES (67, 6, 'run_ended', 1893456016000, '{"run":6,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (68, 6, 'status_changed', 1893456016000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (69, 7, 'created', 1893456018000, '{"lane":"ready","by":"maintainer","issue":11}');
INSERT INTO events VALUES (70, 7, 'claim_changed', 1893456018000, '{"claim":"asked"}');
INSERT INTO events VALUES (71, 7, 'claim_changed', 1893456018000, '{"claim":"held"}');
INSERT INTO events VALUES (72, 7, 'claimed', 1893456018000, '{"run":7,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (73, 7, 'status_changed', 1893456018000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (74, 7, 'run_ended', 1893456020000, '{"run":7,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (75, 7, 'planned', 1893456020000, '{"steps":1}');
INSERT INTO events VALUES (76, 7, 'status_changed', 1893456020000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (77, 8, 'created', 1893456022000, '{"lane":"ready","by":"maintainer","issue":null}');
INSERT INTO events VALUES (78, 7, 'linked', 1893456022000, '{"parent":8}');
INSERT INTO events VALUES (79, 7, 'plan_accepted', 1893456022000, '{"by":"maintainer","cards":[8]}');
INSERT INTO events VALUES (80, 7, 'status_changed', 1893456022000, '{"from":"acceptance","to":"todo"}');
INSERT INTO events VALUES (81, 8, 'issue_opened', 1893456022000, '{"issue":12}');
INSERT INTO events VALUES (82, 8, 'claim_changed', 1893456022000, '{"claim":"held"}');
INSERT INTO events VALUES (83, 8, 'claimed', 1893456022000, '{"run":8,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (84, 8, 'status_changed', 1893456022000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (85, 8, 'head_changed', 1893456024000, '{"head":"7a3fa1138de07e809888c6030151668aa7d9d587"}');
INSERT INTO events VALUES (86, 8, 'pr_linked', 1893456024000, '{"number":13,"url":"http://github.invalid/acme/widgets/pull/13"}');
INSERT INTO events VALUES (87, 8, 'run_ended', 1893456024000, '{"run":8,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (88, 8, 'status_changed', 1893456024000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (89, 9, 'created', 1893456026000, '{"lane":"ready","by":"maintainer","issue":14}');
INSERT INTO events VALUES (90, 9, 'claim_changed', 1893456026000, '{"claim":"asked"}');
INSERT INTO events VALUES (91, 9, 'claim_changed', 1893456026000, '{"claim":"held"}');
INSERT INTO events VALUES (92, 9, 'claimed', 1893456026000, '{"run":9,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (93, 9, 'status_changed', 1893456026000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (94, 9, 'run_ended', 1893456028000, '{"run":9,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (95, 9, 'planned', 1893456028000, '{"steps":1}');
INSERT INTO events VALUES (96, 9, 'status_changed', 1893456028000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (97, 10, 'created', 1893456028000, '{"lane":"ready","by":"maintainer","issue":15}');
INSERT INTO events VALUES (98, 10, 'claim_changed', 1893456028000, '{"claim":"asked"}');
INSERT INTO events VALUES (99, 10, 'claim_changed', 1893456028000, '{"claim":"held"}');
INSERT INTO events VALUES (100, 10, 'claimed', 1893456028000, '{"run":10,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (101, 10, 'status_changed', 1893456028000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (102, 10, 'head_changed', 1893456028000, '{"head":"00579c6e4c00519fd4e4a638afad1931fb242691"}');
INSERT INTO events VALUES (103, 10, 'pr_linked', 1893456028000, '{"number":16,"url":"http://github.invalid/acme/widgets/pull/16"}');
INSERT INTO events VALUES (104, 10, 'run_ended', 1893456028000, '{"run":10,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (105, 10, 'status_changed', 1893456028000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (106, 11, 'created', 1893456028000, '{"lane":"ready","by":"maintainer","issue":17}');
INSERT INTO events VALUES (107, 11, 'claim_changed', 1893456028000, '{"claim":"asked"}');
INSERT INTO events VALUES (108, 11, 'claim_changed', 1893456028000, '{"claim":"held"}');
INSERT INTO events VALUES (109, 11, 'claimed', 1893456028000, '{"run":11,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (110, 11, 'status_changed', 1893456028000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (111, 11, 'allow_requested', 1893456028000, '{"commit":"4691504c63c6c8ca727434faeb7e4d3892e3b658","url":"http://github.invalid/acme/widgets/compare/main...4691504c63c6c8ca727434faeb7e4d3892e3b658"}');
INSERT INTO events VALUES (112, 2, 'pr_merged', 1893456062000, '{"url":"http://github.invalid/acme/widgets/pull/4"}');
INSERT INTO events VALUES (113, 2, 'status_changed', 1893456062000, '{"from":"acceptance","to":"done"}');
INSERT INTO events VALUES (114, 3, 'unstacked', 1893456062000, '{"from":2}');
INSERT INTO events VALUES (115, 8, 'pr_merged', 1893456066000, '{"url":"http://github.invalid/acme/widgets/pull/13"}');
INSERT INTO events VALUES (116, 8, 'status_changed', 1893456066000, '{"from":"acceptance","to":"done"}');
INSERT INTO events VALUES (117, 7, 'completed', 1893456066000, '{"cause":"its steps are done"}');
INSERT INTO events VALUES (118, 7, 'status_changed', 1893456066000, '{"from":"todo","to":"done"}');
INSERT INTO events VALUES (119, 5, 'pr_closed', 1893456070000, '{"number":9}');
INSERT INTO events VALUES (120, 5, 'status_changed', 1893456070000, '{"from":"acceptance","to":"triage"}');
INSERT INTO events VALUES (121, 12, 'created', 1893456074000, '{"lane":"ready","by":"maintainer","issue":null}');
INSERT INTO events VALUES (122, 9, 'linked', 1893456074000, '{"parent":12}');
INSERT INTO events VALUES (123, 9, 'plan_accepted', 1893456074000, '{"by":"maintainer","cards":[12]}');
INSERT INTO events VALUES (124, 9, 'status_changed', 1893456074000, '{"from":"acceptance","to":"todo"}');
INSERT INTO events VALUES (125, 13, 'created', 1893456078000, '{"lane":"ready","by":"maintainer","issue":18}');
INSERT INTO events VALUES (126, 13, 'claim_changed', 1893456078000, '{"claim":"asked"}');
INSERT INTO events VALUES (127, 13, 'claim_changed', 1893456078000, '{"claim":"held"}');
INSERT INTO events VALUES (128, 13, 'claimed', 1893456078000, '{"run":12,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (129, 13, 'status_changed', 1893456078000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (130, 13, 'run_ended', 1893456080000, '{"run":12,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (131, 13, 'planned', 1893456080000, '{"steps":1}');
INSERT INTO events VALUES (132, 13, 'status_changed', 1893456080000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (133, 11, 'archived', 1893456082000, '{"cause":"cancelled by maintainer","said_at":"2030-01-01T00:01:22.000Z"}');
INSERT INTO events VALUES (134, 11, 'run_ended', 1893456082000, '{"run":11,"role":"author","state":"cancelled","error":"The card went to archived."}');
INSERT INTO events VALUES (135, 11, 'status_changed', 1893456082000, '{"from":"running","to":"archived"}');
INSERT INTO events VALUES (136, 14, 'created', 1893456084000, '{"lane":"ready","by":"maintainer","issue":19}');
INSERT INTO events VALUES (137, 14, 'claim_changed', 1893456084000, '{"claim":"asked"}');
INSERT INTO events VALUES (138, 14, 'claim_changed', 1893456084000, '{"claim":"held"}');
INSERT INTO events VALUES (139, 14, 'claimed', 1893456084000, '{"run":13,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (140, 14, 'status_changed', 1893456084000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (141, 14, 'run_ended', 1893456084000, '{"run":13,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (142, 14, 'completed', 1893456084000, '{"cause":"nothing to do: It is there."}');
INSERT INTO events VALUES (143, 14, 'status_changed', 1893456084000, '{"from":"running","to":"done"}');
INSERT INTO events VALUES (144, 15, 'created', 1893456084000, '{"lane":"ready","by":"maintainer","issue":20}');
INSERT INTO events VALUES (145, 15, 'claim_changed', 1893456084000, '{"claim":"asked"}');
INSERT INTO events VALUES (146, 15, 'claim_changed', 1893456084000, '{"claim":"held"}');
INSERT INTO events VALUES (147, 15, 'claimed', 1893456084000, '{"run":14,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (148, 15, 'status_changed', 1893456084000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (149, 15, 'run_ended', 1893456084000, '{"run":14,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (150, 15, 'blocked', 1893456084000, '{"kind":"needs_input","reason":"Which colour?"}');
INSERT INTO events VALUES (151, 15, 'status_changed', 1893456084000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (152, 10, 'feedback_received', 1893456086000, '{"feedback":1,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (153, 10, 'assigned', 1893456086000, '{"author":"writer"}');
INSERT INTO events VALUES (154, 10, 'unblocked', 1893456086000, '{"cause":"route"}');
INSERT INTO events VALUES (155, 10, 'status_changed', 1893456086000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (156, 10, 'claimed', 1893456086000, '{"run":15,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (157, 10, 'status_changed', 1893456086000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (158, 10, 'head_changed', 1893456088000, '{"head":"6e1019a7cd98f3f223ca6cec6f5adfb6eeaf0913"}');
INSERT INTO events VALUES (159, 10, 'run_ended', 1893456088000, '{"run":15,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (160, 10, 'status_changed', 1893456088000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (161, 16, 'created', 1893456096000, '{"lane":"ready","by":"maintainer","issue":21}');
INSERT INTO events VALUES (162, 16, 'claim_changed', 1893456096000, '{"claim":"asked"}');
INSERT INTO events VALUES (163, 16, 'claim_changed', 1893456096000, '{"claim":"held"}');
INSERT INTO events VALUES (164, 16, 'claimed', 1893456096000, '{"run":16,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (165, 16, 'status_changed', 1893456096000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (166, 16, 'head_changed', 1893456096000, '{"head":"9aa2a9cd3cec5461eecb56da0a00a9dbb3d147b4"}');
INSERT INTO events VALUES (167, 16, 'pr_linked', 1893456096000, '{"number":22,"url":"http://github.invalid/acme/widgets/pull/22"}');
INSERT INTO events VALUES (168, 17, 'created', 1893456096000, '{"lane":"ready","by":"maintainer","issue":23}');
INSERT INTO events VALUES (169, 17, 'claim_changed', 1893456096000, '{"claim":"asked"}');
INSERT INTO events VALUES (170, 18, 'created', 1893456096000, '{"lane":"ready","by":"maintainer","issue":24}');
INSERT INTO events VALUES (171, 18, 'claim_changed', 1893456096000, '{"claim":"asked"}');
INSERT INTO comments VALUES (1, 10, 'audit', NULL, 'kanbounce', 1893456086000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/16:

Add six.', NULL, NULL, NULL);
INSERT INTO runs VALUES (1, 1, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456002000, NULL, 1893456004000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"lower","body":"Write lower.txt.","after":[]},{"key":"s1","title":"upper","body":"Write upper.txt.","after":["s0"]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (2, 2, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"12ca39839ea6617c17571c252d0af57ab121bc49","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456006000, NULL, 1893456008000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456008000);
INSERT INTO runs VALUES (3, 3, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"bc1516ebb3f6b4a16efd9c44a0498b45b51cf5f4","onto":null,"changed":true,"base":"12ca39839ea6617c17571c252d0af57ab121bc49"}', NULL, 1893456008000, NULL, 1893456008000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456008000);
INSERT INTO runs VALUES (4, 4, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456010000, NULL, 1893456012000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"closed","body":"Write closed.txt.","after":[]},{"key":"s1","title":"stranded","body":"Write stranded.txt.","after":["s0"]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (5, 5, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"fc528add3f882e4e316a5f92e2588c35dc4c57cc","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456014000, NULL, 1893456016000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456016000);
INSERT INTO runs VALUES (6, 6, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"9aa945207b428b54db41daab4cf198ef26d839d3","onto":null,"changed":true,"base":"fc528add3f882e4e316a5f92e2588c35dc4c57cc"}', NULL, 1893456016000, NULL, 1893456016000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456016000);
INSERT INTO runs VALUES (7, 7, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456018000, NULL, 1893456020000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"only step","body":"Write only-step.txt.","after":[]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (8, 8, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"7a3fa1138de07e809888c6030151668aa7d9d587","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456022000, NULL, 1893456024000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456024000);
INSERT INTO runs VALUES (9, 9, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456026000, NULL, 1893456028000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"step with no issue","body":"Write step-with-no-issue.txt.","after":[]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (10, 10, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"00579c6e4c00519fd4e4a638afad1931fb242691","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456028000, NULL, 1893456028000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456028000);
INSERT INTO runs VALUES (11, 11, 'author', 'fresh', 'writer', 'local', NULL, 'cancelled', NULL, '{"commit":"4691504c63c6c8ca727434faeb7e4d3892e3b658","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', 'The card went to archived.', 1893456028000, NULL, 1893456082000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456028000);
INSERT INTO runs VALUES (12, 13, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c","onto":null,"changed":false,"base":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c"}', NULL, 1893456078000, NULL, 1893456080000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"some step","body":"Write some-step.txt.","after":[]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (13, 14, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c","onto":null,"changed":false,"base":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c"}', NULL, 1893456084000, NULL, 1893456084000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"nothing_to_do":"It is there."}', '[]', '[]', NULL);
INSERT INTO runs VALUES (14, 15, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c","onto":null,"changed":false,"base":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c"}', NULL, 1893456084000, NULL, 1893456084000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[],"blocked":{"kind":"needs_input","reason":"Which colour?"}}', '[]', '[]', NULL);
INSERT INTO runs VALUES (15, 10, 'author', 'rework', 'writer', 'local', NULL, 'succeeded', '00579c6e4c00519fd4e4a638afad1931fb242691', '{"commit":"6e1019a7cd98f3f223ca6cec6f5adfb6eeaf0913","onto":"00579c6e4c00519fd4e4a638afad1931fb242691","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456086000, NULL, 1893456088000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[{"feedback":1,"outcome":"fixed","body":"Done."}]}', '[]', '[]', 1893456088000);
INSERT INTO runs VALUES (16, 16, 'author', 'fresh', 'writer', 'local', NULL, 'publishing', NULL, '{"commit":"9aa2a9cd3cec5461eecb56da0a00a9dbb3d147b4","onto":null,"changed":true,"base":"1b0e0aa7d2a63b7c94dfc58ead49eded0919fb2c"}', 'Server Error', 1893456096000, NULL, NULL, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456096000);
INSERT INTO feedback VALUES (1, 10, 'comment:5000000096', 'comment', 'person', 'maintainer', 'addressed', 15, 'fixed', '6e1019a7cd98f3f223ca6cec6f5adfb6eeaf0913', 1893456086000, 1893456088000, NULL, '{"number":16,"id":5000000096,"url":"http://github.invalid/acme/widgets/pull/16#issuecomment-5000000096"}', 'Done.', 'Add six.', 0, NULL, 0, 1893456086000);
INSERT INTO inbox VALUES (3, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000001', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (4, '5000000001#1', 1, 1893456002000, '00000000-0000-4000-8000-000000000002', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (5, '5000000001#1', 1, 1893456002000, '00000000-0000-4000-8000-000000000003', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (6, '5000000001#1', 1, 1893456002000, '00000000-0000-4000-8000-000000000004', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (7, '5000000001#1', 1, 1893456004000, '00000000-0000-4000-8000-000000000005', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (8, '5000000001#1', 1, 1893456006000, '00000000-0000-4000-8000-000000000006', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (9, '5000000001#1', 1, 1893456006000, '00000000-0000-4000-8000-000000000007', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (10, '5000000001#2', 1, 1893456006000, '00000000-0000-4000-8000-000000000008', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (11, '5000000001#1', 1, 1893456006000, '00000000-0000-4000-8000-000000000009', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (12, '5000000001#1', 1, 1893456006000, '00000000-0000-4000-8000-000000000010', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (13, '5000000001#3', 1, 1893456006000, '00000000-0000-4000-8000-000000000011', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (14, '5000000001#1', 1, 1893456006000, '00000000-0000-4000-8000-000000000012', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (15, '5000000001', 1, 1893456008000, '00000000-0000-4000-8000-000000000013', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (17, '5000000001#4', 1, 1893456008000, '00000000-0000-4000-8000-000000000014', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (18, '5000000001#4', 1, 1893456008000, '00000000-0000-4000-8000-000000000015', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (19, '5000000001', 1, 1893456008000, '00000000-0000-4000-8000-000000000016', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (20, '5000000001', 1, 1893456008000, '00000000-0000-4000-8000-000000000017', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (21, '5000000001#1', 1, 1893456008000, '00000000-0000-4000-8000-000000000018', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (22, '5000000001#4', 1, 1893456008000, '00000000-0000-4000-8000-000000000019', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (24, '5000000001', 1, 1893456008000, '00000000-0000-4000-8000-000000000020', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (27, '5000000001#5', 1, 1893456008000, '00000000-0000-4000-8000-000000000021', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (28, '5000000001#5', 1, 1893456008000, '00000000-0000-4000-8000-000000000022', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (29, '5000000001', 1, 1893456008000, '00000000-0000-4000-8000-000000000023', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (30, '5000000001#1', 1, 1893456008000, '00000000-0000-4000-8000-000000000024', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (31, '5000000001#5', 1, 1893456008000, '00000000-0000-4000-8000-000000000025', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (32, '5000000001#6', 1, 1893456008000, '00000000-0000-4000-8000-000000000026', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (33, '5000000001#6', 1, 1893456010000, '00000000-0000-4000-8000-000000000027', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (34, '5000000001#6', 1, 1893456010000, '00000000-0000-4000-8000-000000000028', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (35, '5000000001#6', 1, 1893456010000, '00000000-0000-4000-8000-000000000029', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (36, '5000000001#6', 1, 1893456012000, '00000000-0000-4000-8000-000000000030', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (37, '5000000001#6', 1, 1893456014000, '00000000-0000-4000-8000-000000000031', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (38, '5000000001#6', 1, 1893456014000, '00000000-0000-4000-8000-000000000032', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (39, '5000000001#7', 1, 1893456014000, '00000000-0000-4000-8000-000000000033', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (40, '5000000001#6', 1, 1893456014000, '00000000-0000-4000-8000-000000000034', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (41, '5000000001#6', 1, 1893456014000, '00000000-0000-4000-8000-000000000035', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (42, '5000000001#8', 1, 1893456014000, '00000000-0000-4000-8000-000000000036', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (43, '5000000001#6', 1, 1893456014000, '00000000-0000-4000-8000-000000000037', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (44, '5000000001', 1, 1893456016000, '00000000-0000-4000-8000-000000000038', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (46, '5000000001#9', 1, 1893456016000, '00000000-0000-4000-8000-000000000039', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (47, '5000000001#9', 1, 1893456016000, '00000000-0000-4000-8000-000000000040', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (48, '5000000001', 1, 1893456016000, '00000000-0000-4000-8000-000000000041', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (49, '5000000001', 1, 1893456016000, '00000000-0000-4000-8000-000000000042', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (50, '5000000001#6', 1, 1893456016000, '00000000-0000-4000-8000-000000000043', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (51, '5000000001#9', 1, 1893456016000, '00000000-0000-4000-8000-000000000044', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (53, '5000000001', 1, 1893456016000, '00000000-0000-4000-8000-000000000045', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (56, '5000000001#10', 1, 1893456016000, '00000000-0000-4000-8000-000000000046', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (57, '5000000001#10', 1, 1893456016000, '00000000-0000-4000-8000-000000000047', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (58, '5000000001', 1, 1893456016000, '00000000-0000-4000-8000-000000000048', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (59, '5000000001#6', 1, 1893456016000, '00000000-0000-4000-8000-000000000049', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (60, '5000000001#10', 1, 1893456016000, '00000000-0000-4000-8000-000000000050', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (61, '5000000001#11', 1, 1893456016000, '00000000-0000-4000-8000-000000000051', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (62, '5000000001#11', 1, 1893456018000, '00000000-0000-4000-8000-000000000052', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (63, '5000000001#11', 1, 1893456018000, '00000000-0000-4000-8000-000000000053', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (64, '5000000001#11', 1, 1893456018000, '00000000-0000-4000-8000-000000000054', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (65, '5000000001#11', 1, 1893456020000, '00000000-0000-4000-8000-000000000055', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (66, '5000000001#11', 1, 1893456022000, '00000000-0000-4000-8000-000000000056', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (67, '5000000001#11', 1, 1893456022000, '00000000-0000-4000-8000-000000000057', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (68, '5000000001#12', 1, 1893456022000, '00000000-0000-4000-8000-000000000058', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (69, '5000000001#11', 1, 1893456022000, '00000000-0000-4000-8000-000000000059', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (70, '5000000001#11', 1, 1893456022000, '00000000-0000-4000-8000-000000000060', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (71, '5000000001', 1, 1893456024000, '00000000-0000-4000-8000-000000000061', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (73, '5000000001#13', 1, 1893456024000, '00000000-0000-4000-8000-000000000062', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (74, '5000000001#13', 1, 1893456024000, '00000000-0000-4000-8000-000000000063', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (75, '5000000001', 1, 1893456024000, '00000000-0000-4000-8000-000000000064', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (76, '5000000001', 1, 1893456024000, '00000000-0000-4000-8000-000000000065', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (77, '5000000001#11', 1, 1893456024000, '00000000-0000-4000-8000-000000000066', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (78, '5000000001#13', 1, 1893456024000, '00000000-0000-4000-8000-000000000067', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (80, '5000000001#14', 1, 1893456024000, '00000000-0000-4000-8000-000000000068', 0, 'done', NULL, 0, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO inbox VALUES (81, '5000000001#14', 1, 1893456026000, '00000000-0000-4000-8000-000000000069', 0, 'done', NULL, 0, 0, NULL, 1893456026000, 'null', 0);
INSERT INTO inbox VALUES (82, '5000000001#14', 1, 1893456026000, '00000000-0000-4000-8000-000000000070', 0, 'done', NULL, 0, 0, NULL, 1893456026000, 'null', 0);
INSERT INTO inbox VALUES (83, '5000000001#14', 1, 1893456026000, '00000000-0000-4000-8000-000000000071', 0, 'done', NULL, 0, 0, NULL, 1893456026000, 'null', 0);
INSERT INTO inbox VALUES (84, '5000000001#14', 1, 1893456028000, '00000000-0000-4000-8000-000000000072', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (85, '5000000001#15', 1, 1893456028000, '00000000-0000-4000-8000-000000000073', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (86, '5000000001#15', 1, 1893456028000, '00000000-0000-4000-8000-000000000074', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (87, '5000000001#15', 1, 1893456028000, '00000000-0000-4000-8000-000000000075', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (88, '5000000001', 1, 1893456028000, '00000000-0000-4000-8000-000000000076', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (90, '5000000001#16', 1, 1893456028000, '00000000-0000-4000-8000-000000000077', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (91, '5000000001#16', 1, 1893456028000, '00000000-0000-4000-8000-000000000078', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (92, '5000000001', 1, 1893456028000, '00000000-0000-4000-8000-000000000079', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (93, '5000000001', 1, 1893456028000, '00000000-0000-4000-8000-000000000080', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (94, '5000000001#16', 1, 1893456028000, '00000000-0000-4000-8000-000000000081', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (96, '5000000001#17', 1, 1893456028000, '00000000-0000-4000-8000-000000000082', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (97, '5000000001#17', 1, 1893456028000, '00000000-0000-4000-8000-000000000083', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (98, '5000000001#17', 1, 1893456028000, '00000000-0000-4000-8000-000000000084', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (99, '5000000001#17', 1, 1893456028000, '00000000-0000-4000-8000-000000000085', 0, 'done', NULL, 0, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO inbox VALUES (147, '5000000001#4', 1, 1893456062000, '00000000-0000-4000-8000-000000000086', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (148, '5000000001', 1, 1893456062000, '00000000-0000-4000-8000-000000000087', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (149, '5000000001#2', 1, 1893456062000, '00000000-0000-4000-8000-000000000088', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (156, '5000000001', 1, 1893456062000, '00000000-0000-4000-8000-000000000089', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (157, '5000000001#1', 1, 1893456062000, '00000000-0000-4000-8000-000000000090', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (158, '5000000001#5', 1, 1893456062000, '00000000-0000-4000-8000-000000000091', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (159, '5000000001#4', 1, 1893456062000, '00000000-0000-4000-8000-000000000092', 0, 'done', NULL, 0, 0, NULL, 1893456062000, 'null', 0);
INSERT INTO inbox VALUES (160, '5000000001#13', 1, 1893456066000, '00000000-0000-4000-8000-000000000093', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (161, '5000000001', 1, 1893456066000, '00000000-0000-4000-8000-000000000094', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (162, '5000000001#12', 1, 1893456066000, '00000000-0000-4000-8000-000000000095', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (167, '5000000001', 1, 1893456066000, '00000000-0000-4000-8000-000000000096', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (168, '5000000001#11', 1, 1893456066000, '00000000-0000-4000-8000-000000000097', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (169, '5000000001#13', 1, 1893456066000, '00000000-0000-4000-8000-000000000098', 0, 'done', NULL, 0, 0, NULL, 1893456066000, 'null', 0);
INSERT INTO inbox VALUES (170, '5000000001#9', 1, 1893456070000, '00000000-0000-4000-8000-000000000099', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (171, '5000000001', 1, 1893456070000, '00000000-0000-4000-8000-000000000100', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (172, '5000000001#6', 1, 1893456070000, '00000000-0000-4000-8000-000000000101', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (173, '5000000001#10', 1, 1893456070000, '00000000-0000-4000-8000-000000000102', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (174, '5000000001#9', 1, 1893456070000, '00000000-0000-4000-8000-000000000103', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (175, '5000000001#7', 1, 1893456070000, '00000000-0000-4000-8000-000000000104', 0, 'done', NULL, 0, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO inbox VALUES (176, '5000000001#14', 1, 1893456074000, '00000000-0000-4000-8000-000000000105', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (177, '5000000001#14', 1, 1893456074000, '00000000-0000-4000-8000-000000000106', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (178, '5000000001#14', 1, 1893456074000, '00000000-0000-4000-8000-000000000107', 0, 'done', NULL, 0, 0, NULL, 1893456074000, 'null', 0);
INSERT INTO inbox VALUES (179, '5000000001#18', 1, 1893456076000, '00000000-0000-4000-8000-000000000108', 0, 'done', NULL, 0, 0, NULL, 1893456076000, 'null', 0);
INSERT INTO inbox VALUES (180, '5000000001#18', 1, 1893456078000, '00000000-0000-4000-8000-000000000109', 0, 'done', NULL, 0, 0, NULL, 1893456078000, 'null', 0);
INSERT INTO inbox VALUES (181, '5000000001#18', 1, 1893456078000, '00000000-0000-4000-8000-000000000110', 0, 'done', NULL, 0, 0, NULL, 1893456078000, 'null', 0);
INSERT INTO inbox VALUES (182, '5000000001#18', 1, 1893456078000, '00000000-0000-4000-8000-000000000111', 0, 'done', NULL, 0, 0, NULL, 1893456078000, 'null', 0);
INSERT INTO inbox VALUES (183, '5000000001#17', 1, 1893456082000, '00000000-0000-4000-8000-000000000112', 0, 'done', NULL, 0, 0, NULL, 1893456082000, 'null', 0);
INSERT INTO inbox VALUES (184, '5000000001#17', 1, 1893456082000, '00000000-0000-4000-8000-000000000113', 0, 'done', NULL, 0, 0, NULL, 1893456082000, 'null', 0);
INSERT INTO inbox VALUES (185, '5000000001#19', 1, 1893456084000, '00000000-0000-4000-8000-000000000114', 0, 'done', NULL, 0, 0, NULL, 1893456084000, 'null', 0);
INSERT INTO inbox VALUES (186, '5000000001#19', 1, 1893456084000, '00000000-0000-4000-8000-000000000115', 0, 'done', NULL, 0, 0, NULL, 1893456084000, 'null', 0);
INSERT INTO inbox VALUES (187, '5000000001#19', 1, 1893456084000, '00000000-0000-4000-8000-000000000116', 0, 'done', NULL, 0, 0, NULL, 1893456084000, 'null', 0);
INSERT INTO inbox VALUES (188, '5000000001#20', 1, 1893456084000, '00000000-0000-4000-8000-000000000117', 0, 'done', NULL, 0, 0, NULL, 1893456084000, 'null', 0);
INSERT INTO inbox VALUES (189, '5000000001#20', 1, 1893456084000, '00000000-0000-4000-8000-000000000118', 0, 'done', NULL, 0, 0, NULL, 1893456084000, 'null', 0);
INSERT INTO inbox VALUES (190, '5000000001#20', 1, 1893456084000, '00000000-0000-4000-8000-000000000119', 0, 'done', NULL, 0, 0, NULL, 1893456084000, 'null', 0);
INSERT INTO inbox VALUES (191, '5000000001#16', 1, 1893456086000, '00000000-0000-4000-8000-000000000120', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (192, '5000000001', 1, 1893456086000, '00000000-0000-4000-8000-000000000121', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (193, '5000000001#16', 1, 1893456086000, '00000000-0000-4000-8000-000000000122', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (194, '5000000001#16', 1, 1893456088000, '00000000-0000-4000-8000-000000000123', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (195, '5000000001', 1, 1893456088000, '00000000-0000-4000-8000-000000000124', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (196, '5000000001#16', 1, 1893456088000, '00000000-0000-4000-8000-000000000125', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (198, '5000000001', 1, 1893456088000, '00000000-0000-4000-8000-000000000126', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (199, '5000000001', 1, 1893456088000, '00000000-0000-4000-8000-000000000127', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (200, '5000000001', 1, 1893456088000, '00000000-0000-4000-8000-000000000128', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (201, '5000000001#16', 1, 1893456088000, '00000000-0000-4000-8000-000000000129', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (202, '5000000001#16', 1, 1893456088000, '00000000-0000-4000-8000-000000000130', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (203, '5000000001#16', 1, 1893456090000, '00000000-0000-4000-8000-000000000131', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (204, '5000000001#16', 1, 1893456094000, '00000000-0000-4000-8000-000000000132', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (205, '5000000001#21', 1, 1893456096000, '00000000-0000-4000-8000-000000000133', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (206, '5000000001#21', 1, 1893456096000, '00000000-0000-4000-8000-000000000134', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (209, '5000000001', 1, 1893456096000, '00000000-0000-4000-8000-000000000135', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (210, '5000000001#21', 1, 1893456096000, '00000000-0000-4000-8000-000000000136', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (211, '5000000001#16', 1, 1893456096000, '00000000-0000-4000-8000-000000000137', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (212, '5000000001', 1, 1893456096000, '00000000-0000-4000-8000-000000000138', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (213, '5000000001#22', 1, 1893456096000, '00000000-0000-4000-8000-000000000139', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (214, 'later pull:5000000001#22', 0, 1893456097000, 'later pull:5000000001#22', 1, 'waiting', 1893456097000, 0, 0, NULL, NULL, '{"name":"kanbounce_reminder","body":{"repoId":5000000001,"number":22,"read":"pull","tries":1}}', 0);
INSERT INTO inbox VALUES (215, '5000000001', 1, 1893456096000, '00000000-0000-4000-8000-000000000140', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (216, '5000000001#22', 1, 1893456096000, '00000000-0000-4000-8000-000000000141', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (217, '5000000001#23', 1, 1893456096000, '00000000-0000-4000-8000-000000000142', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (218, '5000000001#23', 1, 1893456096000, '00000000-0000-4000-8000-000000000143', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (219, '5000000001#23', 1, 1893456096000, '00000000-0000-4000-8000-000000000144', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (220, '5000000001#24', 1, 1893456096000, '00000000-0000-4000-8000-000000000145', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO inbox VALUES (221, '5000000001#24', 1, 1893456096000, '00000000-0000-4000-8000-000000000146', 0, 'done', NULL, 0, 0, NULL, 1893456096000, 'null', 0);
INSERT INTO outbox VALUES (14, 'K2:talk', 2, 1893456008000, 'K2:review:4:12ca39839ea6617c17571c252d0af57ab121bc49', 0, 'done', NULL, 1, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO outbox VALUES (19, 'K3:work', 3, 1893456008000, 'K3:follow:12ca39839ea6617c17571c252d0af57ab121bc49:5:0', 0, 'done', NULL, 1, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO outbox VALUES (21, 'K3:talk', 2, 1893456008000, 'K3:review:5:bc1516ebb3f6b4a16efd9c44a0498b45b51cf5f4', 0, 'done', NULL, 1, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO outbox VALUES (40, 'K5:talk', 2, 1893456016000, 'K5:review:9:fc528add3f882e4e316a5f92e2588c35dc4c57cc', 0, 'done', NULL, 1, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO outbox VALUES (45, 'K6:work', 3, 1893456016000, 'K6:follow:fc528add3f882e4e316a5f92e2588c35dc4c57cc:10:0', 0, 'done', NULL, 1, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO outbox VALUES (47, 'K6:talk', 2, 1893456016000, 'K6:review:10:9aa945207b428b54db41daab4cf198ef26d839d3', 0, 'done', NULL, 1, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO outbox VALUES (64, 'K8:talk', 2, 1893456024000, 'K8:review:13:7a3fa1138de07e809888c6030151668aa7d9d587', 0, 'done', NULL, 1, 0, NULL, 1893456024000, 'null', 0);
INSERT INTO outbox VALUES (73, 'K10:talk', 2, 1893456028000, 'K10:review:16:00579c6e4c00519fd4e4a638afad1931fb242691', 0, 'done', NULL, 1, 0, NULL, 1893456028000, 'null', 0);
INSERT INTO outbox VALUES (112, 'K3:work', 3, 1893456062000, 'K3:unstack:12ca39839ea6617c17571c252d0af57ab121bc49:5:0', 0, 'waiting', 1893456062000, 0, 0, NULL, NULL, '{"kind":"restack","cardId":3,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (116, 'K7:talk', 2, 1893456066000, NULL, 0, 'waiting', 1893456066000, 0, 0, NULL, NULL, '{"kind":"close_issue","cardId":7,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (120, 'K5:talk', 2, 1893456070000, 'K5:stop:119', 0, 'done', NULL, 1, 0, NULL, 1893456070000, 'null', 0);
INSERT INTO outbox VALUES (122, 'K6:talk', 2, 1893456070000, 'K6:dead end:5:1893456070000', 0, 'waiting', 1893456070000, 0, 0, NULL, NULL, '{"kind":"caution","cardId":6,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (125, 'K9:work', 3, 1893456074000, NULL, 0, 'waiting', 1893456074000, 0, 0, NULL, NULL, '{"kind":"step_issue","cardId":12,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (130, 'K13:talk', 2, 1893456080000, NULL, 0, 'waiting', 1893456080000, 0, 0, NULL, NULL, '{"kind":"plan","runId":12,"cardId":13,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (131, 'K11:work', 3, 1893456082000, NULL, 0, 'waiting', 1893456082000, 0, 0, NULL, NULL, '{"kind":"unshow","cardId":11,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (134, 'K14:talk', 2, 1893456084000, NULL, 0, 'waiting', 1893456084000, 0, 0, NULL, NULL, '{"kind":"nothing_to_do","reason":"It is there.","cardId":14,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (136, 'K15:talk', 2, 1893456084000, 'K15:stop:150', 0, 'waiting', 1893456084000, 0, 0, NULL, NULL, '{"kind":"question","text":"Which colour?","stopSeq":150,"cardId":15,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (144, 'K10:talk', 2, 1893456088000, 'K10:review:16:6e1019a7cd98f3f223ca6cec6f5adfb6eeaf0913', 0, 'done', NULL, 1, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO outbox VALUES (145, 'K10:work', 3, 1893456088000, NULL, 0, 'waiting', 1893456088000, 0, 0, NULL, NULL, '{"kind":"auto_merge_off","runId":15,"cardId":10,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (147, '5000000001:lessons:talk', 2, 1893456090000, NULL, 0, 'waiting', 1893456090000, 0, 0, NULL, NULL, '{"kind":"lesson","repoId":5000000001,"text":"Never log a password.","url":"http://github.invalid/acme/widgets/pull/16#issuecomment-5000000101","tell":{"number":16,"answers":"comment:5000000101@fz-eEwd_PESSJtii"}}', 0);
INSERT INTO outbox VALUES (149, '5000000001#16:talk', 2, 1893456094000, NULL, 0, 'waiting', 1893456094000, 0, 0, NULL, NULL, '{"kind":"comment","number":16,"body":"| Command | On | What it does |\n| --- | --- | --- |\n| `/kanban help` | anywhere | List the commands. |\n| `/kanban status` | a card''s issue or PR | Say whose turn it is, and why. |\n| `/kanban start [PROFILE] [base=BRANCH]` | an issue | Make a card of this issue, as the label does. |\n| `/kanban plan [PROFILE] [base=BRANCH]` | an issue | Split this issue into steps first. |\n| `/kanban review` | a PR | Have the reviewer comment on it. Nothing is pushed. |\n| `/kanban revise TEXT` | a card''s issue or PR | Send TEXT to the author as feedback. |\n| `/kanban remember TEXT` | anywhere | Propose TEXT as a lesson for every later agent. |\n| `/kanban allow [COMMIT or always]` | a card''s issue or PR | Let the work on a non-writer''s issue be pushed, so that CI runs it. Read it first. |\n| `/kanban accept` | a card''s issue or PR | Pass the review. On a plan in acceptance, make its steps. |\n| `/kanban steer TEXT` | a card''s issue or PR | End the live run, and start the author at once with its work so far and this feedback. |\n| `/kanban promote LINK` | a card''s issue or PR | Turn a comment that was kept as context into feedback. |\n| `/kanban unblock` | a card''s issue or PR | Let a stopped or held card go on, with no new feedback. |\n| `/kanban retry [fresh]` | a card''s issue or PR | Run again what failed or stopped. In acceptance, review again. `fresh` throws away unpushed work first. |\n| `/kanban resume` | a card''s issue or PR | End the card''s pause. |\n| `/kanban assign PROFILE` | a card''s issue or PR | Make PROFILE the author. |\n| `/kanban pause` | a card''s issue or PR | Start no agent on the card. A live run finishes, and feedback is still recorded. |\n| `/kanban block WHY` | a card''s issue or PR | Stop the card until a person frees it. A live run is cancelled. |\n| `/kanban cancel` | a card''s issue or PR | Give the card up. A live run is cancelled, and its pull request stays open. |\n| `/kanban note TEXT` | a card''s issue or PR | Leave a remark that is not feedback. |\n| `/kanban adopt` | a PR | Make an open pull request the card''s own, so that the agents review it and push to it. |","answers":["comment:5000000103@23b9LMonKR_kcTui"],"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (160, 'K16:work', 3, 1893456096000, NULL, 0, 'waiting', 1893456097000, 1, 1, 'Server Error', NULL, '{"kind":"publish","runId":16,"cardId":16,"repoId":5000000001}', 0);
INSERT INTO outbox VALUES (162, '5000000001#23:talk', 2, 1893456096000, NULL, 0, 'waiting', 1893456097000, 1, 1, 'Server Error', NULL, '{"kind":"claim","cardId":17,"repoId":5000000001,"number":23,"isTakeover":false}', 0);
INSERT INTO outbox VALUES (163, '5000000001#24:talk', 2, 1893456096000, NULL, 0, 'waiting', 1893456096000, 0, 0, NULL, NULL, '{"kind":"claim","cardId":18,"repoId":5000000001,"number":24,"isTakeover":false}', 0);
INSERT INTO board VALUES (1, 0, 'kanbounce', '92ee7b93', 4400000001);
INSERT INTO repo_reads VALUES (5000000001, '_kSozM2J7a5wtUxe', 1893456030000, 'kanbounce', 'd2d5a2e18fca5d41ab8f18c40e7e737f436aca8d', '{"time":1893456028000,"seen":["C8IHuQmswNVaQ718","4LMLCP46chvWRM4Q","CyMCgw7FA_kGvpCx","HBG-6jorH5jqEyZt","NBjwgu774cjdVLib","iBeil0z71epzsJZ2","toOs0uwBRb602hoU","jN6_NSW1T3I1E7-Z","lkCy1ODiX3oMcyaW","GRiAfd06YrFX_vVx","u0jYfYmrhIdOve9h","z1cRuomxM4c1LjL3","XgCI43MKudAoudNp","liOnJwc9ZsWIHdrC","0EpwX1jPW-0_iRov","SGLvASmf1tqT1bpJ","2spPc_fEmuM9cr9I"],"fresh":["2spPc_fEmuM9cr9I","SGLvASmf1tqT1bpJ","0EpwX1jPW-0_iRov","liOnJwc9ZsWIHdrC","XgCI43MKudAoudNp","z1cRuomxM4c1LjL3","u0jYfYmrhIdOve9h","GRiAfd06YrFX_vVx","lkCy1ODiX3oMcyaW","jN6_NSW1T3I1E7-Z","toOs0uwBRb602hoU","iBeil0z71epzsJZ2","NBjwgu774cjdVLib","HBG-6jorH5jqEyZt","CyMCgw7FA_kGvpCx","4LMLCP46chvWRM4Q","C8IHuQmswNVaQ718"],"owed":1}', '{"time":1893456028000,"seen":["tzg1mpRpWNdZ1HLR","B9FnTd8Vd-oQjnkW","5mauixJyoTl7Wf_4","P9sanKJQMteWUQOB","akmoCiR4TFNnn7ix","FpDkGA8VnyQMERT8","fffkWGdrNqMkqCpy","Z8UiNmnswOLHLGhz","P2O0foHP9QA9j4am","o_7vj_l7IWfI7uBn","TE8OodSglezX6d6z","IbR0zeyoG45EJFav","d273MaeVrV4STPVn","jr9WIBSSHZS_59x9","q8r_-XMz4C0MFvs-","L7Diuz5hCQ0fwipg","iwny7GTCJ8MMXTqA","bFKH4_GrDX1G0Q93","u57nNoHKdTwc93uJ","54EYW7VyK4hwlgcV","RtsZZIeL4rScZ3Q6","nL1m5AuyRJyaqpiF","5KqXiu4Mg9F617Em","5gCIAoq_CGE8fHxF","IUEJoijUm4H069Ij","5R8XfU5cCO6PmfWP","l02KCzJSvDAwNdsn","3ilKtJWVI0mO926z","3mLF-AZaqxFHb8qo","XUsQAqD5hn_C4VD5","AzYJqVx6u_eK6N6w","erTxXE3DPS7YP_iW","sWDKejKjTBrZLGPJ","EOI2NXkRhc2jiGO4"],"fresh":["EOI2NXkRhc2jiGO4","XUsQAqD5hn_C4VD5","IUEJoijUm4H069Ij","RtsZZIeL4rScZ3Q6","L7Diuz5hCQ0fwipg","IbR0zeyoG45EJFav","Z8UiNmnswOLHLGhz"],"owed":2}', '2030-01-01T00:00:28Z');
INSERT INTO labellings VALUES (5000000001, 15, 5000000062, 1893456028000);
INSERT INTO labellings VALUES (5000000001, 17, 5000000069, 1893456028000);
INSERT INTO labellings VALUES (5000000001, 19, 5000000090, 1893456084000);
INSERT INTO labellings VALUES (5000000001, 20, 5000000093, 1893456084000);
INSERT INTO labellings VALUES (5000000001, 21, 5000000105, 1893456096000);
INSERT INTO labellings VALUES (5000000001, 23, 5000000112, 1893456096000);
INSERT INTO labellings VALUES (5000000001, 24, 5000000115, 1893456096000);
INSERT INTO posts VALUES (5000000001, '1-o5uatdjk', '5000000006');
INSERT INTO posts VALUES (5000000001, '128-o5uav06o', '5000000085');
INSERT INTO posts VALUES (5000000001, '133-o5uav4tc', '5000000091');
INSERT INTO posts VALUES (5000000001, '135-o5uav4tc', '5000000094');
INSERT INTO posts VALUES (5000000001, '159-o5uave2o', '5000000106');
INSERT INTO posts VALUES (5000000001, '27-o5uatjps', '5000000026');
INSERT INTO posts VALUES (5000000001, '53-o5uatpw0', '5000000045');
INSERT INTO posts VALUES (5000000001, '66-o5uatw28', '5000000058');
INSERT INTO posts VALUES (5000000001, '70-o5uatxls', '5000000063');
INSERT INTO posts VALUES (5000000001, '74-o5uatxls', '5000000070');
INSERT INTO posts VALUES (5000000001, 'comment:5000000005', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000010', 'ExC3aUDVnvDtXiK-');
INSERT INTO posts VALUES (5000000001, 'comment:5000000025', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000029', 'ExC3aUDVnvDtXiK-');
INSERT INTO posts VALUES (5000000001, 'comment:5000000044', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000048', 'ExC3aUDVnvDtXiK-');
INSERT INTO posts VALUES (5000000001, 'comment:5000000057', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000080', 'ExC3aUDVnvDtXiK-');
INSERT INTO posts VALUES (5000000001, 'comment:5000000084', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000087', 'JGbj-gxLbWbh6B30');
INSERT INTO posts VALUES (5000000001, 'comment:5000000096', '-yunH4RMJpaAFivS');
INSERT INTO posts VALUES (5000000001, 'comment:5000000101', 'fz-eEwd_PESSJtii');
INSERT INTO posts VALUES (5000000001, 'comment:5000000103', '23b9LMonKR_kcTui');
INSERT INTO posts VALUES (5000000001, 'description:16', 'ZvhfCUJncKZmGRdN');
INSERT INTO status_comments VALUES (5000000001, 1, 5000000013, 'YXjYfG7TQVpT_cs2');
INSERT INTO status_comments VALUES (5000000001, 4, 5000000018, 'bEqAvRkY3yA4LE0g');
INSERT INTO status_comments VALUES (5000000001, 5, 5000000022, 'bSUfT3v-7FFAk89I');
INSERT INTO status_comments VALUES (5000000001, 6, 5000000032, 'nXpxIV93bvpC-Z1I');
INSERT INTO status_comments VALUES (5000000001, 9, 5000000037, 'efhri-4X1se2sOat');
INSERT INTO status_comments VALUES (5000000001, 10, 5000000041, 'hYZa6du-KIyOlt2M');
INSERT INTO status_comments VALUES (5000000001, 11, 5000000051, 'PfecV5cUhLV1DZev');
INSERT INTO status_comments VALUES (5000000001, 13, 5000000055, 'qnm2tYTlqCy9lO5E');
INSERT INTO status_comments VALUES (5000000001, 14, 5000000082, 'JTnWuH6WpGOivs3k');
INSERT INTO status_comments VALUES (5000000001, 16, 5000000067, 'pHHuMp0IuNBIYae2');
INSERT INTO status_comments VALUES (5000000001, 22, 5000000110, 'M2gwSgZHF17ZiEjY');
INSERT INTO check_runs VALUES (2, 5000000017, '12ca39839ea6617c17571c252d0af57ab121bc49', 'V5Q122L0i6ORM3qz', 0);
INSERT INTO check_runs VALUES (3, 5000000021, 'bc1516ebb3f6b4a16efd9c44a0498b45b51cf5f4', 'kMXBrtVP8WLgZP-T', 1);
INSERT INTO check_runs VALUES (5, 5000000036, 'fc528add3f882e4e316a5f92e2588c35dc4c57cc', 'O3mCo2smvidb6hmv', 0);
INSERT INTO check_runs VALUES (6, 5000000040, '9aa945207b428b54db41daab4cf198ef26d839d3', 'qJygmBuYC_ZO_hh7', 1);
INSERT INTO check_runs VALUES (8, 5000000054, '7a3fa1138de07e809888c6030151668aa7d9d587', '_8mj1rYdkTZ-3mCI', 0);
INSERT INTO check_runs VALUES (10, 5000000099, '6e1019a7cd98f3f223ca6cec6f5adfb6eeaf0913', 'SRKjq7yzB3FdCaR1', 0);
INSERT INTO check_runs VALUES (16, 5000000109, '9aa2a9cd3cec5461eecb56da0a00a9dbb3d147b4', 'Aq5uwnbLN_Vv79z2', 1);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('inbox', 221);
INSERT INTO sqlite_sequence VALUES ('cards', 18);
INSERT INTO sqlite_sequence VALUES ('outbox', 163);
INSERT INTO sqlite_sequence VALUES ('runs', 16);
