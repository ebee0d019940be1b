import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { needs } from "../support/needs.js";
import { button, column, eventually, expectAccessible, liveSite, PHONE, signedIn } from "./site.js";

const test = needs("chromium");

const steps = (from, count) =>
  Array.from({ length: count }, (_, n) => [
    {
      type: "tool_use",
      tool_id: `${from + n}`,
      tool_name: "run_shell_command",
      parameters: { command: `step ${from + n}` },
    },
    { type: "tool_result", tool_id: `${from + n}`, status: "success", output: "one\ntwo\nthree\nfour\nfive" },
  ])
    .flat()
    .map((event) => `${JSON.stringify(event)}\n`)
    .join("");

/** The page of a card whose author is at work, with the test in the agent's place. */
async function watching(screen) {
  const site = await liveSite();
  site.holdAuthors();
  site.server.board.createTask({ title: "Count widgets", body: "Count.\n\n".repeat(40), workspace: "scratch" });
  const page = await signedIn(site.server, screen);
  await page.goto(`${site.server.url}/cards/1`);
  await column(page, "Transcript of run 1").getByText("starting").waitFor();
  await button(page, "Watch").click();
  return { ...site, page, print: (text) => appendFileSync(join(site.home, "logs/1.log"), text) };
}

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.tagName);
const belowView = (box) => box.evaluate((each) => each.scrollHeight - each.scrollTop - each.clientHeight);
const isInView = (box) =>
  box.evaluate((each) => each.getBoundingClientRect().bottom > 0 && each.getBoundingClientRect().top < innerHeight);

describe.each([
  ["desktop", {}],
  ["phone", PHONE],
])("on a %s", (_name, screen) => {
  test("a steer leads to the next run, and leaves the dead one closed", async () => {
    const { page, print } = await watching(screen);
    print(steps(0, 40));
    await page.getByText("step 39").waitFor();
    await page.getByLabel("Steer the agent").fill("Start from zero.");
    await button(page.locator(".run-output"), "Steer").click();
    const next = column(page, "Transcript of run 2");
    await next.getByText("starting").waitFor();
    expect([await focused(page), await isInView(next)]).toEqual(["Transcript of run 2", true]);
    expect(await column(page, "Transcript of run 1").count()).toBe(0);
    await expectAccessible(page);
  });

  test("words that are being typed go along to each later run, with the focus", async () => {
    const { page, server, releaseAuthors } = await watching(screen);
    await page.getByLabel("Steer the agent").fill("Half a thou");
    server.board.apply(1, { name: "steer", feedback: "A colleague's words." });
    await column(page, "Transcript of run 2").getByText("starting").waitFor();
    await page.keyboard.type("ght");
    releaseAuthors();
    await eventually(() => expect(server.board.getCard(1).lane).toBe("acceptance"));
    await page.getByText("Approved", { exact: true }).first().waitFor();
    await page.keyboard.type(".");
    expect(await page.getByLabel("Steer the agent").inputValue()).toBe("Half a thought.");
  });

  test("new output is announced below an opened step, or in a log that was scrolled up, and one press follows it", async () => {
    const { page, print } = await watching(screen);
    const [transcript, sign] = [column(page, "Transcript of run 1"), button(page, "New output below")];
    async function expectToFollowAgain(box, next) {
      expect(await sign.count()).toBe(0);
      print(steps(next, 5));
      await sign.waitFor();
      expect(await belowView(box)).toBeGreaterThan(100);
      await expectAccessible(page);
      await sign.click();
      await sign.waitFor({ state: "detached" });
      expect(await focused(page)).toBe(await box.getAttribute("aria-label"));
      print(steps(next + 5, 5));
      await box.getByText(`step ${next + 9}`).waitFor();
      await eventually(async () => expect(await belowView(box)).toBeLessThan(2));
      expect(await sign.count()).toBe(0);
    }
    const scrollUp = (box) =>
      box.evaluate(
        (each) =>
          new Promise((resolve) => {
            each.addEventListener("scroll", resolve);
            each.scrollTo({ top: 0 });
          }),
      );
    print(steps(0, 40));
    await transcript.getByText("step 39").click();
    await transcript.locator(".result").waitFor();
    await expectToFollowAgain(transcript, 40);
    await scrollUp(transcript);
    await expectToFollowAgain(transcript, 50);

    await button(page, "Raw log of run 1").click();
    const log = column(page, "Log of run 1");
    await log.getByText("step 59").waitFor();
    await expectAccessible(page);
    await scrollUp(log);
    await expectToFollowAgain(log, 60);
  });
});

test("only the end of a raw log is downloaded, at first and after falling behind", async () => {
  const { page, print } = await watching();
  const flood = (last) => print(`${"\u001B[32m語 line\u001B[0m\n".repeat(100_000)}${last}\n`);
  const sizes = [];
  page.on("response", (response) => {
    if (response.url().includes("/log?"))
      sizes.push(
        response.json().then(
          ({ text }) => Buffer.byteLength(text),
          () => 0,
        ),
      );
  });
  flood("first end");
  await button(page, "Raw log of run 1").click();
  const log = column(page, "Log of run 1");
  await log.getByText("first end").waitFor();
  await page.getByText("kanbounce log K1 --run 1 --raw").waitFor();
  flood("second end");
  await log.getByText("second end").waitFor();
  expect(new Set((await log.textContent()).trim().split("\n"))).toEqual(new Set(["語 line", "second end"]));
  const downloaded = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  expect(downloaded).toBeGreaterThan(390_000);
  expect(downloaded).toBeLessThan(700_000);
});

test("a steer whose reply was lost counts once, and other words can follow it", async () => {
  const { page, server } = await watching();
  const [words, steer] = [page.getByLabel("Steer the agent"), button(page.locator(".run-output"), "Steer")];
  async function loseReply(text) {
    await page.route("**/steer", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await words.fill(text);
    await steer.click();
    await page.getByText("The server did not answer").waitFor();
  }
  async function send() {
    await steer.click();
    await eventually(async () => expect(await words.inputValue()).toBe(""));
  }
  await loseReply("One.");
  await send();
  await loseReply("Two.");
  await words.fill("Three.");
  await steer.click();
  await page.getByText("Your earlier try did arrive").waitFor();
  await send();
  expect(server.board.getCard(1).feedback.map(({ body }) => body)).toEqual(["One.", "Two.", "Three."]);
});
