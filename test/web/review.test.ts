import { expect } from "vitest";
import { teamScene } from "../server/team.js";
import { needs } from "../support/needs.js";
import { button, eventually, expectAccessible, liveSite, PHONE, signedIn, visit } from "./site.js";

const test = needs("chromium");

const SCREENS = [
  ["desktop", { viewport: { width: 1280, height: 800 } }],
  ["phone", PHONE],
];
const LINES = Array.from({ length: 60 }, (_, index) => `export const n${index + 1} = ${index + 1};`);
const text = (lines) => `${lines.join("\n")}\n`;

/** A teammate's pull request that the board has adopted, with its diff on the page. It waits for a person's review. */
async function reviewing(options) {
  const site = await liveSite({ settings: { reviewer: "@maintainer" } });
  const { server, repo } = site;
  repo.push("maintainer", "main", { "old.txt": "one\ntwo\n" });
  repo.push("maintainer", "topic", { "count.ts": text(LINES), "old.txt": "one\n" });
  const { number } = repo.openPull("maintainer", { head: "topic", title: "Count better" });
  repo.label("maintainer", number, "kanbounce");
  const card = () => server.board.getCard(1);
  await eventually(() => expect(card().head).not.toBeNull());
  const page = await signedIn(server, options);
  await page.goto(`${server.url}/cards/K1/diff`);
  await page.getByText("2 files changed").waitFor();
  async function push(files) {
    repo.push("maintainer", "topic", files);
    await eventually(() => expect(card().head).toBe(repo.resolve("topic")));
  }
  return { ...site, page, card, push };
}

async function comment(page, line, words) {
  await button(page, `Comment on ${line}`).first().click();
  await page.getByLabel(`Feedback on ${line}`).fill(words);
  await button(page, "Add to review").click();
}

const thread = (page, words) => page.locator(".thread", { hasText: words });

/** The code of the line that the thread is under, or the heading that it is under. */
const expectAt = (page, words, above) =>
  eventually(async () => {
    const found = await thread(page, words).evaluateAll((threads) =>
      threads.map((each) => {
        while (each.matches(".thread")) each = each.previousElementSibling;
        return each.textContent;
      }),
    );
    expect(found).toEqual([above]);
  });

async function expectInView(page, locator) {
  const { y, height } = await locator.boundingBox();
  expect([y >= 0, y + height <= page.viewportSize().height]).toEqual([true, true]);
}

test.for(SCREENS)("a review waits through a reload and a new commit, and is one run, on a %s", async ([, options]) => {
  const { page, card, push, holdAuthors, releaseAuthors } = await reviewing(options);
  const first = card().head;
  await comment(page, "line 2", "Name it.");
  await comment(page, "line 3", "A slip.");
  await comment(page, "deleted line 2", "Keep this.");
  await button(thread(page, "A slip."), "Delete").click();
  await button(thread(page, "Name it."), "Edit").click();
  await page.getByLabel("Feedback on line 2").fill("Name it well.");
  await page.keyboard.press("Escape");
  await page.getByLabel("Overall remark").fill("Nearly there.");
  await page.reload();
  await page.getByText("2 comments wait").waitFor();
  await expectAt(page, "Name it well.", LINES[1]);
  expect(card().feedback).toEqual([]);

  await button(page, "Comment on line 40").click();
  await page.keyboard.type("Half a");
  await push({ "count.ts": text(["// New.", LINES[0], "export const two = 2;", ...LINES.slice(2)]) });
  await expectInView(page, button(page, "Show it as it is now"));
  await expectAccessible(page);
  await button(page, "Show it as it is now").click();
  await expectAt(page, "Feedback on line 40", LINES[39]);
  await page.keyboard.press("End");
  await page.keyboard.type(" thought.");
  await comment(page, "line 1", "Why?");

  holdAuthors();
  await expectInView(page, button(page, "Send review"));
  await button(page, "Send review").click();
  await expectInView(page, page.getByText("The author is at work, so"));
  expect(card().feedback).toMatchObject([
    { body: "Nearly there.", place: null },
    { body: "Name it well.", place: { path: "count.ts", line: 2, commit: first } },
    { body: "Keep this.", place: { path: "old.txt", line: 2, deleted: true } },
    { body: "Half a thought.", place: { line: 40, commit: first } },
    { body: "Why?", place: { line: 1, commit: card().head } },
  ]);
  releaseAuthors();
  await button(page, "Show it as it is now").waitFor();
  expect(card().runs).toHaveLength(1);

  await page.reload();
  await expectAt(page, /On an earlier version.*Name it well\..*Done\./s, "export const two = 2;");
  await expectAt(page, /Half a thought\..*Done\./s, LINES[39]);
  await expectAt(page, /Keep this\..*Done\./s, "two");
  expect(await button(page, "Send review").count()).toBe(0);
  await thread(page, "Name it well.").scrollIntoViewIfNeeded();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);

  await page.getByRole("link", { name: "Run 1", exact: true }).click();
  await expectAt(page, "Half a thought.", "On files that are not in this diff");
});

test("a review whose reply is lost counts once, and what is written meanwhile waits", async () => {
  const { page, card, server } = await reviewing();
  server.board.apply(1, { name: "pause" });
  const bodies = () => card().feedback.map(({ body }) => body);
  async function sendAndLoseReply() {
    await page.route("**/route", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button(page, "Send review").click();
    await page.getByRole("form", { name: "Your review" }).getByText("The server did not answer").waitFor();
  }
  await comment(page, "line 1", "First.");
  await sendAndLoseReply();
  await page.reload();
  await button(page, "Send review").click();
  await button(page, "Send review").waitFor({ state: "detached" });

  await comment(page, "line 2", "Second.");
  await sendAndLoseReply();
  await comment(page, "line 3", "Third.");
  await button(page, "Send review").click();
  await page.getByText("Your earlier try did arrive").waitFor();
  await page.getByText("1 comment waits").waitFor();
  expect(bodies()).toEqual(["First.", "Second."]);

  let letThrough = null;
  const typed = new Promise((resolve) => (letThrough = resolve));
  await page.route("**/route", (route) => typed.then(() => route.continue()), { times: 1 });
  await button(page, "Send review").click();
  await comment(page, "line 4", "Fourth.");
  letThrough();
  await page.getByText("1 comment waits").waitFor();
  await expectAt(page, /Not sent yet/, LINES[3]);
  expect(bodies()).toEqual(["First.", "Second.", "Third."]);
});

test.for(SCREENS)("a colleague's push is offered as new since the last look, on a %s", async ([, options]) => {
  const { page, server, push } = await reviewing(options);
  const offer = page.getByRole("link", { name: "Since you last looked" });
  expect(await offer.count()).toBe(0);
  await comment(page, "line 30", "Thirty?");
  await page.goto(server.url);
  await push({ "count.ts": null, "sum.ts": text(["// New.", ...LINES]) });

  await page.goto(`${server.url}/cards/K1/diff`);
  await expectAt(page, "Thirty?", LINES[29]);
  await page.reload();
  await page.getByText("2 files changed").waitFor();
  await expectAccessible(page);
  await offer.click();
  await page.getByText("1 file changed, +1 −0").waitFor();
  await expectAt(page, /Its line is not in this diff.*Thirty\?/s, expect.stringContaining("count.ts → sum.ts"));
  await expectAccessible(page);

  await page.locator(".brand").click();
  await page.getByRole("navigation", { name: "Changes" }).waitFor({ state: "detached" });
  await page.goto(`${server.url}/cards/K1/diff`);
  await page.getByText("2 files changed").waitFor();
  expect(await offer.count()).toBe(0);
});

test("a review-only card that is retried on a newer commit says that its change has moved on", async () => {
  const { server, repo } = await liveSite();
  repo.push("maintainer", "topic", { "widget.txt": "rework\n" });
  const { number } = repo.openPull("maintainer", { head: "topic", title: "Count better" });
  repo.comment("maintainer", number, "/kanban review");
  await eventually(() => expect(server.board.getCard(1).lane).toBe("acceptance"));
  const page = await signedIn(server);
  await page.goto(`${server.url}/cards/K1/diff`);
  await page.getByText("1 file changed").waitFor();
  repo.push("maintainer", "topic", { "more.txt": "more\n" });
  await eventually(() => expect(server.board.getCard(1).head).toBe(repo.resolve("topic")));
  server.board.apply(1, { name: "retry" });
  await button(page, "Show it as it is now").click();
  await page.getByText("2 files changed").waitFor();
  await page.getByRole("link", { name: "Since you last looked" }).waitFor();
});

test("a finding is at its line once, with the author's answer", async () => {
  const { server, repo } = await liveSite();
  repo.label("maintainer", repo.openIssue("maintainer", { title: "Add a widget" }).number, "kanbounce");
  await eventually(() => expect(server.board.getCard(1).lane).toBe("acceptance"));
  const page = await signedIn(server);
  await page.goto(`${server.url}/cards/K1/diff`);
  await page.locator(".thread", { hasText: "Resolved by" }).waitFor();
  await expectAt(page, "Count to five.", repo.readFile("widget.txt", server.board.getCard(1).head).split("\n")[0]);
  expect(await thread(page, "Count to five.").innerText()).toContain("Done.");
  await expectAccessible(page);
});

test("on a phone, a line's number is large enough for a finger", async () => {
  const { page } = await reviewing(PHONE);
  const { width, height } = await button(page, "Comment on line 2").boundingBox();
  expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
});

test("a comment on a deleted line is found by its words once the base has moved that line", async () => {
  const { page, repo, server } = await reviewing();
  const place = { path: "old.txt", deleted: true, commit: repo.resolve("topic") };
  const comments = [
    { ...place, line: 9, hunk: "@@ -8,2 +8,1 @@\n one\n-two", body: "The same line." },
    { ...place, line: 9, hunk: "@@ -8,2 +8,1 @@\n eight\n-two", body: "One like it." },
  ];
  server.board.apply(1, { name: "pause" });
  server.board.apply(1, { name: "route", comments });
  await expectAt(page, "The same line.", "two");
  await expectAt(page, "One like it.", expect.stringContaining("old.txt"));
});

test("a review is not taken as the answer to a question that came while it was written", async () => {
  const { page, card, server } = await reviewing();
  await comment(page, "line 1", "Yes.");
  // The page hears no news, so only the refusal can tell it of the question.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  server.board.apply(1, { name: "block", kind: "needs_input", reason: "May I drop the users table?" });
  await button(page, "Send review").click();
  await page.getByRole("form", { name: "Your review" }).getByRole("alert").waitFor();
  expect(card().feedback).toEqual([]);
  await button(page, "Send review").click();
  await eventually(() => expect(card().feedback).toMatchObject([{ body: "Yes." }]));
});

test("the change of a run that is steered shows once it has been saved", async () => {
  const { server, board, add, as } = await teamScene({ agent: "echo a > a.txt; echo wrote $((6 * 7)); sleep 100" });
  const id = add({ title: "Go on", paused: false });
  const writer = await as("writer");
  await eventually(async () =>
    expect(await (await writer.send(`/api/v1/cards/${id}/log`)).text()).toContain("wrote 42"),
  );
  const page = await visit(server, "writer", `${server.url}/cards/K${id}/diff?run=1`);
  await page.getByText("Run 1 is still at work.").waitFor();
  board.apply(id, { name: "steer", feedback: "Turn left." });
  await page.getByText("1 file changed").waitFor();
});
