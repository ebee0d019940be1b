import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { DETACHED, sleeper, world } from "./world.js";

const scratch = { branch: null };
const R = '"$KANBOUNCE_RESULT"';

test("a result is read as models write it", async () => {
  const json = `\uFEFF{"summary":null,"x":1,"verdict":" Request Changes","blocked":{"reason":"why"},
    "replies":[{"feedback":"3","outcome":"FIXED","body":"ok"}]}`;
  expect((await world().run(`test -z "$SECRET"; echo '${json}' > ${R}`, scratch)).result).toEqual({
    verdict: "request_changes",
    blocked: { kind: "needs_input", reason: "why" },
    replies: [{ feedback: 3, outcome: "fixed", body: "ok" }],
  });
});

test.each([
  [`echo '["done"]' > ${R}`, "failed", "not a JSON object"],
  [`head -c 2000000 /dev/zero > ${R}`, "failed", "larger than"],
  [`mkfifo ${R}`, "failed", "regular file"],
  [`ln -s "$KANBOUNCE_BRIEF" ${R}`, "failed", "regular file"],
  ["echo slow down >&2; exit 75", "rate_limited", "slow down"],
])("%s", async (script, kind, words) => {
  expect(await world().run(script, scratch)).toEqual({ kind, error: expect.stringContaining(words) });
});

test("a wrong entry of a list is dropped, and the others stand", async () => {
  const { result, notes } = await world().run(
    `echo '{"findings":[{"body":1},{"body":"b","line":"x"}]}' > ${R}`,
    scratch,
  );
  expect(result).toEqual({ findings: [{ body: "b" }] });
  expect(notes.join()).toMatch(/findings\[0] was dropped.*findings\[1]\.line was dropped/);
});

test("an overlong summary is cut, and the run counts", async () => {
  const { result } = await world().run(`printf '{"summary":"%070000d"}' 1 > ${R}`, scratch);
  expect(result.summary).toHaveLength(65_536);
});

test("a missing program is named", async () => {
  expect((await world().run("", { ...scratch, command: ["no-such-agent"] })).error).toMatch(/no-such-agent.*not found/);
});

test("a child in a session of its own ends with the run", async () => {
  const { command, count } = sleeper();
  await world().work(`${DETACHED} ${command}`, scratch);
  expect(count()).toBe(0);
});

test("an unread prompt and a background child do not hold the run", async () => {
  const outcome = await world().run("sleep 100 &", { ...scratch, prompt: () => "x".repeat(1e6) });
  expect(outcome).toMatchObject({ kind: "finished", work: null });
});

test.each(["timed_out", "interrupted"])(
  "a run that is %s leaves no process, even one that ignores TERM or left the group",
  async (kind) => {
    let timeUp = () => {};
    const at = (_time, wake) => {
      timeUp = wake;
      return () => {};
    };
    const w = world({ clock: { now: () => 0, at } });
    const stop = new AbortController();
    const { command, count } = sleeper();
    const running = w.run(`trap '' TERM; env -i ${command} & ${DETACHED} ${command}; exec ${command}`, {
      ...scratch,
      signal: stop.signal,
    });
    await vi.waitFor(() => expect(count()).toBe(3), 20_000);
    if (kind === "timed_out") timeUp();
    else stop.abort();
    expect((await running).kind).toBe(kind);
    expect(count()).toBe(0);
  },
);

test("a scratch card's reviewer works on a copy, and the author's folder outlives the card", async () => {
  const w = world();
  const skills = [{ name: "style", path: join(w.repo, "sub") }];
  await w.work('cp "$(dirname "$KANBOUNCE_BRIEF")/skills/style/s" note', { ...scratch, skills });
  await w.work("rm note", { ...scratch, role: "reviewer" });
  await w.runner.discard(1, true);
  expect(readFileSync(join(w.home, "cards/1/author/note"), "utf8")).toBe("s\n");
  expect(existsSync(join(w.home, "cards/1/reviewer"))).toBe(false);
});
