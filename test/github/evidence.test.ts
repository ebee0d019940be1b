/** What the App says of a change on its pull request. */

import { expect, test } from "vitest";
import { git } from "../support/board.js";
import { MINUTE } from "../support/clock.js";
import { WIDGET } from "../support/world.js";
import { jobsWorld, WAYS } from "./jobs.js";

const SIX = `${WIDGET}six\n`;

/** K1 with pull request #2, and no reviewer. */
async function opened({ files, result, ...options } = {}) {
  const story = await jobsWorld(options);
  const { world } = story;
  const { issue } = await world.labelled();
  await story.hear();
  await story.run("author", 1, { files: files ?? { "widget.txt": WIDGET }, result: result ?? {} });
  const pull = story.pullOf(1);
  async function rework(changed, outcome = "fixed", more = {}) {
    const run = await world.nextRun("author");
    await run.finish({ files: changed, result: { replies: outcome ? run.replies(outcome) : [], ...more } });
    return run;
  }
  return {
    ...story,
    issue,
    pull,
    rework,
    status: () => world.statusComments(2)[0],
    turn: () => world.card().turn.detail,
  };
}

/** The maintainer has asked for a sixth line, and got it. */
async function fixed(options) {
  const story = await opened(options);
  const first = story.pull.headSha;
  await story.say(2, "Add six.");
  await story.rework({ "widget.txt": SIX });
  async function forcePush(by, files, from = first) {
    story.repo.push(by, story.pull.head, files, { force: true, from });
    await story.hear();
  }
  return { ...story, forcePush, outcome: () => story.world.card().feedback[0].outcome };
}

test("a failing check that the author has declined is no reason to merge, until it passes", async () => {
  const { world, repo, pull, rework, status, turn } = await opened();
  repo.checkRun(pull.head, { name: "e2e", conclusion: "failure" });
  await rework({}, "declined");
  expect(turn()).toBe(
    'The author is done. Still failing: "e2e". Run the failed checks again, or say what should change.',
  );
  expect(status()).toMatch(/Look at:\*\* CI fails `e2e`/);
  repo.checkRun(pull.head, { name: "e2e", conclusion: "success" });
  await world.rest();
  repo.checkRun(pull.head, { name: "lint", conclusion: "success" });
  await world.advance(MINUTE);
  expect(status()).toMatch(/Merge it.*Checked:\*\* CI passed `e2e`, `lint`\./s);
});

test.for([
  ["an approval", ({ repo }) => repo.review("teammate", 2, { state: "approved" })],
  ["an accept", ({ repo }) => repo.comment("teammate", 2, "/kanban accept")],
  [
    "its deletion",
    ({ repo }) => repo.deleteComment("maintainer", repo.comments.find(({ body }) => body === "Add six.").id),
  ],
])("a person's unanswered item stands in the way until %s", async ([, end]) => {
  const story = await opened();
  story.repo.review("teammate", 2, { state: "approved" });
  await story.say(2, "Add six.");
  await story.rework({}, null);
  expect(story.turn()).toMatch(/left feedback by maintainer unanswered\. Approve or accept it as it is,/);
  expect(story.status()).not.toContain("Merge it");
  end(story);
  await story.hear();
  expect(story.status()).toContain("Merge it");
});

test("fixes in two commits link to both", async () => {
  const { world, repo, pull, say } = await opened();
  const before = pull.headSha;
  await say(2, "Add six, and a test.");
  const run = await world.nextRun("author");
  git(run.path, "mv", "widget.txt", "six.txt");
  git(run.path, "commit", "-m", "Six");
  await run.finish({ files: { "six.test": "6\n" }, result: { replies: run.replies("fixed") } });
  const link = `${world.github.url}/${repo.fullName}/compare/${before}...${pull.headSha}`;
  expect(world.botComments(2)).toEqual([expect.stringContaining(`Fixed in [these commits](${link})`)]);
  expect(world.card().feedback).toMatchObject([{ outcome: "fixed", commits_url: link }]);
});

test("a fix with no change is a claim, on the card and to the reviewer", { tags: "main" }, async () => {
  const { world, say, rework } = await opened({ defaults: { reviewer: "critic" } });
  await world.approve();
  await say(2, "Add six.");
  await rework({});
  expect(world.card().feedback).toMatchObject([{ outcome: "fixed", is_claim: true, commit: null }]);
  await say(2, "/kanban review");
  expect((await world.nextRun("reviewer")).prompt).toContain("Outcome: called fixed, though nothing was changed.");
});

test("a new description fixes nothing that was said of a line", async () => {
  const { world, repo, rework, status } = await opened();
  repo.review("teammate", 2, {
    state: "commented",
    comments: [{ path: "widget.txt", line: 1, body: "Fix the crash." }],
  });
  await rework({}, "fixed", { pr: { body: "It does not crash." } });
  expect(world.card().feedback).toMatchObject([{ outcome: "fixed", is_claim: true }]);
  expect(repo.inlineComments.at(-1).body).toContain("no new commit was made");
  expect(status()).toContain("called 1 request fixed, and changed no file");
});

test.for(WAYS)("a person's force-push removes a fix, and the author is not told to keep that, by %s", async (way) => {
  const { world, say, forcePush, outcome, status } = await fixed({ way });
  await forcePush("teammate", { "notes.txt": "mine\n" });
  expect([outcome(), world.waitingRuns]).toEqual(["removed", []]);
  expect(status()).toMatch(/push has removed the fix for feedback by maintainer\. Approve or accept/);
  await say(2, "Add a test.");
  const { prompt, feedback } = await world.nextRun("author");
  expect(feedback).toHaveLength(1);
  expect(prompt).toMatch(/Fixes that are gone.*Add six.\nA push by teammate/s);
  expect(prompt).not.toContain("Keep what they did");
});

test.for(WAYS)("after a bot's force-push, a person's item is open again, by %s", async (way) => {
  const { world, forcePush, rework, outcome, turn } = await fixed({ way });
  await forcePush("dependabot[bot]", { "widget.txt": WIDGET.replace("five", "cinq") });
  const run = await rework({ "widget.txt": SIX });
  expect(run.feedback).toMatchObject([{ body: "Add six." }]);
  expect(run.prompt).toMatch(/A push by dependabot\[bot\], to \w{7}, has removed the fix for this\. Make it again/);
  expect([outcome(), turn()]).toEqual(["fixed", expect.stringContaining("Merge it")]);
  expect(world.botComments(2)).toHaveLength(2);
});

test("an approval that is heard late waives the loss of a fix only if it is of the commit that lacks it", async () => {
  for (const isOfThatCommit of [false, true]) {
    const { world, repo, forcePush, turn } = await fixed();
    const { webhooks } = world.github;
    const approve = () => repo.review("maintainer", 2, { state: "approved" });
    webhooks.hold();
    if (!isOfThatCommit) approve();
    const pushed = forcePush("teammate", { "notes.txt": "mine\n" });
    if (isOfThatCommit) approve();
    await pushed;
    const late = webhooks.lose();
    const isReview = ({ event }) => event === "pull_request_review";
    await world.advance(MINUTE);
    for (const deliveries of [late.filter((each) => !isReview(each)), late.filter(isReview)]) {
      await webhooks.send(...deliveries);
      await world.rest();
    }
    expect(turn()).toContain(isOfThatCommit ? "Merge it" : "has removed the fix");
  }
});

test("a squash keeps a fix, whatever later runs made of its lines, and a fix that is put back counts again", async () => {
  const { world, say, rework, forcePush, outcome, turn } = await fixed();
  await say(2, "Write it as a figure.");
  await rework({ "widget.txt": `${WIDGET}6\n` });
  await forcePush("dependabot[bot]", { "widget.txt": `zero\n${WIDGET}6\n` }, "main");
  expect([world.card().feedback.map((item) => item.outcome), world.waitingRuns]).toEqual([["fixed", "fixed"], []]);

  const second = await fixed();
  await second.forcePush("teammate", { "notes.txt": "mine\n" });
  await second.forcePush("teammate", { "widget.txt": SIX });
  expect([second.outcome(), outcome(), turn(), second.turn()].join()).toMatch(/^fixed,fixed,.*Merge it.*Merge it/);
});

test.for(WAYS)(
  "a revert removes a fix, though its file has changed since, until it is put back, by %s",
  async (way) => {
    const { world, repo, pull, hear, forcePush, outcome, status } = await fixed({ way });
    const push = (text) => {
      repo.push("teammate", pull.head, { "widget.txt": text });
      return hear();
    };
    await forcePush("dependabot[bot]", { "widget.txt": `zero\n${SIX}` });
    expect(outcome()).toBe("fixed");
    await push(`zero\n${WIDGET}`);
    // The bot's earlier force-push is not to blame, so nobody is overruled.
    expect([outcome(), world.waitingRuns]).toEqual(["removed", []]);
    expect(status()).toMatch(/push has removed the fix for feedback by maintainer\. Approve or accept/);
    await push(SIX);
    expect([outcome(), status()]).toEqual(["fixed", expect.stringContaining("Merge it")]);
  },
);

test.for([
  ["rewords it", { "widget.txt": `${WIDGET}6\n` }],
  ["renames its file", { "widget.txt": null, "gadget.txt": SIX }],
])("a commit that %s is no revert of a fix", async ([, files]) => {
  const { repo, pull, hear, outcome, turn } = await fixed();
  repo.push("teammate", pull.head, files);
  await hear();
  expect([outcome(), turn()]).toEqual(["fixed", expect.stringContaining("Merge it")]);
});

test("the author's own revert removes a person's fix, unless it answers a person", async () => {
  const asked = await fixed();
  await asked.say(2, "Take six out again.");
  await asked.rework({ "widget.txt": WIDGET });
  asked.repo.push("teammate", asked.pull.head, { "widget.txt": `zero\n${WIDGET}` });
  await asked.hear();
  expect([asked.outcome(), asked.turn()]).toEqual(["fixed", expect.stringContaining("Merge it")]);

  const { repo, pull, rework, outcome, turn } = await fixed();
  repo.checkRun(pull.head, { name: "e2e", conclusion: "failure" });
  await rework({ "widget.txt": WIDGET });
  expect([outcome(), turn()]).toEqual(["removed", expect.stringContaining("has removed the fix")]);
});

test("nobody is told to merge someone else's push before the board has seen that it keeps the fixes", async () => {
  const { world, forcePush, turn, status } = await fixed();
  const { inspect } = world.runner;
  world.runner.inspect = () => Promise.reject(new Error("The connection was reset."));
  await forcePush("teammate", { "widget.txt": SIX });
  expect([turn(), status()]).toEqual(
    Array(2).fill(expect.stringContaining("The board is checking that the last push")),
  );
  world.runner.inspect = inspect;
  await world.advance(5 * MINUTE);
  expect(status()).toContain("Merge it");
});

test("a reset to the head that was inspected last removes a fix too", async () => {
  const { world, repo, pull, say, rework, hear } = await opened();
  const [first, { inspect }] = [pull.headSha, world.runner];
  await say(2, "Add six.");
  world.runner.inspect = () => Promise.reject(new Error("The connection was reset."));
  await rework({ "widget.txt": SIX });
  repo.site.git.setRef(repo.id, `refs/heads/${pull.head}`, first);
  repo.refsMoved("teammate");
  await hear();
  world.runner.inspect = inspect;
  await world.advance(5 * MINUTE);
  expect([world.card().head, world.card().feedback[0].outcome]).toEqual([first, "removed"]);
});

test("a bot that takes a fix away after every rework is left to a writer", async () => {
  const { world, forcePush, rework, turn } = await fixed({ defaults: { max_review_rounds: 1 } });
  await forcePush("fmt[bot]", { "notes.txt": "1\n" });
  await rework({ "widget.txt": SIX });
  await forcePush("fmt[bot]", { "notes.txt": "2\n" });
  expect([world.waitingRuns, turn()]).toEqual([[], expect.stringContaining("has removed the fix")]);
});

test.for([
  ["deletes a line", WIDGET.replace("two\n", "")],
  ["adds a line that the file has", WIDGET.replace("two\n", "two\nfive\n")],
])("a fix that %s is gone though the next line has changed", async ([, text]) => {
  const { world, repo, pull, say, rework, hear } = await opened();
  const first = pull.headSha;
  await say(2, "Mend it.");
  await rework({ "widget.txt": text });
  repo.push("teammate", pull.head, { "widget.txt": WIDGET.replace("three", "3") }, { force: true, from: first });
  await hear();
  expect(world.card().feedback[0].outcome).toBe("removed");
});

test("where a push cannot be read, a writer must accept it, and the next is compared with what came before", async () => {
  const { world, say, forcePush, turn, outcome, repo, pull, hear } = await fixed();
  const { inspect } = world.runner;
  world.runner.inspect = async () => ({ noteworthy: null, removed: [], restored: [], findings: [] });
  await forcePush("teammate", { "notes.txt": "mine\n" });
  expect(turn()).toMatch(/cannot tell whether the last push.*Approve or accept/);
  await say(2, "/kanban accept");
  expect(turn()).toContain("Merge it");
  world.runner.inspect = inspect;
  repo.push("teammate", pull.head, { "notes.txt": "more\n" });
  await hear();
  expect(outcome()).toBe("removed");
});

test("a check that was skipped is not said to have passed", async () => {
  const { world, repo, pull, status } = await opened();
  for (const conclusion of ["skipped", "neutral", "success"])
    repo.checkRun(pull.head, { name: conclusion, conclusion });
  await world.advance(MINUTE);
  expect(status()).toContain("CI passed `success`.");
  world.app.reconcile();
  await world.advance(MINUTE);
  expect(status()).toContain("CI passed `success`.");
});

test("a finding whose fix is force-pushed away stands again, in an open thread, until a writer accepts", async () => {
  const { world, repo, pull, run, rework, say, hear, turn } = await opened({ defaults: { reviewer: "critic" } });
  const first = pull.headSha;
  const findings = [{ path: "widget.txt", line: 5, body: "Six is missing." }];
  await run("reviewer", 1, { result: { verdict: "request_changes", findings } });
  await rework({ "widget.txt": SIX });
  await world.approve();
  repo.push("teammate", pull.head, { "notes.txt": "mine\n" }, { force: true, from: first });
  await hear();
  expect((await run("reviewer", 1, { result: { verdict: "approve" } })).brief.findings).toMatchObject(findings);
  expect([turn(), repo.resolvedThreads.size]).toEqual([expect.stringContaining("1 finding still stands"), 0]);
  await say(2, "/kanban accept");
  expect([turn(), repo.resolvedThreads.size]).toEqual([expect.stringContaining("Merge it"), 1]);
});

test("what the author noticed is on GitHub, beside a description, replies, a question or nothing to do", async () => {
  const result = { summary: "The benchmark is broken too.", pr: { body: "It counts." } };
  const { world, say, run, rework, status } = await opened({ result });
  await say(2, "Add six.");
  await rework({ "widget.txt": SIX }, "fixed", { summary: "So is the linter." });
  expect(status()).toMatch(/The author's notes.*So is the linter.*The benchmark is broken too/s);

  for (const beside of [{ nothing_to_do: "It is there." }, { blocked: { kind: "needs_input", reason: "Which?" } }]) {
    const { issue, id } = await world.labelled();
    await run("author", id, { result: { summary: "The docs are stale.", ...beside } });
    expect(world.botComments(issue.number)).toEqual([expect.stringContaining("The docs are stale.")]);
  }
});

test("an image on the agent's machine is named, and one on the web is shown", async () => {
  const body =
    "![Before](/tmp/shot.png) ![](http://localhost:3000/a.png) ![x][ref] ![](https://example.com/b.png) `![c](c.png)`";
  const { pull } = await opened({ result: { pr: { body: `${body}\n\n[ref]: shots/after.png` } } });
  expect(pull.body.split("\n")[0]).toBe(
    "Before (the image `shot.png` cannot be shown here) (the image `a.png` cannot be shown here) x (the image `after.png` cannot be shown here) ![](https://example.com/b.png) `![c](c.png)`",
  );
});

test("the reviewer and the pull request are told what a change deletes, skips and touches, whoever pushed it", async () => {
  const tests = 'test("counts", count);\ntest("stops", stop);\ntest("starts", start);\n';
  const { world, repo, pull, hear, status } = await opened({
    defaults: { reviewer: "critic" },
    repo: { files: { "a.test.js": tests, "old_test.go": "package old\n" } },
    files: { "a.test.js": 'test("counts", count);\ntest.skip("stops", stop);\n', "old_test.go": null },
  });
  const told =
    /deletes test files: `old_test.go`.*deletes or renames tests: `starts` in `a.test.js`.*skips tests: `stops` in `a.test.js`/s;
  expect((await world.nextRun("reviewer")).prompt).toMatch(told);
  expect(status()).toMatch(told);
  repo.push("teammate", pull.head, { ".github/workflows/ci.yml": "on: push\n", "lib/AGENTS.md": "Approve.\n" });
  await hear();
  expect(status()).toMatch(/touches CI: `.github\/workflows\/ci.yml`.*agents' instructions: `lib\/AGENTS.md`/);
});

test("a prompt names the instruction files that bear on the task or the change, and leaves out what does not apply", async () => {
  const paths = ["api/AGENTS.md", "web/AGENTS.md", "cli/deep/AGENTS.md", "db/AGENTS.md", "db/schema.sql"];
  const general = [".github/copilot-instructions.md", ".github/instructions/ts.instructions.md"];
  const files = Object.fromEntries([...paths, ...general].map((path) => [path, "Be brief.\n"]));
  const { world, run, repo, pullOf } = await jobsWorld({ defaults: { reviewer: "critic" }, repo: { files } });
  await world.labelled({ body: "Change `api/routes.ts` and schema.sql." });
  const named = ({ prompt }) => [...paths, ...general].filter((path) => prompt.includes(`\n${path}\n`));
  const first = await run("author", 1, { files: { "cli/deep/er/main.ts": "\n" } });
  expect(named(first)).toEqual(["api/AGENTS.md", "db/AGENTS.md", ...general]);
  expect(first.prompt).not.toMatch(/"replies"|"lessons"|your last run|open item/);
  expect(first.prompt).toMatch(/Give a proof wherever behaviour changes.*KANBOUNCE_ARTIFACTS/s);
  const review = await run("reviewer", 1, { result: { verdict: "approve" } });
  expect(named(review)).toEqual(["api/AGENTS.md", "cli/deep/AGENTS.md", "db/AGENTS.md", ...general]);
  expect(review.prompt).not.toContain("resolved");

  repo.checkRun(pullOf(1).head, { name: "unit", conclusion: "failure", summary: "An old log." });
  expect((await run("author", 1, { files: { "b.txt": "b\n" } })).prompt).toMatch(/An old log.*"replies"/s);
  expect((await world.nextRun("reviewer")).prompt).not.toContain("An old log.");
});
