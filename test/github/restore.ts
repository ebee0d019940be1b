import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { backUp } from "../../src/store/backup.js";
import { MINUTE } from "../support/clock.js";

/** The machine is lost. The next has no mirrors, and the backup as its board if there is one. */
export async function moveHouse(world, backup) {
  await world.stop();
  for (const name of readdirSync(world.home))
    if (name !== "github" && name !== "backup.db") rmSync(join(world.home, name), { recursive: true });
  if (backup) renameSync(backup, join(world.home, "board.db"));
  world.clock.advance(MINUTE);
  await world.start();
  await world.advance(3 * MINUTE);
}

/** Returns what restores it. */
export function backedUp(world) {
  const path = join(world.home, "backup.db");
  backUp(join(world.home, "board.db"), path);
  return () => moveHouse(world, path);
}
