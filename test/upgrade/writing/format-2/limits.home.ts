/** Each of these holds is on the whole board, and hides the others, so each has a small home of its own. */

import { test } from "vitest";
import { freeze } from "../freeze.js";
import { author, reconcile, scratch, wording } from "../steps.js";
import { roomyWorld } from "./steps.js";

async function spend(world) {
  const id = scratch(world, "spender");
  await world.rest();
  const [run] = world.runner.waiting;
  const { end } = run;
  run.end = (outcome) => end({ ...outcome, usage: { costUsd: 2 } });
  await author(world, id, {});
}

test.each([
  ["run-limit", { runs_per_day: 1 }, spend],
  ["daily-budget", { usd_per_day: 1 }, spend],
  ["open-pr-limit", { open_prs_per_repo: 1 }, (world) => world.accepted(wording("open"))],
  ["board-paused", {}, ({ board }) => board.pauseAll(true)],
  ["disk-full", {}, ({ context }) => Object.assign(context.host, { isDiskFull: () => true })],
])("%s", async (name, limits, bringAbout) => {
  const world = await roomyWorld({}, { limits });
  await bringAbout(world);
  await world.labelled({ title: "held" });
  await reconcile(world);
  freeze(name, world);
});
