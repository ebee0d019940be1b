INSERT INTO repos VALUES (5000000001, 'acme/widgets', 'http://github.invalid/acme/widgets', 'main', 5000000002, 1, '{}', NULL, 0, '[{"branch":"main","requiredChecks":["ci"],"classicChecks":[],"mergeQueue":false,"signedCommits":false,"commitMessages":[],"obstacle":null}]', 1893456000000, 0, 0, '[]');
INSERT INTO cards VALUES (1, 'to be allowed', 'running', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 5000000001, 1, 'maintainer', 1893456000000, NULL, 'kanbounce/k1-to-be-allowed-422tc00', NULL, NULL, NULL, NULL, '{"commit":"0c28fdf3bbef20f52ca5fbbf09f0feaca9d829e9","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","allowed":false,"shown":{"url":"http://github.invalid/acme/widgets/compare/main...0c28fdf3bbef20f52ca5fbbf09f0feaca9d829e9","seq":6,"at":1893456000000}}', NULL, NULL, '[]', 0, 0, NULL, NULL, 1, 6, 0, 0, 0, NULL, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 0, 0, 1, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 'held', 1);
INSERT INTO cards VALUES (2, 'always allowed', 'acceptance', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 5000000001, 2, 'maintainer', 1893456000000, NULL, 'kanbounce/k2-always-allowed-422tc00', 'main', '{"number":3,"url":"http://github.invalid/acme/widgets/pull/3","state":"open","draft":false,"queued":false,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', 'bbcc3b866b5dcf4ae54a24624030bb2cd1917909', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 21, 16, 16, 0, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 1893456000000, 0, 2, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, 'Worked on it.

Closes #2

<sub>Card K2, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:422dc33f -->
<!-- kanbounce:9-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 1, 0, NULL, 'landing', 1);
INSERT INTO cards VALUES (3, 'allowed once', 'acceptance', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 5000000001, 4, 'maintainer', 1893456000000, NULL, 'kanbounce/k3-allowed-once-422tc00', 'main', '{"number":5,"url":"http://github.invalid/acme/widgets/pull/5","state":"open","draft":false,"queued":false,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', 'afbc112dbe058abe7c26b347998707025b92105f', NULL, NULL, NULL, NULL, '[]', 0, 0, NULL, NULL, NULL, 36, 31, 31, 0, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 1893456000000, 0, 4, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, 'Worked on it.

Closes #4

<sub>Card K3, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:422dc33f -->
<!-- kanbounce:20-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 'landing', 1);
INSERT INTO cards VALUES (4, 'push refused', 'blocked', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 5000000001, 6, 'maintainer', 1893456000000, NULL, 'kanbounce/k4-push-refused-422tc00', NULL, NULL, NULL, NULL, '{"commit":"7b71f836d3cac11b681fe37a271bee3764677895","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","allowed":false,"shown":null}', '{"reason":"block","kind":"push_refused","text":"The work is kept, but could not be published: git push failed for http://github.invalid/acme/widgets.git: remote: error: GH006: Protected branch update failed for refs/heads/kanbounce/k4-push-refused-422tc00.\nremote: error: hook declined to update refs/heads/kanbounce/k4-push-refused-422tc00\nTo http://github.invalid/acme/widgets.git\n ! [remote rejected] 7b71f836d3cac11b681fe37a271bee3764677895 -> kanbounce/k4-push-refused-422tc00 (hook declined)\nerror: failed to push some refs to ''http://github.invalid/acme/widgets.git''","from":"running","seq":43}', NULL, '["push_refused"]', 0, 0, NULL, NULL, NULL, 44, 0, 0, 0, NULL, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 0, 0, 6, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, NULL, 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 0);
INSERT INTO cards VALUES (5, 'push conflict', 'ready', 1, 0, 'writer', 'critic', '[]', 'worktree', NULL, 5000000001, 7, 'maintainer', 1893456000000, NULL, 'kanbounce/k5-push-conflict-422tc00', 'main', '{"number":8,"url":"http://github.invalid/acme/widgets/pull/8","state":"open","draft":false,"queued":false,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', '33777031fb1a38110d8b5a6d84c8a8a323ad45b3', NULL, '{"commit":"58fcf79a8c465db222b59c7ab2aa3bcea71e0674","onto":"21be13056712963657e5119f00e1089d7d058d35","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","allowed":false,"shown":null}', NULL, NULL, '[]', 1, 0, NULL, NULL, NULL, 70, 52, 52, 69, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456000000, 'It should count to five.', 1893456000000, 0, 9, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, 'Added a widget.

Closes #7

<sub>Card K5, written by the agent writer, asked for by maintainer, steered by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:422dc33f -->
<!-- kanbounce:32-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, 'held', 1);
INSERT INTO cards VALUES (6, 'merge queue', 'running', 0, 0, 'writer', 'critic', '[]', 'worktree', NULL, 5000000001, 9, 'maintainer', 1893456000000, NULL, 'kanbounce/k6-merge-queue-422tc00', 'main', '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10","state":"open","draft":false,"queued":true,"openedAt":1893456000000,"closedAt":null,"ownDraft":false}', '699e84de7171521b4ef258cc2dcbaf6b7c6ad02c', '{"head":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c","passed":["ci"],"failed":[],"inherited":[]}', '{"commit":"d6f3ac67c85ad3951a77ec181def5a9aed962597","onto":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d","allowed":false,"shown":null}', NULL, '{"lane":"acceptance","stop":null,"reviewRounds":0}', '[]', 0, 0, NULL, NULL, 12, 91, 78, 78, 86, 1893456000000, NULL, NULL, 0, 'local', 1, 1893456000000, 1893456002000, 'It should count to five.', 1893456000000, 0, 12, 0, NULL, '[]', 'held', 0, NULL, 1893456000000, 'Added a widget.

Closes #9

<sub>Card K6, written by the agent writer, asked for by maintainer. Review it as you would a colleague''s.</sub>

<!-- kanbounce:claim:422dc33f -->
<!-- kanbounce:47-o5uatc00 -->', 'change', NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, 1);
INSERT INTO events VALUES (1, 1, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":1}');
INSERT INTO events VALUES (2, 1, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (3, 1, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (4, 1, 'claimed', 1893456000000, '{"run":1,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (5, 1, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (6, 1, 'allow_requested', 1893456000000, '{"commit":"0c28fdf3bbef20f52ca5fbbf09f0feaca9d829e9","url":"http://github.invalid/acme/widgets/compare/main...0c28fdf3bbef20f52ca5fbbf09f0feaca9d829e9"}');
INSERT INTO events VALUES (7, 2, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":2}');
INSERT INTO events VALUES (8, 2, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (9, 2, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (10, 2, 'claimed', 1893456000000, '{"run":2,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (11, 2, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (12, 2, 'allow_requested', 1893456000000, '{"commit":"bbcc3b866b5dcf4ae54a24624030bb2cd1917909","url":"http://github.invalid/acme/widgets/compare/main...bbcc3b866b5dcf4ae54a24624030bb2cd1917909"}');
INSERT INTO events VALUES (13, 2, 'allowed', 1893456000000, '{"by":"maintainer","commit":"bbcc3b866b5dcf4ae54a24624030bb2cd1917909","always":true}');
INSERT INTO events VALUES (14, 2, 'head_changed', 1893456000000, '{"head":"bbcc3b866b5dcf4ae54a24624030bb2cd1917909"}');
INSERT INTO events VALUES (15, 2, 'pr_linked', 1893456000000, '{"number":3,"url":"http://github.invalid/acme/widgets/pull/3"}');
INSERT INTO events VALUES (16, 2, 'run_ended', 1893456000000, '{"run":2,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (17, 2, 'status_changed', 1893456000000, '{"from":"running","to":"review"}');
INSERT INTO events VALUES (18, 2, 'claimed', 1893456000000, '{"run":3,"role":"reviewer","profile":"critic"}');
INSERT INTO events VALUES (19, 2, 'run_ended', 1893456000000, '{"run":3,"role":"reviewer","state":"succeeded","error":null}');
INSERT INTO events VALUES (20, 2, 'accepted', 1893456000000, '{"by":"critic","head":"bbcc3b866b5dcf4ae54a24624030bb2cd1917909"}');
INSERT INTO events VALUES (21, 2, 'status_changed', 1893456000000, '{"from":"review","to":"acceptance"}');
INSERT INTO events VALUES (22, 3, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":4}');
INSERT INTO events VALUES (23, 3, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (24, 3, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (25, 3, 'claimed', 1893456000000, '{"run":4,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (26, 3, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (27, 3, 'allow_requested', 1893456000000, '{"commit":"afbc112dbe058abe7c26b347998707025b92105f","url":"http://github.invalid/acme/widgets/compare/main...afbc112dbe058abe7c26b347998707025b92105f"}');
INSERT INTO events VALUES (28, 3, 'allowed', 1893456000000, '{"by":"maintainer","commit":"afbc112dbe058abe7c26b347998707025b92105f","always":false}');
INSERT INTO events VALUES (29, 3, 'head_changed', 1893456000000, '{"head":"afbc112dbe058abe7c26b347998707025b92105f"}');
INSERT INTO events VALUES (30, 3, 'pr_linked', 1893456000000, '{"number":5,"url":"http://github.invalid/acme/widgets/pull/5"}');
INSERT INTO events VALUES (31, 3, 'run_ended', 1893456000000, '{"run":4,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (32, 3, 'status_changed', 1893456000000, '{"from":"running","to":"review"}');
INSERT INTO events VALUES (33, 3, 'claimed', 1893456000000, '{"run":5,"role":"reviewer","profile":"critic"}');
INSERT INTO events VALUES (34, 3, 'run_ended', 1893456000000, '{"run":5,"role":"reviewer","state":"succeeded","error":null}');
INSERT INTO events VALUES (35, 3, 'accepted', 1893456000000, '{"by":"critic","head":"afbc112dbe058abe7c26b347998707025b92105f"}');
INSERT INTO events VALUES (36, 3, 'status_changed', 1893456000000, '{"from":"review","to":"acceptance"}');
INSERT INTO events VALUES (37, 4, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":6}');
INSERT INTO events VALUES (38, 4, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (39, 4, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (40, 4, 'claimed', 1893456000000, '{"run":6,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (41, 4, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (42, 4, 'run_ended', 1893456000000, '{"run":6,"role":"author","state":"failed","error":"The work is kept, but could not be published: git push failed for http://github.invalid/acme/widgets.git: remote: error: GH006: Protected branch update failed for refs/heads/kanbounce/k4-push-refused-422tc00.\nremote: error: hook declined to update refs/heads/kanbounce/k4-push-refused-422tc00\nTo http://github.invalid/acme/widgets.git\n ! [remote rejected] 7b71f836d3cac11b681fe37a271bee3764677895 -> kanbounce/k4-push-refused-422tc00 (hook declined)\nerror: failed to push some refs to ''http://github.invalid/acme/widgets.git''"}');
INSERT INTO events VALUES (43, 4, 'blocked', 1893456000000, '{"kind":"push_refused","reason":"The work is kept, but could not be published: git push failed for http://github.invalid/acme/widgets.git: remote: error: GH006: Protected branch update failed for refs/heads/kanbounce/k4-push-refused-422tc00.\nremote: error: hook declined to update refs/heads/kanbounce/k4-push-refused-422tc00\nTo http://github.invalid/acme/widgets.git\n ! [remote rejected] 7b71f836d3cac11b681fe37a271bee3764677895 -> kanbounce/k4-push-refused-422tc00 (hook declined)\nerror: failed to push some refs to ''http://github.invalid/acme/widgets.git''"}');
INSERT INTO events VALUES (44, 4, 'status_changed', 1893456000000, '{"from":"running","to":"blocked"}');
INSERT INTO events VALUES (45, 5, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":7}');
INSERT INTO events VALUES (46, 5, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (47, 5, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (48, 5, 'claimed', 1893456000000, '{"run":7,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (49, 5, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (50, 5, 'head_changed', 1893456000000, '{"head":"21be13056712963657e5119f00e1089d7d058d35"}');
INSERT INTO events VALUES (51, 5, 'pr_linked', 1893456000000, '{"number":8,"url":"http://github.invalid/acme/widgets/pull/8"}');
INSERT INTO events VALUES (52, 5, 'run_ended', 1893456000000, '{"run":7,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (53, 5, 'status_changed', 1893456000000, '{"from":"running","to":"review"}');
INSERT INTO events VALUES (54, 5, 'claimed', 1893456000000, '{"run":8,"role":"reviewer","profile":"critic"}');
INSERT INTO events VALUES (55, 5, 'run_ended', 1893456000000, '{"run":8,"role":"reviewer","state":"succeeded","error":null}');
INSERT INTO events VALUES (56, 5, 'accepted', 1893456000000, '{"by":"critic","head":"21be13056712963657e5119f00e1089d7d058d35"}');
INSERT INTO events VALUES (57, 5, 'status_changed', 1893456000000, '{"from":"review","to":"acceptance"}');
INSERT INTO events VALUES (58, 5, 'feedback_received', 1893456000000, '{"feedback":1,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (59, 5, 'assigned', 1893456000000, '{"author":"writer"}');
INSERT INTO events VALUES (60, 5, 'unblocked', 1893456000000, '{"cause":"route"}');
INSERT INTO events VALUES (61, 5, 'status_changed', 1893456000000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (62, 5, 'claimed', 1893456000000, '{"run":9,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (63, 5, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (64, 5, 'paused', 1893456000000, '{}');
INSERT INTO events VALUES (65, 5, 'head_changed', 1893456000000, '{"head":"33777031fb1a38110d8b5a6d84c8a8a323ad45b3"}');
INSERT INTO events VALUES (66, 5, 'run_ended', 1893456000000, '{"run":9,"role":"author","state":"failed","error":"Its work conflicts with a commit that was pushed meanwhile."}');
INSERT INTO events VALUES (67, 5, 'feedback_received', 1893456000000, '{"feedback":2,"kind":"conflict","author":"kanbounce"}');
INSERT INTO events VALUES (68, 5, 'review_bounced', 1893456000000, '{"round":1,"source":"machine"}');
INSERT INTO events VALUES (69, 5, 'unblocked', 1893456000000, '{"cause":"bounce"}');
INSERT INTO events VALUES (70, 5, 'status_changed', 1893456000000, '{"from":"running","to":"ready"}');
INSERT INTO events VALUES (71, 6, 'created', 1893456000000, '{"lane":"ready","by":"maintainer","issue":9}');
INSERT INTO events VALUES (72, 6, 'claim_changed', 1893456000000, '{"claim":"asked"}');
INSERT INTO events VALUES (73, 6, 'claim_changed', 1893456000000, '{"claim":"held"}');
INSERT INTO events VALUES (74, 6, 'claimed', 1893456000000, '{"run":10,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (75, 6, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (76, 6, 'head_changed', 1893456000000, '{"head":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c"}');
INSERT INTO events VALUES (77, 6, 'pr_linked', 1893456000000, '{"number":10,"url":"http://github.invalid/acme/widgets/pull/10"}');
INSERT INTO events VALUES (78, 6, 'run_ended', 1893456000000, '{"run":10,"role":"author","state":"succeeded","error":null}');
INSERT INTO events VALUES (79, 6, 'status_changed', 1893456000000, '{"from":"running","to":"review"}');
INSERT INTO events VALUES (80, 6, 'claimed', 1893456000000, '{"run":11,"role":"reviewer","profile":"critic"}');
INSERT INTO events VALUES (81, 6, 'run_ended', 1893456000000, '{"run":11,"role":"reviewer","state":"succeeded","error":null}');
INSERT INTO events VALUES (82, 6, 'accepted', 1893456000000, '{"by":"critic","head":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c"}');
INSERT INTO events VALUES (83, 6, 'status_changed', 1893456000000, '{"from":"review","to":"acceptance"}');
INSERT INTO events VALUES (84, 6, 'feedback_received', 1893456000000, '{"feedback":3,"kind":"comment","author":"maintainer"}');
INSERT INTO events VALUES (85, 6, 'assigned', 1893456000000, '{"author":"writer"}');
INSERT INTO events VALUES (86, 6, 'unblocked', 1893456000000, '{"cause":"route"}');
INSERT INTO events VALUES (87, 6, 'status_changed', 1893456000000, '{"from":"acceptance","to":"ready"}');
INSERT INTO events VALUES (88, 6, 'claimed', 1893456000000, '{"run":12,"role":"author","profile":"writer"}');
INSERT INTO events VALUES (89, 6, 'status_changed', 1893456000000, '{"from":"ready","to":"running"}');
INSERT INTO events VALUES (90, 6, 'pr_changed', 1893456000000, '{"draft":false,"queued":true,"base":"main"}');
INSERT INTO events VALUES (91, 6, 'checks_changed', 1893456002000, '{"passed":["ci"],"failed":[],"inherited":[]}');
INSERT INTO comments VALUES (1, 5, 'audit', NULL, 'kanbounce', 1893456000000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/8:

Use digits.', NULL, NULL, NULL);
INSERT INTO comments VALUES (2, 6, 'audit', NULL, 'kanbounce', 1893456000000, '[audit] Routed to writer for http://github.invalid/acme/widgets/pull/10:

One more line.', NULL, NULL, NULL);
INSERT INTO runs VALUES (1, 1, 'author', 'fresh', 'writer', 'local', NULL, 'publishing', NULL, '{"commit":"0c28fdf3bbef20f52ca5fbbf09f0feaca9d829e9","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, NULL, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (2, 2, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"bbcc3b866b5dcf4ae54a24624030bb2cd1917909","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (3, 2, 'reviewer', 'review', 'critic', 'local', NULL, 'succeeded', 'bbcc3b866b5dcf4ae54a24624030bb2cd1917909', '{"commit":"bbcc3b866b5dcf4ae54a24624030bb2cd1917909","onto":"bbcc3b866b5dcf4ae54a24624030bb2cd1917909","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"verdict":"approve","summary":"It counts."}', '[]', '[]', NULL);
INSERT INTO runs VALUES (4, 3, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"afbc112dbe058abe7c26b347998707025b92105f","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (5, 3, 'reviewer', 'review', 'critic', 'local', NULL, 'succeeded', 'afbc112dbe058abe7c26b347998707025b92105f', '{"commit":"afbc112dbe058abe7c26b347998707025b92105f","onto":"afbc112dbe058abe7c26b347998707025b92105f","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"verdict":"approve","summary":"It counts."}', '[]', '[]', NULL);
INSERT INTO runs VALUES (6, 4, 'author', 'fresh', 'writer', 'local', NULL, 'failed', NULL, '{"commit":"7b71f836d3cac11b681fe37a271bee3764677895","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', 'The work is kept, but could not be published: git push failed for http://github.invalid/acme/widgets.git: remote: error: GH006: Protected branch update failed for refs/heads/kanbounce/k4-push-refused-422tc00.
remote: error: hook declined to update refs/heads/kanbounce/k4-push-refused-422tc00
To http://github.invalid/acme/widgets.git
 ! [remote rejected] 7b71f836d3cac11b681fe37a271bee3764677895 -> kanbounce/k4-push-refused-422tc00 (hook declined)
error: failed to push some refs to ''http://github.invalid/acme/widgets.git''', 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Worked on it.","replies":[]}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (7, 5, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"21be13056712963657e5119f00e1089d7d058d35","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (8, 5, 'reviewer', 'review', 'critic', 'local', NULL, 'succeeded', '21be13056712963657e5119f00e1089d7d058d35', '{"commit":"21be13056712963657e5119f00e1089d7d058d35","onto":"21be13056712963657e5119f00e1089d7d058d35","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"verdict":"approve","summary":"It counts."}', '[]', '[]', NULL);
INSERT INTO runs VALUES (9, 5, 'author', 'rework', 'writer', 'local', NULL, 'failed', '21be13056712963657e5119f00e1089d7d058d35', '{"commit":"58fcf79a8c465db222b59c7ab2aa3bcea71e0674","onto":"21be13056712963657e5119f00e1089d7d058d35","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', 'Its work conflicts with a commit that was pushed meanwhile.', 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (10, 6, 'author', 'fresh', 'writer', 'local', NULL, 'succeeded', NULL, '{"commit":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c","onto":null,"changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"summary":"Added a widget."}', '[]', '[]', 1893456000000);
INSERT INTO runs VALUES (11, 6, 'reviewer', 'review', 'critic', 'local', NULL, 'succeeded', '699e84de7171521b4ef258cc2dcbaf6b7c6ad02c', '{"commit":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c","onto":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, 1893456000000, NULL, NULL, NULL, '{"verdict":"approve","summary":"It counts."}', '[]', '[]', NULL);
INSERT INTO runs VALUES (12, 6, 'author', 'rework', 'writer', 'local', NULL, 'publishing', '699e84de7171521b4ef258cc2dcbaf6b7c6ad02c', '{"commit":"d6f3ac67c85ad3951a77ec181def5a9aed962597","onto":"699e84de7171521b4ef258cc2dcbaf6b7c6ad02c","changed":true,"base":"d2d5a2e18fca5d41ab8f18c40e7e737f436aca8d"}', NULL, 1893456000000, NULL, NULL, NULL, NULL, NULL, '{"replies":[{"feedback":3,"outcome":"fixed","body":"Done."}]}', '[]', '[]', 1893456000000);
INSERT INTO feedback VALUES (1, 5, 'comment:5000000040', 'comment', 'person', 'maintainer', 'pending', 9, NULL, NULL, 1893456000000, NULL, NULL, '{"number":8,"id":5000000040,"url":"http://github.invalid/acme/widgets/pull/8#issuecomment-5000000040"}', NULL, 'Use digits.', 0, NULL, 0, 1893456000000);
INSERT INTO feedback VALUES (2, 5, NULL, 'conflict', 'machine', 'kanbounce', 'pending', NULL, NULL, NULL, 1893456000000, NULL, NULL, NULL, NULL, 'Someone pushed to the branch during your last run, and your work conflicts with theirs in: push-conflict.txt. Both are in the checkout. Resolve the conflict, and keep what they meant.', 1, NULL, 0, 1893456000000);
INSERT INTO feedback VALUES (3, 6, 'comment:5000000051', 'comment', 'person', 'maintainer', 'delivered', 12, NULL, NULL, 1893456000000, NULL, NULL, '{"number":10,"id":5000000051,"url":"http://github.invalid/acme/widgets/pull/10#issuecomment-5000000051"}', NULL, 'One more line.', 0, NULL, 0, 1893456000000);
INSERT INTO inbox VALUES (3, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000001', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (4, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000002', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (5, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000003', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (6, '5000000001#1', 1, 1893456000000, '00000000-0000-4000-8000-000000000004', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (7, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000005', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (8, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000006', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (9, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000007', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (10, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000008', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (11, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000009', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (12, '5000000001#2', 1, 1893456000000, '00000000-0000-4000-8000-000000000010', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (13, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000011', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (15, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000012', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (16, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000013', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (17, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000014', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (19, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000015', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (20, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000016', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (21, '5000000001#3', 1, 1893456000000, '00000000-0000-4000-8000-000000000017', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (22, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000018', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (23, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000019', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (24, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000020', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (25, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000021', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (26, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000022', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (27, '5000000001#4', 1, 1893456000000, '00000000-0000-4000-8000-000000000023', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (28, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000024', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (30, '5000000001#5', 1, 1893456000000, '00000000-0000-4000-8000-000000000025', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (31, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000026', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (32, '5000000001#5', 1, 1893456000000, '00000000-0000-4000-8000-000000000027', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (34, '5000000001#5', 1, 1893456000000, '00000000-0000-4000-8000-000000000028', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (35, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000029', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (36, '5000000001#5', 1, 1893456000000, '00000000-0000-4000-8000-000000000030', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (37, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000031', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (38, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000032', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (39, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000033', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (40, '5000000001#6', 1, 1893456000000, '00000000-0000-4000-8000-000000000034', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (41, '5000000001#7', 1, 1893456000000, '00000000-0000-4000-8000-000000000035', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (42, '5000000001#7', 1, 1893456000000, '00000000-0000-4000-8000-000000000036', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (43, '5000000001#7', 1, 1893456000000, '00000000-0000-4000-8000-000000000037', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (44, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000038', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (46, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000039', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (47, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000040', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (48, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000041', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (50, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000042', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (51, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000043', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (52, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000044', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (53, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000045', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (54, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000046', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (55, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000047', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (56, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000048', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (57, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000049', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (59, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000050', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (60, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000051', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (61, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000052', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (62, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000053', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (63, '5000000001#8', 1, 1893456000000, '00000000-0000-4000-8000-000000000054', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (64, '5000000001#9', 1, 1893456000000, '00000000-0000-4000-8000-000000000055', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (65, '5000000001#9', 1, 1893456000000, '00000000-0000-4000-8000-000000000056', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (66, '5000000001#9', 1, 1893456000000, '00000000-0000-4000-8000-000000000057', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (67, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000058', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (69, '5000000001#10', 1, 1893456000000, '00000000-0000-4000-8000-000000000059', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (70, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000060', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (71, '5000000001#10', 1, 1893456000000, '00000000-0000-4000-8000-000000000061', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (73, '5000000001#10', 1, 1893456000000, '00000000-0000-4000-8000-000000000062', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (74, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000063', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (75, '5000000001#10', 1, 1893456000000, '00000000-0000-4000-8000-000000000064', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (76, '5000000001#10', 1, 1893456000000, '00000000-0000-4000-8000-000000000065', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (77, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000066', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (78, '5000000001#10', 1, 1893456000000, '00000000-0000-4000-8000-000000000067', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (79, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000068', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (80, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000069', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (81, '5000000001#10', 1, 1893456000000, '00000000-0000-4000-8000-000000000070', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (82, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000071', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (83, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000072', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (84, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000073', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (85, '5000000001', 1, 1893456000000, '00000000-0000-4000-8000-000000000074', 0, 'done', NULL, 0, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO inbox VALUES (116, '5000000001', 1, 1893456002000, '00000000-0000-4000-8000-000000000075', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (117, '5000000001', 1, 1893456002000, '00000000-0000-4000-8000-000000000076', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (118, '5000000001#10', 1, 1893456002000, '00000000-0000-4000-8000-000000000077', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (119, '5000000001#3', 1, 1893456002000, '00000000-0000-4000-8000-000000000078', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO inbox VALUES (120, '5000000001#5', 1, 1893456002000, '00000000-0000-4000-8000-000000000079', 0, 'done', NULL, 0, 0, NULL, 1893456002000, 'null', 0);
INSERT INTO outbox VALUES (15, 'K2:talk', 2, 1893456000000, 'K2:review:3:bbcc3b866b5dcf4ae54a24624030bb2cd1917909', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (26, 'K3:talk', 2, 1893456000000, 'K3:review:5:afbc112dbe058abe7c26b347998707025b92105f', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (29, 'K4:talk', 2, 1893456000000, 'K4:stop:43', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (37, 'K5:talk', 2, 1893456000000, 'K5:review:8:21be13056712963657e5119f00e1089d7d058d35', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (52, 'K6:talk', 2, 1893456000000, 'K6:review:10:699e84de7171521b4ef258cc2dcbaf6b7c6ad02c', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO outbox VALUES (58, '5000000001@7ed44b23fecaba12bfb68b1a62ede7c68d76c2be:talk', 2, 1893456000000, 'check:5000000001:7ed44b23fecaba12bfb68b1a62ede7c68d76c2be', 0, 'done', NULL, 1, 0, NULL, 1893456000000, 'null', 0);
INSERT INTO reviews VALUES (1, 2, 'bbcc3b866b5dcf4ae54a24624030bb2cd1917909', 'critic', 'run', 'approve', NULL, 1, 20);
INSERT INTO reviews VALUES (2, 3, 'afbc112dbe058abe7c26b347998707025b92105f', 'critic', 'run', 'approve', NULL, 1, 35);
INSERT INTO reviews VALUES (3, 5, '21be13056712963657e5119f00e1089d7d058d35', 'critic', 'run', 'approve', NULL, 1, 56);
INSERT INTO reviews VALUES (4, 6, '699e84de7171521b4ef258cc2dcbaf6b7c6ad02c', 'critic', 'run', 'approve', NULL, 1, 82);
INSERT INTO board VALUES (1, 0, 'kanbounce', '422dc33f', 4400000001);
INSERT INTO repo_reads VALUES (5000000001, '_kSozM2J7a5wtUxe', 1893456002000, 'kanbounce', 'd2d5a2e18fca5d41ab8f18c40e7e737f436aca8d', '{"time":1893456000000,"seen":["rMJFucqVGK17mbPk","eDGRZnqXAkH-kN8Y","lWiO2fchdj0m432l","pbqsLseCPGi7X-mB","VYu1v51LYMldxipm","ogO9WsYhlViVGhgN","j7sa1a4zuwlAv2Gw","PZm6LY9FxMLX4QER","fLObQoeaFfL4rqhk","jK9FzuEo4IdIQ2Y8"],"fresh":["jK9FzuEo4IdIQ2Y8","fLObQoeaFfL4rqhk","PZm6LY9FxMLX4QER","j7sa1a4zuwlAv2Gw","ogO9WsYhlViVGhgN","VYu1v51LYMldxipm","pbqsLseCPGi7X-mB","lWiO2fchdj0m432l","eDGRZnqXAkH-kN8Y","rMJFucqVGK17mbPk"],"owed":1}', '{"time":1893456000000,"seen":["j4wa6Fc8WhL8ndeh","LJyy-mO06301K10k","KA5EmEL8-T66XPGU","RWpSPThPKZqtvwD2","WKy9X1GNj48QPVVg","tHWR8cYnYgNymuE2","4zeV-8zg8UYTAUiD","_5vuabUz9dx-EV15","OrcA58c1k3SEsQqG","rBUGbGZNO65eaJ87","v0BdI8N1pmmJs1XQ","leyyXwvQUqM_0Euv","-J0MAIhi436zcgJ7","g7zYrRIdYFhWKC8t","yrdml_7o_4VtKo3P","xuVwd6KfNr5fkFDJ","iYJWLwxHaTndsipT","VbMEnQ-nXBQj1W4p","cdrRcvQxdY6AA7pG","kUmXvgVSY3PFPjnK"],"fresh":["xuVwd6KfNr5fkFDJ","v0BdI8N1pmmJs1XQ","RWpSPThPKZqtvwD2","j4wa6Fc8WhL8ndeh"],"owed":2}', '2030-01-01T00:00:00Z');
INSERT INTO labellings VALUES (5000000001, 1, 5000000005, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 2, 5000000010, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 4, 5000000020, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 6, 5000000030, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 7, 5000000034, 1893456000000);
INSERT INTO labellings VALUES (5000000001, 9, 5000000045, 1893456000000);
INSERT INTO posts VALUES (5000000001, '1-o5uatc00', '5000000006');
INSERT INTO posts VALUES (5000000001, '16-o5uatc00', '5000000021');
INSERT INTO posts VALUES (5000000001, '27-o5uatc00', '5000000031');
INSERT INTO posts VALUES (5000000001, '31-o5uatc00', '5000000035');
INSERT INTO posts VALUES (5000000001, '46-o5uatc00', '5000000046');
INSERT INTO posts VALUES (5000000001, '5-o5uatc00', '5000000011');
INSERT INTO posts VALUES (5000000001, 'comment:5000000013', 'sSTJ766u3KW9Fl5s');
INSERT INTO posts VALUES (5000000001, 'comment:5000000023', '1gIhQvx6xAanpyas');
INSERT INTO posts VALUES (5000000001, 'comment:5000000040', 'WYvua6KGTbcB_dgv');
INSERT INTO posts VALUES (5000000001, 'comment:5000000051', 't1vGayGqEwnsFEDN');
INSERT INTO posts VALUES (5000000001, 'description:8', 'sIHyjAtbIFMwGsjx');
INSERT INTO status_comments VALUES (5000000001, 3, 5000000018, 'p3p7AaEps6EnrQkF');
INSERT INTO status_comments VALUES (5000000001, 5, 5000000028, 'FLdM3pnevv1x-CaV');
INSERT INTO status_comments VALUES (5000000001, 8, 5000000039, 'QRnFmOvN49CzZbsa');
INSERT INTO status_comments VALUES (5000000001, 10, 5000000050, 'UDYJPx_nd8x1ufL6');
INSERT INTO check_runs VALUES (2, 5000000017, 'bbcc3b866b5dcf4ae54a24624030bb2cd1917909', 'hp-Y26Bu4n33-R_V', 0);
INSERT INTO check_runs VALUES (3, 5000000027, 'afbc112dbe058abe7c26b347998707025b92105f', 'IihIQEGlOV9sxVOp', 0);
INSERT INTO check_runs VALUES (5, 5000000043, '33777031fb1a38110d8b5a6d84c8a8a323ad45b3', 'Uw458NtdNmgoVe60', 1);
INSERT INTO check_runs VALUES (6, 5000000053, '699e84de7171521b4ef258cc2dcbaf6b7c6ad02c', '2kwaLEXgPnbosWS_', 1);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('inbox', 120);
INSERT INTO sqlite_sequence VALUES ('cards', 6);
INSERT INTO sqlite_sequence VALUES ('outbox', 64);
INSERT INTO sqlite_sequence VALUES ('runs', 12);
