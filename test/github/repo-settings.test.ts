import { expect, test } from "vitest";
import { createWorld } from "../support/world.js";

const FILE = ".github/kanbounce.yml";
const withFile = (text) => createWorld({ repo: { files: { [FILE]: text } } });

test("the repository's file overrides the defaults, as Windows saves it too", async () => {
  const world = await withFile("\uFEFFlabel: agent\r\nauthor: spare\r\nreviewer: null\r\n");
  await world.labelled();
  expect(world.cards).toEqual([]);
  world.repo.label("maintainer", 1, "agent");
  await world.rest();
  expect(world.cards).toMatchObject([{ author: "spare", reviewer: null }]);
});

test("it counts on the default branch only", async () => {
  const world = await createWorld();
  const files = { [FILE]: "trusted_bots: [linter]\n" };
  await world.accepted({ files });
  await world.say("linter[bot]", 2, "@kanbounce Too early.");
  world.repo.push("maintainer", "main", files);
  await world.rest();
  await world.say("linter[bot]", 2, "@kanbounce In time.");
  expect(world.card().feedback.map(({ body }) => body)).toEqual(["@kanbounce In time."]);
});

test("while it is broken the status says so, and no bot is trusted", async () => {
  const world = await withFile("trusted_bots: [linter]\nfeedback: mentions\n");
  await world.accepted();
  world.repo.push("maintainer", "main", { [FILE]: "feedback: mentions\ntrusted_bot: [linter]\n" });
  await world.rest();
  expect(world.statusComments(2)[0]).toMatch(/has a mistake.*kanbounce.yml:2.*trusted_bot/s);
  await world.say("linter[bot]", 2, "@kanbounce Line 2 is short.");
  await world.say("teammate", 2, "Not meant for the App.");
  expect(world.card().feedback).toEqual([]);

  world.repo.push("maintainer", "main", { [FILE]: null });
  await world.rest();
  expect(world.statusComments(2)[0]).not.toContain("mistake");
});

test.each([
  ["the label", (repo) => repo.label("maintainer", 1, "kanbounce")],
  ["a command", (repo) => repo.comment("maintainer", 1, "/kanban start")],
])("one that defines a profile is reported on the issue that %s starts", async (_, start) => {
  const world = await withFile("author: mine\nprofiles:\n  mine: { command: [sh] }\n");
  world.repo.openIssue("maintainer", { title: "Widget" });
  start(world.repo);
  await world.rest();
  expect(world.card().author).toBe("writer");
  expect(world.statusComments(1)).toEqual([expect.stringMatching(/has a mistake.*profiles/s)]);
});

test("a broken one is reported with the refusal that it causes", async () => {
  const world = await createWorld({ defaults: { author: null }, repo: { files: { [FILE]: "autor: spare\n" } } });
  await world.labelled();
  expect(world.botComments(1)).toEqual([expect.stringMatching(/No card was made.*has a mistake.*autor/s)]);
});

test("a renamed repository keeps its cards", async () => {
  const world = await createWorld();
  await world.accepted();
  world.repo.rename("maintainer", "gadgets");
  await world.say("teammate", 2, "Add six.");
  await (await world.nextRun("author")).finish({ files: { "six.txt": "6\n" } });
  expect(world.cards).toMatchObject([{ repo: "acme/gadgets", lane: "review" }]);
});
