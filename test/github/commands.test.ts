import { describe, expect, test } from "vitest";
import { COMMENT_WORDS } from "../../src/core/rules/commands/comment-words.js";
import { SECOND } from "../support/clock.js";
import { BOT, createWorld } from "../support/world.js";

/** What the App says back, or else its reaction. */
async function command(world, number, text) {
  const before = world.botComments(number).length;
  const { id } = await world.say("teammate", number, text);
  const reactions = world.repo.reactions.filter(({ subjectId }) => subjectId === id).map(({ content }) => content);
  return [...world.botComments(number).slice(before), ...reactions].join("\n");
}

describe("on an issue", () => {
  test("help lists every command, and a mistyped one gets a hint", async () => {
    const world = await createWorld();
    world.repo.openIssue("stranger", { title: "Widget" });
    const help = await command(world, 1, " /KANBAN Help\r\n");
    for (const name of COMMENT_WORDS.keys()) expect(help).toContain(`\`/kanban ${name}`);
    expect(await command(world, 1, "/kanban statsu")).toContain("/kanban status");
    expect(await command(world, 1, "/kanban status")).toContain("has no card");
    expect(await command(world, 1, "/kanban adopt")).toContain("only on a pull request");
    expect(await command(world, 1, "> /kanban start\n\n`/kanban start`")).toBe("");
    expect(world.cards).toEqual([]);
  });

  test("start makes one card, for a profile that exists, of an open issue", async () => {
    const world = await createWorld();
    world.repo.openIssue("stranger", { title: "Widget" });
    expect(await command(world, 1, "/kanban start nobody")).toMatch(/did nothing.*nobody/s);
    world.repo.closeIssue("maintainer", 1);
    expect(await command(world, 1, "/kanban start")).toContain("closed");
    world.repo.reopenIssue("maintainer", 1);
    expect(await command(world, 1, "/kanban start spare")).toBe("+1");
    expect(await command(world, 1, "/kanban start")).toContain("already has a card");
    expect(world.cards).toMatchObject([{ author: "spare", lane: "running" }]);
  });

  test("a command is run once, whether it is delivered again or edited", async () => {
    const world = await createWorld();
    await world.labelled();
    await world.advance(SECOND);
    const { id } = await world.say("teammate", 1, "/kanban pause");
    const delivery = world.github.webhooks.all.findLast(({ body }) => JSON.parse(body).comment?.id === id);
    await command(world, 1, "/kanban resume");
    await world.github.webhooks.send({ ...delivery, guid: "again" });
    world.repo.editComment("teammate", id, "/kanban cancel");
    await world.rest();
    expect(world.card()).toMatchObject({ paused: false, lane: "running" });
    expect([world.botComments(1), world.writes.filter((call) => call.endsWith("/reactions")).length]).toEqual([[], 2]);
  });
});

describe("on a pull request", () => {
  test("accept passes the review, and retry has it done again", async () => {
    const world = await createWorld();
    await world.opened();
    expect(await command(world, 2, "/kanban status")).toContain("The reviewer is at work");
    expect(await command(world, 2, "/kanban retry")).toContain("under way");
    expect(await command(world, 2, "/kanban start")).toContain("only on an issue");
    expect(await command(world, 2, "/kanban accept")).toBe("+1");
    expect([world.card().lane, world.waitingRuns]).toEqual(["acceptance", []]);
    expect(await command(world, 2, "/kanban retry")).toBe("+1");
    expect(world.waitingRuns).toEqual(["reviewer"]);
  });

  test("assign, note and revise shape the next run", { tags: "main" }, async () => {
    const world = await createWorld();
    await world.accepted();
    expect(await command(world, 2, "/kanban assign nobody")).toMatch(/did nothing.*nobody/s);
    expect(await command(world, 2, "/kanban assign")).toContain("/kanban assign PROFILE");
    expect(await command(world, 2, "/kanban revise")).toContain("/kanban revise TEXT");
    expect(await command(world, 2, "/kanban assign spare")).toBe("+1");
    await command(world, 2, "/kanban note The shop counts in dozens.");
    expect(world.card()).toMatchObject({ lane: "acceptance", author: "spare", feedback: [] });
    await command(world, 2, "/kanban revise LGTM\nis what the last line should say");
    expect(world.repo.reactions.map(({ content }) => content)).toEqual(["+1", "+1", "eyes"]);
    const run = await world.nextRun("author");
    expect(run.feedback).toMatchObject([{ body: "LGTM\nis what the last line should say" }]);
    expect(run.prompt).toContain("dozens");
    expect(world.card().assignee).toBe("spare");
    expect(await command(world, 2, "/kanban accept")).toContain("only a card in review");
  });

  test("revise counts on the issue too, and on a closed pull request", async () => {
    const world = await createWorld({ defaults: { settle: "auto" } });
    await world.accepted();
    await command(world, 1, "/kanban revise Add six.");
    world.repo.closePull("maintainer", 2);
    await command(world, 2, "/kanban revise Start over.");
    expect(world.card().feedback.map(({ body }) => body)).toEqual(["Add six.", "Start over."]);
    expect(world.repo.reactions).toHaveLength(2);
  });

  test("block ends the run, and unblock goes on where it stopped", async () => {
    const world = await createWorld();
    await world.opened();
    expect(await command(world, 2, "/kanban unblock")).toContain("nothing blocks it");
    expect(await command(world, 2, "/kanban block")).toContain("/kanban block WHY");
    expect(await command(world, 2, "/kanban block Wait for legal.")).toBe("+1");
    expect(world.statusComments(2)).toEqual([expect.stringContaining("Wait for legal.")]);
    expect([world.card().lane, world.waitingRuns]).toEqual(["blocked", []]);
    expect(await command(world, 2, "/kanban unblock")).toBe("+1");
    expect(world.waitingRuns).toEqual(["reviewer"]);
  });

  test("pause records feedback, and resume acts on it", async () => {
    const world = await createWorld();
    await world.accepted();
    expect(await command(world, 2, "/kanban pause")).toBe("+1");
    expect(world.statusComments(2)).toEqual([expect.stringContaining("`/kanban resume`")]);
    await world.say("teammate", 2, "Add six.");
    expect(world.waitingRuns).toEqual([]);
    await command(world, 2, "/kanban resume");
    expect((await world.nextRun("author")).feedback).toMatchObject([{ body: "Add six." }]);
  });

  test("cancel archives the card, unless it is the start of a sentence", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    expect(await command(world, 2, "/kanban cancel the rename")).toContain("did nothing");
    expect(await command(world, 2, "/kanban cancel")).toBe("+1");
    expect([world.card().lane, pull.state]).toEqual(["archived", "open"]);
    expect(await command(world, 2, "/kanban revise More.")).toMatch(/did nothing.*archived/s);
  });

  test("a command in a thread is answered there, and one in a review's body in the conversation", async () => {
    const world = await createWorld();
    await world.accepted();
    const comments = [{ path: "widget.txt", line: 1, body: "/kanban status" }];
    world.repo.review("teammate", 2, { state: "commented", body: "/kanban note For the record.", comments });
    await world.rest();
    expect(world.repo.inlineComments[1]).toMatchObject({ author: BOT, body: expect.stringContaining("turn") });
    expect(world.botComments(2)).toEqual([expect.stringContaining("Noted")]);
    expect(world.card().lane).toBe("acceptance");
  });
});

test("strangers cause no write, whatever they say", async () => {
  const world = await createWorld();
  await world.accepted();
  const [card, writes] = [world.card(), world.writes];
  const { repo } = world;
  for (const by of ["stranger", "reader", "triager", "other[bot]"]) {
    const { number } = repo.openIssue(by, { title: "Mine" });
    for (const text of ["/kanban help", "/kanban start", "/kanban cancel", "/kanban typo", "@kanbounce do it"]) {
      for (const place of [1, 2, number]) repo.comment(by, place, text);
    }
    repo.editComment(by, repo.comments.at(-2).id, "/kanban revise Now.");
    const comments = [{ path: "widget.txt", line: 1, body: "/kanban pause" }];
    repo.review(by, 2, { state: "changes_requested", body: "No.", comments });
  }
  repo.push("stranger", "mine", { "mine.txt": "x\n" }, { fork: "stranger" });
  const fork = repo.openPull("stranger", { title: "Mine", body: "Closes #1", head: "stranger:mine" });
  repo.comment("stranger", fork.number, "/kanban adopt");
  repo.closeIssue("triager", 1);
  await world.rest();
  expect(world.writes).toEqual(writes);
  expect([world.cards.length, world.card()]).toEqual([1, card]);
});
