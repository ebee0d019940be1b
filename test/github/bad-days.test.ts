import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../support/clock.js";
import { createWorld } from "../support/world.js";

/** Fails each distinct call once. */
function failEachOnce(world, fault) {
  const failed = new Set();
  world.intercept = async (request, answer) => {
    const call = `${request.method} ${request.url} ${await request.text()}`;
    if (request.method === "GET" || request.url.includes("/app/") || failed.has(call)) return answer();
    failed.add(call);
    if (fault.after) await answer();
    return Response.json({ message: "Bad Gateway" }, { status: 502 });
  };
}

test.each([{ after: true }, { after: false }])("when every write fails once (%j), each is made once", async (fault) => {
  const world = await createWorld();
  failEachOnce(world, fault);
  const step = async (role, order) => {
    await world.advance(MINUTE);
    const run = await world.nextRun(role);
    await run.finish(order(run));
    await world.advance(MINUTE);
  };
  const findings = [{ path: "widget.txt", line: 1, body: "Spell it out." }];
  await world.labelled();
  await step("author", () => ({ files: { "widget.txt": "1\n" } }));
  await step("reviewer", () => ({ result: { verdict: "request_changes", findings } }));
  await world.say("maintainer", 2, "And add two.");
  await step("author", (run) => ({ files: { "widget.txt": "one\n" }, result: { replies: run.replies("fixed") } }));
  await step("author", (run) => ({ files: { "widget.txt": "one\ntwo\n" }, result: { replies: run.replies("fixed") } }));
  await step("reviewer", () => ({ result: { verdict: "approve" } }));

  const { pulls, inlineComments, checkRuns } = world.repo;
  expect([pulls.length, inlineComments.length, world.botComments(2).length]).toEqual([1, 2, 1]);
  expect(world.statusComments(2)).toEqual([expect.stringContaining("acceptance")]);
  expect(checkRuns).toHaveLength(3);
});

test.each([
  ["retry-after", 429, () => ({ "retry-after": "120" }), 120],
  ["a secondary limit that names no time", 403, () => ({}), 60],
  [
    "the primary limit",
    403,
    (now) => ({ "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${now / 1000 + 900}` }),
    900,
  ],
])("%s silences that installation for its time, and no other", async (_, status, headers, seconds) => {
  const world = await createWorld();
  world.context.config.owners = ["acme", "other"];
  const other = world.github.createRepository("other/gadgets", { roles: { maintainer: "admin" } });
  const { pull } = await world.accepted();
  await world.advance(10 * SECOND);
  world.github.fault = () => ({
    status,
    message: "You have exceeded a rate limit.",
    headers: headers(world.clock.now()),
  });
  await world.say("maintainer", pull.number, "/kanban status");
  world.github.fault = undefined;
  const from = world.github.requests.length;
  other.comment("maintainer", other.openIssue("maintainer", { title: "Elsewhere" }).number, "/kanban help");
  await world.advance(seconds * SECOND - 1);
  expect(world.github.requests.slice(from).filter(({ path }) => path.includes("/acme/"))).toEqual([]);
  expect(other.comments).toHaveLength(2);
  await world.advance(1);
  expect(world.botComments(pull.number)).toHaveLength(1);
});

test("under pressure the answers go out at once, and reactions wait their turn", async () => {
  const world = await createWorld({ defaults: { settle: "1s" } });
  const { pull } = await world.accepted();
  for (let n = 0; n < 100; n++) world.repo.comment("maintainer", pull.number, `Change ${n}.`);
  await world.advance(SECOND);
  const run = await world.nextRun("author");
  await run.finish({ result: { replies: run.replies("answered") } });
  expect(world.botComments(pull.number)).toHaveLength(1);
  expect(world.repo.reactions.length).toBeLessThanOrEqual(32);
  await world.advance(5 * MINUTE);
  expect(world.repo.reactions).toHaveLength(100);
});

test.each([
  ["revoked", (world) => world.github.revokeTokens()],
  ["expired", (world) => world.advance(2 * HOUR)],
])("a token that is %s is replaced, for the API and for git", async (_, spoil) => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  await spoil(world);
  await world.say("maintainer", pull.number, "Add six.");
  await (await world.nextRun("author")).finish({ files: { "six.txt": "6\n" } });
  expect(world.card()).toMatchObject({ lane: "review", failures: 0 });
});

test("while a pull request cannot be opened its card says so, and others go on", async () => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  world.github.fault = ({ method, path }) =>
    method === "POST" && path.endsWith("/pulls") ? { status: 500 } : undefined;
  const { id } = await world.labelled({ title: "Add a gadget" });
  await (await world.nextRun("author")).finish({ files: { "gadget.txt": "1\n" } });
  await world.advance(2 * MINUTE);
  expect(world.card(id)).toMatchObject({ lane: "running", hold: { reason: "publish_delayed" } });
  await world.say("maintainer", pull.number, "/kanban status");
  expect(world.botComments(pull.number)).toHaveLength(1);
  world.github.fault = undefined;
  await world.restart();
  await world.advance(MINUTE);
  expect(world.card(id).runs.map(({ role }) => role)).toEqual(["author", "reviewer"]);
});
