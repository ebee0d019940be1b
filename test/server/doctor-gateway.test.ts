import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { fetchFromProvider } from "../../src/runner/network/upstream.js";
import { startCli } from "../cli/world.js";
import { folderWith } from "../config/scratch.js";
import { service } from "../runner/service.js";
import { needs } from "../support/needs.js";

vi.mock("../../src/runner/network/upstream.js", { spy: true });

async function doctor(profile, variables = {}) {
  const folder = folderWith({
    "kanbounce.yml": JSON.stringify({ profiles: { writer: { command: ["true"], ...profile } } }),
  });
  const env = { PATH: process.env.PATH, KANBOUNCE_HOME: join(folder, "home"), ...variables };
  onTestFinished(() => vi.mocked(fetchFromProvider).mockReset());
  const { code, out } = await startCli(["doctor", "--json"], { folder, env }).ended;
  return { code, ...JSON.parse(out).findings.find(({ subject }) => subject === "gateway") };
}

needs("bwrap")("a confined program's call goes through the gateway, and to no provider", async () => {
  const provider = await service();
  const found = await doctor({}, { ANTHROPIC_API_KEY: "real-key", ANTHROPIC_BASE_URL: provider.url });
  expect(found).toMatchObject({ code: 0, status: "ok", detail: expect.stringContaining("a confined program") });
  const hosts = vi.mocked(fetchFromProvider).mock.calls.map(([{ url }]) => new URL(url).hostname);
  expect([hosts, provider.heard]).toEqual([["127.0.0.1"], []]);
});

test.each([
  ["cannot send", () => Promise.reject(new Error("invalid onError method")), /502 .*invalid onError method/],
  ["loses the key", ({ url }) => fetch(url), /401 The key was not added/],
  [
    "loses the body",
    ({ url, headers }) => fetch(url, { headers: { "x-api-key": headers.get("x-api-key") } }),
    /: 200$/,
  ],
])("a gateway that %s fails", async (_, broken, cause) => {
  vi.mocked(fetchFromProvider).mockImplementation(broken);
  expect(await doctor({ sandbox: "none" })).toMatchObject({
    code: 1,
    status: "fail",
    detail: expect.stringMatching(cause),
  });
});

needs("bwrap")("a sandbox that starts, and has no way to the gateway, fails", async () => {
  const bin = folderWith();
  const real = execFileSync("sh", ["-c", "command -v bwrap"], { encoding: "utf8" }).trim();
  writeFileSync(join(bin, "bwrap"), `#!/bin/sh\nexec ${real} "$@" 5</dev/null`, { mode: 0o755 });
  expect(await doctor({}, { PATH: `${bin}:${process.env.PATH}` })).toMatchObject({ code: 1, status: "fail" });
});
