import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { MB } from "../../src/core/tools/limits.js";
import { entriesOfLine } from "../../src/runner/transcript/entries.js";
import { Activity } from "../../src/server/activity.js";
import { openCli } from "../cli/world.js";
import { SHAPES } from "../runner/presets/shapes.js";

const until = (check) => vi.waitFor(check, { timeout: 10_000 });
const lines = (...events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");
const use = (tool_id, tool_name, parameters) => ({ type: "tool_use", tool_id, tool_name, parameters });
const command = (id, text) => use(id, "run_shell_command", { command: text });
const result = (tool_id, output, status = "success") => ({ type: "tool_result", tool_id, status, output });

async function withRun() {
  const cli = await openCli();
  cli.add();
  mkdirSync(join(cli.folder, "logs"));
  cli.board.claimTask(1);
  const page = async (query = "") => (await cli.get(`/cards/1/transcript?${query}`)).body;
  async function pages() {
    const all = [await page()];
    while (all.at(-1).more) all.push(await page(`from=${all.at(-1).next}`));
    return all;
  }
  const write = (data) => appendFileSync(join(cli.folder, "logs/1.log"), data);
  return {
    ...cli,
    page,
    pages,
    write,
    finish: () => cli.board.finishRun(1, { kind: "finished", result: {}, work: null }),
  };
}

test.each(Object.entries(SHAPES))("a stored log of %s has a transcript, with its error", async (_, shape) => {
  const { write, out } = await withRun();
  write(lines(...shape.start("id"), ...shape.finish("All **done**.", 1), ...shape.error("Out of luck")));
  const text = await out("log", "1");
  expect(text).toContain("All **done**.\n");
  expect(text).toContain("Error: Out of luck");
  expect(text).not.toContain("{");
});

test("a plain program's output is text, its JSON too, and an unfinished line waits while the run lives", async () => {
  const { write, page, finish } = await withRun();
  const text = 'one\n{"type":"result","passed":3}\n{broken\n';
  write(`${text}last`);
  const entries = [{ kind: "output", text, piece: true }];
  expect(await page()).toEqual({ run: 1, live: true, entries, from: 0, next: text.length, more: false });
  finish();
  expect(await page(`from=${text.length}`)).toMatchObject({ live: false, entries: [{ text: "last\n" }], more: false });
});

test("a watcher may start near the end, at the next whole line", async () => {
  const { write, page } = await withRun();
  write("first line\nsecond\nthird\n");
  expect(await page("tail=10")).toMatchObject({ from: 14, entries: [{ text: "third\n" }], next: 24 });
  expect(await page("tail=13")).toMatchObject({ entries: [{ text: "second\nthird\n" }] });
  expect(await page("tail=99&from=18")).toMatchObject({ from: 18, entries: [{ text: "third\n" }] });
  expect(await page("from=999999999999999")).toMatchObject({ entries: [], more: false });
});

test("long lines and many lines come in bounded pages, and hold nothing up", async () => {
  const { write, pages } = await withRun();
  write(lines(command("a", "make"), result("a", `start${"x".repeat(MB)}end`), result("b", "y".repeat(3 * MB))));
  write(`${"\n".repeat(5000)}last\n${"z".repeat(3 * MB)}`);
  const all = await pages();
  for (const page of all) expect(JSON.stringify(page).length).toBeLessThan(20_000);
  const [, update, ...rest] = all.flatMap(({ entries }) => entries);
  expect(update.output).toMatch(/^startx+…\n\[\d+ characters left out.*\nx+end$/);
  expect(rest.map(({ kind }) => kind)).toEqual(["notice", "output", "output", "output", "notice"]);
  expect(rest[3].text).toMatch(/last\n$/);
});

test("an edit's diff has the changed lines, and one too large to compare replaces all", () => {
  const patchOf = (old_string, new_string) =>
    entriesOfLine(
      JSON.stringify(use("a", "replace", { file_path: "/srv/cards/7/author/a.js", old_string, new_string })),
    )[0].patch;
  expect(patchOf("one\ntwo", "one\n2")).toBe("--- a/a.js\n+++ b/a.js\n one\n-two\n+2\n");
  expect(patchOf("a\n".repeat(40_000), "b\n".repeat(40_000))).toMatch(
    /^--- .*\n.*\n-a\n[\s\S]{90000,100000}\\ The rest is left out/,
  );
});

test("an event with any value in any field is read without a fault", () => {
  const acp = (update) => ({ jsonrpc: "2.0", method: "session/update", params: { update } });
  const events = [
    ...Object.values(SHAPES).flatMap((shape) => [...shape.start("id"), ...shape.tool("out"), ...shape.error("no")]),
    use("a", "replace", { file_path: "a", edits: [{ old_string: "a" }] }),
    use("a", "glob", { pattern: "*" }),
    { type: "item.updated", item: { type: "file_change", changes: [{ path: "a", unified_diff: "@@" }] } },
    acp({
      sessionUpdate: "tool_call",
      kind: "edit",
      status: "pending",
      rawInput: { todos: [{}] },
      content: [{ type: "diff" }],
    }),
  ];
  const spoilt = (value, [step, ...path], junk) => {
    const keys = value && typeof value === "object" ? Object.keys(value) : [];
    if (step === undefined || keys.length === 0) return junk;
    const key = keys[step % keys.length];
    return Object.assign(structuredClone(value), { [key]: spoilt(value[key], path, junk) });
  };
  fc.assert(
    fc.property(
      fc.constantFrom(...events),
      fc.array(fc.nat(9), { maxLength: 5 }),
      fc.jsonValue(),
      (event, path, junk) => {
        for (const { title = "", text = "", output = "" } of entriesOfLine(JSON.stringify(spoilt(event, path, junk))))
          expect([title, text, output].map((each) => typeof each)).toEqual(["string", "string", "string"]);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});

test("the command line folds results, names a call again after another, and follows the same, safely", async () => {
  const { write, start, finish, out } = await withRun();
  const { result: sofar, ended } = start(["log", "1", "-f"]);
  write(lines(command("a", "make\u001B]0;title\u0007"), command("b", "ls")));
  await until(() => expect(sofar.out).toBe("$ make\n\n$ ls\n"));
  write(lines(result("b", "a.txt"), result("a", "1\n2\n3\n4\n5\n6\n\u001B[31m7\u202E", "error")));
  finish();
  const text =
    "$ make\n\n$ ls\n    a.txt\n\n$ make\n    … 2 lines more\n    3\n    4\n    5\n    6\n    7\n    (failed)\n";
  expect([(await ended).out, await out("log", "1")]).toEqual([text, text]);
  expect(await out("log", "1", "--raw")).toMatch(/^\{"type":"tool_use"/);
});

test("what a run is doing follows its log", async () => {
  const { write, folder } = await withRun();
  const faults = [];
  const activity = new Activity(folder, (error) => faults.push(error));
  write(lines(command("a", "npm\n  test"), result("a", "ok")));
  await until(() => expect(activity.doingNow(1)).toBe("Running npm test"));
  write(`${"filler\n".repeat(100_000)}\u001B[1mlinking\u001B[0m\n\n`);
  await until(() => expect(activity.doingNow(1)).toBe("linking"));
  expect([activity.doingNow(2), faults]).toEqual([null, []]);
});

test("a card that has not run has an empty transcript, and another card's run is not found", async () => {
  const { add, get } = await withRun();
  add();
  expect((await get("/cards/2/transcript")).body).toMatchObject({ run: null, entries: [] });
  expect((await get("/cards/2/transcript?run=1")).status).toBe(404);
  expect((await get("/cards/1/transcript?tail=0")).status).toBe(400);
});
