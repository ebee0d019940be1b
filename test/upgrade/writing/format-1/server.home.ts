import { expect, test } from "vitest";
import { SECOND } from "../../../support/clock.js";
import { createWorld } from "../../../support/world.js";
import { serve } from "../../server.js";
import { freeze } from "../freeze.js";

const profiles = {
  writer: { command: ["true"], sandbox: "none" },
  talker: { agent: "claude", sandbox: "none" },
  remote: { command: ["true"], runner: "actions" },
};

test("server", async () => {
  const world = await createWorld({ config: { profiles }, defaults: { author: "talker", reviewer: null } });
  world.expectsTrouble = true;
  await world.stop();
  const { github, repo } = world;
  const server = await serve(world);
  const { board, call, until } = server;
  const secrets = { conversation: "conversation-1", tokenId: "spent-token", jobKey: "a".repeat(64) };
  const queue = async () => (await call("GET", "/api/v1/queue")).body;

  server.nextScene(secrets.conversation, 1, "echo first > notes.txt");
  repo.label("maintainer", repo.openIssue("maintainer", { title: "session" }).number, "kanbounce");
  await until(() => expect(board.getCard(1).lane).toBe("acceptance"));
  await until(async () => expect((await queue()).outbox.waiting).toBe(0));

  github.fault = ({ method, path }) => (method === "POST" && path.endsWith("/comments") ? { status: 422 } : undefined);
  repo.comment("maintainer", repo.pulls[0].number, "/kanban help");
  await until(async () => expect((await queue()).outbox.set_aside).toBe(1), SECOND);
  github.fault = undefined;

  board.createTask({ title: "claimed job", repo: repo.fullName, author: "remote" });
  await until(() => expect(repo.dispatches).toHaveLength(1));
  secrets.ticket = repo.dispatches[0].payload.run;
  expect(await server.claim(secrets.ticket, secrets.jobKey)).toMatchObject({ status: 200 });

  github.fault = ({ path }) => (path.endsWith("/dispatches") ? { status: 503 } : undefined);
  board.createTask({ title: "unsent job", repo: repo.fullName, author: "remote" });
  await until(async () => expect((await queue()).outbox).toMatchObject({ retrying: 1 }));

  const bearer = await server.jobToken({ jti: secrets.tokenId, run_id: "77" });
  const note = { command: "comment", card: 1, body: "Deployed." };
  expect(await call("POST", "/api/actions/commands", { bearer, body: note })).toMatchObject({ status: 200 });

  const code = /[\w-]+$/.exec(server.signInLink())[0];
  const headers = { "content-type": "application/json" };
  const signedIn = await fetch(`${server.url}/api/session`, {
    method: "POST",
    headers,
    body: JSON.stringify({ code }),
  });
  secrets.cookie = /=([^;]+)/.exec(signedIn.headers.get("set-cookie"))[1];

  board.pauseAll(true);
  board.createTask({ title: "paused board", workspace: "scratch", author: "writer" });
  await call("POST", "/api/v1/dispatch");
  freeze("server", { ...world, board }, secrets);
});
