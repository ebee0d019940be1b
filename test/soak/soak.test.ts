import { resolve } from "node:path";
import { expect, test } from "vitest";
import { soak } from "./soak.js";

test("five kills of the built server lose nothing and double nothing", { timeout: 300_000 }, async () => {
  const { violations, tally } = await soak({ build: resolve(import.meta.dirname, "../.."), kills: 5, seed: 1 });
  expect(violations).toEqual([]);
  expect(tally.kills).toBe(5);
  expect(tally["pull requests merged"]).toBeGreaterThan(0);
});
