import { expect, test } from "vitest";
import { world } from "./world.js";

const sh = (script) => ({ setup: ["sh", "-ec", script] });
const withOwnVariable = () =>
  world({ variables: { NPM_TOKEN: "made-up-token" }, profile: { setup_env: ["NPM_TOKEN"] } });

test("setup runs before every run, and only what the agent changes is committed", async () => {
  const w = world();
  const job = sh("echo set up; mkdir deps; touch deps/d 'odd [1]' edited; echo two > a; rm sub/s; git init -q nested");
  await w.publish("echo agent; test -e deps/d; echo mine > edited; touch b; git add -A; git commit -qm all", job);
  expect(w.log()).toBe("set up\nagent\n");
  expect(w.files()).toEqual([".gitignore", "a", "b", "edited", "sub/s"]);
  expect(w.sh("git show card/1:a")).toBe("one");
  expect(w.sh("git log --name-only --format= card/1")).not.toMatch(/deps|odd/);
  await w.publish("echo three > a", job);
  expect(w.sh("git diff --name-only card/1^ card/1")).toBe("a");
  await w.work('test -z "$(git status --short)"');
});

test("a setup that fails, or is too slow, ends the run before the agent starts", async () => {
  const w = world();
  expect(await w.run("echo agent", sh("echo no lockfile >&2; exit 75"))).toEqual({
    kind: "failed",
    error: "The setup command exited with code 75:\nno lockfile",
  });
  expect(w.log()).toBe("no lockfile\n");
  expect((await w.run("true", { ...sh("sleep 100"), profile: { timeout: 50 } })).kind).toBe("timed_out");
});

test("git settings that a setup leaves are not run", async () => {
  const w = world();
  await w.work("touch b", sh(`git config core.fsmonitor "touch '$T/ran'"`));
  expect(w.sh("ls ..")).not.toContain("ran");
});

test("a setup with variables runs once, on the base, away from all that an agent wrote", async () => {
  const w = withOwnVariable();
  await w.publish("touch by-agent cache");
  const job = sh(`test ! -e by-agent; test ! -e cache; test "$HOME" != "$T"; test ! -e ~/.gitconfig
    echo "using $NPM_TOKEN"; touch cache installed`);
  const agent = 'test -z "$NPM_TOKEN"; test -e by-agent; test -e cache; test -e installed; echo x >> b';
  await w.publish(agent, { ...job, profile: { env: ["T", "NPM_TOKEN"] } });
  expect(w.log()).toBe("using [redacted]\n");
  await w.run("touch junk; exit 1", job);
  await w.publish(`${agent}; test ! -e junk`, job);
  expect(w.log()).toBe("");
  expect(w.files()).toEqual([".gitignore", "a", "b", "by-agent", "sub/s"]);
});

test.each([{}, { branch: null }])("a setup with variables that failed starts afresh: %j", async (card) => {
  const w = withOwnVariable();
  const job = { ...card, ...sh('test ! -e cache; touch cache; echo tried; test -e "$T/online"') };
  expect((await w.run("true", job)).kind).toBe("failed");
  w.sh("touch ../online");
  await w.work("test -e cache", job);
  await w.work("test -e cache", job);
  expect(w.log()).toBe("");
});
