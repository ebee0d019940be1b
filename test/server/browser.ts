/** A server in this process with no App, beside a stand-in GitHub, and a browser that is only a cookie jar and a page's storage. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { rereader } from "../../src/config/reread.js";
import { serverSettings } from "../../src/config/server.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { startServer } from "../../src/server/server.js";
import { tempFolder } from "../support/board.js";

export function browserOf(scene) {
  const browser = {
    cookie: "",
    proof: "",
    async send(path, { method = "GET", body, headers } = {}) {
      const { url } = scene.server;
      const fromPage = method === "GET" ? {} : { origin: url, "x-kanbounce": "1" };
      // A connection that was kept open would not outlive a restart.
      const all = Object.entries({
        connection: "close",
        cookie: browser.cookie,
        "x-kanbounce-proof": browser.proof,
        ...fromPage,
        ...headers,
      }).filter(([, value]) => value);
      const init = { method, headers: all, body: body && JSON.stringify(body), redirect: "manual" };
      const response = await fetch(new URL(path, url), init);
      browser.cookie = response.headers.get("set-cookie")?.split(";")[0] ?? browser.cookie;
      if (/^\/api\/session(\/github)?$/.test(path) && method === "POST" && response.ok)
        browser.proof = (await response.clone().json()).proof;
      return response;
    },
    post: (path, body = {}, headers = {}) => browser.send(path, { method: "POST", body, headers }),
    session: async () => (await browser.send("/api/session")).json(),
    /** Goes to the stand-in GitHub, and comes back with its code. */
    async codeFor(login) {
      const { url } = await (await browser.post("/api/session/github/start")).json();
      const back = await fetch(url, { method: "POST", body: new URLSearchParams({ login }), redirect: "manual" });
      return new URL(back.headers.get("location")).searchParams.get("code");
    },
    signInAs: async (login) => browser.post("/api/session/github", { code: await browser.codeFor(login) }),
    signIn: (link = scene.server.signInLink(), headers = {}) =>
      browser.post("/api/session", { code: new URL(link).hash.slice(1) }, headers),
  };
  return browser;
}

export async function browserScene({ clock, agent = "true", variables = {} } = {}) {
  const root = tempFolder();
  const github = new FakeGitHub({ dir: join(root, "github") });
  const { host } = new URL(await github.listen());
  const home = join(root, "home");
  const env = {
    ...{ PATH: process.env.PATH, HOME: root, GHE_HOST: host, GHE_PROTOCOL: "http", PORT: "0" },
    ...{ KANBOUNCE_HOME: home, KANBOUNCE_TOKEN: "the-token", KANBOUNCE_CONFIG: join(root, "kanbounce.yml") },
    ...variables,
  };
  const writer = { command: ["sh", "-c", agent, home], sandbox: "none" };
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify({ profiles: { writer }, defaults: { author: "writer" } }));
  const scene = {
    ...{ root, home, env, github, server: null },
    async stop(graceMs) {
      const { server } = scene;
      scene.server = null;
      await server?.stop(graceMs);
    },
    async start(more = {}) {
      await scene.stop();
      const all = { ...env, ...more };
      scene.server = await startServer(serverSettings(all), {
        env: all,
        log: pino({ enabled: false }),
        clock,
        reread: rereader(all, root),
      });
      env.PORT = new URL(scene.server.url).port;
    },
    add: (title = "Greet") => scene.server.board.createTask({ title, workspace: "scratch", paused: true }).id,
  };
  onTestFinished(() => scene.stop().then(() => github.close()));
  await scene.start();
  return Object.assign(scene, { browser: browserOf(scene) });
}
