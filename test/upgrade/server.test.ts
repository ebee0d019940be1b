import { expect, test } from "vitest";
import { SECOND } from "../support/clock.js";
import { restoreHome } from "./restore.js";
import { serve } from "./server.js";
import { named } from "./steps.js";

async function openServer() {
  const world = await restoreHome(1, "server");
  // It has a write that was set aside, and one that waits for its second try.
  world.expectsTrouble = true;
  return { world, secrets: world.frozen.secrets, ...(await serve(world)) };
}

test("the API shows each card, a browser stays signed in, and a spent token stays spent", async () => {
  const { world, secrets, url, call, jobToken } = await openServer();
  for (const card of world.frozen.cards)
    expect((await call("GET", `/api/v1/cards/${card.id}`)).body).toMatchObject(card);

  const withCookie = (value) =>
    fetch(`${url}/api/v1/cards`, { headers: { cookie: `kanbounce_${new URL(url).port}=${value}` } });
  // It may have gone to any port of the host, so its browser signs in again.
  expect((await withCookie(secrets.cookie)).status).toBe(401);

  const body = { command: "comment", card: 1, body: "Deployed." };
  const send = async (jti) =>
    call("POST", "/api/actions/commands", { bearer: await jobToken({ jti, run_id: "77" }), body });
  const replayed = await send(secrets.tokenId);
  expect(replayed.status).toBe(401);
  expect(JSON.stringify(replayed.body)).toContain("used already");
  expect(await send("new-token")).toMatchObject({ status: 200, body: { outcome: "commented", repeated: true } });
});

test("the board stays paused, and once it is resumed the agent goes on with its conversation", async () => {
  const { world, secrets, board, call, until, nextScene, lastStart } = await openServer();
  const { repo } = world;
  const { id, pull } = named(world, "session");
  nextScene(secrets.conversation, 2, "echo second >> notes.txt");
  repo.comment("maintainer", pull.number, "Add a second line.");
  await until(() => expect(board.getCard(id).hold?.reason).toBe("board_paused"));
  expect((await call("POST", "/api/v1/dispatch")).body.started).toEqual([]);

  await call("POST", "/api/v1/resume");
  await until(() => expect(board.getCard(id).lane).toBe("acceptance"));
  expect(lastStart().args.join(" ")).toContain(`--resume ${secrets.conversation}`);
  repo.merge("maintainer", pull.number);
  await until(() => expect(board.getCard(id).lane).toBe("done"));
  expect(repo.readFile("notes.txt")).toBe("first\nsecond\n");
  await until(() => expect(board.getCard(named(world, "paused board").id).lane).toBe("acceptance"));
});

test("jobs on Actions keep their runs, and a write that was set aside waits for the operator", async () => {
  const { world, secrets, call, claim, until } = await openServer();
  const { repo, clock } = world;
  const heartbeat = await call("POST", `/api/actions/runs/${secrets.ticket}/heartbeat`, { bearer: secrets.jobKey });
  expect(heartbeat.status).toBe(204);

  clock.advance(SECOND);
  await until(() => expect(repo.dispatches).toHaveLength(2));
  const claimed = await claim(repo.dispatches[1].payload.run, "b".repeat(64));
  expect(claimed).toMatchObject({ status: 200, body: { brief: { card: { title: "unsent job" } } } });

  const { number } = named(world, "session").pull;
  const { stuck } = (await call("GET", "/api/v1/queue")).body;
  expect(stuck.filter(({ state }) => state === "set_aside")).toMatchObject([{ failures: 4 }]);
  expect(world.botComments(number)).toEqual([]);
  await call("POST", "/api/v1/queue/retry");
  await until(() => expect(world.botComments(number)).toEqual([expect.stringContaining("/kanban unblock")]));
});
