import { expect } from "vitest";
import { needs } from "../support/needs.js";
import { column, eventually, expectAccessible, liveSite, PHONE, signedIn } from "./site.js";

const test = needs("chromium");

test("a card's page has its proof, its pictures and its findings", async () => {
  const { server, repo } = await liveSite();
  repo.openIssue("maintainer", { title: "Widgets, with evidence", labels: ["kanbounce"] });
  await eventually(() => expect(server.board.getCard(1).lane).toBe("acceptance"));
  for (const options of [{}, PHONE]) {
    const page = await signedIn(server, options);
    await page.goto(`${server.url}/cards/1`);
    const evidence = column(page, "Evidence");
    await evidence.getByText("passes with the change, and fails without it").waitFor();
    await evidence.getByText("How the proof fails").click();
    await evidence.getByText("widget.txt: No such file").waitFor();
    const picture = evidence.getByAltText("widget.gif");
    await picture.scrollIntoViewIfNeeded();
    await eventually(async () => expect(await picture.evaluate((image) => image.naturalWidth)).toBe(1));
    await column(page, "Reviewer's findings").getByText("Resolved by critic").waitFor();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth)).toBe(0);
  }
});
