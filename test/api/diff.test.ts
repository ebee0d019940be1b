import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { operator } from "../../src/core/model/actors.js";
import { step } from "../github/jobs.js";
import { tempFolder } from "../support/board.js";
import { WIDGET } from "../support/world.js";
import { diffWorld, finishLocal, git, KEY, localCard } from "./diff-world.js";

test.for(["merge", "squash"])("a card's change and each run's, before and after a %s", async (method) => {
  const { world, repo, diff, paths, rework, merge, cli } = await diffWorld();
  await world.labelled();
  expect((await diff()).unavailable).toBe("Nothing of K1 has been pushed.");
  expect((await diff("run=1")).unavailable).toBe("Run 1 is still at work.");
  await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET } });
  repo.push("maintainer", "main", { "theirs.txt": "theirs\n" });
  const second = await rework();
  git(second.path, "merge", "--no-edit", "origin/main");
  await second.finish({ files: { "six.txt": "six\n" } });

  const all = async () => [await paths(), await paths("run=1"), await paths("run=2")];
  const expected = [["six.txt", "widget.txt"], ["widget.txt"], ["six.txt"]];
  expect(await all()).toEqual(expected);
  expect(await diff()).toMatchObject({
    ...{ commit: world.card().head, from: repo.resolve("main"), complete: true, cautions: [] },
    total: { files: 2, added: 6, deleted: 0 },
  });
  for (const [query, status] of [
    ["run=9", 404],
    ["run=1&unpushed=true", 400],
    ["unpushed=1", 400],
  ]) {
    expect((await cli.get(`/cards/1/diff?${query}`)).status).toBe(status);
  }

  await merge(1, method, { deletes: true });
  await world.until(() => !existsSync(join(world.home, "cards", "1")));
  rmSync(join(world.home, "mirrors"), { recursive: true });
  expect(await all()).toEqual(expected);
  expect(existsSync(join(world.home, "cards", "1"))).toBe(false);
});

test("work that waits is shown only when asked for, redacted, and with the commit to allow", {
  tags: "main",
}, async () => {
  const { world, diff, paths, rework, cli } = await diffWorld();
  await world.labelled({ by: "stranger" });
  await (await world.nextRun("author")).finish({ files: { "widget.txt": `key = ${KEY}\n` } });
  expect(await diff()).toMatchObject({ commit: null, files: [] });
  const first = await diff("unpushed=true");
  expect(first).toMatchObject({ awaits_allow: true, cautions: ["Secrets are shown as [redacted]."] });
  for (const { files } of [first, await diff("run=1")]) expect(files[0].patch).toContain("+key = [redacted]\n");

  await (await rework()).finish({ files: { "six.txt": "six\n" } });
  expect([await paths("unpushed=true"), await paths("run=2")]).toEqual([["six.txt", "widget.txt"], ["six.txt"]]);
  expect((await diff("run=2")).awaits_allow).toBe(false);
  expect((await cli.post("/cards/1/allow", { commit: first.commit })).status).toBe(409);
  expect((await cli.run(["diff", "K1"])).err).toContain("Add --unpushed");
  const { err } = await cli.run(["diff", "K1", "--unpushed"]);
  expect((await cli.run(/kanbounce (allow .*)/.exec(err)[1].split(" "))).code).toBe(0);

  await world.rest();
  await (await rework("Seven.")).finish({ files: { "seven.txt": "seven\n" } });
  expect([await paths(), await paths("unpushed=true")]).toEqual([["six.txt", "widget.txt"], ["seven.txt"]]);
});

test("a run's change starts where an unfinished run left off, unless the card started over", async () => {
  const { world, diff, paths, cli } = await diffWorld();
  async function timeOutWith(name) {
    const { job, signal, end } = world.runner.waiting.pop();
    const workspace = await world.runner.workspaces.prepare(job, signal);
    writeFileSync(join(workspace.place.checkout, name), `${name}\n`);
    end({ kind: "timed_out", error: "Too slow.", work: (await workspace.save()).work });
    await world.rest();
  }
  await world.labelled();
  await timeOutWith("dropped.txt");
  expect(await paths("unpushed=true")).toEqual(["dropped.txt"]);
  await cli.post("/cards/1/retry", { fresh: true });
  await world.rest();
  await timeOutWith("kept.txt");
  await world.advance(600_000);
  await (await world.nextRun("author")).finish({ files: { "last.txt": "last\n" } });
  expect([await paths("run=1"), await paths("run=2"), await paths("run=3")]).toEqual([
    ["dropped.txt"],
    ["kept.txt"],
    ["last.txt"],
  ]);

  await cli.post("/cards/1/archive", {});
  await world.until(() => !existsSync(join(world.home, "cards", "1")));
  expect((await diff("run=2")).unavailable).toMatch(/^The commit \w{7} is no longer on this machine/);
  expect(await diff("run=3")).toMatchObject({ total: { files: 2 }, notes: [expect.stringContaining("earlier run")] });
});

test("a stacked card shows only its own change, also after its parent is squashed", async () => {
  const { planned, write, merge, paths } = await diffWorld({ defaults: { stack: true } });
  await planned([step("a"), step("b", "a")]);
  await write(2, { "a.txt": "a\n" });
  await write(3, { "b.txt": "b\n" });
  expect(await paths("", 3)).toEqual(["b.txt"]);
  await merge(2, "squash", { deletes: true });
  expect([await paths("", 2), await paths("", 3)]).toEqual([["a.txt"], ["b.txt"]]);
});

test("a step's whole change lacks that of a sibling which is merged, before and after a replay", async () => {
  const { world, repo, planned, write, merge, paths, pullOf, hear } = await diffWorld({ defaults: { stack: true } });
  await planned([step("a"), step("b"), step("c", "a", "b")]);
  await write(2, { "a.txt": "a\n" });
  await write(3, { "b.txt": "b\n" });
  await merge(2, "squash");
  await write(4, { "c.txt": "c\n" });
  expect(await paths("", 4)).toEqual(["c.txt"]);
  repo.push("teammate", pullOf(3).head, { "more.txt": "more\n" });
  await hear();
  expect(["a.txt", "more.txt"].map((name) => repo.readFile(name, world.card(4).head))).toEqual(["a\n", "more\n"]);
  expect(await paths("", 4)).toEqual(["c.txt"]);
  await merge(3, "squash");
  expect(repo.changedFiles(pullOf(4)).map(({ path }) => path)).toEqual(["c.txt"]);
});

test("an adopted pull request, and a fork's that is only reviewed", async () => {
  const profiles = { writer: { command: ["true"], sandbox: "none" }, critic: { command: ["true"] } };
  const { world, repo, paths, hear } = await diffWorld({ defaults: { reviewer: "critic" }, config: { profiles } });
  world.context.host.profileProblem = () => null;
  repo.push("teammate", "topic", { "mine.txt": "mine\n" });
  repo.push("stranger", "topic", { "fork.txt": "fork\n" }, { fork: "stranger" });
  const mine = repo.openPull("teammate", { title: "Mine", head: "topic" });
  const forked = repo.openPull("stranger", { title: "Theirs", head: "stranger:topic" });
  repo.push("maintainer", "main", { "later.txt": "later\n" });
  await hear();
  const adopted = await world.app.adoptPull(operator(), "acme/widgets", mine.number);
  const reviewed = await world.app.review(operator(), "acme/widgets", forked.number);
  await world.rest();
  expect([await paths("", adopted), await paths("", reviewed)]).toEqual([["mine.txt"], ["fork.txt"]]);
});

test("every kind of change to a local repository, whose own drivers and attributes have no say", async () => {
  const { world, diff, paths, cli } = await diffWorld();
  const { path, author } = await localCard(world, {
    ...{ "old.txt": WIDGET, "run.sh": "true\n", link: "plain\n", "gone.txt": "gone\n" },
    ".gitattributes": "*.js -diff\n*.txt diff=own\n",
  });
  const ran = join(tempFolder(), "ran");
  for (const key of ["diff.external", "diff.own.command", "diff.own.textconv"])
    git(path, "config", key, `touch ${ran}`);
  const at = (name) => join(author.path, name);
  chmodSync(at("run.sh"), 0o755);
  rmSync(at("link"));
  symlinkSync("run.sh", at("link"));
  const odd = ':odd "name"\n\tb/é.txt';
  await finishLocal(world, author, {
    ...{ "old.txt": null, "new.txt": WIDGET, "gone.txt": null, "logo.png": Buffer.from([0, 1, 2]), empty: "" },
    ...{ "dos.txt": "one\r\ntwo\r\n", "latin.txt": Buffer.from("caf\xE9\n", "latin1"), [odd]: "diff --git a/x b/x" },
    "trick.js": "ok\u202E\u200B\u001B[2J\rno\n",
  });

  const whole = await diff();
  const files = Object.fromEntries(whole.files.map((file) => [file.path, file]));
  expect(files).toMatchObject({
    "new.txt": { status: "renamed", former_path: "old.txt", added: 0 },
    "run.sh": { status: "modified", old_mode: "100644", new_mode: "100755" },
    link: { new_mode: "120000", patch: expect.stringMatching(/-plain\n.*\+run\.sh\n/s) },
    "gone.txt": { status: "deleted", deleted: 1, new_mode: null },
    "logo.png": { binary: true },
    empty: { status: "added", added: 0 },
    "dos.txt": { patch: expect.stringContaining("+one\r\n+two\r\n") },
    "latin.txt": { escaped: true, patch: expect.stringContaining("+caf<0xE9>\n") },
    [odd]: { added: 1, patch: expect.stringMatching(/\+diff --git a\/x b\/x\n\\ No newline at end of file\n$/) },
    "trick.js": { binary: false, added: 1 },
  });
  expect(whole.cautions).toEqual([
    "Binary content is not shown, in 1 file.",
    "Invisible characters are written out, like <U+202E>, in 2 files.",
    "Bytes that are not UTF-8 are written out, like <0xE9>, in 1 file.",
  ]);
  expect(existsSync(ran)).toBe(false);

  const piped = await cli.run(["diff", "K1"]);
  expect(piped.out).toContain("+ok<U+202E><U+200B><U+001B>[2J<CR>no\n");
  expect(piped.out).not.toContain("\u001B");
  expect(piped.err).toContain("10 files changed");
  execFileSync("git", ["apply", "--exclude=logo.png", "--check"], { cwd: path, input: piped.out, stdio: "pipe" });
  expect((await cli.run(["diff", "K1"], { columns: 80 })).out).toContain("\u001B[32m+one<CR>\u001B[39m\n");
  expect(await cli.json("diff", "K1", "--run", "1")).toMatchObject({ files: whole.files });
  expect(await cli.run(["diff", "K1", "--unpushed"])).toMatchObject({
    code: 1,
    out: "",
    err: "kanbounce: K1 has no unpushed work.\n",
  });

  git(path, "merge", "--ff-only", world.card().branch);
  expect(await paths()).toEqual(whole.files.map((file) => file.path));
});

test("a submodule's commit is shown, even where .gitmodules says to ignore it", async () => {
  const { world, repo, diff, hear } = await diffWorld({ defaults: { reviewer: "critic" } });
  const clone = tempFolder();
  git(clone, "clone", join(world.home, "github", `${repo.id}.git`), ".");
  writeFileSync(join(clone, ".gitmodules"), '[submodule "lib"]\npath = lib\nurl = ../lib\nignore = all\n');
  git(clone, "add", ".gitmodules");
  git(clone, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
  git(clone, "commit", "-m", "Add lib");
  git(clone, "push", "origin", "HEAD:refs/heads/topic");
  repo.refsMoved("teammate");
  const { number } = repo.openPull("teammate", { title: "Add lib", head: "topic" });
  await hear();
  await world.app.review(operator(), "acme/widgets", number);
  const { files, cautions } = await diff();
  expect(files[1]).toMatchObject({ new_mode: "160000", patch: expect.stringContaining("+Subproject commit 1111") });
  expect(cautions).toEqual(["What a submodule's commit holds is not shown, in 1 file."]);
});

test("past the limits, the small files are shown and the rest is owned up to", async () => {
  const { world, diff, cli } = await diffWorld();
  const { author } = await localCard(world, { "a.txt": "a\n" });
  await finishLocal(world, author, {
    "a.lock": "line\n".repeat(20_001),
    "b.min.js": `${"x".repeat(1_100_000)}\n`,
    "c.txt": "a line that is long enough to fill many chunks\n".repeat(9000),
    "d.txt": "small\n",
  });
  const { files, total, complete, cautions } = await diff();
  expect(files.map(({ patch }) => patch?.match(/^\+[^+]/gm).length ?? null)).toEqual([null, null, 9000, 1]);
  expect([total, complete]).toEqual([{ files: 4, added: 29_003, deleted: 0 }, false]);
  expect(cautions).toEqual([expect.stringMatching(/leaves out 2 of 4 files.*20,000 changed lines/)]);
  expect((await cli.run(["diff", "K1"])).err).toContain("Left out: a.lock\nLeft out: b.min.js\nThis is not the whole");
});

test("feedback on a line reaches the author with its place, and the same words may go on two lines", async () => {
  const { world, cli } = await diffWorld();
  await world.opened();
  await cli.post("/cards/1/pause", {});
  const route = (fields) => cli.post("/cards/1/route", { feedback: "Why?", ...fields });
  const place = { path: "widget.txt", line: 2, commit: world.card().head, hunk: "@@\n+two" };
  await route(place);
  expect((await route(place)).body).toEqual({ routed: false, queued: false });
  await route({ path: "widget.txt", line: 3, commit: "0123456" });
  await cli.run(["route", "K1", "Why?", "--path", "README.md", "--line", "1", "--deleted"]);
  for (const bad of [{ line: 2 }, { path: "a", line: 0 }, { path: "a", deleted: true }]) {
    expect((await route(bad)).status).toBe(400);
  }
  expect(world.card().feedback.map(({ path, line }) => `${path}:${line}`)).toEqual([
    "widget.txt:2",
    "widget.txt:3",
    "README.md:null",
  ]);
  await cli.post("/cards/1/resume", {});
  const author = await world.nextRun("author");
  expect(author.prompt).toMatch(/On `widget.txt`, line 2\.\n\n```diff\n@@\n\+two\n```/);
  expect(author.prompt).toContain("line 3 of an earlier commit.");
  expect(author.prompt).toContain("On `README.md`, line 1 of the base's version, which the change deleted.");
  await author.finish({ files: { "six.txt": "six\n" }, result: { replies: author.replies("fixed") } });
  expect(world.card().feedback.map(({ outcome }) => outcome)).toEqual(["fixed", "fixed", "fixed"]);
});

test("a key that a profile's agent is given is redacted too", async () => {
  const { world, diff } = await diffWorld({ env: { ANTHROPIC_API_KEY: "the-key-of-the-model" } });
  await world.labelled({ by: "stranger" });
  await (await world.nextRun("author")).finish({ files: { "widget.txt": "key = the-key-of-the-model\n" } });
  expect((await diff("unpushed=true")).files[0].patch).toContain("+key = [redacted]\n");
});
