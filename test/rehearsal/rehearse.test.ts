import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { appOf } from "../../src/config/server.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { MANIFEST } from "../../src/github/manifest.js";
import { runRehearsal } from "../../src/rehearsal/rehearse.js";
import { startCli } from "../cli/world.js";
import { folderWith } from "../config/scratch.js";
import { appEnvironment } from "../support/app-environment.js";

const STEPS = ["installation", "issue", "push", "pull request", "check", "review comment", "reply", "clean-up"];

async function scene(options = {}) {
  const folder = folderWith({});
  const github = new FakeGitHub({ dir: join(folder, "github") });
  const { host } = new URL(await github.listen());
  onTestFinished(() => github.close());
  const repo = github.createRepository("acme/widgets", { roles: { maintainer: "admin" }, ...options });
  const env = { ...appEnvironment(folder, github.app), PATH: process.env.PATH, GHE_HOST: host, GHE_PROTOCOL: "http" };
  const run = (args, stdin = "") => startCli(["rehearse", ...args], { env, folder, stdin }).ended;
  async function rehearse() {
    const { code, out } = await run(["acme/widgets", "--yes", "--json"]);
    const report = JSON.parse(out);
    expect(report.steps.map(({ name }) => name)).toEqual(STEPS);
    expect(code).toBe(report.ok ? 0 : 1);
    return { ...report, failures: failuresIn(report) };
  }
  /** What is open, and the branches but the default one. */
  const remains = () => [
    ...repo.numbered.filter(({ state }) => state === "open").map(({ number }) => `#${number}`),
    ...repo.refsUnder("refs/heads/").flatMap(([ref]) => (ref === "refs/heads/main" ? [] : ref)),
  ];
  /** Calls `act` as such a request arrives. What it returns is the fault. */
  function on(pattern, act) {
    github.fault = ({ method, path }) => (pattern.test(`${method} ${path}`) ? act() : undefined);
  }
  return { github, repo, env, run, rehearse, remains, on };
}

const failuresIn = ({ steps }) => steps.flatMap((s) => (s.status === "fail" ? `${s.name}: ${s.detail}` : []));
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("every step is ticked, nothing is merged or left, and the repository's own work and settings are ignored", async () => {
  const { repo, run, remains } = await scene({ files: { ".github/kanbounce.yml": "author: absent\n" } });
  repo.openIssue("maintainer", { title: "Real work", labels: ["kanbounce"] });
  const main = repo.branchHead("main");
  const { code, out, err } = await run(["acme/widgets"], "y\n");
  expect(err).toMatch(/will create.*may start the repository's CI.*Go on\?/s);
  expect(
    [...out.matchAll(/^ok +(.+?):/gm)].map(([, name]) => name),
    out,
  ).toEqual(STEPS);
  expect(code).toBe(0);
  expect(remains()).toEqual(["#1"]);
  expect(repo.comments.filter(({ number }) => number === 1)).toEqual([]);
  expect(repo.issue(2).labels).toEqual([]);
  expect(repo.branchHead("main")).toBe(main);
  expect(repo.pulls).toMatchObject([{ merge: null, draft: true }]);
  expect(repo.inlineComments.map(({ inReplyTo }) => inReplyTo)).toEqual([null, repo.inlineComments[0].id]);
  expect(new Set(repo.checkRuns.map(({ conclusion }) => conclusion))).toEqual(new Set(["neutral"]));
});

test.each([
  ["acme/widgets", "n\n", "Nothing was created."],
  ["acme/widgets", "\n", "Nothing was created."],
  ["acme/widgets", "", "Add --yes"],
  ["acme/..", "y\n", "not of the form OWNER/NAME"],
])("for %s and the answer %j GitHub is not called", async (name, answer, words) => {
  const { github, run } = await scene();
  expect(await run([name], answer)).toEqual({ code: 1, out: "", err: expect.stringContaining(words) });
  expect(github.requests).toEqual([]);
});

test.each(Object.entries(MANIFEST.default_permissions))("a lack of %s: %s is named first", async (name, level) => {
  const { github, repo, rehearse } = await scene();
  if (level === "write") github.app.permissions[name] = "read";
  else delete github.app.permissions[name];
  expect((await rehearse()).failures).toEqual(matching(`^installation: The installation lacks ${name}: ${level}\\.`));
  expect(repo.numbered).toEqual([]);
});

test("a repository that the App is not on is named", async () => {
  const { rehearse } = await scene({ installed: false });
  expect((await rehearse()).failures).toEqual(matching(/^installation: .*not installed on acme\/widgets/));
});

test("a permission that GitHub refuses on the way is named at its step", async () => {
  const { github, rehearse, remains, on } = await scene();
  on(/^POST .*\/issues$/, () => void Object.assign(github.app.permissions, { checks: "read" }));
  expect((await rehearse()).failures).toEqual(matching(/^check: .*needs the permission checks: write/));
  expect(remains()).toEqual([]);
});

test("a ruleset in the way is named", async () => {
  const { repo, rehearse, remains } = await scene();
  repo.addRuleset({ name: "No branches", branches: ["kanbounce/*"], rules: [{ type: "creation" }] });
  expect((await rehearse()).failures).toEqual(matching(/^push: The ruleset "No branches".*bypass list/));
  expect(remains()).toEqual([]);
});

test("a branch that cannot be deleted is listed, and the rest is removed", async () => {
  const { repo, rehearse, remains } = await scene();
  repo.addRuleset({ branches: ["kanbounce/*"], rules: [{ type: "deletion" }] });
  const { failures, left } = await rehearse();
  expect(failures).toEqual(matching(/^clean-up/));
  expect(left).toEqual(matching(/^the branch kanbounce\/k1-.*Cannot delete this branch/));
  expect(remains()).toEqual(matching(/^refs\/heads\/kanbounce\//));
});

test.each(["issues", "git-receive-pack", "pulls"])("Ctrl-C during the POST to %s leaves nothing", async (path) => {
  const { repo, rehearse, remains, on } = await scene();
  const listeners = process.listenerCount("SIGINT");
  on(
    new RegExp(`^POST .*/${path}$`),
    () => void process.listeners("SIGINT").findLast(({ name }) => name === "interrupt")(),
  );
  expect(await rehearse()).toMatchObject({ failures: matching(/It was interrupted/), left: [] });
  expect(repo.numbered).not.toEqual([]);
  expect(remains()).toEqual([]);
  expect(process.listenerCount("SIGINT")).toBe(listeners);
});

test("an issue whose answer was lost is closed, and the report has no secret or control character", async () => {
  const { github, repo, run, on } = await scene();
  const secrets = [github.token("acme"), github.app.webhookSecret, "user:password"];
  const message = `\u001B[2JOops ${secrets[0]} ${secrets[1]} http://${secrets[2]}@proxy.invalid`;
  on(/^POST .*\/issues$/, () => ({ status: 502, after: true, message }));
  const { out } = await run(["acme/widgets", "--yes"]);
  expect(out).toContain("issue: Oops [redacted] [redacted] http://[redacted]@proxy.invalid");
  expect(repo.numbered).toMatchObject([{ state: "closed" }]);
});

test("when the time runs out it gives the last error, and cleans up", async () => {
  const { env, remains, on } = await scene();
  on(/^GET .*\/issues\/1$/, () => (remains().length > 0 ? { status: 503, message: "Unavailable" } : undefined));
  const limits = { stepsMs: 3000, stopMs: 5000, cleanUpMs: 5000 };
  const { signal } = new AbortController();
  const report = await runRehearsal({ repo: "acme/widgets", app: appOf(env), env, signal, onStep() {}, limits });
  expect(failuresIn(report)).toEqual(["issue: The time ran out. The last error: Unavailable"]);
  expect(remains()).toEqual([]);
});
