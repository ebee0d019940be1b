/** The Edit dialog, and a question beside its answer. */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { needs } from "../support/needs.js";
import { button, eventually, expectAccessible, PHONE, paperSite, signedIn } from "./site.js";

const test = needs("chromium");

describe.each([
  ["a desktop", {}],
  ["a phone", PHONE],
])("on %s", (_name, device) => {
  async function cardPage(start, id) {
    const server = await start();
    const page = await signedIn(server, device);
    await page.goto(`${server.url}/cards/K${id}`);
    return page;
  }

  test("Edit says before and after that the author runs again, and a title starts nothing", async () => {
    const { t, start } = paperSite();
    const id = t.cardIn("acceptance", { body: "Count to five." });
    t.board.pauseAll(true);
    const page = await cardPage(start, id);
    const dialog = page.getByRole("dialog");
    await button(page, `Edit K${id}`).click();
    await dialog.getByText("Changing this runs the author again.").waitFor();
    await expectAccessible(page);
    await dialog.getByLabel("Title").fill("Count");
    await button(page, "Save").click();
    await page.getByText(`K${id} was edited.`).waitFor();
    expect(t.card(id)).toMatchObject({ title: "Count", lane: "acceptance" });
    await button(page, `Edit K${id}`).click();
    await dialog.getByLabel("Task").fill("Count to six.");
    await button(page, "Save").click();
    await page.getByText("Its author runs again, with the new task.").waitFor();
  });

  test("a skill that does not exist is taken off", async () => {
    const { t, start } = paperSite();
    const id = t.create({ skills: ["tidy"] });
    rmSync(join(t.root, "tidy-skills", "tidy"), { recursive: true });
    t.pass();
    t.board.pauseAll(true);
    const page = await cardPage(start, id);
    await button(page, `Edit K${id}`).first().click();
    await page.getByRole("dialog").getByLabel("Skills").fill("");
    await button(page, "Save").click();
    await eventually(() => expect(t.card(id)).toMatchObject({ skills: [], lane: "ready" }));
  });

  test("a question stays beside its answer", async () => {
    const { t, start } = paperSite();
    const id = t.create();
    const result = { blocked: { kind: "needs_input", reason: "Is <b>it</b> English?" } };
    t.board.finishRun(t.claim(id).run.id, { kind: "finished", result, work: null });
    t.board.pauseAll(true);
    t.board.routeFeedback(id, { feedback: "It is French." });
    const page = await cardPage(start, id);
    const entry = page.getByRole("listitem").filter({ hasText: "The question was" });
    expect(await entry.innerText()).toMatch(/operator\s+answered.*English\?\s+It is French\./s);
    await expectAccessible(page);
  });
});
