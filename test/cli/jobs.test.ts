import { once } from "node:events";
import { serve } from "@hono/node-server";
import { expect, onTestFinished, test } from "vitest";
import { runSchedules } from "../../src/core/intake/schedules.js";
import { openApi, TOKEN } from "../api/world.js";
import { HOUR } from "../support/clock.js";
import { createWorld } from "../support/world.js";
import { startCli } from "./world.js";

/** The command line and the API, over the whole App. */
async function openWorld(options) {
  const world = await createWorld(options);
  const { resolveRepo, review, adoptPull } = world.app;
  const { app } = openApi({ board: world.board, context: world.context, resolveRepo, review, adoptPull });
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const env = { KANBOUNCE_URL: `http://127.0.0.1:${server.address().port}`, KANBOUNCE_TOKEN: TOKEN };
  async function cli(...args) {
    const { out, err } = await startCli(args, { env, folder: world.home }).ended;
    await world.rest();
    return out + err;
  }
  return { world, cli };
}

test("a plan is made, shown, sent back and accepted", async () => {
  const { world, cli } = await openWorld();
  const plan = [
    { key: "a", title: "First", body: "Lay the ground.", after: [] },
    { key: "b", title: "Second", body: "", after: ["a"] },
  ];
  await cli("create", "Feeds", "--repo", "acme/widgets", "--plan");
  await (await world.nextRun("planner")).finish({ result: { summary: "Two steps.", plan } });
  expect(await cli("show", "K1")).toMatch(/Kind +plan.*not yet accepted\n +Two steps.\n +1\. First \(a\)\n +Lay the/s);
  expect(await cli("route", "K1", "Why two?")).toContain("Routed");
  const again = await world.nextRun("planner");
  await again.finish({ result: { replies: again.replies("answered") } });
  expect(await cli("accept", "K1")).toContain("K1 is in todo");
  expect(await cli("show", "K1")).toMatch(/2\. Second \(b\)\n +K3: waits for earlier work; after a/);
  expect(await cli("show", "K3")).toMatch(/Step of +K1/);
});

test("a pull request is reviewed or adopted, by its number or its URL", async () => {
  const { world, cli } = await openWorld();
  for (const head of ["one", "two"]) {
    world.repo.push("teammate", head, { [head]: "a" });
    world.repo.openPull("teammate", { head, title: head });
  }
  expect(await cli("review", "7")).toContain("Name the repository too");
  expect(await cli("review", "acme/widgets")).toContain("is not the number or the URL");
  expect(await cli("review", "acme/widgets", "9")).toContain("has no pull request #9");
  expect(await cli("adopt", "https://elsewhere.example/acme/widgets/pull/1")).toContain("is not in");
  expect(await cli("review", "acme/widgets", "#1")).toContain("K1 is in review");
  expect(await cli("adopt", `${world.github.url}/acme/widgets/pull/2/files`)).toContain("K2 is in review");
  expect(await cli("adopt", "acme/widgets", "2")).toContain("K2 is in review");
  expect(world.cards).toMatchObject([{ kind: "review" }, { kind: "change", branch: "two" }]);
});

test("schedules are listed with their next time and last card", async () => {
  const { world, cli } = await openWorld({
    defaults: { schedules: [{ name: "tidy", cron: "0 * * * *", title: "Tidy up" }] },
  });
  expect(await cli("schedules")).toMatch(/tidy +acme\/widgets +0 \* \* \* \* +\S+:00Z +Tidy up/);
  runSchedules(world.context);
  await world.advance(2 * HOUR);
  runSchedules(world.context);
  await world.rest();
  const [{ next_at, last_card }] = JSON.parse(await cli("schedules", "--json"));
  expect(Date.parse(next_at)).toBeGreaterThan(world.clock.now());
  expect(last_card).toMatchObject({ id: 1, lane: "running" });
});

test("a schedule whose card would be refused says why", async () => {
  const { cli } = await openWorld({
    defaults: { skills: ["sweeping"], schedules: [{ name: "tidy", cron: "0 * * * *", title: "Tidy up" }] },
  });
  expect(await cli("schedules")).toContain('tidy in acme/widgets can make no card. The profile "writer" has no skill');
});
