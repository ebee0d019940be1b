import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NoOperationTraceWriter } from "@actions/workflow-parser";
import { parseAction } from "@actions/workflow-parser/actions/action-parser";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { JOB_EVENT, JOB_WORKFLOW } from "../../../src/core/rules/runs/remote.js";
import { jobSettings } from "../../../src/runner/remote/job-settings.js";
import { unpackSkills } from "../../../src/runner/remote/skills.js";
import { startCli } from "../../cli/world.js";
import { tempFolder } from "../../support/board.js";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

test("init --actions writes the example where the board expects it, and never over a file", async () => {
  const folder = tempFolder();
  const path = join(folder, JOB_WORKFLOW);
  const init = () => startCli(["init", "--actions"], { env: {}, folder }).ended;
  expect((await init()).code).toBe(0);
  expect(readFileSync(path, "utf8")).toBe(read("examples/workflows/kanbounce-agent.yml"));
  const { on, permissions } = parse(readFileSync(path, "utf8"));
  expect(on).toEqual({ repository_dispatch: { types: [JOB_EVENT] } });
  expect(permissions).toEqual({ contents: "read", "id-token": "write" });
  writeFileSync(path, "edited");
  expect(await init()).toMatchObject({ code: 1, err: expect.stringContaining("already exists") });
  expect(readFileSync(path, "utf8")).toBe("edited");
});

test("the agent action is valid, and puts no expression into a shell", () => {
  const content = read("action/agent/action.yml");
  const { context } = parseAction({ name: "action.yml", content }, new NoOperationTraceWriter());
  expect(context.errors.getErrors()).toEqual([]);
  for (const { run } of parse(content).runs.steps) expect(run).not.toContain("${{");
});

test.each([
  ["tidy", "../../out"],
  ["tidy", "/out"],
  ["..", "out"],
  ["../..", "out"],
])("a job writes no file of the skill %s at %s", async (name, path) => {
  const folder = tempFolder();
  const skills = [{ name, files: [{ path, executable: false, base64: "" }] }];
  await expect(unpackSkills(join(folder, "a/skills"), skills)).rejects.toThrow(/cannot be the path/);
  expect(readdirSync(folder)).toEqual([]);
});

test("a job takes no work over plain http", () => {
  expect(() => jobSettings({ KANBOUNCE_URL: "http://board.example.com" })).toThrow("must start with https://");
});
