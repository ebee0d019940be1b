import { describe, expect, test } from "vitest";
import { turnInBrief } from "../../src/core/rules/cards/turn.js";
import { MINUTE } from "../support/clock.js";
import { report, requiring, reworking, teamWorld } from "./team.js";

const pattern = (type, operator, text, negate) => ({ type, parameters: { operator, pattern: text, negate } });

describe("a rule that the App cannot meet", () => {
  test("is named before a run is paid for, unless the App may bypass it", async () => {
    const world = await teamWorld();
    const ruleset = world.repo.addRuleset({ name: "House", branches: ["*"], rules: [], bypass: "pull_requests_only" });
    for (const [rule, words] of [
      [{ type: "creation" }, "forbids creating"],
      [{ type: "pull_request" }, "requires a pull request"],
      [requiring("unit"), "requires checks to pass"],
      [pattern("branch_name_pattern", "regex", "^(feat|fix)/"), "name must match"],
      [pattern("branch_name_pattern", "contains", "kanbounce", true), "name must not contain"],
      [pattern("committer_email_pattern", "ends_with", "example.com"), "address must end with"],
    ]) {
      ruleset.rules = [rule];
      const { issue } = await world.labelled();
      expect(world.botComments(issue.number)).toEqual([expect.stringMatching(`House.*${words}.*bypass list`)]);
    }
    expect(world.cards).toEqual([]);
    ruleset.bypass = "always";
    await world.labelled();
    expect(world.waitingRuns).toEqual(["author"]);
  });

  test("is none that it meets, or that is only about the base", async () => {
    const world = await teamWorld({ rules: [{ type: "pull_request" }, { type: "update" }] });
    const rules = [
      pattern("branch_name_pattern", "regex", "^(feat|kanbounce)/"),
      pattern("commit_message_pattern", "starts_with", "fix:"),
    ];
    world.repo.addRuleset({ branches: ["*"], rules });
    await world.labelled();
    expect((await world.nextRun("author")).prompt).toContain('Every commit message must start with "fix:"');
  });

  test("blocks a card that was made before it, which goes on once the rule is mended", async () => {
    const world = await teamWorld({ config: { reconcile_every: "5m" } });
    world.board.pauseAll(true);
    const { issue } = await world.labelled();
    const ruleset = world.repo.addRuleset({ branches: ["kanbounce/*"], rules: [{ type: "creation" }] });
    await world.advance(15 * MINUTE);
    world.board.pauseAll(false);
    await world.rest();
    expect(world.card()).toMatchObject({ lane: "blocked", hold: { reason: "prerequisite" }, runs: [] });
    ruleset.bypass = "exempt";
    await world.say("maintainer", issue.number, "/kanban unblock");
    expect(world.waitingRuns).toEqual(["author"]);
  });
});

test("a rule whose result the board does not follow is named, and the merge is asked for only once it is met", async () => {
  const rules = [
    { type: "workflows", parameters: { workflows: [{ path: ".github/workflows/audit.yml", repository_id: 7 }] } },
    { type: "required_deployments", parameters: { required_deployment_environments: ["staging"] } },
    {
      type: "code_scanning",
      parameters: {
        code_scanning_tools: [{ tool: "CodeQL", alerts_threshold: "errors", security_alerts_threshold: "all" }],
      },
    },
  ];
  const world = await teamWorld({ rules, config: { reconcile_every: "5m" } });
  const { pull } = await world.accepted();
  const brief = () => turnInBrief(world.context, world.store.cards.get(1));
  expect(world.statusComments(pull.number)[0]).toContain(
    'GitHub also requires the workflow "audit.yml", a deployment to "staging", and a scan by "CodeQL". Merge it once GitHub allows that, or say',
  );
  expect(brief()).toBe("needs a maintainer");
  world.repo.rulesets.length = 0;
  await world.advance(20 * MINUTE);
  expect(world.statusComments(pull.number)[0]).toContain("The author is done. Merge it, or say");
  expect(brief()).toBe("ready to merge");
});

test("required approvals are named until the head has that many", async () => {
  const rules = [0, 2, 1].map((count) => ({
    type: "pull_request",
    parameters: { required_approving_review_count: count },
  }));
  const world = await teamWorld({ rules, defaults: { reviewer: "critic" } });
  const { pull } = await world.accepted();
  const brief = () => turnInBrief(world.context, world.store.cards.get(1));
  const said = world.botComments(pull.number);
  for (const by of ["stranger", "maintainer", "maintainer", "teammate"]) {
    expect([world.statusComments(pull.number)[0], brief()]).toEqual([
      expect.stringContaining("GitHub also requires 2 approving reviews. Merge it once GitHub allows that, or say"),
      "needs a maintainer",
    ]);
    world.repo.review(by, pull.number, { state: "approved" });
    await world.advance(MINUTE);
  }
  expect(world.statusComments(pull.number)[0]).toContain("It passed review. Merge it, or say");
  expect([brief(), world.botComments(pull.number)]).toEqual(["ready to merge", said]);
});

test("a pull request that no agent has worked on or reviews has that said once, in its evidence", async () => {
  const world = await teamWorld();
  world.repo.push("maintainer", "topic", { "a.txt": "a\n" });
  const { number } = world.repo.openPull("maintainer", { head: "topic", title: "By hand" });
  await world.say("maintainer", number, "/kanban adopt");
  expect(world.card().turn.detail).toBe("Merge it, or say what should change.");
  expect(world.statusComments(number)[0]).toMatch(/Not checked:.*It has no reviewer/);
});

async function withRelease(options) {
  const world = await teamWorld(options);
  world.repo.push("maintainer", "release/2.x", { "VERSION.txt": "2\n" });
  return world;
}

describe("another base", () => {
  test("in the settings is started from and merged into, and the issue that stays open gets no new card", async () => {
    const world = await withRelease({ defaults: { base: "release/2.x" } });
    const { pull, issue } = await world.accepted();
    expect([pull.base, world.repo.readFile("VERSION.txt", pull.head)]).toEqual(["release/2.x", "2\n"]);
    world.repo.merge("maintainer", pull.number);
    await world.restart();
    expect(issue.state).toBe("open");
    expect(world.cards).toMatchObject([{ lane: "done" }]);
  });

  test("on a card wins over the settings, and brings its own rules", async () => {
    const world = await withRelease({ defaults: { base: "main" } });
    world.repo.addRuleset({ branches: ["release/*"], rules: [requiring("backport")] });
    const repo = await world.app.resolveRepo("acme/widgets", "release/2.x");
    world.board.createTask({ title: "Backport", repo, base: "release/2.x" });
    await (await world.nextRun("author")).finish({ files: { "fix.txt": "fix\n" } });
    expect(world.repo.pulls).toMatchObject([{ base: "release/2.x" }]);
    expect(world.card().checks.pending).toEqual(["backport"]);
  });

  test("on /kanban start is read in each spelling", async () => {
    const world = await withRelease();
    world.board.pauseAll(true);
    const base = "release/2.x";
    for (const [typed, author = "writer"] of [
      [`base=${base}`],
      [`Base: \`${base}\``],
      [`base = ${base}`],
      [`base ${base}.`],
      [`--base ${base}`],
      [`spare  --base=${base}`, "spare"],
      [`spare base = ${base}`, "spare"],
      [`base:${base} @spare`, "spare"],
    ]) {
      const { number } = world.repo.openIssue("maintainer", { title: "Backport" });
      await world.say("maintainer", number, `/kanban start ${typed}\r\n`);
      expect(world.cards.at(-1), typed).toMatchObject({ issue: number, base, author });
    }
  });

  test("that is mistyped makes no card, so the command can be given again", async () => {
    const world = await withRelease();
    const { number } = world.repo.openIssue("maintainer", { title: "Backport" });
    for (const [typed, answer] of [
      ["base=relase/2.x", "has no branch relase/2.x"],
      ["base=a..b", "is not a branch's name"],
      ["base=", "base=BRANCH"],
      ["spare critic", "base=BRANCH"],
    ]) {
      await world.say("maintainer", number, `/kanban start ${typed}`);
      expect(world.botComments(number).at(-1)).toContain(answer);
    }
    expect(world.cards).toEqual([]);
    await world.say("maintainer", number, "/kanban start base=release/2.x");
    expect(world.waitingRuns).toEqual(["author"]);
  });

  test("that a person gives the pull request is followed: its checks, its diff and its conflicts", async () => {
    const world = await withRelease({ defaults: { reviewer: "critic" } });
    world.repo.addRuleset({ branches: ["release/*"], rules: [requiring("unit", "backport")] });
    await world.app.resolveRepo("acme/widgets", "release/2.x");
    const { pull } = await world.accepted();
    await report(world, pull.head, { unit: "success" });
    world.repo.editPull("maintainer", pull.number, { base: "release/2.x" });
    await world.rest();
    expect(world.card()).toMatchObject({ lane: "review", base: "release/2.x", checks: { pending: ["backport"] } });
    await world.approve(1);
    world.repo.push("maintainer", "release/2.x", { "widget.txt": "uno\n" });
    await world.advance(MINUTE);
    expect((await world.nextRun("author")).read("widget.txt")).toMatch(/<<<<<<<.*uno/s);
  });
});

test("a rework changes the agent's title and description, and never a person's words", async () => {
  const world = await teamWorld();
  const { pull } = await world.accepted({ result: { pr: { title: "Count to 5", body: "It counts to 5." } } });
  const rework = async (last) => {
    const pr = { title: `Count to ${last}`, body: `It counts to ${last}.` };
    await (await reworking(world, pull)).finish({ files: { "last.txt": `${last}\n` }, result: { pr } });
  };
  await rework(6);
  expect(pull).toMatchObject({ title: "Count to 6", body: expect.stringMatching(/^It counts to 6\.\n\nCloses #1/) });

  const body = `Deploy on Monday.\n\n${pull.body}`.replaceAll("\n", "\r\n");
  world.repo.editPull("teammate", pull.number, { title: "Widget counting", body });
  await rework(7);
  expect(pull.title).toBe("Widget counting");
  expect(pull.body).toMatch(/^Deploy on Monday\.\n\nIt counts to 7\.\n\nCloses #1/);

  const reworded = pull.body.replace("to 7.", "to 7. That is enough.");
  world.repo.editPull("teammate", pull.number, { body: reworded });
  await rework(8);
  expect(pull.body).toBe(reworded);
});
