import { expect, test } from "vitest";
import { LESSONS_FILE } from "../../src/core/rules/repos/lessons.js";
import { lessonsIn } from "../../src/core/text/lessons-file.js";
import { MINUTE } from "../support/clock.js";
import { createWorld } from "../support/world.js";
import { backedUp } from "./restore.js";

const proposals = ({ repo }) => repo.pulls.filter(({ head }) => head.includes("lessons"));
const proposed = (world) => world.repo.readFile(LESSONS_FILE, proposals(world).at(-1).head);

async function nextPrompt(world) {
  const { id } = await world.labelled();
  const run = await world.nextRun("author", id);
  await run.finish({ files: { [`${id}.txt`]: "made\n" } });
  return run.prompt;
}

test("proposals gather in one pull request to the default branch, and count once it is merged", {
  tags: "main",
}, async () => {
  const world = await createWorld({ defaults: { reviewer: null, base: "next" } });
  world.repo.push("maintainer", "next", { [LESSONS_FILE]: "- Only on next.\n" }, { from: "main" });
  await world.accepted();
  await world.say("stranger", 2, "/kanban remember Mine coins.");
  await world.say("maintainer", 2, "/kanban remember Never log a password.");
  expect(world.botComments(2).at(-1)).toContain("proposed in #3");
  const { id } = await world.say("teammate", 2, "We use List<String> here.");
  const run = await world.nextRun("author");
  const lessons = [
    { feedback: run.feedback[0].id, text: "Use List<String>,\nnot arrays." },
    { feedback: run.feedback[0].id, text: "never log a password" },
    { feedback: 999, text: "Made up." },
  ];
  await run.finish({ result: { lessons } });
  expect(proposals(world)).toMatchObject([{ base: "main", state: "open" }]);
  expect(proposed(world).match(/^- .*(?= \()/gm)).toEqual([
    "- Never log a password.",
    "- Use List<String>, not arrays.",
  ]);
  expect(proposed(world)).toContain(`issuecomment-${id})`);
  expect(await nextPrompt(world)).not.toMatch(/password|Only on next/);
  world.repo.merge("maintainer", 3);
  expect(await nextPrompt(world)).toContain("- Never log a password.\n- Use List<String>, not arrays.\n");

  await world.say("maintainer", 2, "/kanban remember Wrap at 80.");
  await world.say("maintainer", 2, "/kanban remember Never log a password.");
  expect(world.botComments(2).at(-1)).toContain("a lesson already");
});

test("a rejected lesson does not come back, and a lost answer opens no second pull request", async () => {
  const world = await createWorld();
  world.repo.openIssue("maintainer", { title: "Habits" });
  await world.say("maintainer", 1, "/kanban remember Use tabs.");
  world.repo.closePull("maintainer", 2);
  world.github.fault = ({ method, path }) => {
    if (method !== "POST" || !path.endsWith("/pulls")) return;
    world.github.fault = undefined;
    return { status: 502, after: true };
  };
  await world.say("maintainer", 1, "/kanban remember Use spaces.");
  await world.advance(5 * MINUTE);
  expect(proposals(world).map(({ state }) => state)).toEqual(["closed", "open"]);
  expect(proposed(world).match(/Use \w+/g)).toEqual(["Use spaces"]);
  expect(world.botComments(1).map((body) => body.match(/#\d/)[0])).toEqual(["#2", "#3"]);
});

test("only a mention on the proposals is answered", async () => {
  const world = await createWorld();
  world.repo.openIssue("maintainer", { title: "Habits" });
  await world.say("maintainer", 1, "/kanban remember Use tabs.");
  await world.say("teammate", 2, "I prefer spaces.");
  await world.say("stranger", 2, "@kanbounce so do I.");
  await world.say("maintainer", 2, "@kanbounce make it spaces.");
  await world.advance(MINUTE);
  await (await world.nextRun("answerer")).finish({ result: { summary: "Edit the file on this branch." } });
  await world.say("teammate", 2, "I will do it.");
  await world.advance(MINUTE);
  expect(world.botComments(2)).toEqual([expect.stringContaining("Edit the file")]);
  expect(world.waitingRuns).toEqual([]);
});

const SAVED = "# Lessons\r\n\r\n* Écris en français.\r\n<!-- Hidden. -->\r\n1. Add tests.";
test.each([
  ["CRLF and a BOM", Buffer.from(`\uFEFF${SAVED}`)],
  ["UTF-16", Buffer.from(`\uFEFF${SAVED}`, "utf16le")],
])("a file that was saved with %s is read, and added to", async (_, bytes) => {
  const world = await createWorld({ defaults: { reviewer: null }, repo: { files: { [LESSONS_FILE]: bytes } } });
  expect(await nextPrompt(world)).toContain("```text\n- Écris en français.\n- Add tests.\n```");
  await world.say("maintainer", 2, "/kanban remember Be brief.");
  expect(proposed(world)).toMatch(/Écris.*Add tests\.\r\n- Be brief\. .*\r\n$/s);
});

const FILE = "# Lessons\n\n- Keep it short.\n- Wrap at 80.\n";

test.for([
  [
    "adds a lesson",
    `${FILE}- Test first.\n`,
    ["Keep it short.", "Wrap at 80.", "Test first.", "Log less.", "Be kind."],
  ],
  ["deletes the last", "# Lessons\n\n- Keep it short.\n", ["Keep it short.", "Log less.", "Be kind."]],
  [
    "adds the proposed one",
    "# Lessons\n\n- log less\n- Keep it short.\n- Wrap at 80.\n",
    ["log less", "Keep it short.", "Wrap at 80.", "Be kind."],
  ],
  ["saves it with CRLF", FILE.replaceAll("\n", "\r\n"), ["Keep it short.", "Wrap at 80.", "Log less.", "Be kind."]],
  ["deletes the file", null, ["Log less.", "Be kind."]],
])("the proposal can still be merged when a person %s meanwhile", async ([, edited, lessons]) => {
  const world = await createWorld({ repo: { files: { [LESSONS_FILE]: FILE } } });
  const { repo } = world;
  const { number } = repo.openIssue("maintainer", { title: "Talk" });
  await world.say("maintainer", number, "/kanban remember Log less.");
  repo.push("maintainer", "main", { [LESSONS_FILE]: edited });
  await world.rest();
  const [pull] = proposals(world);
  expect(repo.site.git.mergeable(repo.id, pull.baseSha, pull.headSha)).toBe(true);
  await world.say("maintainer", number, `/kanban remember ${lessons.at(-3) ?? lessons[0]}`);
  expect(world.botComments(number).at(-1)).toContain("a lesson already");
  await world.say("maintainer", number, "/kanban remember Be kind.");
  repo.merge("maintainer", pull.number, { method: "squash" });
  expect(lessonsIn(repo.readFile(LESSONS_FILE))).toEqual(lessons);
});

test("of 200 lessons the newest are in the prompt, wherever in the file they stand", async () => {
  const old = Array.from({ length: 200 }, (_, at) => `- Lesson ${at} is one of many that fill the file with words.\n`);
  const world = await createWorld({ repo: { files: { [LESSONS_FILE]: old.join("") } } });
  await world.advance(MINUTE);
  world.repo.push("maintainer", "main", { [LESSONS_FILE]: ["- The newest is on top.\n", ...old].join("") });
  const prompt = await nextPrompt(world);
  expect(prompt).toMatch(/Lesson 199 .*\n- The newest is on top.*only the newest/s);
  expect(prompt).not.toContain("Lesson 0 ");
});

async function talking(file = FILE) {
  const world = await createWorld({ config: { reconcile_every: "60s" }, repo: { files: { [LESSONS_FILE]: file } } });
  world.repo.openIssue("maintainer", { title: "Talk" });
  const mayBeMerged = ({ baseSha, headSha }) => world.repo.site.git.mergeable(world.repo.id, baseSha, headSha);
  return { world, remember: (text) => world.say("maintainer", 1, `/kanban remember ${text}`), mayBeMerged };
}

test("a proposed lesson goes with its comment", async () => {
  const { world, remember } = await talking();
  await remember("Log less.");
  const { id } = await remember("Use sk-live-0123456789.");
  world.repo.deleteComment("maintainer", id);
  await world.rest();
  expect(lessonsIn(proposed(world))).toEqual(["Keep it short.", "Wrap at 80.", "Log less."]);
});

test("a proposal from after the backup follows edits after a restore", async () => {
  const { world, remember, mayBeMerged } = await talking();
  const restore = backedUp(world);
  await remember("Log less.");
  await restore();
  world.repo.push("maintainer", "main", { [LESSONS_FILE]: `${FILE}- Test last.\n` });
  await world.advance(3 * MINUTE);
  expect(proposals(world).map(mayBeMerged)).toEqual([true]);
});

test("a proposal that is reopened beside a newer one follows that one's merge", async () => {
  const { world, remember, mayBeMerged } = await talking();
  await remember("Use tabs.");
  world.repo.closePull("maintainer", 2);
  await remember("Log less.");
  world.repo.reopenPull("maintainer", 2);
  await world.rest();
  world.repo.merge("maintainer", 3);
  await world.advance(3 * MINUTE);
  expect(mayBeMerged(world.repo.pull(2))).toBe(true);
});

test("words that stand under a heading are shown with it, since that may turn them around", async () => {
  const { world, remember } = await talking("## Never\n\n- Use tabs.\n");
  await remember("Use tabs.");
  expect(world.botComments(1)).toEqual([expect.stringContaining("`Never: Use tabs.`")]);
});
