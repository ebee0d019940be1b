import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dispatchPass } from "../../src/core/board/dispatch-pass.js";
import { settleMentions } from "../../src/core/intake/pulls.js";
import { LANES } from "../../src/core/model/card.js";
import { promptFor } from "../../src/core/prompts/prompt.js";
import { findPullUrls } from "../../src/core/text/pull-urls.js";
import { CRASH, pullUrl, REPO, testBoard } from "../support/board.js";
import { DAY, HOUR, MINUTE } from "../support/clock.js";

test("a raw move writes only status_changed, and the pull request still holds the card after 30 days", {
  tags: "main",
}, () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  expect(t.during(id, () => t.board.moveCard(id, "ready"))).toEqual(["status_changed"]);
  for (let day = 0; day <= 30; day++) {
    expect([t.pass(), t.board.claimTask(id), t.hold(id)]).toEqual([[], null, "active_pr"]);
    t.clock.advance(DAY);
  }
  expect(t.count(id, "respawn_guarded")).toBe(1);
  expect(t.card(id).hold.remedy).toContain("kanbounce route K1");
  t.board.unblockTask(id);
  expect(t.pass()).toEqual([id]);
});

test("claims on a paused, held card do not repeat respawn_guarded", () => {
  const t = testBoard();
  const id = t.cardIn("held");
  t.pass();
  t.board.pauseTask(id);
  for (let n = 0; n < 3; n++) t.board.claimTask(id);
  expect(t.count(id, "respawn_guarded")).toBe(1);
});

test("a held card that is then scheduled sleeps until its time, even after a restart", () => {
  const t = testBoard();
  const id = t.cardIn("held");
  t.pass();
  t.board.scheduleTask(id, new Date(t.clock.now() + DAY));
  t.store.notes.wakeHeld(t.clock.now());
  expect(dispatchPass(t.context).nextAt).toBe(t.clock.now() + DAY);
});

test("the guard never holds the reviewer", () => {
  const t = testBoard();
  const id = t.cardIn("review");
  expect([t.board.checkRespawnGuard(id).reason, t.hold(id), t.pass()]).toEqual(["active_pr", null, [id]]);
});

function recentlySucceeded() {
  const t = testBoard();
  const id = t.create({ workspace: "scratch" });
  t.board.finishRun(t.claim(id).run.id, { kind: "finished", result: {}, work: null });
  t.board.moveCard(id, "ready");
  return { t, id };
}

test("recent_success lasts an hour", () => {
  const { t, id } = recentlySucceeded();
  t.clock.advance(HOUR - 1);
  expect([t.pass(), t.hold(id)]).toEqual([[], "recent_success"]);
  t.clock.advance(1);
  expect(t.pass()).toEqual([id]);
});

test("a route lifts recent_success", () => {
  const { t, id } = recentlySucceeded();
  expect(t.board.routeFeedbackToAuthor(id, { feedback: "Again." })).toBe(true);
  expect(t.pass()).toEqual([id]);
});

test("rate_limited is named first, and no route lifts it", () => {
  const t = testBoard();
  const id = t.cardIn("held");
  t.board.finishRun(t.claim(t.create()).run.id, { ...CRASH, kind: "rate_limited" });
  expect(t.hold(id)).toBe("rate_limited");
  expect(t.board.routeFeedbackToAuthor(id, { feedback: "Again." })).toBe(true);
  expect(t.pass()).toEqual([]);
  t.clock.advance(5 * MINUTE);
  expect(t.pass()).toContain(id);
});

test("a reviewer's rate limit holds that profile's reviews, and no author", () => {
  const t = testBoard();
  const [limited, other] = [t.cardIn("review"), t.cardIn("review")];
  t.board.finishRun(t.claim(limited).run.id, { ...CRASH, kind: "rate_limited" });
  expect([t.hold(limited), t.hold(other), t.pass()]).toEqual(["rate_limited", "rate_limited", []]);
  t.board.autoRouteReviewBounce(limited, { feedback: "Again." });
  expect(t.pass()).toEqual([limited]);
});

test("linking a pull request is a handoff, and linking it again writes nothing", () => {
  const t = testBoard();
  const id = t.create();
  t.link(id, { head: "abc" });
  expect(t.hold(id)).toBe("active_pr");
  t.board.unblockTask(id);
  expect(t.during(id, () => t.link(id))).toEqual([]);
  expect(t.hold(id)).toBeNull();
});

describe("a mention", () => {
  const url = pullUrl(7);

  test("is looked up at once, and holds until GitHub says that it is not open", () => {
    const t = testBoard();
    const id = t.create();
    t.board.addComment(id, "See HTTPS://GitHub.com/Acme/Widgets/pull/7/files.");
    expect(t.notices()).toMatchObject([{ kind: "lookup", url }]);
    settleMentions(t.context, url, true);
    expect([t.pass(), t.hold(id)]).toEqual([[], "active_pr"]);
    settleMentions(t.context, url, false);
    expect(t.pass()).toEqual([id]);
  });

  test.each([
    ["a route", (t, id) => t.board.routeFeedbackToAuthor(id, { feedback: `Go on, despite ${url}` })],
    ["an unblock", (t, id) => t.board.unblockTask(id)],
  ])("is lifted by %s, and named to the author", (_, lift) => {
    const t = testBoard();
    const id = t.create();
    t.board.addComment(id, "github.com/acme/widgets/pull/7");
    lift(t, id);
    const claim = t.claim(id);
    expect(claim.brief.pr).toBeNull();
    expect(promptFor(t.context, claim)(claim.brief, null)).toContain(`Someone else's pull request, ${url}`);
  });

  test("counts in a run's summary", () => {
    const t = testBoard();
    const id = t.create({ repo: undefined, workspace: "scratch" });
    t.board.finishRun(t.claim(id).run.id, { kind: "finished", result: { summary: `Opened ${url}` }, work: null });
    expect(t.board.checkRespawnGuard(id).reason).toBe("active_pr");
  });

  test.each([
    "https://github.com/acme/widgets-2/pull/7",
    "https://git.example.com/acme/widgets/pull/7",
    "https://notgithub.com/acme/widgets/pull/7",
    "https://github.com/acme/widgets/issues/7",
    "https://github.com/acme/widgets/pull/new/topic",
    "https://github.com/acme/widgets/pull/7up",
  ])("is not %s", (text) => {
    const t = testBoard();
    expect(t.board.addComment(t.create(), text).hold).toBeNull();
  });

  test("counts on an Enterprise host", () => {
    const t = testBoard();
    t.store.repos.put({ ...REPO, url: "https://git.example.com:8443/Acme/Widgets" });
    const { hold } = t.board.addComment(t.create(), "https://git.example.com:8443/acme/widgets/pull/7");
    expect(hold.reason).toBe("active_pr");
  });

  test("does not count once the card has a pull request of its own", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    expect(t.during(id, () => t.board.addComment(id, url))).toEqual(["commented"]);
  });

  test("is read however it was pasted", () => {
    const pasted = fc.record({
      host: fc.constantFrom("github.com", "git.example.com", "git.example.com:8443"),
      repo: fc.stringMatching(/^[a-z0-9][a-z0-9-]{0,9}\/[a-z0-9_.-]{1,12}$/),
      number: fc.integer({ min: 1, max: 9_999_999 }),
      tail: fc.constantFrom("", "/", "/files", "/commits/abc", "#issuecomment-1", "?w=1", ".diff", "/files#r2"),
      frame: fc.constantFrom(
        "%",
        "See %.",
        "(%)",
        "[it](%)",
        "<%>",
        "**%**",
        "_%_",
        "`%`",
        "%,\r\nok",
        "见%。",
        "[%](%)",
      ),
    });
    const cased = pasted.chain((parts) => {
      const link = `https://${parts.host}/${parts.repo}/pull/${parts.number}`;
      return fc.tuple(fc.constant({ ...parts, link }), fc.mixedCase(fc.constant(link + parts.tail)));
    });
    const property = fc.property(cased, ([{ host, repo, number, link, frame }, text]) => {
      expect(findPullUrls(frame.replaceAll("%", text))).toEqual([{ host, repo, number, url: link }]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test("whatever happens to a card, it is moving or says why not, and loses no feedback", () => {
  const live = (t, id) => t.store.runs.inState("running").find((run) => run.cardId === id);
  const ending = (end) => (t, id) => live(t, id) && end(t, { run: live(t, id), card: { id } });
  const finishing = (result) =>
    ending((t, claim) => (claim.run.role === "author" ? t.succeed(claim, result) : t.judge(claim, result)));
  const steps = {
    person: (t, id) => t.person(id),
    machine: (t, id) => t.machine(id),
    withdraw: (t, id) => t.withdraw(id, t.store.feedback.of(id).at(-1)?.key ?? "none"),
    approve: finishing({ verdict: "approve" }),
    reject: finishing({ verdict: "request_changes" }),
    ask: finishing({ blocked: { kind: "needs_input", reason: "Which?" } }),
    crash: ending((t, { run }) => t.board.finishRun(run.id, CRASH)),
    limit: ending((t, { run }) => t.board.finishRun(run.id, { ...CRASH, kind: "rate_limited" })),
    block: (t, id) => t.board.blockTask(id, { reason: "Wait." }),
    unblock: (t, id) => t.board.unblockTask(id),
    schedule: (t, id) => t.board.scheduleTask(id, new Date(t.clock.now() + MINUTE)),
    pause: (t, id) => (t.card(id).paused ? t.board.resumeTask(id) : t.board.pauseTask(id)),
    mention: (t, id) => t.board.addComment(id, pullUrl(7)),
    close: (t, id) => t.observe(id, { state: "closed" }),
    push: (t, id) => t.observe(id, { head: `by-hand-${t.kinds(id).length}` }),
    wait: (t) => t.clock.advance(10 * MINUTE),
    restart: (t) => t.store.notes.wakeHeld(t.clock.now()),
    ...Object.fromEntries(LANES.map((lane) => [`move ${lane}`, (t, id) => t.board.moveCard(id, lane)])),
  };
  const stories = fc.array(fc.constantFrom(...Object.keys(steps)), { maxLength: 40, size: "max" });
  const property = fc.property(stories, (story) => {
    const t = testBoard({ defaults: { max_review_rounds: 1 } });
    const id = t.create();
    for (const name of story) {
      try {
        steps[name](t, id);
      } catch (error) {
        if (error.code !== "refused") throw error;
      }
      expect(dispatchPass(t.context).nextAt ?? Infinity).toBeGreaterThan(t.clock.now());
      const { lane, hold, runs, events } = t.card(id);
      const running = runs.at(-1)?.ended_at === null;
      const finished = lane === "done" || lane === "archived";
      if (!running && !finished && lane !== "acceptance") {
        const words = expect.stringMatching(/\w/);
        expect(hold).toMatchObject({ reason: words, detail: words, remedy: words });
      }
      if (!running) expect(t.states(id)).not.toContain("delivered");
      if (finished || lane === "acceptance" || (lane === "review" && !running)) {
        expect(t.states(id)).not.toContain("pending");
      }
      expect(events.findLast(({ kind }) => kind === "status_changed")?.data.to ?? "ready").toBe(lane);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
