import { describe, expect, test } from "vitest";
import { oidcOf } from "../../src/config/oidc.js";
import { DAY, MINUTE } from "../support/clock.js";
import { jobClaims } from "../support/issuer.js";
import { BOT, createWorld } from "../support/world.js";

const NOTE = { command: "comment", card: 1, body: "Deployed." };
const CREATE = { command: "create", title: "Nightly" };

/** A command from a job whose token has been verified. */
function steer(world, body, { actor = "maintainer", ...more } = {}) {
  const claims = jobClaims(world.repo, actor, more);
  const numbers = ["repository_id", "run_id", "run_attempt"].map((name) => [name, Number(claims[name])]);
  return world.app.steer({ ...claims, ...Object.fromEntries(numbers) }, body);
}

const headOf = (world) => world.repo.branchHead(world.card().branch);

describe("who may steer", () => {
  test("goes by the actor and the event, and anyone may read", async () => {
    const world = await createWorld({ defaults: { trusted_bots: ["deployer"] } });
    await world.opened();
    world.repo.push("stranger", "patch", { "a.txt": "a" }, { fork: "stranger" });
    const fork = `refs/pull/${world.repo.openPull("stranger", { head: "stranger:patch", title: "Patch" }).number}/merge`;
    const cases = [
      ["teammate", "issue_comment", null],
      ["stranger", "schedule", null],
      ["deployer[bot]", "deployment_status", null],
      [BOT, "pull_request", null, "refs/pull/2/merge"],
      [BOT, "repository_dispatch", null],
      ["stranger", "issue_comment", "stranger, who set it off, has no write access"],
      ["triager", "issues", "has no write access"],
      ["deployer", "issue_comment", "has no write access"],
      ["github-actions[bot]", "workflow_dispatch", "not in trusted_bots"],
      ["maintainer", "pull_request_target", "cannot tell"],
      ["maintainer", "workflow_run", "cannot tell"],
      ["maintainer", "pull_request", "the code of a fork", fork],
      ["maintainer", "pull_request_review", "the code of a fork", fork],
      [BOT, "issue_comment", "the App itself"],
      [BOT, "push", "only the card of its branch", "refs/heads/kanbounce/k9-other"],
    ];
    for (const [actor, event_name, reason, ref = "refs/heads/main"] of cases) {
      const run = { actor, event_name, ref, run_attempt: "2" };
      const answer = steer(world, NOTE, run);
      if (reason) await expect(answer, `${actor} ${event_name}`).rejects.toThrow(reason);
      else expect((await answer).outcome).toBe("commented");
      expect((await steer(world, { command: "status", pr: "#2" }, run)).lane).toBe("review");
    }
    expect(world.card().comments).toHaveLength(5);
  });

  test("a run on the App's push can neither accept nor create", async () => {
    const world = await createWorld();
    await world.opened();
    const run = { actor: BOT, event_name: "pull_request", ref: "refs/pull/2/merge" };
    const accept = { command: "accept", card: 1, commit: headOf(world) };
    await expect(steer(world, accept, run)).rejects.toThrow("cannot accept");
    await expect(steer(world, CREATE, run)).rejects.toThrow("cannot create");
  });

  test("a workflow chooses no path, no other repository and no profile that is kept from it", async () => {
    const profile = { command: ["sh"], sandbox: "none" };
    const profiles = { writer: profile, critic: profile, kept: { ...profile, repos: ["acme/gears"] } };
    const world = await createWorld({ config: { profiles } });
    for (const field of ["workspace_path", "repo", "parents"]) {
      await expect(steer(world, { ...CREATE, [field]: "/srv" })).rejects.toThrow(`Unknown field "${field}"`);
    }
    await expect(steer(world, { ...CREATE, author: "kept" })).rejects.toThrow("may not be used in acme/widgets");
    expect(world.cards).toEqual([]);
    world.board.createTask({ title: "The operator's", workspace: "scratch" });
    await expect(steer(world, NOTE)).rejects.toMatchObject({ code: "not_found" });
    await expect(steer(world, { ...NOTE, pr: 2 })).rejects.toThrow("exactly one of");
  });
});

describe("a workflow's feedback", () => {
  test("spends rounds, runs into the cap, and frees no parked card", async () => {
    const world = await createWorld({ defaults: { reviewer: null, max_review_rounds: 1 } });
    await world.accepted();
    const route = (feedback) => steer(world, { command: "route", issue: 1, feedback, commit: headOf(world) });
    expect(await route("One.")).toMatchObject({ routed: true, lane: "ready" });
    await (await world.nextRun("author")).finish({ files: { "widget.txt": "two\n" } });
    const capped = { routed: false, outcome: "queued", lane: "triage", hold: "review_round_cap" };
    expect(await route("Two.")).toMatchObject(capped);
    expect(await route("Three.")).toMatchObject(capped);
    const block = await steer(world, { command: "block", card: 1, reason: "Stop." });
    expect(block).toMatchObject({ ...capped, outcome: "unchanged" });
    await expect(steer(world, { command: "bounce", card: 1, feedback: "Four." })).rejects.toThrow("is in triage");
    await world.rest();
    expect(world.waitingRuns).toEqual([]);
    expect(world.card().feedback.map(({ state }) => state)).toEqual(["addressed", "pending", "pending"]);
  });

  test("is judged against GitHub's head, though the webhook of a push was lost", async () => {
    const world = await createWorld({ defaults: { reviewer: "@teammate" } });
    await world.opened();
    const old = headOf(world);
    world.github.transport = async () => {};
    const commit = world.repo.push("teammate", world.card().branch, { "a.txt": "a" });
    await expect(steer(world, { command: "accept", card: 1, commit: old })).rejects.toThrow("is not the head");
    await expect(steer(world, { command: "accept", card: 1 })).rejects.toThrow("must name the commit");
    expect((await steer(world, { command: "route", card: 1, feedback: "Old.", commit: old })).outcome).toBe("stale");
    const accept = { command: "accept", card: 1, commit: commit.toUpperCase() };
    expect((await steer(world, accept)).lane).toBe("acceptance");
    expect(world.card().feedback).toEqual([]);
  });

  test("and its notes are not doubled by a re-run, 30 days on", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.accepted();
    const route = { command: "route", card: 1, feedback: "It fails." };
    const first = await steer(world, route, { run_id: "7" });
    for (const body of ["One.", "Two."]) await steer(world, { ...NOTE, body }, { run_id: "7" });
    await (await world.nextRun("author")).finish({ files: { "widget.txt": "two\n" } });
    await world.advance(30 * DAY);
    await steer(world, { ...NOTE, body: "Another run's." });

    const rerun = { run_id: "7", run_attempt: "2" };
    expect(await steer(world, route, rerun)).toEqual({ ...first, repeated: true });
    for (const body of ["One.", "Two, reworded."]) await steer(world, { ...NOTE, body }, rerun);
    expect(world.card()).toMatchObject({ lane: "acceptance", review_rounds: 1 });
    expect(world.card().comments.map(({ body }) => body)).toEqual(["One.", "Two.", "Another run's."]);
  });
});

describe("a repository_dispatch", () => {
  async function dispatch(world, by, payload, type = "kanbounce") {
    world.repo.dispatch(by, type, payload);
    await world.rest();
  }

  test("carries the same commands, once for each key", async () => {
    const world = await createWorld();
    await world.accepted();
    await dispatch(world, "teammate", { command: "route", pr: 2, feedback: "It fails." });
    expect(world.card()).toMatchObject({ lane: "running", review_rounds: 1 });
    for (const title of ["Nightly", "Nightly again"]) await dispatch(world, "teammate", { ...CREATE, title, key: "a" });
    await dispatch(world, "teammate", CREATE, "deploy");
    expect(world.cards.map(({ title }) => title)).toEqual(["Add a widget", "Nightly"]);
  });

  test("that is refused is logged, and said once where there is a place for it", async () => {
    const world = await createWorld();
    await world.accepted();
    for (const by of ["reader", "reader", "github-actions[bot]"]) await dispatch(world, by, NOTE);
    await dispatch(world, "teammate", { command: "rout", issue: 1 });
    await dispatch(world, "teammate", null);
    const said = (number) => world.botComments(number).filter((body) => body.includes("dispatch did nothing"));
    expect(said(2)).toEqual([expect.stringContaining("no write access"), expect.stringContaining("trusted_bots")]);
    expect(said(1)).toEqual([expect.stringContaining("command must be one of")]);
    expect(world.logs.filter(({ message }) => message === "dispatch refused")).toHaveLength(5);
    expect(world.card().comments).toEqual([]);
  });
});

describe("events from the board", () => {
  test("are off until asked for", async () => {
    const world = await createWorld();
    await world.accepted();
    expect(world.repo.dispatches).toEqual([]);
  });

  test("follow the lanes that a repository lists, in order, with none of an agent's words", async () => {
    const files = { ".github/kanbounce.yml": "dispatch_on: [Acceptance, blocked, done]\r\n" };
    const world = await createWorld({ repo: { files } });
    await world.accepted();
    const [head, { branch }] = [headOf(world), world.card()];
    await world.say("maintainer", 2, "Count to six.");
    await (await world.nextRun("author")).finish({ result: { blocked: { kind: "my_own_words", reason: "Why?" } } });
    world.board.moveCard(1, "triage");
    world.board.completeTask(1);
    await world.rest();
    const event = (lane, hold) => ({
      eventType: `kanbounce-${lane}`,
      payload: { event_id: expect.any(String), card: 1, lane, issue: 1, pr: 2, head, branch, hold },
    });
    expect(world.repo.dispatches).toEqual([event("acceptance", null), event("blocked", "other"), event("done", null)]);
    expect(new Set(world.repo.dispatches.map(({ payload }) => payload.event_id)).size).toBe(3);
  });

  test("name a reason that the board itself gave", async () => {
    const world = await createWorld({ defaults: { dispatch_on: ["blocked"] } });
    await world.accepted();
    await world.say("maintainer", 2, "/kanban block Wait for the release.");
    expect(world.repo.dispatches.map(({ payload }) => payload.hold)).toEqual(["commanded"]);
  });

  test("are sent again with the same id when GitHub's answer is lost, after a restart too", async () => {
    const world = await createWorld({ defaults: { dispatch_on: ["blocked"] } });
    await steer(world, CREATE);
    world.github.fault = ({ path }) => (path.endsWith("/dispatches") ? { status: 502, after: true } : undefined);
    world.board.blockTask(1, { reason: "Wait." });
    await world.rest();
    world.github.fault = undefined;
    await world.restart();
    await world.advance(MINUTE);
    const [first, ...rest] = world.repo.dispatches;
    expect(first.payload).toMatchObject({ hold: "manual", pr: null });
    expect(rest).toEqual([first]);
  });
});

test("the issuer follows the GitHub host, and the audience is the board's own", () => {
  const env = { KANBOUNCE_URL: " HTTPS://Board.example:443/k/ " };
  const issuers = ["github.com", "acme.ghe.com", "git.example"].map((host) => oidcOf(env, `https://${host}`).issuer);
  expect(issuers).toEqual([
    "https://token.actions.githubusercontent.com",
    "https://token.actions.acme.ghe.com",
    "https://git.example/_services/token",
  ]);
  expect(oidcOf({ ...env, KANBOUNCE_OIDC_ISSUER: "https://issuer.example/acme/" }, "https://github.com")).toEqual({
    issuer: "https://issuer.example/acme",
    audience: "https://board.example/k",
  });
  expect(oidcOf({}, "https://github.com")).toBeNull();
  expect(() => oidcOf({ KANBOUNCE_URL: "https://github.com/acme" }, "https://github.com")).toThrow("own address");
});
