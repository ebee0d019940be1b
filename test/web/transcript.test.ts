import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { needs } from "../support/needs.js";
import { button, eventually, expectAccessible, liveSite, signedIn, tile } from "./site.js";

const test = needs("chromium");

const SCREENS = [
  ["desktop", {}],
  ["phone", { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true }],
];
const say = (content) => ({ type: "message", role: "assistant", content, delta: true });
const use = (tool_id, tool_name, parameters) => ({ type: "tool_use", tool_id, tool_name, parameters });
const result = (tool_id, output, status = "success") => ({ type: "tool_result", tool_id, status, output });
const todos = ["completed", "in_progress", "pending"].map((status, n) => ({ description: `Step ${n + 1}`, status }));

/** A card whose author is at work, with the test in the agent's place. */
async function atWork(screen) {
  const site = await liveSite();
  site.holdAuthors();
  site.server.board.createTask({ title: "Count widgets", workspace: "scratch" });
  const page = await signedIn(site.server, screen);
  await tile(page, "Running", 1).getByText("starting <b>fresh</b>").waitFor();
  const print = (...events) =>
    appendFileSync(join(site.home, "logs/1.log"), events.map((event) => `${JSON.stringify(event)}\n`).join(""));
  return { ...site, page, print };
}

test.each(SCREENS)("a live run is watched and steered on a %s", async (_name, screen) => {
  const { page, print, server } = await atWork(screen);
  print(use("a", "run_shell_command", { command: `npm test -- ${"--a-long-flag ".repeat(12)}` }));
  await tile(page, "Running", 1)
    .getByText(/^Running npm test/)
    .waitFor();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Count widgets" }).click();
  const transcript = page.getByRole("region", { name: "Transcript of run 1" });
  await transcript.getByText("Running", { exact: true }).waitFor();
  print(
    result("a", "<img src=x onerror=alert(1)>\n\u001B[31m1 test failed\u001B[0m", "error"),
    ...[use("b", "write_todos", { todos }), result("b"), say("The count is **off "), say("by one**.")],
    use("c", "replace", {
      file_path: "count.js",
      old_string: "let n = 1;\nreturn n;",
      new_string: "let n = 0;\nreturn n;",
    }),
    result("c"),
  );
  await transcript.locator("strong", { hasText: "off by one" }).waitFor();
  expect(await transcript.locator("del, ins").allTextContents()).toEqual(["let n = 1;", "let n = 0;"]);
  const list = page.getByRole("region", { name: "To-do list of run 1" }).getByRole("listitem");
  expect(await list.allTextContents()).toEqual(["Done: Step 1", "In progress: Step 2", "To do: Step 3"]);
  expect(await transcript.textContent()).not.toContain("1 test failed");
  await transcript.getByText(/^npm test/).click();
  expect(await transcript.locator(".result").textContent()).toBe("<img src=x onerror=alert(1)>\n1 test failed");
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  await expectAccessible(page);

  await button(page, "Raw log of run 1").click();
  await page.getByRole("region", { name: "Log of run 1", exact: true }).getByText('"tool_name":"replace"').waitFor();
  await page.getByLabel("Steer the agent").fill("Start from zero.");
  await button(page.locator(".run-output"), "Steer").click();
  await page.getByRole("region", { name: "Log of run 2", exact: true }).getByText("starting").waitFor();
  expect(server.board.getCard(1).feedback).toMatchObject([{ body: "Start from zero." }]);
  expect(await page.getByLabel("Steer the agent").count()).toBe(1);
});

test("a long transcript keeps to its end, unless the reader has scrolled up, and can be read from its start", async () => {
  const { page, print } = await atWork();
  const steps = (from, count) =>
    Array.from({ length: count }, (_, n) => [
      use(`${from + n}`, "run_shell_command", { command: `step ${from + n}` }),
      result(`${from + n}`, "x".repeat(3000)),
    ]).flat();
  print(...steps(0, 700));
  await page.getByRole("link", { name: "Count widgets" }).click();
  const transcript = page.getByRole("region", { name: "Transcript of run 1" });
  const step = (number) => transcript.getByText(`step ${number}`, { exact: true });
  const belowView = () => transcript.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
  await step(699).waitFor();
  await eventually(async () => expect(await belowView()).toBeLessThan(2));
  expect(await transcript.getByRole("listitem").count()).toBe(300);

  await transcript.evaluate(
    (box) =>
      new Promise((resolve) => {
        box.addEventListener("scroll", resolve);
        box.scrollTo({ top: 500 });
      }),
  );
  print(...steps(700, 1));
  await step(700).waitFor();
  expect(await belowView()).toBeGreaterThan(1000);

  await button(page, "Read from the start").click();
  await step(0).waitFor();
  await button(page, "Next part").click();
  await step(400).waitFor();
  await button(page, "Go to the end").click();
  await step(700).waitFor();
});
