import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { parseConfig } from "../../../src/config/file.js";
import { Gateway } from "../../../src/runner/network/gateway.js";
import { runAgent } from "../../../src/runner/stage/agent-run.js";
import { parseOrNull } from "../../../src/runner/tools/json.js";

const FAKE_PROGRAM = fileURLToPath(new URL("fake-program.mjs", import.meta.url));

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

export const profileOf = (keys) => parseConfig({ profiles: { writer: keys } }, "/").profiles.get("writer");

/** A stage with no confinement, on which a preset runs the fake program. */
export function openBench(agent, variables = {}) {
  const root = mkdtempSync(join(tmpdir(), "kanbounce-preset-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [checkout, home, notes, operator] = ["checkout", "home", "notes", "operator"].map((name) => {
    mkdirSync(join(root, name));
    return join(root, name);
  });
  const serverEnv = { HOME: operator, ...variables };
  const secrets = [];

  async function run(
    scenes,
    { intent = "fresh", role = "author", skills = [], cutOff = null, budgetUsd = null, ...keys } = {},
  ) {
    const script = put(join(root, "script.json"), { scenes, starts: [] });
    const profile = profileOf({ agent, command: [process.execPath, FAKE_PROGRAM, script], ...keys });
    async function execute({ command: [program, ...args], env, input, onEvent }) {
      const options = { cwd: checkout, env: { PATH: process.env.PATH, ...env }, input, encoding: "utf8" } as const;
      const { stdout, stderr, status } = spawnSync(program, args, options);
      for (const line of stdout.split("\n")) onEvent?.(parseOrNull(line));
      return cutOff ?? (status === 0 ? null : { kind: "failed", error: `Exit ${status}. ${stderr}` });
    }
    const gateway = new Gateway();
    const openGateway = async () => (provider) => gateway.standIn(provider, "http://127.0.0.1:1");
    const addSecret = (value) => secrets.push(value);
    const stage = {
      checkout,
      home,
      seenHome: home,
      notes,
      confined: false,
      budgetUsd,
      serverEnv,
      addSecret,
      openGateway,
      execute,
    };
    const brief = { card: { id: 1, title: "Task", body: "" }, role, intent, pr: null, skills, feedback: [] };
    const ending = await runAgent(stage, profile, brief, "The prompt");
    return { ...ending, starts: JSON.parse(readFileSync(script, "utf8")).starts };
  }

  return { root, checkout, home, notes, operator, serverEnv, secrets, run };
}
