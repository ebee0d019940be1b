import fs, { readFileSync, rmSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join, posix, win32 } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { localHost } from "../../src/dispatch/host.js";
import { CRASH, gitRepository, REPO, refused, testBoard } from "../support/board.js";
import { DAY, MINUTE } from "../support/clock.js";

const skilled = { skills: ["tidy"] };
const skillFile = (t) => join(t.root, "tidy-skills", "tidy", "SKILL.md");

describe("a caller is refused, and nothing changes", () => {
  test.each([
    [{ repo: undefined }, "needs a repository"],
    [{ repo: "acme/other" }, "not installed on acme/other"],
    [{ workspacePath: "." }, "not an absolute path"],
    [{ workspacePath: "src/app", paused: true }, "not an absolute path"],
    [{ workspacePath: "/no/such/repository" }, "not a git repository"],
    [{ author: "wrtier" }, 'author "wrtier" is not a profile'],
    [{ author: "@maintainer" }, "is not a profile"],
    [{ reviewer: "critc" }, 'reviewer "critc" is not a profile'],
    [{ skills: ["tidy", "tidyy"] }, 'no skill "tidyy"'],
    [{ skills: ["audit"] }, '"writer" has no skill "audit"'],
    [{ skills: ["../audit-skills/audit"] }, "no skill"],
  ])("at create: %j", (task, text) => {
    const t = testBoard();
    expect(() => t.create(task)).toThrow(refused("refused", text));
    expect(t.board.listCards().cards).toEqual([]);
  });

  test("at create, for a profile whose program is missing", () => {
    const t = testBoard();
    t.context.config.profiles.get("critic").command = ["no-such-agent"];
    expect(() => t.create()).toThrow(refused("refused", "no-such-agent was not found"));
  });

  test.each([
    ["assign", (t, id) => t.board.assignTask(id, "critic")],
    ["route", (t, id) => t.board.routeFeedbackToAuthor(id, { feedback: "Again.", author: "critic" })],
  ])("at %s, for an author without the skill", (_, call) => {
    const t = testBoard();
    const id = t.cardIn("acceptance", skilled);
    const before = t.card(id);
    expect(() => call(t, id)).toThrow(refused("refused", '"critic" has no skill "tidy"'));
    expect(t.card(id)).toEqual(before);
  });
});

test("a forced skill reaches the author's run", () => {
  const t = testBoard({ defaults: skilled });
  const { skills } = t.claim(t.create({ skills: [" Tidy "] })).brief;
  expect(skills).toEqual([{ name: "tidy", path: join(t.root, "tidy-skills", "tidy") }]);
});

function expectBlockedOnce(t, id, enter) {
  const { runs, failures } = t.card(id);
  enter();
  t.clock.advance(DAY);
  expect([t.pass(), t.board.claimTask(id)]).toEqual([[], null]);
  expect(t.card(id)).toMatchObject({ lane: "blocked", hold: { reason: "prerequisite" }, runs, failures });
  expect(t.count(id, "prerequisite_blocked")).toBe(1);
}

const requeue = (outcome) => (t, id) => t.board.finishRun(t.claim(id).run.id, outcome);

describe.each([
  ["its skill", (t) => rmSync(skillFile(t))],
  ["its installation", (t) => t.store.repos.put({ ...REPO, installed: false })],
  ["its author's profile", (t) => t.context.config.profiles.delete("writer")],
])("a card that has lost %s is blocked", (_, lose) => {
  test.each([
    ["dispatch", () => {}],
    ["a review", (t, id) => t.write(id)],
    ["a requeue after a crash", requeue(CRASH)],
    ["a requeue after a time-out", requeue({ ...CRASH, kind: "timed_out" })],
    ["a requeue after the server's death", requeue({ ...CRASH, kind: "interrupted" })],
    [
      "a requeue after a stale lease",
      (t, id) => {
        t.claim(id);
        t.clock.advance(DAY);
        t.pass();
      },
    ],
  ])("at %s", (_, arrive) => {
    const t = testBoard();
    const id = t.create(skilled);
    arrive(t, id);
    lose(t);
    t.clock.advance(MINUTE);
    expectBlockedOnce(t, id, () => {
      expect([t.pass(), t.lane(id)]).toEqual([[], "blocked"]);
    });
  });

  test("at a direct claim", () => {
    const t = testBoard();
    const id = t.create(skilled);
    lose(t);
    expectBlockedOnce(t, id, () => expect([t.board.claimTask(id), t.lane(id)]).toEqual([null, "blocked"]));
  });

  test("at promotion", () => {
    const t = testBoard();
    const id = t.cardIn("todo", skilled);
    lose(t);
    expectBlockedOnce(t, id, () => {
      t.board.completeTask(t.card(id).parents[0]);
      expect(t.lane(id)).toBe("blocked");
    });
  });

  test("after feedback from GitHub, which stays pending", () => {
    const t = testBoard();
    const id = t.cardIn("acceptance", skilled);
    lose(t);
    expectBlockedOnce(t, id, () => t.person(id));
    expect(t.states(id)).toEqual(["pending"]);
  });
});

test("a blocked card takes no slot, is no block loop, and resumes its review once mended", () => {
  const t = testBoard({ concurrency: 1 });
  const id = t.cardIn("review", skilled);
  const next = t.create();
  rmSync(skillFile(t));
  expect(t.pass()).toEqual([next]);
  expect(() => t.board.unblockTask(id)).toThrow(refused("refused", 'no skill "tidy"'));
  expect(t.card(id)).toMatchObject({
    lane: "blocked",
    block_recurrences: 0,
    hold: { commands: [{ name: "edit", skills: [] }] },
  });
  writeFileSync(skillFile(t), "Be brief.");
  expect(t.card(id).hold.commands).toEqual([{ name: "unblock" }]);
  t.board.unblockTask(id);
  expect(t.claim(id).run.role).toBe("reviewer");
});

test("a card whose agent has asked a question, and could not run on the answer, says what to mend first", () => {
  const t = testBoard();
  const id = t.create(skilled);
  t.succeed(t.claim(id), { blocked: { kind: "needs_input", reason: "Which way?" } });
  expect(t.card(id).hold.remedy).toMatch(/^Send feedback to the author/);
  rmSync(skillFile(t));
  expect(t.card(id).hold.remedy).toMatch(/^The profile "writer" has no skill "tidy"\. Check the spelling/);
});

test("default_workdir counts as it is set at the time", () => {
  const t = testBoard();
  t.context.config.default_workdir = gitRepository(join(t.root, "app"));
  const id = t.create({ repo: undefined });
  t.context.config.default_workdir = null;
  expectBlockedOnce(t, id, () => t.pass());
});

test("a workspace_path need not exist while the card waits", () => {
  const t = testBoard();
  const [made, missing] = ["made", "missing"].map((name) =>
    t.create({ workspacePath: join(t.root, name), paused: true }),
  );
  gitRepository(join(t.root, "made"));
  for (const id of [made, missing]) t.board.resumeTask(id);
  expect([t.pass(), t.hold(missing)]).toEqual([[made], "prerequisite"]);
});

test.each([
  ["C:\\src\\app", true, false],
  ["c:/src/app", true, false],
  ["\\\\server\\share\\app", true, false],
  ["C:src\\app", false, false],
  ["\\src\\app", false, false],
  ["/src/app", false, true],
  ["src\\app", false, false],
])("%s is an anchor on Windows: %s, and on POSIX: %s", (workspacePath, ...expected) => {
  [win32, posix].forEach((rules, index) => {
    const t = testBoard({ host: localHost(rules) });
    const create = () => t.card(t.create({ workspacePath, paused: true }));
    if (expected[index]) expect(create().workspace_path).toBe(rules.normalize(workspacePath));
    else expect(create).toThrow(refused("refused", "not an absolute path"));
  });
});

describe("secrets", () => {
  /** Takes a card through every preflight with secrets lying about, and returns the files opened meanwhile. */
  function filesOpenedBy(host) {
    const t = testBoard({ host });
    const app = gitRepository(join(t.root, "app"));
    for (const folder of [t.root, app, join(t.root, "tidy-skills"), join(t.root, "tidy-skills", "tidy")]) {
      for (const name of [".env", "credentials.json"]) writeFileSync(join(folder, name), "KEY=made-up");
    }
    const spies = [
      ...["open", "openSync", "readFile", "readFileSync", "createReadStream"].map((name) => vi.spyOn(fs, name)),
      ...["open", "readFile"].map((name) => vi.spyOn(fs.promises, name)),
    ];
    syncBuiltinESMExports();
    onTestFinished(() => {
      for (const spy of spies) spy.mockRestore();
      syncBuiltinESMExports();
    });
    const parent = t.create();
    const id = t.create({ ...skilled, workspacePath: app, parents: [parent] });
    t.board.assignTask(id, "editor");
    t.board.completeTask(parent);
    t.claim(id);
    return spies.flatMap((spy) => spy.mock.calls.map(([file]) => String(file))).filter((it) => it.startsWith(t.root));
  }

  test("preflight opens no file at all", () => {
    expect(filesOpenedBy(localHost())).toEqual([]);
  });

  test("the trap catches a preflight that does", () => {
    const nosy = { ...localHost(), isRepository: (folder) => readFileSync(join(folder, ".env")).length > 0 };
    expect(filesOpenedBy(nosy)).toContainEqual(expect.stringMatching(/app.\.env$/));
  });
});
