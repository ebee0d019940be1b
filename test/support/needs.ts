import { spawnSync } from "node:child_process";
import { test } from "vitest";

/** A `test` that is skipped where a program is not on PATH, or fails there if KANBOUNCE_TEST_NO_SKIPS=1. */
export function needs(...programs) {
  const program = programs.find((each) => spawnSync("sh", ["-c", 'command -v "$0"', each]).status !== 0);
  if (!program) return test;
  if (process.env.KANBOUNCE_TEST_NO_SKIPS !== "1") return test.skip;
  const missing = async ({ task }, _use) => {
    throw new Error(`"${task.name}" needs ${program}, and KANBOUNCE_TEST_NO_SKIPS=1 allows no skips.`);
  };
  return test.extend({ program: [missing, { auto: true }] });
}
