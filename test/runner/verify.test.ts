/** What becomes of an author's work by the repository's own check. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { DAY, skippingClock } from "../support/clock.js";
import { script, world } from "./world.js";

/** Notes each of its runs, by what it is given as the base. */
const counted = (check) => script(`echo "\${KANBOUNCE_BASE-base}" >> "$T/checks"; ${check}`);
const checksOf = (w) => readFileSync(join(w.root, "checks"), "utf8").trim().split("\n");
const onBase = (w) => checksOf(w).filter((line) => line === "base").length;
const BUILD = "mkdir -p cache; cp sub/* cache";

test("a check sees exactly what was handed in, and leaves nothing", { tags: "main" }, async () => {
  const w = world();
  const verify = script("test ! -e b || test -e cache; touch made-by-check");
  expect((await w.run("touch b cache", { verify })).faults).toEqual([expect.stringContaining("passes on the base")]);
  await w.publish("touch d", { verify });
  expect(w.sh("git diff --name-only main card/1")).toBe("d");
  expect(readdirSync(join(w.home, "cards/1")).filter((name) => name.startsWith("verify"))).toEqual([]);
});

test("a check's checkout is deleted when its run is released, so that the push need not wait", async () => {
  const w = world();
  await w.run("touch b", { verify: script("touch made-by-check") });
  const left = () => readdirSync(w.home, { recursive: true }).filter((path) => path.endsWith("made-by-check"));
  expect(left()).toEqual(["runs/1/retired-check/checkout/made-by-check"]);
  await w.runner.release(1);
  expect(left()).toEqual([]);
});

test("work that deletes a source does not pass on what an earlier check built", async () => {
  const w = world();
  const verify = script(`${BUILD}; test -e cache/s`);
  await w.publish("touch sub/other", { verify });
  expect((await w.run("rm sub/s", { verify })).faults).toEqual([expect.stringContaining("passes on the base")]);
});

test("work that deletes an old test does not fail on its stale copy", async () => {
  const w = world();
  const verify = script(`${BUILD}; test ! -e cache/old || grep -q one a`);
  await w.publish("touch sub/old", { verify });
  expect((await w.work("rm sub/old; echo two > a", { verify })).verified.result).toBe("passed");
});

test("a rework that undoes the mending of a red base goes back", async () => {
  const w = world();
  const verify = script("grep -q mended a");
  await w.publish("echo mended > a", { verify });
  const { faults, work } = await w.run("echo one > a; touch b", { verify });
  expect([faults, work.verified]).toEqual([[expect.stringContaining("as it was last pushed")], undefined]);
});

test("work that fails as the base and its last head do is handed in with both outputs", async () => {
  const w = world();
  const verify = script("cat a; false");
  await w.publish("echo two > a", { verify });
  const { verified } = await w.work("echo three > a", { verify });
  expect(verified).toMatchObject({
    result: "fails_on_base",
    outputs: { work: expect.stringMatching(/code 1\.\n\nthree$/), base: expect.stringMatching(/\n\none$/) },
  });
});

test("a check that passes the second time, from the start, is flaky, and the base is not asked", async () => {
  const w = world();
  const verify = counted('test ! -e cache; touch cache; test -e "$T/once" || { touch "$T/once"; echo late; false; }');
  const { work, notes, faults } = await w.run("touch b", { verify });
  expect([work.verified, faults]).toEqual([{ command: expect.any(String), result: "passed", flaky: true }, []]);
  expect([notes, onBase(w)]).toEqual([[expect.stringMatching(/flaky.*late/s)], 0]);
});

test("KANBOUNCE_BASE is the merge base, though the base has moved on", async () => {
  const w = world();
  const fork = w.sh("git rev-parse main");
  await w.publish("touch b");
  w.sh("touch later; git add later; git commit -qm later");
  await w.run("touch c", {
    verify: counted('test -z "$KANBOUNCE_BASE" || ! git diff --name-only "$KANBOUNCE_BASE" | grep -x c'),
  });
  expect(checksOf(w)).toEqual([fork, fork, "base"]);
});

test.each(["test ! -e b", "false"])("cards share one check of the base for a day, with %s", async (check) => {
  const clock = skippingClock();
  const w = world({ clock });
  const verify = counted(check);
  await Promise.all([1, 2, 3].map((card) => w.run("touch b", { card, verify })));
  expect(onBase(w)).toBe(1);
  await w.run("touch b", { card: 4, verify, setup: ["true"] });
  expect(onBase(w)).toBe(2);
  clock.skip(DAY);
  await w.run("touch b", { card: 5, verify });
  expect(onBase(w)).toBe(3);
});

test("a run that is stopped does not wait for another card's check of the base", async () => {
  const w = world();
  const verify = counted('test -n "$KANBOUNCE_BASE" || until test -e "$T/go"; do sleep 0.1; done; test ! -e b');
  const first = w.run("touch b", { verify });
  await vi.waitFor(() => expect(onBase(w)).toBe(1), 20_000);
  const stop = new AbortController();
  const onPhase = (phase) => phase === "verify_base" && setImmediate(() => stop.abort());
  const stopped = await w.run(`touch b; echo '{"summary":"Done."}' > "$KANBOUNCE_RESULT"`, {
    card: 2,
    verify,
    onPhase,
    signal: stop.signal,
  });
  expect([stopped.kind, stopped.result, stopped.work.draft]).toEqual(["interrupted", { summary: "Done." }, undefined]);
  w.sh("touch ../go");
  expect([(await first).faults.length, onBase(w)]).toEqual([1, 1]);
});

test.each([
  [{ verify: ["no-such-tool"] }, "Could not start no-such-tool"],
  [{ verify: script("no-such-tool test") }, "no-such-tool: "],
  [{ verify: script("printf 'all:\\n\\tno-such-tool' | make -f -") }, "Error 127"],
  [{ verify: script("sh no-such-script") }, "no-such-script"],
  [{ verify: script("python3 -m no_such_tool") }, "No module named"],
  [{ verify: ["true"], setup: script('test ! -e "$T/broken" || { echo offline; false; }') }, "offline"],
])("a check that cannot run on the base either leaves the work unchecked: %j", async (job, cause) => {
  const { work, faults, unchecked } = await world().run('touch b "$T/broken"', job);
  expect([work.verified, work.draft, faults]).toEqual([undefined, undefined, []]);
  expect(unchecked.detail).toContain(cause);
});

test("a failure of the base is looked at again once work on it has passed", async () => {
  const w = world();
  const verify = script('test -e "$T/installed"; test ! -e b');
  expect((await w.work("touch c", { verify })).verified.result).toBe("fails_on_base");
  await w.work('touch c "$T/installed"', { card: 2, verify });
  expect((await w.run("touch b", { card: 3, verify })).faults).toEqual([expect.stringContaining("passes on the base")]);
});

test("a check that has been mended on the base since is run on the work with the base merged in", async () => {
  const w = world();
  const verify = script("./check");
  const [clean, clashing] = [await w.run("touch b", { verify }), await w.run("echo mine > a", { card: 2, verify })];
  w.sh("printf '#!/bin/sh' > check; chmod +x check; echo theirs > a; git add .; git commit -qm check");
  const work = await w.work("exit 1", { verify, checkOnly: true, kept: clean.work });
  await w.push(work);
  expect([work.verified.result, w.sh("git diff --name-only main card/1")]).toEqual(["passed", "b"]);
  const branch = { ...w.branch, cardId: 2, name: "card/2" };
  const { faults } = await w.run("exit 1", { card: 2, branch, verify, checkOnly: true, kept: clashing.work });
  expect(faults).toEqual([expect.stringContaining("Merge `origin/main`, and resolve the conflicts in a.")]);
});

test("a tool that has gone since the base last passed is not held against the work", async () => {
  const w = world();
  w.sh("mkdir ../bin; printf '#!/bin/sh\\ntest ! -e b' > ../bin/tool; chmod +x ../bin/tool");
  expect((await w.run("touch b", { verify: script("tool") })).faults).toHaveLength(1);
  w.sh("rm ../bin/tool");
  expect(await w.run("touch c", { card: 2, verify: script("tool") })).toMatchObject({ faults: [], unchecked: {} });
});

test.each(["true", "false"])("work that breaks the setup goes back, and its author is let in: %s", async (check) => {
  const w = world();
  const job = { setup: script("test ! -e bad || { echo bad lockfile; false; }"), verify: [check] };
  const { work: kept, faults } = await w.run("touch bad good", job);
  expect(faults).toEqual([expect.stringContaining("bad lockfile")]);
  await w.publish("grep -q 'unready.*bad lockfile'; rm bad", { ...job, kept });
  expect(w.sh("git diff --name-only main card/1")).toBe("good");
});

test("a setup that fails on the base too starts no agent on the card's work", async () => {
  const w = world();
  await w.publish("touch b");
  expect(await w.run('touch "$T/ran"', { setup: ["false"] })).toMatchObject({ kind: "failed" });
  expect(w.sh("ls ..")).not.toContain("ran");
});

test("a run that only checks starts no agent, and says so if the work is gone", async () => {
  const w = world();
  const kept = await w.work("touch b");
  const job = { checkOnly: true, verify: script("test -e b") };
  const { work } = await w.run("exit 1", { ...job, kept });
  expect(work).toEqual({ ...kept, verified: { command: "set -e; test -e b", result: "passed" } });
  const gone = await w.run("exit 1", { ...job, kept: { ...kept, commit: "1".repeat(40) } });
  expect(gone).toMatchObject({ kind: "interrupted", isWorkLost: true });
});

test("each step tells its phase", async () => {
  const w = world();
  await w.publish("touch b");
  const phases = [];
  const onPhase = (phase) => phase === phases.at(-1) || phases.push(phase);
  await w.run("touch c", { setup: ["true"], verify: ["false"], onPhase });
  expect(phases).toEqual(["checkout", "setup", null, "verify", "verify_again", "verify_base", "verify_head"]);
});
