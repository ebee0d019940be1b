/** The built command as a process of its own, against the stand-in GitHub on loopback. */

import { execFile, spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { appEnvironment } from "../support/app-environment.js";
import { tempFolder } from "../support/board.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

/** `agent` is a shell script, whose `$0` is a folder that the test can see. */
export async function realScene({ agent = "true" } = {}) {
  const root = tempFolder();
  const github = new FakeGitHub({ dir: join(root, "github") });
  const { host } = new URL(await github.listen());
  onTestFinished(() => github.close());
  const repo = github.createRepository("acme/widgets", { roles: { maintainer: "admin" } });
  const home = join(root, "home");
  const env = {
    ...appEnvironment(root, github.app),
    ...{ PATH: process.env.PATH, HOME: root, GHE_HOST: host, GHE_PROTOCOL: "http" },
    ...{ KANBOUNCE_HOME: home, KANBOUNCE_TOKEN: "the-token" },
  };
  const writer = { command: ["sh", "-c", agent, root], sandbox: "none" };
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify({ profiles: { writer }, defaults: { author: "writer" } }));

  const cli = (args, more = {}) =>
    new Promise((resolve) => {
      const options = { cwd: root, env: { ...env, ...more }, timeout: 30_000 };
      execFile(process.execPath, [MAIN, ...args], options, (error, out, err) =>
        resolve({ code: error ? error.code : 0, out, err }),
      );
    });

  async function start(more = {}, wrapper = []) {
    const [program, ...args] = [...wrapper, process.execPath, MAIN, "serve"];
    const child = spawn(program, args, { cwd: root, env: { ...env, ...more } });
    const exited = once(child, "exit").then(([code, signal]) => code ?? signal);
    onTestFinished(async () => void (await Promise.all([child.kill("SIGKILL"), exited])));
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    const logs = () =>
      output
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    await eventually(() => expect(output).toMatch(/"listening"}\n/));
    const { url } = logs().find(({ msg }) => msg === "listening");
    const webhookUrl = `${url}/api/github/webhooks`;
    github.webhookUrl = webhookUrl;
    const headers = { authorization: "Bearer the-token" };
    const read = async (response) => ({ status: response.status, body: await response.json() });
    const api = (path, body) =>
      fetch(`${url}/api/v1${path}`, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) }).then(
        read,
      );
    const signed = (id, body) => ({
      "x-github-delivery": id,
      "x-github-event": "issues",
      "x-hub-signature-256": `sha256=${createHmac("sha256", env.WEBHOOK_SECRET).update(body).digest("hex")}`,
    });
    return {
      ...{ child, exited, logs, url, webhookUrl, headers, api, signed },
      card: async (id = 1) => (await api(`/cards/${id}`)).body,
      health: () => fetch(`${url}/healthz`).then(read),
      webhook: (id, body = "{}") => fetch(webhookUrl, { method: "POST", body, headers: signed(id, body) }).then(read),
    };
  }

  /** The process id that the agent wrote to `$0/pid`. */
  async function agentPid() {
    const path = join(root, "pid");
    await eventually(() => expect(existsSync(path) && readFileSync(path, "utf8")).toMatch(/\d\n/));
    return Number(readFileSync(path, "utf8"));
  }

  return { root, home, env, github, repo, cli, start, agentPid };
}
