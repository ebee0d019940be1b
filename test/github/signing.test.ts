import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { createWorld } from "../support/world.js";

vi.setConfig({ testTimeout: 90_000 });

const git = (w, ...args) =>
  execFileSync("git", args, { cwd: w.repo.site.git.directory(w.repo.id), encoding: "utf8" }).trim();
const requireSignatures = (w) => w.repo.addRuleset({ branches: ["*"], rules: [{ type: "required_signatures" }] });

/** For each commit of the branch, whether it is signed, and signed off by its author alone. */
function history(w, branch) {
  return git(w, "rev-list", "--topo-order", `main..${branch}`)
    .split("\n")
    .map((commit) => {
      const [author, trailers] = git(
        w,
        "log",
        "-1",
        "--format=%an <%ae>|%(trailers:key=Signed-off-by,valueonly)",
        commit,
      ).split("|");
      return git(w, "cat-file", "commit", commit).includes("\ngpgsig ") && author === trailers;
    });
}

test("where a rule asks for it GitHub signs each commit, and a person's push stays as it is", {
  tags: "main",
}, async () => {
  const w = await createWorld({ defaults: { sign_off: true } });
  requireSignatures(w);
  const { pull } = await w.accepted();
  const first = pull.headSha;
  await w.say("maintainer", pull.number, "Count further.");
  const run = await w.nextRun("author");
  expect(run.prompt).toContain(`at ${first}.`);
  const pushed = w.repo.push("teammate", pull.head, { "theirs.txt": "theirs" });
  await run.finish({ files: { "more.txt": "six" } });
  expect(git(w, "rev-parse", `${pull.head}^1`, `${pull.head}^2^`)).toBe(`${pushed}\n${first}`);
  expect(history(w, pull.head).sort()).toEqual([false, true, true, true]);
  expect(git(w, "for-each-ref", "refs/kanbounce")).toBe("");
  expect((await w.nextRun("reviewer")).prompt).toContain(`at ${pull.headSha}.`);
});

test.each([
  ["git-receive-pack", 1],
  ["git/commits", 1],
  ["git/refs/", 1],
  ["git-receive-pack", 2],
  ["git-receive-pack", 3],
  ["pulls", 1],
])("losing the answer to %s, call %i, still makes one signed commit", async (step, nth) => {
  const w = await createWorld({ defaults: { sign_off: true, sign_commits: true } });
  w.expectsTrouble = true;
  await w.labelled();
  let seen = 0;
  w.github.fault = ({ method, path }) =>
    method !== "GET" && path.includes(step) && ++seen === nth ? { status: 502, after: true } : undefined;
  await (await w.nextRun("author")).finish({ files: { "widget.txt": "one" } });
  await w.advance(10_000);
  expect(seen).toBeGreaterThanOrEqual(nth);
  expect(history(w, w.repo.pulls[0].head)).toEqual([true]);
  expect(git(w, "for-each-ref", "refs/kanbounce")).toBe("");
  expect(w.card().lane).toBe("review");
});

test("a run with too many commits to sign becomes one", async () => {
  const w = await createWorld({ defaults: { sign_off: true, sign_commits: true } });
  await w.labelled();
  const run = await w.nextRun("author");
  execFileSync("sh", ["-ec", "for n in $(seq 31); do echo $n > n; git add n; git commit -qm $n; done"], {
    cwd: run.path,
  });
  await run.finish();
  expect(history(w, w.repo.pulls[0].head)).toEqual([true]);
  expect(w.repo.readFile("n", w.repo.pulls[0].head)).toBe("31\n");
});

test("a GitHub that does not sign, or a rule that came too late to be seen, blocks the card and keeps the work", async () => {
  const w = await createWorld({ defaults: { sign_commits: true } });
  w.repo.signsCommits = false;
  await w.labelled();
  await (await w.nextRun("author")).finish({ files: { "widget.txt": "one" } });
  expect(w.card()).toMatchObject({ lane: "blocked", turn: { detail: expect.stringContaining("web commit signing") } });
  expect(git(w, "for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");

  const late = await createWorld();
  await late.labelled();
  const run = await late.nextRun("author");
  requireSignatures(late);
  await run.finish({ files: { "widget.txt": "one" } });
  expect(late.card().turn.detail).toContain("verified signatures");
});
