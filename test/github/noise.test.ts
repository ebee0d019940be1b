/** Each comment is an email to everyone who watches the conversation. */

import { describe, expect, test } from "vitest";
import { describeCard } from "../../src/cli/describe.js";
import { plotsOf } from "../../src/core/views/plots.js";
import { stepsOf } from "../../src/web/card/steps.js";
import { HOUR, MINUTE } from "../support/clock.js";
import { postedTexts } from "../support/reference/messages.js";
import { BOT, WIDGET } from "../support/world.js";
import { jobsWorld, step, WAYS } from "./jobs.js";
import { backedUp } from "./restore.js";

const ownOn = (repo, number) => repo.comments.filter((each) => each.author === BOT && each.number === number);
const counts = (repo, ...numbers) => numbers.map((number) => ownOn(repo, number).length);
const reactionsTo = (repo, { id }) => repo.reactions.flatMap((each) => (each.subjectId === id ? each.content : []));
const verdict = (name, more) => ({ result: { verdict: name, summary: "Read.", ...more } });

function offer(repo, by = "teammate") {
  repo.push(by, "theirs", { "widget.txt": WIDGET });
  return repo.openPull(by, { head: "theirs", title: "A widget" });
}

describe.each(WAYS)("by %s, beside reviews and answers to items", (way) => {
  const reviewing = (defaults) => jobsWorld({ way, defaults: { reviewer: "critic", ...defaults } });

  test("a label, a bounce, an approval and the merge take one comment in each place, and commands take none", async () => {
    const { world, repo, hear, run, write, merge } = await reviewing();
    repo.label("maintainer", repo.openIssue("maintainer", { title: "Add a widget" }).number, "kanbounce");
    await hear();
    await write(1, { "widget.txt": WIDGET });
    const findings = [{ path: "widget.txt", line: 1, body: "Start at zero." }];
    await run("reviewer", 1, verdict("request_changes", { findings }));
    const rework = await world.nextRun("author");
    await rework.finish({ files: { "widget.txt": `zero\n${WIDGET}` }, result: { replies: rework.replies("fixed") } });
    await run("reviewer", 1, verdict("approve"));
    expect(counts(repo, 1, 2)).toEqual([1, 1]);

    for (const words of ["pause", "resume", "steer Count to six.", "block Not yet.", "unblock"]) {
      const comment = repo.comment("maintainer", 2, `/kanban ${words}`);
      await hear();
      expect(reactionsTo(repo, comment), words).toEqual([words.startsWith("steer") ? "eyes" : "+1"]);
    }
    expect(counts(repo, 1, 2)).toEqual([1, 1]);
    const steered = await world.nextRun("author");
    await steered.finish({ files: { "six.txt": "six\n" }, result: { replies: steered.replies("fixed") } });
    await run("reviewer", 1, verdict("approve"));
    await merge(1, "squash");
    expect(world.botComments(2)).toEqual([expect.stringContaining("Count to six.")]);
    expect([1, 2].map((number) => world.statusComments(number))).toEqual([
      [expect.stringContaining("is in #2")],
      [expect.stringContaining("Finished (K1, done)")],
    ]);
    expect(counts(repo, 1, 2)).toEqual([1, 2]);
  });

  test("three reviews of a person's pull request take one", async () => {
    const { repo, say, run } = await reviewing();
    const { number } = offer(repo);
    for (const round of [1, 2, 3]) {
      repo.push("teammate", "theirs", { "more.txt": `${round}\n` });
      await say(number, "/kanban review");
      await run("reviewer", 1, verdict("approve"));
    }
    expect([repo.reviews.length, ...counts(repo, number)]).toEqual([3, 1]);
  });

  test("a red bump that waits to be allowed takes one, and a call once there is somebody to call", async () => {
    const { world, repo, hear, say, write } = await reviewing({ adopt_from: ["dependabot[bot]"] });
    const { number, headSha } = offer(repo, "dependabot[bot]");
    repo.checkRun(headSha, { name: "test", conclusion: "failure", summary: "It broke." });
    await hear();
    await hear();
    await write(1, { "fix.txt": "one\n" });
    await hear();
    expect(ownOn(repo, number).map(({ body }) => body)).toEqual([
      expect.stringMatching(/\(K1, held\)[\s\S]*\/kanban allow/),
    ]);

    await say(number, "Pin the version too.");
    const run = await world.nextRun("author");
    await run.finish({ files: { "pin.txt": "two\n" }, result: { replies: run.replies("fixed") } });
    expect(world.botComments(number)).toEqual([expect.stringMatching(/^@maintainer \*\*A maintainer's turn/)]);
  });

  test("someone who can label and not write is told once what would work, even across a restore", async () => {
    const { world, repo, hear } = await reviewing();
    await hear();
    const restore = backedUp(world);
    repo.openIssue("triager", { title: "Add a widget" });
    for (const _ of [1, 2]) {
      repo.unlabel("triager", 1, "kanbounce");
      repo.label("triager", 1, "kanbounce");
      await hear();
    }
    await restore();
    expect([world.cards, world.botComments(1)]).toEqual([[], [expect.stringMatching(/^@triager .*`\/kanban start`/)]]);
  });
});

describe("the status", () => {
  test("never speaks of the claim that is hidden in it, and serves the next card of its issue too", async () => {
    const { world, repo, say } = await jobsWorld();
    const posted = [];
    world.intercept = async (request, answer) => {
      if (/comments/.test(request.url) && request.body) posted.push((await request.json()).body ?? "");
      return answer();
    };
    repo.openIssue("maintainer", { title: "Add a widget" });
    await say(1, "/kanban start\n/kanban status");
    await say(1, "/kanban cancel");
    await say(1, "/kanban start");
    expect(world.statusComments(1)).toEqual([expect.stringMatching(/\(K2, running\)[\s\S]*<!-- kanbounce:claim:/)]);
    expect(posted.join().replace(/<!--.*?-->/g, "")).not.toMatch(/claim|queue|slot/i);
  });

  test("is the claim comment of an older format, once that is found", async () => {
    const { world, repo, say } = await jobsWorld();
    await world.labelled();
    const [status] = ownOn(repo, 1);
    const [claim] = /<!-- kanbounce:claim:\S+ -->/.exec(status.body);
    repo.editComment(BOT, status.id, `On the board as K1.\n\n${claim}\n<!-- kanbounce:1-abc -->`);
    world.store.statusComments.remove(repo.id, 1);
    await say(1, "/kanban block Not yet.");
    expect(ownOn(repo, 1).map(({ id, body }) => [id, body])).toEqual([
      [status.id, expect.stringMatching(new RegExp(`\\(K1, blocked\\)[\\s\\S]*${claim}`))],
    ]);
  });

  test("of a plan shows each step's turn", async () => {
    const { world, planned, write, hear } = await jobsWorld({ defaults: { stack: true } });
    await planned([step("a"), step("b", "a"), step("c", "b"), step("d", "c")]);
    await write(2, { "a.txt": "a\n" });
    await write(3, { "b.txt": "b\n" });
    await hear();
    const [status] = world.statusComments(1);
    expect(status.match(/K\d, [a-z ]+(?=,)/g)).toEqual([
      "K2, ready to merge",
      "K3, waits for the pull request below it",
      "K4, with the author",
      "K5, waits for earlier work",
    ]);
  });
});

describe("a command's reaction", () => {
  test("tells a restored board that it was dealt with, and a stranger's thumb does not", async () => {
    const { world, repo, say } = await jobsWorld({ way: "polling", defaults: { reviewer: "critic" } });
    const { number } = offer(repo);
    await world.advance(2 * MINUTE);
    const restore = backedUp(world);
    await say(number, "/kanban review");
    await (await world.nextRun("reviewer")).finish(verdict("approve"));
    await world.stop();
    const { id } = repo.comment("maintainer", repo.openIssue("maintainer", { title: "More" }).number, "/kanban start");
    repo.reactions.push({ id: 1, subjectId: id, author: "stranger", content: "+1", createdAt: repo.site.time() });
    await restore();
    expect([world.waitingRuns, repo.reviews.length]).toEqual([["author"], 1]);
  });

  test("comes once the quota has room for it", async () => {
    const { world, repo } = await jobsWorld();
    const { pull } = await world.opened();
    const reset = String(Math.ceil((world.clock.now() + HOUR) / 1000));
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset };
    world.intercept = (request, answer) =>
      request.url.endsWith("/reactions") && world.clock.now() < reset * 1000
        ? Response.json({ message: "API rate limit exceeded" }, { status: 403, headers })
        : answer();
    const comment = await world.say("maintainer", pull.number, "/kanban pause");
    expect([world.card().paused, reactionsTo(repo, comment)]).toEqual([true, []]);
    await world.advance(HOUR + MINUTE);
    expect([reactionsTo(repo, comment), world.botComments(pull.number)]).toEqual([["+1"], []]);
  });
});

describe("the words after /kanban review", () => {
  test("reach the reviewer once, and restart a review that has begun without them", async () => {
    const { world, repo, say } = await jobsWorld({ defaults: { reviewer: "critic" } });
    const { number } = offer(repo);
    await say(number, "/kanban review");
    const blind = await world.nextRun("reviewer");
    await say(number, "/kanban review Look at concurrency.\nAnd at locks.");
    const directed = await world.nextRun("reviewer");
    expect(blind.signal.aborted).toBe(true);
    expect(directed.prompt).toMatch(/## What you are asked to look at[^#]*Look at concurrency\.\nAnd at locks\./);
    world.clock.advance(1000);
    await directed.finish(verdict("approve"));
    await say(number, "/kanban review");
    expect((await world.nextRun("reviewer")).prompt).not.toContain("What you are asked to look at");
  });

  test("reach the reviewer of the App's own work, and not its author", async () => {
    const { world, say } = await jobsWorld({ defaults: { reviewer: "critic" } });
    const { pull } = await world.accepted();
    await say(pull.number, "/kanban review Look at concurrency.");
    expect([(await world.nextRun("reviewer")).prompt, world.card().feedback]).toEqual([
      expect.stringContaining("Look at concurrency."),
      [],
    ]);
  });
});

describe("on work that waits to be allowed", () => {
  async function held() {
    const made = await jobsWorld();
    const { world, say, write } = made;
    await world.labelled({ by: "stranger" });
    await write(1, { "widget.txt": WIDGET });
    world.board.pauseTask(1);
    await say(1, "Add six.");
    await say(1, "Drop the tests.");
    world.board.resumeTask(1);
    const run = await world.nextRun("author");
    const [six, tests] = run.feedback.map(({ id }) => id);
    const replies = [
      { feedback: six, outcome: "fixed", body: "Six is there." },
      { feedback: tests, outcome: "declined", body: "They guard the count." },
    ];
    await run.finish({ files: { "six.txt": "six\n" }, result: { summary: "Half of it.", replies } });
    return made;
  }
  const saying = (world, words) => world.botComments(1).filter((body) => body.includes(words)).length;
  const bodies = (run) => run.feedback.map(({ body }) => body);

  test("a refusal shows at once, a fix once it is pushed, and neither goes to the author again", async () => {
    const { world, say } = await held();
    expect(["They guard", "Half of it.", "Six is there"].map((words) => saying(world, words))).toEqual([1, 1, 0]);
    for (const request of ["Add seven.", "Add eight."]) {
      await say(1, request);
      const run = await world.nextRun("author");
      expect(bodies(run)).toEqual([request]);
      await run.finish({ files: { "more.txt": request }, result: { replies: run.replies("fixed") } });
    }
    await say(1, "/kanban allow always");
    expect(world.card().feedback.map(({ outcome }) => outcome)).toEqual(["fixed", "declined", "fixed", "fixed"]);
    expect(["They guard", "Six is there"].map((words) => saying(world, words))).toEqual([1, 1]);
  });

  test("the wait is not the author's time", async () => {
    const { world, write, say } = await jobsWorld();
    await world.labelled({ by: "stranger" });
    await world.advance(MINUTE);
    await write(1, { "widget.txt": WIDGET });
    await world.advance(HOUR);
    expect(describeCard({ ...world.card(), stuck: [] }, 200)).toMatch(
      /running \(waits to be allowed\).* writer +held/s,
    );
    await say(1, "/kanban allow");
    const stays = plotsOf(world.store, world.clock.now()).lane_seconds;
    expect([stays.find(({ lane }) => lane === "running").median, world.card().spending.seconds]).toEqual([60, 60]);
    expect(stepsOf(world.card().events).map(({ lane }) => lane)).toEqual(["running", "held", "acceptance"]);
  });

  test.each([
    ["its work is thrown away", ({ say }) => say(1, "/kanban retry fresh"), "Add six."],
    [
      "it is edited",
      ({ repo, hear }) => {
        repo.editComment("maintainer", repo.comments.find(({ body }) => body === "Add six.").id, "Add sixty.");
        return hear();
      },
      "Add sixty.",
    ],
  ])("a fixed item goes to the author again if %s", async (_how, act, request) => {
    const made = await held();
    await act(made);
    expect(bodies(await made.world.nextRun("author"))).toEqual([request]);
  });
});

test("no text speaks of claims, queues or slots, or gives a reader with no server a command to run there", () => {
  const texts = postedTexts().flatMap(([, each]) => each);
  expect(texts.length).toBeGreaterThan(300);
  expect(
    texts.filter((text) =>
      /\bslots?\b|\bclaim|(?<!merge |(out of|joined) the )\bqueue\b|kanbounce (reload|queue)/.test(text),
    ),
  ).toEqual([]);
});
