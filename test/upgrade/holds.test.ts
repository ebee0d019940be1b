import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../support/clock.js";
import { openHome } from "./restore.js";
import { author, bodies, finish, named } from "./steps.js";

describe.each([1, 2])("from format %i", (format) => {
  test("a question is answered on its issue, and the work goes on from the draft to its merge", async () => {
    const world = await openHome(format, "stops");
    const card = named(world, "question");
    expect(card.now().hold.detail).toContain("Which colour?");

    await world.say("maintainer", card.issue, "Blue.");
    const run = await author(world, card, { "colour.txt": "blue\n" });
    expect(bodies(run.feedback)).toEqual(["Blue."]);
    await finish(world, card);
    expect([world.repo.readFile("draft.txt"), world.repo.readFile("colour.txt")]).toEqual(["half\n", "blue\n"]);
    expect(world.botComments(card.issue).filter((body) => body.includes("Which colour?"))).toHaveLength(1);
  });

  test("each stop keeps its words, and ends where it would have", async () => {
    const world = await openHome(format, "stops");
    const stops = [
      ["gave up", "The agent exited with code 1.", "author"],
      ["block loop", "Which colour?", "author"],
      ["no changes", "Worked on it.", "author"],
      ["blocked by hand", "Ask legal first.", "author"],
      ["prerequisite", "A submodule is missing.", "author"],
      ["moved", "triage", "author"],
      ["blocked in review", "Wait for the release.", "reviewer"],
    ];
    for (const [title, words, role] of stops) {
      const card = named(world, title);
      expect(card.now().hold.detail, title).toContain(words);
      world.board.unblockTask(card.id);
      await world.rest();
      expect(card.now(), title).toMatchObject({ hold: null, failures: 0 });
      expect(card.now().runs.at(-1), title).toMatchObject({ role, state: "running" });
    }

    const closed = named(world, "closed");
    world.repo.reopenPull("maintainer", closed.pull.number);
    await world.rest();
    expect(closed.now().lane).toBe("acceptance");

    const [orphan, parent] = [named(world, "orphan"), named(world, "archived parent")];
    expect(orphan.now().hold.detail).toContain(`K${parent.id}`);
    world.board.unlinkParent(orphan.id, parent.id);
    await author(world, orphan);
    await finish(world, orphan);
  });

  test("a second question is a block loop, and the rounds start over under the repository's own cap", async () => {
    const world = await openHome(format, "stops");
    const asked = named(world, "asked once");
    world.board.unblockTask(asked.id);
    await author(world, asked, {}, { blocked: { kind: "needs_input", reason: "Which shade?" } });
    expect(asked.now()).toMatchObject({ lane: "triage", hold: { reason: "block_loop" } });

    const rounds = named(world, "rounds");
    world.board.unblockTask(rounds.id);
    const run = await author(world, rounds, { "rounds.txt": "one\ntwo\n" });
    expect(bodies(run.feedback)).toEqual(["Two is still wrong."]);
    expect(rounds.now()).toMatchObject({ lane: "review", review_rounds: 0 });
    expect(world.repo.resolvedThreads.size).toBe(2);

    await (await world.nextRun("reviewer", rounds.id)).finish({ result: { verdict: "request_changes" } });
    expect(world.statusComments(rounds.pull.number)).toEqual([expect.stringContaining("1 of 1")]);
  });

  test("each wait ends at its own time", async () => {
    const world = await openHome(format, "waits");
    const start = world.clock.now();
    async function expectStartWithin(title, earliest, latest) {
      await world.advance(start + earliest - world.clock.now());
      expect(named(world, title).now().lane, title).not.toBe("running");
      await world.advance(latest - earliest);
      expect(named(world, title).now().lane, title).toBe("running");
    }

    await expectStartWithin("backoff", SECOND, 2 * SECOND);
    await (await world.nextRun("author", named(world, "backoff").id)).fail();
    expect(named(world, "backoff").now()).toMatchObject({ failures: 3, hold: { reason: "run_failed" } });

    const cutOff = named(world, "at work");
    expect(bodies((await author(world, cutOff)).feedback)).toEqual(["Keep it short."]);
    expect(cutOff.now()).toMatchObject({ failures: 0, runs: [{ state: "interrupted" }, { state: "succeeded" }, {}] });
    await finish(world, cutOff);

    for (const [title, time] of [
      ["rate limit", 5 * MINUTE],
      ["recent success", HOUR],
      ["scheduled", DAY],
    ]) {
      await expectStartWithin(title, time - MINUTE, time);
      world.board.completeTask(named(world, title).id);
    }
    expect(named(world, "handed off").now().hold.reason).toBe("active_pr");
  });

  test("each hold ends when a person lifts it", async () => {
    const world = await openHome(format, "waits");
    const { board, github } = world;
    const lifts = {
      child: () => board.completeTask(named(world, "parent").id),
      paused: (id) => board.resumeTask(id),
      "handed off": (id) => board.routeFeedback(id, { feedback: "Once more." }),
      "paused repository": () => board.pauseAll(false, "acme/gadgets"),
      "not installed": async (id) => {
        github.addToInstallation("acme", github.repository("acme/gizmos"));
        await world.rest();
        board.resumeTask(id);
      },
    };
    for (const [title, lift] of Object.entries(lifts)) {
      const card = named(world, title);
      expect(card.now().hold, title).not.toBeNull();
      await lift(card.id);
      await world.rest();
      expect(card.now(), title).toMatchObject({ lane: "running", hold: null });
    }

    const again = board.createTask({ title: "child again", workspace: "scratch", idempotencyKey: "only-child" });
    expect(again.id).toBe(named(world, "child").id);

    const budget = named(world, "budget");
    world.config.limits.usd_per_card = 2;
    await world.restart();
    await finish(world, budget);
    expect(budget.now().spending).toMatchObject({ runs: 2, cost_usd: 1.5 });
  });

  test("work that waits to be allowed is pushed as it was shown, with no new run", async () => {
    const world = await openHome(format, "work");
    const card = named(world, "to be allowed");
    const { branch, runs, hold } = card.now();
    expect(hold.detail).toContain(runs[0].commit);
    expect(world.repo.branchHead(branch)).toBeUndefined();

    await world.say("maintainer", card.issue, `/kanban allow ${runs[0].commit.slice(0, 12)}`);
    expect(world.repo.branchHead(branch)).toBe(runs[0].commit);
    expect(card.now()).toMatchObject({ lane: "review", runs: [{ state: "succeeded" }, { role: "reviewer" }] });
  });

  test("a stranger's card still needs each commit allowed, unless all were", async () => {
    const world = await openHome(format, "work");
    const [once, always] = [named(world, "allowed once"), named(world, "always allowed")];
    for (const card of [once, always]) {
      await world.say("maintainer", card.pull.number, "Add more.");
      await author(world, card, { "more.txt": "more\n" });
    }
    expect(once.now().hold.reason).toBe("awaiting_allow");
    expect(world.repo.readFile("more.txt", once.pull.head)).toBeNull();
    expect(world.repo.readFile("more.txt", always.pull.head)).toBe("more\n");
  });

  test("work that a push left behind is not lost", async () => {
    const world = await openHome(format, "work");
    const { board, repo } = world;

    const refused = named(world, "push refused");
    board.unblockTask(refused.id);
    await author(world, refused);
    await finish(world, refused);
    expect(repo.readFile("kept.txt")).toBe("kept\n");

    const raced = named(world, "push conflict");
    board.resumeTask(raced.id);
    const run = await world.nextRun("author", raced.id);
    expect(run.read("push-conflict.txt")).toMatch(/ours.+theirs|theirs.+ours/s);
    expect(bodies(run.feedback)).toEqual(["Use digits.", expect.stringContaining("push-conflict.txt")]);

    const queued = named(world, "merge queue");
    expect(queued.now().hold.reason).toBe("merge_queue");
    repo.dequeue("maintainer", queued.pull.number);
    await world.rest();
    expect(repo.readFile("late.txt", queued.pull.head)).toBe("late\n");
    expect(queued.now()).toMatchObject({ lane: "review", feedback: [{ state: "addressed", outcome: "fixed" }] });
  });
});
