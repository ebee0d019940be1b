import { createHmac } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { serverSettings } from "../../src/config/server.js";
import { LIMITS } from "../../src/core/tools/limits.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { serve } from "../../src/server/serve.js";
import { startServer } from "../../src/server/server.js";
import { appEnvironment } from "../support/app-environment.js";
import { tempFolder } from "../support/board.js";
import { ManualClock } from "../support/clock.js";

const BODY = JSON.stringify({ action: "edited", issue: { number: 1, title: "Zoë's 🧮" } });

/** The real server on loopback. Its clock stands still, so what it stores stays in the inbox. */
async function scene() {
  const home = tempFolder();
  const github = new FakeGitHub({ dir: join(home, "github") });
  const { host } = new URL(await github.listen());
  onTestFinished(() => github.close());
  const env = { ...appEnvironment(home, github.app), GHE_HOST: host, GHE_PROTOCOL: "http" };
  const sign = (body, secret = env.WEBHOOK_SECRET) =>
    `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;

  async function start(variables = env) {
    const [clock, log] = [new ManualClock(), { info: vi.fn(), warn: vi.fn(), error: vi.fn() }];
    const server = await startServer(serverSettings(variables), { env: {}, log, clock });
    const stop = vi.fn(() => server.stop());
    onTestFinished(() => (stop.mock.calls.length === 0 ? stop() : undefined));
    const url = `${server.url}/api/github/webhooks`;
    const post = (body, more = {}) => {
      const headers = {
        "x-github-delivery": "1",
        "x-github-event": "issues",
        "x-hub-signature-256": sign(body),
        ...more,
      };
      return fetch(url, { method: "POST", body, headers });
    };
    return { ...server, stop, clock, log, url, post };
  }

  function sql(use) {
    const db = new Database(join(home, "board.db"));
    try {
      return use(db);
    } finally {
      db.close();
    }
  }
  const stored = () => sql((db) => db.prepare("SELECT key FROM inbox WHERE key NOT LIKE '%:%'").pluck().all());
  return { github, env, sign, start, sql, stored };
}

describe("a webhook", () => {
  test("is on disk when it is answered, once, and is acted on after a restart", async () => {
    const { github, start, stored } = await scene();
    const first = await start();
    github.webhookUrl = first.url;
    const repo = github.createRepository("acme/widgets", { roles: { maintainer: "admin" } });
    repo.openIssue("maintainer", { title: "Zoë's 🧮", labels: ["kanbounce"] });
    await github.webhooks.send(...github.webhooks.all);
    expect(github.webhooks.failed).toEqual([]);
    expect(stored()).toEqual(github.webhooks.all.map(({ guid }) => guid));
    expect(github.requests).toEqual([]);
    await first.stop();

    const { board, clock } = await start();
    await vi.waitFor(() => {
      if (board.listCards().cards.length === 0) clock.advance(0);
      expect(board.listCards().cards).toMatchObject([{ title: "Zoë's 🧮" }]);
    }, 20_000);
  });

  test("is refused and not stored without the right signature", async () => {
    const { start, sign, stored } = await scene();
    const { post } = await start();
    for (const signature of [sign(BODY, "development"), sign(`${BODY} `), "sha256=zz", "sha1=00", "x"]) {
      expect((await post(BODY, { "x-hub-signature-256": signature })).status).toBe(401);
    }
    const unsigned = await post(BODY, { "x-hub-signature-256": "" });
    expect([unsigned.status, unsigned.headers.get("content-type")]).toEqual([400, "application/problem+json"]);
    for (const body of ["payload=%7B", "5", "[]"]) expect((await post(body)).status).toBe(400);
    expect((await post(BODY, { "x-github-event": "ping" })).status).toBe(202);
    expect(stored()).toEqual([]);
  });

  test("is not answered 2xx when it cannot be stored, and may be sent again", async () => {
    const { start, sql, stored } = await scene();
    const { post, log } = await start();
    sql((db) => db.exec("CREATE TRIGGER fault BEFORE INSERT ON inbox BEGIN SELECT raise(ABORT, 'no room'); END"));
    expect((await post(BODY)).status).toBe(503);
    expect(log.error).toHaveBeenCalledOnce();
    sql((db) => db.exec("DROP TRIGGER fault"));
    expect((await post(BODY)).status).toBe(202);
    expect(stored()).toEqual(["1"]);
  });

  test("may be 25 MB, and one byte more is refused before the body ends", async () => {
    const { start, stored } = await scene();
    const { post, url } = await start();
    const largest = "{}".padEnd(LIMITS.webhookBytes);
    expect((await post(largest)).status).toBe(202);
    for (const [headers, part] of [
      [{ "content-length": LIMITS.webhookBytes + 1 }, "{"],
      [{ "transfer-encoding": "chunked" }, `${largest} `],
    ]) {
      const sending = request(url, { method: "POST", headers });
      sending.write(part);
      const [response] = await once(sending, "response");
      expect(response.statusCode).toBe(413);
      sending.destroy();
    }
    expect(stored()).toEqual(["1"]);
  });
});

describe("starting", () => {
  test.each([undefined, "  ", "development"])("is refused with credentials and the secret %j", async (secret) => {
    const { env } = await scene();
    await expect(serve({ ...env, WEBHOOK_SECRET: secret })).rejects.toThrow("WEBHOOK_SECRET");
  });

  test("with no credentials gives a local board that takes no webhook", async () => {
    const { env, start } = await scene();
    const { post, url } = await start({ ...env, APP_ID: "", PRIVATE_KEY: "", WEBHOOK_SECRET: "" });
    expect((await fetch(new URL("/healthz", url))).status).toBe(200);
    expect((await post(BODY)).status).toBe(404);
  });

  test("on a port that is taken says which setting to change", async () => {
    const { env, start } = await scene();
    const { url } = await start();
    await expect(start({ ...env, KANBOUNCE_HOME: tempFolder(), PORT: new URL(url).port })).rejects.toThrow(
      "set HOST or PORT",
    );
  });
});
