/** A server that is connected to the stand-in GitHub, with a private repository that only its owner can read. */

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { WoundClock } from "../../src/demo/keep/wound-clock.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { startServer } from "../../src/server/server.js";
import { WEBHOOK_PATH } from "../../src/server/webhook-endpoint.js";
import { tempFolder } from "../support/board.js";
import { browserOf } from "./browser.js";
import { eventually } from "./real-server.js";

export const TOKEN = { authorization: "Bearer the-token" };

/** `agent` is a shell script. With `behindMs`, the clock can be wound that far. */
export async function teamScene({ agent = "true", behindMs = 0, publicUrl, defaults } = {}) {
  const root = tempFolder();
  const clock = new WoundClock(behindMs);
  const github = new FakeGitHub({ dir: join(root, "github"), now: clock.now });
  const webUrl = await github.listen();
  const widgets = github.createRepository("acme/widgets", {
    roles: { owner: "admin", writer: "write", reader: "triage" },
  });
  const secret = github.createRepository("acme/secret", { roles: { owner: "admin" } });
  const home = join(root, "home");
  mkdirSync(home);
  const profile = { command: ["sh", "-c", agent], sandbox: "none" };
  const config = parseConfig(
    {
      profiles: { coder: profile, "secret-coder": { ...profile, repos: ["acme/secret"] } },
      defaults: { author: "coder", settle: "0s", ...defaults },
    },
    root,
  );
  const { id, privateKey, webhookSecret, clientId, clientSecret } = github.app;
  const app = { id, privateKey, webhookSecret, oauth: { clientId, clientSecret }, apiUrl: github.apiUrl, webUrl };
  const server = await startServer(
    { home, host: "127.0.0.1", port: 0, token: "the-token", config, app, publicUrl },
    { env: { PATH: process.env.PATH, HOME: root }, log: pino({ enabled: false }), clock },
  );
  onTestFinished(() => server.stop().then(() => github.close()));
  github.webhookUrl = server.url + WEBHOOK_PATH;
  github.app.callbackUrls.push(`${publicUrl ?? server.url}/signin/github`);
  const scene = {
    ...{ root, home, config, clock, github, server, widgets, secret, board: server.board },
    add: (task) => server.board.createTask({ title: "Greet", repo: "acme/widgets", paused: true, ...task }).id,
    /** A browser of `login`'s, or the operator's, with `get` and `give` for the API. */
    async as(login) {
      const browser = browserOf(scene);
      expect((await (login === "operator" ? browser.signIn() : browser.signInAs(login))).status).toBe(200);
      const read = async (response) => ({ status: response.status, body: await response.json() });
      return Object.assign(browser, {
        get: async (path) => read(await browser.send(`/api/v1${path}`)),
        give: async (path, body) => read(await browser.post(`/api/v1${path}`, body)),
      });
    },
  };
  const knows = (repo) => expect(() => server.board.pauseAll(false, repo)).not.toThrow();
  await eventually(() => ["acme/widgets", "acme/secret"].forEach(knows));
  return scene;
}
