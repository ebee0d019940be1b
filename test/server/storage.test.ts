import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Sessions } from "../../src/api/sessions.js";
import { backUp } from "../../src/store/backup.js";
import { openStore } from "../../src/store/sqlite.js";
import { dump, testBoard } from "../support/board.js";
import { needs } from "../support/needs.js";
import { eventually, realScene } from "./real-server.js";

needs("prlimit")("a full disk refuses writes, loses nothing acknowledged, and is got over without help", async () => {
  const { home, repo, github, start } = await realScene();
  const server = await start();
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", String(server.child.pid), `--fsize=${bytes}:`]);
  limitFiles(statSync(join(home, "board.db-wal")).size + 1_000_000);
  const statuses = [];
  while (statuses.length < 200 && statuses.at(-1) !== 503) {
    statuses.push((await server.webhook(`fill-${statuses.length}`, "{}".padEnd(30_000))).status);
  }
  expect(new Set(statuses)).toEqual(new Set([202, 503]));
  const task = { title: "Greet", body: "a".repeat(60_000), workspace: "scratch", paused: true };
  expect((await server.api("/cards", task)).status).toBe(503);
  expect((await server.api("/cards")).body.cards).toEqual([]);
  await eventually(async () =>
    expect(await server.health()).toMatchObject({
      status: 503,
      body: { detail: expect.stringContaining("cannot be written") },
    }),
  );
  // A worker that spun would have logged thousands of failures by now.
  expect(server.logs().filter(({ level }) => level !== "info").length).toBeLessThan(100);

  limitFiles("unlimited");
  await eventually(async () => expect((await server.health()).status).toBe(200));
  repo.label("maintainer", repo.openIssue("maintainer", { title: "After" }).number, "kanbounce");
  await github.delivered();
  await eventually(async () => expect((await server.card()).title).toBe("After"));
  await eventually(() => {
    const fills = dump(join(home, "board.db")).inbox.filter(({ key }) => key?.startsWith("fill-"));
    expect(fills.map(({ key, state }) => [key, state])).toEqual(
      statuses.slice(0, -1).map((_, n) => [`fill-${n}`, "done"]),
    );
  });
});

test("a live backup restores into a new home, where work that was never pushed is done again", {
  tags: "main",
}, async () => {
  const { root, repo, cli, start } = await realScene({ agent: "echo hello > greeting.txt" });
  const origin = join(root, "origin");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=maintainer", "-c", "user.email=m@example.com", ...args], {
      cwd: root,
      env: { PATH: process.env.PATH },
    }).toString();
  git("init", "-q", "-b", "main", origin);
  git("-C", origin, "commit", "-q", "--allow-empty", "-m", "Start");
  // The origin refuses the push, so the work exists only in the server's home.
  git("-C", origin, "config", "receive.hideRefs", "refs/heads/kanbounce");
  const server = await start();
  await server.api("/cards", { title: "Greet", workspace_path: origin });
  await eventually(async () => expect((await server.card()).hold?.detail).toContain("could not be published"));
  repo.label("maintainer", repo.openIssue("maintainer", { title: "Greet too" }).number, "kanbounce");
  await eventually(async () => expect((await server.card(2)).lane).toBe("acceptance"));

  const file = join(root, "saved.db");
  expect(await cli(["backup", "saved.db"])).toMatchObject({ code: 0, out: expect.stringContaining("Wrote") });
  const saved = readFileSync(file);
  expect(await cli(["backup", "saved.db"])).toMatchObject({ code: 1, err: expect.stringContaining("exists already") });
  expect((await cli(["backup", "nowhere/saved.db"])).err).toContain("nowhere does not exist");
  expect([statSync(file).mode & 0o777, readFileSync(file).equals(saved)]).toEqual([0o600, true]);
  expect(readdirSync(root).filter((name) => name.startsWith("saved"))).toEqual(["saved.db"]);
  server.child.kill("SIGTERM");
  await server.exited;

  const home = join(root, "new-home");
  mkdirSync(home);
  copyFileSync(file, join(home, "board.db"));
  git("-C", origin, "config", "--unset", "receive.hideRefs");
  const restored = await start({ KANBOUNCE_HOME: home });
  await restored.api("/cards/1/unblock", {});
  await eventually(async () => expect((await restored.card()).lane).toBe("acceptance"));
  expect(git("-C", origin, "show", `${(await restored.card()).branch}:greeting.txt`)).toBe("hello\n");
  expect(await restored.card(2)).toMatchObject({ lane: "acceptance", runs: [{ state: "succeeded" }] });
});

test("a run that was waiting to push is run again after a restore, with no failure counted", async () => {
  const { root, home, start } = await realScene();
  const t = testBoard({ onDisk: true });
  const { run } = t.claim(t.create({ repo: undefined, workspace: "scratch", reviewer: null }));
  t.board.finishRun(run.id, {
    kind: "finished",
    result: {},
    work: { commit: "a".repeat(40), onto: null, changed: true },
  });
  expect(t.card(1).runs[0].state).toBe("publishing");
  mkdirSync(home);
  backUp(t.path, join(home, "board.db"));
  expect(t.card(1).runs[0].state).toBe("publishing");
  const server = await start();
  const runs = [{ state: "interrupted" }, { state: "succeeded" }];
  await eventually(async () => expect(await server.card()).toMatchObject({ failures: 0, runs }));

  writeFileSync(join(root, "damaged.db"), "Not a board.\n".repeat(500));
  expect(() => backUp(join(root, "damaged.db"), join(root, "copy.db"))).toThrow("not a database");
  expect(() => backUp(join(root, "absent.db"), join(root, "copy.db"))).toThrow("There is no board");
  expect(readdirSync(root).filter((name) => name.startsWith("copy"))).toEqual([]);
});

test("a restore lets no browser in that has signed out since the backup", () => {
  const t = testBoard({ onDisk: true });
  const sessions = new Sessions(t, "token");
  const { cookie } = sessions.beginByCode(sessions.newCode());
  expect(new Sessions(t, "token").find(cookie)).toBeDefined();
  backUp(t.path, `${t.path}.copy`);
  const store = openStore(`${t.path}.copy`);
  onTestFinished(() => store.close());
  expect(new Sessions({ store, clock: t.clock }, "token").find(cookie)).toBeUndefined();
});

needs("bwrap")(
  "an agent that fills the disk is ended, the card says so, and archiving it frees the board",
  async () => {
    const scene = await realScene({ agent: "grep -q Greedy && { cat /dev/zero > filling; sleep 100; }; touch made" });
    const smallDisk = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--size", String(48 * 2 ** 20)];
    const server = await scene.start({}, [...smallDisk, "--tmpfs", scene.home]);
    const becomes = (id, expected) => eventually(async () => expect(await server.card(id)).toMatchObject(expected));
    await server.api("/cards", { title: "Greedy", repo: "acme/widgets" });
    await becomes(1, { lane: "blocked", hold: { detail: expect.stringContaining("disk filled up") } });
    expect((await server.api("/cards", { title: "Modest", repo: "acme/widgets" })).status).toBe(201);
    await becomes(2, { hold: { reason: "disk_full" } });
    expect((await server.api("/cards/1/archive", {})).status).toBe(200);
    await becomes(2, { lane: "acceptance" });
  },
);
