import { join } from "node:path";
import { expect, test } from "vitest";
import { gitRepository } from "../support/board.js";
import { button, expectAccessible, PHONE, paperSite, signedIn } from "./site.js";

test.for([
  ["a desktop", {}],
  ["a phone", PHONE],
])("on %s a local repository is paused and resumed, and its card is nobody's turn", async ([, options]) => {
  const { t, start } = paperSite();
  const app = gitRepository(join(t.root, "a_repository_with_a_name_that_is_much_wider_than_a_phone_is"));
  const id = t.create({ repo: undefined, workspacePath: `${app}/` });
  const server = await start();
  const page = await signedIn(server, options);
  await button(page, "Pause…").click();
  await page.getByLabel("What to pause").selectOption(app);
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Pause").click();

  const tile = page.locator(`[data-card="${id}"]`);
  await tile.getByText("is paused").waitFor();
  expect(await tile.getByText("Your turn").count()).toBe(0);
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
  await button(page.getByRole("status"), `Resume ${app}`).click();
  await page.getByText("is paused").first().waitFor({ state: "detached" });
  expect(server.board.getCard(id).hold).toBeNull();
});
