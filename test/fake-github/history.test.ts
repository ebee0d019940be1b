import { expect, test } from "vitest";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { folderWith } from "../config/scratch.js";

function scene() {
  const clock = { now: Date.UTC(2030, 0, 1) };
  const github = new FakeGitHub({ dir: folderWith({}), now: () => clock.now });
  const [repo, other] = ["acme/widgets", "acme/other"].map((name) => github.createRepository(name));
  const headers = { authorization: `token ${github.token("acme")}` };
  const call = (path, { body, ...init } = {}) =>
    github.fetch(`${repo.apiUrl}${path}`, { headers, body: JSON.stringify(body), ...init });
  const read = async (path, init) => (await call(path, init)).json();
  const sent = (action) => JSON.parse(github.webhooks.all.findLast((each) => each.action === action).body);
  repo.openIssue("ann", { title: "First" });
  repo.openIssue("ann", { title: "Second", body: "See #1." });
  repo.comment("bob", 2, "Hello.");
  return { clock, github, repo, other, call, read, sent };
}

test("a deleted issue leaves the lists, answers 410, and keeps its number from others", async () => {
  const { repo, call, read, sent } = scene();
  repo.deleteIssue("ann", 2);
  expect(sent("deleted").issue.number).toBe(2);
  for (const path of ["", "/comments", "/events", "/timeline"])
    expect((await call(`/issues/2${path}`)).status).toBe(410);
  expect((await call("/issues/2/comments", { method: "POST", body: { body: "Hi." } })).status).toBe(410);
  expect(await read("/issues?state=all")).toMatchObject([{ number: 1 }]);
  expect([await read("/issues/comments"), await read("/issues/1/timeline")]).toEqual([[], []]);
  expect(repo.openIssue("ann", { title: "Third" }).number).toBe(3);
});

test("a transferred issue redirects to its new number, and takes its comments along", async () => {
  const { github, repo, other, call, read, sent } = scene();
  expect(repo.transferIssue("ann", 2, other).number).toBe(1);
  expect(sent("transferred")).toMatchObject({
    issue: { number: 2 },
    repository: { id: repo.id },
    changes: { new_issue: { number: 1 }, new_repository: { id: other.id } },
  });
  expect(sent("opened")).toMatchObject({ repository: { id: other.id }, changes: { old_issue: { number: 2 } } });
  const url = `${github.apiUrl}/repositories/${other.id}/issues/1`;
  const moved = await call("/issues/2", { redirect: "manual" });
  expect([moved.status, moved.headers.get("location")]).toEqual([301, url]);
  const followed = await call("/issues/2");
  expect([followed.url, followed.redirected]).toEqual([url, true]);
  expect(await followed.json()).toMatchObject({ number: 1, title: "Second", repository_url: other.apiUrl });
  expect(other.comments).toMatchObject([{ number: 1, author: "bob", body: "Hello." }]);
  expect(await read("/issues/comments")).toEqual([]);
  github.removeFromInstallation("ann", other);
  expect((await call("/issues/2", { redirect: "manual" })).status).toBe(404);
});

test("a pull request's events and edits are dated by the stand-in's clock", async () => {
  const { clock, repo, call, read } = scene();
  repo.push("ann", "topic", { "a.txt": "a\n" });
  const { number } = repo.openPull("ann", { head: "topic", title: "Add a" });
  const review = repo.review("bob", number, {
    state: "commented",
    comments: [{ path: "a.txt", line: 1, body: "No." }],
  });
  clock.now += 5000;
  const later = "2030-01-01T00:00:05Z";
  repo.label("ann", number, "go");
  repo.editPull("ann", number, { title: "Add A" });
  repo.closePull("ann", number);
  repo.reopenPull("ann", number);
  repo.merge("ann", number);
  expect(await read(`/issues/${number}/events`)).toMatchObject(
    ["labeled", "renamed", "closed", "reopened", "merged", "closed"].map((event) => ({
      id: expect.any(Number),
      event,
      actor: { login: "ann" },
      created_at: later,
    })),
  );
  for (const path of [`/pulls/comments/${review.comments[0].id}`, `/issues/comments/${repo.comments[0].id}`]) {
    const edited = await call(path, { method: "PATCH", body: { body: "Yes." } });
    expect(edited.headers.get("date")).toBe("Tue, 01 Jan 2030 00:00:05 GMT");
    expect(await read(path)).toMatchObject({ body: "Yes.", created_at: "2030-01-01T00:00:00Z", updated_at: later });
  }
  expect(await read(`/pulls/${number}/reviews/${review.id}`)).toMatchObject({ id: review.id, state: "COMMENTED" });
});
