import { describe, expect, test } from "vitest";
import { MINUTE, SECOND } from "../support/clock.js";
import { BOT, createWorld, WIDGET } from "../support/world.js";

const on = (line, body, more = {}) => ({ path: "widget.txt", line, body, ...more });
const bodies = (items) => items.map(({ body }) => body);
const ledger = (world) => world.card().feedback.map(({ body, state }) => [body, state]);

describe("sources", () => {
  test.each(["as sent", "reversed"])("a review whose webhooks come %s is one run, places intact", async (order) => {
    const world = await createWorld();
    await world.accepted();
    const suggestion = "```suggestion\n  TWO\n  THREE\n```";
    const comments = [on(3, suggestion, { startLine: 2 }), on(undefined, "Name the file better."), on(5, "Why five?")];
    world.github.webhooks.hold();
    world.repo.review("teammate", 2, { state: "changes_requested", body: "Nearly.\r\nSee below.", comments });
    const deliveries = world.github.webhooks.lose();
    for (const delivery of order === "reversed" ? deliveries.reverse() : deliveries) {
      await world.github.webhooks.send(delivery);
      await world.rest();
    }
    const run = await world.nextRun("author");
    expect(run.feedback).toMatchObject([
      { kind: "review", author: "teammate", body: "Nearly.\nSee below.", path: null },
      { kind: "inline", body: suggestion, path: "widget.txt", line: 3 },
      { kind: "inline", path: "widget.txt", line: null },
      { kind: "inline", line: 5 },
    ]);
    expect(world.card().feedback[1].place).toMatchObject({ line: 3, commit: world.card().head });
    for (const part of ["lines 2 to 3", "the whole file", "+two\n+three", suggestion]) {
      expect(run.prompt).toContain(part);
    }
    await run.finish({ files: { "widget.txt": WIDGET.toUpperCase() } });
    expect(world.waitingRuns).toEqual(["reviewer"]);
  });

  test("an outdated comment keeps the lines that it was made on", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    const commitId = pull.headSha;
    world.repo.push("maintainer", pull.head, { "widget.txt": "uno\n" });
    await world.rest();
    world.repo.review("teammate", 2, { state: "commented", commitId, comments: [on(4, "Odd.", { startLine: 3 })] });
    await world.approve();
    const run = await world.nextRun("author");
    expect(run.prompt).toContain("lines 3 to 4 of an earlier commit");
    expect(run.prompt).toContain("+three\n+four");
    expect(world.card().feedback[0].place).toMatchObject({ line: 4, commit: commitId });
  });

  test("a reply comes with its thread, less what strangers said in it", async () => {
    const world = await createWorld();
    await world.accepted();
    const [first] = world.repo.review("teammate", 2, { state: "commented", comments: [on(2, "Why two?")] }).comments;
    const asked = await world.nextRun("author");
    await asked.finish({ result: { replies: asked.replies("answered", "It follows one.") } });
    expect(world.card().lane).toBe("acceptance");
    world.repo.reply("stranger", first.id, "SECRET");
    world.repo.reply("maintainer", first.id, "Write it as a digit then.");
    const run = await world.nextRun("author");
    expect(bodies(run.feedback)).toEqual(["Write it as a digit then."]);
    expect(run.prompt).toMatch(/Earlier in its thread:.*Why two\?.*It follows one\..*The item itself/s);
    expect(run.prompt).not.toMatch(/SECRET|<!-- kanbounce/);
  });

  test("an approval's words are no feedback, and its inline comments are", async () => {
    const world = await createWorld();
    await world.accepted();
    world.repo.review("teammate", 2, { state: "approved", body: "Fine for now.", comments: [on(1, "Capitalise.")] });
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["Capitalise."]);
  });

  test("a pending review counts once it is submitted", async () => {
    const world = await createWorld();
    await world.accepted();
    const draft = world.repo.review("teammate", 2, { state: "pending", comments: [on(1, "Drafted.")] });
    await world.say("maintainer", 2, "LGTM, thanks!");
    expect(world.card().feedback).toEqual([]);
    world.repo.submitReview(draft.id, "changes_requested");
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["Drafted."]);
  });

  test("a trusted bot spends a round and gives no command; any other bot is not heard", async () => {
    const world = await createWorld({ defaults: { trusted_bots: ["Linter"] } });
    await world.accepted();
    await world.say("other[bot]", 2, "Rewrite it all.");
    await world.say("linter", 2, "A person with the bot's name.");
    await world.say(BOT, 2, "/kanban cancel");
    expect(world.card()).toMatchObject({ lane: "acceptance", feedback: [] });
    await world.say("linter[bot]", 2, "Line 2 is too short.\n/kanban cancel");
    expect(world.card()).toMatchObject({ lane: "acceptance", review_rounds: 0, context: [{ reason: "bot" }] });
    await world.say("linter[bot]", 2, "@kanbounce line 2 is too short.\n/kanban cancel");
    expect(world.card()).toMatchObject({ lane: "running", review_rounds: 1, feedback: [{ source: "machine" }] });
  });

  test("a review of 130 comments is read to its end", async () => {
    const world = await createWorld();
    await world.accepted();
    const [first] = world.repo.review("stranger", 2, { state: "commented", comments: [on(1, "Noise.")] }).comments;
    world.github.webhooks.hold();
    const review = world.repo.review("teammate", 2, { state: "pending" });
    const comments = Array.from({ length: 130 }, (_, at) => `Point ${at}.`);
    const written = () => world.repo.site.writtenBy("teammate");
    review.comments = comments.map((body) => ({ ...first, ...written(), reviewId: review.id, body }));
    world.repo.submitReview(review.id, "changes_requested");
    await world.github.webhooks.send(world.github.webhooks.lose()[0]);
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(comments);
  });

  test("with `feedback: mentions`, only what is meant for the App counts", async () => {
    const world = await createWorld({ defaults: { feedback: "mentions" } });
    await world.accepted();
    await world.say("teammate", 2, "I wonder about six.");
    await world.say("teammate", 2, "@kanbounce add six.");
    expect(ledger(world)).toEqual([["@kanbounce add six.", "delivered"]]);
  });

  test("a writer who has lost access is no longer heard", async () => {
    const world = await createWorld();
    await world.accepted();
    await world.say("teammate", 2, "Add six.");
    world.repo.roles.set("teammate", "read");
    await world.advance(SECOND);
    await world.say("teammate", 2, "Add seven.");
    expect(bodies(world.card().feedback)).toEqual(["Add six."]);
  });
});

describe("timing", () => {
  test("loose comments settle for a minute and go to one run", async () => {
    const world = await createWorld({ defaults: { settle: "auto" } });
    await world.accepted();
    await world.say("teammate", 2, "Add six.");
    await world.advance(50 * SECOND);
    await world.say("maintainer", 2, "And seven.");
    await world.advance(MINUTE - 1);
    expect(world.waitingRuns).toEqual([]);
    await world.advance(1);
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["Add six.", "And seven."]);
  });

  test("a comment during a run waits for the next, which skips review", async () => {
    const world = await createWorld();
    await world.accepted();
    await world.say("teammate", 2, "Add six.");
    const first = await world.nextRun("author");
    await world.say("teammate", 2, "Add seven.");
    expect(first.signal.aborted).toBe(false);
    await first.finish({ files: { "six.txt": "6\n" }, result: { replies: first.replies("fixed", "Six is in.") } });
    const second = await world.nextRun("author");
    expect(bodies(second.feedback)).toEqual(["Add seven."]);
    expect(second.prompt).toMatch(/Earlier rounds.*Add six\..*Six is in\./s);
  });
});

describe("changes of mind", () => {
  test("an edit replaces a pending text, and a deletion puts the card back", async () => {
    const world = await createWorld({ defaults: { settle: "auto" } });
    await world.accepted();
    const { id } = await world.say("teammate", 2, "Add six.");
    world.repo.editComment("teammate", id, "Add seven.");
    await world.rest();
    expect(ledger(world)).toEqual([["Add seven.", "pending"]]);
    world.repo.deleteComment("teammate", id);
    await world.advance(2 * MINUTE);
    expect(ledger(world)).toEqual([["(deleted on GitHub)", "withdrawn"]]);
    expect(world.card().lane).toBe("acceptance");
  });

  test("an edit reopens an item that a run was given", async () => {
    const world = await createWorld();
    await world.accepted();
    const [{ id }] = world.repo.review("teammate", 2, { state: "commented", comments: [on(1, "Use 1.")] }).comments;
    const run = await world.nextRun("author");
    world.repo.editInlineComment("teammate", id, "Use I.");
    await world.rest();
    await run.finish({ files: { "widget.txt": "1\n" }, result: { replies: run.replies("fixed") } });
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["Use I."]);
    expect(world.repo.resolvedThreads.size).toBe(0);
  });

  test("an edit by someone who may not steer is not the writer's word", async () => {
    const world = await createWorld({ defaults: { settle: "auto" } });
    await world.accepted();
    const { id } = await world.say("teammate", 2, "Add six.");
    world.repo.editComment("other[bot]", id, "Add a miner.");
    await world.rest();
    expect(ledger(world)).toEqual([["Add six.", "pending"]]);
  });

  test("a dismissal withdraws the review with its comments", async () => {
    const world = await createWorld({ defaults: { settle: "auto" } });
    await world.accepted();
    const review = world.repo.review("teammate", 2, {
      state: "changes_requested",
      body: "No.",
      comments: [on(1, "Not this.")],
    });
    await world.rest();
    world.repo.dismissReview("maintainer", review.id);
    await world.advance(MINUTE);
    expect(ledger(world)).toEqual([
      ["No.", "withdrawn"],
      ["Not this.", "withdrawn"],
    ]);
    expect(world.card().lane).toBe("acceptance");
  });

  test("a request for changes whose only comment is deleted asks for nothing, however late it is heard of", async () => {
    const world = await createWorld({ defaults: { settle: "auto" } });
    await world.accepted();
    const { comments } = world.repo.review("teammate", 2, { state: "changes_requested", comments: [on(1, "Oops.")] });
    world.repo.deleteInlineComment("teammate", comments[0].id);
    await world.advance(MINUTE);
    expect(world.card().lane).toBe("acceptance");
  });
});

test("deleting the comment of an answered request for changes starts no run when the review is read again", async () => {
  const world = await createWorld({ defaults: { reviewer: null } });
  await world.accepted();
  const { comments } = world.repo.review("teammate", 2, { state: "changes_requested", comments: [on(1, "Why?")] });
  await (await world.nextRun("author")).finish();
  await world.stop();
  world.repo.deleteInlineComment("teammate", comments[0].id);
  await world.github.delivered();
  await world.start();
  expect(world.card()).toMatchObject({ lane: "acceptance", feedback: [{ state: "addressed" }] });
});

describe("the issue", () => {
  test.each(["all", "mentions"])("carries a question, and a writer's reply frees the card (%s)", async (feedback) => {
    const world = await createWorld({ defaults: { feedback } });
    await world.labelled();
    const blocked = { kind: "needs_input", reason: "May I count in English, @teammate?" };
    await (await world.nextRun("author")).finish({ files: { "notes.txt": "half\n" }, result: { blocked } });
    expect(world.botComments(1)).toEqual([expect.stringContaining("May I count in English")]);
    expect(world.repo.pulls).toEqual([]);
    await world.say("stranger", 1, "Use French.");
    expect(world.card().lane).toBe("blocked");
    await world.say("teammate", 1, "OK");
    const run = await world.nextRun("author");
    expect(bodies(run.feedback)).toEqual(["OK"]);
    expect(run.read("notes.txt")).toBe("half\n");
    expect(run.prompt).toContain("May I count in English");
  });

  test("is context, and no longer feedback, once there is a pull request", async () => {
    const world = await createWorld();
    await world.accepted();
    await world.say("teammate", 1, "The shop needs this by May.");
    await world.say("stranger", 1, "SECRET");
    expect(world.card()).toMatchObject({ lane: "acceptance", feedback: [] });
    await world.say("teammate", 2, "Add six.");
    const { prompt } = await world.nextRun("author");
    expect(prompt).toContain("The shop needs this by May.");
    expect(prompt).not.toContain("SECRET");
  });
});
