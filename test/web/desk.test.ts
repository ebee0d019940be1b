/** Working through the cards that need a person. */

import { join } from "node:path";
import { expect } from "vitest";
import { teamScene } from "../server/team.js";
import { gitRepository, tempFolder } from "../support/board.js";
import { needs } from "../support/needs.js";
import { button, column, eventually, expectAccessible, PHONE, paperSite, signedIn, tile, visit } from "./site.js";

const test = needs("chromium");

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const DEVICES = [
  ["desktop", LAPTOP],
  ["phone", PHONE],
];
const AGENT = `printf 'one\\ntwo\\n' >> widget.txt; echo '{"summary":"It now counts to two."}' > "$KANBOUNCE_RESULT"`;

const dialogOf = (page) => page.getByRole("dialog");
const rowsOf = (page) => page.locator(".desk-row").evaluateAll((all) => all.map((row) => Number(row.dataset.card)));
const focused = (page) => page.evaluate(() => Number(document.activeElement.closest("[data-card]")?.dataset.card));
const heading = (page, id) => page.getByRole("heading", { level: 1, name: new RegExp(`^K${id} `) });
const loseReply = (page, path) =>
  page.route(`**/${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

function ask(t, id, reason) {
  t.board.finishRun(t.claim(id).run.id, {
    kind: "finished",
    work: null,
    result: { blocked: { kind: "needs_input", reason } },
  });
  return id;
}

/** In acceptance with no pull request, so that completing it is all that is left. */
function finished(t, task) {
  const id = t.create({ repo: undefined, workspace: "scratch", reviewer: null, ...task });
  t.board.finishRun(t.claim(id).run.id, { kind: "finished", work: null, result: { summary: "Wrote it." } });
  return id;
}

function crashed(t, error) {
  const id = t.create();
  for (let n = 0; n < 3; n++) {
    t.board.finishRun(t.claim(id).run.id, { kind: "failed", error });
    t.clock.advance(60_000);
  }
  return id;
}

test.each(DEVICES)(
  "on a %s, a row tells of real work, and opens it with its evidence and actions",
  async (device, options) => {
    const { server, board, add } = await teamScene({ agent: AGENT });
    const workspacePath = gitRepository(join(tempFolder(), "app"));
    for (const title of ["First", "Second"]) {
      const id = add({ title, repo: undefined, workspacePath, paused: false, body: "Count." });
      await eventually(() => expect(board.getCard(id).lane).toBe("acceptance"));
    }
    const page = await signedIn(server, options);
    const row = tile(page, "Acceptance", 2);
    for (const known of ["1 file +2", "It now counts to two.", "It has no reviewer."])
      await row.getByText(known).waitFor();
    expect(await row.locator(".lane-name").textContent()).toBe("Complete");
    await expectAccessible(page);

    if (device === "phone") await row.getByRole("link", { name: "Second" }).tap();
    else await page.keyboard.press("Enter");
    await page.locator(".row.added").getByText("two").waitFor();
    await column(page, "Evidence").getByText("It has no reviewer.").waitFor();
    await page.getByText("1 of 2").waitFor();
    await expectAccessible(page);
    if (device === "phone") await button(page, "Complete K2").tap();
    else await page.keyboard.press("f");

    await heading(page, 1).and(page.locator(":focus")).waitFor();
    expect([board.getCard(2).lane, board.getCard(1).lane]).toEqual(["done", "acceptance"]);
    await expectAccessible(page);
    await button(page, "Undo").click();
    await heading(page, 2).waitFor();
    expect(board.getCard(2).lane).toBe("acceptance");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(options.viewport.width);
  },
);

test("of 25 cards, ten are wholly in view at 1280 by 800, and the keys go through them all", async () => {
  const { t, start } = paperSite();
  const long = "A sentence that goes on for longer than any row is wide. ".repeat(8);
  for (let n = 0; n < 2; n++) ask(t, t.create({ title: long.slice(0, 200) }), `${long}${n}?`);
  for (let n = 0; n < 3; n++) crashed(t, `It exited with 1:\n${long}`);
  const done = Array.from({ length: 20 }, () => finished(t, { title: long.slice(0, 200) }));
  const page = await signedIn(await start(), LAPTOP);
  await page.getByRole("heading", { name: "Needs you 25" }).waitFor();
  const boxes = await page
    .locator(".desk-row")
    .evaluateAll((all) => all.map((row) => row.getBoundingClientRect().toJSON()));
  expect(boxes).toHaveLength(25);
  expect(boxes.filter(({ bottom }) => bottom <= 800).length).toBeGreaterThanOrEqual(10);
  expect(new Set(boxes.map(({ height }) => height)).size).toBe(1);

  await page.keyboard.press("Enter");
  for (const id of done.toReversed()) {
    await heading(page, id).waitFor();
    await page.clock.setFixedTime(t.clock.now() - id * 1000);
    await page.keyboard.press("f");
  }
  await page.getByText("1 of 5").waitFor();
  expect(new Set(done.map(t.lane))).toEqual(new Set(["done"]));
  const [first, second] = [5, 4];
  for (const [key, id] of [
    ["j", second],
    ["k", first],
    ["j", second],
  ]) {
    await page.keyboard.press(key);
    await heading(page, id).waitFor();
  }
  await page.reload();
  await page.getByText("2 of 5").waitFor();
  await page.keyboard.press("Escape");
  await eventually(async () => expect(await focused(page)).toBe(second));
});

test("the list holds still under the pointer, and only a row that was handled goes at once", async () => {
  const { t, start } = paperSite();
  const [a, b, c, d] = [1, 2, 3, 4].map(() => finished(t));
  const page = await signedIn(await start(), LAPTOP);
  const target = button(page, `Complete K${b}`);
  await target.hover();
  const before = await target.boundingBox();
  t.board.archiveTask(d);
  t.board.addComment(a, "A later change would have put it first.");
  const late = finished(t);
  await tile(page, "Acceptance", late).waitFor();
  await page.locator(`[data-card="${d}"]`).getByText("Moved on").waitFor();
  expect([await rowsOf(page), await target.boundingBox()]).toEqual([[d, c, b, a, late], before]);
  await expectAccessible(page);

  // No reading of the board gets through, so the row cannot have waited for one.
  await page.route("**/api/v1/board?*", () => {});
  await page.clock.setFixedTime(t.clock.now());
  await page.mouse.click(before.x + 5, before.y + 5);
  await eventually(async () => expect([await rowsOf(page), await focused(page)]).toEqual([[d, c, a, late], a]));
  // The second half of a double press, by mouse and by key.
  await page.mouse.click(before.x + 5, before.y + 5);
  await page.keyboard.press("f");
  await page.mouse.move(0, 0);
  await page.keyboard.press("u");
  await eventually(async () => expect([await rowsOf(page), await focused(page)]).toEqual([[c, b, a, late], b]));
  expect([a, b, c].map(t.lane)).toEqual(["acceptance", "acceptance", "acceptance"]);
});

test.each(DEVICES)(
  "on a %s, the cards of one cause are handled together, and one that refuses stops no other",
  async (_device, options) => {
    const { t, start } = paperSite();
    const first = crashed(t, "Error: no such model (request 17)");
    const other = crashed(t, "Error: the disk is full");
    const rest = [18, 19].map((n) => crashed(t, `Error: no such model (request ${n})`));
    for (const ticket of [1, 2]) t.board.blockTask(t.create(), { reason: `Wait for ticket ${ticket}.` });
    const page = await signedIn(await start(), options);
    await tile(page, "Blocked", first).waitFor();
    expect(await page.getByRole("button", { name: /^All / }).allTextContents()).toEqual(Array(3).fill("All 3…"));
    await button(tile(page, "Blocked", first), "All 3…").click();
    await expectAccessible(page);
    await dialogOf(page)
      .getByRole("button", { name: /^Unblock/ })
      .click();
    await expectAccessible(page);
    await loseReply(page, `cards/${rest[1]}/unblock`);
    await button(dialogOf(page), "Unblock").click();
    await dialogOf(page).getByText(`K${rest[1]}: The server did not answer`).waitFor();
    await button(dialogOf(page), "Unblock").click();
    await dialogOf(page).waitFor({ state: "detached" });
    expect([first, ...rest, other].map(t.lane)).toEqual(["ready", "ready", "ready", "blocked"]);
  },
);

test.each(DEVICES)(
  "on a %s, feedback whose reply is lost counts once, and other words are not sent in its name",
  async (_device, options) => {
    const { t, start } = paperSite();
    const id = t.cardIn("acceptance", { body: "Count." });
    const page = await signedIn(await start(), options);
    async function sendAndLose(words) {
      await button(page, `Send feedback K${id}`).click();
      await page.getByLabel("What should change?").fill(words);
      await loseReply(page, "route");
      await button(dialogOf(page), "Send feedback").click();
      await dialogOf(page).getByText("The server did not answer").waitFor();
      t.write(id, { replies: [{ feedback: t.card(id).feedback.at(-1).id, outcome: "fixed", body: "Done." }] });
      t.approve(id);
    }
    await sendAndLose("Rename it.");
    // The card is back in the list before its first answer is repeated.
    t.board.apply(id, { name: "edit", title: "Back again" });
    await tile(page, "Acceptance", id).getByText("Back again").waitFor();
    await button(dialogOf(page), "Send feedback").click();
    await dialogOf(page).waitFor({ state: "detached" });
    expect([t.lane(id), t.states(id)]).toEqual(["acceptance", ["addressed"]]);

    await sendAndLose("Tset it.");
    await page.getByLabel("What should change?").fill("Test it.");
    await button(dialogOf(page), "Send feedback").click();
    await dialogOf(page).getByText("Your earlier try did arrive").waitFor();
    await expectAccessible(page);
    expect(t.states(id)).toEqual(["addressed", "addressed"]);
  },
);

test.each(DEVICES)(
  "on a %s, an answer goes only to the question that was shown, and stays beside it",
  async (_device, options) => {
    const { t, start } = paperSite();
    const id = ask(t, t.create(), "Shall I keep the old name?");
    const page = await signedIn(await start(), options);
    await button(page, `Answer K${id}`).click();
    await page.getByLabel("Your answer").fill("Yes");
    t.board.routeFeedback(id, { feedback: "Keep it.", by: "teammate" });
    ask(t, id, "May I drop the users table?");
    await button(dialogOf(page), "Answer").click();
    await dialogOf(page).getByRole("alert").waitFor();
    await column(page, "Why it waits").getByText("May I drop the users table?").waitFor();
    expect(t.card(id)).toMatchObject({
      lane: expect.stringMatching(/blocked|triage/),
      feedback: [{ body: "Keep it." }],
    });
    await expectAccessible(page);

    await page.getByRole("textbox").last().fill("No");
    await dialogOf(page).locator("[type=submit]").click();
    await tile(page, "Ready", id).getByRole("link", { name: "Add a widget" }).click();
    await column(page, "Feedback")
      .getByRole("listitem")
      .filter({ hasText: /users table\?.*No/s })
      .waitFor();
  },
);

test.each(DEVICES)(
  "on a %s, Complete is refused as stale once, and works when it is pressed again",
  async (_device, options) => {
    const { t, start } = paperSite();
    const id = t.cardIn("acceptance");
    const page = await signedIn(await start(), options);
    await button(page, `Actions for K${id}`).click();
    await dialogOf(page)
      .getByRole("button", { name: /^Complete/ })
      .click();
    t.board.routeFeedback(id, { feedback: "Do not ship.", by: "teammate" });
    await button(dialogOf(page), "Complete").click();
    expect(await dialogOf(page).getByRole("alert").textContent()).toContain("feedback from teammate");
    expect([t.lane(id), t.states(id)]).toEqual(["ready", ["pending"]]);
    await button(dialogOf(page), "Complete").click();
    await page.getByText(`K${id} was completed.`).waitFor();
    expect(t.lane(id)).toBe("done");
  },
);

test.each(DEVICES)("on a %s, a search shows only its hits, and Enter goes to them", async (_device, options) => {
  const { t, start } = paperSite();
  for (const title of ["Old feed", "Old footer"]) t.board.completeTask(t.create({ title }));
  t.cardIn("acceptance");
  const page = await signedIn(await start(), options);
  const search = page.getByRole("searchbox");
  await search.fill("old");
  await search.press("Enter");
  await eventually(async () => expect(await focused(page)).toBe(2));
  expect([await page.locator(".column, .desk").count(), await page.evaluate(() => scrollY)]).toEqual([1, 0]);
  await expectAccessible(page);
  await search.fill("feed");
  await search.press("Enter");
  await heading(page, 1).waitFor();
});

test("on a phone, a card's cost is on its first screen, and no feedback is told twice", async () => {
  const { t, start } = paperSite();
  const id = t.cardIn("acceptance", { body: "A paragraph.\n\n".repeat(80) });
  t.store.runs.save({ ...t.store.runs.get(1), costUsd: 1.5 });
  t.board.routeFeedback(id, { feedback: "Rename it." });
  const server = await start();
  const page = await signedIn(server, PHONE);
  await page.goto(`${server.url}/cards/${id}`);
  expect((await page.getByText("$1.50").first().boundingBox()).y).toBeLessThan(PHONE.viewport.height);
  expect([await page.getByText("Rename it.").count(), await page.getByText("[audit]").count()]).toEqual([1, 0]);
  await expectAccessible(page);
});

test("a bad Waits for is told beside its field, in words", async () => {
  const { t, start } = paperSite();
  const id = t.create({ paused: true });
  const server = await start();
  const page = await signedIn(server);
  await page.goto(`${server.url}/cards/K${id}`);
  await page.getByLabel("Wait for a card").fill("later");
  await button(page, "Link").click();
  const beside = page.locator(".field", { hasText: "Wait for a card" }).getByRole("alert");
  expect(await beside.textContent()).toBe('"later" is not a card ID such as 12 or K12.');

  await button(page, "New card").click();
  await page.getByLabel("Title").fill("Greet");
  await page.getByLabel("Waits for").fill("K1, soon");
  await button(page, "Create").click();
  const fault = await dialogOf(page).locator(".field", { hasText: "Waits for" }).getByRole("alert").textContent();
  expect(fault).toBe('"soon" is not a card ID such as 12 or K12.');
});

test("after feedback that the card already has, other words are sent at the next press", async () => {
  const { t, start } = paperSite();
  const id = t.create({ paused: true });
  t.board.routeFeedback(id, { feedback: "Rename it." });
  const server = await start();
  const page = await signedIn(server);
  await page.goto(`${server.url}/cards/K${id}`);
  await button(page, `Add feedback K${id}`).click();
  const [words, send] = [dialogOf(page).getByRole("textbox"), button(dialogOf(page), "Add feedback")];
  await words.fill("Rename it.");
  await send.click();
  await dialogOf(page).getByText("Nothing new was sent").waitFor();
  await words.fill("Test it.");
  await send.click();
  await dialogOf(page).waitFor({ state: "detached" });
  expect(t.card(id).feedback.map(({ body }) => body)).toEqual(["Rename it.", "Test it."]);
});

test("a reader sees what a row knows and opens its change, with nothing to press", async () => {
  const { server, board, add } = await teamScene({ agent: AGENT });
  const id = add({ paused: false });
  await eventually(() => expect(board.getCard(id).lane).toBe("acceptance"));
  const page = await visit(server, "reader");
  await tile(page, "Acceptance", id).getByText("1 file +2").waitFor();
  expect(await page.locator(".desk button").count()).toBe(0);
  await page.keyboard.press("Enter");
  await page.locator(".row.added").getByText("two").waitFor();
  await expectAccessible(page);
});

test("a change is not finished unawares while a comment is unsent, or past a commit that was not shown", async () => {
  const { server, board, add } = await teamScene({ agent: AGENT });
  const workspacePath = gitRepository(join(tempFolder(), "app"));
  const id = add({ repo: undefined, workspacePath, paused: false });
  await eventually(() => expect(board.getCard(id).lane).toBe("acceptance"));
  const page = await signedIn(server, LAPTOP);
  await tile(page, "Acceptance", id).getByRole("link", { name: "Greet" }).click();
  await button(page, "Comment on line 2").click();
  await page.keyboard.type("Why two?");
  for (const key of ["Escape", "f"]) await page.keyboard.press(key);
  await dialogOf(page).getByText("Your review has 1 unsent comment").waitFor();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  board.routeFeedback(id, { feedback: "Count on.", by: "teammate" });
  await page.getByText("The work has changed since this was shown.").waitFor();
  await eventually(() => expect(board.getCard(id).lane).toBe("acceptance"));
  await button(page, `Complete K${id}`).and(page.locator("[aria-keyshortcuts]")).click();
  await button(dialogOf(page), "Complete").click();
  expect(await dialogOf(page).getByRole("alert").textContent()).toMatch(/Since you looked, K1 has got (a )?new/);
  await page.keyboard.press("Escape");

  await button(page, "Send review").click();
  await page.getByRole("heading", { name: /^Needs you/ }).waitFor();
  expect(board.getCard(id).feedback.at(-1)).toMatchObject({ body: "Why two?", line: 2 });
});

test("one answer for all goes to no card that has since asked something else, and is not offered to it later", async () => {
  const { t, start } = paperSite();
  const [same, ...changed] = [1, 2, 3].map(() => ask(t, t.create(), "Which colour?"));
  const page = await signedIn(await start(), LAPTOP);
  await button(page, `Answer K${changed[0]}`).click();
  await page.getByLabel("Your answer").fill("Yes");
  await page.keyboard.press("Escape");
  await button(tile(page, "Blocked", same), "All 3…").click();
  await dialogOf(page)
    .getByRole("button", { name: /^Answer/ })
    .click();
  await page.getByLabel("Your answer").fill("Red");
  for (const id of changed) {
    t.board.routeFeedback(id, { feedback: "Blue.", by: "teammate" });
    ask(t, id, "May I drop the users table?");
  }
  await button(dialogOf(page), "Answer").click();
  await page.getByText("Answer: refused for K3, K2.").waitFor();
  await dialogOf(page).waitFor({ state: "detached" });
  expect([same, ...changed].map((id) => t.card(id).feedback.map(({ body }) => body))).toEqual([
    ["Red"],
    ["Blue."],
    ["Blue."],
  ]);

  const row = page.locator(`.desk-row[data-card="${changed[0]}"]`);
  await row.getByText("May I drop the users table?").waitFor();
  await row.getByRole("link").first().press("r");
  expect(await dialogOf(page).getByRole("textbox").inputValue()).toBe("");
});

test("the keys go on from a row that a colleague handles, a lost reply is told, and Undo goes back card by card", async () => {
  const { t, start } = paperSite();
  const [a, b, c, d, e] = [1, 2, 3, 4, 5].map(() => finished(t));
  const page = await signedIn(await start(), LAPTOP);
  await button(page, `Complete K${d}`).focus();
  t.board.archiveTask(d);
  await page.getByText("Moved on").waitFor();
  for (const key of ["f", "J"]) await page.keyboard.press(key);
  await eventually(async () => expect([await rowsOf(page), await focused(page)]).toEqual([[e, c, b, a], c]));

  for (const id of [c, b]) {
    await page.clock.setFixedTime(t.clock.now() - id * 1000);
    await page.keyboard.press("f");
    await page.getByText(`K${id} was completed.`).waitFor();
  }
  for (const id of [b, c]) {
    await page.getByText(`K${id} was completed.`).waitFor();
    await page.keyboard.press("u");
    await page.getByText(`K${id} was put back.`).waitFor();
  }
  expect([a, b, c, e].map(t.lane)).toEqual(Array(4).fill("acceptance"));

  await page.clock.setFixedTime(t.clock.now());
  await loseReply(page, "complete");
  await button(page, `Complete K${e}`).click();
  await page.getByText(`Complete K${e} failed: The server did not answer`).waitFor();
  await expectAccessible(page);
});

test("a row gives Markdown as words and keeps a long question's end, and a plan is not accepted from it unasked", async () => {
  const { t, start } = paperSite();
  const context = "I looked at many things in `src/`. ".repeat(200);
  const asking = ask(t, t.create(), `## Context\n\n${context}\n\nMay I **drop** the [table](https://example.com)?`);
  const plan = t.create({ plan: true });
  const steps = ["one", "two"].map((key) => ({ key, title: key, body: "", after: [] }));
  t.board.finishRun(t.claim(plan).run.id, {
    kind: "finished",
    work: null,
    result: { summary: "Two steps.", plan: steps },
  });
  const page = await signedIn(await start(), LAPTOP);
  const note = tile(page, "Blocked", asking).locator(".hold");
  expect(await note.textContent()).toMatch(/^Question\. Context I looked .*….* May I drop the table\?$/);
  expect(await note.evaluate((each) => each.scrollHeight - each.clientHeight)).toBeLessThan(8);
  await button(page, `Accept K${plan}`).click();
  await dialogOf(page)
    .getByRole("heading", { name: `Accept: K${plan}` })
    .waitFor();
  expect(t.card(plan).plan.accepted_by).toBeNull();
});

test("a review waits through the closing of its tab, is sent once from either of two, and goes at a sign-out", async () => {
  const { server, board, add } = await teamScene({ agent: AGENT });
  const id = add({ paused: false });
  await eventually(() => expect(board.getCard(id).lane).toBe("acceptance"));
  board.pauseTask(id);
  const first = await signedIn(server, LAPTOP);
  async function open() {
    const page = await first.context().newPage();
    await page.goto(`${server.url}/cards/K${id}/diff`);
    return page;
  }
  async function comment(page, words) {
    await button(page, "Comment on line 2").click();
    await page.keyboard.type(words);
    await page.keyboard.press("Escape");
  }
  const closed = await open();
  await comment(closed, "Why two?");
  await closed.close();
  const [one, other] = [await open(), await open()];
  await other.getByText("1 comment waits").waitFor();
  await button(one, "Send review").click();
  await other.getByText("1 comment waits").waitFor({ state: "detached" });
  expect(board.getCard(id).feedback).toMatchObject([{ body: "Why two?" }]);

  await comment(other, "Classified");
  await button(other, "Sign out").click();
  await other.getByText("Sign in to the board").waitFor();
  expect(await other.evaluate(() => JSON.stringify(localStorage))).not.toContain("Classified");
});
