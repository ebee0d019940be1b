import { expect } from "vitest";
import { teamScene } from "../server/team.js";
import { needs } from "../support/needs.js";
import {
  button,
  column,
  eventually,
  expectAccessible,
  liveSite,
  openPage,
  PHONE,
  signedIn,
  tile,
  visit,
} from "./site.js";

const test = needs("chromium");

const AGENT = `echo working; echo one > widget.txt; echo '{"summary":"Made it **count**."}' > "$KANBOUNCE_RESULT"`;

test.each([
  ["operator", "desktop"],
  ["operator", "phone"],
  ["writer", "desktop"],
  ["writer", "phone"],
  ["reader", "desktop"],
  ["reader", "phone"],
])("the %s follows a card's link on a %s, and has the controls that are theirs", async (login, device) => {
  const scene = await teamScene({ agent: AGENT });
  const id = scene.add({ title: "Add a widget", body: "It should **count**.", paused: false });
  const hidden = scene.add({ repo: "acme/secret", title: "Classified" });
  await eventually(() => expect(scene.board.getCard(id).lane).toBe("acceptance"));
  const [mayWrite, isOperator] = [login !== "reader", login === "operator"];

  const page = await visit(scene.server, login, `${scene.server.url}/cards/K${id}`, device === "phone" ? PHONE : {});
  await column(page, "Task").locator("strong", { hasText: "count" }).waitFor();
  const has = async (name) => (await page.getByRole("button", { name }).count()) > 0;
  for (const name of [/^Send feedback K/, /^Edit K/, /^Link$/, /of run 1$/, /^New card/, /^Pause…/])
    expect([name, await has(name)]).toEqual([name, mayWrite]);
  expect(await page.getByRole("link", { name: "Setup" }).count()).toBe(Number(isOperator));
  await expectAccessible(page);

  await page.locator("a.back").click();
  await column(page, mayWrite ? "Needs you" : "Needs a maintainer")
    .getByText("Add a widget")
    .waitFor();
  expect([await page.getByText("Classified").count(), await has(/^Actions for/)]).toEqual([
    Number(isOperator),
    mayWrite,
  ]);
  await expectAccessible(page);
  await page.goto(`${scene.server.url}/cards/${hidden}`);
  await page.getByRole("heading", { name: isOperator ? "Classified" : `There is no card K${hidden}.` }).waitFor();
});

test("a writer makes a card, finds it under Mine, and pauses their repository for all to see", async () => {
  const scene = await teamScene();
  scene.board.pauseAll(true);
  const other = scene.add({ title: "Not theirs" });
  const page = await visit(scene.server, "writer");
  await button(page, "New card").click();
  await page.getByLabel("Title").fill("Theirs");
  await button(page, "Create").click();
  await tile(page, "Ready", other + 1).waitFor();
  await button(page, "Mine").click();
  await tile(page, "Held", other).waitFor({ state: "detached" });
  expect([await page.locator(".tile").count(), await button(page, "Resume the board").count()]).toEqual([1, 0]);

  const watcher = await visit(scene.server, "reader", `${scene.server.url}/cards/${other}`);
  await button(page, "Pause…").click();
  expect(await page.getByLabel("What to pause").locator("option").allTextContents()).toEqual(["acme/widgets"]);
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Pause").click();
  await watcher.getByText("acme/widgets is paused").waitFor();
  await button(page, "Resume acme/widgets").click();
  await watcher.getByText("acme/widgets is paused").waitFor({ state: "detached" });
});

test("a code that this tab did not ask for signs no one in, and a refusal on GitHub is told", async () => {
  const { server, github } = await teamScene();
  const page = await openPage();
  await page.goto(`${server.url}/signin/github?state=theirs&code=${github.userTokens.issue("code", "owner")}`);
  await page.getByText("This sign-in was not begun in this tab").waitFor();
  await expectAccessible(page);
  for (const name of ["Sign in with GitHub", "Cancel"]) await button(page, name).click();
  await page.getByText("GitHub did not sign you in: access_denied").waitFor();
});

test("an App that was connected earlier is told what to add, and an empty board names the label", async () => {
  const { server } = await liveSite({ settings: { label: "agent" } });
  const page = await signedIn(server);
  await page.getByText("Put the label agent on an issue in acme/widgets").waitFor();
  await page.getByRole("link", { name: "Setup" }).click();
  expect(await column(page, "Let your team in").innerText()).toMatch(
    new RegExp(`${server.url}/signin/github.*GITHUB_CLIENT_SECRET`, "s"),
  );
  await expectAccessible(page);
});
