/** A pull request gets only what the agent meant. */

import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { world } from "./world.js";

const FIRST_FILES = [".gitignore", "a", "sub/s"];
const changed = (w) => w.sh("git diff --name-only main card/1").split("\n");

test.each([
  "git checkout -q main",
  "git checkout -q HEAD~1",
  "git checkout -q HEAD~1; echo output > test.log",
  "git checkout -qb look main; echo x > a",
  "git bisect start HEAD HEAD~2",
  "git sparse-checkout set nothing",
])("a look at another commit is no change: %s", async (script) => {
  const w = world();
  await w.publish("touch b");
  const { head } = await w.publish("touch c");
  expect(await w.work(script)).toMatchObject({ commit: head, onto: head });
});

test.each([
  [
    "git checkout -qb side; touch b; git add b; git commit -qm b; git checkout -q -",
    "the branch side",
    "git merge -q side",
  ],
  ["touch b; git stash -qu", "the stash", "git stash pop -q"],
  [
    "git checkout -q --detach main; touch b; git add b; git commit -qm b",
    "left-by-last-run",
    "git cherry-pick left-by-last-run",
  ],
])("work that is all off the branch goes back, and is kept: %s", async (script, place, mend) => {
  const w = world();
  await w.publish("touch c");
  const { faults, work: kept } = await w.run(script);
  expect(faults).toEqual([expect.stringContaining(place)]);
  await w.publish(mend, { kept });
  expect(changed(w)).toEqual(["b", "c"]);
});

const DIVERGE =
  "git checkout -qb other; echo x > a; git commit -qam x; git checkout -q -; echo y > a; git commit -qam y";

test.each([
  ["rebase", "git rebase other"],
  ["merge", "git merge other"],
  ["cherry-pick", "git cherry-pick other"],
])("a %s that is left half done goes back, and the commits before it are kept", async (name, command) => {
  const w = world();
  const { faults, work: kept } = await w.run(`${DIVERGE}; ${command} || :`);
  expect(faults).toEqual([expect.stringContaining(`A ${name} was left half done`)]);
  await w.publish('test -z "$(git status --short)"', { kept });
  expect(w.sh("git show card/1:a")).toBe("y");
});

test("a merge of its own that lacks only the commit is done", async () => {
  const w = world();
  await w.publish(`${DIVERGE}; git merge other || :; echo both > a; git add a`);
  expect(w.sh("git show card/1:a")).toBe("both");
});

test.each([
  ["a large file", "truncate -s 51M big", "limit of 50 MB: big", "git rm -q big"],
  [
    "a nested repository",
    "git init -q app; touch app/f; git -C app add f; git -C app commit -qm f",
    "checkout: app",
    "rm -rf app",
  ],
  [
    "dependencies",
    "mkdir -p node_modules/x; touch node_modules/x/i.js",
    "dependencies: node_modules",
    "git rm -rq node_modules",
  ],
  ["too many files", "mkdir out; (cd out; seq 2001 | xargs touch)", "the limit is 2000", "git rm -rq out"],
  [
    "conflict markers",
    "printf '<<<<<<< ours\\n=======\\n>>>>>>> theirs\\n' > m",
    "conflict markers in m",
    "git rm -q m",
  ],
  ["a token's look-alike", `echo ghp_${"x".repeat(36)} > .env.example`, "in .env.example", "git rm -q .env.example"],
])("%s goes back to the author, and is in no commit once mended", async (_, mistake, fault, mend) => {
  const w = world();
  const { faults, work: kept } = await w.run(`echo wanted > b; ${mistake}; git add -A; git commit -qm all`);
  expect(faults).toEqual([expect.stringContaining(fault)]);
  await w.publish(mend, { kept });
  expect(w.sh("git log --name-only --format= main..card/1")).toBe("b");
});

test("a workflow file goes back only where the App may not push one", async () => {
  const w = world();
  const script = "mkdir -p .github/workflows; touch .github/workflows/ci.yml";
  w.branch.origin.mayPushWorkflows = async () => false;
  expect((await w.run(script)).faults).toEqual([expect.stringContaining("may not push workflow files")]);
  w.branch.origin.mayPushWorkflows = async () => true;
  expect((await w.run(script)).faults).toEqual([]);
});

test.each([
  "git worktree add -q --detach compare main",
  "echo notes > scratch.md; echo scratch.md >> .git/info/exclude",
])("what the agent's own git would not add is left out: %s", async (script) => {
  const w = world();
  await w.publish(`touch b; ${script}`);
  await w.publish("touch c");
  expect(changed(w)).toEqual(["b", "c"]);
});

test("a file that is stored with CRLF against .gitattributes is left alone, until the agent edits it", async () => {
  const w = world();
  w.sh(`printf 'x\\r\\n' > dos.txt; git add .; git commit -qm dos; echo '*.txt text' > .gitattributes
    git add .gitattributes; git commit -qm attributes`);
  await w.publish("sleep 1; touch dos.txt b; git add -A; git commit -qm b");
  expect(changed(w)).toEqual(["b"]);
  await w.publish("printf 'y\\r\\n' >> dos.txt");
  expect(w.sh("git diff --numstat main card/1 -- dos.txt")).toBe("1\t0\tdos.txt");
});

test("the checkout has the tags", async () => {
  const w = world();
  w.sh("git tag -am release v1.2; git commit -q --allow-empty -m later");
  await w.publish("git describe > version");
  expect(w.sh("git show card/1:version")).toMatch(/^v1\.2-1-g/);
});

test("a branch in the way of the card's name is found before the agent starts", async () => {
  const w = world();
  w.sh("git branch card");
  expect(await w.run('touch "$T/ran"')).toMatchObject({ kind: "interrupted", renameTo: "card-1" });
  expect(existsSync(join(w.root, "ran"))).toBe(false);
});

test("one card's unpushed work is out of another's reach", async () => {
  const w = world();
  const { work } = await w.run("echo private > b; exit 1");
  const peek = `for id in ${work.commit} $(echo private | git hash-object --stdin); do git cat-file -e $id && exit 1; done; :`;
  await w.work(peek, { card: 2 });
  await w.publish("grep -q private b", { kept: work });
  expect(changed(w)).toEqual(["b"]);
});

test("a stash and a side branch outlive a run that is cut off", async () => {
  const w = world();
  const { work: kept } = await w.run(`git checkout -qb side; touch s; git add s; git commit -qm s; git checkout -q -
    echo stashed > a; git stash -q; exit 1`);
  await w.publish("git merge -q side; git stash pop -q", { kept });
  expect(changed(w)).toEqual(["a", "s"]);
});

test("kept edits follow a push that came meanwhile", async () => {
  const w = world();
  await w.publish("touch b");
  const { work: kept } = await w.run("echo edited > a; exit 75");
  w.onBranch("touch p; git add p; git commit -qm person");
  await w.publish('test "$(git status --short)" = " M a"', { kept });
  expect(changed(w)).toEqual(["a", "b", "p"]);
});

const objectsOf = (mirror) =>
  readdirSync(join(mirror, "objects"), { recursive: true })
    .map((name) => join(mirror, "objects", name))
    .filter((path) => statSync(path).isFile());

test.each([
  ["garbled objects", (mirror) => objectsOf(mirror).map((path) => [rmSync(path), writeFileSync(path, "junk")])],
  ["lost objects", (mirror) => objectsOf(mirror).map((path) => rmSync(path))],
  ["a garbled config", (mirror) => writeFileSync(join(mirror, "config"), "[\0")],
  ["no folder at all", (mirror) => rmSync(mirror, { recursive: true })],
])("a mirror with %s is fetched again, and unpushed work is kept", async (_, damage) => {
  const w = world();
  await w.publish("echo b > b");
  const { work: kept } = await w.run("echo c > c; git add c; git commit -qm c; echo d > d; exit 1");
  damage(join(w.home, "mirrors/k.git"));
  await w.publish("true", { kept });
  expect(changed(w)).toEqual(["b", "c", "d"]);
});

test("finished cards leave nothing but the repository, and an idle mirror goes too", async () => {
  const w = world();
  const mirror = "git -C ../home/mirrors/k.git";
  await w.publish("head -c 300000 /dev/urandom > abandoned");
  const blob = w.sh("git rev-parse card/1:abandoned");
  await w.run("touch unpushed; exit 1", { card: 2 });
  w.sh("git branch -qD card/1");
  await w.runner.discard(1);
  await w.runner.workspaces.mirrors.removeIdle(Infinity);
  expect(w.sh(`${mirror} ls-tree -r --name-only refs/last/base`).split("\n")).toEqual(FIRST_FILES);
  await w.runner.discard(2);
  expect(w.sh(`${mirror} cat-file --batch-all-objects --batch-check`)).not.toContain(blob);
  await w.runner.workspaces.mirrors.removeIdle(Infinity);
  expect(["cards", "mirrors"].flatMap((name) => readdirSync(join(w.home, name)))).toEqual([]);
});
