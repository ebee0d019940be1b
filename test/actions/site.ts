/** The real server behind a loopback front door, the stand-in GitHub and issuer, and a runner for the action. */

import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { execa } from "execa";
import { onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { serverSettings } from "../../src/config/server.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { startServer } from "../../src/server/server.js";
import { appEnvironment } from "../support/app-environment.js";
import { tempFolder } from "../support/board.js";
import { jobClaims, StandInIssuer } from "../support/issuer.js";
import { ROLES } from "../support/world.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

const CONFIG = {
  profiles: { writer: { command: ["sh", "-c", "cat > /dev/null; echo more >> work.txt"], sandbox: "none" } },
  defaults: { author: "writer", reviewer: "@teammate", settle: "0s" },
};

function readOutputs(text) {
  const blocks = [...text.matchAll(/^(\w+)<<(.+)\n([\s\S]*?)\n\2\n/gm)];
  return Object.fromEntries(blocks.map(([, name, , value]) => [name, value]));
}

export async function openSite(variables = {}) {
  const home = tempFolder();
  const [github, issuer] = [new FakeGitHub({ dir: join(home, "github") }), new StandInIssuer()];
  const [githubUrl] = await Promise.all([github.listen(), issuer.listen()]);
  const repo = github.createRepository("acme/widgets", { roles: ROLES });
  const site = { github, issuer, repo, intercept: (answer) => answer() };

  async function forward(request) {
    const init = { method: "POST", headers: { authorization: request.headers.get("authorization") } };
    const body = await request.text();
    return site.intercept(() => fetch(`${site.server.url}${new URL(request.url).pathname}`, { ...init, body }));
  }
  const door = createServer(getRequestListener(forward, { overrideGlobalObjects: false }));
  await once(door.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${door.address().port}`;

  const env = {
    ...appEnvironment(home, github.app),
    GHE_HOST: new URL(githubUrl).host,
    GHE_PROTOCOL: "http",
    KANBOUNCE_URL: `${site.url}/`,
    KANBOUNCE_OIDC_ISSUER: issuer.url,
    ...variables,
  };
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify(CONFIG));
  site.restart = async () => {
    await site.server?.stop();
    const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    site.server = await startServer(serverSettings(env), { env: { PATH: process.env.PATH, HOME: home }, log });
    github.webhookUrl = `${site.server.url}/api/github/webhooks`;
  };
  onTestFinished(async () => {
    await site.server?.stop();
    door.close().closeAllConnections();
    await Promise.all([github.close(), issuer.close()]);
  });
  await site.restart();

  /** Runs one step as a runner would: every declared input is set, and only those. */
  site.step = async (inputs, { claims = jobClaims(repo, "maintainer"), event = {}, env: more } = {}) => {
    const folder = mkdtempSync(join(home, "step-"));
    const file = (name, text) => {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    };
    const given = { url: site.url, matrix: "null", ...inputs };
    const stepEnv = {
      ...Object.fromEntries(
        Object.keys(ACTION.inputs).map((name) => [`INPUT_${name.toUpperCase()}`, given[name] ?? ""]),
      ),
      ...issuer.grant(claims),
      GITHUB_JOB: "board",
      GITHUB_ACTION: "__acme_kanbounce",
      GITHUB_REF: claims.ref,
      GITHUB_SHA: claims.sha,
      GITHUB_EVENT_NAME: claims.event_name,
      GITHUB_EVENT_PATH: file("event.json", JSON.stringify(event)),
      GITHUB_OUTPUT: file("output", ""),
      GITHUB_STEP_SUMMARY: file("summary", ""),
      ...more,
    };
    const options = { cwd: folder, env: stepEnv, extendEnv: false, reject: false, all: true };
    const { exitCode, all: log } = await execa(process.execPath, [join(ROOT, ACTION.runs.main)], options);
    const [output, summary] = ["output", "summary"].map((name) => readFileSync(join(folder, name), "utf8"));
    return { exitCode, log, summary, outputs: readOutputs(output) };
  };

  site.card = (id = 1) => site.server.board.getCard(id);
  site.cardCount = () => site.server.board.listCards().cards.length;
  return site;
}
