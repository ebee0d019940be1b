import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSite as openAgentSite, shell, until } from "../runner/remote/site.js";
import { tempFolder } from "../support/board.js";
import { jobClaims } from "../support/issuer.js";
import { openSite } from "./site.js";

test("a stranger's workflow is refused, and is not told who is served", async () => {
  const { github, step, cardCount } = await openSite();
  const theirs = github.createRepository("globex/things", { roles: { owner: "admin" } });
  const { exitCode, summary } = await step(
    { command: "create", title: "Mine" },
    { claims: jobClaims(theirs, "owner") },
  );
  expect([exitCode, cardCount(), summary]).toEqual([1, 0, expect.stringContaining("add globex to `owners`")]);
  expect(summary).not.toContain("acme");
  expect(github.requests.filter(({ path }) => path.includes("globex"))).toEqual([]);
});

async function offered() {
  const site = await openAgentSite({ profiles: { writer: shell(":") }, files: { a: "one\n" } });
  site.label();
  const job = site.caller(await site.ticket());
  function serve(owners) {
    site.configure({ owners });
    site.server.reload();
  }
  return { site, job, serve, card: () => site.server.board.getCard(1) };
}

test("a job that has yet to claim its run gets nothing once its owner is removed, and that is no failure", async () => {
  const { job, serve, card } = await offered();
  serve(["globex"]);
  expect(await job.claim()).toMatchObject({ status: 409, detail: expect.stringContaining("does not serve") });
  expect(card()).toMatchObject({ lane: "ready", failures: 0, runs: [{ state: "interrupted" }] });
});

test("a job that is at work can still hand in, and its work waits for the owner", async () => {
  const { site, job, serve, card } = await offered();
  await job.claim();
  serve(["globex"]);
  const cwd = tempFolder();
  const script = `git clone -q "$0" .; echo two > a; git -c user.name=a -c user.email=a@example.com commit -qam Work
    git bundle create -q .git/work.bundle HEAD --not origin/main; git rev-parse HEAD`;
  const origin = site.repo.site.git.directory(site.repo.id);
  const commit = execFileSync("sh", ["-ec", script, origin], { cwd, encoding: "utf8" }).trim();
  await job.put("bundle", readFileSync(join(cwd, ".git/work.bundle")));
  expect(await job.handIn({ kind: "finished", result: {}, commit })).toMatchObject({ finished: true });
  expect([card().hold.reason, site.repo.pulls]).toEqual(["owner_not_served", []]);
  serve(["acme"]);
  await until(() => expect(site.repo.pulls).toHaveLength(1));
});
