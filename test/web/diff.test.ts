import { expect } from "vitest";
import { teamScene } from "../server/team.js";
import { needs } from "../support/needs.js";
import { button, column, eventually, expectAccessible, liveSite, PHONE, signedIn, visit } from "./site.js";

const test = needs("chromium");

const SOURCE = `/** Counts widgets. */
export function count(widgets: string[]): number {
  const named = widgets.filter((name) => name !== "");
  return named.length;
}
`;

/** A teammate's pull request that the board has adopted. It waits for a person's review, so no agent runs. */
async function adopted(files) {
  const site = await liveSite({ settings: { reviewer: "@maintainer" } });
  const { server, repo } = site;
  repo.push("maintainer", "main", { "src/count.ts": SOURCE, "old.txt": "same\n" });
  repo.push("maintainer", "topic", files);
  const { number } = repo.openPull("maintainer", { head: "topic", title: "Count better" });
  repo.label("maintainer", number, "kanbounce");
  await eventually(() => expect(server.board.getCard(1).head).not.toBeNull());
  return site;
}

test.for([
  ["desktop", {}],
  ["phone", PHONE],
])("a change is read, and a comment on a line becomes feedback, on a %s", async ([, options]) => {
  const { server, holdAuthors, releaseAuthors } = await adopted({
    "src/count.ts": SOURCE.replace("named.length;", `named.length + 1; // <b>\u202E${"long ".repeat(40)}`),
    ...{ "old.txt": null, "new.txt": "same\n", "dos.bat": "echo\r\n", "logo.png": "\0" },
  });
  holdAuthors();
  const page = await signedIn(server, options);
  await page.goto(`${server.url}/cards/K1`);
  await column(page, "Changes").getByRole("link", { name: "Whole change" }).click();
  await page.getByText("4 files changed, +2 −1").waitFor();
  await page.getByText("Invisible characters are written out").waitFor();
  await page.getByRole("button", { name: /^old\.txt → new\.txt renamed/ }).waitFor();
  await page.getByRole("button", { name: /^src\/count\.ts/ }).click();
  expect(await page.locator("ins .hljs-comment").textContent()).toContain("// <b><U+202E>long");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);

  for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("Feedback on deleted line 4").waitFor();
  await page.keyboard.press("Escape");
  await page.getByLabel("Feedback on deleted line 4").waitFor({ state: "detached" });
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("Feedback on line 4").waitFor();
  await page.keyboard.type("Why `+ 1`?");
  await expectAccessible(page);
  await page.keyboard.press("Control+Enter");
  await button(page, "Send review").click();
  await page.locator(".thread", { hasText: "asked" }).waitFor();
  expect(server.board.getCard(1).feedback).toMatchObject([{ path: "src/count.ts", line: 4, body: "Why `+ 1`?" }]);

  // The author's new commit does not take the place of what is being read.
  releaseAuthors();
  await button(page, "Show it as it is now").waitFor();
  await page.getByText("4 files changed").waitFor();
  await button(page, "Show it as it is now").click();
  await page.getByText("5 files changed").waitFor();
  await page.getByRole("link", { name: "Run 1" }).click();
  await page.getByText("1 file changed, +1 −0").waitFor();
  await page.getByRole("link", { name: "Runs and history" }).click();
  await column(page, "Feedback").getByText("src/count.ts:4").waitFor();
});

test("Allow is for the commit that is shown", async () => {
  const { server, repo } = await liveSite({ settings: { reviewer: null } });
  repo.label("maintainer", repo.openIssue("stranger", { title: "Add a widget" }).number, "kanbounce");
  await eventually(() => expect(server.board.getCard(1).hold?.reason).toBe("awaiting_allow"));
  const allow = (page) => button(page, `Allow ${repo.resolve("refs/kanbounce/held/k1").slice(0, 7)}`);
  const page = await signedIn(server);
  await page.goto(`${server.url}/cards/K1/diff`);
  await page.getByText("Nothing of K1 has been pushed.").waitFor();
  await page.getByRole("link", { name: "Waits to be allowed" }).click();
  await allow(page).waitFor();
  await expectAccessible(page);

  await button(page, "Comment on line 1").click();
  await page.getByLabel("Feedback on line 1").fill("Add another.");
  await button(page, "Send review").click();
  await button(page, "Show it as it is now").waitFor();
  await eventually(() => expect(server.board.getCard(1).runs.at(1)?.state).toBe("publishing"));
  await eventually(() => expect(server.board.getCard(1).hold?.reason).toBe("awaiting_allow"));
  expect(await page.getByRole("button", { name: /^Allow/ }).count()).toBe(0);
  await button(page, "Show it as it is now").click();
  await page.locator("ins", { hasText: "rework" }).waitFor();
  const commit = repo.resolve("refs/kanbounce/held/k1");
  await allow(page).click();
  await page.waitForURL("**/cards/K1");
  await eventually(() => expect(repo.pulls).toMatchObject([{ headSha: commit }]));
});

test("a reader sees the published change, what it leaves out, and no way to comment", async () => {
  const { server, board, add } = await teamScene({ agent: "seq 20001 > a.lock; echo b > b.txt" });
  const id = add({ title: "Lock it", paused: false });
  await eventually(() => expect(board.getCard(id).lane).toBe("acceptance"));
  const page = await visit(server, "reader", `${server.url}/cards/K${id}/diff`);
  await page.getByText("This is not the whole change: it leaves out 1 of 2 files.").waitFor();
  await page.getByText("It is past the limit, so its lines are not shown.").waitFor();
  expect(await page.locator("ins").allTextContents()).toEqual(["b"]);
  expect(await page.getByRole("button", { name: /^Comment/ }).count()).toBe(0);
  expect(await page.getByRole("navigation", { name: "Changes" }).innerText()).toBe("Whole change");
  await expectAccessible(page);
});
