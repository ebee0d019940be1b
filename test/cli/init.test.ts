import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/file.js";
import { folderWith } from "../config/scratch.js";
import { startCli } from "./world.js";

function machineWith(agents, env = {}) {
  const folder = folderWith();
  const bin = folderWith({ gemini: "not executable" });
  for (const agent of agents) writeFileSync(join(bin, agent), `#!/bin/sh\n: > "${folder}/ran"\n`, { mode: 0o755 });
  const init = () => startCli(["init"], { folder, env: { PATH: bin, ...env } }).ended;
  return { folder, init, file: join(folder, "kanbounce.yml") };
}

test.each([
  [["codex"], "codex", "codex"],
  [["opencode", "claude"], "claude", "opencode"],
  [[], "claude", "claude"],
])("with %j installed, %s writes and %s reviews", async (agents, writer, reviewer) => {
  const { folder, init, file } = machineWith(agents);
  const { code, out } = await init();
  const { profiles, defaults } = loadConfig(file);
  expect([defaults.author, defaults.reviewer].map((name) => profiles.get(name).agent)).toEqual([writer, reviewer]);
  expect([code, out.includes("kanbounce doctor"), out.includes("npm install")]).toEqual([0, true, !agents.length]);
  expect(readdirSync(folder)).toEqual(["kanbounce.yml"]);
});

test("each setting that is commented out loads when it is let in", async () => {
  const { init, file } = machineWith(["codex"]);
  await init();
  writeFileSync(file, readFileSync(file, "utf8").replace(/^( *)# (?=\w+: )/gm, "$1"));
  const config = loadConfig(file);
  expect([config.limits.usd_per_card, config.profiles.get("writer").repos]).toEqual([5, ["acme/widgets"]]);
});

test("the file that KANBOUNCE_CONFIG names is left alone if it exists", async () => {
  const { init, folder } = machineWith(["codex"], { KANBOUNCE_CONFIG: "board.yml" });
  writeFileSync(join(folder, "board.yml"), "mine");
  expect(await init()).toEqual({ code: 1, out: "", err: expect.stringContaining("board.yml already exists") });
  expect(readFileSync(join(folder, "board.yml"), "utf8")).toBe("mine");
});
