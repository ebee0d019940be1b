import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import * as publishing from "../src/core/rules/runs/publishing.js";
import { BoardError, ConfigError, openBoard } from "../src/index.js";
import { git, gitRepository, tempFolder } from "./support/board.js";
import { ManualClock, MINUTE } from "./support/clock.js";

const AGENT = `
  const fs = require("node:fs");
  const { role, intent, feedback } = JSON.parse(fs.readFileSync(process.env.KANBOUNCE_BRIEF, "utf8"));
  fs.appendFileSync("notes.txt", [role, intent, ...feedback.map((item) => item.body)].join(" ") + "\\n");
  const replies = feedback.map(({ id }) => ({ feedback: id, outcome: "fixed", body: "Done." }));
  fs.writeFileSync(process.env.KANBOUNCE_RESULT, JSON.stringify(role === "author" ? { replies } : { verdict: "approve" }));
`;

function library(command = [process.execPath, "-e", AGENT]) {
  const root = tempFolder();
  const app = gitRepository(join(root, "app"));
  const clock = new ManualClock();
  const profile = { command, sandbox: "none" };
  const config = { profiles: { writer: profile, critic: profile }, defaults: { author: "writer", reviewer: "critic" } };
  const board = openBoard(join(root, "board.db"), { config, clock });
  onTestFinished(() => board.close());
  async function dispatch() {
    const { started } = board.dispatchOnce();
    await board.idle();
    return started.map(({ profile }) => profile);
  }
  return { app, clock, board, dispatch };
}

test("a routed card is really spawned, and its work lands on the same branch", async () => {
  const { app, board, dispatch } = library();
  const { id, branch } = board.createTask({ title: "Take notes", workspacePath: app });
  expect([await dispatch(), await dispatch()]).toEqual([["writer"], ["critic"]]);
  expect(board.getCard(id).lane).toBe("acceptance");

  board.moveCard(id, "ready");
  expect(board.dispatchOnce()).toMatchObject({ started: [], held: [{ card: id, reason: "recent_success" }] });

  expect(board.routeFeedbackToAuthor(id, { feedback: "Say more." })).toBe(true);
  expect(await dispatch()).toEqual(["writer"]);
  expect(git(app, "show", `${branch}:notes.txt`)).toBe("author fresh\nauthor rework Say more.");
  expect(board.getCard(id)).toMatchObject({
    lane: "review",
    head: git(app, "rev-parse", branch),
    feedback: [{ state: "addressed", outcome: "fixed" }],
  });
  expect([readdirSync(app), git(app, "branch", "--show-current")]).toEqual([[".git"], "main"]);
});

test("work whose process died before it was published is published by a later one", async () => {
  const { app, clock, board, dispatch } = library();
  const { id, branch } = board.createTask({ title: "Take notes", workspacePath: app, reviewer: null });
  const crash = vi.spyOn(publishing, "publishingOf").mockReturnValueOnce(null);
  await dispatch();
  crash.mockRestore();
  await dispatch();
  expect(board.getCard(id).runs).toMatchObject([{ state: "publishing" }]);
  clock.advance(31 * MINUTE);
  await dispatch();
  expect([board.getCard(id).lane, git(app, "show", `${branch}:notes.txt`)]).toEqual(["acceptance", "author fresh"]);
});

test("a scratch card needs no repository", async () => {
  const { board, dispatch } = library();
  const { id } = board.createTask({ title: "Think", workspace: "scratch", reviewer: null });
  await dispatch();
  expect(board.getCard(id)).toMatchObject({ lane: "acceptance", branch: null });
});

test.each([
  ["a failed spawn", "#!/no/such/interpreter\n"],
  ["a crash", "#!/bin/sh\nexit 1\n"],
])("the retry after %s meets preflight", async (_, script) => {
  const program = join(tempFolder(), "agent");
  writeFileSync(program, script, { mode: 0o755 });
  const { app, clock, board, dispatch } = library([program]);
  const { id } = board.createTask({ title: "Take notes", workspacePath: app });
  await dispatch();
  rmSync(app, { recursive: true });
  clock.advance(MINUTE);
  expect(await dispatch()).toEqual([]);
  expect(board.getCard(id)).toMatchObject({
    hold: { reason: "prerequisite" },
    failures: 1,
    runs: [{ state: "failed" }],
  });
});

test("exit 75 cools the profile down", async () => {
  const { board, dispatch } = library([process.execPath, "-e", "process.exit(75)"]);
  const { id } = board.createTask({ title: "Think", workspace: "scratch" });
  await dispatch();
  expect([board.checkRespawnGuard(id).reason, board.getCard(id).failures]).toEqual(["rate_limited", 0]);
});

test("errors have exported types", () => {
  expect(() => library().board.getCard(1)).toThrow(BoardError);
  expect(() => openBoard(join(tempFolder(), "board.db"), { config: { concurrency: 0 } })).toThrow(ConfigError);
});
