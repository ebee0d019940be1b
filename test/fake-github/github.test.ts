import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { App, Octokit } from "octokit";
import { afterEach, expect, test } from "vitest";
import { GIT_ENV } from "../../src/fake-github/git/bare.js";
import { FakeGitHub } from "../../src/fake-github/index.js";

const at = { owner: "acme", repo: "widgets" };
const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

async function scene({ listen = false } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "stand-in-"));
  const clock = { now: Date.UTC(2030, 0, 1, 0, 0, 0, 250) };
  const github = new FakeGitHub({ dir, now: () => clock.now });
  cleanups.push(() => github.close().then(() => rmSync(dir, { recursive: true })));
  if (listen) await github.listen();
  const repo = github.createRepository("acme/widgets", {
    roles: { maintainer: "maintain", reader: "read" },
    files: { "a.txt": "one\ntwo\nthree\n", ".github/kanbounce.yml": "label: go\n" },
    protectedBranches: ["main"],
  });
  const Client = Octokit.defaults({
    baseUrl: github.apiUrl,
    request: listen ? {} : { fetch: github.fetch },
    retry: { enabled: false },
    throttle: { enabled: false },
  });
  const { id: appId, privateKey, webhookSecret: secret } = github.app;
  const app = new App({ appId, privateKey, webhooks: { secret }, Octokit: Client });
  const octokit = await app.getInstallationOctokit(repo.installation.id);
  const events = () => github.webhooks.all.map(({ event, action }) => (action ? `${event}.${action}` : event));
  return { dir, clock, github, repo, app, octokit, rest: octokit.rest, Client, events };
}

test("a branch pushed with git becomes a pull request whose merge closes the issue", async () => {
  const { dir, github, repo, rest, events } = await scene({ listen: true });
  const issue = repo.openIssue("maintainer", { title: "Add b", labels: ["go"] });
  const git = (...args) =>
    execa("git", ["-c", "user.name=agent", "-c", "user.email=agent@example.invalid", ...args], {
      cwd: join(dir, args[0] === "clone" ? "" : "clone"),
      env: { ...GIT_ENV, GIT_TERMINAL_PROMPT: "0" },
      extendEnv: false,
    });
  await expect(git("clone", `${repo.url}.git`, "clone")).rejects.toThrow(/Username/);
  await git("clone", `${repo.url.replace("//", `//x-access-token:${github.token("acme")}@`)}.git`, "clone");
  writeFileSync(join(dir, "clone", "b.txt"), "b\n");
  await git("add", ".");
  await git("commit", "-m", "Add b");
  await expect(git("push", "origin", "HEAD:main")).rejects.toThrow(/GH006/);
  await git("push", "origin", "HEAD:refs/heads/work/b");

  const opening = { ...at, title: "Add b", head: "work/b", base: "main", body: "Closes #1" };
  const { data: pull } = await rest.pulls.create(opening);
  await expect(rest.pulls.create(opening)).rejects.toThrow(/already exists/);
  await git("commit", "--allow-empty", "-m", "Again");
  await git("push", "origin", "HEAD:work/b");
  const { data: ref } = await rest.git.getRef({ ...at, ref: "heads/work/b" });
  expect(repo.pull(pull.number).headSha).toBe(ref.object.sha);
  repo.merge("maintainer", pull.number);

  expect(repo.readFile("b.txt")).toBe("b\n");
  const { data: timeline } = await rest.issues.listEventsForTimeline({ ...at, issue_number: issue.number });
  expect(timeline.map(({ event }) => event)).toEqual(["labeled", "cross-referenced", "closed"]);
  expect(events().join(" ")).toBe(
    "issues.opened issues.labeled push pull_request.opened push pull_request.synchronize pull_request.closed push issues.closed",
  );
});

test("inline comments follow their lines, go out of date, and their threads can be resolved", async () => {
  const { github, repo, rest, octokit } = await scene();
  repo.push("maintainer", "topic", { "a.txt": "one\n2\nthree\n" });
  await rest.pulls.create({ ...at, title: "Digits", head: "topic", base: "main" });
  const pull = { ...at, pull_number: 1 };
  await expect(rest.pulls.createReview({ ...pull, event: "APPROVE" })).rejects.toThrow(/your own/);
  const outside = [{ path: "a.txt", line: 9, body: "Here" }];
  await expect(rest.pulls.createReview({ ...pull, event: "COMMENT", comments: outside })).rejects.toThrow(/Line/);

  const comments = [2, 3].map((line) => ({ path: "a.txt", line, body: "Why?" }));
  const review = repo.review("maintainer", 1, { state: "changes_requested", comments });
  expect(JSON.parse(github.webhooks.all.at(-3).body).review).toMatchObject({ state: "changes_requested", body: null });
  repo.push("maintainer", "topic", { "a.txt": "zero\none\nII\nthree\n" });
  await rest.pulls.createReplyForReviewComment({ ...pull, comment_id: review.comments[0].id, body: "Fixed" });
  expect((await rest.pulls.listReviewComments(pull)).data).toMatchObject([
    { line: null, original_line: 2, diff_hunk: "@@ -1,3 +1,3 @@\n one\n-two\n+2" },
    { line: 4, original_line: 3 },
    { in_reply_to_id: review.comments[0].id },
  ]);
  expect((await rest.pulls.listReviews(pull)).data.map(({ state }) => state)).toEqual([
    "CHANGES_REQUESTED",
    "COMMENTED",
  ]);

  const { repository } = await octokit.graphql.paginate(
    `query($owner: String!, $name: String!, $number: Int!, $cursor: String) { repository(owner: $owner, name: $name) {
      pullRequest(number: $number) { reviewThreads(first: 1, after: $cursor) { nodes { id } pageInfo { hasNextPage endCursor } } } } }`,
    { owner: "acme", name: "widgets", number: 1 },
  );
  await octokit.graphql(
    "mutation($threadId: ID!) { resolveReviewThread(input: {threadId: $threadId}) { thread { id } } }",
    {
      threadId: repository.pullRequest.reviewThreads.nodes[1].id,
    },
  );
  expect([...repo.resolvedThreads]).toEqual([review.comments[1].id]);
});

test("a conflict shows on the second read, and a re-run hides a failed check", async () => {
  const { repo, rest } = await scene();
  const sha = repo.push("reader", "topic", { "a.txt": "mine\n" }, { fork: "reader" });
  repo.openPull("reader", { title: "Mine", head: "reader:topic" });
  repo.push("maintainer", "main", { "a.txt": "theirs\n" });
  const read = async () => (await rest.pulls.get({ ...at, pull_number: 1 })).data.mergeable;
  expect([await read(), await read()]).toEqual([null, false]);

  const failed = repo.checkRun(sha, { name: "test", conclusion: "failure", log: "1 failed\n" });
  expect((await rest.actions.downloadJobLogsForWorkflowRun({ ...at, job_id: failed.id })).data).toBe("1 failed\n");
  repo.rerun(failed.id, { conclusion: "success" });
  const { data: own } = await rest.checks.create({ ...at, name: "board", head_sha: sha });
  await rest.checks.update({ ...at, check_run_id: own.id, conclusion: "neutral" });
  expect((await rest.checks.listForRef({ ...at, ref: sha })).data.check_runs).toMatchObject([
    { name: "board", conclusion: "neutral" },
    { name: "test", conclusion: "success", pull_requests: [] },
  ]);
  expect((await rest.repos.getCombinedStatusForRef({ ...at, ref: sha })).data.state).toBe("pending");
});

test("lists come in pages, a 304 is free, and a renamed repository is still found", async () => {
  const { repo, rest, octokit } = await scene();
  repo.openIssue("reader", { title: "Talk" });
  for (let count = 0; count < 31; count++) repo.comment("reader", 1, `Comment ${count}`);
  repo.rename("maintainer", "gadgets");
  const issue = { owner: "ACME", repo: "widgets", issue_number: 1 };
  expect(await octokit.paginate(rest.issues.listComments, issue)).toHaveLength(31);
  const { data, headers } = await rest.issues.listComments(issue);
  expect(data).toHaveLength(30);
  expect(data[0].created_at).toBe("2030-01-01T00:00:00Z");
  await expect(
    rest.issues.listComments({ ...issue, headers: { "if-none-match": headers.etag } }),
  ).rejects.toMatchObject({
    status: 304,
    response: { headers: { "x-ratelimit-used": "3" } },
  });
  expect((await octokit.request(`GET /repositories/${repo.id}`)).data.full_name).toBe("acme/gadgets");
  const raw = await rest.repos.getContent({ ...at, path: ".github/kanbounce.yml", mediaType: { format: "raw" } });
  expect(raw.data).toBe("label: go\n");
  expect((await rest.users.getByUsername({ username: "kanbounce[bot]" })).data.type).toBe("Bot");
});

test("a token reaches its own installation, for an hour, within its quota", async () => {
  const { clock, github, app, Client } = await scene();
  github.createRepository("other/things");
  expect((await app.octokit.rest.apps.listInstallations()).data).toHaveLength(2);
  const { rest } = new Client({ auth: github.token("acme") });
  await expect(rest.apps.getAuthenticated()).rejects.toMatchObject({ status: 401 });
  await expect(rest.repos.get({ owner: "other", repo: "things" })).rejects.toMatchObject({ status: 404 });
  github.suspendInstallation("maintainer", "acme");
  await expect(rest.repos.get(at)).rejects.toThrow(/suspended/);
  github.unsuspendInstallation("maintainer", "acme");
  github.rateLimit = 2;
  expect((await rest.repos.getCollaboratorPermissionLevel({ ...at, username: "Maintainer" })).data.permission).toBe(
    "write",
  );
  await expect(rest.repos.get(at)).rejects.toThrow(/rate limit/);
  clock.now += 3_600_000;
  await expect(rest.repos.get(at)).rejects.toMatchObject({ status: 401 });
});

test("answers and signed webhooks can be lost, and webhooks sent again in any order", async () => {
  const { github, repo, app, rest } = await scene();
  const heard = [];
  app.webhooks.onAny(({ name }) => heard.push(name));
  github.transport = ({ guid, event, body, signature }) =>
    app.webhooks.verifyAndReceive({ id: guid, name: event, payload: body, signature });
  github.webhooks.hold();
  repo.openIssue("maintainer", { title: "Quiet" });
  github.fault = ({ path }) => (path.endsWith("/comments") ? { status: 502, after: true } : undefined);
  await expect(rest.issues.createComment({ ...at, issue_number: 1, body: "Hi" })).rejects.toMatchObject({
    status: 502,
  });
  expect(repo.comments).toMatchObject([{ author: github.app.botLogin, body: "Hi" }]);
  await github.delivered();
  expect(heard).toEqual([]);
  await github.webhooks.send(...github.webhooks.lose().reverse());
  expect(heard).toEqual(["issue_comment", "issues"]);
});
