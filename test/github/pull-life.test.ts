import { describe, expect, test } from "vitest";
import { SECOND } from "../support/clock.js";
import { createWorld, WIDGET } from "../support/world.js";

function personsPull(world, { by = "teammate", branch = "mine", fork = undefined, ...more } = {}) {
  world.repo.push(by, branch, { "mine.txt": "mine\n" }, { fork });
  return world.repo.openPull(by, { title: "My widget", head: fork ? `${fork}:${branch}` : branch, ...more });
}

describe("adoption", () => {
  test("starts in review, with earlier talk as context, and pushes to the person's branch", {
    tags: "main",
  }, async () => {
    const world = await createWorld();
    const pull = personsPull(world, { body: "Counts.<!-- SECRET -->" });
    for (let n = 0; n < 100; n++) world.repo.comment("stranger", 1, "SECRET");
    world.repo.comment("maintainer", 1, "Mind the dozens.");
    const comments = [{ path: "mine.txt", line: 1, body: "Whose?" }];
    world.repo.review("maintainer", 1, { state: "changes_requested", comments });
    await world.advance(SECOND);
    await world.say("teammate", 1, "/kanban adopt");
    expect(world.card()).toMatchObject({ lane: "review", branch: "mine", feedback: [] });
    const review = await world.nextRun("reviewer");
    expect(review.prompt).toMatch(/Mind the dozens.*On `mine.txt`, line 1.*Whose\?/s);
    expect(review.prompt).not.toContain("SECRET");
    await review.finish({ result: { verdict: "request_changes", summary: "Say whose." } });
    await (await world.nextRun("author")).finish({ files: { "mine.txt": "ours\n" } });
    expect(world.repo.readFile("mine.txt", pull.headSha)).toBe("ours\n");
    await world.say("teammate", 1, "/kanban adopt");
    expect([world.cards.length, world.repo.pulls.length]).toEqual([1, 1]);
  });

  test("is refused for a fork, the default branch, a protected branch and a closed pull request", async () => {
    const world = await createWorld({ repo: { protectedBranches: ["release/1"] } });
    personsPull(world, { fork: "teammate" });
    personsPull(world, { branch: "release/1" });
    world.repo.closePull("teammate", personsPull(world).number);
    world.repo.push("maintainer", "main", { "new.txt": "new\n" });
    world.repo.openPull("teammate", { title: "Backport", head: "main", base: "mine" });
    for (const [at, why] of ["fork", "protected", "closed", "default branch"].entries()) {
      await world.say("maintainer", at + 1, "/kanban adopt");
      expect(world.botComments(at + 1)).toEqual([expect.stringMatching(`cannot be adopted.*${why}`)]);
    }
    expect(world.cards).toEqual([]);
  });

  test("is for its author or a maintainer, and no other writer", async () => {
    const world = await createWorld();
    world.repo.roles.set("colleague", "write").set("lead", "maintain");
    personsPull(world);
    await world.say("colleague", 1, "/kanban adopt");
    expect([world.cards, world.botComments(1)]).toEqual([[], [expect.stringContaining("only its author")]]);
    await world.say("lead", 1, "/kanban adopt");
    expect(world.card()).toMatchObject({ lane: "review", branch: "mine" });
  });

  test("is not asked for by a comment that opens with the command as indented code", async () => {
    const world = await createWorld();
    personsPull(world);
    for (const margin of ["    ", "\t", "\uFEFF\r\n    "]) await world.say("teammate", 1, `${margin}/kanban adopt`);
    expect(world.cards).toEqual([]);
    await world.say("teammate", 1, "    \r\n   /kanban adopt");
    expect(world.card().lane).toBe("review");
  });

  test("takes no words from a stranger who opened a writer's branch", async () => {
    const world = await createWorld();
    world.repo.push("teammate", "mine", { "mine.txt": "mine\n" });
    world.repo.openPull("stranger", { title: "SECRET", body: "SECRET", head: "mine" });
    await world.say("maintainer", 1, "/kanban adopt");
    expect((await world.nextRun("reviewer")).prompt).not.toContain("SECRET");
  });
});

describe("a person's pull request for the same issue", () => {
  async function held() {
    const world = await createWorld();
    world.repo.openIssue("maintainer", { title: "Add a widget" });
    personsPull(world, { body: "Fixes #1" });
    world.repo.label("maintainer", 1, "kanbounce");
    await world.rest();
    expect(world.card()).toMatchObject({ lane: "ready", hold: { reason: "active_pr" } });
    expect(world.botComments(1)).toEqual([expect.stringContaining("/pull/2")]);
    return world;
  }

  test.each([
    ["closePull", "running"],
    ["merge", "done"],
  ])("holds the card; after %s it is %s", async (action, lane) => {
    const world = await held();
    world.repo[action]("maintainer", 2);
    await world.rest();
    expect(world.card().lane).toBe(lane);
  });

  test("goes to that card when it is adopted", async () => {
    const world = await held();
    await world.say("teammate", 2, "/kanban adopt");
    expect(world.cards).toMatchObject([{ issue: 1, lane: "review", pull_request: { number: 2 } }]);
  });

  test("is named to the author when the card is unblocked", async () => {
    const world = await held();
    await world.say("maintainer", 1, "/kanban unblock");
    expect((await world.nextRun("author")).prompt).toContain(world.repo.urlOf(2));
  });

  test("holds nothing if it is a stranger's", async () => {
    const world = await createWorld();
    world.repo.openIssue("maintainer", { title: "Add a widget" });
    personsPull(world, { by: "stranger", fork: "stranger", body: "Fixes #1" });
    world.repo.label("maintainer", 1, "kanbounce");
    await world.rest();
    expect(world.card().lane).toBe("running");
  });
});

describe("closing", () => {
  test("sends the card to triage, and reopening puts it back, in whichever order they are heard", async () => {
    const world = await createWorld();
    await world.accepted();
    world.repo.closePull("maintainer", 2);
    await world.say("maintainer", 2, "We will not need this.");
    expect(world.card()).toMatchObject({ lane: "triage", hold: { reason: "pr_closed" }, feedback: [] });
    const closed = world.github.webhooks.all.find(({ action }) => action === "closed");
    world.repo.reopenPull("maintainer", 2);
    await world.github.webhooks.send({ ...closed, guid: "late" });
    await world.rest();
    expect([world.card().lane, world.waitingRuns]).toEqual(["acceptance", []]);
  });

  test("during a run, unheard, leaves the work unpushed", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    await world.say("teammate", 2, "Add six.");
    const run = await world.nextRun("author");
    world.github.webhooks.hold();
    world.repo.closePull("maintainer", 2);
    await run.finish({ files: { "six.txt": "6\n" } });
    expect(world.card().lane).toBe("triage");
    expect(world.repo.readFile("six.txt", pull.head)).toBeNull();
    expect(world.repo.pulls).toHaveLength(1);
  });

  test.each([
    ["the pull request", (repo) => repo.closePull("maintainer", 2)],
    ["by deleting the branch", (repo) => repo.deleteBranch("maintainer", repo.pull(2).head)],
  ])("%s, then unblock, opens a new one", async (_, close) => {
    const world = await createWorld();
    await world.accepted();
    close(world.repo);
    await world.rest();
    expect(world.card().lane).toBe("triage");
    await world.say("maintainer", 2, "/kanban unblock");
    await (await world.nextRun("author")).finish({ files: { "widget.txt": "1\n" } });
    expect(world.repo.pulls.map(({ state }) => state)).toEqual(["closed", "open"]);
    expect(world.card()).toMatchObject({ lane: "review", pull_request: { number: 3 } });
    expect(world.statusComments(3)).toHaveLength(1);
  });

  test("the issue archives the card and ends its run", async () => {
    const world = await createWorld();
    await world.labelled();
    const run = await world.nextRun("author");
    world.repo.closeIssue("teammate", 1, "not_planned");
    await world.rest();
    await run.finish({ files: { "widget.txt": WIDGET } });
    expect([world.card().lane, run.signal.aborted, world.repo.pulls]).toEqual(["archived", true, []]);
  });

  test.each(["issues", "pull_request"])("by a merge is done, with the %s webhook first", async (first) => {
    const world = await createWorld();
    await world.accepted();
    const { webhooks } = world.github;
    webhooks.hold();
    world.repo.merge("maintainer", 2);
    const deliveries = webhooks.lose();
    await webhooks.send(...deliveries.filter(({ event }) => event === first));
    await world.rest();
    expect(world.card().lane).toBe("done");
    await webhooks.send(...deliveries);
    await world.rest();
    expect(world.card().lane).toBe("done");
    expect(world.statusComments(2)).toEqual([expect.stringContaining("Finished")]);
  });
});

test("a draft still takes feedback, and the status says that it is one", async () => {
  const world = await createWorld();
  await world.accepted();
  world.repo.setDraft("maintainer", 2, true);
  await world.rest();
  expect(world.statusComments(2)[0]).toContain("draft");
  await world.say("teammate", 2, "Why five?");
  await (await world.nextRun("author")).finish();
  world.repo.setDraft("maintainer", 2, false);
  await world.rest();
  expect(world.card().lane).toBe("acceptance");
  expect(world.statusComments(2)[0]).not.toContain("draft");
});

describe("a person's push", () => {
  async function duringRun(files, options) {
    const world = await createWorld();
    const { pull } = await world.accepted();
    await world.say("teammate", 2, "Add six.");
    const run = await world.nextRun("author");
    const theirs = world.repo.push("maintainer", pull.head, files, options);
    await world.rest();
    await run.finish({ files: { "six.txt": "6\n" }, result: { replies: run.replies("fixed") } });
    const keepsTheirs = () => world.repo.site.git.mergeBase(world.repo.id, theirs, pull.headSha) === theirs;
    return { world, keepsTheirs, read: (path) => world.repo.readFile(path, pull.head) };
  }

  test("during a run is kept beside the author's work", async () => {
    const { world, read, keepsTheirs } = await duringRun({ "theirs.txt": "theirs\n" });
    expect([read("theirs.txt"), read("six.txt"), keepsTheirs()]).toEqual(["theirs\n", "6\n", true]);
    expect(world.card().lane).toBe("review");
  });

  test("by force does not get back what it removed", async () => {
    const { read, keepsTheirs } = await duringRun({ "theirs.txt": "theirs\n" }, { force: true });
    expect([read("widget.txt"), read("six.txt"), keepsTheirs()]).toEqual([null, "6\n", true]);
  });

  test("that conflicts goes to the author, with the feedback still open", async () => {
    const { world, read, keepsTheirs } = await duringRun({ "six.txt": "VI\n" });
    expect(read("six.txt")).toBe("VI\n");
    const run = await world.nextRun("author");
    expect(run.feedback.map(({ kind }) => kind)).toEqual(["comment", "conflict"]);
    await run.finish({ files: { "six.txt": "6 (VI)\n" } });
    expect([read("six.txt"), keepsTheirs()]).toEqual(["6 (VI)\n", true]);
  });

  test("makes an approval stale, even one that is still being written", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    world.repo.push("maintainer", pull.head, { "more.txt": "more\n" });
    const review = await world.nextRun("reviewer");
    world.repo.push("maintainer", pull.head, { "most.txt": "most\n" });
    await world.rest();
    await review.finish({ result: { verdict: "approve" } });
    expect(world.card().lane).toBe("review");
    expect((await world.nextRun("reviewer")).read("most.txt")).toBe("most\n");
  });
});
