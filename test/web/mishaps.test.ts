/** Reloads, bad links, wrong addresses, and two people at once. */

import { expect } from "vitest";
import { teamScene } from "../server/team.js";
import { needs } from "../support/needs.js";
import { button, column, eventually, expectAccessible, PHONE, paperSite, signedIn, visit } from "./site.js";

const test = needs("chromium");

const dialogOf = (page) => page.getByRole("dialog");
const LONG_TASK = "A paragraph.\n\n".repeat(80);

async function cardPage(server, id, options) {
  const page = await signedIn(server, options);
  await page.goto(`${server.url}/cards/K${id}`);
  await column(page, "Details").waitFor();
  return page;
}

test("a reload keeps what was typed, and Create after it still makes one card", async () => {
  const { t, start } = paperSite();
  const page = await signedIn(await start());
  await page.route("**/api/v1/cards", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "New card").click();
  await page.getByLabel("Title").fill("One");
  await dialogOf(page).getByLabel("Repository").fill("");
  await page.getByLabel("Workspace").selectOption("scratch");
  await button(page, "Create").click();
  await dialogOf(page).getByText("The server did not answer").waitFor();

  await page.reload();
  await button(page, "New card").click();
  expect(await page.getByLabel("Title").inputValue()).toBe("One");
  await button(page, "Create").click();
  await page.getByText("K1 was created.").waitFor();
  expect(t.board.listCards().cards).toHaveLength(1);
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test("a draft is not shown to the next person in that tab, and signing out erases it", async () => {
  const { server } = await teamScene();
  const page = await visit(server, "owner");
  await button(page, "New card").click();
  await page.getByLabel("Title").fill("Classified");
  await page.context().clearCookies();
  await page.reload();
  for (const name of ["Sign in with GitHub", "Be writer", "New card"]) await button(page, name).click();
  expect(await page.getByLabel("Title").inputValue()).toBe("");
  for (const name of ["Cancel", "Sign out"]) await button(page, name).click();
  await page.getByText("Sign in to the board").waitFor();
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test("an answer that is cut off, or that never comes, is a failure that can be tried again", async () => {
  const { t, start } = paperSite();
  const id = t.create();
  const page = await cardPage(await start(), id);
  await page.clock.install();
  const failure = page.getByText("The server did not answer");
  await page.route("**/board/cards/*", (route) => route.fulfill({ body: '{"id":1,"ti' }));
  await page.reload();
  await failure.waitFor();
  await page.unrouteAll();
  await page.reload();

  const held = [];
  await page.route("**/pause", (route) => held.push(route), { times: 1 });
  await button(page, `Pause K${id}`).click();
  await eventually(() => expect(held).toHaveLength(1));
  await page.clock.fastForward("02:01");
  await failure.waitFor();
  await button(page, `Pause K${id}`).click();
  await page.getByText(`K${id} was paused.`).waitFor();
});

test("Edit forgets what was cancelled, and warns before it replaces another person's words", async () => {
  const { t, start } = paperSite();
  const id = t.create({ title: "Greet", body: "Hello." });
  const server = await start();
  const [first, second] = [await cardPage(server, id), await cardPage(server, id)];
  await button(first, `Edit K${id}`).click();
  await first.getByLabel("Title").fill("Oops");
  await button(first, "Cancel").click();
  for (const [page, words] of [
    [first, "In French."],
    [second, "In German."],
  ]) {
    await button(page, `Edit K${id}`).click();
    await dialogOf(page).getByLabel("Task").fill(words);
  }
  await button(first, "Save").click();
  await first.getByText(`K${id} was edited.`).waitFor();
  await button(second, "Save").click();
  await dialogOf(second).getByText('changed this meanwhile, to "In French."').waitFor();
  expect(t.board.getCard(id)).toMatchObject({ title: "Greet", body: "In French." });
  await button(second, "Save").click();
  await eventually(() => expect(t.board.getCard(id).body).toBe("In German."));
});

test("Watch leads past a long task to the live run, and Steer keeps its words when that run ends", async () => {
  const { t, start } = paperSite();
  const id = t.create({ body: LONG_TASK });
  const server = await start();
  const { run } = t.claim(id);
  const page = await cardPage(server, id);
  await column(page, "Task").locator(".markdown").waitFor();
  await button(page, "Watch").click();
  const { y } = await page.getByText(`run ${run.id}`).boundingBox();
  expect(y).toBeLessThan(page.viewportSize().height);

  await page.getByLabel("Steer the agent").fill("Use the old parser.");
  t.board.finishRun(run.id, {
    kind: "finished",
    work: null,
    result: { blocked: { kind: "needs_input", reason: "Which?" } },
  });
  await page.getByText("The author's run has ended meanwhile.").waitFor();
  await button(page.locator(".run-output"), "Steer").click();
  await page.getByRole("alert").getByText('a new question, "Which?"').waitFor();
  await button(page.locator(".run-output"), "Steer").click();
  await page.getByLabel("Steer the agent").waitFor({ state: "detached" });
  expect(t.board.getCard(id).feedback).toMatchObject([{ body: "Use the old parser." }]);
});

test("Back and a reload return to the same place on a card's page", async () => {
  const { t, start } = paperSite();
  const parent = t.create({ paused: true });
  const id = t.create({ body: LONG_TASK, parents: [parent] });
  const page = await cardPage(await start(), id, PHONE);
  await column(page, "Task").locator(".markdown").waitFor();
  const link = column(page, "Dependencies").getByRole("link", { name: `K${parent}` });
  const isInSight = async () => expect((await link.boundingBox()).y).toBeLessThan(PHONE.viewport.height);
  await link.click();
  await page.getByText("Comes before").waitFor();
  await page.goBack();
  await eventually(isInSight);
  await page.reload();
  await eventually(isInSight);
});

test("on a phone, a long failure is told once, and its dialog opens on the cause", async () => {
  const { t, start } = paperSite();
  const id = t.create();
  const error = `The agent exited with code 1:\n${"  at a frame\n".repeat(30)}Error: no \`such\` model`;
  for (let n = 0; n < 3; n++) {
    t.board.finishRun(t.claim(id).run.id, { kind: "failed", error });
    t.clock.advance(60_000);
  }
  const page = await cardPage(await start(), id, PHONE);
  const count = (text) => column(page, "Runs").getByText(text).count();
  expect([await count("no `such` model"), await count("The same error as run 3.")]).toEqual([1, 2]);
  expect((await page.locator("header").boundingBox()).height).toBeLessThan(3 * 44);

  await button(page, `Send feedback K${id}`).click();
  const hold = column(page, "Why it waits");
  const [box, text] = [await hold.boundingBox(), await hold.locator("p").boundingBox()];
  expect(text.y).toBeLessThan(box.y);
  expect(text.y + text.height).toBeLessThanOrEqual(box.y + box.height);
  await expectAccessible(page);
});

test("a mistyped address gets a page with a way back, and a program still gets JSON", async () => {
  const { t, start } = paperSite();
  const id = t.create();
  const server = await start();
  const page = await signedIn(server);
  expect((await page.goto(`${server.url}/card/${id}`)).status()).toBe(404);
  await page.getByText("There is no such page.").waitFor();
  expect((await (await fetch(`${server.url}/card/${id}`)).json()).status).toBe(404);
});

test("a crash is told by its cause, and the tile links to all that was printed", async () => {
  const { server, board, add, clock } = await teamScene({ agent: `node -e 'require("left-pad")'`, behindMs: 60_000 });
  add({ paused: false, repo: undefined, workspace: "scratch" });
  await eventually(() => {
    clock.wind(1000);
    expect(board.getCard(1).hold?.reason).toBe("run_failed");
  });
  const page = await signedIn(server);
  const tile = page.locator('[data-card="1"]');
  expect(await tile.locator(".hold").innerText()).toMatch(
    /Error: Cannot find module 'left-pad'\s+See all that it printed$/,
  );
  await tile.getByRole("link", { name: "See all that it printed" }).click();
  await page.locator("#run-3").getByText("MODULE_NOT_FOUND").waitFor();
});
