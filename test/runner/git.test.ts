import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isBranchName } from "../../src/core/rules/pulls/rules.js";
import { sanitizeCommitMessage } from "../../src/core/text/sanitize.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { world } from "./world.js";

test("work lands on its branch, and the person's checkout and hooks are left alone", { tags: "main" }, async () => {
  const w = world();
  w.sh(`printf '#!/bin/sh\nexit 1' > .git/hooks/pre-receive; chmod +x .git/hooks/pre-receive; echo mine > a`);
  Object.assign(w.branch, { base: null, origin: { key: "k", url: join(w.repo, "sub") } });
  const work = await w.work("echo b > b; git add b; git commit -qm own; rm -r sub; echo f > sub; echo c > cache");
  expect(work).toMatchObject({ onto: null, changed: true });
  for (const _ of [1, 2]) expect(await w.push(work)).toEqual({ kind: "pushed", head: work.commit });
  expect(w.sh("git log --format='%s/%an' main..card/1")).toBe('The title/the "kanban" bot\nown/the "kanban" bot');
  expect(w.files()).toEqual([".gitignore", "a", "b", "sub"]);
  expect(w.sh("git status --short")).toBe("M a");
});

test.each([
  "a/b",
  "修正\u3000案",
  "a\u00a0b",
  "a b",
  "a\tb",
  "a..b",
  "-a",
  "a.lock",
  "a/.b",
  "a@{1}",
  "a/",
  "HEAD",
  "a*",
])("%j is a branch's name here just if it is one to git", (name) => {
  expect(isBranchName(name)).toBe(spawnSync("git", ["check-ref-format", "--branch", name], { cwd: "/" }).status === 0);
});

test("work that is given up, and a reviewer's edits, leave nothing behind but ignored files", async () => {
  const w = world();
  await w.publish("echo b > b; echo c > cache");
  const clean = 'test -z "$(git status --short)"; test ! -e junk';
  expect((await w.run(`${clean}; echo x > a; touch junk; git commit -qam bad; exit 3`)).error).toContain("code 3");
  const head = w.sh("git rev-parse card/1");
  for (const _ of [1, 2]) expect((await w.work(`${clean}; touch junk`, { role: "reviewer" })).commit).toBe(head);
  expect(await w.work(`${clean}; test -e cache; git diff main origin/main`)).toMatchObject({
    commit: head,
    onto: head,
    changed: true,
  });
  await w.runner.discard(1);
  expect(existsSync(join(w.home, "cards/1"))).toBe(false);
  expect(w.sh("git -C ../home/mirrors/k.git for-each-ref refs/kanbounce")).toBe("");
});

test("a reviewer's checkout stays only while it asks for changes, and its home outlives it", async () => {
  const w = world();
  await w.publish("echo b > b");
  const review = (script, verdict) =>
    w.work(`${script}; echo '{"summary":"Read.","verdict":"${verdict}"}' > "$KANBOUNCE_RESULT"`, { role: "reviewer" });
  await review("echo c > cache", "request_changes");
  await review("test -e cache; mkdir -p locked/in; chmod 500 locked", "approve");
  for (const runId of await w.runner.unreleased()) await w.runner.release(runId);
  const left = readdirSync(join(w.home, "cards/1")).filter((name) => name.startsWith("reviewer"));
  expect(left.sort()).toEqual(["reviewer.home", "reviewer.notes"]);
  expect(readdirSync(join(w.home, "runs"))).toEqual([]);
  await review('test ! -e cache; test -e b; test -z "$(git status --short)"', "approve");
});

test.each([
  "echo c > c; git add c; git commit -q --amend -m again",
  "git checkout -q --detach; echo c > c",
  "git checkout -qb other; echo c > c; git add c; git commit -qm c",
  "echo c > c; git add c; git commit -qm c; git checkout -q main",
  'echo c > c; rm -rf .git; ln -s "$T/my repo/.git" .git',
  "echo c > c; echo junk > .git/index; echo junk > .git/HEAD",
])("history only grows after: %s", async (script) => {
  const w = world();
  const first = await w.publish("echo b > b");
  await w.publish(script);
  expect(w.sh("git rev-parse card/1^")).toBe(first.head);
  expect(w.files()).toEqual([".gitignore", "a", "b", "c", "sub/s"]);
});

test("the server runs nothing that the agent configured", async () => {
  const w = world();
  const { faults, work: kept } =
    await w.run(`git init -q nested; cd nested; touch n; git add n; git commit -qm n; cd ..; git add nested
    git init -q fresh; touch fresh/f cache; git add -f cache; echo '* filter=x' > .gitattributes
    printf '#!/bin/sh\ntouch "%s/ran"' "$T" > "$T/hook"; chmod +x "$T/hook"
    for d in . nested; do for k in core.fsmonitor filter.x.clean; do git -C $d config $k "'$T/hook'"; done; done`);
  expect(faults).toEqual([expect.stringContaining("inside the checkout: fresh, nested")]);
  await w.publish("rm -rf fresh/.git nested/.git", { kept });
  expect(existsSync(join(w.root, "ran"))).toBe(false);
  expect(w.files()).toEqual(expect.arrayContaining(["fresh/f", "nested/n", "cache"]));
});

test("the agent's own commit messages are sanitized", async () => {
  const w = world();
  await w.publish("touch b; git add b; git commit -qm 'Fixes #7'; touch c");
  const message = w.sh("git log -1 --format=%B card/1^");
  expect(message).toBe(sanitizeCommitMessage("Fixes #7"));
  expect(message).not.toBe("Fixes #7");
});

test("a conflict with the base must be resolved, and ends in a true merge", async () => {
  const w = world();
  await w.publish("echo ours > a");
  w.sh("echo theirs > a; touch new; git add .; git commit -qm base");
  const job = { mergeBase: true };
  expect((await w.run("git commit -qam done", job)).faults[0]).toContain("conflict markers in a");
  expect((await w.run("git merge --abort", job)).faults[0]).toContain("merge was abandoned");
  await w.publish(`grep -qF '"conflicts":["a"]'; git checkout --ours a`, job);
  expect(w.sh("git rev-parse card/1^2")).toBe(w.sh("git rev-parse main"));
  expect(w.files()).toContain("new");
});

test("a person's push is merged, and a conflict with it goes back to the author", async () => {
  const w = world();
  await w.publish("touch b");
  const second = await w.work("touch c");
  w.onBranch("touch p; git add p; git commit -qm person");
  await w.push(second);
  const kept = await w.work("echo agent > a");
  w.onBranch("echo person > a; git commit -qam person");
  expect(await w.push(kept)).toEqual({ kind: "conflict", files: ["a"] });
  await w.publish("grep -q '<<<<<<<' a; echo both > a", { kept });
  expect(w.sh("git show card/1:a")).toBe("both");
  expect(w.files()).toEqual(expect.arrayContaining(["b", "c", "p"]));
});

test("what a person dropped stays dropped, however often the push is repeated", async () => {
  const w = world();
  await w.publish("touch dropped");
  const work = await w.work("echo agent > a");
  w.sh("git branch -f card/1 main");
  await w.push(work);
  expect(w.files()).not.toContain("dropped");
  expect(w.sh("git show card/1:a")).toBe("agent");
  w.onBranch("echo later > a; git commit -qam later");
  expect(await w.push(work)).toEqual({ kind: "pushed", isAltered: true, head: w.sh("git rev-parse card/1") });
});

test("a checked-out branch, a missing base and an empty repository are named", async () => {
  const w = world();
  const work = await w.work("touch b");
  w.sh("git config receive.denyCurrentBranch updateInstead; git checkout -qb card/1");
  expect(await w.push(work)).toEqual({ kind: "refused", reason: expect.stringContaining("checked out") });
  w.branch.base = "gone";
  expect((await w.run("true")).error).toContain("gone does not exist");
  w.sh("rm -rf .git; git init -q");
  w.branch.base = null;
  expect((await w.run("true")).error).toContain("is empty");
});

test.each([
  [503, "interrupted"],
  [429, "interrupted"],
  [403, "failed"],
])("HTTP %i makes a run %s, and the token goes only into the header", async (status, kind) => {
  const w = world();
  let header = "";
  const server = createServer((request, response) => {
    header = request.headers.authorization;
    response.writeHead(status, { "content-type": "text/plain" }).end(`no s3cret ${header}`);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  w.branch.origin = { key: "h", url: `http://127.0.0.1:${server.address().port}/r.git`, token: async () => "s3cret" };
  const outcome = await w.run("true");
  expect(header).toBe(`Basic ${btoa("x-access-token:s3cret")}`);
  expect(outcome).toEqual({ kind, error: expect.stringContaining("no [token] Basic [token]") });
  expect(readFileSync(join(w.home, "mirrors/h.git/config"), "utf8")).not.toMatch(/s3cret|Basic/);
});

/** Runs `script` before each git command that starts from now on. */
function beforeGit(w, script) {
  const real = w.sh("command -v git");
  mkdirSync(join(w.root, "bin"));
  writeFileSync(join(w.root, "bin/git"), `#!/bin/sh\nT='${w.root}'; git=${real}\n${script}\nexec $git "$@"`, {
    mode: 0o755,
  });
}

test("a clean checkout costs one fetch, also from a linked worktree's HEAD", async () => {
  const w = world();
  w.sh("git worktree add -qb side ../linked");
  Object.assign(w.branch, { base: null, origin: { key: "k", url: join(w.root, "linked") } });
  await w.publish("touch b");
  beforeGit(w, 'echo "$1" >> "$T/calls"');
  await w.work('cp "$T/calls" "$T/at-start"; git rev-parse origin/side');
  expect(readFileSync(join(w.root, "at-start"), "utf8")).toBe("fetch\n");
});

test("a rework lists people's commits, and starts no git for that if the branch is as it was last seen", async () => {
  const w = world();
  const { head: lastSeen } = await w.publish("touch b");
  beforeGit(w, 'echo "$1" >> "$T/calls"');
  await w.work('cp "$T/calls" "$T/at-start"', { lastSeen });
  expect(readFileSync(join(w.root, "at-start"), "utf8")).toBe("fetch\n");
  w.onBranch("touch p; git add p; git commit -qm theirs");
  await w.work("cat", { lastSeen });
  expect(JSON.parse(w.log()).unseen).toEqual([expect.stringContaining("maintainer: theirs")]);
});

test("a push that loses a race is merged and tried again", async () => {
  const w = world();
  await w.publish("touch b");
  const work = await w.work("touch c");
  const rival = w.sh("git commit-tree -p card/1 -m rival card/1^{tree}");
  beforeGit(
    w,
    `[ "$1" = push ] && env -u GIT_OBJECT_DIRECTORY $git --git-dir="$T/my repo/.git" update-ref refs/heads/card/1 ${rival}`,
  );
  expect((await w.push(work)).kind).toBe("pushed");
  expect(w.sh("git log -1 --format=%P card/1")).toBe(`${rival} ${work.commit}`);
});

test("work that conflicts with a rewritten branch is resolved on the new head", async () => {
  const w = world();
  await w.publish("touch dropped");
  const kept = await w.work("echo agent > a; touch c");
  w.onBranch("git reset -q --hard main; echo person > a; git commit -qam person");
  expect(await w.push(kept)).toEqual({ kind: "conflict", files: ["a"] });
  expect((await w.run("true", { kept })).faults[0]).toContain("conflict markers in a");
  await w.publish("echo both > a", { kept });
  expect(w.files()).toEqual([".gitignore", "a", "c", "sub/s"]);
});

test("a rewind in the instant before the push stays a rewind", async () => {
  const w = world();
  await w.publish("touch kept");
  await w.publish("touch dropped");
  const work = await w.work("touch c");
  const earlier = w.sh("git rev-parse card/1^");
  beforeGit(
    w,
    `[ "$1" = push ] && env -u GIT_OBJECT_DIRECTORY $git --git-dir="$T/my repo/.git" update-ref refs/heads/card/1 ${earlier}`,
  );
  expect((await w.push(work)).kind).toBe("pushed");
  expect(w.files()).toEqual([".gitignore", "a", "c", "kept", "sub/s"]);
});

test("work that does not descend from the head is never forced over it", async () => {
  const w = world();
  const { head } = await w.publish("touch b");
  expect((await w.push({ commit: w.sh("git rev-parse main"), onto: head, changed: true })).kind).toBe("refused");
  expect(w.sh("git rev-parse card/1")).toBe(head);
});

async function overHttp(protectedBranches) {
  const w = world();
  const clock = { now: Date.UTC(2030, 0, 1) };
  const github = new FakeGitHub({ dir: join(w.root, "github"), now: () => clock.now });
  await github.listen();
  onTestFinished(() => github.close());
  const repo = github.createRepository("acme/widgets", { protectedBranches });
  const tokens = [github.token("acme")];
  const dropToken = () => tokens.push(github.token("acme"));
  w.branch.origin = { key: "h", url: `${repo.url}.git`, token: async () => tokens.at(-1), dropToken };
  return { w, clock, repo, tokens };
}

test("a token that expires during the run is replaced for the push", async () => {
  const { w, clock, repo, tokens } = await overHttp([]);
  const work = await w.work("echo b > b");
  clock.now += 2 * 3_600_000;
  expect(await w.push(work)).toEqual({ kind: "pushed", head: work.commit });
  expect([repo.readFile("b", "card/1"), tokens.length]).toEqual(["b\n", 2]);
});

test("a push to a protected branch is refused with the reason, and the commits are kept", async () => {
  const { w, repo } = await overHttp(["card/1"]);
  const work = await w.work("echo b > b");
  expect(await w.push(work)).toEqual({ kind: "refused", reason: expect.stringContaining("GH006") });
  repo.protectedBranches.clear();
  expect(await w.push(work)).toEqual({ kind: "pushed", head: work.commit });
});
