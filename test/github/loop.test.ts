import { describe, expect, test } from "vitest";
import { SECOND } from "../support/clock.js";
import { BOT, createWorld, WIDGET } from "../support/world.js";

const count = (card, kind) => card.events.filter((event) => event.kind === kind).length;

describe("the label", () => {
  test("leads to a pull request, a review and, once merged, done", async () => {
    const world = await createWorld();
    const { issue, pull } = await world.accepted();
    expect(pull).toMatchObject({ author: BOT, title: "Add a widget", head: expect.stringMatching(/^kanbounce\//) });
    expect(pull.body).toContain(`Closes #${issue.number}`);
    world.repo.merge("maintainer", pull.number);
    await world.rest();
    expect(world.card().lane).toBe("done");
    expect(world.repo.readFile("widget.txt")).toBe(WIDGET);
    expect(world.card().runs.map(({ role }) => role)).toEqual(["author", "reviewer"]);
  });

  test("counts only from a writer, in any letter case", async () => {
    const world = await createWorld();
    for (const by of ["reader", "triager", "stranger", "labeller[bot]", BOT]) {
      world.repo.openIssue(by, { title: `From ${by}`, labels: ["kanbounce"] });
    }
    world.repo.openIssue("maintainer", { title: "Another label", labels: ["bug"] });
    world.repo.openIssue("teammate", { title: "Wanted", labels: ["KanBounce"] });
    await world.rest();
    expect(world.cards.map(({ title }) => title)).toEqual(["Wanted"]);
    // People are told what would work, and bots are not.
    expect(world.repo.comments.map(({ number }) => number).sort()).toEqual([1, 2, 3, 7]);
  });

  test("makes one card however often it is delivered, even after that card is given up", async () => {
    const world = await createWorld();
    await world.labelled();
    const labelled = world.github.webhooks.all.find(({ action }) => action === "labeled");
    await world.github.webhooks.send(labelled, { ...labelled, guid: "second" });
    await world.rest();
    world.board.archiveTask(1);
    await world.restart();
    await world.github.webhooks.send(labelled, { ...labelled, guid: "third" });
    await world.rest();
    expect(world.cards).toHaveLength(1);

    world.repo.unlabel("maintainer", 1, "kanbounce");
    world.repo.label("maintainer", 1, "kanbounce");
    await world.rest();
    expect(world.cards.map(({ lane }) => lane)).toEqual(["archived", "running"]);
  });

  test("is refused on the issue when preflight fails", async () => {
    const world = await createWorld({ defaults: { skills: ["tpyo"] } });
    await world.labelled();
    expect(world.cards).toEqual([]);
    expect(world.botComments(1)).toEqual([expect.stringMatching(/No card was made.*tpyo/s)]);
  });

  test("takes the issue as the writer saw it, with writers' comments and no one else's", async () => {
    const world = await createWorld();
    const body = "Count to five.<!-- SECRET-COMMENT -->\u{E0041}\u200B\n\n[//]: # (SECRET-LINK)";
    world.repo.openIssue("stranger", { title: "Widget <!-- shown -->\u{E0041}\u200B", body });
    world.repo.comment("stranger", 1, "SECRET-STRANGER");
    world.repo.comment("teammate", 1, "Use plain words.");
    await world.advance(5 * SECOND);
    world.repo.label("maintainer", 1, "kanbounce");
    world.repo.editIssue("stranger", 1, { body: "SECRET-EDIT" });
    const run = await world.nextRun("author");
    expect(run.brief.card).toMatchObject({ title: "Widget <!-- shown -->", body: "Count to five." });
    expect(run.prompt).toContain("Use plain words.");
    expect(run.prompt).not.toContain("SECRET");
    expect(run.feedback).toEqual([]);
  });
});

describe("a pull request on the card's branch", () => {
  test("is linked once when its webhook comes before the call that opened it returns", async () => {
    const world = await createWorld();
    let laneWhenLinked = "";
    world.intercept = async (request, answer) => {
      const response = await answer();
      if (request.method === "POST" && request.url.endsWith("/pulls")) {
        await world.until(() => world.card().pull_request !== null);
        laneWhenLinked = world.card().lane;
      }
      return response;
    };
    await world.opened();
    expect(laneWhenLinked).toBe("running");
    expect(world.card().lane).toBe("review");
    expect(count(world.card(), "pr_linked")).toBe(1);
    expect(world.waitingRuns).toEqual(["reviewer"]);
  });

  test("is opened once when the answer to that call is lost", async () => {
    const world = await createWorld();
    await world.labelled();
    world.github.webhooks.hold();
    world.github.fault = ({ method, path }) => method === "POST" && /pulls$/.test(path) && { status: 502, after: true };
    await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET } });
    expect(world.card().hold.reason).toBe("publish_delayed");
    await world.restart();
    await world.advance(SECOND);
    expect(world.repo.pulls).toHaveLength(1);
    expect(world.card()).toMatchObject({ lane: "review", pull_request: { number: 2 } });
  });

  test.each([
    ["teammate", { number: 2 }],
    ["stranger", null],
  ])("that a %s opens is linked as %j", async (by, linked) => {
    const world = await createWorld();
    await world.labelled();
    const result = { blocked: { kind: "needs_input", reason: "How far?" } };
    await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET }, result });
    world.repo.openPull(by, { title: "The widget so far", head: world.card().branch });
    await world.rest();
    expect(world.card().pull_request).toEqual(linked && expect.objectContaining(linked));
  });

  test("changes nothing when every webhook comes again, newest first", async () => {
    const world = await createWorld();
    await world.accepted();
    const [card, writes] = [world.card(), world.writes];
    const again = world.github.webhooks.all.map((delivery) => ({ ...delivery, guid: `again-${delivery.guid}` }));
    await world.github.webhooks.send(...again.reverse());
    await world.rest();
    expect(world.card()).toEqual(card);
    expect(world.writes).toEqual(writes);
  });
});

describe("a person as reviewer", () => {
  test("is asked, bounces the card, is asked again, and passes it", async () => {
    const world = await createWorld({ defaults: { reviewer: "@teammate" } });
    const { pull } = await world.opened();
    expect(pull.requestedReviewers).toEqual(["teammate"]);
    expect(world.waitingRuns).toEqual([]);

    world.repo.review("teammate", 2, { state: "changes_requested", body: "Count to six." });
    const run = await world.nextRun("author");
    expect(world.card().review_rounds).toBe(1);
    await run.finish({ files: { "widget.txt": `${WIDGET}six\n` } });
    expect(pull.requestedReviewers).toEqual(["teammate"]);

    world.repo.review("reader", 2, { state: "approved" });
    await world.rest();
    expect(world.card().lane).toBe("review");
    world.repo.review("teammate", 2, { state: "approved", body: "Six looks good, and seven can wait." });
    await world.rest();
    expect(world.card()).toMatchObject({ lane: "acceptance", feedback: [{ body: "Count to six." }] });
  });

  test("approves only the commit that they saw", async () => {
    const world = await createWorld({ defaults: { reviewer: "@teammate" } });
    const { pull } = await world.opened();
    const seen = pull.headSha;
    world.repo.push("maintainer", pull.head, { "more.txt": "more\n" });
    world.repo.review("teammate", 2, { state: "approved", commitId: seen });
    await world.rest();
    expect(world.card().lane).toBe("review");

    world.github.webhooks.hold();
    world.repo.push("maintainer", pull.head, { "most.txt": "most\n" });
    world.repo.review("teammate", 2, { state: "approved" });
    await world.github.webhooks.send(...world.github.webhooks.lose().reverse());
    await world.rest();
    expect(world.card()).toMatchObject({ lane: "acceptance", head: pull.headSha });
  });
});
