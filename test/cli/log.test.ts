import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openCli } from "./world.js";

const until = (check) => vi.waitFor(check, { timeout: 10_000 });

async function withCard() {
  const cli = await openCli();
  cli.add();
  mkdirSync(join(cli.folder, "logs"));
  return {
    ...cli,
    claim: () => cli.board.claimTask(1).run.id,
    write: (run, data) => appendFileSync(join(cli.folder, "logs", `${run}.log`), data),
    finish: (run, usage) => cli.board.finishRun(run, { kind: "finished", result: {}, work: null, usage }),
  };
}

test.each(["", "a", "ab", "abc"])(
  "a long log comes in bounded chunks that split no character (%j first)",
  async (lead) => {
    const { claim, write, finish, get, json } = await withCard();
    const text = lead + "🎉".repeat(70_000) + "語é".repeat(60_000);
    write(claim(), text);
    finish(1);
    const { body } = await get("/cards/1/log");
    expect(body).toMatchObject({ run: 1, live: false, more: true, next: Buffer.byteLength(body.text) });
    expect(body.next).toBeLessThanOrEqual(256 * 1024);
    expect((await json("log", "K1", "--raw")).text === text).toBe(true);
    expect((await json("log", "K1")).text === `${text}\n`).toBe(true);
  },
);

test("half a character waits for its rest while the run lives, and is not waited for after", async () => {
  const { claim, write, finish, get } = await withCard();
  write(claim(), Buffer.from("a語").subarray(0, 3));
  expect((await get("/cards/1/log")).body).toEqual({ run: 1, live: true, text: "a", from: 0, next: 1, more: false });
  finish(1);
  expect((await get("/cards/1/log?from=1")).body).toMatchObject({ live: false, text: "\uFFFD", next: 3 });
  expect((await get("/cards/1/log?from=999999999999999")).body).toMatchObject({ text: "", more: false });
});

test.each([[[]], [["--raw"]]])(
  "following %j waits for the run, prints without escapes, and ends with it",
  async (flags) => {
    const { start, claim, write, finish } = await withCard();
    const { result, ended } = start(["log", "1", "-f", ...flags]);
    await until(() => expect(result.err).toContain("Waiting for a run."));
    write(claim(), "one\r\n\u001B]0;title\u0007\u001B[3");
    await until(() => expect(result.out).toBe("one\n"));
    write(1, "1mtwo\u001B[0m\u009B2J");
    finish(1);
    expect(await ended).toMatchObject({ code: 0, out: "one\ntwo\n" });
  },
);

test("following a card in review waits for the reviewer, and gives up when the card is paused", async () => {
  const { start, claim, write, finish, board } = await withCard();
  write(claim(), "written\n");
  finish(1);
  const { result, ended } = start(["log", "1", "-f"]);
  await until(() => expect(result.err).toContain("The reviewer starts soon"));
  board.pauseTask(1);
  expect(await ended).toMatchObject({ code: 0, out: "written\n" });
});

test("the newest run is the default, and a missing run or log is explained", async () => {
  const { run, out, claim, write, finish, add, get, board } = await withCard();
  expect((await get("/cards/1/log")).body).toMatchObject({ run: null, live: false, text: "" });
  expect(await run(["log", "1"])).toMatchObject({ code: 1, err: expect.stringContaining("K1 has not run yet") });
  write(claim(), "\u001B[1mfirst\u001B[0m\n");
  finish(1);
  claim();
  expect(await out("log", "1")).toBe("Run 2 has written nothing yet.\n");
  expect(await out("log", "1", "--run", "1")).toBe("first\n");
  board.archiveTask(1);
  expect((await run(["log", "1", "-f"])).err).toContain("Run 2 has no output");
  expect((await run(["log", String(add()), "--run", "1"])).err).toContain("K2 has no run 1.");
});

test.each([
  "/cards/1/log?from=-1",
  "/cards/1/log?run=../token",
  "/cards/1/log?run=0",
  "/stats?days=0",
  "/stats?days=1.5",
])("%s is refused", async (path) => {
  const { get } = await withCard();
  expect(await get(path)).toMatchObject({ status: 400, body: { detail: expect.stringContaining("whole number") } });
});

test("show and stats give what was reported, and no zero for what was not", async () => {
  const { out, json, claim, finish } = await withCard();
  expect(await out("stats")).toBe("Cards now: 1 ready\nLast 30 days: no runs\n");
  finish(claim(), { inputTokens: 12_000, outputTokens: 500, costUsd: 0.25 });
  claim();
  const shown = await out("show", "1");
  expect(shown).toMatch(/Spent +2 runs, \d+ s, 12,500 tokens, at least \$0\.25\n/);
  expect(shown).toMatch(/writer +succeeded +\d+ s +12,000 +500 +\$0\.25\n.*critic +running +- +- +- +-\n/);
  const stats = await out("stats", "--days", "7");
  expect(stats).toMatch(/Last 7 days: 2 runs, .*\$0\.25/);
  expect(stats).toMatch(/critic +1 +0 s +- +- +-\nwriter +1 .*\$0\.25/);
  expect(stats).toMatch(/K1 +2 .*\$0\.25 +Greet/);
  expect(await json("stats")).toMatchObject({ days: 30, lanes: { review: 1 }, total: { cost_usd: 0.25 } });
});
