import { describe, expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { BOT } from "../support/world.js";
import { jobsWorld, step, WAYS } from "./jobs.js";
import { backedUp } from "./restore.js";
import { A, B, C, forcePushes, PLAN, stack, THREE } from "./stack.js";

const REVIEWED = { defaults: { reviewer: "critic" } };
const LEAKY = [{ "a.txt": "a\n", "customers.csv": "Ada\n" }, { "b.txt": "b\n" }];
const CLEAN = { "a.txt": "a\n" };

const DELETED = { deletes: true, retarget: false };
const LEAKY_THREE = { depth: 3, changes: [...LEAKY, { "c.txt": "c\n" }] };

const addRule = (repo, type, branches) => repo.addRuleset({ branches, rules: [{ type }] });

/** Has `act` happen once, just before or after that call of the pusher's. */
function around(world, name, when, act) {
  const { runner } = world;
  const call = runner[name];
  runner[name] = async (...args) => {
    runner[name] = call;
    if (when === "before") await act();
    const outcome = await call(...args);
    if (when === "after") await act();
    return outcome;
  };
}

describe("what a person takes out of the lower pull request", () => {
  test.for(WAYS)("is in neither the upper's diff nor its history after a squash, by %s", async (way) => {
    const { world, merge, shown, everHad, forcePush } = await stack({ way, changes: LEAKY });
    forcePush(A, CLEAN);
    await merge(A, "squash");
    expect([shown(B), everHad(B, "customers.csv")]).toEqual([["b.txt"], false]);
    expect(world.card(B).turn.detail).toContain("Merge it");
  });

  test("goes from the top too, while the middle is with its author", async () => {
    const { say, pullOf, merge, shown, everHad, forcePush } = await stack(LEAKY_THREE);
    await say(pullOf(B).number, "More.");
    forcePush(A, CLEAN);
    await merge(A, "squash");
    expect([shown(C), everHad(C, "customers.csv")]).toEqual([["c.txt"], false]);
  });

  test.for(["before", "after"])(
    "does not come along with a closed middle that the top leaves %s the merge",
    async (when) => {
      const { repo, hear, pullOf, merge, shown, everHad, forcePush } = await stack(LEAKY_THREE);
      const leave = () => repo.editPull("maintainer", pullOf(C).number, { base: "main" });
      repo.closePull("maintainer", pullOf(B).number);
      if (when === "before") leave();
      await hear();
      forcePush(A, CLEAN);
      await merge(A, "squash");
      if (when === "after") leave();
      await hear();
      expect([shown(C), everHad(C, "customers.csv")]).toEqual([["b.txt", "c.txt"], false]);
    },
  );

  test("goes though the board never saw it there, and someone merged it into the upper", async () => {
    const { world, repo, pullOf, everHad, forcePush, hear, shown } = await stack({ way: "polling" });
    const leak = repo.push("teammate", pullOf(A).head, { "customers.csv": "Ada\n" });
    const by = { author: "teammate", message: "Update branch", at: world.clock.now() };
    const merged = repo.site.git.merge(repo.id, pullOf(B).headSha, leak, by);
    repo.site.git.setRef(repo.id, `refs/heads/${pullOf(B).head}`, merged);
    forcePush(A, CLEAN);
    await hear();
    expect([shown(B), everHad(B, "customers.csv")]).toEqual([["b.txt"], false]);
  });

  test("goes though only the message of that merge tells whose it was", async () => {
    const { world, repo, pullOf, everHad, forcePush, merge, shown, checkOut } = await stack({ way: "polling" });
    world.intercept = (request, answer) =>
      request.url.includes("/activity") ? Response.json({ message: "Not Found" }, { status: 404 }) : answer();
    repo.push("teammate", pullOf(A).head, { "customers.csv": "Ada\n" });
    checkOut(B)(`git merge --no-edit origin/${pullOf(A).head}`);
    forcePush(A, CLEAN);
    await merge(A, "squash");
    expect([shown(B), everHad(B, "customers.csv")]).toEqual([["b.txt"], false]);
  });

  test("is never pushed again by a first run that started on it", async () => {
    const { world, repo, git, forcePush, hear, pullOf } = await stack({ changes: LEAKY.slice(0, 1) });
    const upper = await world.nextRun("author", B);
    forcePush(A, CLEAN);
    await hear();
    await upper.finish({ files: { "b.txt": "b\n" } });
    const pushed = repo.activity.filter(({ ref }) => ref.endsWith(pullOf(B).head)).map(({ after }) => after);
    expect([pushed.length, git("log", "--format=%H", ...pushed, "--", "customers.csv")]).toEqual([1, []]);
  });

  test("is not pushed by a first run that conflicts with the rest, until its author has resolved that", async () => {
    const { world, repo, forcePush, hear, everHad, shown, authors } = await stack({ changes: LEAKY.slice(0, 1) });
    const upper = await world.nextRun("author", B);
    forcePush(A, { "a.txt": "A\n" });
    await upper.finish({ files: { "a.txt": "b\n" } });
    await hear();
    expect(repo.branchHead(world.card(B).branch)).toBeUndefined();
    const again = await world.nextRun("author", B);
    expect(again.read("a.txt")).toContain("<<<<<<<");
    await again.finish({ files: { "a.txt": "B\n" } });
    expect([shown(B), authors(B), everHad(B, "customers.csv")]).toEqual([["a.txt"], [BOT], false]);
  });

  test("does not come back with a rework that was under way", async () => {
    const { world, say, pullOf, forcePush, merge, shown, everHad } = await stack({ changes: LEAKY });
    await say(pullOf(B).number, "More.");
    const upper = await world.nextRun("author", B);
    forcePush(A, CLEAN);
    await merge(A, "squash");
    await upper.finish({ files: { "more.txt": "more\n" } });
    expect([shown(B), everHad(B, "customers.csv")]).toEqual([["b.txt", "more.txt"], false]);
  });

  test("does not come back with a conflict, which ends as one commit under one that a person pushed meanwhile", async () => {
    const changes = [LEAKY[0], { "a.txt": "b\n" }];
    const { world, repo, pullOf, forcePush, merge, hear, shown, authors, everHad } = await stack({ changes });
    forcePush(A, { "a.txt": "A\n" });
    await merge(A, "squash");
    const upper = await world.nextRun("author", B);
    expect(() => upper.read("customers.csv")).toThrow();
    repo.push("teammate", pullOf(B).head, { "theirs.txt": "t\n" });
    await upper.finish({ files: { "a.txt": "B\n" } });
    await hear();
    expect([shown(B), authors(B), everHad(B, "customers.csv")]).toEqual([
      ["a.txt", "theirs.txt"],
      [BOT, "teammate"],
      false,
    ]);
  });
});

describe("a person's push", () => {
  test("after a plain rebase, which copies the lower's old commit, does not bring back what was taken out", async () => {
    const { say, pullOf, forcePush, merge, checkOut, shown, everHad } = await stack({ changes: LEAKY });
    const inCheckout = checkOut(B);
    await say(pullOf(B).number, "/kanban pause");
    forcePush(A, CLEAN);
    inCheckout(`git rebase origin/${pullOf(A).head}`);
    await merge(A, "squash");
    await say(pullOf(B).number, "/kanban resume");
    expect([shown(B), everHad(B, "customers.csv")]).toEqual([["b.txt"], false]);
  });

  test.for(["git pull --no-rebase --no-edit", "true"])(
    "from an old checkout, after `%s`, does not either",
    async (pull) => {
      const { forcePush, merge, checkOut, shown, everHad, hear, authors } = await stack({ changes: LEAKY });
      const inCheckout = checkOut(B);
      forcePush(A, CLEAN);
      await merge(A, "squash");
      inCheckout(`echo m > mine.txt; git add .; git commit -qm Mine; ${pull}`);
      await hear();
      expect([shown(B), everHad(B, "customers.csv"), authors(B).sort()]).toEqual([
        ["b.txt", "mine.txt"],
        false,
        [BOT, "teammate"],
      ]);
    },
  );

  test("that resolves the conflict on which the author is blocked stands", async () => {
    const { world, repo, say, pullOf, merge, checkOut, hear } = await stack({ changes: [CLEAN, { "a.txt": "b\n" }] });
    repo.push("teammate", pullOf(A).head, { "a.txt": "A\n" });
    await merge(A, "squash");
    const asking = await world.nextRun("author", B);
    await asking.finish({ result: { blocked: { kind: "needs_input", reason: "Which?" } } });
    checkOut(B)("git merge origin/main || echo B > a.txt; git commit -qam Merge");
    repo.push("maintainer", "main", { "later.txt": "later\n" });
    await hear();
    await say(pullOf(B).number, "I have done it.");
    const after = await world.nextRun("author", B);
    expect(after.read("a.txt")).toBe("B\n");
    await after.finish();
    await hear();
    expect([world.card(B).lane, repo.readFile("a.txt", pullOf(B).head)]).toEqual(["acceptance", "B\n"]);
  });
});

describe("a conflict", () => {
  test("is resolved once though the base moves meanwhile, and the answer names a commit that stays", async () => {
    const { world, repo, pullOf, merge, hear, authors } = await stack({ changes: [CLEAN, { "a.txt": "b\n" }] });
    repo.push("teammate", pullOf(A).head, { "a.txt": "A\n" });
    await merge(A, "squash");
    const upper = await world.nextRun("author", B);
    repo.push("maintainer", "main", { "later.txt": "later\n" });
    await upper.finish({ files: { "a.txt": "B\n" }, result: { replies: upper.replies("fixed") } });
    await hear();
    expect([world.card(B).lane, authors(B)]).toEqual(["acceptance", [BOT]]);
    expect(world.botComments(pullOf(B).number).join()).toContain(`Fixed in ${pullOf(B).headSha.slice(0, 7)}`);
  });

  test("with the default branch, after the card has left its stack, is merged as any card's is", async () => {
    const { repo, write, merge, hear } = await stack();
    await merge(A, "squash");
    repo.push("teammate", "main", { "b.txt": "theirs\n" });
    await hear();
    await write(B, { "b.txt": "both\n" });
    await hear();
    expect(forcePushes(repo)).toHaveLength(1);
  });

  test("over a file that was taken out ends without it, if the author does nothing", async () => {
    const changes = [LEAKY[0], { "b.txt": "b\n", "customers.csv": "Ada\nGrace\n" }];
    const { write, forcePush, merge, shown, everHad } = await stack({ changes });
    forcePush(A, CLEAN);
    await merge(A, "squash");
    await write(B, {});
    expect([shown(B), everHad(B, "customers.csv")]).toEqual([["b.txt"], false]);
  });

  test("does not bring in what the lower had only while it was being resolved", async () => {
    const { world, repo, git, pullOf, forcePush, hear } = await stack({ changes: [CLEAN, { "a.txt": "b\n" }] });
    forcePush(A, { "a.txt": "A\n", "customers.csv": "Ada\n" });
    await hear();
    const upper = await world.nextRun("author", B);
    forcePush(A, { "a.txt": "A\n" });
    await upper.finish({ files: { "a.txt": "B\n" } });
    await hear();
    const pushed = repo.activity.filter(({ ref }) => ref.endsWith(pullOf(B).head)).map(({ after }) => after);
    expect([world.card(B).lane, git("log", "--full-history", "--format=%H", ...pushed, "--", "customers.csv")]).toEqual(
      ["acceptance", []],
    );
  });
});

test("a squashed stack is reviewed once for each step", async () => {
  const changes = [..."abcd"].map((key) => ({ [`${key}.txt`]: `${key}\n` }));
  const { merge, runsOf, lanes } = await stack({ ...REVIEWED, depth: 4, changes });
  const steps = [A, B, C, C + 1];
  for (const id of steps) await merge(id, "squash", { deletes: id % 2 === 0 });
  expect([steps.map((id) => runsOf(id, "reviewer")), new Set(lanes())]).toEqual([[1, 1, 1, 1], new Set(["done"])]);
});

test("a review that is under way counts for the replay, and one does not if the base has some of the change", async () => {
  const { world, repo, write, merge, runsOf } = await stack({ ...REVIEWED, depth: 3, changes: [CLEAN] });
  await write(B, { "b.txt": "b\n" });
  const review = await world.nextRun("reviewer", B);
  await merge(A, "squash");
  await review.finish({ result: { verdict: "approve" } });
  expect([world.card(B).lane, runsOf(B, "reviewer")]).toEqual(["acceptance", 1]);
  await write(C, { "c.txt": "c\n", "both.txt": "both\n" });
  await world.approve(C);
  repo.push("teammate", "main", { "both.txt": "both\n" });
  await merge(B, "squash");
  expect([world.card(C).lane, runsOf(C, "reviewer")]).toEqual(["review", 2]);
});

test("verify runs again on a replayed head, with no agent, and its failure goes to the author", async () => {
  const { world, merge, hear } = await stack({ ...THREE, defaults: { verify: ["true"], reviewer: "critic" } });
  const check = async (id, outcome) => {
    const started = world.runner.waiting.find(({ job }) => job.brief.card.id === id);
    world.runner.waiting = world.runner.waiting.filter((other) => other !== started);
    expect([started.job.checkOnly, started.job.kept.commit]).toEqual([true, world.card(id).head]);
    const { commit, onto } = started.job.kept;
    const verified = outcome.faults ? undefined : { command: "true", result: "passed" };
    started.end({ kind: "finished", result: {}, work: { commit, onto, changed: true, verified }, ...outcome });
    await hear();
  };
  await merge(A, "squash");
  expect(world.card(B).turn.detail).toContain("being verified");
  await check(B, {});
  expect(world.card(B)).toMatchObject({ lane: "acceptance", verified: { result: "passed" } });
  await check(C, { faults: ["`true` fails on the work, and passes on the base."] });
  const author = await world.nextRun("author", C);
  expect(author.feedback.map(({ body }) => body)).toEqual([expect.stringContaining("fails on the work")]);
  expect(author.prompt).not.toContain("has not been pushed");
});

test("the upper can be rebase-merged after a lower one with two commits on the same lines", async () => {
  const { repo, say, write, pullOf, merge } = await stack();
  await say(pullOf(A).number, "Louder.");
  await write(A, { "a.txt": "A\n" });
  await merge(A, "rebase");
  await merge(B, "rebase");
  expect(["a.txt", "b.txt"].map((name) => repo.readFile(name))).toEqual(["A\n", "b\n"]);
});

test("people's commits keep their names and words, even one that comes during the replay", async () => {
  const { world, repo, git, pullOf, merge, authors, hear } = await stack({ defaults: { sign_off: true } });
  repo.push("teammate", pullOf(B).head, { "one.txt": "1\n" }, { message: "Fixes #99, for @maintainer" });
  around(world, "replace", "before", () => repo.push("maintainer", pullOf(B).head, { "two.txt": "2\n" }));
  await merge(A, "squash");
  await hear();
  expect([pullOf(B).base, authors(B)]).toEqual(["main", [BOT, "teammate", "maintainer"]]);
  expect(git("log", "-1", "--format=%B", `${pullOf(B).head}~`)).toEqual(["Fixes #99, for @maintainer"]);
});

test.for([
  ["replay", "after"],
  ["replace", "before"],
  ["replace", "after"],
])(
  "a server that dies at its %s (%s) keeps the review, and drops what the base loses meanwhile",
  async ([call, when]) => {
    const { world, repo, pullOf, hear, everHad, runsOf } = await stack(REVIEWED);
    const { head } = pullOf(A);
    const death = new Promise((dies) =>
      around(world, call, when, () => {
        dies(world.stop());
        throw new Error("Killed.");
      }),
    );
    repo.push("teammate", pullOf(A).head, { "customers.csv": "Ada\n" });
    await hear();
    (await world.nextRun("reviewer", A)).finish({ result: { verdict: "approve" } }).catch(() => {});
    await death;
    repo.push("teammate", head, CLEAN, { force: true });
    await world.start();
    await world.advance(MINUTE);
    await world.approve(A);
    await hear();
    expect([everHad(B, "customers.csv"), world.card(B).lane, runsOf(B, "reviewer")]).toEqual([false, "acceptance", 1]);
  },
);

test("a paused card waits, and is not called ready", async () => {
  const { world, repo, say, pullOf, merge, authors } = await stack();
  const { number, headSha } = pullOf(B);
  await say(number, "/kanban pause");
  await merge(A, "squash", { deletes: true });
  expect(pullOf(B).headSha).toBe(headSha);
  expect(repo.checkRuns.findLast(({ sha }) => sha === headSha).conclusion).toBeNull();
  await say(number, "/kanban resume");
  expect([authors(B), world.card(B).turn.detail]).toEqual([[BOT], expect.stringContaining("Merge it")]);
});

test("work that waits to be allowed is not pushed by a replay, and follows it once it is allowed", async () => {
  const { world, repo, say, write, planned, pullOf, merge, shown } = await jobsWorld({ defaults: { stack: true } });
  await planned([step("a"), step("b", "a")], "stranger");
  for (const [id, name] of [
    [A, "a.txt"],
    [B, "b.txt"],
  ]) {
    await write(id, { [name]: "text\n" });
    await say(world.card(id).issue, "/kanban allow");
  }
  await say(pullOf(B).number, "More.");
  await write(B, { "held.txt": "held\n" });
  await merge(A, "squash");
  expect([pullOf(B).base, shown(B), world.card(B).hold.reason]).toEqual(["main", ["b.txt"], "awaiting_allow"]);
  await say(pullOf(B).number, "/kanban allow");
  expect([shown(B), repo.readFile("held.txt", pullOf(B).head)]).toEqual([["b.txt", "held.txt"], "held\n"]);
});

describe("where commits must be signed", () => {
  const signed = { before: ({ repo }) => addRule(repo, "required_signatures", ["main"]) };

  test("the App's own are", async () => {
    const { git, pullOf, merge, authors } = await stack(signed);
    await merge(A, "squash");
    expect([authors(B), git("cat-file", "commit", pullOf(B).head).join()]).toEqual([
      [BOT],
      expect.stringContaining("gpgsig"),
    ]);
  });

  test("a person's blocks the card, until they have rebased it", async () => {
    const { world, repo, say, pullOf, merge, forcePush } = await stack(signed);
    const theirs = repo.push("teammate", pullOf(B).head, { "theirs.txt": "t\n" });
    await merge(A, "squash");
    expect([pullOf(B).headSha, world.card(B).lane]).toEqual([theirs, "blocked"]);
    expect(world.card(B).turn.detail).toContain("cannot sign for `teammate`");
    const rebased = forcePush(B, { "b.txt": "b\n", "theirs.txt": "t\n" });
    await say(pullOf(B).number, "/kanban unblock");
    expect([pullOf(B).headSha, world.card(B).turn.detail]).toEqual([rebased, expect.stringContaining("Merge it")]);
  });
});

test("an adopted branch is only retargeted, and its owner is told once", async () => {
  const { world, repo, say, pullOf, merge } = await stack({ depth: 1, changes: [CLEAN] });
  const head = repo.push("teammate", "mine", { "mine.txt": "m\n" }, { from: pullOf(A).head });
  const { number } = repo.openPull("teammate", { title: "Mine", head: "mine", base: pullOf(A).head });
  await say(number, "/kanban adopt", "teammate");
  await say(pullOf(A).number, "/kanban pause");
  repo.push("maintainer", pullOf(A).head, { "more.txt": "m\n" });
  await merge(A, "squash");
  expect([repo.pull(number).base, repo.pull(number).headSha]).toEqual(["main", head]);
  expect(world.botComments(number).filter((body) => /@teammate.*git rebase --onto/.test(body))).toHaveLength(1);
});

test("a person who moves the upper off a lower one that was given up keeps that work in it", async () => {
  const { repo, pullOf, hear, shown } = await stack(THREE);
  repo.closePull("maintainer", pullOf(B).number);
  repo.editPull("maintainer", pullOf(C).number, { base: pullOf(A).head });
  repo.push("teammate", pullOf(A).head, { "more.txt": "m\n" });
  await hear();
  expect([shown(C), repo.readFile("more.txt", pullOf(C).head)]).toEqual([["b.txt", "c.txt"], "m\n"]);
});

describe("a replacement", () => {
  test.for(WAYS)("is opened with no run for one that GitHub closed with its base, by %s", async (way) => {
    const { world, pullOf, merge, shown, runsOf, lanes } = await stack({ ...THREE, ...REVIEWED, way });
    const closed = pullOf(B);
    await merge(A, "squash", DELETED);
    expect([closed.state, pullOf(B).state, pullOf(B).base, shown(B)]).toEqual(["closed", "open", "main", ["b.txt"]]);
    expect([runsOf(B, "author"), runsOf(B, "reviewer"), world.card(C).lane]).toEqual([1, 1, "acceptance"]);
    expect(world.statusComments(closed.number)).toEqual([
      expect.stringContaining(`#${pullOf(B).number} takes its place`),
    ]);
    expect(world.botComments(closed.number).join()).not.toContain("takes its place");
    expect(world.botComments(pullOf(B).number).join()).toContain(`the place of #${closed.number}`);
    expect([closed, pullOf(C)].flatMap(({ number }) => world.botComments(number)).join()).not.toMatch(
      /Reopen it|given up/,
    );
    for (const id of [B, C]) await merge(id, "squash", DELETED);
    expect([new Set(lanes()), world.repo.issues.map(({ state }) => state)]).toEqual([
      new Set(["done"]),
      Array(4).fill("closed"),
    ]);
  });

  test("carries the open items and objections over", async () => {
    const { world, repo, pullOf, merge, hear, shown } = await stack();
    repo.review("teammate", pullOf(B).number, { state: "changes_requested", body: "Louder." });
    await hear();
    const upper = await world.nextRun("author", B);
    await merge(A, "squash", DELETED);
    expect(world.botComments(pullOf(B).number).join()).toMatch(/still open.*teammate has requested.*Louder/s);
    await upper.finish({ files: { "b.txt": "B\n" }, result: { replies: upper.replies("fixed") } });
    expect([shown(B), world.card(B).turn.detail]).toEqual([
      ["b.txt"],
      expect.stringContaining("requested by teammate"),
    ]);
  });

  test.for(["Louder.", "/kanban revise Louder."])("still hears %j on the old one", async (words) => {
    const { world, say, pullOf, merge } = await stack();
    const { number } = pullOf(B);
    await merge(A, "squash", DELETED);
    await say(number, words);
    expect((await world.nextRun("author", B)).feedback).toMatchObject([{ body: "Louder." }]);
  });

  test.for(WAYS)("has what was said while a pause kept it from being opened, by %s", async (way) => {
    const { world, say, pullOf, merge } = await stack({ way });
    const { number } = pullOf(B);
    await say(number, "/kanban pause");
    await merge(A, "squash", DELETED);
    for (const words of ["Louder.", "/kanban resume"]) await say(number, words);
    expect((await world.nextRun("author", B)).feedback).toMatchObject([{ body: "Louder." }]);
  });

  test("keeps the labels and the requests for review", async () => {
    const { repo, pullOf, merge } = await stack();
    const { number } = pullOf(B);
    repo.label("maintainer", number, "do-not-merge");
    repo.requestReview("maintainer", number, ["teammate"]);
    await merge(A, "squash", DELETED);
    expect(pullOf(B).number).not.toBe(number);
    expect(pullOf(B)).toMatchObject({
      labels: ["do-not-merge"],
      requestedReviewers: expect.arrayContaining(["teammate"]),
    });
  });

  test("is not announced again after a restore", async () => {
    const { world, repo, merge } = await stack({ way: "polling" });
    const restore = backedUp(world);
    await merge(A, "squash", DELETED);
    await restore();
    expect(repo.comments.filter(({ body }) => /takes (the|its) place/.test(body))).toHaveLength(2);
  });

  test("is not opened for one that a person closed, who is not told to do what GitHub refuses", async () => {
    const { world, repo, hear, pullOf, merge } = await stack();
    repo.closePull("maintainer", pullOf(B).number);
    await hear();
    await merge(A, "squash", DELETED);
    expect(pullOf(B).state).toBe("closed");
    expect(world.statusComments(pullOf(B).number).join()).toContain("reopens it only while");
  });

  test("is the one that a writer has opened first", async () => {
    const { world, repo, pullOf, hear, shown } = await stack({ way: "polling" });
    const [lower, upper] = [pullOf(A), pullOf(B)];
    repo.merge("maintainer", lower.number, { method: "squash" });
    repo.deleteBranch("maintainer", lower.head, { retarget: false });
    const theirs = repo.openPull("maintainer", { title: "Again", head: upper.head });
    await hear();
    expect([pullOf(B), shown(B), world.card(B).lane]).toEqual([theirs, ["b.txt"], "acceptance"]);
  });

  test("says so if the branch is gone too", async () => {
    const { world, repo, pullOf, hear } = await stack({ way: "polling" });
    const [lower, upper] = [pullOf(A), pullOf(B)];
    repo.merge("maintainer", lower.number, { method: "squash" });
    for (const { head } of [lower, upper]) repo.deleteBranch("maintainer", head, { retarget: false });
    await hear();
    expect(world.card(B).turn.detail).toContain("is gone. Restore it");
  });

  test("is opened once, though GitHub's answer is lost", async () => {
    const { world, repo, merge, hear } = await stack({ way: "polling" });
    let isLost = false;
    world.github.fault = ({ method, path }) => {
      if (isLost || method !== "POST" || !path.endsWith("/pulls")) return undefined;
      isLost = true;
      return { status: 502, after: true };
    };
    await merge(A, "squash", DELETED);
    await hear();
    expect([isLost, repo.pulls.map(({ state }) => state)]).toEqual([true, ["closed", "closed", "open"]]);
  });

  test.for([
    ["before the merge", (close, merge) => [close, merge]],
    ["between the merge and the deletion", (close, merge) => [merge, close]],
  ])("is not opened for one that a person closed %s, while the board was down", async ([, inOrder]) => {
    const { world, repo, pullOf, hear } = await stack({ way: "polling" });
    const [lower, upper] = [pullOf(A), pullOf(B)];
    await world.stop();
    const acts = inOrder(
      () => repo.closePull("maintainer", upper.number),
      () => repo.merge("maintainer", lower.number),
    );
    for (const act of [...acts, () => repo.deleteBranch("maintainer", lower.head)]) {
      act();
      world.clock.advance(MINUTE);
    }
    await world.start();
    await hear();
    expect([repo.pulls.length, world.card(B).hold.reason]).toEqual([2, "pr_closed"]);
  });

  test("is not promised where the base was deleted unmerged", async () => {
    const { world, repo, pullOf, hear } = await stack();
    repo.deleteBranch("maintainer", pullOf(A).head);
    await hear();
    expect(world.botComments(world.card(B).issue).join()).toContain("only once that is restored");
  });

  test("follows an unblock where the force-push is refused, and what stands on it moves along", async () => {
    const { world, repo, say, pullOf, merge, shown, lanes } = await stack(THREE);
    const refused = pullOf(B);
    addRule(repo, "non_fast_forward", [refused.head]);
    await merge(A, "squash");
    expect(world.card(B).hold).toMatchObject({
      reason: "restack_refused",
      detail: expect.stringContaining("force-push"),
    });
    await say(refused.number, "/kanban unblock");
    expect([refused.state, pullOf(B).base, shown(B), world.card(B).lane]).toEqual([
      "closed",
      "main",
      ["b.txt"],
      "acceptance",
    ]);
    expect([pullOf(C).base, shown(C)]).toEqual([pullOf(B).head, ["c.txt"]]);
    for (const id of [B, C]) await merge(id, "squash");
    expect(new Set(lanes())).toEqual(new Set(["done"]));
  });

  test("follows an unblock where one of GitHub's own stacks refuses the new base", async () => {
    const { world, say, pullOf, merge, shown } = await stack();
    const refused = pullOf(B);
    const isRetarget = ({ method, path }) => method === "PATCH" && path.endsWith(`pulls/${refused.number}`);
    world.github.fault = (call) => (isRetarget(call) && pullOf(B) === refused ? { status: 422 } : undefined);
    await merge(A, "squash");
    expect(world.card(B).turn.detail).toContain("one of GitHub's own stacks");
    await say(refused.number, "/kanban unblock");
    expect([refused.state, pullOf(B).base, shown(B)]).toEqual(["closed", "main", ["b.txt"]]);
  });
});

test("where a ruleset forbids force-pushes, steps do not stack, and say why", async () => {
  const before = ({ repo }) => addRule(repo, "non_fast_forward", ["*"]);
  const { world, repo, write, merge, pullOf } = await stack({ before, changes: [CLEAN] });
  expect([world.card(B).lane, world.card(B).hold.detail]).toEqual([
    "todo",
    expect.stringContaining("forbids force-pushes"),
  ]);
  await merge(A, "squash");
  await write(B, { "b.txt": "b\n" });
  expect([pullOf(B).base, forcePushes(repo)]).toEqual(["main", []]);
});

test.for(WAYS)("the upper's issue is closed after both were merged while the server was down, by %s", async (way) => {
  const { world, repo, pullOf, lanes } = await stack({ way });
  const numbers = [B, A].map((id) => pullOf(id).number);
  await world.stop();
  for (const number of numbers) {
    repo.merge("maintainer", number, { method: "squash" });
    world.clock.advance(MINUTE);
  }
  await world.start();
  await world.advance(10 * MINUTE);
  expect([new Set(lanes()), repo.issues.map(({ state }) => state)]).toEqual([
    new Set(["done"]),
    Array(3).fill("closed"),
  ]);
});

test("what stands on a cancelled step moves to the card that starts it again", async () => {
  const { world, repo, say, write, pullOf, merge, shown, everHad, hear } = await stack({ changes: LEAKY });
  await say(pullOf(A).number, "/kanban cancel");
  repo.closePull("maintainer", pullOf(A).number);
  await say(world.card(A).issue, "/kanban start");
  await write(4, CLEAN);
  await hear();
  expect([pullOf(B).base, shown(B), everHad(B, "customers.csv")]).toEqual([pullOf(4).head, ["b.txt"], false]);
  for (const id of [4, B]) await merge(id, "squash");
  expect(world.card(PLAN).lane).toBe("done");
});

test("an upper with nothing left of its own asks a person, and is not reviewed", async () => {
  const { world, repo, pullOf, merge } = await stack(REVIEWED);
  repo.push("teammate", pullOf(A).head, { "b.txt": "b\n" });
  await merge(A, "squash");
  expect([world.card(B).lane, world.waitingRuns]).toEqual(["blocked", []]);
  expect(world.card(B).turn.detail).toContain("nothing is left to merge");
});

describe("an upper that was merged into the lower's branch", () => {
  const AMEND = "echo A > a.txt; git commit -qa --amend --no-edit";

  test.for([
    ["merge", "heard"],
    ["squash", "heard"],
    ["rebase", "heard"],
    ["squash", "missed"],
  ])("by %s, which is %s, and force-pushed out again, is not done", async ([method, hearing]) => {
    const { world, repo, hear, pullOf, checkOut, merge, write, lanes } = await stack({ way: "polling" });
    const oldCheckout = checkOut(A);
    repo.merge("maintainer", pullOf(B).number, { method });
    if (hearing === "heard") await hear();
    world.clock.advance(5000);
    oldCheckout(AMEND);
    await merge(A, "squash");
    expect([lanes(), repo.issue(world.card(B).issue).state]).toEqual([["todo", "done", "blocked"], "open"]);
    expect(world.card(B).turn.detail).toContain("taken out of it again");
    world.board.unblockTask(B);
    await write(B, {});
    await merge(B, "squash");
    expect([lanes(), repo.readFile("a.txt"), repo.readFile("b.txt")]).toEqual([Array(3).fill("done"), "A\n", "b\n"]);
  });

  test.for(["before", "after"])("%s that was completed with no merge is not done", async (when) => {
    const { world, repo, merge, write, pullOf, hear } = await stack();
    if (when === "before") await merge(B, "squash");
    world.board.completeTask(A);
    await hear();
    if (when === "after") await merge(B, "squash");
    expect([world.card(B).lane, repo.issue(world.card(B).issue).state]).toEqual(["blocked", "open"]);
    expect(world.card(B).turn.detail).toContain("its work has gone no further");
    world.board.unblockTask(B);
    await write(B, {});
    expect([pullOf(B).state, pullOf(B).base]).toEqual(["open", "main"]);
  });

  test("is done if a force-push only rewrites its work", async () => {
    const { merge, forcePush, lanes } = await stack();
    await merge(B, "squash");
    forcePush(A, { "a.txt": "A\n", "b.txt": "B\n" });
    await merge(A, "squash");
    expect(lanes()).toEqual(Array(3).fill("done"));
  });
});
