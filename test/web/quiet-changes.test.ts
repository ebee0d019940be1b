import { expect, test } from "vitest";
import { TOKEN, teamScene } from "../server/team.js";
import { needs } from "../support/needs.js";
import { column, eventually, openPage } from "./site.js";

const AGENT = "echo one > widget.txt; echo working; exec sleep 600";

const started = (scene, id) => eventually(() => expect(scene.board.getCard(id).runs[0]?.state).toBe("running"));

needs("chromium")("a stopped run's changes are offered as soon as its work is saved", async () => {
  const scene = await teamScene({ agent: AGENT });
  const id = scene.add({ paused: false });
  await started(scene, id);
  const page = await openPage();
  // The page never reads again for having been idle.
  await page.addInitScript(() => {
    const later = setTimeout;
    window.setTimeout = (act, ms) => (ms >= 10_000 ? 0 : later(act, ms));
  });
  await page.goto(scene.server.signInLink());
  await page.getByText("Live", { exact: true }).waitFor();
  await page.goto(`${scene.server.url}/cards/${id}`);
  await column(page, "Transcript of run 1").getByText("working").waitFor();
  scene.board.apply(id, { name: "steer", feedback: "Count from zero." });
  await page.locator("#run-1").getByRole("link", { name: "Changes" }).waitFor();
  expect(scene.board.getCard(id).runs[0]).toMatchObject({ state: "cancelled", has_change: true });
});

test("a change with no event is told to the pages that may see its card, and to no program", async () => {
  const scene = await teamScene();
  scene.board.pauseAll(true);
  const ids = [scene.add({ repo: "acme/secret", paused: false }), scene.add({ paused: false })];
  scene.board.pauseAll(false);
  const runs = ids.map((id) => scene.board.claimTask(id).run.id);
  scene.board.pauseAll(true);
  for (const id of ids) scene.board.apply(id, { name: "steer", feedback: "Count from zero." });
  const writer = await scene.as("writer");
  const [page, program] = await Promise.all(
    [{}, TOKEN].map(async (headers) => {
      const stream = (await writer.send("/api/v1/events", { headers })).body.pipeThrough(new TextDecoderStream());
      const reader = stream.getReader();
      let told = "";
      async function until(words) {
        while (!told.includes(words)) told += (await reader.read()).value;
        return told;
      }
      await until("pauses");
      return until;
    }),
  );
  for (const run of runs) scene.board.finishRun(run, { kind: "failed", error: "Stopped.", usage: { costUsd: 1 } });
  expect(await page("event: changed")).toContain(`event: changed\ndata: {"cards":[${ids[1]}]}`);
  scene.board.addComment(ids[1], "The end.");
  expect(await program("commented")).not.toContain("event: changed");
});
