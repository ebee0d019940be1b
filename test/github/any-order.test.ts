/** A history ends the same whether GitHub tells it in order, or shuffled, doubled, dropped and lagging. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { isList, Past } from "../simulation/lag.js";
import { MINUTE, SECOND } from "../support/clock.js";
import { createWorld } from "../support/world.js";

const RUNS = 50;
const COMMANDS = ["pause", "resume", "block Not yet.", "unblock", "assign spare", "assign writer", "cancel"];
const KINDS = [...COMMANDS, "say", "say", "say", "edit", "delete", "start", "label", "adopt", "close", "reopen"];

const act = fc.record({
  kind: fc.constantFrom(...KINDS, "close the issue"),
  on: fc.constantFrom("issue", "pull"),
  by: fc.constantFrom("maintainer", "teammate", "teammate", "triager"),
  pick: fc.nat(9),
});

/** What becomes of each webhook: it comes after so many further acts, twice, or never. */
const fate = fc.record({ delay: fc.nat(6), copies: fc.constantFrom(1, 1, 2, 0), place: fc.nat(9) });

/** An issue, and a person's pull request that closes it. */
function openScene({ repo }, commit) {
  const issue = repo.openIssue("maintainer", { title: "Add a widget" });
  const head = `mine-${issue.number}`;
  repo.site.git.setRef(repo.id, `refs/heads/${head}`, commit);
  repo.refsMoved("teammate");
  const pull = repo.openPull("teammate", { title: "Mine", head, body: `Closes #${issue.number}` });
  return { issue, pull, posts: [] };
}

/** Does what can be done of an act. */
function play({ repo }, scene, { kind, on, by, pick }, at) {
  const { issue, pull, posts } = scene;
  const post = posts[pick % posts.length];
  const command = (where, words) => repo.comment(by, where.number, `/kanban ${words}`);
  // This asks for a new pull request, which is not opened if the old one is open again by the time that it is heard.
  if (kind === "unblock" && pull.state === "closed") return;
  if (kind === "adopt") return Object.assign(scene, { isHandedOver: command(pull, kind) });
  if (COMMANDS.includes(kind)) return command(scene[on], kind);
  if (kind === "start") return command(issue, kind);
  if (kind === "say") return posts.push(repo.comment(by, scene[on].number, `Add number ${at}.`));
  if (kind === "edit") return post && repo.editComment(post.author, post.id, `Drop number ${at}.`);
  if (kind === "delete") return post && repo.deleteComment(post.author, posts.splice(posts.indexOf(post), 1)[0].id);
  if (kind === "label") {
    if (issue.labels.length > 0) repo.unlabel(by, issue.number, "kanbounce");
    return repo.label("maintainer", issue.number, "kanbounce");
  }
  // A start that is heard once the issue is closed makes no card, so there would be none to take the pull request with it.
  if (kind === "close the issue")
    return !scene.isHandedOver && issue.state === "open" && repo.closeIssue("maintainer", issue.number);
  if (kind === "reopen") return pull.state === "closed" && repo.reopenPull(by, pull.number);
  return pull.state === "open" && repo.closePull(by, pull.number);
}

function outcomeOf(world, { issue, pull }, firstId) {
  const cards = world.store.cards.page({ after: firstId, limit: 99 }).map(({ id }) => world.card(id));
  const unfinished = cards.filter(({ lane }) => lane !== "archived");
  const words = (entries) => entries.map(({ body }) => body).sort();
  const outcomes = unfinished.map((card) => ({
    has: [card.issue === issue.number && "the issue", card.pull_request?.number === pull.number && "the pull request"],
    lane: card.lane,
    paused: card.paused,
    author: card.author,
    feedback: words(card.feedback.filter(({ state }) => state === "pending")),
    context: words(card.context),
  }));
  for (const { id } of unfinished) world.board.archiveTask(id);
  return outcomes.sort((a, b) => String(a.has).localeCompare(String(b.has)));
}

test("lanes, pauses and the ledger do not depend on the order of hearing", { timeout: 240_000 }, async () => {
  const world = await createWorld({ defaults: { reviewer: null } });
  const { repo, clock, github } = world;
  const { webhooks } = github;
  github.rateLimit = 1_000_000;
  repo.mergeableLag = 0;
  world.board.pauseAll(true);
  const commit = repo.push("teammate", "mine", { "mine.txt": "mine\n" });

  async function outcomeAfter(tell) {
    const firstId = world.store.cards.page({ limit: 1e6 }).at(-1)?.id ?? 0;
    const scene = openScene(world, commit);
    await world.advance(2 * SECOND);
    await tell(scene);
    const outcome = outcomeOf(world, scene, firstId);
    await world.advance(6 * MINUTE);
    return outcome;
  }

  const inOrder = (acts) => async (scene) => {
    for (const [at, each] of acts.entries()) {
      play(world, scene, each, at);
      await world.advance(5 * SECOND);
    }
  };

  const anyHow = (acts, fates, lags) => async (scene) => {
    const dice = {
      between: (least, most) => least + ((lags.next().value * 7919) % (most - least)),
      pick: ([one]) => one,
    };
    const past = new Past({ dice, time: clock, record: { count() {}, note() {} } }, repo);
    // One request at a time, since the stand-in is put back in time for each that lags.
    let turn = Promise.resolve();
    world.intercept = ({ method, url }, answer) => {
      const name = `${method} ${url.replace(repo.apiUrl, "")}`;
      const isLagging = isList(name, "") && lags.next().value % 3 === 0;
      turn = turn.then(() => (isLagging ? past.read(name, answer) : answer()));
      return turn;
    };
    const onTheWay = [];
    for (let at = 0; at < acts.length || onTheWay.length > 0; at++) {
      webhooks.hold();
      if (at < acts.length) play(world, scene, acts[at], at);
      past.remember();
      for (const delivery of webhooks.lose()) {
        const { delay, copies, place } = fates.next().value;
        for (let copy = 0; copy < copies; copy++)
          onTheWay.push({
            at: at + delay + copy,
            place,
            delivery: { ...delivery, guid: delivery.guid + "+".repeat(copy) },
          });
      }
      for (const each of onTheWay.filter((one) => one.at <= at).sort((a, b) => a.place - b.place)) {
        onTheWay.splice(onTheWay.indexOf(each), 1);
        await webhooks.send(each.delivery);
      }
      await world.advance(5 * SECOND);
      past.remember();
    }
    world.intercept = (_request, answer) => answer();
    for (let polls = 0; polls < 2; polls++) {
      world.app.reconcile();
      await world.advance(MINUTE);
    }
  };

  const compared = { cards: 0, items: 0, stops: 0 };
  const opener = fc.constantFrom("label", "start", "adopt").map((kind) => ({ kind, by: "teammate", pick: 0 }));
  const history = fc.tuple(opener, fc.array(act, { minLength: 4, maxLength: 10 })).map((parts) => parts.flat());
  const property = fc.asyncProperty(
    history,
    fc.infiniteStream(fate),
    fc.infiniteStream(fc.nat(999)),
    async (acts, fates, lags) => {
      const expected = await outcomeAfter(inOrder(acts));
      expect(await outcomeAfter(anyHow(acts, fates, lags))).toEqual(expected);
      compared.cards += expected.length;
      compared.items += expected.flatMap(({ feedback }) => feedback).length;
      compared.stops += expected.filter(({ lane, paused }) => paused || lane === "blocked" || lane === "triage").length;
    },
  );
  await fc.assert(property, { seed: 20_300_101, numRuns: RUNS, unbiased: true, endOnFailure: true });
  expect(Math.min(...Object.values(compared))).toBeGreaterThan(5);
});
