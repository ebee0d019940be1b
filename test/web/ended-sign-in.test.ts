import { expect } from "vitest";
import { browserScene } from "../server/browser.js";
import { teamScene } from "../server/team.js";
import { HOUR, MINUTE } from "../support/clock.js";
import { needs } from "../support/needs.js";
import { button, expectAccessible, openPage, PHONE, signedIn, visit } from "./site.js";

const test = needs("chromium");

const DAY = 24 * HOUR;

const lookAgain = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

async function expectReason(page, words) {
  for (const look of [lookAgain, () => page.reload()]) {
    await look(page);
    await page.getByText("Sign in to the board").waitFor();
    expect(await page.getByRole("alert").textContent()).toMatch(words);
  }
}

async function expectNoReason(page) {
  await page.getByText("Sign in to the board").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
}

test.each([
  ["desktop", {}],
  ["phone", PHONE],
])("a revoked sign-in says so on a %s, and what was typed is there after the next", async (_name, screen) => {
  const { server, github, clock } = await teamScene({ behindMs: HOUR });
  const page = await visit(server, "writer", server.url, screen);
  await button(page, "New card").click();
  await page.getByLabel("Title").fill("Half a thought");
  github.userTokens.revoke("writer");
  clock.wind(5 * MINUTE);
  await expectReason(page, /^GitHub has ended your sign-in.*revoked/);
  await expectAccessible(page);

  for (const name of ["Sign in with GitHub", "Be writer"]) await button(page, name).click();
  await button(page, "New card").click();
  expect(await page.getByLabel("Title").inputValue()).toBe("Half a thought");
});

test("someone who has lost all access is told, and has the board again when it is back", async () => {
  const { server, widgets, clock } = await teamScene({ behindMs: HOUR });
  const page = await visit(server, "writer");
  widgets.roles.delete("writer");
  clock.wind(5 * MINUTE);
  await expectReason(page, /^writer can no longer read any of this board's repositories/);
  await expectAccessible(page);
  widgets.roles.set("writer", "read");
  clock.wind(5 * MINUTE);
  await lookAgain(page);
  await page.getByText("Live", { exact: true }).waitFor();
});

test("a sign-in that has run out says so, whether or not the browser still has its cookie", async () => {
  const { server, clock } = await teamScene({ behindMs: 32 * DAY });
  const page = await signedIn(server);
  clock.wind(31 * DAY);
  await expectReason(page, /has run out, as each does after 30 days, or the board/);
  await page.context().clearCookies();
  await page.reload();
  await expectReason(page, /has run out.*dropped its cookie/);
});

test("a new token is named as the cause", async () => {
  const scene = await browserScene();
  const page = await signedIn(scene.server);
  await scene.start({ KANBOUNCE_TOKEN: "another-token" });
  await expectReason(page, /^The board's token has changed/);
});

test("a first visit and a sign-out give no reason, in any tab", async () => {
  const { server } = await browserScene();
  const page = await openPage();
  await page.goto(server.url);
  await expectNoReason(page);
  await page.goto(server.signInLink());
  await page.getByText("Live", { exact: true }).waitFor();
  const other = await page.context().newPage();
  await other.goto(server.url);
  await other.getByText("Live", { exact: true }).waitFor();
  await Promise.all([page.waitForEvent("load"), button(page, "Sign out").click()]);
  await expectNoReason(page);
  await expectNoReason(other);
});
