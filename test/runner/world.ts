import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { systemClock } from "../../src/core/tools/clock.js";
import { createLocalRunner } from "../../src/runner/local/local.js";
import { remove } from "../../src/runner/tools/files.js";

/** A person's repository and a runner, whose agents are shell scripts. `$T` is a folder outside both. */
export function world({ clock = systemClock, variables = {}, profile: shared = {}, secrets = [], hidden = [] } = {}) {
  const root = mkdtempSync(join(tmpdir(), "runner "));
  onTestFinished(() => remove(root));
  const repo = join(root, "my repo");
  const home = join(root, "home");
  const env = { PATH: `${root}/bin:${process.env.PATH}`, HOME: root, T: root, SECRET: "hidden", ...variables };
  mkdirSync(repo);
  writeFileSync(join(root, ".gitconfig"), "[user]\nname = maintainer\nemail = maintainer@example.com\n");
  const sh = (script) =>
    execFileSync("sh", ["-ec", script], { cwd: repo, env, encoding: "utf8", stdio: "pipe" }).trim();
  sh(
    "git init -qb main; mkdir sub; echo one > a; echo s > sub/s; echo cache > .gitignore; git add .; git commit -qm first",
  );

  const options = { home, env, secrets, hidden: hidden.map((path) => join(root, path)) };
  const runner = createLocalRunner({ ...options, clock });
  const identity = { name: 'the "kanban" bot', email: "bot@example.com" };
  const branch = { origin: { key: "k", url: repo }, cardId: 1, name: "card/1", base: "main", identity };
  let runId = 0;
  const jobFor = (script, { role = "author", card = 1, command, skills = [], profile, ...job } = {}) => ({
    runId: ++runId,
    profile: {
      command: command ?? ["sh", "-ec", script],
      env: ["T"],
      agent: null,
      args: [],
      reads: [],
      setup_env: [],
      skills_dirs: [],
      mcp_servers: {},
      timeout: 60_000,
      sandbox: "none",
      network: [],
      ...shared,
      ...profile,
    },
    brief: {
      card: { id: card, title: "The title", body: "" },
      role,
      intent: "fresh",
      pr: null,
      skills,
      feedback: [],
      findings: [],
    },
    prompt: (_brief, facts) => JSON.stringify(facts),
    branch: { ...branch, cardId: card },
    kept: null,
    mergeBase: false,
    setup: null,
    ...job,
  });
  const run = (script, { signal = new AbortController().signal, ...job } = {}) =>
    runner.run(jobFor(script, job), signal);
  const log = () => readFileSync(join(home, "logs", `${runId}.log`), "utf8");
  const work = async (script, job) => {
    const outcome = await run(script, job);
    if (outcome.kind !== "finished") throw new Error(outcome.error);
    if (outcome.faults.length > 0) throw new Error(outcome.faults.join("\n"));
    return outcome.work;
  };
  const push = (done) => runner.push(branch, done);
  const publish = async (script, job) => push(await work(script, job));
  const onBranch = (script) => sh(`git checkout -q card/1; ${script}; git checkout -q main`);
  const files = () => sh("git ls-tree -r --name-only card/1").split("\n");
  return { root, repo, home, sh, options, runner, branch, jobFor, log, run, work, push, publish, onBranch, files };
}

/** A command as the settings give it. */
export const script = (text) => ["sh", "-c", `set -e; ${text}`];

/** A command that waits for minutes, and can be told from every other process. */
export function sleeper() {
  const command = `sleep 200.${String(Math.random()).slice(2, 14)}`;
  const list = () => spawnSync("ps", ["-axo", "command="], { encoding: "utf8" }).stdout.split("\n");
  return { command, count: () => list().filter((line) => line.trim() === command).length };
}

/** Starts the command that follows it in a new session, and returns. */
export const DETACHED = `node -e 'const [, program, ...args] = process.argv; child_process.spawn(program, args, { detached: true, stdio: "ignore" }).unref()'`;
