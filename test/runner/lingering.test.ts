/** A program that has said that it is done, and does not exit. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { AGENTS } from "../../src/core/model/settings.js";
import { ManualClock, MINUTE, SECOND } from "../support/clock.js";
import { SHAPES } from "./presets/shapes.js";
import { world } from "./world.js";

const say = (events) => events.map((event) => `echo '${JSON.stringify(event)}'`).join("\n");
const mark = (name) => `echo '{"mark":"${name}"}'`;
const untilTold = 'while [ ! -e "$T/go" ]; do sleep 0.05; done';

function start(agent, ...lines) {
  const clock = new ManualClock();
  const w = world({ clock });
  const script = ["echo hello > greeting.txt", ...lines, mark("idle"), "sleep 100 & wait"].join("\n");
  const stop = new AbortController();
  const running = w.run("", {
    signal: stop.signal,
    profile: { agent, model: null, command: ["sh", "-c", script, "sh"] },
  });
  const printed = (name = "idle") => vi.waitFor(() => expect(w.log()).toContain(`"mark":"${name}"`), 20_000);
  const waits = () => clock.deadlines.map((time) => (time - clock.now()) / SECOND);
  return { clock, stop, running, printed, waits, go: () => writeFileSync(join(w.root, "go"), "") };
}

describe.each(AGENTS)("%s", (agent) => {
  const shape = SHAPES[agent];
  const working = say([...shape.start("first"), ...shape.tool("Built.")]);
  const done = say(shape.finish("Done.", 1));
  const finished = {
    kind: "finished",
    result: { summary: "Done." },
    work: { changed: true },
    usage: { inputTokens: 200 },
  };

  test("is ended after ten silent seconds, and its result counts, whatever it says of being ended", async () => {
    const farewell = `farewell() { ${say(shape.error("Terminated"))}; exit 1; }; trap farewell TERM`;
    const { clock, running, printed, waits } = start(agent, farewell, working, done);
    await printed();
    expect(waits()).toEqual([10, 60]);
    clock.advance(10 * SECOND);
    expect(await running).toMatchObject(finished);
  });

  test("is not ended while it is silent in mid-work", async () => {
    const { clock, running, printed, waits } = start(agent, working);
    await printed();
    expect(waits()).toEqual([60]);
    clock.advance(MINUTE);
    expect((await running).kind).toBe("timed_out");
  });

  test("gets its time back when it takes up more work", async () => {
    const { clock, running, printed, waits } = start(agent, working, done, working);
    await printed();
    expect(waits()).toEqual([60]);
    clock.advance(MINUTE);
    expect((await running).kind).toBe("timed_out");
  });

  test("counts at its time-out too", async () => {
    const { clock, running, printed, waits, go } = start(agent, working, mark("late"), untilTold, done);
    await printed("late");
    clock.advance(55 * SECOND);
    go();
    await printed();
    expect(waits()).toEqual([5, 10]);
    clock.advance(5 * SECOND);
    expect(await running).toMatchObject(finished);
  });
});

test("anything that it prints begins the ten seconds again", async () => {
  const { claude } = SHAPES;
  const { clock, running, printed, waits, go } = start(
    "claude",
    say(claude.finish("Done.", 1)),
    mark("done"),
    untilTold,
  );
  await printed("done");
  clock.advance(9 * SECOND);
  go();
  await printed();
  expect(waits()).toEqual([10, 51]);
  clock.advance(10 * SECOND);
  expect((await running).kind).toBe("finished");
});

test("a stop of the server meanwhile keeps its result, so that it is not run again", async () => {
  const { stop, running, printed } = start("claude", say(SHAPES.claude.finish("Done.", 1)));
  await printed();
  stop.abort();
  const outcome = await running;
  expect(outcome).toMatchObject({ kind: "interrupted", result: { summary: "Done." }, work: { changed: true } });
  expect(outcome.work.draft).toBeUndefined();
});

test.each(["claude", "codex", "gemini"])("an error that %s has ended with is not waited on either", async (agent) => {
  const { clock, running, printed } = start(agent, say(SHAPES[agent].error("The prompt is too long")));
  await printed();
  clock.advance(10 * SECOND);
  expect(await running).toMatchObject({ kind: "failed", error: expect.stringContaining("too long") });
});
