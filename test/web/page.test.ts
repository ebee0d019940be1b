import { expect } from "vitest";
import { needs } from "../support/needs.js";
import {
  button,
  column,
  eventually,
  expectAccessible,
  liveSite,
  openPage,
  paperSite,
  signedIn,
  tile,
  visit,
} from "./site.js";

const test = needs("chromium");

test("a link signs one browser in, once, and signing out ends that", async () => {
  const server = await paperSite().start();
  const [page, other, link] = [await openPage(), await openPage(), server.signInLink()];
  await page.goto(server.url);
  await page.getByText("kanbounce signin").waitFor();
  await expectAccessible(page);
  await page.goto(link);
  await page.getByText("No cards yet").waitFor();
  expect(page.url()).toBe(`${server.url}/`);
  await expectAccessible(page);

  await other.goto(link);
  expect(await other.getByRole("alert").textContent()).toContain("This link has been used");
  await button(page, "Sign out").click();
  await page.getByText("Sign in to the board").waitFor();
  await page.reload();
  await page.getByText("Sign in to the board").waitFor();
});

test("a card bounces before the reader's eyes, and its page tells the story", async () => {
  const { server, repo, holdAuthors, releaseAuthors } = await liveSite();
  const page = await signedIn(server);
  holdAuthors();
  repo.label("maintainer", repo.openIssue("maintainer", { title: "Add a widget", body: "Count." }).number, "kanbounce");
  await tile(page, "Running", 1).getByText("Author: writer").waitFor();
  releaseAuthors();
  await tile(page, "Acceptance", 1).getByText("Round 1/3").waitFor();
  await expectAccessible(page);

  holdAuthors();
  repo.comment("maintainer", repo.pulls[0].number, "Count to six.");
  await tile(page, "Running", 1).getByRole("link", { name: "Add a widget" }).click();
  const log = page.getByRole("region", { name: /^Transcript of run/ });
  await eventually(async () => expect(await log.textContent()).toBe("starting <b>rework</b>\n"));
  releaseAuthors();
  await page.getByText("It passed review.").waitFor();
  await button(page, `Transcript of run ${server.board.getCard(1).runs.at(-2).id}`).click();
  await log.getByText("finished").waitFor();
  await page
    .getByRole("img", { name: /^Work.*Review.*changes to Rework.*Acceptance.*feedback to Rework.*Acceptance/ })
    .waitFor();
  const answer = await column(page, "Feedback").getByRole("listitem").filter({ hasText: "Count to six." }).innerText();
  expect(answer.replace(/\s+/g, " ")).toContain(
    `Fixed Count to six. writer answered ${server.board.getCard(1).head.slice(0, 7)} Done.`,
  );
  await expectAccessible(page);
});

test("dragging a parked card to ready routes it, and so does the keyboard", async () => {
  const { t, start } = paperSite();
  const [dragged, keyed] = [t.cardIn("acceptance"), t.cardIn("blocked")];
  const page = await signedIn(await start());
  await tile(page, "Acceptance", dragged).dragTo(column(page, "Ready"), { sourcePosition: { x: 20, y: 15 } });
  await page.getByLabel("What should change?").fill("Rename it.");
  expect(t.lane(dragged)).toBe("acceptance");
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Send feedback").click();
  await tile(page, "Ready", dragged).waitFor();

  await tile(page, "Ready", dragged).getByRole("link", { name: "Add a widget" }).focus();
  for (const key of ["ArrowUp", "m"]) await page.keyboard.press(key);
  await page.getByRole("dialog", { name: `K${keyed}` }).waitFor();
  await page.keyboard.press("Enter");
  await page.getByLabel("What should change?").waitFor();
  await page.keyboard.type("Use the second way.");
  await page.keyboard.press("Control+Enter");
  await tile(page, "Ready", keyed).waitFor();

  expect([dragged, keyed].map(t.card)).toMatchObject([
    { hold: null, feedback: [{ body: "Rename it." }] },
    { hold: null, feedback: [{ body: "Use the second way." }] },
  ]);
});

test("a refusal shows in its form, and what was typed stays", async () => {
  const { t, start } = paperSite();
  const page = await signedIn(await start());
  await button(page, "New card").click();
  await page.getByLabel("Title").fill("Add a feed");
  await page.getByLabel("Repository").fill("");
  await page.getByLabel("Workspace").selectOption("scratch");
  await page.getByLabel("Skills").fill("tidyy");
  await button(page, "Create").click();
  expect(await page.getByRole("dialog").getByRole("alert").textContent()).toContain("tidyy");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await button(page, "New card").click();
  expect(await page.getByLabel("Title").inputValue()).toBe("Add a feed");
  await page.getByLabel("Skills").fill("tidy");
  await button(page, "Create").click();
  await tile(page, "Ready", 1).waitFor();
  expect(t.card(1)).toMatchObject({ title: "Add a feed", skills: ["tidy"] });
});

test("each button on a card's page does what it says", async () => {
  const { t, start } = paperSite();
  const [id, parent] = [t.cardIn("review", { reviewer: "@teammate" }), t.create()];
  const server = await start();
  const page = await signedIn(server);
  await page.goto(`${server.url}/cards/K${id}`);
  const act = async (name, typed, expected) => {
    await button(page, `${name} K${id}`).click();
    for (const [label, text] of Object.entries(typed ?? {})) await page.getByLabel(label, { exact: true }).fill(text);
    if (typed) await button(page.getByRole("dialog"), name).click();
    await eventually(() => expect(t.card(id)).toMatchObject(expected));
  };
  await act("Pause", null, { paused: true });
  await act("Resume", null, { paused: false });
  await act("Assign", { Profile: "@reader" }, { reviewer: "@reader" });
  await act("Block", { "What is in the way?": "Legal." }, { lane: "blocked" });
  await act("Unblock", null, { lane: "review" });
  await act("Accept", null, { lane: "acceptance" });
  await page.getByLabel("Wait for a card").fill(`k${parent}`);
  await button(page, "Link").click();
  await button(page, `Unlink K${parent}`).click();
  await act("Archive", {}, { lane: "archived", parents: [] });
});

test("held work is allowed by its commit, from the board", async () => {
  const { server, repo } = await liveSite();
  const page = await signedIn(server);
  repo.label("maintainer", repo.openIssue("stranger", { title: "Add a widget", body: "Count." }).number, "kanbounce");
  await tile(page, "Held", 1).getByRole("link", { name: "Add a widget" }).click();
  await page.locator(".row.added").waitFor();
  expect(await page.getByText("The author is at work").count()).toBe(0);
  await page.goBack();
  await button(tile(page, "Held", 1), "Allow K1").click();
  const commit = await page.getByLabel("Commit").inputValue();
  await button(page.getByRole("dialog"), "Allow").click();
  await eventually(() => expect(server.board.getCard(1).head).toMatch(new RegExp(`^${commit}.{28}$`)));
});

test("hostile text stays text, and fits a phone", async () => {
  const { t, start } = paperSite();
  const text =
    '<img src=x onerror=alert(1)><script>alert(2)</script> javascript:alert(3) https://example.com/a"onclick="x';
  const id = t.create({ title: `${text} ${"W".repeat(120)}`, body: text });
  t.write(id);
  t.machine(id, text, {
    author: text,
    posting: { number: 1, id: 1, url: "javascript:alert(4)" },
    place: { path: text, line: 1 },
  });
  t.write(id, { summary: text, replies: [{ feedback: 1, outcome: "fixed", body: text }] });
  t.board.blockTask(id, { reason: text, kind: "constructor" });
  const server = await start();
  const page = await signedIn(server, { viewport: { width: 360, height: 740 } });
  for (const path of [`/?q=${encodeURIComponent("<script>")}`, `/cards/${id}`]) {
    await page.goto(server.url + path);
    await page.getByText(text).first().waitFor();
    if (path.startsWith("/cards")) await column(page, "Task").locator(".markdown").waitFor();
    expect(await page.locator("main :is(img, script, [onclick])").count()).toBe(0);
    const links = await page.locator("main a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    expect(links.filter((href) => !/^(\/|https:\/\/github\.com\/|https:\/\/example\.com\/a$)/.test(href))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
  expect(await column(page, "Task").getByRole("link").getAttribute("href")).toBe("https://example.com/a");
});

test("with 10,000 cards the page holds a few, finds any, and reads once for a burst", async () => {
  const { t, start } = paperSite();
  t.store.transaction(() => {
    const first = t.store.cards.get(t.create({ title: "Task 1.", paused: true }));
    for (let n = 2; n <= 10_000; n++) {
      const done = n % 10 !== 1 && { lane: "done", ownColumn: null };
      t.store.cards.add({ ...first, id: undefined, title: `Task ${n}.`, ...done });
    }
  });
  const server = await start();
  const page = await signedIn(server);
  await column(page, "Done").getByText("9,000").waitFor();
  expect(await page.locator("[data-card]").count()).toBe(70);
  await button(page, "Show more (8,980)").click();
  await button(page, "Show more (8,940)").waitFor();
  expect(await page.locator("[data-card]").count()).toBe(110);

  let reads = 0;
  page.on("request", (request) => (reads += Number(request.url().includes("/api/v1/board"))));
  for (let n = 0; n < 200; n++) server.board.archiveTask(10 * n + 1);
  await page.getByRole("heading", { name: "Needs you 800" }).waitFor();
  expect(reads).toBeLessThan(20);

  await page.keyboard.press("/");
  await page.keyboard.type("task 7777.");
  await page.getByLabel("Profile").selectOption("writer");
  await page.waitForURL("**/?q=task+7777.&profile=writer");
  await page.reload();
  await tile(page, "Done", 7777).waitFor();
  expect(await page.locator("[data-card]").count()).toBe(1);
});

test("each plot has a table", async () => {
  const { t, start } = paperSite();
  const id = t.cardIn("review");
  t.reject(id);
  t.write(id, { replies: [{ feedback: 1, outcome: "fixed", body: "Done." }] });
  t.store.runs.save({ ...t.store.runs.get(1), costUsd: 1.5 });
  t.observe(id, { state: "merged" });
  const page = await signedIn(await start());
  await page.getByRole("link", { name: "Plots" }).click();
  await page.getByRole("img", { name: "Cost per merged PR. K1: ≥$1.50" }).waitFor();
  await expectAccessible(page);
  for (const toggle of await page.getByRole("button", { name: /^Table of/ }).all()) await toggle.click();
  expect(await page.getByRole("table").count()).toBe(4);
  await page.getByRole("row", { name: "K1 Add a widget #101 At least $1.50" }).waitFor();
  await expectAccessible(page);
});

test("the page says when the server is gone, and catches up when it is back", async () => {
  const { t, start } = paperSite();
  const id = t.cardIn("review");
  const server = await start();
  const page = await signedIn(server);
  await tile(page, "Review", id).waitFor();
  await server.stop();
  await page.getByText("The server is not answering").waitFor();
  t.approve(id);
  await start(Number(new URL(server.url).port));
  await tile(page, "Acceptance", id).waitFor();
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a paused board and a stuck write each have their button", async () => {
  const { t, start } = paperSite();
  const id = t.cardIn("acceptance");
  t.board.pauseAll(true);
  t.store.outbox.bury(t.store.outbox.due(t.clock.now(), 1)[0].id, "GitHub answered 422.");
  const page = await signedIn(await start());
  await button(page, "Resume the board").click();
  await page.getByText("The whole board is paused").waitFor({ state: "detached" });
  await tile(page, "Acceptance", id).getByRole("link", { name: "Add a widget" }).click();
  await page.getByRole("link", { name: "Runs and history" }).click();
  await page.getByText("GitHub answered 422.").waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Retry now/ }).click();
  await eventually(() => expect(t.store.outbox.troubles().setAside).toBe(0));
});

test("Connect GitHub leads from no App to a pull request", async () => {
  const { server, repo } = await liveSite({ connected: false });
  const page = await signedIn(server);
  await page.getByRole("main").getByRole("link", { name: "Connect GitHub" }).click();
  await page.getByLabel("Organization").fill("not a login");
  await button(page, "Continue on GitHub").click();
  expect(await page.getByRole("alert").textContent()).toContain("organization must be");
  await expectAccessible(page);
  await page.getByLabel("Organization").fill("acme");
  await button(page, "Continue on GitHub").click();
  await button(page, "Create GitHub App").click();
  await button(page, "Install").waitFor();
  repo.openIssue("maintainer", { title: "Add a widget", labels: ["kanbounce"] });
  await button(page, "Install").click();
  await tile(page, "Acceptance", 1).getByRole("link", { name: "Pull request #2" }).waitFor();
  await page.goto(`${server.url}/connect`);
  await page.getByRole("heading", { name: "GitHub is connected" }).waitFor();
  await tile(await visit(server, "maintainer"), "Acceptance", 1).waitFor();
});
