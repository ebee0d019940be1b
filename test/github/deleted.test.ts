import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dump } from "../support/board.js";
import { HOUR, MINUTE } from "../support/clock.js";
import { createWorld, ROLES } from "../support/world.js";
import { jobsWorld, WAYS } from "./jobs.js";

const KEY = "sk-0123456789abcdef";
const hasKey = ({ home }) => JSON.stringify(dump(join(home, "board.db"))).includes(KEY);

test.each(["webhooks", "polling"])("a deleted comment's words leave the board, answered or not, by %s", async (way) => {
  const world = await createWorld({ config: { reconcile_every: "1m" } });
  await world.accepted();
  const answered = world.repo.comment("teammate", 2, "Use the password hunter1.");
  const run = await world.nextRun("author");
  await run.finish({ result: { replies: [{ feedback: run.feedback[0].id, outcome: "declined", body: "No." }] } });
  world.board.pauseTask(1);
  const others = ["Or use hunter2.", "/kanban note It was hunter3.", "@maintainer hunter4"].map((body) =>
    world.repo.comment("teammate", 2, body),
  );
  await world.rest();
  expect(JSON.stringify(world.card()).match(/hunter\d/g)).toEqual(
    expect.arrayContaining(["hunter1", "hunter2", "hunter3", "hunter4"]),
  );

  if (way === "polling") world.github.transport = () => {};
  for (const { id } of [answered, ...others]) world.repo.deleteComment("teammate", id);
  await world.advance(30 * MINUTE);
  expect(JSON.stringify(world.card())).not.toContain("hunter");
  expect(world.card().feedback).toMatchObject([{ state: "addressed", answer: "No." }, { state: "withdrawn" }]);
});

/** K1 has issue 1, where a comment has the key, and pull request 2, which repeats it. */
async function leaked(options) {
  const made = await jobsWorld(options);
  const { world, repo, say, run } = made;
  repo.openIssue("maintainer", { title: "Add a widget", body: "Count to five." });
  const comment = repo.comment("teammate", 1, `Use the key ${KEY}.`);
  await say(1, "/kanban start");
  const result = { summary: `It uses ${KEY}.`, pr: { title: `Count with ${KEY}` } };
  await run("author", 1, { files: { "widget.txt": "five\n" }, result });
  expect([hasKey(world), repo.pull(2).body]).toEqual([true, expect.stringContaining(KEY)]);
  return { ...made, comment };
}

describe("a deleted issue", () => {
  test.each(WAYS)("takes its comments' words with it, and leaves the card its task, by %s", async (way) => {
    const { world, repo, hear } = await leaked({ way });
    repo.deleteIssue("maintainer", 1);
    await hear();
    expect([hasKey(world), repo.pull(2).body.includes(KEY), world.failedEntries]).toEqual([false, false, []]);
    expect(repo.pull(2).title).toBe("Count with (deleted on GitHub)");
    expect(world.card()).toMatchObject({ lane: "triage", title: "Add a widget", body: "Count to five." });
  });

  test("takes a question with it, and a comment whose webhook comes later", async () => {
    const { world, repo, say, hear } = await jobsWorld();
    repo.openIssue("maintainer", { title: "Keys" });
    await say(1, `/kanban ask Is ${KEY} the key?`);
    const run = await world.nextRun("answerer");
    world.github.webhooks.hold();
    repo.comment("maintainer", 1, `/kanban ask Or is it ${KEY}2?`);
    const late = world.github.webhooks.lose();
    repo.deleteIssue("maintainer", 1);
    await hear();
    expect([run.signal.aborted, hasKey(world)]).toEqual([true, false]);
    await world.github.webhooks.send(...late);
    await hear();
    expect([hasKey(world), world.card().lane, world.waitingRuns]).toEqual([false, "done", []]);
  });
});

test.each([
  ["is transferred", 301, "transferred"],
  ["is not found", 404, "transferred"],
  ["is hidden, as its repository has turned issues off", 410, "hidden"],
])("an issue that %s erases nothing", async (_, status, word) => {
  const { world, repo } = await leaked({ config: { reconcile_every: "20m" } });
  world.github.transport = () => {};
  const message = status === 410 ? "Issues are disabled for this repo" : "Not Found";
  if (status === 301)
    repo.transferIssue("maintainer", 1, world.github.createRepository("acme/other", { roles: ROLES }));
  else
    world.intercept = (request, answer) =>
      /\/issues\/(1\b|comments\/)/.test(request.url) && request.method === "GET"
        ? Response.json({ message }, { status })
        : answer();
  await world.advance(2 * HOUR);
  expect([hasKey(world), world.card().hold.detail]).toEqual([true, expect.stringContaining(word)]);
});

describe("with no webhook", () => {
  test("a comment that is deleted on a finished card is erased within the hour", async () => {
    const { world, repo, merge, comment } = await leaked({ way: "polling" });
    await merge(1);
    await world.advance(5 * MINUTE);
    // On GitHub a deletion need not move the issue's time.
    repo.comments.splice(repo.comments.indexOf(comment), 1);
    await world.advance(HOUR);
    expect([world.card().lane, hasKey(world), repo.pull(2).body.includes(KEY)]).toEqual(["done", false, false]);
  });

  test("old conversations take turns, across restarts, and an hour reads only so many", async () => {
    const { world, repo, hear } = await jobsWorld({ config: { reconcile_every: "1h" } });
    const comments = Array.from({ length: 35 }, (_, n) => {
      const { number } = repo.openIssue("maintainer", { title: "Help" });
      return repo.comment("maintainer", number, `/kanban help\n\n${n === 0 ? KEY : "Please."}`);
    });
    await hear();
    await world.advance(2 * HOUR);
    repo.comments.splice(repo.comments.indexOf(comments[0]), 1);
    expect(hasKey(world)).toBe(true);
    for (let hour = 0; hour < 3; hour++) {
      await world.restart();
      const from = world.github.requests.length;
      await world.advance(HOUR);
      const lists = world.github.requests.slice(from).filter(({ path }) => /\/issues\/\d+\/comments/.test(path));
      expect(lists.length).toBeLessThanOrEqual(20);
    }
    expect(hasKey(world)).toBe(false);
  });
});
