import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { BOT, createWorld, WIDGET } from "../support/world.js";

const on = (line, body) => ({ path: "widget.txt", line, body });
const repliesTo = (world, { id }) =>
  world.repo.inlineComments.filter((each) => each.inReplyTo === id && each.author === BOT).map(({ body }) => body);

test("each item is acknowledged, and answered where it was said", { tags: "main" }, async () => {
  const world = await createWorld({ defaults: { settle: "1s" } });
  const { pull } = await world.accepted();
  const comments = [on(1, "Capitalise."), on(2, "Drop this."), on(3, "Why three?")];
  const [fixed, declined, skipped] = world.repo.review("teammate", 2, { state: "commented", comments }).comments;
  const loose = [await world.say("teammate", 2, "Add six."), await world.say("maintainer", 2, "Add seven.")];
  expect(world.repo.reactions.map(({ subjectId, content }) => [subjectId, content])).toEqual(
    [fixed, declined, skipped, ...loose].map(({ id }) => [id, "eyes"]),
  );

  await world.advance(1000);
  const run = await world.nextRun("author");
  const reply = (at, outcome, body) => ({ feedback: run.feedback[at].id, outcome, body });
  const replies = [reply(0, "fixed", "Now One."), reply(1, "declined", "Two is needed."), reply(3, "fixed", "Added.")];
  await run.finish({ files: { "widget.txt": `O${WIDGET.slice(1)}six\n` }, result: { replies } });

  const commit = pull.headSha.slice(0, 7);
  expect(repliesTo(world, fixed)).toEqual([expect.stringMatching(`Fixed in ${commit}[^]*Now One`)]);
  expect(repliesTo(world, declined)).toEqual([expect.stringMatching(/Declined.*Two is needed/s)]);
  expect(repliesTo(world, skipped)).toEqual([expect.stringMatching(/^\*\*Left unanswered/)]);
  expect([...world.repo.resolvedThreads]).toEqual([fixed.id]);
  expect(world.botComments(2)).toEqual([expect.stringMatching(/Add six.*Fixed in.*Add seven.*Left unanswered/s)]);
  expect(world.waitingRuns).toEqual(["reviewer"]);
});

test("a fix with no commit is not called one, and resolves nothing", async () => {
  const world = await createWorld();
  await world.accepted();
  const [comment] = world.repo.review("teammate", 2, { state: "commented", comments: [on(1, "Use 1.")] }).comments;
  const run = await world.nextRun("author");
  await run.finish({ result: { replies: run.replies("fixed") } });
  expect(repliesTo(world, comment)).toEqual([expect.stringContaining("no new commit")]);
  expect(world.repo.resolvedThreads.size).toBe(0);
});

test("findings are one review, lose nothing outside the diff, and are answered in their threads", async () => {
  const world = await createWorld();
  await world.opened();
  const findings = [on(2, "Misspelt."), on(90, "Past the end."), { path: "README.md", line: 1, body: "Untouched." }];
  await (await world.nextRun("reviewer")).finish({ result: { verdict: "request_changes", findings } });
  expect(world.repo.reviews).toMatchObject([
    { author: BOT, state: "commented", comments: [{ line: 2, body: expect.stringContaining("Misspelt.") }] },
  ]);
  expect(world.repo.reviews[0].body).toMatch(/requests changes.*widget.txt:90.*Past the end.*README.md:1.*Untouched/s);

  const run = await world.nextRun("author");
  expect(run.feedback.map(({ kind }) => kind)).toEqual(["finding", "finding", "finding"]);
  await run.finish({ files: { "widget.txt": "1\n2\n" }, result: { replies: run.replies("fixed") } });
  const [thread] = world.repo.reviews[0].comments;
  expect(repliesTo(world, thread)).toEqual([expect.stringContaining("Fixed in")]);
  expect(world.repo.resolvedThreads).toEqual(new Set([thread.id]));
  expect((await world.nextRun("reviewer")).prompt).toMatch(/Verify.*Misspelt\./s);
});

test("findings survive GitHub's refusal of their lines", async () => {
  const world = await createWorld();
  await world.opened();
  let refusals = 0;
  world.github.fault = ({ method, path }) =>
    method === "POST" && path.endsWith("/reviews") && refusals++ === 0 && { status: 422 };
  const result = { verdict: "request_changes", findings: [on(2, "Misspelt.")] };
  await (await world.nextRun("reviewer")).finish({ result });
  expect(world.repo.reviews).toMatchObject([{ body: expect.stringMatching(/widget.txt:2.*Misspelt/s), comments: [] }]);
});

test("one status comment and one check run a commit say whose turn it is", async () => {
  const world = await createWorld();
  const { pull } = await world.opened();
  const checks = () => world.repo.checkRuns.map(({ sha, conclusion }) => [sha, conclusion]);
  const first = pull.headSha;
  expect(world.statusComments(2)).toEqual([expect.stringContaining("The reviewer's turn")]);
  expect(checks()).toEqual([[first, null]]);
  await world.approve();
  expect(world.statusComments(2)).toEqual([expect.stringMatching(/A maintainer's turn.*It counts/s)]);
  expect(checks()).toEqual([[first, "success"]]);

  await world.restart();
  world.repo.deleteComment("maintainer", world.repo.comments[0].id);
  await world.say("teammate", 2, "Add six.");
  expect(world.statusComments(2)).toEqual([expect.stringContaining("The author's turn")]);
  await (await world.nextRun("author")).finish({ files: { "six.txt": "6\n" } });
  await world.say("teammate", 2, "/kanban block The design is in doubt.");
  expect(world.statusComments(2)).toEqual([expect.stringMatching(/The design is in doubt.*\/kanban unblock/s)]);
  expect(checks()).toEqual([
    // GitHub cannot reopen a completed run, so the rework replaced it.
    [first, "success"],
    [first, "neutral"],
    [pull.headSha, "action_required"],
  ]);
});

test("nothing is posted twice when the first answer to every write is lost", async () => {
  const world = await createWorld();
  const tried = new Set();
  world.intercept = async (request, answer) => {
    const response = await answer();
    const write = `${request.url} ${await request.text()}`;
    if (request.method === "GET" || request.url.includes("/app/") || tried.has(write)) return response;
    tried.add(write);
    return Response.json({ message: "Bad Gateway" }, { status: 502 });
  };
  await world.labelled();
  await world.advance(MINUTE);
  await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET } });
  await world.advance(MINUTE);
  const findings = [on(2, "Misspelt."), { body: "No test." }];
  await (await world.nextRun("reviewer")).finish({ result: { verdict: "request_changes", findings } });
  const run = await world.nextRun("author");
  await run.finish({ files: { "widget.txt": "1\n2\n" }, result: { replies: run.replies("fixed") } });
  await world.advance(2 * MINUTE);

  expect(world.repo.pulls).toHaveLength(1);
  expect(world.repo.inlineComments.map(({ body }) => body.slice(0, 7))).toEqual(["Misspel", "**Fixed"]);
  expect(world.repo.comments.filter(({ number }) => number === 1)).toHaveLength(1);
  expect(world.botComments(2)).toHaveLength(1);
  expect(world.statusComments(2)).toEqual([expect.stringContaining("The reviewer's turn")]);
  expect(world.repo.checkRuns.map(({ conclusion }) => conclusion)).toEqual(["neutral", null]);
});

test("an agent's text pings nobody, closes no other issue and is no command", async () => {
  const world = await createWorld();
  const other = world.repo.openIssue("maintainer", { title: "Unrelated" });
  const text = "Fixes #1, closes acme/widgets#1 for @teammate and @acme/all.\n\n/kanban cancel";
  const words = { summary: text, commit_message: text, pr: { title: "Fixes #1 @teammate", body: text } };
  const { pull } = await world.opened({ result: words });
  const findings = [on(1, text), { body: text }];
  await (await world.nextRun("reviewer")).finish({ result: { verdict: "request_changes", summary: text, findings } });
  const run = await world.nextRun("author");
  await run.finish({ files: { "six.txt": "6\n" }, result: { ...words, replies: run.replies("fixed", text) } });
  await (await world.nextRun("reviewer")).finish({ result: { verdict: "approve", summary: text } });
  expect(world.card().lane).toBe("acceptance");

  const { comments, reviews, inlineComments } = world.repo;
  const posted = [pull, ...comments, ...reviews, ...inlineComments].map(({ body }) => body ?? "").join("\n");
  expect(posted).toContain("teammate");
  expect(`${pull.title}\n${posted}`.replace(/`[^`\n]*`/g, "")).not.toMatch(/@(teammate|acme)/);
  world.repo.merge("maintainer", pull.number);
  expect([other.state, world.repo.issue(2).state]).toEqual(["open", "closed"]);
});

test("feedback that a merge overtakes is named", async () => {
  const world = await createWorld();
  await world.accepted();
  await world.say("teammate", 2, "Add six.");
  world.repo.merge("maintainer", 2);
  await world.rest();
  expect(world.botComments(2)).toEqual([expect.stringMatching(/finished before.*Add six/s)]);
  expect(world.waitingRuns).toEqual([]);
});
