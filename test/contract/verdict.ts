/** Once all test files have run, judges what record.ts kept. A breach fails the run. */

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

function examplesIn(folder) {
  const lines = readdirSync(folder).flatMap((name) => readFileSync(join(folder, name), "utf8").trimEnd().split("\n"));
  return [...new Map(lines.map((line) => JSON.parse(line)).map(({ shape, example }) => [shape, example])).values()];
}

export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), "contract-"));
  project.provide("contractExamples", folder);
  return async () => {
    // Vitest only prints what a teardown throws, so the run counts as failed until it is cleared.
    const { exitCode } = process;
    process.exitCode = 1;
    const examples = examplesIn(folder);
    rmSync(folder, { recursive: true });
    // GitHub's descriptions take a second to load.
    const breaches = examples.length > 0 ? (await import("./judge.js")).breachesIn(examples) : [];
    if (breaches.length > 0) throw new Error(`These break GitHub's contract:\n${breaches.join("\n")}`);
    process.exitCode = exitCode;
  };
}
