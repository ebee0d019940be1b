import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inTime } from "../../src/runner/git/diff/compare.js";
import { step } from "../github/jobs.js";
import { tempFolder } from "../support/board.js";
import { diffWorld, finishLocal, git, localCard } from "./diff-world.js";

/** A card with a pull request, and a teammate's clone that is on its branch. */
async function withTeammate() {
  const story = await diffWorld();
  const { world, repo, hear } = story;
  await world.opened();
  const clone = tempFolder();
  git(clone, "clone", "--branch", world.card().branch, join(world.home, "github", `${repo.id}.git`), ".");
  function commit(name, ...flags) {
    writeFileSync(join(clone, name), `${name}\n`);
    git(clone, "add", "-A");
    git(clone, "commit", "-m", name, ...flags);
    return git(clone, "rev-parse", "HEAD");
  }
  async function push() {
    git(clone, "push", "--force");
    repo.refsMoved("teammate");
    await hear();
  }
  return { ...story, clone, commit, push, seen: world.card().head };
}

test("what is new since a commit, whoever pushed it and however it is written", async () => {
  const { world, diff, paths, rework, cli, commit, push, seen } = await withTeammate();
  expect(await diff(`since=${seen}`)).toMatchObject({
    files: [],
    notes: [`Nothing is new since ${seen.slice(0, 7)}.`],
  });
  const neverTheHead = commit("one.txt");
  commit("two.txt");
  await push();
  await (await rework()).finish({ files: { "six.txt": "six\n" } });

  expect(await diff(`since=${seen}`)).toMatchObject({ from: seen, commit: world.card().head, notes: [] });
  for (const written of [seen, seen.slice(0, 7), `%20${seen.toUpperCase()}%0D%0A`])
    expect(await paths(`since=${written}`)).toEqual(["one.txt", "six.txt", "two.txt"]);
  expect(await paths(`since=${neverTheHead.slice(0, 8)}`)).toEqual(["six.txt", "two.txt"]);
  const { out } = await cli.run(["diff", "K1", "--since", neverTheHead]);
  expect(out.match(/^\+\+\+ .*/gm)).toEqual(["+++ b/six.txt", "+++ b/two.txt"]);
});

test("only a commit's id is taken, and only by itself", async () => {
  const { world, cli } = await diffWorld();
  await world.opened();
  const { head } = world.card();
  const values = [
    "main",
    "HEAD",
    `${head}~1`,
    "--output=x",
    "abc",
    `${head}0`,
    `${head}&run=1`,
    `${head}&unpushed=true`,
  ];
  for (const value of values) {
    const { status, body } = await cli.get(`/cards/1/diff?since=${value}`);
    expect([value, status, body.detail]).toEqual([value, 400, expect.stringContaining("since")]);
  }
  for (const rest of [[""], [`${head}&run=1`], [head, "--run", "1"], [head, "--unpushed"]])
    expect(await cli.run(["diff", "K1", "--since", ...rest])).toMatchObject({
      out: "",
      err: expect.stringContaining("since"),
    });
});

test("unpushed work and another card's are as unknown as a commit that does not exist", async () => {
  const { world, diff, rework, cli } = await diffWorld();
  await world.labelled({ by: "stranger" });
  await (await world.nextRun("author")).finish({ files: { "widget.txt": "one\n" } });
  await cli.post("/cards/1/allow", { commit: (await diff("unpushed=true")).commit });
  await world.rest();
  await (await rework()).finish({ files: { "held.txt": "held\n" } });
  await world.labelled();
  await (await world.nextRun("author", 2)).finish({ files: { "other.txt": "other\n" } });

  for (const commit of [(await diff("unpushed=true")).commit, (await diff("", 2)).commit, "1".repeat(40)]) {
    for (const since of [commit, commit.slice(0, 7)]) {
      const { status, body } = await cli.get(`/cards/1/diff?since=${since}`);
      expect([status, body.detail]).toEqual([404, `The card's branch has not had a commit ${since}.`]);
    }
  }
});

test.for(["merge", "rebase"])("what the base brought in a %s is no news, also once the card is merged", async (how) => {
  const { repo, diff, paths, merge, clone, commit, push, seen } = await withTeammate();
  repo.push("maintainer", "main", { "base.txt": "base\n" });
  git(clone, "fetch");
  git(clone, how, "origin/main");
  commit("one.txt");
  await push();
  expect(await paths(`since=${seen}`)).toEqual(["one.txt"]);
  expect((await diff(`since=${seen}`)).notes).toEqual([
    ...(how === "rebase" ? [`The branch has been rewritten since ${seen.slice(0, 7)}.`] : []),
    expect.stringContaining("What the base brought is left out"),
  ]);
  await merge(1, "merge");
  expect(await paths(`since=${seen}`)).toEqual(["one.txt"]);
});

test("a force-push shows what it dropped", async () => {
  const { diff, merge, clone, commit, push } = await withTeammate();
  const seen = commit("dropped.txt");
  await push();
  git(clone, "reset", "--hard", "HEAD^");
  commit("kept.txt");
  await push();
  const files = [
    { path: "dropped.txt", status: "deleted" },
    { path: "kept.txt", status: "added" },
  ];
  expect(await diff(`since=${seen}`)).toMatchObject({ files });
  await merge(1, "merge");
  expect(await diff(`since=${seen}`)).toMatchObject({ files });
});

test("a replay on the card below brings no news", async () => {
  const { world, repo, planned, write, paths, pullOf, hear } = await diffWorld({ defaults: { stack: true } });
  await planned([step("a"), step("b", "a")]);
  await write(2, { "a.txt": "a\n" });
  await write(3, { "b.txt": "b\n" });
  const seen = world.card(3).head;
  repo.push("teammate", pullOf(2).head, { "more.txt": "more\n" });
  await hear();
  expect(repo.readFile("more.txt", world.card(3).head)).toBe("more\n");
  expect(await paths(`since=${seen}`, 3)).toEqual([]);
});

test("in a local repository", async () => {
  const { world, paths, rework } = await diffWorld();
  const { author } = await localCard(world, { "a.txt": "a\n" });
  await finishLocal(world, author, { "b.txt": "b\n" });
  const seen = world.card().head;
  await finishLocal(world, await rework(), { "c.txt": "c\n" });
  expect(await paths(`since=${seen.slice(0, 7)}`)).toEqual(["c.txt"]);
});

test("a diff is read again if its card is cleared away meanwhile", async () => {
  const { world, merge } = await diffWorld();
  await world.opened();
  const { mirrors } = world.runner;
  const { head } = world.card();
  const branch = world.app.branchOf(world.context.store.cards.get(1));
  const type = await inTime(mirrors, branch, async (source) => {
    await source.has(head);
    if (existsSync(mirrors.objectsOf(1))) {
      await merge(1, "squash");
      await world.until(() => !existsSync(mirrors.objectsOf(1)));
    }
    return source.git.run(["cat-file", "-t", head]);
  });
  expect(type).toBe("commit");
});
