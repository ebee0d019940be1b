/** What people meet in a day with the page. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { git, gitRepository, tempFolder } from "../support/board.js";
import { needs } from "../support/needs.js";
import { button, column, eventually, expectAccessible, PHONE, paperSite, signedIn, tile } from "./site.js";

const test = needs("chromium");

const dialogOf = (page) => page.getByRole("dialog");
const end = (t, id, outcome) => t.board.finishRun(t.claim(id).run.id, outcome);

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s, each tile says all that is needed to act on it", async (_device, options) => {
  const { t, start } = paperSite();
  const question = `${"I read the issue and both of the parsers. ".repeat(4)}Should dates be read in UTC or in local time?`;
  const asking = t.create();
  end(t, asking, { kind: "finished", work: null, result: { blocked: { kind: "needs_input", reason: question } } });
  const crashed = t.create();
  for (let n = 0; n < 3; n++) {
    end(t, crashed, {
      kind: "failed",
      error: `The agent exited with code 1:\n${"  at a frame\n".repeat(60)}Error: no such model`,
    });
    t.clock.advance(60_000);
  }
  const capped = t.cardIn("review");
  while (t.lane(capped) !== "triage") t.lane(capped) === "review" ? t.reject(capped) : t.write(capped);
  const forPerson = t.cardIn("review", { reviewer: "@teammate" });
  const parents = [t.create({ paused: true }), t.create({ paused: true })];
  const child = t.create({ parents });
  for (const parent of parents) t.board.archiveTask(parent);
  const limited = t.create({ author: "editor" });
  end(t, limited, { kind: "rate_limited", error: "429" });
  const page = await signedIn(await start(), options);

  await tile(page, "Blocked", asking).getByText(question).waitFor();
  expect(await tile(page, "Blocked", asking).locator(".remedies button").allTextContents()).toEqual(["Answer"]);
  await tile(page, "Blocked", crashed)
    .getByText(/3 runs failed.*Error: no such model/s)
    .waitFor();
  await tile(page, "Triage", capped).getByRole("listitem").getByText("Add a test.").waitFor();
  await tile(page, "Ready", limited)
    .getByText(/Until .*2030/)
    .waitFor();
  await tile(page, "To review", forPerson).waitFor();
  await page.getByRole("heading", { name: "Needs you 5" }).waitFor();
  await expectAccessible(page);

  await button(page, `Answer K${asking}`).click();
  await dialogOf(page).getByText(question).waitFor();
  await page.getByLabel("Your answer").fill("UTC.");
  await button(dialogOf(page), "Answer").click();
  await tile(page, "Ready", asking).waitFor();

  await button(page, `K${child}: Stop waiting for K${parents[0]}`).click();
  await page.getByText(`K${child} was unlinked. It is still held: Its parent K${parents[1]}`).waitFor();
  await button(page, `K${child}: Stop waiting for K${parents[1]}`).click();
  await tile(page, "Ready", child).waitFor();
});

test("Create makes one card however often its answer is lost, and says so if the words changed meanwhile", async () => {
  const { t, start } = paperSite();
  const page = await signedIn(await start());
  async function loseAnswer(title) {
    await page.route("**/api/v1/cards", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button(page, "New card").click();
    await page.getByLabel("Title").fill(title);
    await page.getByLabel("Repository", { exact: true }).last().fill("");
    await page.getByLabel("Workspace").selectOption("scratch");
    await button(page, "Create").click();
    await dialogOf(page).getByText("The server did not answer").waitFor();
  }
  await loseAnswer("One");
  await button(page, "Create").click();
  await page.getByText("K1 was created.").waitFor();
  await loseAnswer("Twoo");
  await page.getByLabel("Title").fill("Two");
  await button(page, "Create").click();
  await dialogOf(page).getByText("Your earlier try made K2").waitFor();
  expect(t.board.listCards().cards.map(({ title }) => title)).toEqual(["One", "Twoo"]);
});

test("a form that is closed on a slow link still shows its outcome, and closes no other", async () => {
  const { t, start } = paperSite();
  const id = t.cardIn("acceptance");
  const page = await signedIn(await start());
  const held = [];
  await page.route("**/route", (route) => held.push(route));
  async function sendAndClose() {
    await button(page, `Send feedback K${id}`).click();
    await page.getByLabel("What should change?").fill("Rename it.");
    await button(dialogOf(page), "Send feedback").click();
    await eventually(() => expect(held).toHaveLength(1));
    await page.keyboard.press("Escape");
  }
  await sendAndClose();
  await held.pop().abort();
  await page.getByText(`Send feedback: K${id} failed: The server did not answer`).waitFor();
  await expectAccessible(page);
  await button(page, "Dismiss").click();

  await sendAndClose();
  await button(page, "New card").click();
  await held.pop().continue();
  await page.getByText(`K${id} goes back to its author`).waitFor();
  expect(await dialogOf(page).getByRole("heading").textContent()).toBe("New card");
});

test("local repositories are named, filtered and suggested, and a bad path is told beside its field", async () => {
  const { t, start } = paperSite();
  const [app, blog] = ["app", "blog"].map((name) => gitRepository(join(tempFolder(), "repos", name)));
  for (const workspacePath of [app, blog]) t.create({ repo: undefined, workspacePath });
  const empty = tempFolder();
  git(empty, "init", "-q");
  writeFileSync(join(app, "notes.txt"), "");
  const page = await signedIn(await start());
  await tile(page, "Ready", 1).getByText("repos/app").waitFor();
  await page.getByLabel("Repository").selectOption(blog);
  await tile(page, "Ready", 1).waitFor({ state: "detached" });

  await button(page, "New card").click();
  await page.getByLabel("Title").fill("Greet");
  const place = dialogOf(page).locator(".field", { hasText: "Repository" }).first();
  expect(await place.locator("option").allTextContents()).toEqual(expect.arrayContaining([app, blog]));
  const faults = {
    "~/repos/app": "is not an absolute path",
    [join(app, "notes.txt")]: "is not a git repository",
    [empty]: "with no commit",
  };
  for (const [typed, fault] of Object.entries(faults)) {
    await place.getByRole("combobox").fill(typed);
    await button(page, "Create").click();
    expect(await place.getByRole("alert").filter({ hasText: fault }).textContent()).not.toMatch(
      /workspace_path|credentials/,
    );
  }
  await expectAccessible(page);
  expect(t.board.listCards().cards).toHaveLength(2);
});

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s, Back returns to the card that was opened far down", async (_device, options) => {
  const { t, start } = paperSite();
  for (let n = 1; n <= 50; n++) t.create({ title: `Task ${n}.` });
  const page = await signedIn(await start(), options);
  await button(page, "Show more (30)").click();
  const link = page.getByRole("link", { name: "Task 45." });
  await link.scrollIntoViewIfNeeded();
  const { y } = await link.boundingBox();
  for (const goBack of [() => page.goBack(), () => page.locator("a.back").click()]) {
    await link.click();
    await column(page, "Timeline").waitFor();
    await goBack();
    await eventually(async () => expect((await link.boundingBox()).y).toBeCloseTo(y, -1));
  }
});

test("a phone with 20 cards reaches each lane, with targets of 44 pixels and arrow keys in the menu", async () => {
  const { t, start } = paperSite();
  for (let n = 0; n < 19; n++) t.cardIn("acceptance");
  const id = t.create();
  const page = await signedIn(await start(), PHONE);
  const smallTargets = () =>
    page
      .locator("button:visible, select:visible, input:visible, nav a, [data-card] a, a.back")
      .evaluateAll((all) =>
        all.filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44).map((each) => each.outerHTML),
      );
  await page.getByRole("navigation", { name: "Lanes" }).getByRole("button", { name: "Ready 1" }).click();
  expect((await tile(page, "Ready", id).boundingBox()).y).toBeLessThan(PHONE.viewport.height - 100);
  expect(await smallTargets()).toEqual([]);

  await button(page, `Actions for K${id}`).click();
  const focusAfter = async (key) => page.keyboard.press(key).then(() => page.locator(":focus strong").textContent());
  const items = await dialogOf(page).locator(".menu strong").allTextContents();
  const visited = [
    await focusAfter("ArrowDown"),
    await focusAfter("ArrowUp"),
    await focusAfter("ArrowUp"),
    await focusAfter("Home"),
  ];
  expect(visited).toEqual([items[1], items[0], items.at(-1), items[0]]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await tile(page, "Acceptance", 1).getByRole("link", { name: "Add a widget" }).click();
  await page.getByRole("link", { name: "Runs and history" }).click();
  await column(page, "Timeline").waitFor();
  expect(await smallTargets()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test("a card's page has the approver's findings, a part of a cost as a part, a pause made elsewhere, and Edit", async () => {
  const { t, start } = paperSite();
  const id = t.cardIn("review", { body: "Count." });
  t.store.runs.save({ ...t.store.runs.get(1), costUsd: 1.5 });
  t.judge(t.claim(id), { verdict: "approve", findings: [{ path: "widget.txt", line: 2, body: "A `nit`." }] });
  const server = await start();
  const page = await signedIn(server);
  await page.goto(`${server.url}/cards/${id}`);
  await column(page, "Reviewer's findings").getByText("widget.txt:2").waitFor();
  await column(page, "Details").getByText("At least $1.50").waitFor();
  server.board.pauseAll(true);
  await page.getByText("The whole board is paused").waitFor();

  await button(page, `Edit K${id}`).click();
  await page.getByLabel("Priority").fill("high");
  await button(page, "Save").click();
  await dialogOf(page).getByText("The priority must be a whole number.").waitFor();
  await expectAccessible(page);
  server.board.apply(id, { name: "edit", body: "Edited elsewhere." });
  await page.getByLabel("Priority").fill("4");
  await page.getByLabel("Title").fill("Count widgets");
  await button(page, "Save").click();
  await page.getByRole("heading", { name: `K${id} Count widgets` }).waitFor();
  expect(t.card(id)).toMatchObject({ priority: 4, body: "Edited elsewhere." });
});
