import { expect, test } from "vitest";
import { DAY, MINUTE, SECOND } from "../support/clock.js";
import { createWorld } from "../support/world.js";

const POLLING = { config: { reconcile_every: "60s" } };

async function polling(options) {
  const world = await createWorld({ ...POLLING, ...options });
  world.github.transport = () => {};
  return world;
}

test("a closing keyword in code or an HTML comment neither holds nor finishes a card", async () => {
  const world = await createWorld();
  const { repo } = world;
  const { number } = repo.openIssue("maintainer", { title: "Add a widget" });
  const quoted = ["`Fixes #1`", "```\nFixes #1\n```", "<!-- Fixes #1 -->", "<code>Fixes #1</code>", "    Fixes #1"];
  repo.push("teammate", "docs", { "docs.md": "1\n" });
  const pull = repo.openPull("teammate", { head: "docs", title: "Docs", body: ["See #1.", ...quoted].join("\n\n") });
  repo.label("maintainer", number, "kanbounce");
  await world.rest();
  expect(world.waitingRuns).toEqual(["author"]);
  repo.merge("maintainer", pull.number);
  await world.rest();
  expect([repo.issue(number).state, world.card().lane]).toEqual(["open", "running"]);
});

test.each([0, 2 * SECOND])(
  "with a label's event %i ms late, a cancelled card stays so until it is labelled anew",
  async (lag) => {
    const world = await createWorld(POLLING);
    const { repo } = world;
    repo.labelEventLag = lag;
    const { issue } = await world.labelled();
    await world.say("maintainer", issue.number, "/kanban cancel");
    await world.advance(3 * MINUTE);
    await world.restart();
    await world.advance(3 * MINUTE);
    expect(world.cards.map(({ id }) => id)).toEqual([1]);
    expect(world.card().lane).toBe("archived");

    world.github.transport = () => {};
    repo.unlabel("maintainer", issue.number, "kanbounce");
    repo.label("maintainer", issue.number, "kanbounce");
    await world.advance(3 * MINUTE);
    expect(world.cards.map(({ id }) => id)).toEqual([1, 2]);
  },
);

test("a card that was started by a command and cancelled does not come back for a label that no webhook told of", async () => {
  const world = await createWorld(POLLING);
  const { number } = world.repo.openIssue("maintainer", { title: "Add a widget" });
  await world.say("maintainer", number, "/kanban start");
  const { transport } = world.github;
  world.github.transport = () => {};
  world.repo.label("maintainer", number, "kanbounce");
  await world.advance(5 * SECOND);
  world.github.transport = transport;
  await world.say("maintainer", number, "/kanban cancel");
  await world.advance(3 * MINUTE);
  expect([world.card().lane, world.waitingRuns]).toEqual(["archived", []]);
});

test.each([
  ["stays ahead", false],
  ["is put right", true],
])("a clock that was a day ahead at the first start, and %s, loses no label or command", async (_, isPutRight) => {
  let now = () => Date.UTC(2029, 11, 31);
  const world = await polling({ github: { now: () => now() } });
  now = () => world.clock.now() - DAY;
  await world.advance(2 * MINUTE);
  if (isPutRight) {
    await world.stop();
    world.clock.advance(-DAY);
    now = () => world.clock.now();
    await world.start();
  }
  await world.labelled();
  world.repo.comment("maintainer", world.repo.openIssue("maintainer", { title: "More" }).number, "/kanban start");
  await world.advance(2 * MINUTE);
  expect(world.cards.map(({ title }) => title).sort()).toEqual(["Add a widget", "More"]);
});

test("an idle repository's new settings are found by its pushed_at", async () => {
  const world = await polling();
  await world.advance(3 * MINUTE);
  const { number } = world.repo.openIssue("maintainer", { title: "Add a widget", labels: ["agents"] });
  await world.advance(10 * MINUTE);
  world.repo.push("maintainer", "main", { ".github/kanbounce.yml": "label: agents\n" });
  await world.advance(MINUTE);
  expect(world.card().issue).toBe(number);
});
