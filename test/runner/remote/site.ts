/** The real server, the stand-in GitHub and issuer on loopback, and a stand-in for the Actions runner. */

import { createPrivateKey, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { execa } from "execa";
import { SignJWT } from "jose";
import { expect, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { rereader } from "../../../src/config/reread.js";
import { serverSettings } from "../../../src/config/server.js";
import { systemClock } from "../../../src/core/tools/clock.js";
import { FakeGitHub } from "../../../src/fake-github/index.js";
import { PROTOCOL } from "../../../src/runner/remote/protocol.js";
import { startServer } from "../../../src/server/server.js";
import { appEnvironment } from "../../support/app-environment.js";
import { tempFolder } from "../../support/board.js";
import { jobClaims, StandInIssuer } from "../../support/issuer.js";
import { BOT, ROLES } from "../../support/world.js";

const ACTION_PATH = fileURLToPath(new URL("../../../action/agent", import.meta.url));
export const BOARD_TOKEN = "the-token-of-this-board-0123456789";
const STEP = parse(readFileSync(join(ACTION_PATH, "action.yml"), "utf8")).runs.steps.at(-1);

export const until = (check, timeout = 50_000) => vi.waitFor(check, { timeout, interval: 50 });

/** Real time, which a test can also move on. */
function skippingClock() {
  let ahead = 0;
  const timers = new Set();
  function arm(timer) {
    timer.cancel?.();
    timer.cancel = systemClock.at(timer.time - ahead, () => timers.delete(timer) && timer.wake());
  }
  return {
    now: () => Date.now() + ahead,
    at(time, wake) {
      const timer = { time, wake };
      timers.add(timer);
      arm(timer);
      return () => timers.delete(timer) && timer.cancel();
    },
    skip(ms) {
      ahead += ms;
      for (const timer of timers) arm(timer);
    },
  };
}

/** What `permissions: contents: read` gives. */
async function readToken(github, repo) {
  const jwt = await new SignJWT({ iss: String(github.app.id) })
    .setProtectedHeader({ alg: "RS256" })
    .setIssuedAt()
    .setExpirationTime("5m")
    .sign(createPrivateKey(github.app.privateKey));
  const response = await github.fetch(`${github.apiUrl}/app/installations/${repo.installation.id}/access_tokens`, {
    method: "POST",
    headers: { authorization: `Bearer ${jwt}` },
    body: JSON.stringify({ repository_ids: [repo.id], permissions: { contents: "read" } }),
  });
  return (await response.json()).token;
}

export const shell = (script, more) => ({
  runner: "actions",
  command: ["sh", "-ec", script],
  sandbox: "none",
  ...more,
});

/** `serverEnv` and `jobEnv` are the variables of each side. With `autoStart`, each dispatch starts a job at once. */
export async function openSite({ profiles, defaults, config, files, serverEnv, jobEnv, settings, autoStart = false }) {
  const [home, outside, clock] = [tempFolder(), tempFolder(), skippingClock()];
  const github = new FakeGitHub({ dir: join(outside, "github"), now: clock.now });
  const issuer = new StandInIssuer(clock.now);
  await Promise.all([github.listen(), issuer.listen()]);
  const repo = github.createRepository("acme/widgets", { roles: ROLES, ...(files && { files }) });
  const site = { home, outside, clock, github, issuer, repo, jobs: [], errors: [], intercept: (_, answer) => answer() };

  // Like a proxy, it keeps one address for the board and answers 502 while that is down.
  async function forward(request) {
    const { method, headers, url } = request;
    const { pathname, search } = new URL(url);
    const body = method === "GET" ? undefined : await request.arrayBuffer();
    const init = { method, body, headers: { authorization: headers.get("authorization") } };
    const answer = () => fetch(`${site.server.url}${pathname}${search}`, init);
    try {
      return await site.intercept(pathname.split("/").at(-1), answer);
    } catch {
      return new Response("Bad Gateway", { status: 502 });
    }
  }
  const door = createServer(getRequestListener(forward, { overrideGlobalObjects: false }));
  await once(door.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${door.address().port}`;

  const env = {
    ...appEnvironment(home, github.app),
    GHE_HOST: new URL(github.url).host,
    GHE_PROTOCOL: "http",
    KANBOUNCE_URL: site.url,
    KANBOUNCE_TOKEN: BOARD_TOKEN,
    KANBOUNCE_OIDC_ISSUER: issuer.url,
    ...settings,
  };
  site.configure = (more) => {
    const whole = { profiles, defaults: { author: "writer", settle: "0s", ...defaults }, ...config, ...more };
    writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify(whole));
  };
  site.start = async () => {
    const log = { info() {}, warn() {}, error: (fields) => site.errors.push(fields) };
    const own = { PATH: process.env.PATH, HOME: home, ...serverEnv };
    site.server = await startServer(serverSettings(env), { env: own, log, clock, reread: rereader(env, home) });
    github.webhookUrl = `${site.server.url}/api/github/webhooks`;
  };
  site.stop = async () => {
    const { server } = site;
    site.server = undefined;
    await server?.stop();
  };
  const starter =
    autoStart &&
    setInterval(
      () =>
        site
          .tickets()
          .slice(site.jobs.length)
          .map((t) => site.job(t)),
      20,
    );
  onTestFinished(async () => {
    clearInterval(starter);
    for (const job of site.jobs) job.kill("SIGTERM");
    await Promise.all(site.jobs);
    await site.stop();
    door.close().closeAllConnections();
    await Promise.all([github.close(), issuer.close()]);
    expect(site.errors).toEqual([]);
  });

  site.tickets = () => repo.dispatches.map(({ payload }) => payload.run);
  site.ticket = (index = 0) => until(() => site.tickets()[index] ?? Promise.reject(new Error("No dispatch came.")));
  site.claims = (more) =>
    jobClaims(repo, BOT, {
      event_name: "repository_dispatch",
      workflow_ref: `${repo.fullName}/.github/workflows/kanbounce-agent.yml@refs/heads/main`,
      ...more,
    });

  /** Runs the action's last step as a runner would. */
  const token = await readToken(github, repo);
  site.job = (ticket, more) => {
    const contexts = { "inputs.url": site.url, "inputs.token": token, "github.event.client_payload.run": ticket };
    const temp = mkdtempSync(join(outside, "job-"));
    const stepEnv = {
      ...Object.fromEntries(Object.entries(STEP.env).map(([name, text]) => [name, contexts[text.slice(4, -3)]])),
      ...issuer.grant(site.claims()),
      ...{ PATH: process.env.PATH, HOME: temp, RUNNER_TEMP: temp, GITHUB_ACTION_PATH: ACTION_PATH },
      ...{ GITHUB_SERVER_URL: github.url, GITHUB_REPOSITORY: repo.fullName, ACTIONS_RUNTIME_TOKEN: "runtime-token" },
      ...jobEnv,
      ...more,
    };
    const options = { cwd: temp, env: stepEnv, extendEnv: false, reject: false, all: true, stdin: "ignore" };
    const job = execa("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", STEP.run], options);
    site.jobs.push(Object.assign(job, { temp }));
    return job;
  };

  /** The test in a job's place. Each call gives `{ status, ...body }`. */
  site.caller = (ticket, claims = site.claims(), key = randomBytes(32).toString("hex")) => {
    async function call(method, path, body, bearer = key) {
      const headers = { authorization: `Bearer ${bearer}` };
      const response = await fetch(`${site.url}/api/actions/runs/${ticket}/${path}`, { method, body, headers });
      return { status: response.status, ...JSON.parse((await response.text()) || "{}") };
    }
    return {
      claim: async ({ token, protocol = PROTOCOL } = {}) =>
        call(
          "POST",
          "claim",
          JSON.stringify({ protocol, key }),
          token ?? (await issuer.sign({ aud: site.url, ...claims })),
        ),
      heartbeat: () => call("POST", "heartbeat"),
      put: (name, bytes, offset = 0) => call("PUT", `${name}?offset=${offset}`, bytes),
      handIn: (body) => call("POST", "result", JSON.stringify(body)),
    };
  };

  site.label = (title = "Add a widget") =>
    repo.label("maintainer", repo.openIssue("maintainer", { title }).number, "kanbounce");
  site.card = (id = 1) => site.server.board.getCard(id);
  site.reaches = (lane, id = 1) =>
    until(() => {
      const card = site.card(id);
      expect(card.lane, card.turn.detail).toBe(lane);
      return card;
    });
  site.ended = (index = 0) =>
    until(() => {
      expect(site.card().runs[index].state).not.toMatch(/running|publishing/);
      return site.card().runs[index];
    });
  /** GitHub sends no webhook for one, so the App finds it when it next looks. */
  site.hearsOfConflict = () =>
    until(() => {
      if (site.card().feedback.some(({ kind }) => kind === "conflict")) return;
      clock.skip(5000);
      throw new Error("The card has no conflict.");
    });
  site.log = (run = 1) => readFileSync(join(home, "logs", `${run}.log`), "utf8");
  site.file = (path) => repo.readFile(path, site.card().branch);
  site.git = (...args) => execa("git", args, { cwd: repo.site.git.directory(repo.id) }).then(({ stdout }) => stdout);

  site.configure();
  await site.start();
  return site;
}
