import { needs } from "../support/needs.js";
import { button, column, expectAccessible, liveSite, signedIn, tile } from "./site.js";

const test = needs("chromium");

test("a plan, a stack, a review and a schedule, from the page", async () => {
  const schedules = [{ name: "yearly", cron: "0 6 1 7 *", title: "Tidy up" }];
  const { server, repo } = await liveSite({ settings: { stack: true, schedules } });
  const page = await signedIn(server);
  await button(page, "New card").click();
  await page.getByLabel("Title").fill("Widgets");
  await page.getByLabel("Repository").fill("acme/widgets");
  await page.getByLabel("Approach").selectOption("plan");
  await button(page, "Create").click();
  await tile(page, "Acceptance", 1).getByRole("link", { name: "Widgets" }).click();
  await column(page, "Plan").getByText("In the footer.").waitFor();
  await expectAccessible(page);
  await button(page, "Accept K1").click();
  await tile(page, "Todo", 1).getByRole("link", { name: "Widgets", exact: true }).click();
  await column(page, "Plan")
    .getByRole("link", { name: /^Pull request/ })
    .nth(1)
    .waitFor();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Board" }).first().click();
  await page.locator('[data-card="3"]').getByRole("link", { name: "Stacked on K2" }).waitFor();

  repo.push("maintainer", "mine", { "widget.txt": "mine\n" });
  const { number } = repo.openPull("maintainer", { head: "mine", title: "My own" });
  await button(page, "New card").click();
  await button(page, "Review or adopt a pull request").click();
  await page.getByLabel("Pull request", { exact: true }).fill(String(number));
  await page.getByRole("dialog").getByLabel("Repository").fill("acme/widgets");
  await expectAccessible(page);
  await button(page, "Start").click();
  await tile(page, "Waiting on GitHub", 4).getByText("Review only").waitFor();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Schedules" }).click();
  await page.reload();
  await column(page, "yearly in acme/widgets").getByText("None yet").waitFor();
  await expectAccessible(page);
});
