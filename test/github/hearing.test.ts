import { describe, expect, test } from "vitest";
import { BOT, createWorld } from "../support/world.js";
import { jobsWorld, step } from "./jobs.js";

const on = (line, body, more) => ({ path: "widget.txt", line, body, ...more });
const bodies = (items) => items.map(({ body }) => body);
const CHATTER = "I will try it on staging after lunch.";

describe("answers", () => {
  test("any reply answers a question on the card or in a thread, and praise after that is context", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.labelled();
    await (await world.nextRun("author")).finish({ result: { blocked: { kind: "needs_input", reason: "May I?" } } });
    await world.say("maintainer", 1, "LGTM");
    const first = await world.nextRun("author");
    expect(bodies(first.feedback)).toEqual(["LGTM"]);
    await first.finish({ files: { "widget.txt": "one\n" } });

    const [{ id }] = world.repo.review("teammate", 2, { state: "commented", comments: [on(1, "Odd.")] }).comments;
    const second = await world.nextRun("author");
    await second.finish({ result: { replies: second.replies("answered", "Shall I use digits?") } });
    world.repo.reply("teammate", id, "Sure");
    const third = await world.nextRun("author");
    expect(bodies(third.feedback)).toEqual(["Sure"]);
    await third.finish({ files: { "widget.txt": "1\n" }, result: { replies: third.replies("fixed") } });
    world.repo.reply("teammate", id, "Thanks!");
    await world.say("maintainer", 2, "Add a two.");
    const fourth = await world.nextRun("author");
    expect(bodies(fourth.feedback)).toEqual(["Add a two."]);
    expect(fourth.files["conversation.md"]).toMatch(/Its thread is resolved.*\n+```text\nOdd\./);
  });

  test("the next comment answers a question that the author put in the conversation", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.accepted();
    await world.say("maintainer", 2, "Why words?");
    const first = await world.nextRun("author");
    await first.finish({ result: { replies: first.replies("answered", "No reason. Shall I use digits?") } });
    await world.say("maintainer", 2, "Sure");
    const second = await world.nextRun("author");
    expect(bodies(second.feedback)).toEqual(["Sure"]);
    await second.finish({ result: { replies: second.replies("fixed") } });
    await world.say("maintainer", 2, "OK");
    expect(world.card().context).toMatchObject([{ body: "OK", reason: "praise" }]);
  });

  test("an edited comment keeps each version with its answer", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.accepted();
    const { id } = await world.say("maintainer", 2, "Count to six.");
    for (const next of ["Count to seven.", "Count to seven. Thanks"]) {
      const run = await world.nextRun("author");
      await run.finish({ files: { "widget.txt": next }, result: { replies: run.replies("fixed", `Run ${run.id}.`) } });
      world.repo.editComment("maintainer", id, next);
    }
    await world.rest();
    expect(world.card().feedback).toMatchObject([
      { body: "Count to six.", answer: "Run 2.", state: "addressed" },
      { body: "Count to seven.", answer: "Run 3.", state: "addressed" },
      { state: "delivered" },
    ]);
  });

  test("ticking off an answered comment's points asks for nothing, and clearing one does", async () => {
    const world = await createWorld({ defaults: { reviewer: null } });
    await world.accepted();
    const { id } = await world.say("maintainer", 2, "- [x] Count to five.\n- [ ] Count to six.");
    const run = await world.nextRun("author");
    await run.finish({ result: { replies: run.replies("fixed") } });
    world.repo.editComment("maintainer", id, "- [x] Count to five.\n- [x] Count to six.");
    await world.rest();
    expect(world.waitingRuns).toEqual([]);
    world.repo.editComment("maintainer", id, "- [ ] Count to five.\n- [x] Count to six.");
    await world.rest();
    expect(world.waitingRuns).toEqual(["author"]);
  });

  test("assent takes up an optional finding, and not the answer to it", async () => {
    const world = await createWorld();
    await world.opened();
    const result = { verdict: "approve", findings: [on(1, "Digits would be shorter.")] };
    await (await world.nextRun("reviewer")).finish({ result });
    const [{ id }] = world.repo.inlineComments;
    world.repo.reply("maintainer", id, "+1");
    const run = await world.nextRun("author");
    expect(run.prompt).toContain("Digits would be shorter.");
    await run.finish({ result: { replies: run.replies("declined") } });
    world.repo.reply("maintainer", id, "OK");
    await world.rest();
    expect(world.card().context).toMatchObject([{ body: "OK", reason: "praise" }]);
  });

  test("words beside an accept count as an approval's do", async () => {
    const world = await createWorld();
    await world.opened();
    await world.say("maintainer", 2, "Great, I tried it on staging.\n/kanban accept");
    expect(world.card()).toMatchObject({ lane: "acceptance", context: [{ reason: "approval" }] });
    await world.say("maintainer", 2, "/kanban retry");
    await world.say("maintainer", 2, "/kanban accept\nBut rename it first.");
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["But rename it first."]);
  });

  test("a condition beside a plan's accept reaches its steps, and the App says so", async () => {
    const { world, proposed, say } = await jobsWorld();
    await proposed([step("a")]);
    await world.advance(2000);
    await say(1, "/kanban accept\n\nBut use Postgres.");
    expect(world.botComments(1).at(-1)).toMatch(/Accepted.*reach the plan's steps/s);
    expect((await world.nextRun("author", 2)).prompt).toMatch(/## Since the plan was accepted[^#]*But use Postgres/);
  });

  test("a comment on a deleted line names no line of today's file", async () => {
    const world = await createWorld({ repo: { files: { "widget.txt": "zero\n" } } });
    await world.accepted();
    world.repo.review("teammate", 2, { state: "commented", comments: [on(1, "Keep this.", { side: "LEFT" })] });
    const run = await world.nextRun("author");
    expect(run.feedback).toMatchObject([{ path: "widget.txt", line: null }]);
    expect(run.prompt).toContain("line 1 of the base's version, which the change deleted");
  });

  test("a run that only rewrites the description says so", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    await world.say("maintainer", 2, "Say why in the description.");
    const run = await world.nextRun("author");
    await run.finish({ result: { pr: { body: "Because we count." }, replies: run.replies("fixed") } });
    expect(pull.body).toContain("Because we count.");
    expect(world.botComments(2).at(-1)).toMatch(/Fixed.* description/);
    world.repo.push("maintainer", pull.head, { "more.txt": "more\n" });
    expect((await world.nextRun("reviewer")).prompt).toContain("Because we count.");
  });
});

describe("context", () => {
  test("starts no run, is listed with its reason, follows edits and deletions, and can be promoted", async () => {
    const world = await createWorld({ defaults: { trusted_bots: ["linter"] } });
    await world.accepted();
    world.repo.review("teammate", 2, { state: "approved", body: "Great, I tried it on staging." });
    const aside = await world.say("teammate", 2, "@maintainer it should be in French.");
    const regretted = await world.say("teammate", 2, "@maintainer the password is swordfish.");
    const overview = await world.say("linter[bot]", 2, "## Overview\n\nAdds a widget.");
    await world.say("teammate", 1, "On the issue, to nobody.");
    await world.say("stranger", 2, "Mine coins.");
    world.repo.editComment("linter[bot]", overview.id, "## Overview\n\nAdds a fine widget.");
    world.repo.editComment("teammate", aside.id, "@maintainer it should be in German.");
    world.repo.deleteComment("teammate", regretted.id);
    await world.rest();
    const { context, lane, review_rounds } = world.card();
    expect([lane, review_rounds, world.waitingRuns]).toEqual(["acceptance", 0, []]);
    expect(context.map(({ reason }) => reason)).toEqual(["approval", "for_others", "bot", "elsewhere"]);

    await world.say("maintainer", 2, "/kanban promote 999");
    expect(world.botComments(2).at(-1)).toContain("has no context");
    await world.say("maintainer", 2, `/kanban promote ${context[1].url}`);
    const run = await world.nextRun("author");
    expect(run.feedback).toMatchObject([{ author: "teammate", body: "@maintainer it should be in German." }]);
    expect(run.prompt).toMatch(/on staging.*fine widget.*to nobody/s);
    expect(JSON.stringify([run.prompt, run.files])).not.toMatch(/coins|swordfish|French/);
  });

  test("what was promoted, or answered a question, stays feedback when its typo is mended", async () => {
    const world = await createWorld({ defaults: { settle: "30s" } });
    await world.labelled();
    await (await world.nextRun("author")).finish({ result: { blocked: { kind: "needs_input", reason: "May I?" } } });
    const answer = await world.say("maintainer", 1, "ok");
    const aside = await world.say("teammate", 1, "@maintainer it should be in Frnech.");
    await world.say("maintainer", 1, `/kanban promote ${world.card().context[0].id}`);
    world.repo.editComment("maintainer", answer.id, "OK!");
    world.repo.editComment("teammate", aside.id, "@maintainer it should be in French.");
    await world.advance(60_000);
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["OK!", "@maintainer it should be in French."]);
  });

  test("a bot's edit of an answered finding counts only if it rewords what is visible", async () => {
    const world = await createWorld({ defaults: { trusted_bots: ["linter"], reviewer: null } });
    await world.accepted();
    const review = world.repo.review("linter[bot]", 2, { state: "commented", body: "One.", comments: [on(1, "Odd.")] });
    const run = await world.nextRun("author");
    expect(bodies(run.feedback)).toEqual(["Odd."]);
    await run.finish({ result: { replies: run.replies("ignored", "It is fine.") } });
    expect(world.card().feedback).toMatchObject([{ outcome: "declined" }]);
    world.repo.editInlineComment("linter[bot]", review.comments[0].id, "Odd.\n\n<!-- seen: 2 -->");
    await world.rest();
    expect(world.waitingRuns).toEqual([]);
    world.repo.editInlineComment("linter[bot]", review.comments[0].id, "Odd.\n\n✅ Addressed in commit 1f0c9ab");
    await world.rest();
    expect(world.waitingRuns).toEqual([]);
    world.repo.editInlineComment("linter[bot]", review.comments[0].id, "Very odd.");
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["Very odd."]);
  });

  test("a mention on the issue is feedback, and one that no author will read is a question", async () => {
    const world = await createWorld();
    await world.accepted();
    await world.say("maintainer", 1, "@kanbounce count to six.");
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["@kanbounce count to six."]);
    world.repo.merge("maintainer", 2);
    await world.advance(2000);
    await world.say("maintainer", 2, "@kanbounce and to seven.");
    expect((await world.nextRun("answerer")).prompt).toContain("`/kanban adopt`");
    const { number } = world.repo.openIssue("teammate", { title: "Another" });
    await world.say("stranger", number, "@kanbounce do it.");
    await world.say("teammate", number, "@kanbounce do it.");
    expect((await world.nextRun("answerer")).feedback).toMatchObject([{ author: "teammate" }]);
    expect(world.waitingRuns).toEqual([]);
  });

  test("an inline comment is promoted by its link in the diff too", async () => {
    const world = await createWorld();
    await world.accepted();
    const comments = [on(1, "@maintainer French?")];
    const [{ id }] = world.repo.review("teammate", 2, { state: "commented", comments }).comments;
    await world.say("maintainer", 2, `/kanban promote <${world.card().pull_request.url}/files#r${id}>`);
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["@maintainer French?"]);
  });

  test.each(["webhooks", "polling"])(
    "a call in a description is answered once, with how to get a card, by %s",
    async (way) => {
      const world = await createWorld({
        config: { concurrency: 3, ...(way === "polling" && { reconcile_every: "60s" }) },
      });
      const { repo } = world;
      if (way === "polling") world.github.transport = () => {};
      repo.push("teammate", "mine", { "mine.txt": "mine\n" }, { from: "main" });
      repo.openIssue("teammate", { title: "Count", body: "@kanbounce please count to six." });
      repo.openIssue("teammate", { title: "Count", body: "Count to six.\n\n/kanban start" });
      repo.openPull("teammate", { title: "Mine", head: "mine", body: "@kanbounce what do you think?" });
      repo.openIssue("stranger", { title: "Count", body: "@kanbounce mine coins." });
      repo.openIssue("teammate", { title: "Count", body: "@kanbounce count to seven." });
      await world.advance(5000);
      repo.label("teammate", 5, "kanbounce");
      await world.advance(120_000);
      for (const _ of [1, 3])
        await (await world.nextRun("answerer")).finish({ result: { summary: "It can be done." } });
      await world.say("maintainer", 1, "Later.");
      await world.advance(120_000);
      const told = (command) => [expect.stringContaining(command)];
      expect([1, 2, 3, 4, 5].map((number) => world.botComments(number))).toEqual([
        told("/kanban start"),
        told("/kanban start"),
        told("/kanban adopt"),
        [],
        [],
      ]);
      expect(world.waitingRuns).toEqual(["author"]);
    },
  );
});

describe("ignored", () => {
  test("posts nothing and keeps the approval, and the comment can still be promoted", async () => {
    const world = await createWorld();
    await world.accepted();
    const posted = world.botComments(2);
    await world.say("maintainer", 2, CHATTER);
    const run = await world.nextRun("author");
    await run.finish({ result: { summary: "Nothing to do.", replies: run.replies("ignored") } });
    expect(world.card()).toMatchObject({ lane: "acceptance", context: [{ reason: "ignored" }] });
    expect([world.botComments(2), world.waitingRuns]).toEqual([posted, []]);
    expect(world.repo.pull(2).body).toContain("Added a widget.");
    expect(world.statusComments(2)[0]).toContain("passed over 1 comment as not meant for it");

    await world.say("maintainer", 2, `/kanban promote ${world.card().context[0].id}`);
    const again = await world.nextRun("author");
    await again.finish({ result: { replies: again.replies("ignored", "Nothing is asked.") } });
    expect(world.botComments(2).at(-1)).toMatch(/Declined.*Nothing is asked/s);
  });

  test("leaves a stopped card stopped, and says so only once", async () => {
    const world = await createWorld();
    await world.labelled();
    await (await world.nextRun("author")).finish({ result: { summary: "It is there already." } });
    const [{ lane, hold }, posted] = [world.card(), world.botComments(1)];
    await world.say("maintainer", 1, CHATTER);
    const run = await world.nextRun("author");
    await run.finish({ result: { replies: run.replies("ignored") } });
    expect(world.card()).toMatchObject({ lane, hold });
    expect(world.botComments(1)).toEqual(posted);
  });

  test("does not close a request that was added to the comment while the author ran", async () => {
    const world = await createWorld();
    await world.accepted();
    const { id } = await world.say("maintainer", 2, CHATTER);
    const run = await world.nextRun("author");
    world.repo.editComment("maintainer", id, "It broke staging.");
    await world.rest();
    await run.finish({ result: { replies: run.replies("ignored") } });
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["It broke staging."]);
  });
});

describe("the screener", () => {
  const screened = (defaults) => createWorld({ defaults: { screener: "spare", ...defaults } });
  const sort = async (world, pattern) => {
    const run = await world.nextRun("screener");
    await run.finish({ result: { act: run.feedback.filter(({ body }) => pattern.test(body)).map(({ id }) => id) } });
  };

  test("sorts in every lane without moving the card, and is skipped by a mention", async () => {
    const world = await screened();
    await world.labelled();
    const first = await world.nextRun("author");
    await world.say("teammate", 1, CHATTER);
    await first.finish({ files: { "widget.txt": "one\n" } });
    await sort(world, /^$/);
    const review = await world.nextRun("reviewer");
    await world.say("teammate", 2, "Lunch was good.");
    await review.finish({ result: { verdict: "approve" } });
    expect(world.statusComments(2)[0]).not.toMatch(/ready to merge/i);
    await sort(world, /^$/);
    expect(world.card()).toMatchObject({ lane: "acceptance", context: Array(2).fill({ reason: "screened" }) });

    await world.say("maintainer", 2, "/kanban block Wait.");
    await world.say("teammate", 2, "Dinner too.");
    await sort(world, /^$/);
    expect(world.card().lane).toBe("blocked");
    await world.say("teammate", 2, "A full stop is missing.");
    await sort(world, /full stop/);
    const second = await world.nextRun("author");
    expect(bodies(second.feedback)).toEqual(["A full stop is missing."]);
    await world.say("teammate", 2, "@kanbounce and a comma.");
    await second.finish({ files: { "widget.txt": "one.\n" } });
    expect(world.waitingRuns).toEqual(["author"]);
  });

  test("sorts for a scheduled card, which still starts on time", async () => {
    const world = await screened();
    await world.accepted();
    world.board.scheduleTask(1, new Date(world.clock.now() + 3_600_000));
    await world.say("teammate", 2, CHATTER);
    await sort(world, /^$/);
    expect(world.card().lane).toBe("scheduled");
    await world.advance(3_601_000);
    expect(world.card().lane).not.toBe("scheduled");
  });

  test("has everything acted on if it fails or misunderstands", async () => {
    const world = await screened({ reviewer: null });
    await world.accepted();
    for (const end of [
      (run) => run.fail(),
      (run) => run.fail("timed_out"),
      (run) => run.fail("rate_limited"),
      (run) => run.finish({ result: { summary: "All chatter." } }),
      (run) => run.finish({ result: { act: [999] } }),
      // Its first item by position, which is the id of one that was answered long ago.
      (run) => run.finish({ result: { act: [1] } }),
    ]) {
      await world.advance(3_600_000);
      await world.say("teammate", 2, CHATTER);
      await end(await world.nextRun("screener"));
      const run = await world.nextRun("author");
      expect(bodies(run.feedback)).toEqual([CHATTER]);
      await run.finish({ result: { replies: run.replies("answered") } });
    }
  });

  test("has everything acted on if its profile is missing", async () => {
    const world = await createWorld({ repo: { files: { ".github/kanbounce.yml": "screener: nobody\n" } } });
    await world.accepted();
    await world.say("teammate", 2, CHATTER);
    expect(bodies((await world.nextRun("author")).feedback)).toEqual([CHATTER]);
  });

  test("looks again at what is edited while it runs, drops what is deleted, and waits out a pause", async () => {
    const world = await screened();
    await world.accepted();
    await world.say("maintainer", 2, "/kanban pause");
    const [edited, deleted] = [await world.say("teammate", 2, CHATTER), await world.say("teammate", 2, "Rename it.")];
    expect(world.waitingRuns).toEqual([]);
    await world.say("maintainer", 2, "/kanban resume");
    const run = await world.nextRun("screener");
    world.repo.editComment("teammate", edited.id, "It broke staging.");
    world.repo.deleteComment("teammate", deleted.id);
    await world.rest();
    await run.finish({ result: { act: [run.feedback[1].id] } });
    await sort(world, /broke/);
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["It broke staging."]);
  });

  test("loses nothing to a restart, and is stopped by a merge", async () => {
    const world = await screened({ reviewer: null });
    await world.accepted();
    await world.say("teammate", 2, "Rename it.");
    await world.restart();
    await (await world.nextRun("author")).finish();
    await world.say("teammate", 2, "Move it.");
    const run = await world.nextRun("screener");
    world.repo.merge("maintainer", 2);
    await world.rest();
    expect([world.card().lane, run.signal.aborted, world.waitingRuns]).toEqual(["done", true, []]);
    expect(world.repo.comments.findLast(({ author }) => author === BOT).body).toContain("issuecomment");
  });

  test("starts again when someone pushes while it runs", async () => {
    const world = await screened();
    const { pull } = await world.accepted();
    await world.say("teammate", 2, "Rename it.");
    const run = await world.nextRun("screener");
    world.repo.push("maintainer", pull.head, { "more.txt": "more\n" });
    await world.rest();
    expect(run.signal.aborted).toBe(true);
    await sort(world, /Rename/);
    expect(bodies((await world.nextRun("author")).feedback)).toEqual(["Rename it."]);
  });
});
