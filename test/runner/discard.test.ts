import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { world } from "./world.js";

const life = vi.hoisted(() => ({ removals: Infinity }));

// Removing a folder is many steps, in no set order, and a kill may come between any two.
vi.mock("../../src/runner/tools/files.js", async (original) => {
  const files = await original();
  async function remove(path) {
    const names = /cards\/1$/.test(path) ? readdirSync(path).sort().reverse() : [];
    for (const name of names) await remove(join(path, name));
    if (life.removals-- <= 0) throw new Error("killed");
    await files.remove(path);
  }
  return { ...files, remove };
});

test.each([1, 2])("a discard that was cut off after %i steps leaves no checkout when repeated", async (removals) => {
  const w = world();
  await w.publish("echo b > b");
  life.removals = removals;
  await expect(w.runner.discard(1)).rejects.toThrow("killed");
  life.removals = Infinity;
  await w.runner.discard(1);
  expect(existsSync(join(w.home, "cards/1"))).toBe(false);
});
