import { describe, expect, test } from "vitest";
import { reconfigure } from "../../src/core/board/reconfigure.js";
import { DAY } from "../support/clock.js";
import { WIDGET } from "../support/world.js";
import { mentions, ownCheck, report, reworking, teamWorld } from "./team.js";

const CRITIC = { reviewer: "critic" };

async function approve(world, by, pull) {
  const review = world.repo.review(by, pull.number, { state: "approved" });
  await world.rest();
  return review;
}

describe("whoever asked for the work", () => {
  test("is asked for review at acceptance, and again for a new commit", async () => {
    const world = await teamWorld({ defaults: CRITIC });
    const { pull } = await world.opened({ by: "teammate" });
    expect(pull.requestedReviewers).toEqual([]);
    await world.approve(1);
    expect(pull.requestedReviewers).toEqual(["maintainer"]);
    world.repo.review("maintainer", pull.number, { state: "changes_requested", body: "Count to six." });
    await (await world.nextRun("author")).finish({ files: { "six.txt": "six\n" } });
    expect(pull.requestedReviewers).toEqual([]);
    await world.approve(1);
    expect(pull.requestedReviewers).toEqual(["maintainer"]);
  });

  test("is mentioned once for a block and once for triage, but not for a block that was commanded", async () => {
    const world = await teamWorld();
    const { issue } = await world.labelled();
    const result = { blocked: { kind: "needs_input", reason: "How far?" } };
    await (await world.nextRun("author")).finish({ result });
    await world.say("teammate", issue.number, "/kanban status");
    await world.restart();
    expect(mentions(world)).toEqual([expect.stringMatching(/^@maintainer .*How far\?/s)]);
    await world.say("teammate", issue.number, "To five.");
    await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET } });
    await world.say("teammate", 2, "/kanban block Wait for the release.");
    await world.say("teammate", 2, "/kanban unblock");
    expect(mentions(world)).toHaveLength(1);
    world.repo.closePull("teammate", 2);
    await world.rest();
    await world.restart();
    expect(mentions(world).slice(1)).toEqual([expect.stringMatching(/^@maintainer .*triage/)]);
  });

  test("is named on the pull request, with whoever steered", async () => {
    const world = await teamWorld();
    const { pull } = await world.accepted();
    expect(pull.body).toContain("asked for by maintainer.");
    await world.say("stranger", pull.number, "Count backwards.");
    await (await reworking(world, pull, "teammate")).finish({ files: { "six.txt": "six\n" } });
    expect(pull.body).toContain("asked for by maintainer, steered by teammate.");
  });
});

describe("with draft: true", () => {
  test("the pull request is a draft until the agents agree, and a person's draft stays one", async () => {
    const world = await teamWorld({ defaults: { ...CRITIC, draft: true } });
    const { pull } = await world.opened();
    expect(pull.draft).toBe(true);
    await world.approve(1);
    expect(pull).toMatchObject({ draft: false, requestedReviewers: ["maintainer"] });
    world.repo.setDraft("maintainer", pull.number, true);
    await (await reworking(world, pull)).finish({ files: { "six.txt": "six\n" } });
    await world.approve(1);
    expect(pull.draft).toBe(true);
  });

  test("a repository without drafts gets a plain pull request", async () => {
    const world = await teamWorld({ defaults: { ...CRITIC, draft: true } });
    world.repo.hasDrafts = false;
    expect((await world.opened()).pull.draft).toBe(false);
  });
});

test("second_approval needs a writer who neither asked nor steered, on this commit, undismissed", async () => {
  const world = await teamWorld({ defaults: { second_approval: true } });
  world.repo.roles.set("colleague", "write");
  const { pull } = await world.accepted();
  const conclusion = () => ownCheck(world, pull.headSha).conclusion;
  await approve(world, "colleague", pull);
  expect(conclusion()).toBe("success");
  await (await reworking(world, pull, "teammate")).finish({ files: { "six.txt": "six\n" } });
  for (const by of ["maintainer", "teammate", "reader"]) await approve(world, by, pull);
  expect(conclusion()).toBe("action_required");
  expect(world.statusComments(pull.number)[0]).toContain("neither asked for it nor steered it");
  const { id } = await approve(world, "colleague", pull);
  expect(conclusion()).toBe("success");
  world.repo.dismissReview("maintainer", id);
  await world.rest();
  expect(conclusion()).toBe("action_required");
  await world.restart();
  expect(conclusion()).toBe("action_required");
});

test.each([
  ["a reload", (world, config) => reconfigure(world.context, config)],
  [
    "a restart",
    async (world) => {
      world.config.defaults.second_approval = true;
      await world.restart();
    },
  ],
])("%s that turns second_approval on takes back a check that has passed", async (_, change) => {
  const world = await teamWorld();
  const { pull } = await world.accepted();
  expect(ownCheck(world, pull.headSha).conclusion).toBe("success");
  const { config } = world.context;
  await change(world, { ...config, defaults: { ...config.defaults, second_approval: true } });
  await world.rest();
  expect(ownCheck(world, pull.headSha).conclusion).toBe("action_required");
});

test("cancelling the card does not get round second_approval", async () => {
  const world = await teamWorld({ defaults: { second_approval: true } });
  world.repo.roles.set("colleague", "write");
  const { pull } = await world.accepted();
  await world.say("maintainer", pull.number, "/kanban cancel");
  await approve(world, "maintainer", pull);
  expect([world.card().lane, ownCheck(world, pull.headSha).conclusion]).toEqual(["archived", "action_required"]);
  await approve(world, "colleague", pull);
  expect(ownCheck(world, pull.headSha).conclusion).toBe("neutral");
});

test("a dismissed approval returns the card to its human reviewer, who is asked again", async () => {
  const world = await teamWorld({ defaults: { reviewer: "@teammate" } });
  const { pull } = await world.opened();
  const { id } = await approve(world, "teammate", pull);
  expect(world.card().lane).toBe("acceptance");
  world.repo.dismissReview("maintainer", id);
  await world.rest();
  expect([world.card().lane, ownCheck(world, pull.headSha).status]).toEqual(["review", "in_progress"]);
  expect(pull.requestedReviewers).toContain("teammate");
});

describe("a holiday", () => {
  test("for one repository lets its live run finish, keeps its feedback and spares the others", async () => {
    const world = await teamWorld();
    const { pull } = await world.accepted();
    const run = await reworking(world, pull);
    world.board.pauseAll(true, "acme/widgets");
    await run.finish({ files: { "six.txt": "six\n" } });
    await world.say("teammate", pull.number, "Count to seven.");
    expect([world.waitingRuns, world.card().hold.reason]).toEqual([[], "repo_paused"]);
    expect(world.statusComments(pull.number)[0]).toContain("acme/widgets is paused");

    world.github.createRepository("acme/gadgets");
    world.board.createTask({ title: "Elsewhere", repo: await world.app.resolveRepo("acme/gadgets") });
    await world.nextRun("author", 2);
    world.board.pauseAll(false, "acme/widgets");
    expect((await world.nextRun("author", 1)).feedback).toMatchObject([{ body: "Count to seven." }]);
  });

  test("for the board holds reviews and new cards too, and outlasts a restart", async () => {
    const world = await teamWorld({ defaults: CRITIC });
    await world.labelled();
    const run = await world.nextRun("author");
    world.board.pauseAll(true);
    await run.finish({ files: { "widget.txt": WIDGET } });
    await world.labelled();
    await world.restart();
    expect(world.cards.map(({ hold }) => hold.reason)).toEqual(["board_paused", "board_paused"]);
    expect(world.waitingRuns).toEqual([]);
    world.board.pauseAll(false);
    await world.rest();
    expect(world.waitingRuns.sort()).toEqual(["author", "reviewer"]);
  });

  test("of seven days ends the rework for checks and conflicts, until a person is back", async () => {
    const world = await teamWorld();
    const { pull } = await world.accepted();
    await world.advance(7 * DAY - 1);
    await report(world, pull.head, { unit: "failure" });
    await (await world.nextRun("author")).finish({ files: { "fix.txt": "fix\n" } });
    await world.advance(1);
    world.repo.push("teammate", "main", { "widget.txt": "uno\n" });
    await world.advance(DAY);
    expect(world.card()).toMatchObject({ lane: "triage", hold: { reason: "unattended" }, runs: [{}, {}] });
    expect(mentions(world)).toEqual([expect.stringContaining("7 days")]);
    await world.say("teammate", pull.number, "/kanban unblock");
    expect((await world.nextRun("author")).feedback).toMatchObject([{ kind: "conflict" }]);
  });

  test("starts anew with a command on the board", async () => {
    const world = await teamWorld();
    const { pull } = await world.accepted();
    await world.advance(8 * DAY);
    world.board.addComment(1, "Still wanted.");
    await report(world, pull.head, { unit: "failure" });
    expect(world.waitingRuns).toEqual(["author"]);
  });

  test("starts anew with any word from a writer, and not with a stranger's", async () => {
    const world = await teamWorld();
    const [kept, left] = [(await world.accepted()).pull, (await world.accepted()).pull];
    await world.advance(6 * DAY);
    await world.say("teammate", kept.number, "/kanban status");
    await world.say("stranger", left.number, "Any news?");
    await world.advance(2 * DAY);
    for (const { head } of [kept, left]) await report(world, head, { unit: "failure" });
    expect(world.cards.map(({ lane }) => lane)).toEqual(["running", "triage"]);
  });
});
