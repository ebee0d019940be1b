import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserOf } from "./browser.js";
import { eventually, realScene } from "./real-server.js";
import { teamScene } from "./team.js";

const WAITING = `echo $$ > "$0/pid"; while [ -d "$0" ] && [ ! -e "$0/go" ]; do sleep 0.1; done; echo hello > a.txt`;

function listOwners({ env }, owners) {
  const file = JSON.parse(readFileSync(env.KANBOUNCE_CONFIG, "utf8"));
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify({ ...file, owners }));
}

test("a reload takes an owner away from a live run, and another publishes its work", async () => {
  const scene = await realScene({ agent: WAITING });
  const { github, repo } = scene;
  const server = await scene.start();
  const serve = (owners) => {
    listOwners(scene, owners);
    return server.api("/reload", {});
  };
  await server.api("/cards", { title: "Greet", repo: "acme/widgets" });
  await scene.agentPid();
  expect((await serve(["globex"])).body.changed).toEqual(["owners"]);
  const from = github.requests.length;
  writeFileSync(join(scene.root, "go"), "");
  await eventually(async () => expect((await server.card()).runs).toMatchObject([{ state: "publishing" }]));

  const line = expect.stringContaining("`owners: [globex, acme]`");
  expect((await server.card()).hold).toMatchObject({ reason: "owner_not_served", remedy: line });
  expect(await server.api("/cards", { title: "More", repo: "acme/widgets" })).toMatchObject({ body: { detail: line } });
  expect((await server.api("/cards/1/diff?unpushed=true")).status).toBe(200);
  expect((await server.health()).status).toBe(200);
  expect(
    github.requests.slice(from).filter(({ path }) => /access_tokens|\.git|widgets\/(?!installation)/.test(path)),
  ).toEqual([]);

  await serve(["globex", "acme"]);
  await eventually(async () => expect(await server.card()).toMatchObject({ lane: "acceptance" }));
  expect([(await server.card()).runs.length, repo.changedFiles(repo.pulls[0])]).toMatchObject([1, [{ path: "a.txt" }]]);
  expect(server.logs().filter(({ account }) => account)).toMatchObject([{ account: "acme", remedy: line }]);
});

test("doctor and rehearse name an account that is not served, and do not enter it", async () => {
  const scene = await realScene();
  const { github, cli } = scene;
  github.app.owner = "globex";
  const line = "`owners: [globex, acme]`";
  const doctor = await cli(["doctor", "--repo", "acme/widgets"]);
  expect(doctor.out).toMatch(/installation acme.*does not serve the account acme/);
  expect(doctor.out).toMatch(/repository.*does not serve the account acme/);
  expect([doctor.code, doctor.out]).toEqual([1, expect.stringContaining(line)]);
  expect(await cli(["rehearse", "acme/widgets", "--yes"])).toMatchObject({
    code: 1,
    out: expect.stringContaining(line),
  });
  expect(github.requests.filter(({ method }) => method !== "GET")).toEqual([]);

  github.app.owner = null;
  expect((await cli(["doctor"])).out).toMatch(/serves nobody[\s\S]*`owners: \[/);
  listOwners(scene, ["ACME", "initech"]);
  const { out } = await cli(["doctor"]);
  expect([out.includes("not installed on initech"), out.includes("not serve")]).toEqual([true, false]);
  expect((await cli(["rehearse", "acme/widgets", "--yes"])).code).toBe(0);
});

test("access through another owner's installation signs nobody in, and a removed owner's ends at once", async () => {
  const scene = await teamScene();
  const { id } = scene.github.createRepository("globex/things", { roles: { stranger: "admin" } }).installation;
  expect((await browserOf(scene).signInAs("stranger")).status).toBe(403);
  expect(scene.github.requests.filter(({ path }) => path.includes(id))).toEqual([]);

  scene.widgets.isPublic = true;
  const writer = await scene.as("writer");
  const card = (await writer.give("/cards", { title: "Greet", repo: "acme/widgets", paused: true })).body;
  scene.config.owners = ["globex"];
  expect([(await writer.get(`/cards/${card.id}`)).status, (await writer.get("/cards")).body.cards]).toEqual([404, []]);
  expect((await browserOf(scene).signInAs("writer")).status).toBe(403);
  scene.config.owners = null;
  expect((await writer.get(`/cards/${card.id}`)).status).toBe(200);
});
