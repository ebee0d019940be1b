import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { systemClock } from "../../src/core/clock.js";
import { createLocalRunner } from "../../src/runner/local.js";

/** A person's repository and a runner, whose agents are shell scripts. `$T` is a folder outside both. */
export function world({ clock = systemClock } = {}) {
  const root = mkdtempSync(join(tmpdir(), "runner "));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const repo = join(root, "my repo");
  const home = join(root, "home");
  const env = { PATH: `${root}/bin:${process.env.PATH}`, HOME: root, T: root, SECRET: "hidden" };
  mkdirSync(repo);
  writeFileSync(join(root, ".gitconfig"), "[user]\nname = maintainer\nemail = maintainer@example.com\n");
  const sh = (script) =>
    execFileSync("sh", ["-ec", script], { cwd: repo, env, encoding: "utf8", stdio: "pipe" }).trim();
  sh(
    "git init -qb main; mkdir sub; echo one > a; echo s > sub/s; echo cache > .gitignore; git add .; git commit -qm first",
  );

  const runner = createLocalRunner({ home, env, clock });
  const identity = { name: 'the "kanban" bot', email: "bot@example.com" };
  const branch = { origin: { key: "k", url: repo }, name: "card/1", base: "main", identity };
  let runId = 0;
  const run = (script, { role = "author", signal = new AbortController().signal, command, skills = [], ...job } = {}) =>
    runner.run(
      {
        runId: ++runId,
        profile: {
          command: command ?? ["sh", "-ec", script],
          env: ["T"],
          agent: null,
          args: [],
          reads: [],
          setup_env: [],
          skills_dirs: [],
          timeout: 60_000,
          sandbox: "none",
        },
        brief: { card: { id: 1, title: "The title", body: "" }, role, intent: "fresh", pr: null, skills, feedback: [] },
        prompt: (_brief, facts) => JSON.stringify(facts),
        branch,
        kept: null,
        mergeBase: false,
        ...job,
      },
      signal,
    );
  const work = async (script, job) => {
    const outcome = await run(script, job);
    if (outcome.kind !== "finished") throw new Error(outcome.error);
    return outcome.work;
  };
  const push = (done) => runner.push(branch, done);
  const publish = async (script, job) => push(await work(script, job));
  const onBranch = (script) => sh(`git checkout -q card/1; ${script}; git checkout -q main`);
  const files = () => sh("git ls-tree -r --name-only card/1").split("\n");
  return { root, repo, home, sh, runner, branch, run, work, push, publish, onBranch, files };
}
