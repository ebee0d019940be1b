/** An Enterprise Server with a private authority, and a proxy that leads to it alone. All on loopback. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { openAsBlob, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect, createServer as createPlainServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createServer as createTlsServer } from "node:tls";
import { createRemoteJWKSet } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { Git } from "../../src/runner/git/commands/command.js";
import { callOrigin } from "../../src/runner/git/commands/remote.js";
import { Gateway } from "../../src/runner/network/gateway.js";
import { upstreamFor } from "../../src/runner/network/proxy-variables.js";
import { useNetworkSettings } from "../../src/runner/network/upstream.js";
import { PROXY_VARIABLES } from "../../src/runner/tools/environment.js";
import { startCli } from "../cli/world.js";
import { folderWith } from "../config/scratch.js";

const WAYS = ["App", "git to GitHub", "LFS and images"];
const LOGIN = "ann:s3cr%40t";

function splice(socket, port) {
  const onward = connect(port, "127.0.0.1");
  for (const [from, to] of [
    [socket, onward],
    [onward, socket],
  ])
    from.on("error", () => to.destroy()).pipe(to);
}

async function listening(server) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** `plain` is the port of a server that is to stand behind that address, in place of GitHub. */
async function enterprise(plain) {
  const folder = folderWith({ "kanbounce.yml": 'profiles: { writer: { command: ["true"], sandbox: none } }' });
  const [key, ca] = [join(folder, "key.pem"), join(folder, "ca.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost";
  const args = [...request.split(" "), "-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", ca];
  execFileSync("openssl", args, { stdio: "ignore" });
  const github = new FakeGitHub({ dir: folderWith() });
  const plainPort = new URL(await github.listen()).port;
  onTestFinished(() => github.close());
  github.createRepository("acme/widgets");
  const identity = { key: readFileSync(key), cert: readFileSync(ca) };
  const port = await listening(createTlsServer(identity, (socket) => splice(socket, plain ?? plainPort)));
  const host = `localhost:${port}`;

  const tunnels = [];
  const server = createServer((_, response) => response.writeHead(405).end());
  server.on("connect", ({ url, headers }, socket) => {
    socket.on("error", () => {});
    if (url !== host) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    if (headers["proxy-authorization"] !== `Basic ${btoa(decodeURIComponent(LOGIN))}`)
      return socket.end('HTTP/1.1 407 Who\r\nProxy-Authenticate: Basic realm="p"\r\nConnection: close\r\n\r\n');
    tunnels.push(headers["user-agent"]?.startsWith("git/") ? "git" : "fetch");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, port);
  });
  const proxy = `127.0.0.1:${await listening(server)}`;

  // The settings are the whole process's.
  vi.stubGlobal("fetch", fetch);
  for (const name of PROXY_VARIABLES) vi.stubEnv(name, "");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
  });

  const { id, privateKey, webhookSecret } = github.app;
  const env = {
    ...{ PATH: process.env.PATH, KANBOUNCE_HOME: join(folder, "home"), GHE_HOST: host, NODE_EXTRA_CA_CERTS: ca },
    ...{ APP_ID: String(id), PRIVATE_KEY: privateKey, WEBHOOK_SECRET: webhookSecret },
  };
  return { github, folder, env, host, proxy, tunnels };
}

test.each([
  ["a private authority", {}, [], []],
  ["a proxy", { HTTPS_PROXY: `http://${LOGIN}@PROXY` }, [], ["fetch", "git"]],
  ["a proxy with no scheme, in lower case", { https_proxy: ` ${LOGIN}@PROXY` }, [], ["fetch", "git"]],
  ["a proxy beside an empty variable", { https_proxy: "", HTTPS_PROXY: `${LOGIN}@PROXY` }, [], ["fetch", "git"]],
  ["NO_PROXY", { HTTPS_PROXY: `http://${LOGIN}@PROXY`, NO_PROXY: "example.com, localhost" }, [], []],
  ["NO_PROXY with a leading dot", { HTTPS_PROXY: `http://${LOGIN}@PROXY`, NO_PROXY: ".localhost" }, [], []],
  ["NO_PROXY with a star", { HTTPS_PROXY: `http://${LOGIN}@PROXY`, NO_PROXY: "*.localhost" }, [], []],
  ["a wrong password", { HTTPS_PROXY: "http://ann:s3cr-wrong@PROXY" }, WAYS, []],
  ["no authority", { NODE_EXTRA_CA_CERTS: "" }, WAYS, []],
])("doctor with %s", async (_, settings, failures, tunnelled) => {
  const { folder, env, proxy, tunnels } = await enterprise();
  for (const [name, value] of Object.entries(settings)) env[name] = value.replace("PROXY", proxy);
  const { out } = await startCli(["doctor", "--json"], { folder, env }).ended;
  const ways = JSON.parse(out).findings.filter(({ subject }) => WAYS.includes(subject));
  expect(ways.filter(({ status }) => status !== "ok").map(({ subject }) => subject)).toEqual(failures);
  expect(ways.length).toBeGreaterThanOrEqual(WAYS.length);
  expect([...new Set(tunnels)].sort()).toEqual(tunnelled);
  expect(out).not.toContain("s3cr");
});

test.each([
  ["NODE_EXTRA_CA_CERTS", "absent.pem"],
  ["HTTPS_PROXY", "http://ann:s3cr@127.0.0.1:port"],
])("a broken %s is named, without its password", async (name, value) => {
  const { folder, env } = await enterprise();
  const { code, out, err } = await startCli(["doctor"], { folder, env: { ...env, [name]: value } }).ended;
  expect([code, out + err]).toEqual([1, expect.stringContaining(name)]);
  expect(out + err).not.toContain("s3cr");
});

test("a domain in NO_PROXY covers the hosts below it, as it does for git", async () => {
  const { folder, env, proxy } = await enterprise();
  useNetworkSettings({ ...env, HTTPS_PROXY: proxy, NO_PROXY: "corp.invalid" }, () => folder);
  expect(["https://ghe.corp.invalid", "https://notcorp.invalid"].map(upstreamFor)).toEqual(["", `http://${proxy}`]);
});

test("git reads a repository with its token through the proxy", async () => {
  const { github, folder, env, host, proxy, tunnels } = await enterprise();
  const gitEnv = useNetworkSettings({ ...env, HTTPS_PROXY: `http://${LOGIN}@${proxy}` }, () => folder);
  const origin = { url: `https://${host}/acme/widgets.git`, token: async () => github.token("acme") };
  expect(await callOrigin(Git.bare(folder, gitEnv), origin, ["ls-remote"], [])).toContain("refs/heads/main");
  expect(tunnels).toContain("git");
});

test("the gateway trusts the private authority too", async () => {
  const { folder, env, host } = await enterprise();
  useNetworkSettings(env, () => folder);
  const gateway = new Gateway();
  const origin = `http://127.0.0.1:${await listening(createPlainServer(gateway.serve))}`;
  const { key, baseUrl } = gateway.standIn({ key: "unknown", baseUrl: `https://${host}/api/v3` }, origin);
  const response = await fetch(`${baseUrl}/user`, { headers: { authorization: `Bearer ${key}` } });
  expect(await response.json()).toMatchObject({ message: "Bad credentials" });
});

/** A server of the test's own behind that address, and the variables that lead to it through the proxy. */
async function behindProxy(answer) {
  const { folder, env, host, proxy, tunnels } = await enterprise(await listening(createServer(answer)));
  return { folder, tunnels, url: `https://${host}`, env: { ...env, HTTPS_PROXY: `http://${LOGIN}@${proxy}` } };
}

test("a library's fetch goes through the proxy, and takes a Request, Headers and a file as Node's does", async () => {
  const { folder, env, url, tunnels } = await behindProxy(async (request, response) => {
    const { method, headers } = request;
    response.end(JSON.stringify({ keys: [], heard: [method, headers["x-mark"], await text(request)] }));
  });
  useNetworkSettings(env, () => folder);
  const keys = createRemoteJWKSet(new URL(url));
  await keys.reload();
  expect([keys.jwks().keys, tunnels]).toEqual([[], ["fetch"]]);

  const heard = async (...call) => (await (await fetch(...call)).json()).heard;
  const init = { method: "PUT", headers: new Headers({ "x-mark": "kept" }) };
  writeFileSync(join(folder, "object"), "large");
  const body = await openAsBlob(join(folder, "object"));
  expect(await heard(url, { ...init, body, redirect: "error", window: null })).toEqual(["PUT", "kept", "large"]);
  expect(await heard(new Request(url, { ...init, body: "small" }))).toEqual(["PUT", "kept", "small"]);
  await expect(fetch(new Request(url, { signal: AbortSignal.abort() }))).rejects.toThrow("aborted");
});
