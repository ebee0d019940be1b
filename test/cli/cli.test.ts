import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { commandsBy } from "../../src/core/rules/commands/table.js";
import { gitRepository } from "../support/board.js";
import { openCli } from "./world.js";

const SCRATCH = ["--workspace", "scratch"];
const nameOf = ({ usage }) => usage.split(" ")[0];

test("create passes its options on", async () => {
  const { add, json, run, folder, board } = await openCli();
  add();
  add();
  writeFileSync(join(folder, "task.md"), Buffer.from("\uFEFFCafé\r\nnow", "utf16le"));
  const args = "--body-file task.md --author critic --no-reviewer --parent K1 --parent 2 --priority -3 --paused";
  const create = () => json("create", "Greet", ...SCRATCH, ...args.split(" "), "--idempotency-key", "once");
  const card = { id: 3, body: "Café\nnow", author: "critic", reviewer: null, parents: [1, 2], priority: -3 };
  expect(await create()).toMatchObject({ ...card, paused: true });
  expect((await create()).id).toBe(3);
  const piped = await run(["create", "Piped", ...SCRATCH, "--body-file", "-"], { stdin: "From a pipe.\n" });
  expect(piped.out).toContain("K4 is in ready.");
  expect(board.getCard(4)).toMatchObject({ body: "From a pipe.", reviewer: "critic" });
});

test.each([
  [["create", "Greet", "--workspace-path", "some/repo"], "some/repo"],
  [["create", "Greet", ...SCRATCH, "--skill", "tyop"], "tyop"],
  [["create", "Greet", "--body-file", "absent.md"], "--body-file absent.md"],
  [["create", "Greet", "--body-file", "/dev/zero"], "1 MB"],
  [["create", "Greet", "--priority", "high"], "whole number"],
  [["comment", "1", "x".repeat(2 ** 20)], "1 MB"],
  [["show", ".."], "not a card ID"],
  [["show", "K9"], "K9"],
  [["list", "--lane", "later"], "lane must be one of"],
  [["schedule", "1", "2099-01-01T09:00"], "no offset"],
  [["schedule", "1", "90"], "neither a duration"],
  [["schedule", "1", "2h 5 bananas"], "neither a duration"],
  [["route", "1", "two", "words"], "too many arguments"],
  [["accept", "1"], "only a card in review"],
])("mistake %# is exit 1 with its reason", async (args, reason) => {
  const { run, add } = await openCli();
  add();
  const result = await run(args);
  expect(result).toEqual({ code: 1, out: "", err: expect.stringContaining(reason) });
  expect(result.err).not.toMatch(/^\s+at /m);
});

test("a wrong token, a bad setting, another service and no server each say what to do", async () => {
  const { run, env, server } = await openCli();
  const url = env.KANBOUNCE_URL;
  const errorWith = async (settings) => {
    Object.assign(env, settings);
    return (await run(["list"])).err;
  };
  expect(await errorWith({ KANBOUNCE_TOKEN: "wrong" })).toContain("Set KANBOUNCE_TOKEN");
  expect(await errorWith({ KANBOUNCE_URL: "board" })).toMatch(/^kanbounce: KANBOUNCE_URL: .*\n$/);
  server.removeAllListeners("request").on("request", (_, response) => response.end("<html>"));
  expect(await errorWith({ KANBOUNCE_URL: url })).toContain("not as kanbounce does");
  await new Promise((closed) => server.close(closed));
  await run(["list"]); // Uses up the connection that was kept alive.
  expect(await errorWith({})).toContain("kanbounce serve");
});

test("list follows every page, and has words for no cards", async () => {
  const { out, json, add } = await openCli();
  expect(await out("list")).toContain("kanbounce create");
  for (let count = 0; count < 201; count++) add();
  expect(await json("list", "--lane", "Ready")).toHaveLength(201);
  expect(await out("list", "--lane", "done")).toBe("No card is in done.\n");
});

test("a table fits the terminal, wide characters included", async () => {
  const { run, add } = await openCli();
  add({ title: "挨拶を追加する🎉".repeat(10) });
  add({ title: "Short" });
  const lines = (await run(["list"], { columns: 40 })).out.trimEnd().split("\n");
  expect(lines).toEqual([
    "ID  LANE   ASSIGNEE  TITLE",
    "K1  ready  writer    挨拶を追加する🎉挨…",
    "K2  ready  writer    Short",
  ]);
  expect(stringWidth(lines[1])).toBe(40);
});

test("a card's text cannot steer the terminal, and JSON keeps all of it", async () => {
  const { out, add, json, board } = await openCli();
  const noisy = "a\u001B[2Jb\u001B]0;title\u0007c\u009B1md\u202Ee\bf";
  board.blockTask(add({ title: noisy, body: noisy }), { reason: noisy });
  for (const args of [["list"], ["show", "1"], ["why", "1"], ["dispatch"]]) {
    expect(await out(...args, "--json")).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
    expect(await out(...args)).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
  }
  expect(await out("list")).toContain("abcdef");
  expect((await json("show", "1")).body).toBe(noisy);
});

test("why explains a hold, and route says what became of the feedback", async () => {
  const { out, add, json } = await openCli();
  add();
  await out("block", "k1", "Which language?", "--kind", "needs_input");
  expect(await out("why", "K1")).toMatch(/Turn +maintainer\nHold +needs_input: Which language\?\nRemedy +\S/);
  expect(await out("route", "1", "French.", "--author", "critic")).toContain("Routed: K1 goes back to critic");
  expect(await out("why", "1")).toMatch(/Pending feedback\n.*\n +Question: Which language\?\n +French\./);
  expect(await out("dispatch")).toContain("Started critic as author of K1.");
  expect(await out("route", "1", "--", "- Be brief.")).toContain("Queued:");
  expect(await out("route", "1", "--", "- Be brief.")).toContain("already has this feedback");
  expect(await out("show", "1")).toMatch(/Runs\n.*\n +1 +author +critic +running/);
  expect((await json("assign", "1", "writer", "--role", "reviewer")).reviewer).toBe("writer");
  await out("complete", "1");
  expect(await out("route", "1", "More.")).toContain("Neither routed nor queued: K1 is finished.");
});

test("schedule counts a duration from now", async () => {
  const { json, add } = await openCli();
  add();
  const { events } = await json("schedule", "1", "30d 12h");
  const { at, data } = events.find(({ kind }) => kind === "scheduled");
  expect((Date.parse(data.until) - Date.parse(at)) / 86_400_000).toBeCloseTo(30.5);
});

test("a reader that leaves early ends the built CLI quietly", async () => {
  const { env, add, folder } = await openCli();
  add();
  const child = spawn(process.execPath, [join(process.cwd(), "dist/cli/main.js"), "list"], { env, cwd: folder });
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test.each(commandsBy("operator"))("the example of %s is a call that the API understands", async (name) => {
  const { run, add, board } = await openCli();
  for (let count = 0; count < 12; count++) add();
  board.linkParent(12, 11);
  board.completeTask(11);
  board.moveCard(12, name === "unblock" || name === "retry" ? "blocked" : "review");
  if (name === "undo") board.completeTask(12);
  const [example] = COMMANDS.find((command) => nameOf(command) === name).examples;
  const args = example.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  const lacks = { allow: "work that waits to be allowed", promote: 'context with the id or link "7"' }[name];
  const refusal = { code: 1, err: `kanbounce: K12 has no ${lacks}.\n` };
  expect(await run(args)).toMatchObject(lacks ? refusal : { code: 0, err: "" });
});

test("pause and resume take a card, a repository or the board, and exactly one", async () => {
  const { run, out, json, add, context, board } = await openCli();
  context.store.repos.put({
    ...{ id: 1, fullName: "acme/widgets", url: "https://github.invalid/acme/widgets", defaultBranch: "main" },
    ...{ installationId: 1, installed: true, overrides: {}, settingsError: null, paused: false, watchedSince: 0 },
    rules: [],
  });
  add();
  for (const args of [["pause"], ["resume"], ["pause", "K1", "--all"], ["pause", "--all", "--repo", "acme/widgets"]]) {
    expect(await run(args)).toMatchObject({ code: 1, err: expect.stringContaining("exactly one of") });
  }
  expect((await run(["pause", "--repo", ""])).err).toContain("repo is blank");
  expect((await run(["pause", "--repo", "acme/none"])).err).toContain("knows no repository acme/none");
  expect(board.getCard(1).hold).toBeNull();

  expect(await json("pause", "--repo", " Acme/Widgets ")).toEqual({ board: false, repos: ["acme/widgets"] });
  expect(await out("pause", "--all")).toContain("Paused: the whole board, acme/widgets.");
  expect(await json("dispatch")).toMatchObject({ started: [] });
  expect(await out("resume", "K1")).toContain("kanbounce resume --all");
  expect(await out("resume", "--all")).toContain("Paused: acme/widgets.");
  expect(await out("dispatch")).toContain("Started writer");
  expect(await out("resume", "--repo", "acme/widgets")).toContain("Neither");
});

test("show gives the base and the checks that have not passed", async () => {
  const { out, add, context } = await openCli();
  context.store.cards.save({ ...context.store.cards.get(add({ base: "release/2" })), head: "abc", pullNumber: 2 });
  context.store.checks.put({ cardId: 1, head: "abc", results: { passed: [], failed: ["unit"], inherited: ["lint"] } });
  expect(await out("show", "1")).toMatch(
    /Look at +CI fails `unit`\. CI fails `lint` on the base too.*\nBase +release\/2\n/,
  );
});

test("--help has every command once, in groups, with the everyday ones first", async () => {
  const help = await (await openCli()).out("--help");
  const listed = [...help.matchAll(/^ {2}([a-z]+)[ |]/gm)].map(([, name]) => name);
  expect(listed).toEqual([...COMMANDS.map(nameOf), "help"]);
  expect(new Set(listed).size).toBe(listed.length);
  expect(listed).toEqual(expect.arrayContaining(commandsBy("operator")));
  expect(help.match(/^[A-Z].*:$/gm).slice(1, 3)).toEqual(["Give work:", "See how it stands:"]);
});

test("each command shows its examples", async () => {
  const { out } = await openCli();
  for (const command of COMMANDS) {
    expect(await out(nameOf(command), "--help")).toContain(`kanbounce ${command.examples[0]}`);
  }
});

test("a card is made in this folder, edited, and shown with its events in words", async () => {
  const cli = await openCli();
  gitRepository(cli.folder);
  expect((await cli.json("create", "Greet", "--workspace-path", ".")).workspace_path).toBe(cli.folder);
  const edited = await cli.json("edit", "K1", "--title", "Greet by name", "--body", "", "--priority", "-2");
  expect(edited).toMatchObject({ title: "Greet by name", body: "", priority: -2 });
  expect(await cli.out("show", "K1")).toMatch(
    /Z {2}operator set its priority to -2\.\n.*Z {2}operator changed the task\./,
  );
  expect(await cli.out("list", "--repo", cli.folder)).toContain(cli.folder);
});

test("a command answers to its word in a comment, and a repository to its address", async () => {
  const { add, run, board } = await openCli();
  add();
  await run(["cancel", "K1"]);
  expect(board.getCard(1).lane).toBe("archived");
  for (const address of ["https://github.com/acme/none/pulls?q=x", "git@github.com:acme/none.git"])
    expect((await run(["pause", "--repo", address])).err).toContain("knows no repository acme/none.");
});
