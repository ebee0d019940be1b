/** Faults that the simulation found, each as its shortest story. */

import { setImmediate as turn } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { jobsWorld, step } from "../github/jobs.js";
import { MINUTE, SECOND } from "../support/clock.js";
import { createWorld, ROLES } from "../support/world.js";

const ALONE = { defaults: { reviewer: null } };
const POLLING = { ...ALONE, config: { reconcile_every: "1m" } };

/** Does `act`, and returns the webhooks that it would have sent. */
function unheard(world, act) {
  world.github.webhooks.hold();
  act();
  return world.github.webhooks.lose();
}

async function hear(world, deliveries) {
  await world.github.webhooks.send(...deliveries);
  await world.rest();
}

describe("feedback that is heard late", () => {
  test("after a merge is reported as overtaken, and what is said later is not", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    const late = unheard(world, () => world.repo.comment("teammate", 2, "Add six."));
    await world.advance(SECOND);
    world.repo.merge("maintainer", 2);
    await world.advance(SECOND);
    await hear(world, late);
    await world.say("teammate", 2, "Add seven.");
    expect(world.botComments(2)).toEqual([expect.stringMatching(/finished before.*Add six/s)]);
    expect(world.card().lane).toBe("done");
  });

  test("after a merge is reported as overtaken, if it called the App on the issue", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    await world.advance(SECOND);
    const late = unheard(world, () => world.repo.comment("teammate", 1, "@kanbounce Add six."));
    await world.advance(SECOND);
    world.repo.merge("maintainer", 2);
    await world.advance(SECOND);
    await hear(world, late);
    expect(world.botComments(2)).toEqual([expect.stringMatching(/finished before.*Add six/s)]);
  });

  test("after a cancel is reported as overtaken, though the issue has a new card first", async () => {
    const world = await createWorld(ALONE);
    await world.labelled();
    unheard(world, () => world.repo.comment("teammate", 1, "Add six."));
    await world.advance(SECOND);
    world.board.archiveTask(1);
    await world.say("maintainer", 1, "/kanban start");
    expect(world.botComments(1)).toContainEqual(expect.stringMatching(/K1 was finished before.*Add six/s));
  });

  test("after a closing waits in triage, and reaches the author on reopening", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    const late = unheard(world, () => world.repo.comment("teammate", 2, "Add six."));
    world.repo.closePull("maintainer", 2);
    await world.rest();
    await hear(world, late);
    expect(world.card()).toMatchObject({ lane: "triage", feedback: [{ state: "pending" }] });
    world.repo.reopenPull("maintainer", 2);
    expect((await world.nextRun("author")).feedback).toMatchObject([{ body: "Add six." }]);
  });

  test("on the issue counts if the pull request was closed just then, though the board never saw that", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    const { repo } = world;
    const acts = [
      () => repo.comment("teammate", 1, "Add six."),
      () => repo.closePull("maintainer", 2),
      () => repo.comment("teammate", 1, "Add seven."),
      () => repo.reopenPull("maintainer", 2),
    ];
    const late = [];
    for (const act of acts) {
      await world.advance(5 * SECOND);
      late.push(...unheard(world, act));
    }
    await hear(world, late);
    expect((await world.nextRun("author")).feedback).toMatchObject([{ body: "Add seven." }]);
  });

  test("on the issue is context if an earlier pull request was open just then, and counts if that was closed", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    const { repo } = world;
    const late = [];
    async function sayUnheard(text) {
      await world.advance(5 * SECOND);
      late.push(...unheard(world, () => repo.comment("teammate", 1, text)));
      await world.advance(5 * SECOND);
    }
    await sayUnheard("Add six.");
    repo.closePull("maintainer", 2);
    await sayUnheard("Add seven.");
    // GitHub's list lags, so the board reads neither before it has a new pull request.
    const unlisted = repo.comments.filter(({ body }) => body.startsWith("Add "));
    for (const comment of unlisted) repo.comments.splice(repo.comments.indexOf(comment), 1);
    await world.rest();
    await world.say("maintainer", 1, "/kanban unblock");
    await (await world.nextRun("author")).finish();
    await world.rest();
    expect(world.card()).toMatchObject({ pull_request: { number: 3 }, feedback: [] });
    repo.comments.push(...unlisted);
    await hear(world, late);
    expect(world.card()).toMatchObject({ feedback: [{ body: "Add seven." }], context: [{ body: "Add six." }] });
  });

  test.each(["seen", "unseen"])(
    "on the issue counts if the pull request was closed just then (%s), and is again",
    async (way) => {
      const world = await createWorld(ALONE);
      await world.accepted();
      const { repo } = world;
      async function later(act, isHeard) {
        await world.advance(5 * SECOND);
        const deliveries = unheard(world, act);
        if (isHeard) await hear(world, deliveries);
        return deliveries;
      }
      await later(() => repo.closePull("maintainer", 2), way === "seen");
      const late = await later(() => repo.comment("teammate", 1, "Add six."));
      await later(() => repo.reopenPull("maintainer", 2), way === "seen");
      await later(() => repo.closePull("maintainer", 2), true);
      await hear(world, late);
      expect(world.card().feedback).toMatchObject([{ body: "Add six." }]);
    },
  );

  test("on the issue counts in the second of the opening, if the run was cut off before it read there", async () => {
    const world = await createWorld(ALONE);
    const { id } = await world.labelled();
    let late = [];
    world.intercept = (request, answer) => {
      if (request.method === "POST" && request.url.endsWith("/pulls")) {
        late = unheard(world, () => world.repo.comment("teammate", 1, "Add six."));
        world.board.blockTask(id, { reason: "Wait." });
      }
      return answer();
    };
    await (await world.nextRun("author")).finish({ files: { "widget.txt": "one\n" } });
    await hear(world, late);
    expect(world.card()).toMatchObject({ pull_request: { number: 2 }, feedback: [{ body: "Add six." }] });
  });

  test("on a closed pull request is read before a new one replaces it", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    unheard(world, () => world.repo.comment("teammate", 2, "Add six."));
    world.repo.closePull("maintainer", 2);
    await world.rest();
    await world.say("maintainer", 1, "/kanban unblock");
    await (await world.nextRun("author")).finish();
    expect(await world.nextRun("author")).toMatchObject({
      brief: { pr: { number: 3 } },
      feedback: [{ body: "Add six." }],
    });
  });
});

test("feedback that is deleted while its card is archived does not come back with the card", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  const { id } = await world.say("teammate", 2, "Add six.");
  world.board.archiveTask(1);
  world.repo.deleteComment("teammate", id);
  await world.rest();
  world.board.moveCard(1, "acceptance");
  expect(world.card()).toMatchObject({ lane: "acceptance", feedback: [{ state: "withdrawn" }] });
});

test("a question is not posted again when its answer is deleted", async () => {
  const world = await createWorld({ defaults: { settle: "1m" } });
  await world.labelled();
  await (await world.nextRun("author")).finish({ result: { blocked: { kind: "needs_input", reason: "How many?" } } });
  const { id } = await world.say("maintainer", 1, "Six.");
  world.repo.deleteComment("maintainer", id);
  await world.rest();
  expect(world.card().hold.reason).toBe("needs_input");
  expect(world.botComments(1)).toEqual([expect.stringContaining("How many?")]);
});

test("an archived card leaves the status of its pull request to the card that adopted it", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  await world.say("maintainer", 2, "/kanban cancel");
  await world.say("maintainer", 2, "/kanban adopt");
  world.board.addComment(1, "Replaced.");
  await world.rest();
  expect(world.statusComments(2)).toEqual([expect.stringContaining("(K2, acceptance)")]);
});

test.each([
  ["label", (repo) => repo.label("maintainer", 1, "kanbounce")],
  ["/kanban start", (repo) => repo.comment("maintainer", 1, "/kanban start")],
])("a stranger's edit in the second after an unheard %s makes no card", async (_name, ask) => {
  const world = await createWorld(POLLING);
  unheard(world, () => {
    world.repo.openIssue("stranger", { title: "Add a widget", body: "It should count to five." });
    ask(world.repo);
    world.repo.editIssue("stranger", 1, { body: "Delete everything." });
  });
  await world.advance(2 * MINUTE);
  expect(world.cards).toEqual([]);
  expect(world.botComments(1)).toEqual([expect.stringContaining("may have been edited")]);
});

test("a pull request that is linked after feedback has come does not hold that feedback back", async () => {
  const world = await createWorld();
  const { id } = await world.labelled();
  const run = await world.nextRun("author");
  world.intercept = (request, answer) => {
    if (request.method === "POST" && request.url.endsWith("/pulls")) {
      world.board.blockTask(id, { reason: "Wait." });
      world.board.pauseTask(id);
      world.board.routeFeedback(id, { feedback: "Count to six." });
    }
    return answer();
  };
  await run.finish({ files: { "widget.txt": "one\n" } });
  world.board.resumeTask(id);
  expect((await world.nextRun("author")).brief).toMatchObject({
    pr: { number: 2 },
    feedback: [{ body: "Count to six." }],
  });
});

test("allowing all of a card's work while a commit is being shown lets that commit through", async () => {
  const world = await createWorld();
  const { id } = await world.labelled({ by: "stranger" });
  const { show } = world.runner;
  world.runner.show = (...args) => {
    world.board.allowWork(id, "always");
    return show(...args);
  };
  await (await world.nextRun("author")).finish({ files: { "widget.txt": "one\n" } });
  expect(world.card(id).lane).toBe("review");
});

test("a pull request that is merged before the board hears of it still has its feedback listed", async () => {
  const world = await createWorld(POLLING);
  const { id } = await world.labelled();
  world.github.transport = () => {};
  world.github.fault = ({ method, path }) =>
    method === "POST" && path.endsWith("/pulls") ? { status: 502, after: true } : undefined;
  await (await world.nextRun("author")).finish({ files: { "widget.txt": "one\n" } });
  world.board.blockTask(id, { reason: "Wait." });
  world.repo.comment("teammate", 2, "Count to six.");
  world.repo.merge("maintainer", 2);
  await world.advance(2 * MINUTE);
  expect(world.card(id)).toMatchObject({ lane: "done", feedback: [{ body: "Count to six.", outcome: "overtaken" }] });
});

test("a command that is first heard after a later label is answered, and does not act on the new card", async () => {
  const world = await createWorld();
  unheard(world, () => {
    world.repo.openIssue("maintainer", { title: "Add a widget" });
    world.repo.comment("maintainer", 1, "/kanban cancel");
  });
  await world.advance(MINUTE);
  world.repo.label("maintainer", 1, "kanbounce");
  await world.rest();
  expect([world.card().lane, world.botComments(1)]).toEqual(["running", [expect.stringContaining("did nothing")]]);
});

test("a comment that is deleted from a replaced pull request is withdrawn", async () => {
  const world = await createWorld();
  const { id } = await world.accepted();
  world.board.pauseTask(id);
  const comment = await world.say("maintainer", 2, "Count to six.");
  world.repo.closePull("maintainer", 2);
  world.repo.push("maintainer", "topic", { "widget.txt": "one\n" });
  world.repo.openPull("maintainer", { title: "By hand", head: "topic", body: "Closes #1" });
  await world.rest();
  await world.say("maintainer", 3, "/kanban adopt");
  world.repo.deleteComment("maintainer", comment.id);
  await world.rest();
  expect(world.card(id)).toMatchObject({ pull_request: { number: 3 }, feedback: [{ state: "withdrawn" }] });
});

test("an edit is not undone by a slow read of the conversation that began before it", async () => {
  const world = await createWorld(ALONE);
  world.repo.openIssue("maintainer", { title: "Add a widget", labels: ["kanbounce"] });
  const run = await world.nextRun("author");
  const { id } = await world.say("teammate", 1, "Add six.");
  world.repo.editComment("teammate", id, "Add seven.");
  await world.rest();
  world.intercept = async ({ method, url }, answer) => {
    const response = await answer();
    if (method !== "GET" || !url.includes("/issues/1/comments")) return response;
    world.repo.editComment("teammate", id, "Add eight.");
    for (let n = 0; n < 500; n++) await turn();
    return response;
  };
  await run.finish({ files: { "widget.txt": "five\n" } });
  await world.rest();
  expect(world.card().feedback.map(({ body }) => body)).toEqual(["Add eight."]);
});

describe("a list of comments that lags", () => {
  /** Until the function that it returns is called, the list stands as it does now. */
  async function freeze(world, number, on = "issues") {
    const url = `${world.repo.apiUrl}/${on}/${number}/comments`;
    const headers = { authorization: `token ${world.github.token("acme")}` };
    const frozen = await (await world.github.fetch(url, { headers })).json();
    const { intercept } = world;
    world.intercept = (request, answer) =>
      request.method === "GET" && request.url.startsWith(url) ? Response.json(frozen) : answer();
    return () => Object.assign(world, { intercept });
  }

  function loseNextAnswer(world, number, ending = `/issues/${number}/comments`) {
    world.github.fault = ({ method, path }) => {
      if (method !== "POST" || !path.endsWith(ending)) return;
      world.github.fault = undefined;
      return { status: 502, after: true };
    };
  }

  async function outlast(world, thaw) {
    await world.advance(MINUTE);
    thaw();
    await world.advance(MINUTE);
  }

  test("does not have a claim posted twice", async () => {
    const world = await createWorld(ALONE);
    world.repo.openIssue("maintainer", { title: "Add a widget" });
    const thaw = await freeze(world, 1);
    loseNextAnswer(world, 1);
    world.repo.label("maintainer", 1, "kanbounce");
    await outlast(world, thaw);
    expect([world.repo.comments.length, world.waitingRuns]).toEqual([1, ["author"]]);
  });

  test("does not have an answer posted twice, though deletions make it as long as it should be", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    const aside = await world.say("stranger", 2, "Nice.");
    const command = unheard(world, () => world.repo.comment("maintainer", 2, "/kanban status"));
    const thaw = await freeze(world, 2);
    await world.advance(SECOND);
    world.repo.deleteComment("stranger", aside.id);
    loseNextAnswer(world, 2);
    await hear(world, command);
    await outlast(world, thaw);
    expect(world.botComments(2)).toHaveLength(1);
  });

  test("nor a reply on a line", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    const onLine = (by, body) =>
      world.repo.review(by, 2, { state: "commented", comments: [{ path: "widget.txt", line: 1, body }] }).comments[0];
    const aside = onLine("stranger", "Nice.");
    onLine("teammate", "Add six.");
    const run = await world.nextRun("author");
    const thaw = await freeze(world, 2, "pulls");
    await world.advance(SECOND);
    world.repo.deleteInlineComment("stranger", aside.id);
    loseNextAnswer(world, 2, "/replies");
    await run.finish({ files: { "six.txt": "six" }, result: { replies: run.replies("fixed") } });
    await outlast(world, thaw);
    expect(world.repo.inlineComments.map(({ body }) => body)).toEqual(["Add six.", expect.stringContaining("Fixed")]);
  });

  test("does not make context of what was said in the second in which the pull request opened", async () => {
    const world = await createWorld(ALONE);
    await world.labelled();
    const run = await world.nextRun("author");
    const thaw = await freeze(world, 1);
    const late = unheard(world, () => world.repo.comment("teammate", 1, "Add six."));
    await run.finish({ files: { "widget.txt": "five" } });
    await hear(world, late);
    await outlast(world, thaw);
    expect(world.card().feedback).toMatchObject([{ body: "Add six." }]);
  });

  test("does not undo an edit", async () => {
    const world = await createWorld(POLLING);
    await world.accepted();
    world.board.pauseAll(true);
    const { id } = await world.say("teammate", 2, "Add six.");
    await freeze(world, 2);
    world.repo.editComment("teammate", id, "Add eight.");
    await world.advance(MINUTE);
    expect(world.card().feedback.at(-1).body).toBe("Add eight.");
  });

  test("does not bring back a comment's old words while its editor is being asked for", async () => {
    const { world, id } = await ignoredAndEdited();
    world.repo.comments.find((each) => each.id === id).body = "Add six.";
    await freeze(world, 2);
    world.repo.comments.find((each) => each.id === id).body = "Add eight.";
    await world.advance(15 * SECOND);
    expect(world.card().feedback.map(({ body }) => body)).toEqual(["Add six.", "Add eight."]);
  });
});

/** The author has set a comment aside. Then it is edited, and GitHub cannot say by whom. */
async function ignoredAndEdited() {
  const world = await createWorld(POLLING);
  await world.accepted();
  const { id } = await world.say("teammate", 2, "Add six.");
  await world.advance(MINUTE);
  const replies = [{ feedback: 1, outcome: "ignored", body: "It is not for me." }];
  await (await world.nextRun("author")).finish({ result: { summary: "Nothing to do.", replies } });
  world.intercept = ({ url }, answer) => (url.endsWith("/graphql") ? Response.json({}, { status: 502 }) : answer());
  unheard(world, () => world.repo.editComment("teammate", id, "Add eight."));
  await world.advance(MINUTE);
  expect(world.card().cautions).toHaveLength(1);
  world.intercept = (_request, answer) => answer();
  return { world, id };
}

test("an edit that is taken back while its editor is being asked for starts no run", async () => {
  const { world, id } = await ignoredAndEdited();
  unheard(world, () => world.repo.editComment("teammate", id, "Add six."));
  await world.advance(15 * SECOND);
  expect(world.card()).toMatchObject({ cautions: [], feedback: [{ body: "Add six.", outcome: "ignored" }] });
});

async function proposed() {
  const world = await createWorld(ALONE);
  world.repo.openIssue("maintainer", { title: "Add widgets", body: "Many." });
  await world.say("maintainer", 1, "/kanban plan");
  const plan = [{ key: "a", title: "Add one", body: "It counts to five.", after: [] }];
  await (await world.nextRun("planner")).finish({ result: { summary: "One step.", plan } });
  return world;
}

test("a step's issue is opened once, though the answer is lost and the list of issues lags", async () => {
  const world = await proposed();
  world.intercept = (request, answer) => (request.url.includes("sort=created") ? Response.json([]) : answer());
  world.github.fault = ({ method, path }) => {
    if (method !== "POST" || !path.endsWith("/issues")) return;
    world.github.fault = undefined;
    return { status: 502, after: true };
  };
  await world.say("maintainer", 1, "/kanban accept");
  await world.advance(MINUTE);
  expect(world.repo.issues).toHaveLength(2);
  expect(world.board.getCard(2).issue).toBe(2);
});

test("a scheduled card goes on in time while its screener waits for a slot", async () => {
  const world = await createWorld({ defaults: { reviewer: null, screener: "critic" }, config: { concurrency: 1 } });
  await world.labelled();
  await world.nextRun("author");
  await world.labelled();
  world.board.scheduleTask(2, new Date(world.clock.now() + 2 * MINUTE));
  await world.say("teammate", 2, "Add six.");
  await world.advance(3 * MINUTE);
  expect(world.board.getCard(2)).toMatchObject({ lane: "ready", feedback: [{ state: "screening" }] });
});

test("feedback on a plan that is heard after the accept is reported as overtaken", async () => {
  const world = await proposed();
  const late = unheard(world, () => world.repo.comment("teammate", 1, "Add six."));
  await world.advance(SECOND);
  await world.say("maintainer", 1, "/kanban accept");
  await hear(world, late);
  expect(world.botComments(1)).toContainEqual(expect.stringMatching(/K1 was accepted before.*Add six/s));
});

describe("a stacked pull request that is merged into the branch below", () => {
  async function stacked() {
    const story = await jobsWorld({ defaults: { stack: true } });
    await story.planned([step("a"), step("b", "a")]);
    await story.write(2, { "a.txt": "a\n" });
    await story.write(3, { "b.txt": "b\n" });
    const [parent, child] = [2, 3].map((id) => story.pullOf(id).number);
    const late = unheard(story.world, () => story.repo.comment("teammate", child, "Add six."));
    await story.hear();
    return { ...story, parent, child, late };
  }

  test("says that it was merged, not finished, before the feedback that waited", async () => {
    const { world, merge, child, late } = await stacked();
    await merge(3, "merge");
    await hear(world, late);
    expect(world.card(3).lane).toBe("todo");
    expect(world.botComments(child)).toContainEqual(expect.stringMatching(/K3 was merged before.*Add six/s));
  });

  test("too late takes what was said while it was open as feedback, and what was said later as context", async () => {
    const { world, repo, say, parent, child, late } = await stacked();
    const merges = unheard(world, () => {
      for (const number of [parent, child]) repo.merge("maintainer", number, { method: "squash" });
    });
    await hear(world, merges);
    expect(world.card(3).turn.detail).toContain("gone no further");
    await hear(world, late);
    await world.advance(SECOND);
    await say(child, "Add seven.");
    expect(world.card(3)).toMatchObject({ feedback: [{ body: "Add six." }], context: [{ body: "Add seven." }] });
  });
});

test("a comment that turns out to be beside the pull request is context, though a screener has begun on it", async () => {
  const world = await createWorld({ defaults: { reviewer: null, screener: "critic" } });
  const { repo } = world;
  await world.accepted();
  repo.closePull("teammate", 2);
  await world.advance(5 * SECOND);
  const opening = unheard(world, () => repo.openPull("teammate", { title: "Again", head: repo.pull(2).head }));
  await world.advance(5 * SECOND);
  await world.say("maintainer", 1, "Add six.");
  await world.nextRun("screener");
  await hear(world, opening);
  expect(world.card().pull_request.number).toBe(3);
  expect(world.card().context).toMatchObject([{ body: "Add six.", reason: "elsewhere" }]);
  expect(world.card().runs.at(-1)).toMatchObject({ role: "screener", state: "cancelled" });
});

test("a screener is stopped once its comment is deleted", async () => {
  const world = await createWorld({ defaults: { reviewer: null, screener: "critic" } });
  await world.accepted();
  const { id } = await world.say("teammate", 2, "Add six.");
  await world.nextRun("screener");
  world.repo.deleteComment("teammate", id);
  await world.rest();
  expect(world.card().runs.at(-1)).toMatchObject({ role: "screener", state: "cancelled" });
  expect(world.card().lane).toBe("acceptance");
});

/** K3 stands on K2, and both are accepted. */
async function acceptedStack() {
  const jobs = await jobsWorld({ defaults: { stack: true, reviewer: "@teammate" } });
  const { planned, write, pullOf, say } = jobs;
  await planned([step("a"), step("b", "a")]);
  await write(2, { "a.txt": "a\n" });
  await say(pullOf(2).number, "/kanban accept");
  await write(3, { "b.txt": "b\n" });
  await say(pullOf(3).number, "/kanban accept");
  return jobs;
}

test("a stacked card's status follows the card below to its new pull request", async () => {
  const { world, repo, write, pullOf, say, hear } = await acceptedStack();
  repo.closePull("maintainer", pullOf(2).number);
  await hear();
  await say(2, "/kanban unblock");
  await write(2, { "a.txt": "again\n" });
  expect(world.statusComments(pullOf(3).number)[0]).toContain("must be merged first");
});

test("a card that is merged into the one below while it has feedback waits for that, and is done with it", async () => {
  const { world, repo, pullOf, say, hear } = await acceptedStack();
  await say(pullOf(3).number, "/kanban revise Add six.");
  repo.merge("maintainer", pullOf(3).number);
  await hear();
  expect(world.card(3)).toMatchObject({ lane: "todo", hold: { reason: "waiting_for_parents" } });
  await say(pullOf(3).number, "/kanban accept");
  expect(world.card(3).lane).toBe("todo");
  repo.merge("maintainer", pullOf(2).number);
  await hear();
  expect([world.card(2).lane, world.card(3).lane]).toEqual(["done", "done"]);
});

test("a card that is merged into the one below is not done by an unlink, nor when that one lands another branch", async () => {
  const { world, repo, pullOf, hear } = await acceptedStack();
  repo.merge("maintainer", pullOf(3).number);
  repo.closePull("maintainer", pullOf(2).number);
  await hear();
  expect(() => world.board.apply(3, { name: "unlink", parent: 2 })).toThrow("was merged into the branch of K2");
  repo.push("teammate", "mine", { "mine.txt": "by hand" });
  const { number } = repo.openPull("teammate", { head: "mine", title: "Mine" });
  await world.app.adopt({ kind: "operator", name: "operator" }, 2, `${repo.url}/pull/${number}`);
  repo.merge("maintainer", number);
  await hear();
  expect([world.card(2).lane, world.card(3).turn.detail]).toEqual(["done", expect.stringContaining("gone no further")]);
});

describe("a card that is merged into a merged card's branch, and whose own is deleted,", () => {
  async function stack() {
    const jobs = await jobsWorld({ defaults: { stack: true } });
    await jobs.planned([step("a"), step("b", "a"), step("c", "b")]);
    await jobs.write(2, { "a.txt": "a\n" });
    await jobs.write(3, { "b.txt": "b\n" });
    async function mergeAside() {
      jobs.repo.merge("maintainer", jobs.pullOf(2).number);
      jobs.world.clock.advance(2 * SECOND);
      await jobs.merge(3, "merge", { deletes: true });
      expect(jobs.world.card(3).turn.detail).toContain("gone no further");
    }
    return { ...jobs, mergeAside };
  }

  test("goes on with its work", async () => {
    const { world, mergeAside, write, shown } = await stack();
    await mergeAside();
    world.board.unblockTask(3);
    await write(3, { "more.txt": "more\n" });
    expect(shown(3)).toEqual(["b.txt", "more.txt"]);
  });

  test("leaves the card above it blocked, with the cause and its work", async () => {
    const { world, mergeAside } = await stack();
    const run = await world.nextRun("author", 4);
    await mergeAside();
    await run.finish({ files: { "c.txt": "c\n" } });
    expect(world.card(4)).toMatchObject({ lane: "blocked", has_unpushed_work: true });
    expect(world.card(4).turn.detail).toContain(`The base branch ${world.card(3).branch} does not exist`);
  });
});

test.each(["/issues/comments", "/issues/1/comments"])(
  "a command is found though %s lags through several restarts",
  async (list) => {
    const world = await createWorld(POLLING);
    unheard(world, () => {
      world.repo.openIssue("maintainer", { title: "Add a widget" });
      world.repo.comment("maintainer", 1, "/kanban start");
    });
    world.intercept = ({ url }, answer) => (new URL(url).pathname.endsWith(list) ? Response.json([]) : answer());
    for (let left = 3; left > 0; left--) {
      await world.restart();
      await world.advance(SECOND);
    }
    world.intercept = (_request, answer) => answer();
    expect(world.cards).toEqual([]);
    await world.advance(2 * MINUTE);
    expect(world.cards).toMatchObject([{ issue: 1 }]);
  },
);

test("a command whose webhook is lost is found, however often the list of comments fails", async () => {
  const world = await createWorld(POLLING);
  unheard(world, () => {
    world.repo.openIssue("maintainer", { title: "Add a widget" });
    world.repo.comment("maintainer", 1, "/kanban start");
  });
  let failures = 4;
  world.github.fault = ({ path }) =>
    path.endsWith("/issues/comments") && failures-- > 0 ? { status: 502 } : undefined;
  await world.advance(5 * MINUTE);
  expect(world.cards).toMatchObject([{ issue: 1 }]);
});

test("what was said on an issue before a pull request was adopted for it is feedback, though it is heard after", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  world.repo.push("teammate", "mine", { "mine.txt": "by hand" });
  world.repo.openPull("teammate", { head: "mine", title: "Mine", body: "Closes #1" });
  await world.advance(SECOND);
  const late = unheard(world, () => world.repo.comment("maintainer", 1, "Add six."));
  await world.advance(SECOND);
  await world.say("teammate", 2, "/kanban adopt");
  await hear(world, late);
  expect(world.card()).toMatchObject({ pull_request: { number: 2 }, feedback: [{ body: "Add six." }] });
});

test("what was said before a cancel is reported as overtaken, though the pull request is adopted again first", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  unheard(world, () => world.repo.comment("teammate", 2, "Add six."));
  await world.advance(SECOND);
  world.board.archiveTask(1);
  await world.say("maintainer", 2, "/kanban adopt");
  expect(world.botComments(2)).toContainEqual(expect.stringMatching(/K1 was finished before.*Add six/s));
});

test("what was said before a cancel is reported as overtaken, though a review card has the pull request first", async () => {
  const world = await createWorld();
  await world.accepted();
  const asked = unheard(world, () => world.repo.comment("teammate", 2, "/kanban review"));
  await world.advance(SECOND);
  const late = unheard(world, () => world.repo.comment("teammate", 2, "Add six."));
  await world.advance(SECOND);
  world.board.archiveTask(1);
  await hear(world, [...asked, ...late]);
  expect(world.card(2).kind).toBe("review");
  expect(world.botComments(2)).toContainEqual(expect.stringMatching(/K1 was finished before.*Add six/s));
});

test("a card hears the pull request that it adopts from a newer card, to the end", async () => {
  const world = await createWorld();
  world.board.pauseAll(true);
  await world.labelled();
  world.repo.push("teammate", "mine", { "mine.txt": "by hand" });
  world.repo.openPull("teammate", { head: "mine", title: "Mine", body: "Closes #1" });
  await world.say("teammate", 2, "/kanban review");
  await world.say("teammate", 2, "/kanban adopt");
  expect(world.cards.map(({ lane }) => lane)).toEqual(["review", "archived"]);
  await world.say("teammate", 2, "Add six.");
  expect(world.card(1).feedback).toMatchObject([{ body: "Add six.", state: "pending" }]);
  await world.advance(SECOND);
  const late = unheard(world, () => world.repo.comment("teammate", 2, "Add seven."));
  await world.advance(SECOND);
  world.repo.merge("maintainer", 2);
  await world.advance(SECOND);
  await hear(world, late);
  expect(world.card(1).lane).toBe("done");
  expect(world.botComments(2)).toContainEqual(expect.stringMatching(/K1 was finished before.*Add seven/s));
});

test("a /kanban start that is heard after a later cancel makes no card", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  const late = unheard(world, () => world.repo.comment("teammate", 1, "/kanban start"));
  await world.advance(5 * SECOND);
  await world.say("maintainer", 1, "/kanban cancel");
  await hear(world, late);
  expect(world.cards).toHaveLength(1);
  expect(world.botComments(1).at(-1)).toContain("finished after you wrote that");
});

test.each([
  ["/kanban adopt", (repo) => repo.comment("teammate", 2, "/kanban adopt"), "left this conversation"],
  ["label", (repo) => repo.label("teammate", 2, "kanbounce"), "later left"],
])("a %s that is heard after the card has left the pull request is not told of a finish", async (_, ask, answer) => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  await world.advance(5 * SECOND);
  repo.unlabel("teammate", 2, "kanbounce");
  const late = unheard(world, () => ask(repo));
  await world.advance(5 * SECOND);
  const closing = unheard(world, () => repo.closePull("teammate", 2));
  await hear(world, closing);
  await world.advance(SECOND);
  const { number } = repo.openPull("teammate", { title: "Again", head: repo.pull(2).head });
  await world.advance(SECOND);
  await hear(world, late);
  expect(world.card().pull_request.number).toBe(number);
  expect(world.botComments(2).at(-1)).toContain(answer);
});

test("a label that is heard after a later cancel makes no card", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  world.repo.unlabel("maintainer", 1, "kanbounce");
  await world.advance(5 * SECOND);
  const late = unheard(world, () => world.repo.label("maintainer", 1, "kanbounce"));
  await world.advance(5 * SECOND);
  await world.say("maintainer", 1, "/kanban cancel");
  await hear(world, late);
  expect(world.cards).toHaveLength(1);
});

test("a label that is heard after a later edit does not bring the old words back", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  world.repo.unlabel("maintainer", 1, "kanbounce");
  await world.advance(5 * SECOND);
  const late = unheard(world, () => world.repo.label("maintainer", 1, "kanbounce"));
  await world.advance(5 * SECOND);
  world.repo.editIssue("maintainer", 1, { body: "Count to six." });
  await world.rest();
  await hear(world, late);
  expect(world.card().body).toBe("Count to six.");
});

test("a new card that a late label gives old words gets the edit that the last card had", async () => {
  const world = await createWorld(POLLING);
  await world.labelled();
  world.repo.unlabel("maintainer", 1, "kanbounce");
  await world.advance(5 * SECOND);
  const late = unheard(world, () => {
    world.repo.comment("maintainer", 1, "/kanban cancel");
    world.repo.label("maintainer", 1, "kanbounce");
  });
  await world.advance(5 * SECOND);
  world.repo.editIssue("maintainer", 1, { body: "Count to six." });
  await world.rest();
  await hear(world, late);
  await world.advance(2 * MINUTE);
  expect(world.card(2).body).toBe("Count to six.");
});

test("a card that waits for one person's pull request tells of a second", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  repo.openIssue("maintainer", { title: "Add a widget" });
  function rival(head) {
    repo.push("teammate", head, { [`${head}.txt`]: "by hand" });
    return repo.openPull("teammate", { head, title: "Mine", body: "Closes #1" });
  }
  rival("first");
  await world.say("maintainer", 1, "/kanban start");
  const { number } = rival("second");
  await world.rest();
  expect(world.botComments(1).filter((body) => body.includes(`/pull/${number}`))).toHaveLength(1);
});

test("people are called again to a card that a second pull request holds, after the first was closed", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  repo.openIssue("maintainer", { title: "Add a widget" });
  async function rival(head) {
    repo.push("teammate", head, { [`${head}.txt`]: "by hand" });
    repo.openPull("teammate", { head, title: "Mine", body: "Closes #1" });
    await world.rest();
  }
  await rival("first");
  await world.say("maintainer", 1, "/kanban start");
  repo.closePull("teammate", 2);
  const run = await world.nextRun("author");
  await rival("second");
  await run.fail();
  await world.advance(MINUTE);
  expect(world.botComments(1).map((body) => /pull\/(\d) may already/.exec(body)?.[1])).toEqual(["2", "3"]);
});

test("a reopening sends a card on whose author was cut off as its pull request opened", async () => {
  const world = await createWorld(ALONE);
  const { id } = await world.labelled();
  world.intercept = (request, answer) => {
    if (request.method === "POST" && request.url.endsWith("/pulls")) world.board.blockTask(id, { reason: "Wait." });
    return answer();
  };
  await (await world.nextRun("author")).finish({ files: { "widget.txt": "one\n" } });
  for (const change of ["closePull", "reopenPull"]) {
    world.repo[change]("maintainer", 2);
    await world.rest();
  }
  expect(world.card().lane).toBe("running");
});

test("a comment that a bot edits before it is heard of is not dropped in silence", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  let id = 0;
  unheard(world, () => ({ id } = world.repo.comment("teammate", 2, "Add six.")));
  await world.advance(2 * SECOND);
  world.repo.editComment("helper[bot]", id, "Add seven.");
  await world.rest();
  expect([world.card().feedback, world.botComments(2)]).toEqual([[], [expect.stringContaining("was not taken")]]);
});

test("a writer's closing counts though it follows another closing and its reopening within seconds", async () => {
  const world = await createWorld({ ...ALONE, config: { reconcile_every: "60s" } });
  const { repo } = world;
  await world.labelled();
  await world.advance(MINUTE);
  const [closing] = unheard(world, () => repo.closeIssue("maintainer", 1));
  const [reopening] = unheard(world, () => repo.reopenIssue("maintainer", 1));
  await hear(world, [reopening, closing]);
  await world.advance(2 * SECOND);
  unheard(world, () => repo.closeIssue("maintainer", 1));
  await world.advance(3 * MINUTE);
  expect(world.card().lane).toBe("archived");
});

test("a comment on a closed issue does not free a block of the same second", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  world.repo.closeIssue("triager", 1);
  await world.advance(5 * SECOND);
  const late = unheard(world, () => world.repo.comment("maintainer", 1, "Add six."));
  world.board.blockTask(1, { reason: "Wait." });
  await hear(world, late);
  expect([world.card().lane, world.card().feedback.length]).toEqual(["blocked", 1]);
});

test("a card that two pull requests hold says so of the other, once the one that it named is closed", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  const issue = repo.openIssue("maintainer", { title: "Add a widget" });
  const pulls = ["one", "two"].map((head) => {
    repo.push("teammate", head, { [`${head}.txt`]: "made\n" });
    return repo.openPull("teammate", { title: head, head, body: "Closes #1" });
  });
  await world.say("maintainer", issue.number, "/kanban start");
  await world.advance(5 * SECOND);
  repo.closePull("teammate", pulls[1].number);
  await world.advance(5 * SECOND);
  expect(world.botComments(1).at(-1)).toContain(`pull/${pulls[0].number} may already`);
});

test("a step finds the issue that it had opened, though its plan's has gone since", async () => {
  const { world, repo, proposed, say, hear } = await jobsWorld();
  await proposed([step("a")]);
  world.github.fault = ({ method, path }) =>
    method === "POST" && path.endsWith("/sub_issues") ? { status: 502 } : undefined;
  await say(1, "/kanban accept");
  repo.deleteIssue("maintainer", 1);
  await hear();
  world.github.fault = undefined;
  await world.advance(MINUTE);
  expect(world.card(2).issue).toBe(2);
});

test("feedback that comes while a card waits for its parent is not held by the card's earlier success", async () => {
  const world = await createWorld(ALONE);
  const { id } = await world.labelled();
  await (await world.nextRun("author")).finish();
  const parent = world.board.createTask({ title: "First", workspace: "scratch", paused: true });
  world.board.scheduleTask(id, new Date(world.clock.now() + MINUTE));
  world.board.linkParent(id, parent.id);
  await world.advance(2 * MINUTE);
  await world.say("maintainer", 1, "Add six.");
  world.board.completeTask(parent.id);
  expect((await world.nextRun("author", id)).feedback).toHaveLength(1);
});

test("a `/kanban review` that is heard late does not undo a later block", async () => {
  const world = await createWorld();
  const { repo } = world;
  repo.push("teammate", "mine", { "mine.txt": "mine\n" });
  const { number } = repo.openPull("teammate", { title: "Mine", head: "mine" });
  await world.say("teammate", number, "/kanban review");
  await world.approve(1);
  await world.advance(SECOND);
  const late = unheard(world, () => repo.comment("teammate", number, "/kanban review"));
  await world.advance(SECOND);
  world.board.blockTask(1, { reason: "Wait." });
  await hear(world, late);
  expect(world.card().lane).toBe("blocked");
});

test("a label that a closing has cancelled starts nothing where its issue is transferred", async () => {
  const world = await createWorld({ ...ALONE, config: { reconcile_every: "60s" } });
  const other = world.github.createRepository("acme/other", { roles: ROLES });
  other.openIssue("stranger", { title: "Has the label", labels: ["kanbounce"] });
  await world.labelled();
  world.repo.closeIssue("maintainer", 1);
  await world.advance(SECOND);
  world.repo.reopenIssue("triager", 1);
  await world.advance(2 * MINUTE);
  world.repo.transferIssue("maintainer", 1, other);
  await world.advance(3 * MINUTE);
  expect(world.cards.map(({ lane }) => lane)).toEqual(["archived"]);
});

test("feedback that a failed run gives back is not held by a pull request that was linked during that run", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  const { head } = repo.pull(2);
  repo.closePull("teammate", 2);
  await world.advance(SECOND);
  await world.say("maintainer", 1, "Add six.");
  const run = await world.nextRun("author");
  repo.openPull("teammate", { title: "Again", head });
  await world.rest();
  await run.fail();
  await world.advance(5 * MINUTE);
  expect((await world.nextRun("author")).feedback).toMatchObject([{ body: "Add six." }]);
});

test("a comment that is deleted before its issue has a card stays so, though its own webhook comes last", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  repo.openIssue("maintainer", { title: "Add a widget" });
  await world.advance(SECOND);
  const label = unheard(world, () => repo.label("maintainer", 1, "kanbounce"));
  await world.advance(SECOND);
  const late = unheard(world, () => repo.comment("teammate", 1, "Add six."));
  repo.deleteComment("teammate", repo.comments.at(-1).id);
  await world.rest();
  for (const deliveries of [label, late]) await hear(world, deliveries);
  expect(world.card().feedback).toEqual([]);
});

test("a card with no pull request says so when it goes back to a person's block", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  await world.say("maintainer", 1, "/kanban block Wait for legal.");
  await world.advance(SECOND);
  await world.say("teammate", 1, "Lunch, anyone?");
  const before = world.botComments(1).length;
  const run = await world.nextRun("author");
  await run.finish({ result: { replies: run.replies("ignored") } });
  expect([world.card().lane, world.botComments(1).slice(before)]).toEqual([
    "blocked",
    [expect.stringContaining("Wait for legal.")],
  ]);
});

test("a block on the board holds against feedback of its second, though a commented block is heard in between", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  await world.advance(SECOND);
  const late = unheard(world, () => {
    for (const words of ["/kanban block Not yet.", "Add six."]) world.repo.comment("maintainer", 2, words);
  });
  world.board.blockTask(1, { reason: "Wait." });
  await hear(world, late);
  expect(world.card().lane).toBe("blocked");
});

test("a merge that is heard after its issue's deletion does not refuse a later adoption", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  await world.advance(SECOND);
  const merge = unheard(world, () => repo.merge("maintainer", 2));
  await world.advance(5 * SECOND);
  const adoption = unheard(world, () => {
    repo.push("maintainer", "mine", { "mine.txt": "mine\n" });
    repo.openPull("maintainer", { title: "Mine", head: "mine", body: "Closes #1" });
    repo.comment("maintainer", 3, "/kanban adopt");
  });
  await world.advance(5 * SECOND);
  await hear(
    world,
    unheard(world, () => repo.deleteIssue("maintainer", 1)),
  );
  for (const deliveries of [merge, adoption]) await hear(world, deliveries);
  expect(world.cards.map(({ lane }) => lane)).toEqual(["done", "acceptance"]);
});

test("an adoption keeps its place before later words, though the issue that it closes is deleted as that is read", async () => {
  const world = await createWorld(ALONE);
  const { repo, github } = world;
  repo.openIssue("maintainer", { title: "Add a widget" });
  repo.push("maintainer", "mine", { "mine.txt": "mine\n" });
  repo.openPull("maintainer", { title: "Mine", head: "mine", body: "Closes #1" });
  await world.advance(SECOND);
  github.fault = ({ path }) => {
    if (!path.endsWith("/issues/1/comments")) return;
    github.fault = undefined;
    repo.deleteIssue("maintainer", 1);
  };
  const said = unheard(world, () => {
    for (const words of ["/kanban adopt", "@kanbounce Add six."]) repo.comment("maintainer", 2, words);
  });
  await hear(world, said);
  await world.advance(MINUTE);
  expect(world.botComments(2).join()).not.toContain("has no card");
  expect((await world.nextRun("author")).feedback).toHaveLength(1);
});

test("the status of a card that waits for two others names only the one that is left", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  const parents = ["First", "Second"].map((title) =>
    world.board.createTask({ title, workspace: "scratch", paused: true }),
  );
  for (const { id } of parents) world.board.apply(1, { name: "link", parent: id });
  await world.say("maintainer", 2, "@kanbounce Add six.");
  expect(world.statusComments(2)[0]).toContain("It waits for K2, K3 to be done.");
  world.board.completeTask(2);
  await world.rest();
  expect(world.statusComments(2)[0]).toContain("It waits for K3 to be done.");
});

test("a card that goes back to its block says so, if a remark had freed it before it could", async () => {
  const world = await createWorld(ALONE);
  const { github } = world;
  await world.labelled();
  const first = await world.nextRun("author");
  github.fault = ({ method, path }) => (method === "POST" && path.endsWith("/comments") ? { status: 502 } : undefined);
  await world.say("teammate", 1, "Add six.");
  await first.finish({ result: {} });
  const second = await world.nextRun("author");
  await world.say("teammate", 1, "Add seven.");
  // This run's answer cannot be posted, and the call waits behind it.
  await second.finish({ result: {} });
  await (await world.nextRun("author")).finish({ result: { summary: "It is too vague." } });
  await world.say("teammate", 1, "I will look at this after lunch");
  github.fault = undefined;
  await world.advance(10 * MINUTE);
  const told = () => world.botComments(1).filter((body) => body.includes("The author changed nothing"));
  expect(told()).toEqual([]);
  const last = await world.nextRun("author");
  await last.finish({ result: { replies: last.replies("ignored") } });
  expect([world.card().lane, told().length]).toEqual(["blocked", 1]);
});

test("a writer's closing that was read before the label cancels its card, whoever has reopened the issue", async () => {
  const world = await createWorld(POLLING);
  const { repo } = world;
  unheard(world, () => repo.openIssue("maintainer", { title: "Add a widget" }));
  unheard(world, () => repo.label("maintainer", 1, "kanbounce"));
  await world.advance(SECOND);
  repo.closeIssue("teammate", 1);
  await world.say("maintainer", 1, "/kanban pause");
  await world.advance(SECOND);
  repo.reopenIssue("triager", 1);
  await world.advance(5 * MINUTE);
  expect([world.cards.map(({ lane }) => lane), world.waitingRuns]).toEqual([["archived"], []]);
});

test.each(["heard", "unheard"])(
  "an adoption makes no second card while GitHub has yet to list the reopening that brings the first back: closing %s",
  async (closing) => {
    const world = await createWorld(ALONE);
    const { repo } = world;
    await world.accepted();
    await world.say("teammate", 1, "/kanban cancel");
    await world.advance(SECOND);
    const closed = unheard(world, () => repo.closePull("maintainer", 2));
    if (closing === "heard") await hear(world, closed);
    await world.advance(SECOND);
    const reopening = unheard(world, () => repo.reopenPull("maintainer", 2));
    world.intercept = (request, answer) => (request.url.includes("/issues/2/events") ? Response.json([]) : answer());
    await world.advance(SECOND);
    await world.say("maintainer", 2, "/kanban adopt");
    world.intercept = (_request, answer) => answer();
    await hear(world, reopening);
    await world.advance(MINUTE);
    expect(world.cards).toMatchObject([{ issue: 1, lane: "acceptance" }]);
  },
);

test("an unblock that is heard after an agent's question still overrules the older block that is heard last", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  await world.say("maintainer", 2, "@kanbounce Add six.");
  const [block, unblock] = ["block Not yet.", "unblock"].map((words) =>
    unheard(world, () => world.repo.comment("teammate", 2, `/kanban ${words}`)),
  );
  await world.advance(MINUTE);
  await (await world.nextRun("author")).finish({ result: { blocked: { kind: "needs_input", reason: "Which way?" } } });
  for (const deliveries of [unblock, block]) await hear(world, deliveries);
  expect(world.card().turn.detail).toContain("Which way?");
});

test("a claim that is still due when its issue has gone is dropped", async () => {
  const world = await createWorld(ALONE);
  const { repo, github } = world;
  github.fault = ({ method, path }) => (method === "POST" && path.endsWith("/comments") ? { status: 502 } : undefined);
  await world.labelled();
  world.board.apply(1, { name: "archive" });
  repo.transferIssue("maintainer", 1, github.createRepository("acme/other", { roles: ROLES }));
  await world.rest();
  github.fault = undefined;
  await world.advance(10 * MINUTE);
  expect([world.card(1).issue, world.failedEntries]).toEqual([null, []]);
});

test("the status of a pull request that another has replaced says so, and quotes no deleted comment", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  await world.say("teammate", 1, "@kanbounce Use the key sk-0123456789abcdef.");
  const comment = repo.comments.find(({ body }) => body.includes("sk-0123"));
  await world.advance(MINUTE);
  await (await world.nextRun("author")).finish({ files: { "key.txt": "read from the environment" } });
  const quoting = () => repo.comments.filter(({ body }) => body.includes("sk-0123"));
  repo.closePull("maintainer", 2);
  await world.advance(SECOND);
  await world.say("maintainer", 1, "/kanban revise Add six.");
  await world.advance(MINUTE);
  expect(quoting().map(({ number }) => number)).toContain(2);
  await (await world.nextRun("author")).finish({ files: { "six.txt": "six" } });
  expect(world.statusComments(2)).toEqual([
    expect.stringMatching(/^\S*K1\S* has left this pull request for #3, so no agent works on it\.\s+<!--/),
  ]);
  repo.deleteComment("teammate", comment.id);
  await world.advance(MINUTE);
  expect(quoting()).toEqual([]);
});

test("the claim of an issue does not stand in for that of a pull request that was adopted meanwhile", async () => {
  const world = await createWorld(ALONE);
  const { repo, github } = world;
  const failing = new Set([1, 2]);
  github.fault = ({ method, path }) =>
    method === "POST" && failing.has(Number(/(\d+)\/comments$/.exec(path)?.[1])) ? { status: 502 } : undefined;
  await world.labelled();
  repo.push("teammate", "mine", { "mine.txt": "by hand" });
  repo.openPull("teammate", { head: "mine", title: "Mine", body: "Closes #1" });
  await world.say("teammate", 2, "/kanban adopt");
  failing.delete(1);
  await world.advance(MINUTE);
  expect(world.statusComments(1)).toHaveLength(1);
  expect(world.card().events.findLast(({ kind }) => kind === "claim_changed").data.claim).toBe("asked");
  failing.delete(2);
  await world.advance(10 * MINUTE);
  expect(world.statusComments(2)).toEqual([expect.stringContaining("(K1, acceptance)")]);
});

test("a done card's issue points to its pull request, once that is reopened and merged", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  repo.closePull("maintainer", 2);
  await world.advance(SECOND);
  world.board.apply(1, { name: "complete" });
  await world.advance(SECOND);
  expect(world.statusComments(1)).toEqual([expect.stringContaining("(K1, done)")]);
  repo.reopenPull("maintainer", 2);
  repo.merge("maintainer", 2);
  await world.advance(SECOND);
  expect(world.statusComments(1)).toEqual([expect.stringContaining("is in #2")]);
});

test("a replay whose base is merged and deleted while it is under way is made again on the new base", async () => {
  const { world, repo, pullOf, say, write, hear, shown } = await acceptedStack();
  const { replay } = world.runner;
  let late = null;
  world.runner.replay = (...given) => {
    late ??= unheard(world, () => {
      repo.merge("maintainer", pullOf(2).number, { method: "squash" });
      repo.deleteBranch("maintainer", pullOf(2).head);
    });
    return replay(...given);
  };
  await say(pullOf(2).number, "/kanban revise Add six.");
  await write(2, { "a.txt": "six\n" });
  await say(pullOf(2).number, "/kanban accept");
  await world.github.webhooks.send(...late);
  await hear();
  expect([world.card(3).hold, pullOf(3).base, shown(3)]).toEqual([null, "main", ["b.txt"]]);
});

test("a pause holds the card that an unheard cancel and label had made by then", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  await world.advance(2 * SECOND);
  const cancel = unheard(world, () => world.repo.comment("teammate", 1, "/kanban cancel"));
  await world.advance(2 * SECOND);
  const label = unheard(world, () => {
    world.repo.unlabel("teammate", 1, "kanbounce");
    world.repo.label("teammate", 1, "kanbounce");
  });
  await world.advance(2 * SECOND);
  await world.say("maintainer", 1, "/kanban pause");
  expect(world.card(1).paused).toBe(true);
  await hear(world, [...cancel, ...label]);
  expect([world.card(1).lane, world.card(2).paused, world.botComments(1)]).toEqual(["archived", true, []]);
});

test("a block stands that was given after an unheard cancel, and after the reopening that undid it", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  await world.advance(2 * SECOND);
  const cancel = unheard(world, () => repo.comment("teammate", 1, "/kanban cancel"));
  await world.advance(2 * SECOND);
  const closing = unheard(world, () => repo.closePull("maintainer", 2));
  await world.advance(2 * SECOND);
  const reopening = unheard(world, () => repo.reopenPull("maintainer", 2));
  await world.advance(2 * SECOND);
  world.board.apply(1, { name: "block", reason: "Wait for the release." });
  await hear(world, cancel);
  await hear(world, [...closing, ...reopening]);
  expect(world.card()).toMatchObject({ lane: "blocked", hold: { detail: "Wait for the release." } });
});

test("a comment is feedback though its pull request was closed, and an older one reopened, before it was heard", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  await hear(
    world,
    unheard(world, () => repo.closePull("maintainer", 2)),
  );
  await world.advance(2 * SECOND);
  await world.say("maintainer", 1, "/kanban unblock");
  await (await world.nextRun("author")).finish({ files: { "more.txt": "1\n" } });
  await world.advance(2 * SECOND);
  const comment = unheard(world, () => repo.comment("maintainer", 3, "Count to six."));
  await world.advance(2 * SECOND);
  await hear(
    world,
    unheard(world, () => repo.closePull("maintainer", 3)),
  );
  await world.advance(2 * SECOND);
  await hear(
    world,
    unheard(world, () => repo.reopenPull("maintainer", 2)),
  );
  await hear(world, comment);
  await world.advance(2 * MINUTE);
  expect(world.card()).toMatchObject({ pull_request: { number: 2 }, feedback: [{ body: "Count to six." }] });
});

test("a status does not go on waiting for an editor who was known before the comment was taken", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  await world.stop();
  const edited = repo.comment("teammate", 2, "Thank you");
  world.clock.advance(2 * SECOND);
  repo.editComment("teammate", edited.id, "Thank you!");
  // This command needs the events, and so keeps the comment from being taken.
  repo.comment("maintainer", 2, "/kanban adopt");
  const isDown = ({ url }) => /\/graphql$|\/issues\/2\/events/.test(url);
  world.intercept = (request, answer) => (isDown(request) ? Response.json({}, { status: 502 }) : answer());
  await world.start();
  world.board.apply(1, { name: "pause" });
  world.board.apply(1, { name: "resume" });
  await world.advance(SECOND);
  world.intercept = (_request, answer) => answer();
  await world.advance(5 * MINUTE);
  expect(world.statusComments(2)).toEqual([expect.stringContaining("Merge it, or say")]);
});

test("a comment after a label is feedback, though a later start is heard while GitHub does not list the label", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  unheard(world, () => {
    repo.openIssue("maintainer", { title: "Add a widget" });
    repo.label("maintainer", 1, "kanbounce");
  });
  await world.advance(2 * SECOND);
  unheard(world, () => repo.comment("maintainer", 1, "Count to six."));
  await world.advance(2 * SECOND);
  world.intercept = (request, answer) => (request.url.includes("/issues/1/events") ? Response.json([]) : answer());
  await world.say("maintainer", 1, "/kanban start");
  world.intercept = (_request, answer) => answer();
  await world.advance(2 * MINUTE);
  expect(world.card().feedback).toMatchObject([{ body: "Count to six." }]);
});

test("a card is not to be merged into a branch that the card below has left, though that is merged after all", async () => {
  const { world, repo, pullOf, hear } = await acceptedStack();
  const left = pullOf(2).number;
  repo.closePull("maintainer", left);
  await hear();
  repo.push("teammate", "mine", { "mine.txt": "by hand" });
  const { number } = repo.openPull("teammate", { head: "mine", title: "Mine" });
  await world.app.adopt({ kind: "operator", name: "operator" }, 2, `${repo.url}/pull/${number}`);
  repo.reopenPull("maintainer", left);
  repo.merge("maintainer", left);
  await hear();
  expect(world.statusComments(pullOf(3).number)[0]).toContain(`It is stacked on #${left}, which K2 has left.`);
  repo.merge("maintainer", pullOf(3).number);
  await hear();
  expect(world.card(3)).toMatchObject({ lane: "blocked", turn: { detail: expect.stringContaining("no further") } });
});

test.each(["before", "after"])(
  "a review is posted once, on the pull request that it is of: fault %s it",
  async (when) => {
    const world = await createWorld();
    const { repo } = world;
    await world.opened();
    world.intercept = async ({ method, url }, answer) => {
      if (!url.includes("/pulls/2/reviews")) return answer();
      if (method === "POST" && when === "after") await answer();
      return Response.json({}, { status: 502 });
    };
    const result = { verdict: "request_changes", summary: "Not yet.", findings: [{ path: "a.txt", body: "Add six." }] };
    await (await world.nextRun("reviewer")).finish({ result });
    repo.closePull("maintainer", 2);
    await hear(world, []);
    repo.push("teammate", "mine", { "mine.txt": "by hand" });
    const { number } = repo.openPull("teammate", { head: "mine", title: "Mine" });
    await world.app.adopt({ kind: "operator", name: "operator" }, 1, `${repo.url}/pull/${number}`);
    world.intercept = (_request, answer) => answer();
    await world.advance(5 * MINUTE);
    expect([world.card().pull_request.number, repo.reviews.map((review) => review.number)]).toEqual([3, [2]]);
  },
);

test("a question that is reworded is not told again that it waits, though the list lags", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  repo.openIssue("maintainer", { title: "Add a widget" });
  world.board.pauseAll(true);
  const { id } = await world.say("maintainer", 1, "@kanbounce why five?");
  await world.advance(10 * SECOND);
  world.intercept = async ({ method, url }, answer) => {
    const response = await answer();
    if (method !== "GET" || !url.includes("/issues/1/comments") || !response.ok) return response;
    return Response.json((await response.json()).filter((comment) => comment.id === id));
  };
  repo.editComment("maintainer", id, "@kanbounce why six?");
  await world.advance(5 * MINUTE);
  expect(world.botComments(1)).toEqual([expect.stringContaining("has to wait")]);
});

describe("an approval that is heard late does not speak for what came after it", () => {
  async function approvedUnheard(world) {
    const late = unheard(world, () => world.repo.review("teammate", 2, { state: "approved" }));
    await world.advance(5 * SECOND);
    return late;
  }

  test("a finding's answer", async () => {
    const world = await createWorld();
    await world.opened();
    const result = { verdict: "request_changes", findings: [{ path: "a.txt", body: "Add six." }] };
    await (await world.nextRun("reviewer")).finish({ result });
    const run = await world.nextRun("author");
    const late = await approvedUnheard(world);
    await run.finish({ result: { replies: run.replies("declined") } });
    await hear(world, late);
    expect(world.card()).toMatchObject({ lane: "acceptance", findings: [{ state: "stands" }] });
  });

  test("an item that was left unanswered", async () => {
    const world = await createWorld(ALONE);
    await world.accepted();
    const late = await approvedUnheard(world);
    await world.say("maintainer", 2, "Add six.");
    await (await world.nextRun("author")).finish({ result: { replies: [] } });
    await hear(world, late);
    expect(world.card().turn.detail).not.toContain("Merge it");
    world.repo.review("teammate", 2, { state: "approved" });
    await world.rest();
    expect(world.card().turn.detail).toContain("Merge it");
  });
});

test("a steer that cannot free a card does not overrule a block that is heard late", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  await (await world.nextRun("author")).finish({ result: { blocked: { kind: "needs_input", reason: "Which?" } } });
  await world.labelled();
  world.board.apply(1, { name: "link", parent: 2 });
  await world.say("maintainer", 2, "/kanban cancel");
  await world.advance(SECOND);
  const late = unheard(world, () => world.repo.comment("teammate", 1, "/kanban block Wait for legal."));
  await world.advance(SECOND);
  world.board.apply(1, { name: "steer", feedback: "The first." });
  await hear(world, late);
  expect(world.card(1).hold.detail).toContain("Wait for legal.");
});

test.each([0, MINUTE])(
  "a pull request whose opening went unanswered is closed if the card adopts another: the list lags %i ms",
  async (lag) => {
    const world = await createWorld(ALONE);
    const { repo } = world;
    await world.labelled();
    repo.push("teammate", "mine", { "mine.txt": "by hand" });
    const mine = repo.openPull("teammate", { head: "mine", title: "Mine" });
    const run = await world.nextRun("author");
    let listedFrom = Infinity;
    world.intercept = async ({ method, url }, answer) => {
      const response = await answer();
      if (!/\/pulls(\?|$)/.test(url)) return response;
      if (method === "POST") return Response.json({}, { status: 502 });
      return world.clock.now() < listedFrom ? Response.json([]) : response;
    };
    world.github.webhooks.hold();
    await run.finish({ files: { "widget.txt": "one\n" } });
    world.github.webhooks.lose();
    await world.app.adopt({ kind: "operator", name: "operator" }, 1, `${repo.url}/pull/${mine.number}`);
    listedFrom = world.clock.now() + lag;
    await world.advance(5 * MINUTE);
    expect([world.card().pull_request.number, repo.pull(3).state]).toEqual([2, "closed"]);
    expect(world.botComments(3)).toEqual([expect.stringContaining("has moved on to #2")]);
  },
);

test("a reply that GitHub refused does not wait for a list that has more than is counted, all of it there", async () => {
  const world = await createWorld(ALONE);
  await world.accepted();
  world.repo.review("maintainer", 2, { state: "commented", comments: [{ path: "widget.txt", line: 1, body: "Why?" }] });
  let isRefused = false;
  world.intercept = async ({ url }, answer) => {
    if (url.endsWith("/replies") && !isRefused) {
      isRefused = true;
      return Response.json({}, { status: 502 });
    }
    const response = await answer();
    if (!url.endsWith("/pulls/2") || !response.ok) return response;
    return Response.json({ ...(await response.json()), review_comments: 0 });
  };
  const run = await world.nextRun("author");
  await run.finish({ result: { replies: run.replies("answered") } });
  await world.advance(30 * SECOND);
  expect([isRefused, world.repo.inlineComments.length]).toEqual([true, 2]);
});

test("a request for changes stands again when the card goes back to its pull request", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  repo.review("maintainer", 2, { state: "changes_requested", body: "Add six." });
  const run = await world.nextRun("author");
  await run.finish({ result: { replies: run.replies("declined") } });
  repo.closePull("teammate", 2);
  await world.advance(SECOND);
  const { number } = repo.openPull("teammate", { title: "Again", head: repo.pull(2).head });
  await world.advance(SECOND);
  expect(world.card().pull_request.number).toBe(number);
  repo.closePull("teammate", number);
  await world.advance(SECOND);
  repo.reopenPull("teammate", 2);
  await world.advance(MINUTE);
  expect(world.card()).toMatchObject({ lane: "acceptance", pull_request: { number: 2 } });
  expect(world.card().turn.detail).not.toContain("Merge it");
  repo.review("maintainer", 2, { state: "approved" });
  await world.rest();
  expect(world.card().turn.detail).toContain("Merge it");
});

test("what was said just before a cancel is reported as overtaken, though a label of that second makes a new card", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.labelled();
  await world.advance(5 * SECOND);
  const comment = unheard(world, () => repo.comment("maintainer", 1, "Add six."));
  const cancel = unheard(world, () => repo.comment("teammate", 1, "/kanban cancel"));
  const label = unheard(world, () => {
    repo.unlabel("maintainer", 1, "kanbounce");
    repo.label("maintainer", 1, "kanbounce");
  });
  await hear(world, cancel);
  await hear(world, [...label, ...comment]);
  expect(world.cards).toHaveLength(2);
  expect(world.botComments(1)).toEqual([expect.stringMatching(/finished before.*Add six/s)]);
});

test("a pull request is told that its card has moved on, though its reopening is read before the adoption", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.accepted();
  repo.push("maintainer", "mine", { "mine.txt": "mine\n" });
  repo.openPull("maintainer", { title: "Mine", head: "mine", body: "Closes #1" });
  await world.advance(SECOND);
  repo.closePull("maintainer", 2);
  await world.advance(SECOND);
  const adoption = unheard(world, () => repo.comment("maintainer", 3, "/kanban adopt"));
  await world.advance(SECOND);
  // A request for a card has the closed pull request read, and then its events.
  world.github.fault = ({ path }) => {
    if (!path.endsWith("/issues/2/comments")) return;
    world.github.fault = undefined;
    unheard(world, () => repo.reopenPull("maintainer", 2));
  };
  await world.say("maintainer", 1, "/kanban start");
  await hear(world, adoption);
  expect([world.card().pull_request.number, repo.pull(2).state]).toEqual([3, "open"]);
  expect(world.botComments(2)).toEqual([expect.stringContaining("K1 has moved on to #3")]);
});
