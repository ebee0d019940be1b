import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needs } from "../support/needs.js";
import { SHAPES } from "./presets/shapes.js";
import { DETACHED, sleeper, world } from "./world.js";

const { signal } = new AbortController();
const until = (check) => vi.waitFor(() => expect(check()).toBe(true), 30_000);
const file = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Runs the job in a server of its own, and kills that once `ready` holds. */
async function killDuring(w, job, ready) {
  const args = ["--import", file("../simulation/typescript.mjs"), file("doomed-server.ts")];
  const server = spawn(process.execPath, [...args, JSON.stringify({ options: w.options, job })], { stdio: "inherit" });
  const gone = once(server, "exit");
  onTestFinished(() => w.runner.release(job.runId));
  await until(ready).finally(() => server.kill("SIGKILL"));
  await gone;
}

describe.each([
  ["none", test],
  ["auto", needs("bwrap")],
])("after a kill, with sandbox: %s", (sandbox, test) => {
  test("an agent that is still running is ended, and its obedient exit is not taken for success", {
    tags: "main",
  }, async () => {
    const w = world({ profile: { sandbox } });
    const { command, count } = sleeper();
    const job = w.jobFor(`trap 'exit 0' TERM; ${DETACHED} ${command}; ${command} & wait`);
    await killDuring(w, job, () => count() === 2);
    expect([await w.runner.unreleased(), count()]).toEqual([[job.runId], 2]);
    for (const _ of [1, 2]) expect((await w.runner.recover(job, signal)).kind).toBe("interrupted");
    expect(count()).toBe(0);
    await w.runner.release(job.runId);
    expect(await w.runner.unreleased()).toEqual([]);
  });

  test("an agent is ended at its time-out with no server, and the next finds its work", async () => {
    const w = world({ profile: { sandbox, timeout: 1 } });
    const { command, count } = sleeper();
    const job = w.jobFor(`echo half > b; trap '' TERM; ${command} & exec ${command}`);
    await killDuring(w, job, () => count() === 2);
    await until(() => count() === 0);
    const { kind, work } = await w.runner.recover(job, signal);
    expect(kind).toBe("interrupted");
    await w.work("grep half b", { kept: work, profile: { timeout: 60_000 } });
  });

  test.for([
    [0, "finished"],
    [1, "interrupted"],
  ])("an agent that exits with %i while the server is down is %s", async ([code, kind]) => {
    const w = world({ profile: { sandbox } });
    const job = w.jobFor(`touch cache; while test -e cache; do sleep 0.05; done
      head -c 500000 /dev/zero; head -c 500000 /dev/zero >&2
      touch b; echo '{"summary":"done"}' > "$KANBOUNCE_RESULT"; exit ${code}`);
    await killDuring(w, job, () => existsSync(join(w.home, "cards/1/author/cache")));
    w.sh("rm ../home/cards/1/author/cache");
    await until(() => existsSync(join(w.home, "runs/1/status.json")));
    const outcome = await w.runner.recover(job, signal);
    expect(outcome.kind).toBe(kind);
    if (code !== 0) return;
    expect(outcome.result).toEqual({ summary: "done" });
    await w.push(outcome.work);
    expect(w.files()).toContain("b");
  });
});

describe.each(Object.entries(SHAPES))("after a kill, %s", (agent, { start, tool, finish }) => {
  async function recovered(events) {
    const w = world();
    const script = `touch b; ${[...events, { last: true }].map((event) => `echo '${JSON.stringify(event)}'`).join("; ")}; sleep 100`;
    const job = w.jobFor("", { profile: { agent, model: null, command: ["sh", "-c", script, "sh"] } });
    await killDuring(w, job, () => existsSync(join(w.home, "logs/1.log")) && w.log().includes('"last"'));
    return [await w.runner.recover(job, signal), await w.runner.recover(job, signal)];
  }

  test("that had said that it was done is not run again, and is charged", async () => {
    for (const outcome of await recovered([...start("first"), ...tool("Built."), ...finish("Done.", 1)])) {
      expect(outcome).toMatchObject({ kind: "finished", result: { summary: "Done." }, work: { changed: true } });
      expect(outcome.usage).toEqual({ inputTokens: 200, outputTokens: 20, ...SHAPES[agent].roundCost });
    }
  });

  test("in mid-work is interrupted, and is charged for what it had reported", async () => {
    const reported = ["claude", "opencode"].includes(agent) ? 100 : undefined;
    for (const { kind, usage } of await recovered([...start("first"), ...tool("Built.")]))
      expect([kind, usage?.inputTokens]).toEqual(["interrupted", reported]);
  });
});

test("an outcome is kept until it is released", async () => {
  const w = world();
  const job = w.jobFor("touch b");
  const outcome = await w.runner.run(job, signal);
  expect(outcome.kind).toBe("finished");
  expect(await w.runner.recover(job, signal)).toEqual(outcome);
  await w.runner.release(job.runId);
  expect((await w.runner.recover(job, signal)).kind).toBe("interrupted");
  expect(readFileSync(join(w.home, "logs/1.log"), "utf8")).toBe("");
});

test.each([
  ["init", "interrupted"],
  ["fetch", "interrupted"],
  ["read-tree", "interrupted"],
  ["write-tree", "finished"],
])("a kill during git %s leaves no git and no lock in the way, and the run is %s", async (step, kind) => {
  const w = world();
  const { command, count } = sleeper();
  const locks = `"$GIT_DIR/config.lock" "\${GIT_INDEX_FILE:-$GIT_DIR/shallow}.lock"`;
  const hang = `if [ "$1" = ${step} ]; then rm "$0"; touch ${locks}; exec ${command}; fi`;
  const real = w.sh("command -v git");
  mkdirSync(join(w.root, "bin"));
  writeFileSync(join(w.root, "bin/git"), `#!/bin/sh\n${hang}\nexec ${real} "$@"`, { mode: 0o755 });
  const job = w.jobFor("touch b; git add b; git commit -qm own; git checkout -q main");
  await killDuring(w, job, () => count() === 1);
  const outcome = await w.runner.recover(job, signal);
  expect(outcome.kind).toBe(kind);
  await w.push(outcome.work ?? (await w.work(job.profile.command[2])));
  expect([w.sh("git log --format=%s main..card/1"), count()]).toEqual(["own", 0]);
});

test.each([
  ["no result", ":", "interrupted"],
  ["a blank result", 'echo > "$KANBOUNCE_RESULT"', "interrupted"],
  ["a broken result", 'echo { > "$KANBOUNCE_RESULT"', "interrupted"],
  ["a result", 'echo {} > "$KANBOUNCE_RESULT"', "finished"],
])("a preset that exits with 0 unheard, leaving %s", async (_, script, kind) => {
  const w = world({ profile: { agent: "claude" } });
  const job = w.jobFor(`touch cache; while test -e cache; do sleep 0.05; done; touch b; ${script}`);
  await killDuring(w, job, () => existsSync(join(w.home, "cards/1/author/cache")));
  w.sh("rm ../home/cards/1/author/cache");
  await until(() => existsSync(join(w.home, "runs/1/status.json")));
  expect((await w.runner.recover(job, signal)).kind).toBe(kind);
});
