import { expect, test, vi } from "vitest";
import { jobClaims } from "../support/issuer.js";
import { BOT } from "../support/world.js";
import { openSite } from "./site.js";

const CREATE = { command: "create", title: "Add a widget" };

const reviewAfter = (site, runs) =>
  vi.waitFor(() => expect([site.card().lane, site.card().runs.length]).toEqual(["review", runs]), { timeout: 30_000 });

function expectRefused(step, reason) {
  expect(step).toMatchObject({ exitCode: 1, summary: expect.stringContaining(reason) });
  expect(step.outputs).toEqual({});
  expect(step.log.split("\n").find((line) => line.startsWith("::error::"))).toContain(reason);
}

test("workflows take a card through its pull request, a bounce, an accept, a route and a block", {
  tags: "main",
}, async () => {
  const site = await openSite();
  const { repo, step } = site;
  const created = await step({ ...CREATE, url: ` ${site.url.toUpperCase()}/ `, command: "Create" });
  expect(created).toMatchObject({ exitCode: 0, outputs: { card: "1", lane: "ready", routed: "false" } });
  expect(created.summary).toContain("Add a widget");
  await reviewAfter(site, 1);

  const { branch } = site.card();
  const onPull = (actor) => ({
    claims: jobClaims(repo, actor, { event_name: "pull_request", ref: "refs/pull/1/merge" }),
    event: { pull_request: { number: 1, head: { sha: repo.branchHead(branch) } } },
  });
  const [firstPush, staleAccept] = [onPull(BOT), onPull("teammate")];
  const bounced = await step({ command: "bounce", feedback: "It fails." }, firstPush);
  expect(bounced.outputs).toEqual({ card: "1", lane: "ready", routed: "true", outcome: "routed", hold: "" });
  await reviewAfter(site, 2);

  expect((await step({ command: "route", feedback: "Late." }, firstPush)).outputs.outcome).toBe("stale");
  expectRefused(await step({ command: "accept" }, staleAccept), "is not the head of K1");
  expect((await step({ command: "accept" }, onPull("teammate"))).outputs.lane).toBe("acceptance");

  const push = { event_name: "push", ref: `refs/heads/${branch}`, sha: repo.branchHead(branch) };
  const routed = await step({ command: "route", feedback: "Still slow." }, { claims: jobClaims(repo, BOT, push) });
  expect(routed.outputs.routed).toBe("true");
  await reviewAfter(site, 3);

  const comment = { event: { issue: { number: 1, pull_request: {} } } };
  expect((await step({ command: "comment", body: "Deployed." }, comment)).outputs.outcome).toBe("commented");
  const blocked = await step(
    { command: "block", reason: "No preview." },
    {
      claims: jobClaims(repo, BOT, { event_name: "repository_dispatch" }),
      event: { action: "kanbounce-acceptance", client_payload: { card: 1, head: repo.branchHead(branch) } },
    },
  );
  expect(blocked.outputs).toMatchObject({ lane: "blocked", hold: "workflow" });
  expect(site.card().feedback.map(({ body, state }) => [body, state])).toEqual([
    ["It fails.", "addressed"],
    ["Still slow.", "addressed"],
  ]);
  expect([repo.pulls.length, repo.readFile("work.txt", branch)]).toEqual([1, "more\nmore\nmore\n"]);
});

test("a re-run gets the same answer, after a restart too; other steps, jobs and runs get their own", async () => {
  const site = await openSite();
  const claims = jobClaims(site.repo, "maintainer");
  const first = await site.step(CREATE, { claims });
  await site.restart();
  const rerun = { claims: { ...claims, run_attempt: "2" } };
  const again = await site.step({ ...CREATE, body: "Reworded at 03:17." }, rerun);
  expect(again.outputs).toEqual(first.outputs);
  expect(again.summary).toContain("nothing was done twice");

  const others = await Promise.all([
    site.step({ ...CREATE, matrix: '{ "os": "macos" }' }, rerun),
    site.step(CREATE, { ...rerun, env: { GITHUB_ACTION: "__acme_kanbounce_2" } }),
    site.step(CREATE, { ...rerun, env: { GITHUB_JOB: "other" } }),
    site.step(CREATE),
  ]);
  expect(others.map(({ outputs }) => outputs.card).sort()).toEqual(["2", "3", "4", "5"]);
});

test("a lost answer and an outage of GitHub are retried with new tokens, and make one card", async () => {
  const site = await openSite();
  let calls = 0;
  site.intercept = async (answer) => {
    calls += 1;
    site.github.fault = ({ path }) => (calls === 1 && path.endsWith("/permission") ? { status: 502 } : undefined);
    const response = await answer();
    return calls === 2 ? new Response("Bad gateway", { status: 502 }) : response;
  };
  const { outputs, log } = await site.step(CREATE);
  expect(log).toContain("GitHub cannot be asked just now");
  expect([outputs.card, site.cardCount(), new Set(site.issuer.issued).size]).toEqual(["1", 1, 3]);
});

test("an issuer that is down is a 503, which is retried", async () => {
  const site = await openSite();
  const statuses = [];
  site.issuer.down = true;
  site.intercept = async (answer) => {
    const response = await answer();
    statuses.push(response.status);
    site.issuer.down = false;
    return response;
  };
  expect([(await site.step(CREATE)).exitCode, statuses]).toEqual([0, [503, 200]]);
});

test("wrong tokens are refused, each with its reason", async () => {
  const site = await openSite();
  const { repo, github, issuer, step } = site;
  await step(CREATE);
  const post = (token, path = "/api/actions/commands") =>
    fetch(`${site.server.url}${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(CREATE),
    }).then(async (response) => [response.status, (await response.json()).detail]);
  const signed = () => issuer.sign({ ...jobClaims(repo, "maintainer"), aud: site.url });

  await site.restart();
  expect(await post(issuer.issued[0])).toEqual([401, expect.stringContaining("used already")]);
  const forged = (await signed()).replace(/[^.]+$/, issuer.issued[0].split(".")[2]);
  expect(await post(forged)).toEqual([401, expect.stringContaining("is not one that")]);
  expect(await post(await signed(), "/api/v1/cards")).toEqual([401, "The token is not this server's."]);

  const as = (change) => ({ claims: jobClaims(repo, "maintainer", change) });
  expectRefused(await step(CREATE, as({ aud: "https://github.com/acme" })), "audience");
  expectRefused(await step(CREATE, as({ iss: "https://issuer.example" })), "issuer");
  expectRefused(await step(CREATE, as({ exp: 1 })), "expired");
  expectRefused(await step(CREATE, as({ repository_id: "99" })), "not installed");
  const other = { claims: jobClaims(github.createRepository("acme/gears", { roles: { owner: "admin" } }), "owner") };
  expectRefused(await step({ command: "block", card: "K1", reason: "Mine." }, other), "acme/gears has no card K1");
  expectRefused(await step({ command: "status", card: "1" }, other), "acme/gears has no card K1");
  expect(site.cardCount()).toBe(1);
});

test("a step that is set up wrongly fails at once, and says what to change", async () => {
  const { step, issuer } = await openSite({ KANBOUNCE_URL: "" });
  const noToken = { env: { ACTIONS_ID_TOKEN_REQUEST_URL: undefined, ACTIONS_ID_TOKEN_REQUEST_TOKEN: undefined } };
  expectRefused(await step(CREATE, noToken), "id-token: write");
  expectRefused(await step({ ...CREATE, url: "" }), "The input url must be");
  expectRefused(await step({ ...CREATE, url: "http://board.invalid" }, noToken), "must use https");
  expectRefused(await step({ command: "status" }), "names no card");
  expectRefused(await step(CREATE), "KANBOUNCE_URL");
  expect(issuer.issued).toHaveLength(1);
});

test("no text becomes a workflow command, an output or Markdown", async () => {
  const { step, issuer } = await openSite();
  const text = "a\n::set-output name=lane::done\r::error::b %0A ##[warning]c <img src=x>\nEOF\nrouted=true";
  const [made, refused] = [await step({ ...CREATE, title: text }), await step({ ...CREATE, author: text })];
  expect(made.outputs).toEqual({ card: "1", lane: "ready", routed: "false", outcome: "created", hold: "" });
  const commands = ({ log }) => log.split(/[\r\n]/).map((line) => /^::([\w-]+)::/.exec(line)?.[1]);
  expect([...commands(made), ...commands(refused)]).toEqual(["add-mask", "notice", "add-mask", "error"]);
  expect(made.log).toContain(`::add-mask::${issuer.issued[0]}\n`);
  expect(refused.log).toContain("%250A");
  const unindented = `${made.summary}${refused.summary}`.split(/[\r\n]/).filter((line) => !/^( {4}|$)/.test(line));
  expect(unindented).toEqual(["### kanbounce: K1", "### kanbounce: failed"]);
});
