import { describe, expect, test } from "vitest";
import { jobClaims } from "../support/issuer.js";
import { BOT, WIDGET } from "../support/world.js";
import { mentions, reworking, teamWorld } from "./team.js";

const HELD = "refs/kanbounce/held/k1";
const WAITING = { lane: "running", hold: { reason: "awaiting_allow" } };

const branches = ({ repo }) => repo.refsUnder("refs/heads/").map(([ref]) => ref);

async function held(options) {
  const world = await teamWorld(options);
  await world.labelled({ by: "stranger" });
  await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET } });
  return world;
}

describe("the work on a stranger's issue", () => {
  test("is on no branch, and sets nothing off, until a writer allows it, even across a restart", {
    tags: "main",
  }, async () => {
    const world = await held();
    const commit = world.repo.resolve(HELD);
    for (const by of ["stranger", "triager"]) await world.say(by, 1, "/kanban allow");
    await world.restart();
    expect(world.card()).toMatchObject({ ...WAITING, runs: [{ state: "publishing" }] });
    expect([branches(world), world.repo.pulls]).toEqual([["refs/heads/main"], []]);
    const own = world.github.webhooks.all.filter(({ body }) => JSON.parse(body).sender.login === BOT);
    expect(new Set(own.map(({ event }) => event))).toEqual(new Set(["issue_comment"]));
    expect(mentions(world)).toEqual([expect.stringContaining(`/compare/main...${commit}`)]);

    const [, command] = /`(\/kanban allow \w+)`/.exec(mentions(world)[0]);
    await world.say("teammate", 1, command);
    expect(world.repo.pulls).toMatchObject([{ headSha: commit }]);
    expect(world.card()).toMatchObject({ lane: "acceptance", runs: [{ state: "succeeded" }] });
  });

  test("does not count its wait as the agent's time", async () => {
    const world = await held();
    const { seconds } = world.card().runs[0];
    await world.advance(3_600_000);
    await world.say("maintainer", 1, "/kanban allow");
    expect(seconds).toBeLessThan(60);
    expect(world.card()).toMatchObject({
      runs: [{ state: "succeeded", seconds }],
      spending: { seconds: Math.round(seconds) },
    });
  });

  test("waits again for each later commit, until it is allowed always", async () => {
    const world = await held();
    await world.say("maintainer", 1, "/kanban allow");
    const [pull] = world.repo.pulls;
    const first = pull.headSha;
    await (await reworking(world, pull)).finish({ files: { "six.txt": "six\n" } });
    expect([pull.headSha, world.card().hold.reason]).toEqual([first, "awaiting_allow"]);
    expect(mentions(world).at(-1)).toContain(`/compare/${first}...${world.repo.resolve(HELD)}`);
    await world.say("maintainer", pull.number, "/kanban allow Always");
    await (await reworking(world, pull)).finish({ files: { "seven.txt": "seven\n" } });
    expect(["six.txt", "seven.txt"].map((path) => world.repo.readFile(path, pull.head))).toEqual(["six\n", "seven\n"]);
  });

  test("is reworked on feedback without being pushed, and its old commit then allows nothing", async () => {
    const world = await held();
    const stale = world.repo.resolve(HELD);
    await world.say("maintainer", 1, "Count to six.");
    const run = await world.nextRun("author");
    expect(run.read("widget.txt")).toBe(WIDGET);
    await world.say("maintainer", 1, "/kanban allow");
    expect(world.botComments(1).at(-1)).toContain("no work that waits");
    await run.finish({ files: { "six.txt": "six\n" } });
    await world.say("maintainer", 1, `/kanban allow ${stale}`);
    expect(world.botComments(1).at(-1)).toContain(`The work that waits is ${world.repo.resolve(HELD).slice(0, 12)}`);
    expect(world.card()).toMatchObject(WAITING);
    expect(branches(world)).toEqual(["refs/heads/main"]);
  });

  test("is not allowed by a bare command that was written before it could be read", async () => {
    const world = await held();
    await world.say("maintainer", 1, "/kanban allow");
    const run = await reworking(world, world.repo.pulls[0]);
    world.github.webhooks.hold();
    world.repo.comment("maintainer", 2, "/kanban allow");
    const late = world.github.webhooks.lose();
    await world.advance(5000);
    await run.finish({ files: { "six.txt": "six\n" } });
    await world.github.webhooks.send(...late);
    await world.rest();
    expect(world.card()).toMatchObject(WAITING);
    expect(world.botComments(2).at(-1)).toContain("newer than the command");
  });

  test("is pushed by an allow with a word beside it, or with its commit in a code span", async () => {
    const world = await held();
    await world.say("maintainer", 1, `I have read it, go ahead.\r\n/kanban allow \`${world.repo.resolve(HELD)}\`.`);
    expect(world.repo.pulls).toHaveLength(1);
  });

  test("is pushed at once with hold_stranger_code off", async () => {
    expect((await held({ defaults: { hold_stranger_code: false } })).card().lane).toBe("acceptance");
  });
});

test("a workflow's card has its base's rules, and waits to be allowed if an issue set the run off", async () => {
  const world = await teamWorld();
  world.repo.push("maintainer", "release", { "VERSION.txt": "2\n" });
  const create = (event_name, base) => {
    const claims = jobClaims(world.repo, "maintainer", { event_name });
    const job = { ...claims, repository_id: world.repo.id, run_id: 1, run_attempt: 1 };
    return world.app.steer(job, { command: "create", title: event_name, base });
  };
  await expect(create("schedule", "relase")).rejects.toThrow("has no branch relase");
  for (const event of ["schedule", "issues"]) {
    const { card } = await create(event, "release");
    await (await world.nextRun("author", card)).finish({ files: { "widget.txt": WIDGET } });
  }
  expect(world.cards).toMatchObject([{ lane: "acceptance" }, WAITING]);
  world.board.allowWork(2);
  await world.rest();
  expect(world.repo.pulls).toMatchObject([{ base: "release" }, { base: "release" }]);
});
