/** What people meant stands, in whatever order GitHub tells it. */

import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/store/backup.js";
import { dump } from "../support/board.js";
import { MINUTE, SECOND } from "../support/clock.js";
import { BOT, createWorld, ROLES } from "../support/world.js";

const ALONE = { defaults: { reviewer: null } };

/** Does `act` a little later, and returns the function that delivers its webhooks. */
async function unheard(world, act) {
  await world.advance(2 * SECOND);
  world.github.webhooks.hold();
  act();
  const deliveries = world.github.webhooks.lose();
  await world.advance(2 * SECOND);
  return async () => {
    await world.github.webhooks.send(...deliveries);
    await world.rest();
  };
}

async function later(world, act) {
  await world.advance(2 * SECOND);
  act();
  await world.rest();
}

async function poll(world) {
  world.app.reconcile();
  await world.rest();
}

async function accepted(options = ALONE) {
  const world = await createWorld(options);
  await world.accepted();
  const say = (by, number, body) => later(world, () => world.repo.comment(by, number, body));
  return { world, repo: world.repo, board: world.board, say };
}

describe("the last word stands", () => {
  test("against an unblock that the poll finds, and its giver is told", { tags: "main" }, async () => {
    const { world, repo, say } = await accepted();
    await say("maintainer", 2, "/kanban block Wait for legal.");
    await unheard(world, () => repo.comment("teammate", 2, "/kanban unblock"));
    await say("maintainer", 2, "/kanban block It leaks data.");
    await poll(world);
    expect(world.card()).toMatchObject({ lane: "blocked", hold: { detail: "It leaks data." } });
    expect(world.botComments(2).at(-1)).toMatch(/^`\/kanban unblock` did nothing. A later block by maintainer stands/);
    expect(repo.checkRuns.at(-1).conclusion).toBe("action_required");
  });

  test("though it changed nothing, and was said on the board", async () => {
    const { world, repo, board, say } = await accepted();
    await say("maintainer", 2, "/kanban pause\n\nAdd six.");
    const resume = await unheard(world, () => repo.comment("teammate", 1, "/kanban resume"));
    board.pauseTask(1);
    await resume();
    expect([world.card().paused, world.waitingRuns]).toEqual([true, []]);

    const block = await unheard(world, () => repo.comment("teammate", 2, "/kanban block Wait."));
    expect(() => board.unblockTask(1)).toThrow("not blocked");
    await block();
    expect(world.card().lane).toBe("ready");
  });

  test("where the board's clock is a minute behind GitHub's", async () => {
    const { world, repo, board } = await accepted();
    world.github.site.now = () => world.clock.now() + MINUTE;
    await poll(world);
    const resume = await unheard(world, () => repo.comment("teammate", 2, "/kanban resume"));
    board.pauseTask(1);
    await resume();
    expect(world.card().paused).toBe(true);
  });

  test("within one second: by ids between comments, and otherwise for the word that stops", async () => {
    const { world, repo, board } = await accepted();
    await world.say("maintainer", 2, "/kanban pause");
    await world.say("maintainer", 2, "/kanban resume");
    expect(world.card().paused).toBe(false);
    board.pauseTask(1);
    repo.review("teammate", 2, { state: "commented", body: "/kanban resume" });
    await world.rest();
    expect(world.card().paused).toBe(true);
  });

  test.each(["/kanban unblock", "Add six."])("where it is the operator's move, against an older %j", async (words) => {
    const { world, repo, board, say } = await accepted();
    await say("maintainer", 2, "/kanban block Wait for legal.");
    const hear = await unheard(world, () => repo.comment("teammate", 2, words));
    board.moveCard(1, "triage");
    await hear();
    expect([world.card().lane, world.waitingRuns]).toEqual(["triage", []]);
  });

  test("where it is an agent's question, against an unblock from before that", async () => {
    const world = await createWorld(ALONE);
    await world.labelled();
    const run = await world.nextRun("author");
    const hear = await unheard(world, () => world.repo.comment("teammate", 1, "/kanban unblock"));
    await run.finish({ result: { blocked: { kind: "needs_input", reason: "May I drop the table?" } } });
    await hear();
    expect([world.card().lane, world.botComments(1).at(-1)]).toEqual([
      "blocked",
      expect.stringContaining("was blocked after you wrote that"),
    ]);
  });

  test("where it is feedback that has been dealt with, against an older block", async () => {
    const { world, repo, say } = await accepted();
    const hear = await unheard(world, () => repo.comment("teammate", 2, "/kanban block Not yet."));
    await say("maintainer", 2, "Add six.");
    await (await world.nextRun("author")).finish({ files: { "six.txt": "six\n" } });
    await hear();
    expect([world.card().lane, world.botComments(2).at(-1)]).toEqual([
      "acceptance",
      expect.stringContaining("Later feedback by maintainer stands"),
    ]);
  });

  test("where the board's pause shares its second with a pause and a resume that are heard later", async () => {
    const { world, repo, board } = await accepted();
    const hear = await unheard(world, () => {
      for (const word of ["pause", "resume"]) repo.comment("teammate", 2, `/kanban ${word}`);
      board.pauseTask(1);
    });
    await hear();
    expect(world.card().paused).toBe(true);
  });

  test("where it is an unblock that found the card freed by feedback, which is then deleted", async () => {
    const { world, repo, board, say } = await accepted();
    board.pauseAll(true);
    await say("maintainer", 2, "/kanban block Wait for legal.");
    await world.advance(2 * SECOND);
    const { id } = await world.say("teammate", 2, "Add six.");
    await say("maintainer", 2, "/kanban unblock");
    await later(world, () => repo.deleteComment("teammate", id));
    expect(world.card().lane).toBe("acceptance");
  });

  test("where it is the adoption of another pull request, against an older cancel", async () => {
    const { world, repo } = await accepted();
    const hear = await unheard(world, () => repo.comment("teammate", 2, "/kanban cancel"));
    await later(world, () => repo.closePull("teammate", 2));
    repo.push("teammate", "mine", { "mine.txt": "by hand" });
    const { number } = repo.openPull("teammate", { head: "mine", title: "Mine" });
    await world.app.adopt({ kind: "operator", name: "operator" }, 1, `${repo.url}/pull/${number}`);
    await hear();
    expect([world.card().lane, world.card().pull_request.number]).toEqual(["acceptance", number]);
  });

  test("against an older assign", async () => {
    const { world, repo, say } = await accepted();
    const assign = await unheard(world, () => repo.comment("teammate", 2, "/kanban assign spare"));
    await say("maintainer", 1, "/kanban assign writer");
    await assign();
    expect(world.card().author).toBe("writer");
  });

  test("against feedback that is older than a block, which is kept", async () => {
    const { world, repo, say } = await accepted();
    const feedback = await unheard(world, () => repo.comment("teammate", 2, "Add six."));
    await say("maintainer", 2, "/kanban block It leaks data.");
    await feedback();
    expect(world.card()).toMatchObject({ lane: "blocked", feedback: [{ body: "Add six.", state: "pending" }] });
  });

  test("and a block that is older than feedback does not hold that back", async () => {
    const { world, repo, say } = await accepted();
    const block = await unheard(world, () => repo.comment("maintainer", 2, "/kanban block Wait."));
    await say("teammate", 2, "Add six.");
    await block();
    expect([world.card().lane, world.botComments(2).at(-1)]).toEqual([
      "running",
      expect.stringMatching(/^The block is recorded/),
    ]);
  });

  test("and a command that was refused for want of a card runs once an older label is heard", async () => {
    const world = await createWorld(ALONE);
    const { repo } = world;
    repo.openIssue("maintainer", { title: "Add a widget" });
    const label = await unheard(world, () => repo.label("maintainer", 1, "kanbounce"));
    world.intercept = ({ url }, answer) => (url.includes("/events") ? Response.json([]) : answer());
    await world.say("teammate", 1, "/kanban pause");
    expect(world.botComments(1)).toEqual([]);
    await world.advance(5 * MINUTE);
    expect(world.botComments(1)).toEqual([expect.stringContaining("has no card")]);
    await label();
    expect([world.card().paused, world.waitingRuns]).toEqual([true, []]);
  });
});

describe("closing and reopening a pull request", () => {
  async function closeAndReopen(world, by) {
    for (const change of ["closePull", "reopenPull"]) await later(world, () => world.repo[change](by, 2));
  }

  test("undoes a cancel only if a writer does it", async () => {
    const { world, say } = await accepted();
    await say("maintainer", 2, "/kanban cancel");
    await closeAndReopen(world, "triager");
    expect([world.card().lane, world.botComments(2).at(-1)]).toEqual([
      "archived",
      expect.stringContaining("write access"),
    ]);
    await closeAndReopen(world, "teammate");
    expect(world.card().lane).toBe("acceptance");
  });

  test("does not let a triager lift a block", async () => {
    const { world, say } = await accepted();
    await say("maintainer", 2, "/kanban block It leaks data.");
    await closeAndReopen(world, "triager");
    expect(world.card()).toMatchObject({ lane: "blocked", hold: { detail: "It leaks data." } });
  });

  test("does not let a triager lift the block of a card that only reviews", async () => {
    const world = await createWorld();
    world.repo.openIssue("teammate", { title: "Add a widget" });
    world.repo.push("teammate", "mine", { "mine.txt": "by hand" });
    world.repo.openPull("teammate", { head: "mine", title: "Mine" });
    await world.say("teammate", 2, "/kanban review");
    await world.nextRun("reviewer");
    await later(world, () => world.repo.comment("maintainer", 2, "/kanban block Do not run this code."));
    for (const act of ["closePull", "reopenPull"]) await later(world, () => world.repo[act]("triager", 2));
    expect([world.card().lane, world.waitingRuns]).toEqual(["archived", []]);
  });

  test("leaves the issue to its one unfinished card, and so does the operator's move", async () => {
    const { world, repo, board, say } = await accepted();
    await say("maintainer", 2, "/kanban cancel");
    await later(world, () => repo.closePull("maintainer", 2));
    await say("maintainer", 1, "/kanban start");
    await later(world, () => repo.reopenPull("maintainer", 2));
    expect(world.cards.map(({ lane }) => lane)).toEqual(["archived", "running"]);
    expect(world.botComments(2).at(-1)).toContain("K1 stays archived, since K2 has its issue now.");
    expect(() => board.moveCard(1, "acceptance")).toThrow("K2 has its issue now");

    await say("maintainer", 1, "/kanban cancel");
    board.moveCard(1, "acceptance");
    await say("teammate", 1, "@kanbounce Add six.");
    expect(world.card(1).feedback).toMatchObject([{ body: "@kanbounce Add six." }]);
  });

  test("says where the card has gone, if it has another by now", async () => {
    const { world, repo, say } = await accepted();
    await later(world, () => repo.closePull("maintainer", 2));
    repo.push("teammate", "mine", { "mine.txt": "by hand" });
    repo.openPull("teammate", { head: "mine", title: "Mine", body: "Closes #1" });
    await say("teammate", 3, "/kanban adopt");
    await later(world, () => repo.reopenPull("maintainer", 2));
    expect([world.card().pull_request.number, world.botComments(2).at(-1)]).toEqual([
      3,
      expect.stringContaining("moved on to #3"),
    ]);
  });
});

test("a writer's closing of an issue stands, though a stranger's earlier one is heard first", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.labelled({ by: "stranger" });
  const strangers = await unheard(world, () => {
    repo.closeIssue("stranger", 1);
    repo.reopenIssue("stranger", 1);
  });
  const writers = await unheard(world, () => repo.closeIssue("maintainer", 1));
  await strangers();
  expect(world.card().lane).toBe("running");
  await writers();
  expect(world.card().lane).toBe("archived");
});

test("two closings of an issue within seconds are not taken for one", async () => {
  const world = await createWorld(ALONE);
  const { webhooks } = world.github;
  await world.labelled();
  const told = [];
  for (const act of ["closeIssue", "reopenIssue", "closeIssue"]) {
    await world.advance(SECOND);
    webhooks.hold();
    world.repo[act]("maintainer", 1);
    told.push(webhooks.lose());
  }
  for (const at of [1, 0, 2]) {
    await webhooks.send(...told[at]);
    await world.rest();
  }
  expect(world.card().lane).toBe("archived");
});

test("the App closes a pull request that it opened just as the card adopted another", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  await world.labelled();
  const run = await world.nextRun("author");
  repo.push("teammate", "mine", { "mine.txt": "by hand" });
  world.intercept = async ({ method, url }, answer) => {
    if (method === "POST" && url.endsWith("/pulls")) {
      const { number } = repo.openPull("teammate", { head: "mine", title: "Mine" });
      await world.app.adopt({ kind: "operator", name: "operator" }, 1, `${repo.url}/pull/${number}`);
    }
    return answer();
  };
  await run.finish({ files: { "a.txt": "a\n" } });
  expect([world.card().pull_request.number, repo.pull(3).state, world.botComments(3)]).toEqual([
    2,
    "closed",
    [expect.stringContaining("K1 has moved on to #2")],
  ]);
});

test("an edit does not make feedback of what turned out to be said beside the pull request", async () => {
  const world = await createWorld(ALONE);
  const { repo } = world;
  world.board.pauseAll(true);
  await world.labelled();
  repo.push("teammate", "mine", { "mine.txt": "by hand" });
  const hear = await unheard(world, () => {
    repo.openPull("teammate", { head: "mine", title: "Mine", body: "Closes #1" });
    repo.comment("teammate", 2, "/kanban adopt");
  });
  const { id } = await world.say("teammate", 1, "Add six.");
  await hear();
  await later(world, () => repo.editComment("teammate", id, "Add seven."));
  expect(world.card().feedback.map(({ state }) => state)).toEqual(["withdrawn"]);
});

test("a cancelled card reports what was said before the cancel, and not what was said after it", async () => {
  const { world, repo, say } = await accepted();
  const hear = await unheard(world, () => repo.comment("teammate", 2, "Add six."));
  await say("maintainer", 2, "/kanban cancel");
  await say("teammate", 2, "Add seven.");
  await hear();
  expect(world.card().feedback.map(({ body, outcome }) => [body, outcome])).toEqual([["Add six.", "overtaken"]]);
});

test("the operator can hand a pull request that a card reviews to another card", async () => {
  const world = await createWorld();
  world.board.pauseAll(true);
  await world.labelled();
  world.repo.push("teammate", "mine", { "mine.txt": "by hand" });
  world.repo.openPull("teammate", { head: "mine", title: "Mine" });
  await world.say("teammate", 2, "/kanban review");
  await world.app.adopt({ kind: "operator", name: "operator" }, 1, world.card(2).pull_request.url);
  expect([world.card(1).pull_request.number, world.card(2).lane]).toEqual([2, "archived"]);
});

test("a poll lists the inline comments as often for many replies as for one", async () => {
  const listings = async (replies) => {
    const { world, repo, board } = await accepted();
    board.pauseAll(true);
    await unheard(world, () => {
      const comments = [{ path: "widget.txt", line: 1, body: "Add six." }];
      const [{ id }] = repo.review("teammate", 2, { state: "commented", comments }).comments;
      for (let at = 0; at < replies; at++) repo.reply("teammate", id, `Change number ${at} too.`);
    });
    await poll(world);
    return world.github.requests.filter(({ method, path }) => method === "GET" && path.includes("pulls/2/comments"))
      .length;
  };
  expect(await listings(10)).toBe(await listings(1));
});

test("an inline comment's old words do not come back from a list that lags", async () => {
  const { world, repo, board } = await accepted();
  board.pauseAll(true);
  const [comment] = repo.review("teammate", 2, {
    state: "commented",
    comments: [{ path: "widget.txt", line: 1, body: "Add six." }],
  }).comments;
  const url = `${repo.apiUrl}/pulls/2/comments`;
  const old = await (
    await world.github.fetch(url, { headers: { authorization: `token ${world.github.token("acme")}` } })
  ).json();
  await world.rest();
  world.intercept = (request, answer) => (request.url.startsWith(url) ? Response.json(old) : answer());
  repo.editInlineComment("teammate", comment.id, "Add seven.");
  await world.rest();
  await poll(world);
  expect(world.card().feedback).toMatchObject([{ body: "Add seven." }]);
});

describe.each(["webhooks", "polling"])("an issue that leaves, as %s tell it,", (way) => {
  async function happen(world, act) {
    const hear = await unheard(world, act);
    await (way === "webhooks" ? hear() : poll(world));
  }

  test("is not taken for the one that has its new number here", async () => {
    const world = await createWorld(ALONE);
    const other = world.github.createRepository("acme/other", { roles: ROLES });
    world.board.pauseAll(true);
    await world.labelled();
    await world.labelled();
    await happen(world, () => {
      world.repo.transferIssue("maintainer", 2, other);
      other.closeIssue("maintainer", 1);
    });
    expect(world.cards.map(({ lane, issue }) => [lane, issue])).toEqual([
      ["ready", 1],
      ["triage", null],
    ]);
    expect(world.card(2).hold).toMatchObject({ reason: "issue_gone", detail: expect.stringContaining("transferred") });
    expect(other.comments.filter(({ author }) => author === BOT)).toHaveLength(1);
  });

  test("brings no command along, though its new list of events lags", async () => {
    const world = await createWorld(ALONE);
    const { repo, github } = world;
    const other = github.createRepository("acme/other", { roles: ROLES });
    await poll(world);
    await unheard(world, () =>
      repo.comment("maintainer", repo.openIssue("maintainer", { title: "Old" }).number, "/kanban start"),
    );
    await world.advance(10 * SECOND);
    world.intercept = (request, answer) => (request.url.includes("/events") ? Response.json([]) : answer());
    await happen(world, () => repo.transferIssue("maintainer", 1, other));
    // A later comment leaves no sign of the transfer in the issue's time.
    if (way === "webhooks") await later(world, () => other.comment("passer-by", 1, "Welcome."));
    await poll(world);
    world.intercept = (_, answer) => answer();
    await world.advance(MINUTE);
    expect([world.cards, world.failedEntries]).toEqual([[], []]);

    await happen(world, () => other.comment("maintainer", 1, "/kanban start"));
    expect(world.cards).toHaveLength(1);
  });

  test("stops a card that has a pull request, and says so there", async () => {
    const { world, repo } = await accepted();
    await poll(world);
    await happen(world, () => repo.deleteIssue("maintainer", 1));
    expect([world.card().lane, world.botComments(2).at(-1)]).toEqual([
      "triage",
      expect.stringContaining("was deleted"),
    ]);
  });
});

test("no pull request says that it closes an issue that was deleted unheard, and the work is kept", async () => {
  const world = await createWorld(ALONE);
  await world.labelled();
  const run = await world.nextRun("author");
  await unheard(world, () => world.repo.deleteIssue("maintainer", 1));
  await run.finish({ files: { "widget.txt": "one\n" } });
  expect([world.card().hold.reason, world.repo.pulls]).toEqual(["issue_gone", []]);
  world.board.unblockTask(1);
  await (await world.nextRun("author")).finish();
  expect(world.repo.pulls[0].body).not.toContain("Closes");
  expect(world.card().lane).toBe("acceptance");
});

describe("a task that was edited on the board", () => {
  async function edited() {
    const world = await createWorld(ALONE);
    await world.accepted({ body: "- [ ] Count to five." });
    world.board.pauseAll(true);
    return { world, edit: () => world.board.apply(1, { name: "edit", body: "Count to nine." }) };
  }

  test("is not undone by a tick on the issue, and is by a real edit", async () => {
    const { world, edit } = await edited();
    edit();
    await later(world, () => world.repo.editIssue("maintainer", 1, { body: "- [x] Count to five." }));
    await poll(world);
    expect([world.card().body, world.card().feedback.length]).toEqual(["Count to nine.", 1]);
    await later(world, () => world.repo.editIssue("maintainer", 1, { body: "Count to ten." }));
    expect(world.card().body).toBe("Count to ten.");
  });

  test("keeps its body when the issue gets a new title", async () => {
    const { world, edit } = await edited();
    edit();
    await later(world, () => world.repo.editIssue("maintainer", 1, { title: "Add a gadget" }));
    expect(world.card()).toMatchObject({ title: "Add a gadget", body: "Count to nine." });
  });

  test("is not undone by an older edit of the issue", async () => {
    const { world, edit } = await edited();
    const hear = await unheard(world, () => world.repo.editIssue("maintainer", 1, { body: "Count to six." }));
    edit();
    await later(world, () => world.repo.comment("stranger", 1, "This moves the issue's time."));
    await hear();
    expect([world.card().body, world.botComments(1).at(-1)]).toEqual([
      "Count to nine.",
      expect.stringContaining("edited later"),
    ]);
  });
});

describe("a deleted comment's words leave the database and the App's replies", () => {
  const KEY = "sk-live-0123456789abcdefghij";
  const everywhere = (world) => {
    const own = [...world.repo.comments, ...world.repo.inlineComments].filter(({ author }) => author === BOT);
    return JSON.stringify([dump(join(world.home, "board.db")), own, world.repo.checkRuns.at(-1), world.repo.pulls]);
  };

  test("in every version, and where an agent repeated a key", async () => {
    const { world, repo } = await accepted();
    const { id } = await world.say("teammate", 2, `Use ${KEY} for the tests.`);
    const run = await world.nextRun("author");
    await run.finish({
      result: { replies: [{ feedback: 1, outcome: "declined", body: `I will not commit ${KEY}.` }] },
    });
    world.board.pauseTask(1);
    await later(world, () => repo.editComment("teammate", id, "Use the test key."));
    expect(world.botComments(2).join()).toContain(KEY);
    await later(world, () => repo.deleteComment("teammate", id));
    expect(everywhere(world)).not.toMatch(/0123456789|Use the test key/);
    expect(world.botComments(2)[0]).toMatch(/\(deleted on GitHub\)\n\n\*\*Declined.*<!-- kanbounce:answers:/s);
  });

  test.each(["wJalr7Utn/K7MDENG/bPxRfiCY", "https://hooks.example.com/t01/b02/a1b2c3"])(
    "and the pull request's description, where an agent repeated %s",
    async (key) => {
      const world = await createWorld(ALONE);
      world.board.pauseAll(true);
      await world.labelled();
      const { id } = await world.say("teammate", 1, `@kanbounce Use ${key} for the tests.`);
      world.board.pauseAll(false);
      const result = { summary: `Tested with ${key}.`, pr: { body: `It needs ${key}.` } };
      await (await world.nextRun("author")).finish({ files: { "a.txt": "a\n" }, result });
      expect(world.repo.pull(2).body).toContain(key);
      await later(world, () => world.repo.deleteComment("teammate", id));
      expect(everywhere(world)).not.toContain(key);
    },
  );

  test("but not where someone else has said them too", async () => {
    const { world, repo, say } = await accepted();
    await say("maintainer", 2, "/kanban block Wait for the legal review.");
    const { id } = await world.say("teammate", 2, "/kanban note Wait for the legal review.");
    await later(world, () => repo.deleteComment("teammate", id));
    expect(world.card().hold.detail).toBe("Wait for the legal review.");
  });

  test("where they were the reason of a block, which stands", async () => {
    const { world, repo } = await accepted();
    const { id } = await world.say("teammate", 2, `/kanban block It prints ${KEY}`);
    await later(world, () => repo.deleteComment("teammate", id));
    expect([world.card().lane, everywhere(world).includes(KEY)]).toEqual(["blocked", false]);
  });
});

describe("after a restore", () => {
  function backedUp(world) {
    const path = join(world.home, "backup.db");
    backUp(join(world.home, "board.db"), path);
    return async () => {
      await world.stop();
      for (const name of readdirSync(world.home).filter((each) => each !== "github" && each !== "backup.db"))
        rmSync(join(world.home, name), { recursive: true });
      renameSync(path, join(world.home, "board.db"));
      world.clock.advance(MINUTE);
      await world.start();
    };
  }

  test("a pull request that was adopted from its review card is adopted still", async () => {
    const world = await createWorld();
    world.repo.push("teammate", "mine", { "mine.txt": "by hand" });
    world.repo.openPull("teammate", { head: "mine", title: "Mine" });
    await world.say("teammate", 1, "/kanban review");
    await world.approve(1);
    const restore = backedUp(world);
    await later(world, () => world.repo.comment("teammate", 1, "/kanban adopt"));
    await world.approve(2);
    const answers = world.botComments(1);
    await restore();
    expect(world.cards.map(({ kind, lane }) => [kind, lane])).toEqual([
      ["review", "archived"],
      ["change", "review"],
    ]);
    expect([world.botComments(1), world.statusComments(1)]).toEqual([
      answers,
      [expect.stringContaining("(K2, review)")],
    ]);
    await world.say("teammate", 1, "@kanbounce Add six.");
    expect(world.card(2).feedback).toMatchObject([{ body: "@kanbounce Add six." }]);
  });

  test("an issue that was cancelled and started again since has its second card", async () => {
    const world = await createWorld(ALONE);
    world.board.pauseAll(true);
    await world.labelled();
    const restore = backedUp(world);
    for (const word of ["cancel", "start"])
      await later(world, () => world.repo.comment("teammate", 1, `/kanban ${word}`));
    await restore();
    expect(world.cards.map(({ lane }) => lane)).toEqual(["archived", "ready"]);
  });

  test.each([
    ["blocked", []],
    ["acceptance", ["/kanban unblock"]],
    ["acceptance", ["Add six."]],
  ])("a card that was blocked since is in %s, if then came %j", async (lane, words) => {
    const { world, say } = await accepted();
    const restore = backedUp(world);
    for (const text of ["/kanban block It leaks data.", ...words]) await say("maintainer", 2, text);
    if (world.waitingRuns.length > 0) await (await world.nextRun("author")).finish({ files: { "six.txt": "six\n" } });
    const answers = world.botComments(2);
    await restore();
    expect([world.card().lane, world.waitingRuns, world.botComments(2)]).toEqual([lane, [], answers]);
  });
});
