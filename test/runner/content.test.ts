import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { nameOnHost } from "../../src/runner/git/content/sources.js";
import { sleeper, world } from "./world.js";

vi.setConfig({ testTimeout: 60_000 });

const oidOf = (text) => createHash("sha256").update(text).digest("hex");
const stored = (text) => `.git/lfs/objects/${oidOf(text).replace(/^(..)(..).*/, "$1/$2/$&")}`;
const pointerTo = (text) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${oidOf(text)}\nsize ${text.length}`;

async function conventionsOf(w) {
  await w.work('cp "$KANBOUNCE_BRIEF" "$T/brief"');
  return JSON.parse(readFileSync(join(w.root, "brief"), "utf8")).conventions;
}

/** Puts a git on PATH that first runs `script`. */
function wrapGit(w, script) {
  const real = w.sh("command -v git");
  mkdirSync(join(w.root, "bin"));
  writeFileSync(join(w.root, "bin/git"), `#!/bin/sh\n${script}\nexec ${real} "$@"\n`, { mode: 0o755 });
}

test.each([
  ".github/PULL_REQUEST_TEMPLATE.md",
  "pull_request_template.txt",
  "docs/Pull_Request_Template.md",
  "PULL_REQUEST_TEMPLATE",
])("the brief has the template at %s, and the base's latest subjects", async (path) => {
  const w = world();
  w.sh(
    `mkdir -p .github docs; printf '\\357\\273\\277## Why\\r\\n' > ${path}; git add .; git commit -qm 'docs: add it'`,
  );
  expect(await conventionsOf(w)).toEqual({
    pr_templates: [{ path, text: "## Why" }],
    commit_subjects: ["docs: add it", "first"],
  });
});

test("templates come from the base alone, through no link, and cut to size", async () => {
  const w = world();
  w.sh(`mkdir -p .github/PULL_REQUEST_TEMPLATE; ln -s ../a .github/pull_request_template.md; ln -s sub docs
    echo linked > sub/pull_request_template.md; seq 9000 > .github/PULL_REQUEST_TEMPLATE/bug.md; git add .; git commit -qm more`);
  await w.publish("echo mine > pull_request_template.md");
  const { pr_templates: templates, commit_subjects: subjects } = await conventionsOf(w);
  expect(templates.map(({ path, text }) => [path, text.length])).toEqual([
    [".github/PULL_REQUEST_TEMPLATE/bug.md", 8000],
  ]);
  expect(subjects).toEqual(["more", "first"]);
});

test("a rework of a plain repository starts git only to fetch", async () => {
  const w = world();
  wrapGit(w, `echo "$1" >> '${w.root}/calls'`);
  await w.publish("echo b > b");
  rmSync(join(w.root, "calls"));
  await w.work('cp "$T/calls" "$T/before"');
  expect(readFileSync(join(w.root, "before"), "utf8")).toBe("fetch\n");
});

test("the agent's commits and the server's merge are signed off once, and a person's is left alone", async () => {
  const w = world();
  w.branch.signOff = true;
  await w.publish("echo b > b");
  const work = await w.work(`echo c > c; git add c; git commit -qsm own; echo d > d; git add d
    git commit -qm 'other' -m 'Refs: 12' --author 'tool <tool@example.com>'; echo e > e`);
  w.onBranch("echo p > p; git add p; git commit -qm person");
  const person = w.sh("git rev-parse card/1");
  const pushed = await w.push(work);
  expect(await w.push(work)).toEqual(pushed);
  expect(w.sh("git rev-parse card/1 card/1^")).toBe(`${pushed.head}\n${person}`);
  const log = w.sh("git log --format='%an <%ae>|%(trailers:key=Signed-off-by,valueonly,separator=+)' main..card/1");
  const commits = log.split("\n").map((line) => line.split("|"));
  expect(commits).toHaveLength(6);
  for (const [author, trailer] of commits) expect(trailer).toBe(author.startsWith("maintainer") ? "" : author);
  expect((await w.work("true")).onto).toBe(pushed.head);
});

test("sign-off spares the commits of a base that was rewritten during the run", async () => {
  const w = world();
  w.branch.signOff = true;
  const base = w.sh("git rev-parse main");
  const work = await w.work("echo b > b");
  w.sh("git commit -q --amend -m reworded");
  await w.work("true", { card: 2 });
  await w.push(work);
  expect(w.sh("git rev-parse card/1^")).toBe(base);
});

test("a run is told of kept work that cannot be read, and starts without it", async () => {
  const w = world();
  const kept = await w.work("echo b > b");
  rmSync(join(w.home, "cards/1/objects"), { recursive: true });
  await w.publish(`grep -qF '"kept":"lost"'; test ! -e b; echo c > c`, { kept });
  expect(w.files()).toEqual([".gitignore", "a", "c", "sub/s"]);
});

test("git does not outlive a server that exits without waiting for it", async () => {
  const w = world();
  const { command, count } = sleeper();
  wrapGit(w, command);
  const script = `const { Git } = await import("./src/runner/git/commands/command.ts");
    Git.bare(process.argv[1], { PATH: process.argv[2] }).attempt(["push"]);
    process.stdin.on("end", () => process.exit(0)).resume();`;
  const flags = ["--import", "./test/simulation/typescript.mjs", "--input-type=module", "-e"];
  const server = spawn(process.execPath, [...flags, script, w.root, w.options.env.PATH]);
  await vi.waitFor(() => expect(count()).toBe(1), 30_000).finally(() => server.stdin.end());
  await once(server, "exit");
  await vi.waitFor(() => expect(count()).toBe(0), 10_000);
});

test("a local repository lends its submodules and LFS objects, and gets the new ones", async () => {
  const w = world();
  w.sh(`git init -q ../lib; (cd ../lib; echo l > l; git add l; git commit -qm l)
    git -c protocol.file.allow=always submodule -q add ../lib libs/lib; echo '*.bin filter=lfs' > .gitattributes
    for n in same edited; do echo '${pointerTo("old")}' > $n.bin; done
    mkdir -p $(dirname ${stored("old")}); printf old > ${stored("old")}; git add .; git commit -qm content`);
  const ready = 'test "$(cat same.bin libs/lib/l)" = oldl; test -z "$(git status --short)"';
  const setup = ["sh", "-ec", `${ready}; git submodule update --init`];
  await w.publish(`${ready}; printf new > new.bin; git add -A; git commit -qm own; printf more > edited.bin`, {
    setup,
  });
  expect(w.sh("git diff --name-only main card/1")).toBe("edited.bin\nnew.bin");
  expect(w.sh("git show card/1^:new.bin card/1:edited.bin")).toBe(`${pointerTo("new")}\n${pointerTo("more")}`);
  expect(w.sh(`cat ${stored("new")} ${stored("more")}`)).toBe("newmore");

  // A link that one run leaves on the way to a submodule is not followed by the next.
  await w.run('mkdir -p "$T/outside/lib"; rm -rf libs; ln -s "$T/outside" libs; exit 1');
  const unchanged = await w.work(`${ready}; test "$(cat new.bin)" = new`);
  expect(unchanged.commit).toBe(unchanged.onto);
  expect(existsSync(join(w.root, "outside/lib/l"))).toBe(false);

  const moved = await w.run("git -C libs/lib commit -q --allow-empty -m mine; git commit -qam pin");
  expect(moved.faults[0]).toContain("The submodule libs/lib was moved");
  expect(await w.publish(`echo '${pointerTo("nowhere")}' > made-up.bin`)).toEqual({
    kind: "refused",
    reason: expect.stringContaining(oidOf("nowhere")),
  });
});

function withSubmodule() {
  const w = world();
  w.sh(`git init -q ../lib; (cd ../lib; echo old > l; echo built > .gitignore; git add .; git commit -qm old; echo l > l; git commit -qam l)
    git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm lib`);
  return w;
}

test.each([
  ["echo mended > lib/l", /: lib\/l\.\n.*\+mended/s],
  ["touch lib/new", /: lib\/new\./],
  ["rm lib/l", /: lib\/l\./],
  ["rm -rf lib", /: lib\./],
  ["echo mended > lib/l; git -C lib commit -qam mended", /: lib\/l\./],
  ["git -C lib checkout -q HEAD^", /: lib\/l\..*commit that move/s],
  ["echo mended > lib/l; rm -rf lib/.git", /: lib\/l\./],
])("an edit inside a submodule goes back to its author, with the rest kept: %s", async (edit, fault) => {
  const w = withSubmodule();
  const { faults, work: kept } = await w.run(`touch b; ${edit}`);
  expect(faults).toEqual([expect.stringMatching(fault)]);
  await w.publish("grep -qx l lib/l", { kept });
  expect(w.sh("git diff --name-only main card/1")).toBe("b");
});

test.each([
  ["touch lib/built lib/cache b", "b"],
  ["git -C lib checkout -q HEAD^; git commit -qam back", "lib"],
  ["git rm -qf lib; git commit -qm gone", ".gitmodules\nlib"],
])("what a setup left in a submodule is no edit, nor is: %s", async (change, files) => {
  const w = withSubmodule();
  await w.publish(change, { setup: ["touch", "lib/generated"] });
  expect(w.sh("git diff --name-only main card/1")).toBe(files);
});

test.each([
  ["../lib", "acme/lib"],
  ["../../other/lib.js.git", "other/lib.js"],
  ["https://GitHub.com/acme/lib/", "acme/lib"],
  ["git@github.com:acme/.github.git", "acme/.github"],
  ["ssh://git@github.com:22/acme/lib.git", "acme/lib"],
  ["https://github.com.example.com/acme/lib", null],
  ["https://github.com@example.com/acme/lib", null],
  ["https://github.com:8443/acme/lib", null],
  ["git@example.com:acme/lib.git", null],
  ["file:///srv/acme/lib", null],
  ["/srv/lib", null],
  ["./lib", null],
  ["", null],
])("the submodule address %j means %s", (address, name) => {
  expect(nameOnHost("https://github.com/acme/widgets.git", address)).toBe(name);
});
