import { describe, expect, test } from "vitest";
import { SECOND } from "../support/clock.js";
import { createWorld, WIDGET } from "../support/world.js";

const FAILED = { name: "unit", conclusion: "failure" };

describe("a failed check", () => {
  test("reaches the author with its summary, annotations and the end of its log", { tags: "main" }, async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    const lines = ["EARLY", ...Array(500).fill("ok"), "\x1b[31mexpected 6\x1b[0m", "##[error]exit 1", "CLEAN-UP"];
    world.repo.checkRun(pull.head, {
      ...FAILED,
      summary: "1 test failed",
      annotations: [{ path: "widget.txt", start_line: 5, end_line: 5, annotation_level: "failure", message: "No six" }],
      log: lines.map((line) => `2030-01-01T00:00:00.0000000Z ${line}`).join("\r\n"),
    });
    const run = await world.nextRun("author");
    expect(run.feedback).toMatchObject([{ kind: "check", author: "unit" }]);
    const [{ body }] = run.feedback;
    expect(body).toMatch(/1 test failed\n\nwidget.txt:5: failure: No six\n.*\nexpected 6\n##\[error\]exit 1$/s);
    expect(body).not.toMatch(/EARLY|CLEAN-UP|2030-/);
    expect(world.card().review_rounds).toBe(1);
  });

  test("is the author's though its test speaks of a job that never started", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    const message = "AssertionError: the job was not started";
    const annotations = [{ path: "queue.test.js", start_line: 5, end_line: 5, annotation_level: "failure", message }];
    world.repo.checkRun(pull.head, { ...FAILED, annotations });
    expect((await world.nextRun("author")).feedback).toMatchObject([{ kind: "check", author: "unit" }]);
  });

  test("may be a commit status, and is withdrawn if it passes before the run", async () => {
    const world = await createWorld({ defaults: { settle: "auto" } });
    const { pull } = await world.accepted();
    const status = { context: "ci/build", description: "Link error", targetUrl: "https://ci.example.com/7" };
    world.repo.commitStatus("ci[bot]", pull.head, { ...status, state: "error" });
    await world.rest();
    expect(world.card().feedback[0].body).toMatch(/ci\/build.*Link error\nhttps:\/\/ci.example.com\/7/s);
    world.repo.commitStatus("ci[bot]", pull.head, { ...status, state: "success" });
    await world.advance(10 * SECOND);
    expect(world.card()).toMatchObject({ lane: "acceptance", review_rounds: 0, feedback: [{ state: "withdrawn" }] });
  });

  test("counts for nothing on an old head, when cancelled, or once a re-run has passed", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    const { pull } = await world.accepted();
    const old = pull.headSha;
    world.repo.push("maintainer", pull.head, { "more.txt": "more\n" });
    await world.rest();
    world.repo.checkRun(old, FAILED);
    world.repo.commitStatus("ci[bot]", old, { context: "ci", state: "failure" });
    world.repo.checkRun(pull.head, { name: "slow", conclusion: "cancelled" });
    world.repo.rerun(world.repo.checkRun(pull.head, FAILED).id, { conclusion: "success" });
    await world.rest();
    expect(world.card()).toMatchObject({ lane: "acceptance", feedback: [] });
  });

  test("spends rounds until the card goes to triage, where only a person frees it", async () => {
    const world = await createWorld({ defaults: { reviewer: null, max_review_rounds: 1 } });
    const { pull } = await world.accepted();
    world.repo.checkRun(pull.head, FAILED);
    await (await world.nextRun("author")).finish({ files: { "try.txt": "1\n" } });
    world.repo.checkRun(pull.head, FAILED);
    world.repo.checkRun(pull.head, { ...FAILED, name: "lint" });
    await world.rest();
    expect(world.card()).toMatchObject({ lane: "triage", hold: { reason: "review_round_cap" } });
    expect(world.botComments(2).filter((body) => body.includes("/kanban unblock"))).toHaveLength(1);
    await world.say("teammate", 2, "The fixture is stale.");
    expect((await world.nextRun("author")).feedback.map(({ kind }) => kind)).toEqual(["check", "check", "comment"]);
  });

  test("is found though it ended before the pull request was opened", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.labelled();
    world.github.fault = ({ method, path }) => method === "POST" && path.endsWith("/pulls") && { status: 502 };
    await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET } });
    world.repo.checkRun(world.card().branch, FAILED);
    await world.rest();
    world.github.fault = undefined;
    await world.advance(SECOND);
    expect(world.card().feedback).toMatchObject([{ kind: "check" }]);
  });

  test("is found though it ended while the pull request was closed", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    const { pull } = await world.accepted();
    world.repo.closePull("maintainer", 2);
    await world.rest();
    world.repo.checkRun(pull.head, FAILED);
    await world.rest();
    world.repo.reopenPull("maintainer", 2);
    await world.rest();
    expect(world.card().feedback).toMatchObject([{ kind: "check" }]);
  });

  test("is found though its status comes before the news of a person's push", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    const { pull } = await world.accepted();
    world.github.webhooks.hold();
    world.repo.push("maintainer", pull.head, { "more.txt": "more\n" });
    world.repo.commitStatus("ci[bot]", pull.head, { context: "ci", state: "failure" });
    for (const delivery of world.github.webhooks.lose().reverse()) {
      await world.github.webhooks.send(delivery);
      await world.rest();
    }
    expect(world.card().feedback).toMatchObject([{ kind: "check", author: "ci" }]);
  });
});

describe("a push to the base", () => {
  test("that conflicts has the author resolve a prepared merge", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.accepted();
    world.repo.mergeableLag = 3;
    world.repo.push("maintainer", "main", { "widget.txt": "uno\n" });
    await world.advance(30 * SECOND);
    const careless = await world.nextRun("author");
    expect(careless.feedback).toMatchObject([{ kind: "conflict" }]);
    expect(careless.read("widget.txt")).toMatch(/^<{7}.*one.*={7}.*uno/s);
    await careless.finish();
    expect(world.card()).toMatchObject({ failures: 0, review_rounds: 2, has_unpushed_work: true });

    await world.advance(SECOND);
    await (await world.nextRun("author")).finish({ files: { "widget.txt": `uno\n${WIDGET}` } });
    await world.advance(30 * SECOND);
    expect(world.card().lane).toBe("acceptance");
    world.repo.merge("maintainer", 2);
    expect(world.repo.readFile("widget.txt")).toBe(`uno\n${WIDGET}`);
  });

  test("that does not conflict costs no run and no write", async () => {
    const world = await createWorld();
    await world.accepted();
    const writes = world.writes;
    world.repo.push("maintainer", "main", { "other.txt": "other\n" });
    await world.advance(30 * SECOND);
    expect(world.card()).toMatchObject({ lane: "acceptance", feedback: [] });
    expect(world.writes).toEqual(writes);
  });

  test("during the first run is found once the pull request is open", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.labelled();
    const run = await world.nextRun("author");
    world.repo.push("maintainer", "main", { "widget.txt": "uno\n" });
    await run.finish({ files: { "widget.txt": WIDGET } });
    await world.advance(30 * SECOND);
    expect(world.card().feedback).toMatchObject([{ kind: "conflict", state: "delivered" }]);
  });
});
