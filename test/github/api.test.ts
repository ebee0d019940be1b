/** The exact calls that the App makes, with nock in GitHub's place. */

import { setImmediate as turn } from "node:timers/promises";
import { decodeJwt } from "jose";
import nock from "nock";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { serverSettings } from "../../src/config/server.js";
import { Board } from "../../src/core/board/board.js";
import { enqueue } from "../../src/core/rules/cards/messages.js";
import { localHost } from "../../src/dispatch/host.js";
import { createApp } from "../../src/fake-github/app.js";
import { Webhooks } from "../../src/fake-github/webhooks.js";
import { createGitHubApp } from "../../src/github/app.js";
import { openStore } from "../../src/store/sqlite.js";
import { appEnvironment } from "../support/app-environment.js";
import { tempFolder } from "../support/board.js";
import { ManualClock } from "../support/clock.js";

const REPO = { id: 7, full_name: "acme/widgets", default_branch: "trunk" };
const ROOT = "/repos/acme/widgets";
const AT = "2030-01-01T00:00:00Z";
const CONFIG = { profiles: { writer: { command: ["true"], sandbox: "none" } }, defaults: { author: "writer" } };

beforeEach(() => nock.disableNetConnect());
afterEach(() => {
  const unused = nock.pendingMocks();
  nock.cleanAll();
  nock.enableNetConnect();
  expect(unused).toEqual([]);
});

describe.each([
  { host: {}, api: "https://api.github.com", graphql: "https://api.github.com", web: "https://github.com" },
  {
    host: { GHE_HOST: "git.example.com" },
    api: "https://git.example.com/api/v3",
    graphql: "https://git.example.com/api",
    web: "https://git.example.com",
  },
])("at $api", ({ host, api, graphql, web }) => {
  const identity = createApp();
  const isOurJwt = (value) => /^bearer /i.test(value) && Number(decodeJwt(value.slice(7)).iss) === identity.id;
  const asApp = () => nock(api, { reqheaders: { authorization: isOurJwt } });
  const asInstallation = (url = api) => nock(url, { reqheaders: { authorization: "token ghs_test" } });

  function expectFirstVisit() {
    asApp().post("/app/installations/42/access_tokens").reply(201, { token: "ghs_test" });
    asInstallation().get("/users/kanbounce%5Bbot%5D").reply(200, { id: 9 });
    asInstallation().get(`${ROOT}/contents/.github/kanbounce.yml`).reply(404, {});
  }

  function expectRules() {
    asInstallation().get(`${ROOT}/branches/trunk`).reply(200, {});
    asInstallation().get(`${ROOT}/rules/branches/trunk?per_page=100`).reply(200, []);
    // As a private repository on a free plan answers.
    asInstallation().get(`${ROOT}/rules/branches/kanbounce/k1-example?per_page=100`).reply(403, { message: "Upgrade" });
  }

  async function start() {
    const settings = serverSettings({ ...appEnvironment(tempFolder(), identity), ...host }).app;
    const clock = new ManualClock();
    const context = { store: openStore(":memory:"), clock, config: parseConfig(CONFIG, "/"), host: localHost() };
    const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    const app = await createGitHubApp({ settings, context, pusher: { push: vi.fn() }, log });
    app.start();
    onTestFinished(() => app.stop());
    async function rest() {
      do {
        clock.advance(0);
        await turn();
      } while (app.isBusy() || clock.deadlines[0] <= clock.now());
    }
    asApp()
      .get("/app")
      .reply(200, { slug: "kanbounce", owner: { login: "acme" } });
    asApp().get("/app/installations?per_page=100").reply(200, []);
    await rest();
    const webhooks = new Webhooks(identity, ({ guid: id, event: name, signature, body }) =>
      app.receive({ id, name, signature, body }),
    );
    async function label(login) {
      const issue = { number: 5, title: "Widget", body: "Count.", state: "open", user: { login }, updated_at: AT };
      const event = { action: "labeled", label: { name: "kanbounce" }, sender: { login, type: "User" } };
      webhooks.emit("issues", { ...event, issue, repository: REPO, installation: { id: 42 } });
      await webhooks.delivered();
      await rest();
    }
    async function resolve() {
      expectFirstVisit();
      expectRules();
      for (const folder of [".claude", ".agents"])
        asInstallation().get(`${ROOT}/contents/${folder}/skills`).reply(404, {});
      asApp()
        .get("/repos/ACME/Widgets/installation")
        .reply(200, { id: 42, account: { login: "acme" } });
      asInstallation().get("/repos/ACME/Widgets").reply(200, REPO);
      return app.resolveRepo(" ACME/Widgets ");
    }
    return { app, context, clock, log, rest, label, resolve, board: new Board(context) };
  }

  test("a card's repository is found through its installation", async () => {
    const { resolve, context } = await start();
    expect(await resolve()).toBe("acme/widgets");
    const repo = { installationId: 42, defaultBranch: "trunk", url: `${web}/acme/widgets` };
    expect(context.store.repos.get(7)).toMatchObject(repo);
  });

  test("a missing installation, an outage and a bad name are each told apart", async () => {
    const { app } = await start();
    asApp().get("/repos/acme/other/installation").reply(404, {}).get("/repos/acme/other/installation").reply(503, {});
    await expect(app.resolveRepo("acme/other")).rejects.toMatchObject({
      message: expect.stringContaining("not installed on acme/other"),
      field: "repo",
    });
    await expect(app.resolveRepo("acme/other")).rejects.toThrow("try again");
    await expect(app.resolveRepo("acme/../../app")).rejects.toThrow("OWNER/NAME");
  });

  test("a reader's label gets one comment, and no card", async () => {
    const { label, board, log } = await start();
    expectFirstVisit();
    const told = asInstallation()
      .get(`${ROOT}/collaborators/reader/permission`)
      .reply(200, { permission: "read" })
      .get(`${ROOT}/issues/5/events`)
      .query(true)
      .reply(200, [])
      .get(`${ROOT}/issues/5/comments`)
      .query(true)
      .twice()
      .reply(200, [])
      .post(`${ROOT}/issues/5/comments`, ({ body }) => body.includes("`/kanban start`"))
      .reply(201, { id: 9 });
    await label("reader");
    expect(told.isDone()).toBe(true);
    expect(board.listCards().cards).toEqual([]);
    expect(log.warn).not.toHaveBeenCalled();
  });

  test("a writer's label becomes a card with one write, its claim", async () => {
    const { label, board, log } = await start();
    expectFirstVisit();
    expectRules();
    const actor = { login: "teammate" };
    const event = { id: 1, event: "labeled", label: { name: "kanbounce" }, actor, created_at: AT };
    const github = asInstallation();
    github.get(`${ROOT}/collaborators/teammate/permission`).reply(200, { permission: "write" });
    const issue = {
      number: 5,
      title: "Widget",
      body: "Count.",
      state: "open",
      user: actor,
      updated_at: AT,
      comments: 0,
    };
    github.get(`${ROOT}/issues/5`).twice().reply(200, issue);
    github.get(`${ROOT}/issues/5/events?per_page=100`).twice().reply(200, [event]);
    github.get(`${ROOT}/contents/.github/kanbounce.yml`).reply(404, {});
    github.get(`${ROOT}/issues/5/comments?per_page=100`).twice().reply(200, []);
    const posted = { id: 8, user: { login: "kanbounce[bot]" } };
    github.post(`${ROOT}/issues/5/comments`).reply(201, (_, { body }) => Object.assign(posted, { body }));
    github.get(`${ROOT}/issues/5/comments?per_page=100`).reply(200, () => [posted]);
    github.get(`${ROOT}/issues/5/timeline?per_page=100`).reply(200, []);
    await label("teammate");
    expect(log.warn).not.toHaveBeenCalled();
    expect(board.listCards().cards).toMatchObject([{ title: "Widget", repo: "acme/widgets", issue: 5, lane: "ready" }]);
  });

  test("a write waits out a rate limit in the outbox, and is looked for before it is repeated", async () => {
    const { resolve, context, clock, rest } = await start();
    await resolve();
    const path = `${ROOT}/issues/5/comments`;
    asInstallation().post(path).reply(403, { message: "secondary rate limit" }, { "retry-after": "30" });
    enqueue(context, "test", { kind: "comment", repoId: 7, number: 5, body: "Hello." });
    await rest();
    const repeat = asInstallation().get(`${ROOT}/issues/5`).reply(200, { comments: 0, updated_at: AT });
    repeat.get(`${path}?per_page=100`).reply(200, []);
    repeat.post(path, { body: /^Hello\.\n\n<!-- kanbounce:\S+ -->$/ }).reply(201, { id: 1 });
    clock.advance(29_999);
    await rest();
    expect(repeat.pendingMocks()).toHaveLength(3);
    clock.advance(1);
    await rest();
    expect(repeat.isDone()).toBe(true);
  });

  test("a thread is resolved at the host's GraphQL address", async () => {
    const { resolve, context, rest } = await start();
    await resolve();
    const nodes = [{ id: "T1", isResolved: false, comments: { nodes: [{ fullDatabaseId: "5000000009" }] } }];
    const pullRequest = { reviewThreads: { nodes, pageInfo: { hasNextPage: false } } };
    const github = asInstallation(graphql);
    github
      .post("/graphql", ({ variables }) => variables.number === 6)
      .reply(200, { data: { repository: { pullRequest } } });
    github.post("/graphql", ({ variables }) => variables.threadId === "T1").reply(200, { data: {} });
    enqueue(context, "test", { kind: "resolve", repoId: 7, number: 6, threadId: 5_000_000_009 });
    await rest();
    expect(github.isDone()).toBe(true);
  });
});
