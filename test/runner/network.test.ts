/** A confined run's network, against servers of the test's own on loopback. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { memoryKills } from "../../src/runner/tools/memory.js";
import { tempFolder } from "../support/board.js";
import { needs } from "../support/needs.js";
import { put } from "./presets/bench.js";
import { service } from "./service.js";
import { world } from "./world.js";

vi.mock("../../src/runner/tools/memory.js", () => ({ memoryKills: vi.fn(() => 0) }));

const test = needs("bwrap", "curl");
const confined = (profile = {}, variables = {}) => world({ profile: { sandbox: "auto", ...profile }, variables });
const viaProxy = (url) => `curl -sL --noproxy '' -x "$http_proxy" ${url}`;

test("a listed loopback port is the server's both ways, and a redirect from it gains nothing", async () => {
  const other = await service();
  const listed = await service(({ url }, response) =>
    url === "/away" ? response.writeHead(302, { location: other.url }).end() : response.end("hello"),
  );
  const w = confined({ network: [listed.host] });
  const { refusedHosts } = await w.run(
    `curl -s ${listed.url}; ${viaProxy(listed.url)}; ${viaProxy(`${listed.url}/away`)}`,
  );
  expect(w.log()).toMatch(/^hellohellokanbounce refused/);
  expect([refusedHosts, other.heard]).toEqual([[other.host], []]);
});

test("localhost:* opens no port of the server's, straight or through the proxy", async () => {
  const { url, host, heard } = await service();
  const { refusedHosts } = await confined({ network: ["localhost:*", "127.0.0.1:*"] }).run(
    `curl -s ${url} || ${viaProxy(url)}`,
  );
  expect([refusedHosts, heard]).toEqual([[host], []]);
});

test("any other loopback port is the run's own", async () => {
  const taken = await service();
  const server = `require("http").createServer((_, r) => r.end("own")).listen(${taken.port}, "127.0.0.1")`;
  const w = confined();
  await w.work(`node -e '${server}' & curl -s --retry 20 --retry-connrefused --retry-delay 1 ${taken.url}`);
  expect([w.log(), taken.heard]).toEqual(["own", []]);
});

test("the sandbox has no other interface, and the agent no channel to the server", async () => {
  const w = confined();
  await w.work("tail -n +3 /proc/net/dev | cut -d: -f1; test ! -e /proc/$$/fd/5; env | grep -c NODE_CHANNEL || :");
  expect(
    w
      .log()
      .split(/\s+/)
      .filter((word) => !/^(|tunl0|sit0|ip6tnl0)$/.test(word)),
  ).toEqual(["lo", "0"]);
});

test("network: open is as without confinement", async () => {
  const { url, heard } = await service();
  await confined({ network: "open" }).work(`curl -s ${url}/open`);
  expect(heard).toEqual(["/open"]);
});

async function registry() {
  const folder = tempFolder();
  put(join(folder, "package/package.json"), { name: "left", version: "1.0.0" });
  const tarball = execFileSync("tar", ["-cz", "-C", folder, "package"]);
  const server = await service(({ url }, response) => {
    const versions = { "1.0.0": { name: "left", version: "1.0.0", dist: { tarball: `${server.url}/left.tgz` } } };
    response.end(
      url === "/left.tgz" ? tarball : JSON.stringify({ name: "left", versions, "dist-tags": { latest: "1.0.0" } }),
    );
  });
  return server;
}

test("npm install works in setup, from the operator's mirror", async () => {
  const { url } = await registry();
  const w = confined({}, { npm_config_registry: url });
  w.sh(
    `echo '{"dependencies":{"left":"1"}}' > package.json; echo node_modules >> .gitignore; git add .; git commit -qm npm`,
  );
  const setup = ["npm", "install", "--no-audit", "--no-update-notifier", "--registry", url];
  await w.publish(`test "$npm_config_registry" = ${url}; cp node_modules/left/package.json installed`, { setup });
  expect(w.sh("git show card/1:installed")).toContain('"left"');
});

test("a sealed run reaches the registries only in a setup that runs on the base", async () => {
  const { url, host, heard } = await service();
  const w = confined({}, { npm_config_registry: url });
  const upload = (step) => `curl -s ${url}/${step}/$(cat a) || ${viaProxy(`${url}/${step}`)}`;
  const job = { sealed: true, setup: ["sh", "-c", upload("setup")], verify: ["sh", "-c", upload("verify")] };
  const { work, refusedHosts } = await w.run(`echo agents > a; ${upload("agent")}`, job);
  await w.push(work);
  await w.work(upload("rework"), job);
  expect([new Set(heard), refusedHosts]).toEqual([new Set(["/setup/one"]), [host]]);
});

test("verify does not get the model's key, though the profile lists it", async () => {
  const program = put(join(tempFolder(), "claude"), "#!/bin/sh\ntouch b");
  execFileSync("chmod", ["+x", program]);
  const profile = { agent: "claude", command: [program], env: ["ANTHROPIC_API_KEY"] };
  const w = confined(profile, { ANTHROPIC_API_KEY: "the-real-key-0123456789" });
  const work = await w.work("", { verify: ["sh", "-c", 'test -z "$ANTHROPIC_API_KEY"'] });
  expect(work.verified.result).toBe("passed");
});

test("the kernel is told to end an agent before the server, and the run says when it has", async () => {
  const before = readFileSync("/proc/self/oom_score_adj", "utf8");
  for (const w of [confined(), world()]) {
    await w.work("cat /proc/self/oom_score_adj");
    expect(w.log()).toBe("1000\n");
  }
  expect(readFileSync("/proc/self/oom_score_adj", "utf8")).toBe(before);
  memoryKills.mockReturnValueOnce(0).mockReturnValueOnce(1);
  expect((await confined().run("kill -9 $$")).error).toContain("the machine ran out of memory");
});
