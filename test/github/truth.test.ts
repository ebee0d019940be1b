import { describe, expect, test } from "vitest";
import { MINUTE, SECOND } from "../support/clock.js";
import { createWorld } from "../support/world.js";

const byPerson = { defaults: { reviewer: "@maintainer" } };
const lastAnswer = (world, { number }) => world.botComments(number).at(-1);
const requests = (world) => world.writes.filter((write) => write.endsWith("/requested_reviewers")).length;

/** What happens in `steps` reaches the board only a minute later. */
async function late(world, steps) {
  world.github.webhooks.hold();
  steps();
  await world.advance(MINUTE);
  world.github.webhooks.release();
  await world.rest();
}

describe("/kanban accept", () => {
  const acceptThenPush = (world, pull, gap) => () => {
    world.repo.comment("maintainer", pull.number, "/kanban accept");
    world.clock.advance(gap);
    world.repo.push("teammate", pull.head, { "unread.txt": "unread\n" });
  };

  test("does not pass a commit that was pushed after it, and says which", async () => {
    const world = await createWorld(byPerson);
    const { pull } = await world.opened();
    await late(world, acceptThenPush(world, pull, 2 * SECOND));
    expect(world.card()).toMatchObject({ lane: "review", head: pull.headSha, reviews: [] });
    expect(lastAnswer(world, pull)).toMatch(new RegExp(`did nothing.*a new commit, ${pull.headSha.slice(0, 7)}`));
  });

  test("passes one that was pushed in the same second, however late the board reads both", async () => {
    const world = await createWorld(byPerson);
    const { pull } = await world.opened();
    await late(world, acceptThenPush(world, pull, 0));
    expect(world.card()).toMatchObject({ lane: "acceptance", reviews: [{ commit: pull.headSha }] });
  });

  test("goes by when the board first saw the commit, where GitHub tells of no pushes", async () => {
    const world = await createWorld(byPerson);
    world.intercept = ({ url }, answer) => (url.includes("/activity") ? Response.json({}, { status: 404 }) : answer());
    const { pull } = await world.opened();
    await late(world, acceptThenPush(world, pull, 0));
    expect(world.card().lane).toBe("review");
    await world.say("maintainer", pull.number, "/kanban accept");
    expect(world.card().lane).toBe("acceptance");
  });

  test("is refused after later feedback, and /kanban cancel never is", async () => {
    const world = await createWorld();
    const { pull } = await world.opened();
    await late(world, () => {
      for (const text of ["/kanban accept", "/kanban cancel"]) world.repo.comment("maintainer", pull.number, text);
      world.clock.advance(2 * SECOND);
      world.board.routeFeedback(1, { feedback: "Do not ship.", by: "teammate" });
    });
    expect(world.botComments(pull.number)).toContainEqual(expect.stringMatching(/did nothing.*feedback from teammate/));
    expect(world.repo.reactions).toMatchObject([{ content: "+1" }]);
    expect(world.card()).toMatchObject({ lane: "archived", reviews: [] });
  });

  test("says so where it changes nothing", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    await world.say("maintainer", pull.number, "/kanban accept");
    expect(lastAnswer(world, pull)).toContain("did nothing. K1 is in acceptance already.");
  });
});

describe("a writer's approval that is dismissed", () => {
  async function dismiss(world, pull) {
    const review = world.repo.review("teammate", pull.number, { state: "approved" });
    await world.rest();
    expect(world.card().lane).toBe("acceptance");
    world.repo.dismissReview("maintainer", review.id);
    await world.rest();
  }

  test("has the card reviewed again, if it cut the agent's review short", async () => {
    const world = await createWorld();
    await dismiss(world, (await world.opened()).pull);
    expect(world.card()).toMatchObject({
      lane: "review",
      turn: { detail: "The reviewer is at work." },
      reviews: [{ stands: false }],
    });
  });

  test("leaves it passed, if the agent had approved too", async () => {
    const world = await createWorld();
    await dismiss(world, (await world.accepted()).pull);
    expect(world.card().lane).toBe("acceptance");
  });
});

test("a person who is made the reviewer is asked, unless their approval of the head stands", async () => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  world.repo.review("maintainer", pull.number, { state: "approved" });
  await world.rest();
  expect(world.board.assignTask(1, "@Maintainer", "reviewer").lane).toBe("acceptance");
  expect(world.board.assignTask(1, "@teammate", "reviewer").lane).toBe("review");
  await world.rest();
  expect(pull.requestedReviewers).toContain("teammate");
});

describe("a writer's request for changes", () => {
  async function answered(outcome) {
    const world = await createWorld();
    const { pull } = await world.accepted();
    const review = world.repo.review("teammate", pull.number, { state: "changes_requested", body: "Count to six." });
    const run = await world.nextRun("author");
    const before = requests(world);
    const replies = [{ feedback: world.card().feedback[0].id, outcome, body: "There." }];
    await run.finish({ files: outcome === "fixed" ? { "widget.txt": "six\n" } : {}, result: { replies } });
    if (outcome === "fixed") await world.approve(1);
    expect([world.card().lane, requests(world) > before]).toEqual(["acceptance", true]);
    return { world, pull, review };
  }

  test.each(["fixed", "declined"])("that was %s stands until they approve, and they are asked to", async (outcome) => {
    const { world, pull } = await answered(outcome);
    expect(pull.requestedReviewers).toContain("teammate");
    for (const text of [world.card().turn.detail, ...world.statusComments(pull.number)]) {
      expect(text).toContain("Changes are still requested by teammate.");
      expect(text).not.toContain("Merge it");
    }
    world.repo.review("maintainer", pull.number, { state: "approved" });
    await world.rest();
    expect(world.card().turn.detail).toContain("teammate");
    world.repo.review("teammate", pull.number, { state: "approved" });
    await world.rest();
    expect(world.statusComments(pull.number)[0]).toContain("Merge it");
  });

  test("ends with its dismissal", async () => {
    const { world, review } = await answered("declined");
    world.repo.dismissReview("maintainer", review.id);
    await world.rest();
    expect(world.card().turn.detail).toContain("Merge it");
  });

  test("counts from before an adoption too, and a stranger's never does", async () => {
    const world = await createWorld();
    world.repo.push("maintainer", "topic", { "topic.txt": "topic\n" });
    const pull = world.repo.openPull("maintainer", { head: "topic", title: "Topic" });
    for (const by of ["teammate", "stranger"])
      world.repo.review(by, pull.number, { state: "changes_requested", body: "No." });
    await world.advance(SECOND);
    await world.say("maintainer", pull.number, "/kanban adopt");
    await world.approve(1);
    expect(world.card().turn.detail).toContain("Changes are still requested by teammate.");
  });
});

test("an outage does not use up the tries of an entry that is then refused once", async () => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  const statuses = [502, 502, 502, 502, 502, 403];
  world.intercept = ({ method, url }, answer) => {
    const status = method === "POST" && url.endsWith("/comments") && statuses.shift();
    return status ? Response.json({ message: "No." }, { status }) : answer();
  };
  await world.say("maintainer", pull.number, "/kanban status");
  await world.advance(5 * MINUTE);
  expect([statuses, lastAnswer(world, pull)]).toEqual([[], expect.stringContaining("Merge it")]);
});

test.each([
  [200, { data: null, errors: [{ message: "Something went wrong." }] }],
  [502, { message: "Bad gateway" }],
])("while GraphQL answers %i, an edited comment alone waits, and the card says so", async (status, body) => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  await world.stop();
  const edited = world.repo.comment("teammate", pull.number, "Add sx.");
  world.clock.advance(2000);
  world.repo.editComment("teammate", edited.id, "Add six.");
  world.repo.comment("maintainer", pull.number, "Add seven.");
  world.intercept = ({ url }, answer) => (url.endsWith("/graphql") ? Response.json(body, { status }) : answer());
  await world.start();
  const bodies = () => world.card().feedback.map((item) => item.body);
  expect(bodies()).toEqual(["Add seven."]);
  expect(world.statusComments(pull.number)[0]).toContain("cannot say just now who edited it");
  world.intercept = (_request, answer) => answer();
  await world.advance(15_000);
  expect([bodies(), world.card().cautions]).toEqual([["Add seven.", "Add six."], []]);
});
