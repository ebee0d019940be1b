/** The proxy and the gateway. The resolver and the dialler are the test's, so even a broken guard reaches nothing. */

import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { Gateway } from "../../src/runner/network/gateway.js";
import { policyFor } from "../../src/runner/network/policy.js";
import { Listeners } from "../../src/runner/network/ports.js";
import { createProxy } from "../../src/runner/network/proxy.js";
import { goesDirect, routeOf } from "../../src/runner/presets/credentials.js";
import { tempFolder } from "../support/board.js";
import { profileOf, put } from "./presets/bench.js";
import { service } from "./service.js";

const PUBLIC = "93.184.215.14";

async function listen(serve) {
  const listeners = new Listeners();
  onTestFinished(() => listeners.close());
  return listeners.listen(serve);
}

async function tunnel(target, addresses, { network = [], env = {}, upstream = false } = {}) {
  const sink = await service();
  const seen = { refused: [], dialled: [], resolved: [], sink: sink.heard };
  const policy = policyFor(
    profileOf({ command: ["true"], network }),
    { HOME: tempFolder(), ...env },
    null,
    "registries",
  );
  const port = await listen(
    createProxy(policy, (entry) => seen.refused.push(entry), {
      upstreamFor: () => (upstream ? sink.url : ""),
      resolve: async (host) => seen.resolved.push(host) && addresses.map((address) => ({ address, family: 4 })),
      dial: (given) => seen.dialled.push(...given.map(({ address }) => address)) && { upstreamProxyUrl: sink.url },
    }),
  );
  const [response, socket] = await once(
    request({ host: "127.0.0.1", port, method: "CONNECT", path: target }).end(),
    "connect",
  );
  socket.destroy();
  return { ...seen, status: response.statusCode };
}

describe("the proxy", () => {
  test.each([
    ["registry.npmjs.org:443", PUBLIC, []],
    ["PyPI.org.:443", PUBLIC, []],
    ["docs.example.com:443", "10.0.0.7", ["Docs.Example.com"]],
    ["a.b.internal.example:80", "10.0.0.7", ["*.internal.example"]],
    ["xn--bcher-kva.example:443", PUBLIC, ["bücher.example"]],
    ["[0:0:0:0:0:0:0:1]:8080", "::1", ["[::1]:8080"]],
  ])("lets %s through to the address that it checked", async (target, address, network) => {
    expect(await tunnel(target, [address], { network })).toMatchObject({
      status: 200,
      dialled: [address],
      refused: [],
    });
  });

  test.each([
    ["example.com:443", "example.com"],
    ["registry.npmjs.org:22", "registry.npmjs.org:22"],
    ["registry.npmjs.org.example.com:443", "registry.npmjs.org.example.com"],
    ["notinternal.example:443", "notinternal.example"],
    ["127.0.0.1:8081", "127.0.0.1:8081"],
    ["0x7f.1:8081", "127.0.0.1:8081"],
    ["[::ffff:127.0.0.1]:8080", "[::ffff:7f00:1]:8080"],
  ])("refuses %s, and does not even look it up", async (target, entry) => {
    const answer = await tunnel(target, [PUBLIC], { network: ["*.internal.example", "127.0.0.1:8080"] });
    expect(answer).toEqual({ status: 403, refused: [entry], resolved: [], dialled: [], sink: [] });
  });

  const NOT_PUBLIC = [
    "127.0.0.1",
    "0.0.0.0",
    "10.1.2.3",
    "192.168.0.1",
    "100.64.0.1",
    "169.254.0.1",
    "::1",
    "::",
    "fe80::1",
    "fd00::1",
    "::ffff:10.0.0.1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
  ];
  test.each(NOT_PUBLIC)("refuses a registry whose name also resolves to %s", async (address) => {
    expect(await tunnel("pypi.org:443", [PUBLIC, address])).toMatchObject({ status: 403, dialled: [] });
  });

  test.each(["127.0.0.1", "169.254.0.1", "::ffff:127.0.0.1"])(
    "refuses a name under a wildcard at %s",
    async (address) => {
      const answer = await tunnel("a.internal.example:443", [address], { network: ["*.internal.example"] });
      expect(answer).toMatchObject({ status: 403, dialled: [] });
    },
  );

  test("lets the operator's mirrors through, from variables and from .npmrc", async () => {
    const HOME = tempFolder();
    put(`${HOME}/.npmrc`, "\uFEFF; registry=https://old.example\r\nregistry = https://npm.corp.example:8443/all/\r\n");
    const env = { HOME, GOPROXY: "https://go.corp.example,direct" };
    const statuses = [];
    for (const target of ["npm.corp.example:8443", "go.corp.example:443", "old.example:443"])
      statuses.push((await tunnel(target, ["10.0.0.7"], { env })).status);
    expect(statuses).toEqual([200, 200, 403]);
  });

  test("goes through the server's own proxy, for listed hosts only", async () => {
    expect(await tunnel("pypi.org:443", [], { upstream: true })).toMatchObject({ status: 200, sink: ["pypi.org:443"] });
    expect(await tunnel("example.com:443", [], { upstream: true })).toMatchObject({ status: 403, sink: [] });
  });
});

describe("the gateway", () => {
  async function open(answer) {
    const provider = await service(answer);
    const gateway = new Gateway();
    const origin = `http://127.0.0.1:${await listen(gateway.serve)}`;
    return { provider, origin, held: gateway.standIn({ key: "real-key", baseUrl: `${provider.url}/v1/` }, origin) };
  }

  test("adds the key, drops any other, and streams", async () => {
    let finish = () => {};
    const seen = {};
    const { provider, held } = await open(async (request, response) => {
      Object.assign(seen, request.headers, { body: await text(request) });
      response.write("first");
      finish = () => response.end("last");
    });
    const headers = { authorization: `Bearer ${held.key}`, "x-api-key": "someone-else's" };
    const { body } = await fetch(`${held.baseUrl}/messages?beta=true&key=other`, {
      method: "POST",
      headers,
      body: "{}",
    });
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    expect((await reader.read()).value).toBe("first");
    finish();
    expect((await reader.read()).value).toBe("last");
    expect(seen).toMatchObject({ authorization: "Bearer real-key", host: provider.host, body: "{}" });
    expect([seen["x-api-key"], provider.heard]).toEqual([undefined, ["/v1/messages?beta=true"]]);
  });

  test("hangs up on the provider when the program does", async () => {
    const stop = new AbortController();
    let closed = null;
    const { held } = await open((_, response) => {
      closed = new Promise((resolve) => response.on("close", () => resolve(response.writableEnded)));
      stop.abort();
    });
    const call = { method: "POST", headers: { "x-api-key": held.key }, body: "{}", signal: stop.signal };
    await expect(fetch(`${held.baseUrl}/messages`, call)).rejects.toThrow("aborted");
    expect(await closed).toBe(false);
  });

  test("takes the key to no other place, and for no other run", async () => {
    const other = await service();
    const { provider, origin, held } = await open((_, response) =>
      response.writeHead(307, { location: other.url }).end(),
    );
    const ask = async (url, key) => (await fetch(url, { headers: { "x-api-key": key }, redirect: "manual" })).status;
    expect(await ask(`${held.baseUrl}/models`, (await open()).held.key)).toBe(401);
    for (const path of ["/admin", "/v1/%2e%2e/admin", `//${other.host}/v1`])
      expect(await ask(origin + path, held.key)).toBe(404);
    expect(await ask(`${held.baseUrl}/models`, held.key)).toBe(307);
    expect([provider.heard, other.heard]).toEqual([["/v1/models"], []]);
  });
});

const config = (options) => JSON.stringify({ provider: { local: { options } } });

test.each([
  ["claude", {}, { ANTHROPIC_API_KEY: "k" }, ["https://api.anthropic.com"], []],
  ["claude", {}, {}, [], ["api.anthropic.com"]],
  [
    "claude",
    { env: ["CLAUDE_CODE_USE_BEDROCK", "AWS_REGION"] },
    { CLAUDE_CODE_USE_BEDROCK: "1", AWS_REGION: "eu-west-1" },
    [],
    ["bedrock-runtime.eu-west-1.amazonaws.com"],
  ],
  ["codex", {}, { OPENAI_API_KEY: "k" }, ["https://api.openai.com/v1"], []],
  ["gemini", {}, { GEMINI_API_KEY: "k" }, ["https://generativelanguage.googleapis.com"], []],
  ["gemini", {}, { GOOGLE_API_KEY: "k" }, [], ["aiplatform.googleapis.com"]],
  [
    "opencode",
    { model: "openrouter/m" },
    { OPENROUTER_API_KEY: "k" },
    ["https://openrouter.ai/api/v1"],
    ["models.dev"],
  ],
  [
    "opencode",
    { model: "local/m", env: ["MINE"] },
    { MINE: "k", OPENCODE_CONFIG_CONTENT: config({ apiKey: "{env:MINE}", baseURL: "https://llm.example/v1" }) },
    ["https://llm.example/v1"],
    ["models.dev"],
  ],
])("%s with %j and %j goes by the gateway to %j", (agent, keys, env, gated, [direct]) => {
  const behind = [];
  const standIn = ({ baseUrl }) => behind.push(baseUrl) && { key: "placeholder", baseUrl: "gateway" };
  const { variables, hosts } = routeOf(profileOf({ agent, ...keys }), agent, env, standIn);
  expect([behind, hosts.usual[0]]).toEqual([gated, direct]);
  expect(Object.values({ ...env, ...variables }).includes("k")).toBe(
    gated.length === 0 && Object.values(env).includes("k"),
  );
});

test.each([
  ["claude", { CLAUDE_CODE_USE_BEDROCK: "1" }, "ANTHROPIC_API_KEY"],
  ["claude", { CLAUDE_CODE_USE_VERTEX: "1" }, "CLAUDE_CODE_OAUTH_TOKEN"],
  ["gemini", { GOOGLE_GENAI_USE_VERTEXAI: "true" }, "GEMINI_API_KEY"],
])("%s with %j is not given the %s that it has no use for", (agent, chosen, key) => {
  const [profile, env] = [profileOf({ agent, env: Object.keys(chosen) }), { ...chosen, [key]: "k" }];
  expect(routeOf(profile, agent, env, (provider) => provider).variables).toEqual({ [key]: "" });
  expect(goesDirect(profile, agent, env)).toBe(true);
});
