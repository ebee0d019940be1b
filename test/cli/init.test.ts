import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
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
  expect(profiles.get(defaults.screener).agent).toBe(writer);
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

async function suggestedFor(files) {
  const { init, folder, file } = machineWith(["codex"]);
  // As Windows saves them.
  for (const [name, text] of Object.entries(files))
    writeFileSync(join(folder, name), `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  const { out } = await init();
  const printed = parse(out.match(/^ {2}(setup|verify): .*$/gm)?.join("\n") ?? "{}");
  writeFileSync(file, readFileSync(file, "utf8").replace(/# (?=(setup|verify): )/g, ""));
  const writer = loadConfig(file).profiles.get("writer");
  for (const [key, command] of Object.entries(printed)) expect(writer[key]).toEqual(["sh", "-c", command]);
  return [printed.setup, printed.verify];
}

const TESTED = '{"scripts": {"test": "node --test"}}';
const VENV = "python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install";
const PYTEST = ".venv/bin/python -m pytest";
const LISTS = '[project.optional-dependencies]\ndocs = []\ntest = [\n  "six",\n]\n[dependency-groups]\ndev = []\n';

test.each([
  [{}, undefined, undefined],
  [{ "package.json": "{", Makefile: "test: all\n" }, undefined, "make test"],
  [{ "package.json": TESTED }, "npm install", "npm test"],
  [{ "package.json": TESTED, "npm-shrinkwrap.json": "" }, "npm ci", "npm test"],
  [{ "package.json": TESTED, "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile", "pnpm test"],
  [{ "package.json": TESTED, "yarn.lock": "# yarn lockfile v1\n" }, "yarn install --frozen-lockfile", "yarn test"],
  [{ "package.json": TESTED, "yarn.lock": "__metadata:\n  version: 8\n" }, "yarn install --immutable", "yarn test"],
  [
    {
      "package.json": '{"packageManager": "pnpm@9.0.0", "scripts": {"test": "echo no test specified", "build": "tsc"}}',
      "package-lock.json": "",
    },
    "pnpm install",
    "pnpm run build",
  ],
  [
    { "package.json": TESTED, "package-lock.json": "", "pyproject.toml": "[project]\n" },
    `npm ci && ${VENV} -e . pytest`,
    `npm test && ${PYTEST}`,
  ],
  [
    { "requirements.txt": "", "requirements-dev.txt": "", "pyproject.toml": "[tool.ruff]\n" },
    `${VENV} -r requirements.txt && .venv/bin/pip install -r requirements-dev.txt && .venv/bin/pip install pytest`,
    PYTEST,
  ],
  [
    { "pyproject.toml": `[project]\n${LISTS}` },
    `${VENV} 'pip>=25.1' && .venv/bin/pip install -e '.[test]' --group dev pytest`,
    PYTEST,
  ],
  [
    { "pyproject.toml": LISTS, "uv.lock": "", "requirements.txt": "" },
    "uv sync --frozen --extra test --group dev && uv pip install pytest",
    "uv run --no-sync python -m pytest",
  ],
  [
    { "pyproject.toml": "[tool.poetry]\n" },
    "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install && poetry run pip install pytest",
    "poetry run python -m pytest",
  ],
  [
    { "Cargo.toml": "[workspace]\n", "go.mod": "", Makefile: "test:\n" },
    "cargo fetch && go mod download",
    "cargo test --workspace && go test ./...",
  ],
  [{ "pom.xml": "", mvnw: "" }, expect.stringMatching(/^\.\/mvnw .*'-Dtest=\*#none'/), "./mvnw --batch-mode test"],
  [{ gradlew: "" }, expect.stringMatching(/^\.\/gradlew --no-daemon help && /), "./gradlew --no-daemon test"],
  [{ "build.gradle.kts": "" }, expect.stringMatching(/^gradle /), "gradle --no-daemon test"],
  [{ Gemfile: "", ".rspec": "" }, "bundle install", "bundle exec rspec"],
  [{ Gemfile: "", Rakefile: "Rake::TestTask.new\n" }, "bundle install", "bundle exec rake test"],
])("the commands for %j are printed, and load from the file", async (files, setup, verify) => {
  expect(await suggestedFor(files)).toEqual([setup, verify]);
});
