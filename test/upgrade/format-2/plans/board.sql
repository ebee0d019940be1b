INSERT INTO repos VALUES (5000000001, 'acme/widgets', 'http://github.invalid/acme/widgets', 'main', 5000000002, 1, '{}', NULL, 0, '[{"branch":"main","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null},{"branch":"kanbounce/k3-lower-44etjps","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null},{"branch":"kanbounce/k6-merged-44etpw0","requiredChecks":[],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null}]', 1893456000000, 0, 0, '[]');
INSERT INTO cards VALUES (1, 'proposed', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 1, 'maintainer', 1893456002000, NULL, 'kanbounce/k1-proposed-44etdjk', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 8, 0, 6, 0, 1893456004000, NULL, NULL, 0, 'local', 1, 1893456002000, 1893456004000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456002000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"first","body":"Write first.txt.","after":[]},{"key":"s1","title":"second","body":"Write second.txt.","after":["s0"]}],"acceptedBy":null}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (2, 'stack', 'todo', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 2, 'maintainer', 1893456010000, NULL, 'kanbounce/k2-stack-44etgmo', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 23, 0, 14, 0, 1893456008000, NULL, NULL, 0, 'local', 1, 1893456006000, 1893456010000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456006000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"lower","body":"Write lower.txt.","after":[],"card":3},{"key":"s1","title":"upper","body":"Write upper.txt.","after":["s0"],"card":4}],"acceptedBy":"maintainer"}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (3, 'lower', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 3, 'maintainer', 1893456010000, NULL, 'kanbounce/k3-lower-44etjps', 'main', '{"number":5,"url":"http://github.invalid/acme/widgets/pull/5","state":"open","draft":false,"queued":false,"openedAt":1893456012000,"closedAt":null,"ownDraft":false}', 'e02b1780d53d0e6fcd8b44f04de2b5823456f3ee', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 33, 32, 32, 0, 1893456012000, NULL, NULL, 0, 'local', 1, 1893456010000, 1893456012000, 'Write lower.txt.

A step of http://github.invalid/acme/widgets/issues/2.', 1893456012000, 0, 3, 0, NULL, '[]', 'held', 0, NULL, 1893456010000, 'Worked on it.

Closes #3

<sub>Card K3, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:44e1190a -->
<!-- kanbounce:16-o5uatl9c -->', 'change', NULL, NULL, 2, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (4, 'upper', 'acceptance', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 4, 'maintainer', 1893456010000, NULL, 'kanbounce/k4-upper-44etjps', 'kanbounce/k3-lower-44etjps', '{"number":6,"url":"http://github.invalid/acme/widgets/pull/6","state":"open","draft":false,"queued":false,"openedAt":1893456012000,"closedAt":null,"ownDraft":false}', 'c77998c4ead85e6aa1dc337c582a06d0a52a5a4b', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 42, 41, 41, 0, 1893456012000, NULL, NULL, 0, 'local', 1, 1893456010000, 1893456012000, 'Write upper.txt.

A step of http://github.invalid/acme/widgets/issues/2.', 1893456012000, 0, 4, 0, NULL, '[]', 'held', 0, NULL, 1893456010000, 'Worked on it.

Closes #4

<sub>Card K4, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:44e1190a -->
<!-- kanbounce:22-o5uatl9c -->', 'change', NULL, NULL, 2, NULL, 3, NULL, 0, 0, NULL, 'landing', 1);
INSERT INTO cards VALUES (5, 'stuck stack', 'todo', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 7, 'maintainer', 1893456018000, NULL, 'kanbounce/k5-stuck-stack-44etmsw', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 57, 0, 48, 0, 1893456016000, NULL, NULL, 0, 'local', 1, 1893456014000, 1893456018000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456014000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"merged","body":"Write merged.txt.","after":[],"card":6},{"key":"s1","title":"not moved","body":"Write not-moved.txt.","after":["s0"],"card":7}],"acceptedBy":"maintainer"}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (6, 'merged', 'done', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 8, 'maintainer', 1893456022000, NULL, 'kanbounce/k6-merged-44etpw0', 'main', '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10","state":"merged","draft":false,"queued":false,"openedAt":1893456020000,"closedAt":1893456022000,"ownDraft":false}', '815d3e59b6834ecd36f492e7c3d6eb04026075c9', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 78, 66, 66, 0, 1893456020000, NULL, NULL, 0, 'local', 0, 1893456018000, 1893456022000, 'Write merged.txt.

A step of http://github.invalid/acme/widgets/issues/7.', 1893456020000, 0, 6, 0, NULL, '[]', 'held', 0, NULL, 1893456018000, 'Worked on it.

Closes #8

<sub>Card K6, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:44e1190a -->
<!-- kanbounce:42-o5uatrfk -->', 'change', NULL, NULL, 5, NULL, NULL, NULL, 0, 0, '2030-01-01T00:00:22Z', NULL, 0);
INSERT INTO cards VALUES (7, 'not moved', 'blocked', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 9, 'maintainer', 1893456018000, NULL, 'kanbounce/k7-not-moved-44etpw0', 'kanbounce/k6-merged-44etpw0', '{"number":11,"url":"http://github.invalid/acme/widgets/pull/11","state":"open","draft":false,"queued":false,"openedAt":1893456020000,"closedAt":null,"ownDraft":false}', '48f9fecdafb4b9383a147d33ee2e63ebd829a320', NULL, NULL, '{"reason":"block","kind":"restack_refused","text":"Its pull request could not be moved off the merged branch below it. Server Error","from":"acceptance","seq":80}', NULL, '["restack_refused"]', 0, 0, NULL, NULL, NULL, 81, 75, 75, 0, 1893456020000, NULL, NULL, 0, 'local', 1, 1893456018000, 1893456029000, 'Write not-moved.txt.

A step of http://github.invalid/acme/widgets/issues/7.', 1893456020000, 0, 7, 0, NULL, '[]', 'held', 0, NULL, 1893456018000, 'Worked on it.

Closes #9

<sub>Card K7, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:44e1190a -->
<!-- kanbounce:48-o5uatrfk -->', 'change', NULL, NULL, 5, NULL, 6, '815d3e59b6834ecd36f492e7c3d6eb04026075c9', 0, 0, NULL, NULL, 1);
INSERT INTO cards VALUES (8, 'late stack', 'todo', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 12, 'maintainer', 1893456090000, NULL, 'kanbounce/k8-late-stack-44ev6cw', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 96, 0, 87, 0, 1893456088000, NULL, NULL, 0, 'local', 1, 1893456086000, 1893456090000, 'All of it.', 0, 0, 0, 0, NULL, '[]', 'held', 0, NULL, 1893456086000, NULL, 'plan', 'writer', '{"summary":"In parts.","steps":[{"key":"s0","title":"merged first","body":"Write merged-first.txt.","after":[],"card":9},{"key":"s1","title":"merged aside","body":"Write merged-aside.txt.","after":["s0"],"card":10}],"acceptedBy":"maintainer"}', NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (9, 'merged first', 'done', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 13, 'maintainer', 1893456094000, NULL, 'kanbounce/k9-merged-first-44ev9g0', 'main', '{"number":15,"url":"http://github.invalid/acme/widgets/pull/15","state":"merged","draft":false,"queued":false,"openedAt":1893456092000,"closedAt":1893456094000,"ownDraft":false}', 'a6023fa1be2b5615936896af31f754f21750e9e7', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 117, 105, 105, 0, 1893456092000, NULL, NULL, 0, 'local', 1, 1893456090000, 1893456094000, 'Write merged-first.txt.

A step of http://github.invalid/acme/widgets/issues/12.', 1893456092000, 0, 9, 0, NULL, '[]', 'held', 0, NULL, 1893456090000, 'Worked on it.

Closes #13

<sub>Card K9, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:44e1190a -->
<!-- kanbounce:81-o5uavazk -->', 'change', NULL, NULL, 8, NULL, NULL, NULL, 0, 0, '2030-01-01T00:01:34Z', NULL, 0);
INSERT INTO cards VALUES (10, 'merged aside', 'blocked', 0, 0, 'writer', NULL, '[]', 'worktree', NULL, 5000000001, 14, 'maintainer', 1893456090000, NULL, 'kanbounce/k10-merged-aside-44ev9g0', 'main', NULL, '8b0869c924f430b2b4b2b383864c44ba32b68586', NULL, NULL, '{"reason":"block","kind":"merged_aside","text":"http://github.invalid/acme/widgets/pull/16 was merged into the branch of K9 after that was merged, so its work has gone no further. If the card goes on, it opens a new pull request.","from":"ready","seq":119}', NULL, '["merged_aside"]', 0, 0, NULL, NULL, NULL, 120, 114, 114, 0, 1893456092000, NULL, NULL, 0, 'local', 1, 1893456090000, 1893456094000, 'Write merged-aside.txt.

A step of http://github.invalid/acme/widgets/issues/12.', 1893456092000, 0, 10, 0, NULL, '[]', 'held', 0, NULL, 1893456090000, 'Worked on it.

Closes #14

<sub>Card K10, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:44e1190a -->
<!-- kanbounce:87-o5uavazk -->', 'change', NULL, NULL, 8, NULL, NULL, 'a6023fa1be2b5615936896af31f754f21750e9e7', 0, 0, NULL, NULL, 0);
INSERT INTO parents VALUES (2, 3);
INSERT INTO parents VALUES (4, 3);
INSERT INTO parents VALUES (2, 4);
INSERT INTO parents VALUES (5, 6);
INSERT INTO parents VALUES (7, 6);
INSERT INTO parents VALUES (5, 7);
INSERT INTO parents VALUES (8, 9);
INSERT INTO parents VALUES (10, 9);
INSERT INTO parents VALUES (8, 10);
INSERT INTO events VALUES (1, 1, 'created', 1893456002000, '{"lane":"ready","by":"maintainer","issue":1}');
INSERT INTO events VALUES (2, 1, 'claim_changed', 1893456002000, '{"claim":"asked"}');
INSERT INTO events VALUES (3, 1, 'claim_changed', 1893456002000, '{"claim":"held"}');
INSERT INTO events VALUES (4, 1, 'claimed', 1893456002000, '{"run":1,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (5, 1, 'status_changed', 1893456002000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (6, 1, 'run_ended', 1893456004000, '{"run":1,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (7, 1, 'planned', 1893456004000, '{"steps":2}');
INSERT INTO events VALUES (8, 1, 'status_changed', 1893456004000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (9, 2, 'created', 1893456006000, '{"lane":"ready","by":"maintainer","issue":2}');
INSERT INTO events VALUES (10, 2, 'claim_changed', 1893456006000, '{"claim":"asked"}');
INSERT INTO events VALUES (11, 2, 'claim_changed', 1893456006000, '{"claim":"held"}');
INSERT INTO events VALUES (12, 2, 'claimed', 1893456006000, '{"run":2,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (13, 2, 'status_changed', 1893456006000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (14, 2, 'run_ended', 1893456008000, '{"run":2,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (15, 2, 'planned', 1893456008000, '{"steps":2}');
INSERT INTO events VALUES (16, 2, 'status_changed', 1893456008000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (17, 3, 'created', 1893456010000, '{"lane":"ready","by":"maintainer","issue":null}');
INSERT INTO events VALUES (18, 2, 'linked', 1893456010000, '{"parent":3}');
INSERT INTO events VALUES (19, 4, 'created', 1893456010000, '{"lane":"todo","by":"maintainer","issue":null}');
INSERT INTO events VALUES (20, 4, 'linked', 1893456010000, '{"parent":3}');
INSERT INTO events VALUES (21, 2, 'linked', 1893456010000, '{"parent":4}');
INSERT INTO events VALUES (22, 2, 'plan_accepted', 1893456010000, '{"by":"maintainer","cards":[3,4]}');
INSERT INTO events VALUES (23, 2, 'status_changed', 1893456010000, '{"from":"acceptance","to":"todo"}');
INSERT INTO events VALUES (24, 3, 'issue_opened', 1893456010000, '{"issue":3}');
INSERT INTO events VALUES (25, 3, 'claim_changed', 1893456010000, '{"claim":"held"}');
INSERT INTO events VALUES (26, 3, 'claimed', 1893456010000, '{"run":3,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (27, 3, 'status_changed', 1893456010000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (28, 4, 'issue_opened', 1893456010000, '{"issue":4}');
INSERT INTO events VALUES (29, 4, 'claim_changed', 1893456010000, '{"claim":"held"}');
INSERT INTO events VALUES (30, 3, 'head_changed', 1893456012000, '{"head":"e02b1780d53d0e6fcd8b44f04de2b5823456f3ee"}');
INSERT INTO events VALUES (31, 3, 'pr_linked', 1893456012000, '{"number":5,"url":"http://github.invalid/acme/widgets/pull/5"}');
INSERT INTO events VALUES (32, 3, 'run_ended', 1893456012000, '{"run":3,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (33, 3, 'status_changed', 1893456012000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (34, 4, 'stacked', 1893456012000, '{"on":3}');
INSERT INTO events VALUES (35, 4, 'promoted', 1893456012000, '{}');
INSERT INTO events VALUES (36, 4, 'status_changed', 1893456012000, '{"from":"todo","to":"ready"}');
INSERT INTO events VALUES (37, 4, 'claimed', 1893456012000, '{"run":4,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (38, 4, 'status_changed', 1893456012000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (39, 4, 'head_changed', 1893456012000, '{"head":"c77998c4ead85e6aa1dc337c582a06d0a52a5a4b"}');
INSERT INTO events VALUES (40, 4, 'pr_linked', 1893456012000, '{"number":6,"url":"http://github.invalid/acme/widgets/pull/6"}');
INSERT INTO events VALUES (41, 4, 'run_ended', 1893456012000, '{"run":4,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (42, 4, 'status_changed', 1893456012000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (43, 5, 'created', 1893456014000, '{"lane":"ready","by":"maintainer","issue":7}');
INSERT INTO events VALUES (44, 5, 'claim_changed', 1893456014000, '{"claim":"asked"}');
INSERT INTO events VALUES (45, 5, 'claim_changed', 1893456014000, '{"claim":"held"}');
INSERT INTO events VALUES (46, 5, 'claimed', 1893456014000, '{"run":5,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (47, 5, 'status_changed', 1893456014000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (48, 5, 'run_ended', 1893456016000, '{"run":5,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (49, 5, 'planned', 1893456016000, '{"steps":2}');
INSERT INTO events VALUES (50, 5, 'status_changed', 1893456016000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (51, 6, 'created', 1893456018000, '{"lane":"ready","by":"maintainer","issue":null}');
INSERT INTO events VALUES (52, 5, 'linked', 1893456018000, '{"parent":6}');
INSERT INTO events VALUES (53, 7, 'created', 1893456018000, '{"lane":"todo","by":"maintainer","issue":null}');
INSERT INTO events VALUES (54, 7, 'linked', 1893456018000, '{"parent":6}');
INSERT INTO events VALUES (55, 5, 'linked', 1893456018000, '{"parent":7}');
INSERT INTO events VALUES (56, 5, 'plan_accepted', 1893456018000, '{"by":"maintainer","cards":[6,7]}');
INSERT INTO events VALUES (57, 5, 'status_changed', 1893456018000, '{"from":"acceptance","to":"todo"}');
INSERT INTO events VALUES (58, 6, 'issue_opened', 1893456018000, '{"issue":8}');
INSERT INTO events VALUES (59, 6, 'claim_changed', 1893456018000, '{"claim":"held"}');
INSERT INTO events VALUES (60, 6, 'claimed', 1893456018000, '{"run":6,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (61, 6, 'status_changed', 1893456018000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (62, 7, 'issue_opened', 1893456018000, '{"issue":9}');
INSERT INTO events VALUES (63, 7, 'claim_changed', 1893456018000, '{"claim":"held"}');
INSERT INTO events VALUES (64, 6, 'head_changed', 1893456020000, '{"head":"815d3e59b6834ecd36f492e7c3d6eb04026075c9"}');
INSERT INTO events VALUES (65, 6, 'pr_linked', 1893456020000, '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10"}');
INSERT INTO events VALUES (66, 6, 'run_ended', 1893456020000, '{"run":6,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (67, 6, 'status_changed', 1893456020000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (68, 7, 'stacked', 1893456020000, '{"on":6}');
INSERT INTO events VALUES (69, 7, 'promoted', 1893456020000, '{}');
INSERT INTO events VALUES (70, 7, 'status_changed', 1893456020000, '{"from":"todo","to":"ready"}');
INSERT INTO events VALUES (71, 7, 'claimed', 1893456020000, '{"run":7,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (72, 7, 'status_changed', 1893456020000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (73, 7, 'head_changed', 1893456020000, '{"head":"48f9fecdafb4b9383a147d33ee2e63ebd829a320"}');
INSERT INTO events VALUES (74, 7, 'pr_linked', 1893456020000, '{"number":11,"url":"http://github.invalid/acme/widgets/pull/11"}');
INSERT INTO events VALUES (75, 7, 'run_ended', 1893456020000, '{"run":7,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (76, 7, 'status_changed', 1893456020000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (77, 6, 'pr_merged', 1893456022000, '{"url":"http://github.invalid/acme/widgets/pull/10"}');
INSERT INTO events VALUES (78, 6, 'status_changed', 1893456022000, '{"from":"acceptance","to":"done"}');
INSERT INTO events VALUES (79, 7, 'unstacked', 1893456022000, '{"from":6}');
INSERT INTO events VALUES (80, 7, 'blocked', 1893456029000, '{"kind":"restack_refused","reason":"Its pull request could not be moved off the merged branch below it. Server Error"}');
INSERT INTO events VALUES (81, 7, 'status_changed', 1893456029000, '{"from":"acceptance","to":"blocked"}');
INSERT INTO events VALUES (82, 8, 'created', 1893456086000, '{"lane":"ready","by":"maintainer","issue":12}');
INSERT INTO events VALUES (83, 8, 'claim_changed', 1893456086000, '{"claim":"asked"}');
INSERT INTO events VALUES (84, 8, 'claim_changed', 1893456086000, '{"claim":"held"}');
INSERT INTO events VALUES (85, 8, 'claimed', 1893456086000, '{"run":8,"role":"planner","profile":"writer"}');
INSERT INTO events VALUES (86, 8, 'status_changed', 1893456086000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (87, 8, 'run_ended', 1893456088000, '{"run":8,"role":"planner","state":"succeeded","error":null}');
INSERT INTO events VALUES (88, 8, 'planned', 1893456088000, '{"steps":2}');
INSERT INTO events VALUES (89, 8, 'status_changed', 1893456088000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (90, 9, 'created', 1893456090000, '{"lane":"ready","by":"maintainer","issue":null}');
INSERT INTO events VALUES (91, 8, 'linked', 1893456090000, '{"parent":9}');
INSERT INTO events VALUES (92, 10, 'created', 1893456090000, '{"lane":"todo","by":"maintainer","issue":null}');
INSERT INTO events VALUES (93, 10, 'linked', 1893456090000, '{"parent":9}');
INSERT INTO events VALUES (94, 8, 'linked', 1893456090000, '{"parent":10}');
INSERT INTO events VALUES (95, 8, 'plan_accepted', 1893456090000, '{"by":"maintainer","cards":[9,10]}');
INSERT INTO events VALUES (96, 8, 'status_changed', 1893456090000, '{"from":"acceptance","to":"todo"}');
INSERT INTO events VALUES (97, 9, 'issue_opened', 1893456090000, '{"issue":13}');
INSERT INTO events VALUES (98, 9, 'claim_changed', 1893456090000, '{"claim":"held"}');
INSERT INTO events VALUES (99, 9, 'claimed', 1893456090000, '{"run":9,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (100, 9, 'status_changed', 1893456090000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (101, 10, 'issue_opened', 1893456090000, '{"issue":14}');
INSERT INTO events VALUES (102, 10, 'claim_changed', 1893456090000, '{"claim":"held"}');
INSERT INTO events VALUES (103, 9, 'head_changed', 1893456092000, '{"head":"a6023fa1be2b5615936896af31f754f21750e9e7"}');
INSERT INTO events VALUES (104, 9, 'pr_linked', 1893456092000, '{"number":15,"url":"http://github.invalid/acme/widgets/pull/15"}');
INSERT INTO events VALUES (105, 9, 'run_ended', 1893456092000, '{"run":9,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (106, 9, 'status_changed', 1893456092000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (107, 10, 'stacked', 1893456092000, '{"on":9}');
INSERT INTO events VALUES (108, 10, 'promoted', 1893456092000, '{}');
INSERT INTO events VALUES (109, 10, 'status_changed', 1893456092000, '{"from":"todo","to":"ready"}');
INSERT INTO events VALUES (110, 10, 'claimed', 1893456092000, '{"run":10,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (111, 10, 'status_changed', 1893456092000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (112, 10, 'head_changed', 1893456092000, '{"head":"8b0869c924f430b2b4b2b383864c44ba32b68586"}');
INSERT INTO events VALUES (113, 10, 'pr_linked', 1893456092000, '{"number":16,"url":"http://github.invalid/acme/widgets/pull/16"}');
INSERT INTO events VALUES (114, 10, 'run_ended', 1893456092000, '{"run":10,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (115, 10, 'status_changed', 1893456092000, '{"from":"running","to":"acceptance"}');
INSERT INTO events VALUES (116, 9, 'pr_merged', 1893456094000, '{"url":"http://github.invalid/acme/widgets/pull/15"}');
INSERT INTO events VALUES (117, 9, 'status_changed', 1893456094000, '{"from":"acceptance","to":"done"}');
INSERT INTO events VALUES (118, 10, 'unstacked', 1893456094000, '{"from":9}');
INSERT INTO events VALUES (119, 10, 'blocked', 1893456094000, '{"kind":"merged_aside","reason":"http://github.invalid/acme/widgets/pull/16 was merged into the branch of K9 after that was merged, so its work has gone no further. If the card goes on, it opens a new pull request."}');
INSERT INTO events VALUES (120, 10, 'status_changed', 1893456094000, '{"from":"acceptance","to":"blocked"}');
INSERT INTO runs VALUES (1, 1, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456002000, NULL, 1893456004000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"first","body":"Write first.txt.","after":[]},{"key":"s1","title":"second","body":"Write second.txt.","after":["s0"]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (2, 2, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456006000, NULL, 1893456008000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"lower","body":"Write lower.txt.","after":[]},{"key":"s1","title":"upper","body":"Write upper.txt.","after":["s0"]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (3, 3, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"e02b1780d53d0e6fcd8b44f04de2b5823456f3ee","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456010000, NULL, 1893456012000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456012000);
INSERT INTO runs VALUES (4, 4, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"c77998c4ead85e6aa1dc337c582a06d0a52a5a4b","onto":null,"changed":true,"base":"e02b1780d53d0e6fcd8b44f04de2b5823456f3ee"}', NULL, 1893456012000, NULL, 1893456012000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456012000);
INSERT INTO runs VALUES (5, 5, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","onto":null,"changed":false,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456014000, NULL, 1893456016000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"merged","body":"Write merged.txt.","after":[]},{"key":"s1","title":"not moved","body":"Write not-moved.txt.","after":["s0"]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (6, 6, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"815d3e59b6834ecd36f492e7c3d6eb04026075c9","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456018000, NULL, 1893456020000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456020000);
INSERT INTO runs VALUES (7, 7, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"48f9fecdafb4b9383a147d33ee2e63ebd829a320","onto":null,"changed":true,"base":"815d3e59b6834ecd36f492e7c3d6eb04026075c9"}', NULL, 1893456020000, NULL, 1893456020000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456020000);
INSERT INTO runs VALUES (8, 8, 'planner', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"415acb71ad3b13d4e281e706deb56e15da9e919e","onto":null,"changed":false,"base":"415acb71ad3b13d4e281e706deb56e15da9e919e"}', NULL, 1893456086000, NULL, 1893456088000, NULL, NULL, NULL, '{"summary":"In parts.","plan":[{"key":"s0","title":"merged first","body":"Write merged-first.txt.","after":[]},{"key":"s1","title":"merged aside","body":"Write merged-aside.txt.","after":["s0"]}]}', '[]', '[]', NULL);
INSERT INTO runs VALUES (9, 9, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"a6023fa1be2b5615936896af31f754f21750e9e7","onto":null,"changed":true,"base":"415acb71ad3b13d4e281e706deb56e15da9e919e"}', NULL, 1893456090000, NULL, 1893456092000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456092000);
INSERT INTO runs VALUES (10, 10, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"8b0869c924f430b2b4b2b383864c44ba32b68586","onto":null,"changed":true,"base":"a6023fa1be2b5615936896af31f754f21750e9e7"}', NULL, 1893456092000, NULL, 1893456092000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456092000);
INSERT INTO inbox VALUES (3, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000001', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (4, '5000000001#1', 1, 1893456002000, '00000000-0000-4000-8000-000000000002', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (5, '5000000001#1', 1, 1893456002000, '00000000-0000-4000-8000-000000000003', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (6, '5000000001#1', 1, 1893456002000, '00000000-0000-4000-8000-000000000004', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (7, '5000000001#1', 1, 1893456004000, '00000000-0000-4000-8000-000000000005', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (8, '5000000001#2', 1, 1893456004000, '00000000-0000-4000-8000-000000000006', 0, 'done', NULL, 0, 0, NULL, 1893456004000, 'null', 0);
INSERT INTO inbox VALUES (9, '5000000001#2', 1, 1893456006000, '00000000-0000-4000-8000-000000000007', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (10, '5000000001#2', 1, 1893456006000, '00000000-0000-4000-8000-000000000008', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (11, '5000000001#2', 1, 1893456006000, '00000000-0000-4000-8000-000000000009', 0, 'done', NULL, 0, 0, NULL, 1893456006000, 'null', 0);
INSERT INTO inbox VALUES (12, '5000000001#2', 1, 1893456008000, '00000000-0000-4000-8000-000000000010', 0, 'done', NULL, 0, 0, NULL, 1893456008000, 'null', 0);
INSERT INTO inbox VALUES (13, '5000000001#2', 1, 1893456010000, '00000000-0000-4000-8000-000000000011', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (14, '5000000001#2', 1, 1893456010000, '00000000-0000-4000-8000-000000000012', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (15, '5000000001#3', 1, 1893456010000, '00000000-0000-4000-8000-000000000013', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (16, '5000000001#2', 1, 1893456010000, '00000000-0000-4000-8000-000000000014', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (17, '5000000001#2', 1, 1893456010000, '00000000-0000-4000-8000-000000000015', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (18, '5000000001#4', 1, 1893456010000, '00000000-0000-4000-8000-000000000016', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (19, '5000000001#2', 1, 1893456010000, '00000000-0000-4000-8000-000000000017', 0, 'done', NULL, 0, 0, NULL, 1893456010000, 'null', 0);
INSERT INTO inbox VALUES (20, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000018', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (22, '5000000001#5', 1, 1893456012000, '00000000-0000-4000-8000-000000000019', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (23, '5000000001#5', 1, 1893456012000, '00000000-0000-4000-8000-000000000020', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (24, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000021', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (25, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000022', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (26, '5000000001#2', 1, 1893456012000, '00000000-0000-4000-8000-000000000023', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (27, '5000000001#5', 1, 1893456012000, '00000000-0000-4000-8000-000000000024', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (29, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000025', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (32, '5000000001#6', 1, 1893456012000, '00000000-0000-4000-8000-000000000026', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (33, '5000000001#6', 1, 1893456012000, '00000000-0000-4000-8000-000000000027', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (34, '5000000001', 1, 1893456012000, '00000000-0000-4000-8000-000000000028', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (35, '5000000001#2', 1, 1893456012000, '00000000-0000-4000-8000-000000000029', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (36, '5000000001#6', 1, 1893456012000, '00000000-0000-4000-8000-000000000030', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (37, '5000000001#7', 1, 1893456012000, '00000000-0000-4000-8000-000000000031', 0, 'done', NULL, 0, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO inbox VALUES (38, '5000000001#7', 1, 1893456014000, '00000000-0000-4000-8000-000000000032', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (39, '5000000001#7', 1, 1893456014000, '00000000-0000-4000-8000-000000000033', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (40, '5000000001#7', 1, 1893456014000, '00000000-0000-4000-8000-000000000034', 0, 'done', NULL, 0, 0, NULL, 1893456014000, 'null', 0);
INSERT INTO inbox VALUES (41, '5000000001#7', 1, 1893456016000, '00000000-0000-4000-8000-000000000035', 0, 'done', NULL, 0, 0, NULL, 1893456016000, 'null', 0);
INSERT INTO inbox VALUES (42, '5000000001#7', 1, 1893456018000, '00000000-0000-4000-8000-000000000036', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (43, '5000000001#7', 1, 1893456018000, '00000000-0000-4000-8000-000000000037', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (44, '5000000001#8', 1, 1893456018000, '00000000-0000-4000-8000-000000000038', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (45, '5000000001#7', 1, 1893456018000, '00000000-0000-4000-8000-000000000039', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (46, '5000000001#7', 1, 1893456018000, '00000000-0000-4000-8000-000000000040', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (47, '5000000001#9', 1, 1893456018000, '00000000-0000-4000-8000-000000000041', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (48, '5000000001#7', 1, 1893456018000, '00000000-0000-4000-8000-000000000042', 0, 'done', NULL, 0, 0, NULL, 1893456018000, 'null', 0);
INSERT INTO inbox VALUES (49, '5000000001', 1, 1893456020000, '00000000-0000-4000-8000-000000000043', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (51, '5000000001#10', 1, 1893456020000, '00000000-0000-4000-8000-000000000044', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (52, '5000000001#10', 1, 1893456020000, '00000000-0000-4000-8000-000000000045', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (53, '5000000001', 1, 1893456020000, '00000000-0000-4000-8000-000000000046', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (54, '5000000001', 1, 1893456020000, '00000000-0000-4000-8000-000000000047', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (55, '5000000001#7', 1, 1893456020000, '00000000-0000-4000-8000-000000000048', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (56, '5000000001#10', 1, 1893456020000, '00000000-0000-4000-8000-000000000049', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (58, '5000000001', 1, 1893456020000, '00000000-0000-4000-8000-000000000050', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (61, '5000000001#11', 1, 1893456020000, '00000000-0000-4000-8000-000000000051', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (62, '5000000001#11', 1, 1893456020000, '00000000-0000-4000-8000-000000000052', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (63, '5000000001', 1, 1893456020000, '00000000-0000-4000-8000-000000000053', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (64, '5000000001#7', 1, 1893456020000, '00000000-0000-4000-8000-000000000054', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (65, '5000000001#11', 1, 1893456020000, '00000000-0000-4000-8000-000000000055', 0, 'done', NULL, 0, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO inbox VALUES (66, '5000000001#10', 1, 1893456022000, '00000000-0000-4000-8000-000000000056', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (67, '5000000001', 1, 1893456022000, '00000000-0000-4000-8000-000000000057', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (68, '5000000001#8', 1, 1893456022000, '00000000-0000-4000-8000-000000000058', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (71, '5000000001', 1, 1893456022000, '00000000-0000-4000-8000-000000000059', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (72, '5000000001#7', 1, 1893456022000, '00000000-0000-4000-8000-000000000060', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (73, '5000000001#11', 1, 1893456022000, '00000000-0000-4000-8000-000000000061', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (74, '5000000001#10', 1, 1893456022000, '00000000-0000-4000-8000-000000000062', 0, 'done', NULL, 0, 0, NULL, 1893456022000, 'null', 0);
INSERT INTO inbox VALUES (75, '5000000001', 1, 1893456029000, '00000000-0000-4000-8000-000000000063', 0, 'done', NULL, 0, 0, NULL, 1893456029000, 'null', 0);
INSERT INTO inbox VALUES (76, '5000000001#7', 1, 1893456029000, '00000000-0000-4000-8000-000000000064', 0, 'done', NULL, 0, 0, NULL, 1893456029000, 'null', 0);
INSERT INTO inbox VALUES (77, '5000000001#11', 1, 1893456029000, '00000000-0000-4000-8000-000000000065', 0, 'done', NULL, 0, 0, NULL, 1893456029000, 'null', 0);
INSERT INTO inbox VALUES (78, '5000000001#11', 1, 1893456029000, '00000000-0000-4000-8000-000000000066', 0, 'done', NULL, 0, 0, NULL, 1893456029000, 'null', 0);
INSERT INTO inbox VALUES (79, '5000000001#12', 1, 1893456084000, '00000000-0000-4000-8000-000000000067', 0, 'done', NULL, 0, 0, NULL, 1893456084000, 'null', 0);
INSERT INTO inbox VALUES (80, '5000000001#12', 1, 1893456086000, '00000000-0000-4000-8000-000000000068', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (81, '5000000001#12', 1, 1893456086000, '00000000-0000-4000-8000-000000000069', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (82, '5000000001#12', 1, 1893456086000, '00000000-0000-4000-8000-000000000070', 0, 'done', NULL, 0, 0, NULL, 1893456086000, 'null', 0);
INSERT INTO inbox VALUES (83, '5000000001#12', 1, 1893456088000, '00000000-0000-4000-8000-000000000071', 0, 'done', NULL, 0, 0, NULL, 1893456088000, 'null', 0);
INSERT INTO inbox VALUES (84, '5000000001#12', 1, 1893456090000, '00000000-0000-4000-8000-000000000072', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (85, '5000000001#12', 1, 1893456090000, '00000000-0000-4000-8000-000000000073', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (86, '5000000001#13', 1, 1893456090000, '00000000-0000-4000-8000-000000000074', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (87, '5000000001#12', 1, 1893456090000, '00000000-0000-4000-8000-000000000075', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (88, '5000000001#12', 1, 1893456090000, '00000000-0000-4000-8000-000000000076', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (89, '5000000001#14', 1, 1893456090000, '00000000-0000-4000-8000-000000000077', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (90, '5000000001#12', 1, 1893456090000, '00000000-0000-4000-8000-000000000078', 0, 'done', NULL, 0, 0, NULL, 1893456090000, 'null', 0);
INSERT INTO inbox VALUES (91, '5000000001', 1, 1893456092000, '00000000-0000-4000-8000-000000000079', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (93, '5000000001#15', 1, 1893456092000, '00000000-0000-4000-8000-000000000080', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (94, '5000000001#15', 1, 1893456092000, '00000000-0000-4000-8000-000000000081', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (95, '5000000001', 1, 1893456092000, '00000000-0000-4000-8000-000000000082', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (96, '5000000001', 1, 1893456092000, '00000000-0000-4000-8000-000000000083', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (97, '5000000001#12', 1, 1893456092000, '00000000-0000-4000-8000-000000000084', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (98, '5000000001#15', 1, 1893456092000, '00000000-0000-4000-8000-000000000085', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (100, '5000000001', 1, 1893456092000, '00000000-0000-4000-8000-000000000086', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (103, '5000000001#16', 1, 1893456092000, '00000000-0000-4000-8000-000000000087', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (104, '5000000001#16', 1, 1893456092000, '00000000-0000-4000-8000-000000000088', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (105, '5000000001', 1, 1893456092000, '00000000-0000-4000-8000-000000000089', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (106, '5000000001#12', 1, 1893456092000, '00000000-0000-4000-8000-000000000090', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (107, '5000000001#16', 1, 1893456092000, '00000000-0000-4000-8000-000000000091', 0, 'done', NULL, 0, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO inbox VALUES (108, '5000000001#15', 1, 1893456094000, '00000000-0000-4000-8000-000000000092', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (109, '5000000001', 1, 1893456094000, '00000000-0000-4000-8000-000000000093', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (110, '5000000001#13', 1, 1893456094000, '00000000-0000-4000-8000-000000000094', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (111, '5000000001#16', 1, 1893456094000, '00000000-0000-4000-8000-000000000095', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (112, '5000000001', 1, 1893456094000, '00000000-0000-4000-8000-000000000096', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (115, '5000000001', 1, 1893456094000, '00000000-0000-4000-8000-000000000097', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (116, '5000000001#12', 1, 1893456094000, '00000000-0000-4000-8000-000000000098', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (117, '5000000001#15', 1, 1893456094000, '00000000-0000-4000-8000-000000000099', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO inbox VALUES (118, '5000000001#14', 1, 1893456094000, '00000000-0000-4000-8000-000000000100', 0, 'done', NULL, 0, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO outbox VALUES (18, 'K3:talk', 2, 1893456012000, 'K3:review:5:e02b1780d53d0e6fcd8b44f04de2b5823456f3ee', 0, 'done', NULL, 1, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO outbox VALUES (23, 'K4:work', 3, 1893456012000, 'K4:follow:e02b1780d53d0e6fcd8b44f04de2b5823456f3ee:6:0', 0, 'done', NULL, 1, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO outbox VALUES (25, 'K4:talk', 2, 1893456012000, 'K4:review:6:c77998c4ead85e6aa1dc337c582a06d0a52a5a4b', 0, 'done', NULL, 1, 0, NULL, 1893456012000, 'null', 0);
INSERT INTO outbox VALUES (44, 'K6:talk', 2, 1893456020000, 'K6:review:10:815d3e59b6834ecd36f492e7c3d6eb04026075c9', 0, 'done', NULL, 1, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO outbox VALUES (49, 'K7:work', 3, 1893456020000, 'K7:follow:815d3e59b6834ecd36f492e7c3d6eb04026075c9:11:0', 0, 'done', NULL, 1, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO outbox VALUES (51, 'K7:talk', 2, 1893456020000, 'K7:review:11:48f9fecdafb4b9383a147d33ee2e63ebd829a320', 0, 'done', NULL, 1, 0, NULL, 1893456020000, 'null', 0);
INSERT INTO outbox VALUES (59, 'K7:work', 3, 1893456022000, 'K7:unstack:815d3e59b6834ecd36f492e7c3d6eb04026075c9:11:0', 0, 'buried', NULL, 1, 4, 'Server Error', 1893456029000, '{"kind":"restack","cardId":7,"repoId":5000000001}', 3);
INSERT INTO outbox VALUES (67, 'K7:talk', 2, 1893456029000, 'K7:stop:80', 0, 'done', NULL, 1, 0, NULL, 1893456029000, 'null', 0);
INSERT INTO outbox VALUES (83, 'K9:talk', 2, 1893456092000, 'K9:review:15:a6023fa1be2b5615936896af31f754f21750e9e7', 0, 'done', NULL, 1, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO outbox VALUES (88, 'K10:work', 3, 1893456092000, 'K10:follow:a6023fa1be2b5615936896af31f754f21750e9e7:16:0', 0, 'done', NULL, 1, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO outbox VALUES (90, 'K10:talk', 2, 1893456092000, 'K10:review:16:8b0869c924f430b2b4b2b383864c44ba32b68586', 0, 'done', NULL, 1, 0, NULL, 1893456092000, 'null', 0);
INSERT INTO outbox VALUES (98, 'K10:work', 3, 1893456094000, 'K10:unstack:a6023fa1be2b5615936896af31f754f21750e9e7:16:0', 0, 'done', NULL, 1, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO outbox VALUES (101, 'K10:talk', 2, 1893456094000, 'K10:stop:119', 0, 'done', NULL, 1, 0, NULL, 1893456094000, 'null', 0);
INSERT INTO board VALUES (1, 0, 'kanbounce', '44e1190a', 4400000001);
INSERT INTO repo_reads VALUES (5000000001, '_kSozM2J7a5wtUxe', 1893456098000, 'kanbounce', '773fc5b64bd82bcc6b2b154c008c05f9c5b2c02d', '{"time":1893456094000,"seen":["8b55RoMfVFX9f5ks","-hpW8ICYxjYxWuSw","RjxjVFyvv00m2nTn","hmHgZClk6GK5q_Cy","A7t-37gICRuZyJyC","I7z2obh29oAB0uce","1jcRUhvDIzeuRbKR","3vogKIN9CdLiWYlI","qOUgwSxLaBG9Yov7","K6DOpGamFKh5AOQD","jEJ5kgwAOR5eLftZ","lXUC4p2ORHcAT44W","YcKLd2lbugDdwQag","169j8LTeoTlkfMl0","wS0HDSIgB9zJdbcP","bwfCb9pJVcmLX6Sl"],"fresh":["bwfCb9pJVcmLX6Sl","wS0HDSIgB9zJdbcP","169j8LTeoTlkfMl0","YcKLd2lbugDdwQag","lXUC4p2ORHcAT44W","jEJ5kgwAOR5eLftZ","K6DOpGamFKh5AOQD","qOUgwSxLaBG9Yov7","3vogKIN9CdLiWYlI","1jcRUhvDIzeuRbKR","I7z2obh29oAB0uce","A7t-37gICRuZyJyC","hmHgZClk6GK5q_Cy","RjxjVFyvv00m2nTn","-hpW8ICYxjYxWuSw","8b55RoMfVFX9f5ks"],"owed":1}', '{"time":1893456094000,"seen":["RcHSXQgknOb37xkx","ojt8lM_m22I5904B","9cpm0YR7dxrKC0Vz","RhvbWIK2N0v257zh","le6eTuEYWSMSN80R","0zwDZlT2ovZgBR01","WWjk_Ivr6wcBRM1n","0oG3LP3NCkZ_3o5G","Vu20FUoZnPmYGVa3","XQxsHwulcBftDOZY","LZ8ct7ElG8L06mJk","QMVQuGXQqdi1s9Xl","KeEkrGHcvloi6nkt","kFLn2lFwqJNBQhpp","3NJdmRwCfcjRNAek","bU8rnlP-3WfhQMHv","zRVRp9NJmQ6EpDAp","VP6RcZbrLt30DMoI","hP98HFv5YgKNKck4","m01-0ZdovM_u06w7","uf96q3z7Ije8kGNg","HxfU5jcxHgtEcc3H","ROzb4-lQGi8_5zWV","c552OH8eQp5laCzE","fsfrlZjMW9ozf7HT","AAnwFi9idAvOVSOF","WRnkMVp8D_hOWc0f","fFJByqzIgOT3-Np6","xFcM32TMno1z_0Xk","L_RVIAJ1NFElK-2d","erTxXE3DPS7YP_iW","KubGMKQSIinNjJA7","EOI2NXkRhc2jiGO4"],"fresh":["EOI2NXkRhc2jiGO4","xFcM32TMno1z_0Xk","fsfrlZjMW9ozf7HT","m01-0ZdovM_u06w7","bU8rnlP-3WfhQMHv","XQxsHwulcBftDOZY","0zwDZlT2ovZgBR01"],"owed":2}', '2030-01-01T00:01:34Z');
INSERT INTO posts VALUES (5000000001, '1-o5uatdjk', '5000000006');
INSERT INTO posts VALUES (5000000001, '31-o5uatmsw', '5000000031');
INSERT INTO posts VALUES (5000000001, '5-o5uatgmo', '5000000012');
INSERT INTO posts VALUES (5000000001, '70-o5uav6cw', '5000000054');
INSERT INTO posts VALUES (5000000001, 'comment:5000000005', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000011', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000015', 'ExC3aUDVnvDtXiK-');
INSERT INTO posts VALUES (5000000001, 'comment:5000000030', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000034', 'ExC3aUDVnvDtXiK-');
INSERT INTO posts VALUES (5000000001, 'comment:5000000053', 'agyTfzdjOOtAKZoM');
INSERT INTO posts VALUES (5000000001, 'comment:5000000057', 'ExC3aUDVnvDtXiK-');
INSERT INTO former_pulls VALUES (5000000001, 16, 10, 1893456094000);
INSERT INTO status_comments VALUES (5000000001, 2, 5000000018, 'S57WY3SOMbjRsKAD');
INSERT INTO status_comments VALUES (5000000001, 5, 5000000023, 'MmwuGJHXi9j9J7yQ');
INSERT INTO status_comments VALUES (5000000001, 6, 5000000027, '3dkKBwfvrGeLrwAl');
INSERT INTO status_comments VALUES (5000000001, 7, 5000000037, 'pG0Rs99ajGNPDyT7');
INSERT INTO status_comments VALUES (5000000001, 10, 5000000042, 'X6LmNJ_MxhJQFwkc');
INSERT INTO status_comments VALUES (5000000001, 11, 5000000046, 'ezijr31RJRfhBjpU');
INSERT INTO status_comments VALUES (5000000001, 12, 5000000060, 'Y0L7R9XUiR6rTSxt');
INSERT INTO status_comments VALUES (5000000001, 15, 5000000065, 'h9XrjQn9f5XlOEnp');
INSERT INTO status_comments VALUES (5000000001, 16, 5000000069, 'dz2telBo4bV8uruC');
INSERT INTO check_runs VALUES (3, 5000000022, 'e02b1780d53d0e6fcd8b44f04de2b5823456f3ee', 'h80dci_HjNlyGLSH', 0);
INSERT INTO check_runs VALUES (4, 5000000026, 'c77998c4ead85e6aa1dc337c582a06d0a52a5a4b', '0g65mkOWJOjTawe5', 1);
INSERT INTO check_runs VALUES (6, 5000000041, '815d3e59b6834ecd36f492e7c3d6eb04026075c9', 'yn7YO6HMpOuo0gRb', 0);
INSERT INTO check_runs VALUES (7, 5000000045, '48f9fecdafb4b9383a147d33ee2e63ebd829a320', '8ctIwmENz5wbGYAJ', 0);
INSERT INTO check_runs VALUES (9, 5000000064, 'a6023fa1be2b5615936896af31f754f21750e9e7', '89dwY39MonISgRRV', 0);
INSERT INTO check_runs VALUES (10, 5000000068, '8b0869c924f430b2b4b2b383864c44ba32b68586', 'JPyusJtQL9dcgU0j', 1);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('inbox', 155);
INSERT INTO sqlite_sequence VALUES ('cards', 10);
INSERT INTO sqlite_sequence VALUES ('outbox', 122);
INSERT INTO sqlite_sequence VALUES ('runs', 10);
