/** A finding stands until something ends it, and is posted once. */

import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { WIDGET } from "../support/world.js";
import { jobsWorld, WAYS } from "./jobs.js";

const on = (line, body) => ({ path: "widget.txt", line, body });
const LEAK = on(2, "It leaks the name.");
const wants = (...findings) => ({ verdict: "request_changes", findings });
const approves = (...findings) => ({ verdict: "approve", findings });
const threads = (repo) => repo.inlineComments.filter(({ inReplyTo }) => !inReplyTo);
const standing = (world, id) => world.card(id).findings.filter(({ state }) => state === "stands");

/** A teammate's pull request #1, in which K1 has found the leak. */
async function reviewed({ first = wants(LEAK), ...options } = {}) {
  const story = await jobsWorld({ defaults: { reviewer: "critic" }, ...options });
  const { repo, say, run, hear } = story;
  repo.push("teammate", "topic", { "widget.txt": WIDGET });
  repo.openPull("teammate", { head: "topic", title: "A widget" });
  await hear();
  async function review(result, files) {
    if (files) repo.push("teammate", "topic", files);
    await say(1, "/kanban review", "teammate");
    return run("reviewer", undefined, { result });
  }
  await review(first);
  return { ...story, review };
}

/** An agent's pull request #2, in review. */
async function authored() {
  const story = await jobsWorld({ defaults: { reviewer: "critic" } });
  await story.world.opened();
  const review = (result) => story.run("reviewer", 1, { result });
  async function rework(files, outcome = "fixed") {
    const run = await story.world.nextRun("author");
    await run.finish({ files, result: { replies: run.replies(outcome) } });
    return run;
  }
  return { ...story, review, rework };
}

test.for(WAYS)("a typo's fix does not end a finding, and an adoption starts on it, by %s", async (way) => {
  const { world, repo, say, review } = await reviewed({ way, first: wants(LEAK) });
  const second = await review(approves(on(1, "A shorter name would do.")), { "README.md": "typo\n" });
  expect(second.brief.findings).toEqual([{ id: 1, ...LEAK, optional: false }]);
  expect(second.prompt).toMatch(/Check each against the code.*Finding 1 on widget.txt:2: It leaks.*"resolved"/s);
  expect(repo.reviews.at(-1).body).toMatch(/1 earlier finding must still be dealt with.*widget.txt:2.*It leaks/s);
  expect(world.card().turn.detail).toContain("1 finding still stands.");

  await say(1, "/kanban adopt", "teammate");
  const author = await world.nextRun("author", 2);
  expect(author.feedback).toMatchObject([{ kind: "finding", ...LEAK }]);
  expect(author.prompt).toMatch(/The branch has these commits by others.*Finding 2 \(optional\)/s);
  await author.finish({ files: { "widget.txt": "sealed\n" }, result: { replies: author.replies("fixed") } });
  expect(standing(world, 2)).toHaveLength(2);
  await world.approve(2);
  expect(standing(world, 2)).toMatchObject([{ optional: true }]);
  expect(world.card(2).turn.detail).toContain("Merge it");
  expect([...repo.resolvedThreads]).toEqual([threads(repo)[0].id]);
});

test("a finding that has moved is not posted again, and the same mistake on another line is", {
  tags: "main",
}, async () => {
  const { world, repo, review } = await reviewed();
  const moved = await review(wants(on(3, LEAK.body), on(5, LEAK.body)), { "widget.txt": `zero\n${WIDGET}` });
  expect(moved.brief.findings).toMatchObject([{ line: 3 }]);
  expect(threads(repo).map(({ originalLine }) => originalLine)).toEqual([2, 5]);

  await review({ ...wants(on(3, LEAK.body)), resolved: [1, 2, 99] }, { "README.md": "typo\n" });
  expect(threads(repo).map(({ id }) => repo.resolvedThreads.has(id))).toEqual([true, true, false]);
  expect(standing(world, 1)).toMatchObject([{ id: 3, line: 3 }]);
});

test("a finding follows its file to a new name", async () => {
  const { repo, review } = await reviewed();
  const renamed = { ...LEAK, path: "gadget.txt" };
  const run = await review(wants(renamed), { "widget.txt": null, "gadget.txt": WIDGET });
  expect([run.brief.findings, threads(repo).length]).toMatchObject([[renamed], 1]);
});

test("a request for changes that lists nothing is not forgotten either", async () => {
  const { repo, review } = await reviewed({ first: { verdict: "request_changes", summary: "It has no test." } });
  expect(repo.reviews[0].body.match(/It has no test/g)).toHaveLength(1);
  expect((await review(approves())).brief.findings).toMatchObject([{ path: null, body: "It has no test." }]);
});

test.for([
  ["maintainer", 0],
  ["stranger", 1],
  ["kanbounce[bot]", 1],
])("after %s resolves the thread, %i stands, as /kanban status and the next review find", async ([by, left]) => {
  const asked = await reviewed();
  asked.repo.resolveThread(by, threads(asked.repo)[0].id);
  await asked.say(1, "/kanban status");
  expect(standing(asked.world, 1)).toHaveLength(left);
  expect(asked.world.botComments(1).at(-1).includes("still stands")).toBe(left > 0);

  const { repo, review } = await reviewed();
  repo.resolveThread(by, threads(repo)[0].id);
  expect((await review(approves())).brief.findings).toHaveLength(left);
  expect(repo.reviews.at(-1).body.includes("nothing that must change")).toBe(left === 0);
});

test("an adoption starts no author on what a writer has resolved", async () => {
  const { world, repo, say } = await reviewed();
  repo.resolveThread("maintainer", threads(repo)[0].id);
  await say(1, "/kanban adopt", "teammate");
  expect(world.waitingRuns).toEqual(["reviewer"]);
});

test("with no reviewer, the author's run ends what it was given", async () => {
  const { world, repo, say } = await reviewed();
  repo.push("maintainer", "main", { ".github/kanbounce.yml": "reviewer: null\n" });
  await say(1, "/kanban adopt", "teammate");
  await (await world.nextRun("author", 2)).finish({ files: { "widget.txt": "sealed\n" } });
  expect([standing(world, 2), world.card(2).turn.detail]).toEqual([[], expect.stringContaining("Merge it")]);
});

test("a remark beside three approvals is one thread, and its reviewer is told of it", async () => {
  const { world, repo, say, review, rework } = await authored();
  const remark = on(1, "A shorter name would do.");
  await review(approves(remark));
  for (const word of ["One", "ONE"]) {
    await say(2, `Write ${word}.`);
    await rework({ "widget.txt": WIDGET.replace("one", word) });
    expect((await review(approves(remark))).brief.findings).toEqual([{ id: 1, ...remark, optional: true }]);
  }
  expect([threads(repo).length, repo.reviews.length]).toEqual([1, 1]);
  expect(world.statusComments(2)[0]).toMatch(/Merge it.*1 optional remark open/s);
});

test("a finding that was declined, and is repeated, goes to the author again in its own thread", async () => {
  const { world, repo, review, rework } = await authored();
  await review(wants(LEAK));
  await rework({}, "declined");
  await review(wants(LEAK, LEAK));
  expect((await rework({}, "declined")).feedback).toMatchObject([LEAK]);
  await review({ verdict: "request_changes", summary: "Finding 1 still applies.", resolved: [] });
  expect((await rework({ "widget.txt": "sealed\n" })).feedback).toMatchObject([LEAK]);
  expect([threads(repo).length, repo.inlineComments.length, world.card().findings.length]).toEqual([1, 4, 1]);
});

test("the thread of a finding that was called fixed is opened again when the reviewer repeats it", async () => {
  const { repo, review, rework } = await authored();
  await review(wants(LEAK));
  await rework({ "other.txt": "sealed\n" });
  expect(repo.resolvedThreads.size).toBe(1);
  await review(wants(LEAK));
  expect([repo.resolvedThreads.size, threads(repo).length]).toEqual([0, 1]);
});

test("a reviewer that knows nothing of `resolved` sends only what it lists, and passes the work", async () => {
  const { world, review, rework } = await authored();
  await review(wants(LEAK));
  await rework({ "widget.txt": "sealed\n" });
  await review(wants(on(1, "Misspelt.")));
  expect((await rework({ "widget.txt": "Sealed\n" })).feedback).toMatchObject([{ body: "Misspelt." }]);
  await review(approves());
  expect([standing(world, 1), world.card().turn.detail]).toEqual([[], expect.stringContaining("Merge it")]);
});

test("an approval before the author has had a finding does not end it", async () => {
  const { world, repo, say, review, rework } = await authored();
  await review(wants(LEAK));
  repo.review("teammate", 2, { state: "approved" });
  await rework({}, "declined");
  expect(world.card()).toMatchObject({ lane: "acceptance", turn: { detail: expect.stringContaining("still stands") } });
  expect(world.statusComments(2)[0]).not.toContain("Merge it");
  repo.resolveThread("teammate", threads(repo)[0].id);
  await say(2, "/kanban status");
  expect(world.statusComments(2)[0]).toContain("Merge it");
});

test("200 findings are each posted whole and once, though GitHub loses its answers", async () => {
  const { world, repo, review } = await authored();
  const tried = new Set();
  world.intercept = async (request, answer) => {
    const [response, body] = [await answer(), await request.text()];
    if (!request.url.endsWith("/reviews") || request.method !== "POST" || tried.has(body)) return response;
    tried.add(body);
    return Response.json({ message: "Bad Gateway" }, { status: 502 });
  };
  const findings = Array.from({ length: 200 }, (_, at) => on(1 + (at % 9), `<${at}> ${"word ".repeat(at * 5)}end.`));
  await review(wants(...findings));
  await world.advance(10 * MINUTE);
  const posted = [...repo.reviews, ...repo.inlineComments].flatMap(({ body }) => body.split("\n"));
  expect(findings.filter(({ body }) => posted.filter((line) => line === body).length !== 1)).toEqual([]);
  expect((await world.nextRun("author")).feedback).toHaveLength(200);
});
